"""The changes that a user can make to the reading of a file, and the options that result."""

from dataclasses import replace
from typing import Any, Literal

from msgspec import Struct

from ...data.file import File
from ...data.reader import Exclusion, Options, Reading, SourceRow
from ...errors import InputError
from ...strings import quote_text

type OptionName = Literal[
    "sheet",
    "separator",
    "encoding",
    "header_row",
    "decimal",
    "date_order",
    "missing",
    "transpose",
    "keep_totals",
    "keep_hidden",
]

_PER_COLUMN_OPTIONS = ("types", "decimals", "date_orders")  # these refer to columns by name
POSITIONAL_OPTIONS = ("keep_rows", "drop_rows", "corrections")  # these refer to rows and columns by number
DEPENDENT_OPTIONS: dict[str, tuple[str, ...]] = {
    "decimal": ("decimals",),
    "date_order": ("date_orders",),
    "header_row": _PER_COLUMN_OPTIONS,
    "encoding": _PER_COLUMN_OPTIONS,
    "separator": (*_PER_COLUMN_OPTIONS, *POSITIONAL_OPTIONS),
    "transpose": (*_PER_COLUMN_OPTIONS, *POSITIONAL_OPTIONS, "header_row"),
    "sheet": (*_PER_COLUMN_OPTIONS, *POSITIONAL_OPTIONS, "header_row", "transpose", "decimal", "date_order", "missing"),
}
"""The options that a change to each option resets, because they would override it or lose their meaning."""
_MAX_ROW_NUMBER_LENGTH = 7


class SetOption(Struct, frozen=True, tag="option", tag_field="kind"):
    name: OptionName
    value: str | bool  # the value of its form control; "" lets the reader infer the option


class AnswerQuestion(Struct, frozen=True, tag="answer", tag_field="kind"):
    column_name: str
    choice: str


class SetColumnType(Struct, frozen=True, tag="type", tag_field="kind"):
    column_name: str
    column_type: str


class SetRowIncluded(Struct, frozen=True, tag="row", tag_field="kind"):
    source_row: int
    is_included: bool


class CorrectCell(Struct, frozen=True, tag="cell", tag_field="kind"):
    source_row: int
    source_column: int
    text: str | None  # None removes the correction


class ResetOptions(Struct, frozen=True, tag="reset", tag_field="kind"):
    pass


type Change = SetOption | AnswerQuestion | SetColumnType | SetRowIncluded | CorrectCell | ResetOptions


def apply_change(file: File, change: Change) -> Options:
    """Return the options of `file` after `change`. Raises InputError if `change` is invalid for this file."""
    # Pin the sheet: otherwise a change that makes it unreadable would make the reader select another.
    options = replace(file.options, sheet=file.reading.sheet) if file.reading else file.options
    match change:
        case ResetOptions():
            return file.default_options
        case SetOption(name, value):
            if name == "header_row" and file.reading and file.reading.is_transposed:
                options = replace(options, transpose=True)  # `header_row` turns off the inference of `transpose`
            resets = {other: getattr(file.default_options, other) for other in DEPENDENT_OPTIONS.get(name, ())}
            return replace(options, **resets, **{name: _parse_option(name, value)})
        case AnswerQuestion(column_name, choice):
            if not (question := dict(file.questions).get(column_name)):
                raise InputError(f"Column {quote_text(column_name)} has no open question.")
            return options.answer(column_name, question, choice)
        case SetColumnType(column_name, column_type):
            return replace(options, types=(*options.types, (column_name, column_type)))
        case SetRowIncluded(source_row, is_included):
            return _set_row_included(options, _get_source_row(file, source_row), is_included)
        case CorrectCell():
            return _correct_cell(file, options, change)


def _parse_option(name: OptionName, value: str | bool) -> Any:
    if isinstance(value, bool) != (name in ("transpose", "keep_totals", "keep_hidden")):
        raise InputError(f"The value {value!r} has the wrong type for the option {name!r}.")
    if isinstance(value, bool):
        return value
    if name == "missing":
        return tuple(marker.strip() for marker in value.split(";") if marker.strip())
    if name == "header_row" and (digits := value.strip()):
        if not digits.isdecimal() or len(digits) > _MAX_ROW_NUMBER_LENGTH:
            raise InputError(f"The header row is {quote_text(value)}. Use a file row’s number, or 0 for none.")
        return int(digits)
    return None if name == "header_row" else value or None


def _get_source_row(file: File, number: int) -> SourceRow:
    if not (file.reading and 1 <= number <= file.reading.source_row_count):
        raise InputError(f"The table has no file row {number:,}.")
    return file.reading.get_source_rows(number, 1)[0]


def _set_row_included(options: Options, row: SourceRow, is_included: bool) -> Options:
    if not is_included:
        return options.drop_row(row.number)
    if row.exclusion in (None, Exclusion.DROPPED):  # the reader itself does not exclude it
        return replace(options, drop_rows=tuple(set(options.drop_rows) - {row.number}))
    return options.keep_row(row.number)


def _correct_cell(file: File, options: Options, change: CorrectCell) -> Options:
    row, column = _get_source_row(file, change.source_row), change.source_column
    if not 1 <= column <= len(row.cells):
        raise InputError(f"File row {row.number:,} has no column {column:,}.")
    original = row.cells[column - 1].strip()
    text = original if change.text is None else change.text.strip()
    options = options.correct_cell(row.number, column, None if text == original else text)
    if file.reading and row.exclusion is Exclusion.HEADER:
        return _rename_column(options, file.reading, column, text)
    return options


def _rename_column(options: Options, reading: Reading, source_column: int, new_name: str) -> Options:
    """Copy the per-column options of `source_column` to `new_name`, unless another column has that name."""
    names = {column.number: column.name for column in reading.columns}
    if new_name in names.values():
        return options
    old_name = names.get(source_column)
    renamed: dict[str, Any] = {
        option: tuple((new_name if name == old_name else name, choice) for name, choice in getattr(options, option))
        for option in _PER_COLUMN_OPTIONS
    }
    return replace(options, **renamed)
