"""Infers the separator of a text file from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence

from ..syntax.signature import TEXT, VALUE, find_leading_comments, get_signature, is_comment
from .lines import SPACES, WIDE_GAPS, align_cells, split_lines

_CANDIDATES = "\t;|,"  # the rarest in prose first
# As in `#,name` and `# x,y`. In a comment, a space or a number would follow the comma.
_HASH_IN_HEADER = re.compile(r"^#(?=(?: [\w ]{1,30})?[,;|][^\s\d])")


class _Trial:
    """Measures how tabular `lines` are when split at `separator`."""

    def __init__(self, lines: Sequence[str], separator: str) -> None:
        self.all_rows = split_lines(lines, separator)[0]
        self.rows = [row for row in self.all_rows if not is_comment(row)]
        self.signatures = [get_signature(row) for row in self.rows]
        with_values = [signature for signature in self.signatures if VALUE in signature]
        self.row_count = sum(len(signature) > 1 for signature in with_values)
        self.value_count = sum(signature.count(VALUE) for signature in with_values)
        self.width, self.regular_count = (Counter(map(len, with_values)).most_common(1) or [(0, 0)])[0]
        self.first_row = next((row for row in self.rows if len(row) == self.width), [])
        signature = get_signature(self.first_row)
        # Numbers between spaces indicate a data row that is split at the wrong character.
        self.has_header = (
            TEXT in signature
            and VALUE not in signature
            and get_signature(separator.join(self.first_row).split()).count(VALUE) < 2
        )

    def has_commas_outside_numbers(self) -> bool:
        return not self.value_count or any(
            "," in cell and cell_class != VALUE and " " not in cell
            for row, signature in zip(self.rows, self.signatures, strict=True)
            if len(signature) == self.width or self.width == 1
            for cell, cell_class in zip(row, signature, strict=True)
        )


def infer_separator(lines: Sequence[str]) -> str:
    """Return the separator that yields the most rows with a value. Near ties go to the rarer one in prose."""
    lines = _remove_comments(lines)
    lines = lines if len(lines) <= 200 else [*lines[:20], *lines[20 :: len(lines) // 150]]
    text = "".join(lines)
    trials = {separator: _Trial(lines, separator) for separator in _CANDIDATES if separator in text}
    max_count = max((trial.row_count for trial in trials.values()), default=0)
    best = next((separator for separator, trial in trials.items() if trial.row_count >= 0.8 * max_count), None)
    if best is None:
        return infer_spacing(lines)
    trial = trials[best]
    if best == "\t" and "\t\t" in text and trial.regular_count < trial.row_count:
        # Tabs that only align the columns leave rows of unequal length with equally many filled cells.
        wide = _Trial(lines, WIDE_GAPS)
        if wide.has_header and wide.regular_count == wide.row_count:
            return WIDE_GAPS
    if trial.has_header and 2 * max_count >= len(lines):
        return best
    spaces = _Trial(lines, SPACES)
    if not max_count:
        return infer_spacing(lines) if spaces.regular_count else best
    if trial.has_header:
        return best
    # Commas that all lie inside numbers, under no header, are decimal commas.
    is_spaced = (spaces.width > 1 or spaces.has_header) and spaces.regular_count > max_count / 2
    are_decimal_commas = best == "," and is_spaced and not spaces.has_commas_outside_numbers()
    is_inside_cells = best != "\t" and spaces.has_header and spaces.width > 1 and spaces.value_count > trial.value_count
    if are_decimal_commas or is_inside_cells or 2 * max_count < spaces.regular_count:
        return infer_spacing(lines)
    return best


def _remove_comments(lines: Sequence[str]) -> list[str]:
    """Drop comment lines. If only a header would remain, they are rows with labels such as "# 2"."""
    lines = [_HASH_IN_HEADER.sub("n", line) for line in lines]
    lines = lines[find_leading_comments([[line.strip()] for line in lines]) :]
    remaining = [line for line in lines if not line.startswith("# ")]
    if any(re.search(r"\d", line) for line in remaining[1:]):
        return remaining
    return [re.sub(r"^[#%] ", "n", line) for line in lines]


def infer_spacing(lines: Sequence[str]) -> str:
    """Return SPACES if single spaces separate cells, or WIDE_GAPS if only wider gaps do."""
    spaces, wide = _Trial(lines, SPACES), _Trial(lines, WIDE_GAPS)
    if wide.width == 1:
        # `1 120` could be one grouped number, but not under two names when every row has two parts.
        is_table = spaces.has_header and spaces.regular_count >= wide.regular_count and _has_bare_numbers(spaces)
        is_one_column = spaces.width == 1 or (wide.has_header and wide.regular_count >= spaces.regular_count)
        return WIDE_GAPS if is_one_column and not is_table else SPACES
    if wide.has_header and _has_aligned_phrases(lines, wide, spaces.has_header):
        return WIDE_GAPS
    is_better = (wide.regular_count, wide.has_header) > (spaces.regular_count, spaces.has_header)
    return WIDE_GAPS if is_better and wide.value_count >= spaces.value_count else SPACES


def _has_bare_numbers(trial: _Trial) -> bool:
    rows = [row for row, signature in zip(trial.rows, trial.signatures, strict=True) if VALUE in signature]
    return trial.width > 1 and all(re.fullmatch(r"-?[1-9][\d.,]*|0", cell) for row in rows for cell in row)


def _has_aligned_phrases(lines: Sequence[str], wide: _Trial, spaces_have_header: bool) -> bool:
    """Return whether wide gaps put each cell under its name, where single spaces would split `Plot 1`."""
    rows, header_index = wide.all_rows, wide.all_rows.index(wide.first_row)
    body = []
    for line, row in zip(lines[header_index + 1 :], rows[header_index + 1 :], strict=True):
        if len(row) > 1 or VALUE in get_signature(line.split()):  # any other line is a note
            if align_cells(line, lines[header_index], WIDE_GAPS) != row:
                return False
            body.append(row)
    word_counts_differ = False
    for name, *cells in zip(rows[header_index], *body, strict=True):
        phrases = [words for words in map(str.split, cells) if len(words) > 1]
        # Two columns may be one space apart. In a label the number comes last, after a recurring word.
        if any(VALUE in get_signature(words[:-1]) for words in phrases):
            return False
        are_distinct = 1 < len(phrases) == len({words[0] for words in phrases})
        if are_distinct and (not spaces_have_header or VALUE in get_signature([words[-1] for words in phrases])):
            return False
        word_counts_differ |= 2 * sum(len(cell.split()) != len(name.split()) for cell in cells) > len(cells)
    return word_counts_differ
