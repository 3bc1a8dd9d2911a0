"""A row's signature has one letter per cell: value, text, missing marker or empty. Layout rules compare signatures."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from .dates import YEAR_RANGE, parse_date_format
from .markers import has_comment_prefix, is_missing
from .numbers import parse_number_format

VALUE, TEXT, MISSING, EMPTY = "v", "t", "m", " "

_DIGITS_TO_ONES = bytes.maketrans(b"023456789", b"1" * 9)
_CLASS_NAME = re.compile(r"\s*\d\d?[A-F]\s*")  # 7A is a label more often than 7 amperes
_YEAR_RANGE = re.compile(YEAR_RANGE)
_MAX_CACHED_LENGTH = 500


@lru_cache(maxsize=4096)
def classify_shape(shape: str) -> str:
    if not shape.strip():
        return EMPTY
    if is_missing(shape):
        return TEXT if shape.strip() in "xX" else MISSING  # a lone x is a column name more often than a marker
    if (shape.isascii() and "1" not in shape and "0" not in shape) or _CLASS_NAME.fullmatch(shape):
        return TEXT
    is_value = parse_number_format(shape) or parse_date_format(shape) or _YEAR_RANGE.fullmatch(shape)
    return VALUE if is_value else TEXT


def get_signature(row: Sequence[str]) -> str:
    shapes = "\0".join(row).encode().translate(_DIGITS_TO_ONES)
    return "" if not row else (_classify_short_row if len(shapes) < _MAX_CACHED_LENGTH else _classify_row)(shapes)


def _classify_row(shapes: bytes) -> str:
    cells = shapes.decode().replace("11^", "10^").split("\0")
    return "".join(classify_shape(cell) if len(cell) < _MAX_CACHED_LENGTH else TEXT for cell in cells)


_classify_short_row = lru_cache(maxsize=1024)(_classify_row)


def count_filled(signature: str) -> int:
    return len(signature) - signature.count(EMPTY)


def is_comment(row: Sequence[str]) -> bool:
    """Return whether `row` starts like a comment. Before other names, "# of hours" and "% done" are names."""
    if not has_comment_prefix(row):
        return False
    return not (row[0].startswith(("# of ", "% ")) and len(row) > 1 and set(get_signature(row)) == {TEXT})


def find_leading_comments(rows: Sequence[Sequence[str]]) -> int:
    """Return the index of the first row that is neither a comment nor empty, or 0 if there is none."""
    return next((i for i, row in enumerate(rows) if any(row) and not is_comment(row)), 0)


class Profile:
    """The width and the column classes of the table that dominates some leading `rows`, from index `start` on."""

    def __init__(self, rows: Sequence[Sequence[str]], start: int = 0, width: int | None = None) -> None:
        self.signatures = [get_signature(row) for row in rows]
        start = start or find_leading_comments(rows)
        candidates = [i for i in range(start, len(rows)) if VALUE in self.signatures[i]]
        # A row such as "# 2,20,7" is data only if such rows are the rule, or it fits the others.
        uncommented = [i for i in candidates if not has_comment_prefix(rows[i])]
        counts = Counter(self.signatures[i] for i in uncommented or candidates)
        weights: Counter[int] = Counter()
        for signature, count in counts.items():
            value_count = signature.count(VALUE)
            # A row of mostly values outweighs a sentence that contains a year.
            weights[len(signature)] += count * (value_count + 9 * value_count // len(signature))
        self.width = width or max(weights, key=lambda length: (weights[length], length), default=0)
        balance, has_value = [0] * self.width, set[int]()
        for signature, count in counts.items():
            for i, cell_class in enumerate(signature if len(signature) == self.width else ""):
                balance[i] += count * ((cell_class == VALUE) - (cell_class == TEXT))
                if cell_class == VALUE:
                    has_value.add(i)
        self.value_columns = [i for i in sorted(has_value) if balance[i] >= 0]
        self.text_columns = [i for i, lead in enumerate(balance) if lead < 0]
        self.key_column = min(self.value_columns + self.text_columns, default=0)  # the first non-empty column
        self._conflicts = {**dict.fromkeys(self.value_columns, TEXT), **dict.fromkeys(self.text_columns, VALUE)}
        self.data_rows = [
            i
            for i in candidates
            if self._is_data(self.signatures[i]) and (not has_comment_prefix(rows[i]) or self.is_complete(i))
        ]

    def get_value_part(self, signature: str) -> str:
        """Return the letters of `signature` in the value columns."""
        return "".join([signature[i] for i in self.value_columns if i < len(signature)])

    def fits(self, signature: str) -> bool:
        """Return whether `signature` has no text in a value column and no value in a text column."""
        return all(self._conflicts.get(i) != cell_class for i, cell_class in enumerate(signature))

    def is_complete(self, index: int) -> bool:
        return len(self.signatures[index]) == self.width and self.fits(self.signatures[index])

    def _is_data(self, signature: str) -> bool:
        part = self.get_value_part(signature)
        max_text_count = part.count(VALUE) if len(signature) == self.width else 0
        return VALUE in part and part.count(TEXT) <= max_text_count
