"""Stage 5: builds the DataFrame, and derives every note and excerpt from the records."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from ...strings import format_quantity
from .convert.result import TypedColumn
from .grid import format_row, select_rows
from .locate import LocatedColumn, LocatedTable
from .notes import format_note, has_note
from .options import ENCODINGS, NO_HEADER, Options
from .reading import MAX_EXAMPLES, Column, Excerpts, Reading
from .records import CellReason, Indices, Record, create_record
from .syntax.markers import to_display_text
from .syntax.numbers import parse_number_format

_MAX_NOTES_PER_REASON = 5
_MAX_NOTES_IN_ATTRS = 10  # pandas copies attrs in every operation


def create_reading(
    located: LocatedTable,
    typed_columns: list[TypedColumn],
    options: Options,
    sheets: tuple[str, ...],
    sheet: str | None,
) -> Reading:
    grid, records = located.grid, list(located.records)
    notes = [*_describe_encoding(grid.encoding, options), *located.notes]
    notes += (format_note(r, format_row(grid.get_rows(r.rows[:1] - 1)[0])) for r in records if has_note(r.reason))
    columns, column_counts = [], Counter[CellReason]()
    for source, typed in zip(located.columns, typed_columns, strict=True):
        for reason, positions in typed.cell_reasons.items():
            records.append(record := create_record(reason, located.data_rows[positions], source.index))
            column_counts[reason] += 1
            if has_note(reason) and column_counts[reason] <= _MAX_NOTES_PER_REASON:
                notes.append(_describe_cells(record, located, source, typed, options))
        notes += typed.notes
        columns.append(_describe_column(located, source, typed, options))
    notes += (
        f"Cells in {format_quantity(count - _MAX_NOTES_PER_REASON, 'more column')} were recorded as “{reason.value}”."
        for reason, count in column_counts.items()
        if count > _MAX_NOTES_PER_REASON and has_note(reason)
    )

    arrays = {source.name: _to_array(typed) for source, typed in zip(located.columns, typed_columns, strict=True)}
    table = pd.DataFrame(arrays, copy=False)
    if questions := {column.name: column.question.text for column in columns if column.question}:
        table.attrs["questions"] = questions
    if notes:
        table.attrs["notes"] = notes[:_MAX_NOTES_IN_ATTRS]
    header_row = located.header_rows.start + 1 if located.header_rows else NO_HEADER
    row_numbers = located.data_rows + 1
    return Reading(table, tuple(columns), row_numbers, tuple(records), tuple(notes), sheets, sheet, header_row, grid)


def _to_array(typed: TypedColumn) -> Any:
    if typed.kind == "text":
        return pd.array(typed.values, dtype="str")
    return typed.values if typed.values.flags.writeable else typed.values.copy()


def _describe_encoding(encoding: str | None, options: Options) -> list[str]:
    if options.encoding or encoding is None or encoding.startswith("utf"):
        return []
    return [
        f"This file is not Unicode, so its encoding was assumed to be {ENCODINGS.get(encoding, encoding)}. "
        "If its letters look wrong, choose another encoding."
    ]


def _get_cell_texts(located: LocatedTable, column_index: int, rows: Indices, options: Options) -> list[str]:
    """Return the text, after corrections, of one column at the source `rows`."""
    corrections = {row: text for row, column, text in options.corrections if column == column_index + 1}
    cells = select_rows(located.grid.cells.select([column_index]), rows - 1)[0].to_pylist()
    return [corrections.get(row, to_display_text(cell or ""))[:200] for row, cell in zip(rows, cells, strict=True)]


def _describe_cells(
    record: Record, located: LocatedTable, source: LocatedColumn, typed: TypedColumn, options: Options
) -> str:
    text = _get_cell_texts(located, source.index, record.rows[:1], options)[0]
    number_format = parse_number_format(text)
    return format_note(record, text, source.name, typed.kind, (number_format and number_format.unit) or typed.unit)


def _describe_column(located: LocatedTable, source: LocatedColumn, typed: TypedColumn, options: Options) -> Column:
    missing_count = typed.values.null_count if typed.kind == "text" else int(np.count_nonzero(np.isnan(typed.values)))
    unreadable = Excerpts()
    if lost := [
        typed.cell_reasons[r] for r in (CellReason.UNREADABLE, CellReason.OTHER_UNIT) if r in typed.cell_reasons
    ]:
        positions = np.sort(np.concatenate(lost))
        rows = located.data_rows[positions[:MAX_EXAMPLES]] + 1
        texts = _get_cell_texts(located, source.index, rows, options)
        unreadable = Excerpts(len(positions), tuple(zip(rows.tolist(), texts, strict=True)))
    variable = located.grid.variables[source.index] if located.grid.variables else None
    return Column(
        source.name,
        typed.kind,
        missing_count,
        unreadable,
        typed.decimal,
        typed.date_order,
        source.unit or typed.unit,
        typed.question,
        number=source.index + 1,
        label=variable.label if variable else "",
        value_labels=variable.value_labels if variable else {},
    )
