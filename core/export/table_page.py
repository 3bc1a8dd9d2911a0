"""One page of the table on the Data page. Built-in and linked data use it directly, and files through the report."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from ..strings import quote_text

PAGE_SIZES = {"rows": 100, "columns": 30}
MAX_CELL_LENGTH = 1000
_MAX_ROW_NUMBER_LENGTH = 9


class PageRequest(Struct, frozen=True, kw_only=True):
    """Selects the page that contains a cell. The last three fields each override `row_index` and set the target."""

    row_index: int = 0
    column_index: int = 0
    row_number: str | None = None  # a data row's number, as the user typed it
    source_row: int | None = None
    marked_after: int | None = None  # the next marked row after this source row


class PageRange(Struct):
    """The indices of the rows or columns of a page."""

    start: int
    stop: int
    count: int  # in the whole table
    label: str


class TableColumn(Struct):
    source_column: int
    name: str
    column_type: str
    details: str


class TableCell(Struct, omit_defaults=True):
    text: str  # as entered
    note: str = ""  # set if the cell was not read at face value
    is_corrected: bool = False


class TableRow(Struct):
    source_row: int
    label: str  # the row number that the lessons use, or "" if the row is not data
    cells: list[TableCell]
    source_label: str = ""
    status: Literal["data", "header", "excluded"] = "data"
    reason: str = ""


class TablePage(Struct):
    title: str
    columns: list[TableColumn]
    rows: list[TableRow]
    row_range: PageRange
    column_range: PageRange
    column_types: Sequence[str] = ()  # empty if the table is read-only
    has_marks: bool = False
    target_row: int | None = None  # the source row to focus
    target_column: int | None = None
    error: str = ""  # why the requested row does not exist


def create_page_range(axis: Literal["rows", "columns"], index: int, count: int, noun: str) -> PageRange:
    """Return the page that contains `index`, which is clamped to `count` items. Its label starts with `noun`."""
    size = PAGE_SIZES[axis]
    start = max(min(index, count - 1), 0) // size * size
    stop = min(start + size, count)
    return PageRange(start, stop, count, f"{noun} {start + 1:,}–{stop:,} of {count:,}")


def parse_row_number(text: str, row_count: int) -> tuple[int | None, str]:
    """Return the index of the row numbered `text` and "", or None and a message if there is no such row."""
    digits = "".join(text.replace(",", "").split())
    if digits.isdecimal() and len(digits) <= _MAX_ROW_NUMBER_LENGTH and 1 <= int(digits) <= row_count:
        return int(digits) - 1, ""
    return None, f"There is no row {quote_text(text)}. Rows run from 1 to {row_count:,}."


def format_value(value: object) -> str:
    """Return a number with up to 15 significant digits, a date without a time of midnight, or text as it is."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
