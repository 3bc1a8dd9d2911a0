"""One page of a file's table: every source row where it stood, with the reader's records."""

import numpy as np
import pandas as pd

from ...data.file import File
from ...data.reader import (
    DATE_ORDERS,
    DECIMALS,
    KINDS,
    CellReason,
    Column,
    Exclusion,
    Reading,
    Record,
    RowWarning,
    SourceRow,
)
from ...export.table_page import (
    MAX_CELL_LENGTH,
    PageRequest,
    TableCell,
    TableColumn,
    TablePage,
    TableRow,
    create_page_range,
    format_value,
    parse_row_number,
)
from ...strings import quote_text, truncate_text

_UNMARKED_EXCLUSIONS = (Exclusion.HEADER, Exclusion.EMPTY)


def create_file_page(file: File, request: PageRequest) -> TablePage | None:
    """Return the page of `file` that `request` selects, or None if `file` has no table."""
    if not (reading := file.reading):
        return None
    marks = _list_marks(file, reading)
    row_index, column_index, target_row, error = request.row_index, request.column_index, None, ""
    if request.row_number is not None:
        table_index, error = parse_row_number(request.row_number, len(reading.table))
        target_row = None if table_index is None else int(reading.row_numbers[table_index])
    elif request.source_row is not None:
        target_row = min(max(request.source_row, 1), reading.source_row_count)
    elif request.marked_after is not None and marks:
        target_row = _find_next_marked_row(marks, request.marked_after)
    target_column = None
    if target_row is not None:
        row_index = target_row - 1
        if request.row_number is None and (index := _find_marked_column(reading, marks, target_row)) is not None:
            column_index, target_column = index, reading.columns[index].number

    rows = create_page_range("rows", row_index, reading.source_row_count, "File rows")
    column_range = create_page_range("columns", column_index, len(reading.columns), "Columns")
    columns = reading.columns[column_range.start : column_range.stop]
    source_rows = reading.get_source_rows(rows.start + 1, rows.stop - rows.start)
    corrections = {(row, column): text for row, column, text in file.options.corrections}
    return TablePage(
        f"{quote_text(file.name)} as it was read",
        [_describe_column(column) for column in columns],
        [
            _create_row(
                row,
                [
                    _create_cell(reading, row, column, corrections.get((row.number, column.number)))
                    for column in columns
                ],
                row.number in file.options.keep_rows,
            )
            for row in source_rows
        ],
        rows,
        column_range,
        column_types=KINDS,
        has_marks=bool(marks),
        target_row=target_row,
        target_column=target_column,
        error=error,
    )


def _list_marks(file: File, reading: Reading) -> list[Record]:
    """Return the records that "Next marked" visits: the reader's, and the rows that the user has changed."""
    marks = [record for record in reading.records if record.reason not in _UNMARKED_EXCLUSIONS and len(record.rows)]
    if changed_rows := sorted({*file.options.keep_rows, *(row for row, _, _ in file.options.corrections)}):
        marks.append(Record(CellReason.CORRECTED, np.array(changed_rows, np.intp)))
    return marks


def _find_next_marked_row(marks: list[Record], after: int) -> int:
    """Return the first marked source row greater than `after`, wrapping around to the start."""
    later_rows = [
        record.rows[np.searchsorted(record.rows, after, "right")] for record in marks if record.rows[-1] > after
    ]
    return int(min(later_rows or [record.rows[0] for record in marks]))


def _find_marked_column(reading: Reading, marks: list[Record], source_row: int) -> int | None:
    """Return the index in `reading.columns` of the first marked cell of `source_row`, if there is one."""
    numbers = {
        record.column
        for record in marks
        if record.rows[-1] >= source_row and record.rows[np.searchsorted(record.rows, source_row)] == source_row
    }
    return next((index for index, column in enumerate(reading.columns) if column.number in numbers), None)


def _describe_column(column: Column) -> TableColumn:
    details = [
        truncate_text(column.label, 60),
        column.unit,
        "text until you answer" if column.question else "",
        DECIMALS[","] if column.decimal == "," else DATE_ORDERS.get(column.date_order or "", ""),
        f"{column.missing:,} missing" if column.missing else "",
    ]
    return TableColumn(column.number, column.name, column.kind, ", ".join(filter(None, details)))


def _create_row(row: SourceRow, cells: list[TableCell], is_restored: bool) -> TableRow:
    reasons = [reason.value for reason in (row.exclusion, *row.warnings) if reason]
    if is_restored and not row.exclusion:
        reasons = ["put back by you"]
    elif RowWarning.EXTRA_CELLS in row.warnings:
        reasons[-1] += f": {quote_text(next((cell for cell in reversed(row.cells) if cell.strip()), ''))}"
    return TableRow(
        row.number,
        "" if row.table_index is None else f"{row.table_index + 1:,}",
        cells,
        source_label=f"{row.number:,}",
        status="header" if row.exclusion is Exclusion.HEADER else "excluded" if row.exclusion else "data",
        reason="; ".join(reasons),
    )


def _create_cell(reading: Reading, row: SourceRow, column: Column, correction: str | None) -> TableCell:
    original = row.cells[column.number - 1].strip()
    reasons = [reason for reason in row.cell_reasons.get(column.number, ()) if reason is not CellReason.CORRECTED]
    notes = [reason.value for reason in reasons]
    if reasons and row.table_index is not None:
        value = reading.table[column.name].iloc[row.table_index]
        if not pd.isna(value) and (value_text := format_value(value)) != (correction or original):
            notes[0] = f"{truncate_text(value_text, 40)}: {notes[0]}"
    if correction is not None:
        notes.append(f"corrected from {quote_text(original) if original else 'an empty cell'}")
    text = original if correction is None else correction
    return TableCell(truncate_text(text, MAX_CELL_LENGTH), "; ".join(notes), correction is not None)
