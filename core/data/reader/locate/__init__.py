"""Stage 3: finds the table in a grid, and gives every row that is not data a reason."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....errors import InputError
from ....strings import format_quantity, join_quoted
from .. import limits
from ..grid import Grid, select_rows
from ..options import Options
from ..records import Exclusion, Indices, Record, RowWarning, create_record
from ..syntax.column import CellColumn, preparse_columns
from ..syntax.signature import VALUE, Profile, is_comment
from .body import EXCLUSIONS, Body
from .header import Header, find_header
from .names import make_names_unique
from .orientation import orient_grid
from .rows import exclude_structural_rows
from .summaries import exclude_summaries

_MAX_NON_DATA_ROWS = 5000  # beyond the row limit, before the summaries are found


@dataclass(frozen=True)
class LocatedColumn:
    index: int  # in the grid
    name: str
    unit: str
    cells: CellColumn  # of the data rows


@dataclass(frozen=True, eq=False)
class LocatedTable:
    grid: Grid
    header_rows: range
    data_rows: Indices
    restored_count: int  # the data rows that only `Options.keep_rows` keeps
    columns: tuple[LocatedColumn, ...]
    records: tuple[Record, ...]  # every excluded row, and every warning
    notes: tuple[str, ...]


def locate_table(grid: Grid, options: Options) -> LocatedTable:
    if grid.variables and options.header_row is None and not options.transpose:  # the file declares its layout
        body = Body(grid, Header(range(1), grid.get_rows([0])[0]), Profile([]))
        body.exclude([0], Exclusion.HEADER)
    else:
        body = _classify_rows(orient_grid(grid, options), options)
    grid = body.grid
    kept, dropped = (_to_indices(rows, grid) for rows in (options.keep_rows, options.drop_rows))
    restored_count = int(np.count_nonzero(body.codes[kept]))
    body.codes[kept] = 0
    body.exclude(dropped, Exclusion.DROPPED)
    data_rows = np.flatnonzero(body.codes == 0) if len(kept) else body.get_data_rows()
    if not len(data_rows):
        advice = " ".join(grid.notes) or "Put the names in one row and the numbers under them."
        raise InputError(f"This table has no rows of data. {advice}")
    limits.check_row_count(len(data_rows))
    columns, notes = _select_columns(body, data_rows, options)
    if not columns:
        raise InputError("This table has no columns of data. Check the header row, and whether columns are hidden.")
    notes = [*grid.notes, *body.header.notes, *notes]
    return LocatedTable(grid, body.header.rows, data_rows, restored_count, columns, _create_records(body), tuple(notes))


def _to_indices(row_numbers: tuple[int, ...], grid: Grid) -> Indices:
    return np.array([row - 1 for row in row_numbers if row <= grid.height], np.intp)


def _classify_rows(grid: Grid, options: Options) -> Body:
    head = grid.get_head()
    profile = Profile(head, options.header_row or 0, grid.width)
    header = find_header(grid, head, profile, options.header_row)
    parsed_width = grid.width
    if len(header.names) > parsed_width:
        limits.check_column_count(len(header.names))
        limits.check_line_count(grid.height, len(header.names))
        grid = grid.widen(len(header.names))
    body = Body(grid, header, profile)
    body.exclude(header.rows, Exclusion.HEADER)
    for index, signature in enumerate(profile.signatures[: header.rows.start]):
        body.exclude([index], Exclusion.TITLE if signature.strip() else Exclusion.EMPTY)
        is_tabular = len(signature) == profile.width or 2 * signature.count(VALUE) >= len(signature) > 2
        if is_tabular and signature.count(VALUE) > 1 and not is_comment(head[index]):
            body.warn([index], RowWarning.POSSIBLE_DATA)
    if body.start == grid.height:
        return body
    exclude_structural_rows(body, [row - 1 for row in (*options.keep_rows, *options.drop_rows)])
    limits.check_row_count(grid.height - int(np.count_nonzero(body.codes)) - _MAX_NON_DATA_ROWS)
    if grid.width > parsed_width:
        body.warn((i for i in body.get_data_rows().tolist() if i not in grid.ragged_rows), RowWarning.SHORT)
    if not options.keep_totals:
        exclude_summaries(body)
    if grid.hidden_rows and not options.keep_hidden:
        body.exclude(grid.hidden_rows, Exclusion.HIDDEN)
        if not options.keep_totals:  # SUM includes hidden rows, and SUBTOTAL does not
            exclude_summaries(body)
    return body


def _select_columns(body: Body, data_rows: Indices, options: Options) -> tuple[tuple[LocatedColumn, ...], list[str]]:
    """Return the visible columns that have a name or data, and a note on the hidden ones."""
    grid, columns, names = body.grid, body.columns, list(body.header.names)
    if len(data_rows) != grid.height - body.start or data_rows[0] != body.start:
        columns = list(map(CellColumn, select_rows(grid.cells, data_rows).columns))
        preparse_columns(columns)
    units = list(body.units)
    for row, column, text in options.corrections:
        if column <= grid.width and row - 1 in body.header.rows:
            names[column - 1] = text
        elif column <= grid.width and row <= grid.height and body.get_exclusion(row - 1) is Exclusion.UNITS:
            units[column - 1] = text
    used = [j for j, column in enumerate(columns) if names[j].strip() or column.cells.null_count < len(column)]
    unique_names = dict(zip(used, make_names_unique([names[j] for j in used]), strict=True))
    hidden = [] if options.keep_hidden else [unique_names.pop(j) for j in used if j in grid.hidden_columns]
    limits.check_column_count(len(unique_names))
    notes = [f"Left out {format_quantity(len(hidden), 'hidden column')}: {join_quoted(hidden[:10])}."] if hidden else []
    return tuple(LocatedColumn(j, name, units[j], columns[j]) for j, name in unique_names.items()), notes


def _create_records(body: Body) -> tuple[Record, ...]:
    excluded = np.flatnonzero(body.codes != 0)
    codes: NDArray[np.uint8] = body.codes[excluded]
    records = [create_record(reason, excluded[codes == code]) for code, reason in enumerate(EXCLUSIONS) if reason]
    warned: dict[RowWarning, list[int]] = {}
    for index, warning in body.warnings.items():
        # These two question an exclusion, and the others question a data row.
        if bool(body.codes[index]) == (warning in (RowWarning.POSSIBLE_DATA, RowWarning.NUMERIC_HEADER)):
            warned.setdefault(warning, []).append(index)
    records += (create_record(warning, indices) for warning, indices in warned.items())
    return tuple(record for record in records if len(record.rows))
