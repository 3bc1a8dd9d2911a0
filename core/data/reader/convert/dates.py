"""Converts a column to dates, or finds that its order of day and month is ambiguous."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....strings import quote_text
from ..options import DATE_ORDERS, Question
from ..records import CellReason, Floats, Indices
from ..syntax.column import CellColumn
from ..syntax.dates import YEAR_RANGE, DateCells, Times, convert_numbers_to_dates, count_dates
from ..syntax.signature import VALUE
from .numbers import record_missing_markers
from .result import TypedColumn

_DATE_NAME = re.compile(r"(?i)date|datum|fecha|\bday\b|ymd|yyyymmdd")
_STRICT_DATE_NAME = re.compile(r"(?i)(?<![a-z])(?:dates?|datum|fecha)(?![a-z])|^(?:day|when)$")
_DAY_AND_MONTH = re.compile(r"\s*(\d\d?)/(\d\d?)\s*", re.ASCII)
_SERIAL_DAYS = range(18_000, 55_000)  # about 1950 to 2050, as spreadsheets count days


def convert_dates(
    column: CellColumn, name: str, order: str | None, rows: Indices, is_workbook: bool
) -> TypedColumn | Question:
    """`order` is the user's date order, if any. `rows` has the grid index of each cell."""
    if (times := column.iso_dates) is not None:
        typed = TypedColumn("date", times)
        if np.count_nonzero(is_missing := np.isnat(times)) > column.cells.null_count:
            typed.record(CellReason.MISSING_MARKER, is_missing & column.cells.is_valid().to_numpy())
        return typed
    dates = DateCells(column.groups)
    candidates = {order: dates.to_times(order)} if order and "a" in dates.fields else dates.compute_candidates()
    order = max(candidates, key=lambda key: count_dates(candidates[key]))
    times = candidates[order]
    if alternatives := [key for key, other in candidates.items() if key != order and _is_alternative(times, other)]:
        index = int(np.argmax(times.view(np.int64) != candidates[alternatives[0]].view(np.int64)))
        choices = tuple((key, DATE_ORDERS[key]) for key in candidates if key == order or key in alternatives)
        cell = f"{quote_text(column.cells[index].as_py())} in row {rows[index] + 1:,}"
        text = f"In {quote_text(name)}, is {cell} written {' or '.join(label for _, label in choices)}?"
        return Question(text, "date_orders", choices)
    typed, is_read = TypedColumn("date", times, date_order=order or None), ~np.isnat(times)
    typed.record(CellReason.UNREADABLE, ~is_read & ~record_missing_markers(typed, column))
    typed.record(CellReason.SHORT_YEAR, is_read & column.groups.create_mask(f.has_short_year for f in dates.formats))
    if is_workbook and order:
        # A spreadsheet in another locale converts the dates that it can, swapping day and month, and leaves the rest.
        is_stored = is_read & column.groups.create_mask("y" in f.spans and f.has_dashes for f in dates.formats)
        days = (times[is_stored].astype("M8[D]") - times[is_stored].astype("M8[M]")).astype(int) + 1
        if (days <= 12).all():
            typed.record(CellReason.POSSIBLE_SWAP, is_stored)
    return typed


def _is_alternative(best: Times, other: Times) -> bool:
    """An order is ruled out by the cells that it cannot read, unless it reads some that the best order cannot."""
    only_best, only_other = ~np.isnat(best) & np.isnat(other), np.isnat(best) & ~np.isnat(other)
    return bool(only_best.sum() <= 9 * only_other.sum()) and not np.array_equal(best, other, equal_nan=True)


def is_date_name(name: str) -> bool:
    """Return whether the column `name` announces dates. "Day 1" does not, because it may head scores."""
    return _STRICT_DATE_NAME.search(name) is not None


def has_yearless_dates(column: CellColumn) -> bool:
    """Return whether most sampled values are like `28/9`, and all of those are a day and a month in one order."""
    pairs = [(int(match[1]), int(match[2])) for cell in column.sample if (match := _DAY_AND_MONTH.fullmatch(cell))]
    if 2 * len(pairs) <= column.sample_signature.count(VALUE) or min(map(min, pairs)) < 1:
        return False
    month_limit, day_limit = sorted(map(max, zip(*pairs, strict=True)))
    return bool(month_limit <= 12 and day_limit <= 31)


def convert_year_ranges(column: CellColumn) -> TypedColumn | None:
    """Read school years such as 2008-09 as their first year. Return None for any other column, such as months."""
    matches = [match for cell in column.sample if (match := re.fullmatch(YEAR_RANGE, cell, re.ASCII))]
    ranges = {(int(match["first"]), int(match["last"])) for match in matches}
    if 2 * len(matches) <= column.sample_signature.count(VALUE) or not _are_consecutive(*np.array([*ranges]).T).all():
        return None
    fields = pc.extract_regex(column.cells, f"^{YEAR_RANGE}$")
    first, last = (pc.struct_field(fields, name).cast(pa.float64()).to_numpy() for name in ("first", "last"))
    is_read = ~np.isnan(first)
    if not _are_consecutive(first[is_read], last[is_read]).all() or (len(ranges) < 2 and last[is_read][0] <= 12):
        return None
    typed = TypedColumn("number", first)
    typed.record(CellReason.UNREADABLE, ~is_read & ~record_missing_markers(typed, column))
    typed.record(CellReason.YEAR_RANGE, is_read)
    return typed


def _are_consecutive(first: Floats, last: Floats) -> np.ndarray:
    return np.asarray((last == first + 1) | (last == (first + 1) % 100))


def reinterpret_as_dates(typed: TypedColumn, name: str, low: float, high: float, kind: str | None) -> TypedColumn:
    """Convert numbers from `low` to `high` to dates if the user's `kind` says so, or if all are YYYYMMDD."""
    values = typed.values
    if kind == "date" or (not (kind or typed.decimal) and _are_compact_dates(values, name, low, high)):
        dates = TypedColumn("date", convert_numbers_to_dates(values), cell_reasons=typed.cell_reasons)
        dates.record(CellReason.UNREADABLE, np.isnat(dates.values) & ~np.isnan(values))
        return dates
    if not kind and _SERIAL_DAYS.start < low <= high < _SERIAL_DAYS.stop and _DATE_NAME.search(name):
        typed.notes.append(
            f"{quote_text(name)} may hold dates as a spreadsheet counts them, where 45306 is 15 January 2024. "
            "It stays a number unless you set its type to date."
        )
    return typed


def _are_compact_dates(values: Floats, name: str, low: float, high: float) -> bool:
    """All values must be valid dates, and the name or the number of distinct values must rule out chance."""
    if not 18_000_101 <= low <= high <= 21_001_231:
        return False
    known = values[~np.isnan(values)]
    is_convincing = bool(_DATE_NAME.search(name)) or len(np.unique(known[:1000])) >= 8
    return is_convincing and count_dates(convert_numbers_to_dates(known)) == len(known)
