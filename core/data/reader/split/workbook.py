"""A sheet of an xlsx, xls or ods workbook to a grid."""

import datetime
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ....errors import InputError
from ....strings import quote_text
from .. import limits
from ..grid import CellRange, Grid, compute_head_size, create_table
from ..options import Options, Progress
from ..records import CellReason, Mask, create_record
from ..syntax.markers import STORED_PERCENT, STORED_POINT
from .archive import ZIP_SIGNATURE, inspect_archive
from .formatting import FormattingReader, SheetFormatting

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_MAX_NON_DATA_ROWS = 500
_DURATION_SAMPLE_SIZE = 500
_FORMULA_NOTE = (
    "Some rows or columns hold only formulas with no stored value, and count as empty. "
    "Open the workbook in your spreadsheet program and save it again."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, _OLE_SIGNATURE))


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        expected = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
        # A panic in calamine raises a class that cannot be imported and is not an Exception.
        if not isinstance(error, expected) and type(error).__name__ != "PanicException":
            raise
        raise limits.NotATableError(
            "This workbook cannot be opened. It may be damaged, locked with a password, or another kind of "
            "file. Open it in your spreadsheet program and save it again as XLSX or CSV."
        ) from None


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._formatting = FormattingReader(data)
        with _translate_errors():
            # Loading merged cells reads a sheet twice, so it is skipped if there are none.
            self._has_merged_cells = inspect_archive(data) if data.startswith(ZIP_SIGNATURE) else True
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.hidden_sheets = tuple(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = (*(sheet.name for sheet in sheets if sheet.name not in self.hidden_sheets), *self.hidden_sheets)

    def split_sheet(self, name: str, options: Options, progress: Progress) -> Grid:
        """Return the grid of sheet `name`. It starts at the sheet's row 1 and at its first non-empty column."""
        with _translate_errors():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._has_merged_cells)
            if sheet.start is None:
                raise InputError(f"Sheet {quote_text(name)} is empty. Choose a sheet that holds your table.")
            limits.check_row_count(sheet.height - _MAX_NON_DATA_ROWS)
            if sheet.height > limits.MAX_COLUMNS or options.transpose is False:
                limits.check_column_count(sheet.width)
            progress(0.3, "Reading the sheet")
            (top, left), width = sheet.start, sheet.width
            values: list[list[Any]] = [*[[""] * width] * top, *sheet.to_python()]
            ranges = (sheet.merged_cell_ranges or []) if self._has_merged_cells else []
        notes = [f"Sheet {quote_text(name)} is hidden in the workbook."] if name in self.hidden_sheets else []
        shape = len(values), left + width
        formatting = self._formatting.read_sheet(name, self._book.sheet_names.index(name), shape)
        if formatting is None:
            formatting = SheetFormatting(shape)
            notes.append(
                "The formats of this sheet could not be read, so a cell shown as 9.7% counts as 0.097 and hidden "
                "rows are included."
            )
        if _has_formulas_outside_table(formatting.is_formula, values, left):
            notes.append(_FORMULA_NOTE)
        merged_ranges = [
            (a, b - left, min(c, len(values) - 1), d - left)
            for (a, b), (c, d) in ranges
            if top <= a < len(values) and 0 <= b - left < width
        ]
        ranges_by_column: dict[int, list[CellRange]] = {}
        for cell_range in merged_ranges:
            ranges_by_column.setdefault(cell_range[1], []).append(cell_range)
        columns, records = [], []
        for j in range(width):
            progress(0.35 + 0.2 * j / width, "Reading the sheet")
            cells = _format_column([row[j] for row in values], formatting.is_percent[:, left + j])
            formulas = [i for i in np.flatnonzero(formatting.is_formula[:-1, left + j]).tolist() if cells[i] is None]
            copies = _fill_merged_cells(cells, ranges_by_column.get(j, []))
            for reason, indices in (CellReason.NO_STORED_VALUE, formulas), (CellReason.MERGED, copies):
                records += [create_record(reason, indices, j)] if indices else []
            columns.append(pa.array(cells, pa.string()))
        return Grid(
            create_table(columns),
            top + max(compute_head_size(width, options.header_row), 50),
            hidden_rows=np.flatnonzero(formatting.is_hidden_row).tolist(),
            hidden_columns=frozenset(np.flatnonzero(formatting.is_hidden_column[left:]).tolist()),
            merged_ranges=merged_ranges,
            records=tuple(records),
            notes=tuple(notes),
        )


def _has_formulas_outside_table(is_formula: Mask, values: list[list[Any]], left: int) -> bool:
    """Return whether a formula lies beyond the stored `values` or in an empty row, where no cell record reaches."""
    if is_formula[-1].any() or is_formula[:, -1].any() or is_formula[:, :left].any():
        return True
    return any(all(value == "" for value in values[i]) for i in np.flatnonzero(is_formula.any(axis=1)).tolist())


def _format_column(values: list[Any], is_percent: Mask) -> list[str | None]:
    format_value = _format_hours_and_minutes if _has_two_field_durations(values) else _format_value
    cells = [format_value(value) or None for value in values]
    for i in np.flatnonzero(is_percent).tolist():
        if type(values[i]) in (int, float):
            # Spreadsheets keep 15 digits, so 7% is 7 and not 7.000000000000001.
            cells[i] = f"{Decimal(f'{100 * values[i]:.15g}'):f}".replace(".", STORED_POINT) + STORED_PERCENT
    return cells


def _get_seconds(value: object) -> float | None:
    """Return a stored time or duration in seconds, or None for any other `value`."""
    if isinstance(value, datetime.time):
        return 3600 * value.hour + 60 * value.minute + value.second + value.microsecond / 1e6
    return value.total_seconds() if isinstance(value, datetime.timedelta) else None


def _has_two_field_durations(values: list[Any]) -> bool:
    """Return whether most durations were typed like `8:30`, which a spreadsheet stores as hours and minutes."""
    durations = [round(s, 2) for value in values[:_DURATION_SAMPLE_SIZE] if (s := _get_seconds(value)) is not None]
    if not durations or min(durations) < 0 or max(durations) >= 100 * 3600:
        return False
    whole_minutes = [seconds for seconds in durations if seconds % 60 == 0]
    return 3 * len(whole_minutes) > 2 * len(durations) and 2 * sum(s >= 3600 for s in whole_minutes) > len(durations)


def _format_hours_and_minutes(value: object) -> str:
    """Like `_format_value`, but write a duration as `h:mm`, so that it is read as the same text is in a CSV file."""
    if (seconds := _get_seconds(value)) is None:
        return _format_value(value)
    hours, minutes = divmod(round(abs(seconds) / 60, 4), 60)
    return "-" * (seconds < 0) + f"{hours:.0f}:{minutes:07.4f}".rstrip("0").removesuffix(".")


def _format_value(value: object) -> str:
    """Return a stored value as text that parses back exactly, so that one grammar serves every file format."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", STORED_POINT)
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).replace("\0", "")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds()), 3), 60)
        text = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "-" * (value.days < 0) + text
    return str(value)


def _fill_merged_cells(cells: list[str | None], ranges: list[CellRange]) -> set[int]:
    """Copy each merged cell's value down its range, and return the indices of the copies."""
    copies: set[int] = set()
    end = 0
    for top, _, bottom, _ in sorted(ranges):
        if top >= end and cells[top] is not None:  # overlapping ranges are invalid
            end = bottom + 1
            cells[top:end] = [cells[top]] * (end - top)
            copies.update(range(top + 1, end))
    return copies
