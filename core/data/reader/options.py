"""Overrides for the reader's decisions. Rows and columns are numbered from 1, as in a spreadsheet."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from ...errors import InputError

type Kind = Literal["number", "date", "text"]
type Pairs = tuple[tuple[str, str], ...]
type Progress = Callable[[float, str], None]

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
DECIMALS = {".": "decimal point", ",": "decimal comma"}
DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
KINDS = ("number", "date", "text")
NO_HEADER = 0
# The encodings to offer in a menu. `Options.encoding` accepts any text codec that Python knows.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gbk": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
_MAX_CORRECTION_LENGTH = 1000


@dataclass(frozen=True)
class Question:
    """An ambiguity that keeps a column as text until `Options.answer` resolves it."""

    text: str
    option: Literal["decimals", "date_orders"]  # the field of Options that stores the answer
    choices: Pairs  # (answer, label)


@dataclass(frozen=True)
class Options:
    """A field left at its default is inferred from the file. Instances are hashable and JSON-serializable.

    `types`, `decimals` and `date_orders` pair a column name with a choice, and override the file-wide choice.
    """

    sheet: str | None = None
    separator: str | None = None  # one character; " " stands for any run of spaces and tabs
    header_row: int | None = None  # or NO_HEADER
    decimal: str | None = None
    date_order: str | None = None
    types: Pairs = ()
    decimals: Pairs = ()
    date_orders: Pairs = ()
    missing: tuple[str, ...] = ()  # additional missing-value markers, such as "-999"
    keep_totals: bool = False
    encoding: str | None = None
    transpose: bool | None = None
    keep_hidden: bool = False  # read a workbook's hidden rows and columns
    keep_rows: tuple[int, ...] = ()  # source rows to read as data, whatever their record
    drop_rows: tuple[int, ...] = ()  # source rows to exclude
    corrections: tuple[tuple[int, int, str], ...] = ()  # (source row, source column, replacement text)

    def __post_init__(self) -> None:
        markers = [self.missing] if isinstance(self.missing, str) else self.missing
        corrections = {(int(row), int(column)): str(text) for row, column, text in self.corrections}
        normalized: dict[str, Any] = {
            "missing": tuple(map(str, markers)),
            "corrections": tuple(sorted((*position, text) for position, text in corrections.items())),
            **{name: tuple(sorted(set(map(int, getattr(self, name))))) for name in ("keep_rows", "drop_rows")},
        }
        for name, allowed in ("types", KINDS), ("decimals", DECIMALS), ("date_orders", DATE_ORDERS):
            normalized[name] = tuple(sorted(dict(getattr(self, name)).items()))
            for _, choice in normalized[name]:
                _validate_choice(name, choice, allowed)
        for name, value in normalized.items():
            object.__setattr__(self, name, value)
        self._validate()

    def _validate(self) -> None:
        _validate_choice("decimal", self.decimal, DECIMALS)
        _validate_choice("date_order", self.date_order, DATE_ORDERS)
        separator = self.separator
        if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
            raise InputError(f"separator is {separator!r}. Use one character, such as a comma or a semicolon.")
        if self.header_row is not None and self.header_row < 0:
            raise InputError(f"header_row is {self.header_row}. Use 1 or more, or 0 for no header.")
        if self.encoding is not None:
            try:
                b"text".decode(self.encoding, "ignore")
            except LookupError, ValueError:
                raise InputError(f"encoding {self.encoding!r} is unknown. Use a name such as 'cp1251'.") from None
        for name in "keep_rows", "drop_rows":
            if (rows := getattr(self, name)) and rows[0] < 1:
                raise InputError(f"{name} contains {rows[0]}. Rows are numbered from 1.")
        for row, column, text in self.corrections:
            if row < 1 or column < 1:
                raise InputError(f"corrections contains row {row}, column {column}. Both are numbered from 1.")
            if len(text) > _MAX_CORRECTION_LENGTH or not text.replace("\xa0", "").replace("\u202f", "").isprintable():
                raise InputError(
                    f"corrections: the text for row {row}, column {column} must be one line of at most "
                    f"{_MAX_CORRECTION_LENGTH:,} characters."
                )

    def answer(self, column: str, question: Question, choice: str) -> Self:
        """Return a copy that resolves `question` for the column named `column`."""
        changes: dict[str, Any] = {question.option: (*getattr(self, question.option), (column, choice))}
        return replace(self, **changes)

    def keep_row(self, row: int) -> Self:
        """Return a copy that reads source row `row` as data."""
        return replace(self, keep_rows=(*self.keep_rows, row), drop_rows=tuple(set(self.drop_rows) - {row}))

    def drop_row(self, row: int) -> Self:
        """Return a copy that excludes source row `row`."""
        return replace(self, keep_rows=tuple(set(self.keep_rows) - {row}), drop_rows=(*self.drop_rows, row))

    def correct_cell(self, row: int, column: int, text: str | None) -> Self:
        """Return a copy that reads `text` at the source `row` and `column`. None removes the correction."""
        others = tuple(correction for correction in self.corrections if correction[:2] != (row, column))
        return replace(self, corrections=others if text is None else (*others, (row, column, text)))


def _validate_choice(name: str, choice: str | None, allowed: Collection[str]) -> None:
    if choice is not None and choice not in allowed:
        raise InputError(f"{choice!r} is not a choice for {name}. Use {' or '.join(map(repr, allowed))}.")
