"""Transposes a table that has one row per variable."""

import re
from dataclasses import replace

import numpy as np

from .. import limits
from ..grid import Grid, Rows, compute_head_size, create_table_from_rows, pad_row
from ..options import Options
from ..records import Reason, Record
from ..syntax.numbers import estimate_number
from ..syntax.signature import EMPTY, TEXT, VALUE, count_filled, get_signature
from .header import are_years

_NAME_THEN_VALUES = re.compile(r" *t(?=(?:[^v]*v){3})[vtm ]*")
_MAX_INFERRED_ROWS = 60
_MAX_ROWS_WITHOUT_EVIDENCE = 3
_TRANSPOSED_NOTE = (
    "This table runs sideways, so its rows were read as columns. Row numbers count from the left. "
    "To read it as written, turn off transpose."
)
_POSSIBLY_SIDEWAYS_NOTE = "This table may run sideways. If each row is a variable, turn on transpose."


def orient_grid(grid: Grid, options: Options) -> Grid:
    """Return `grid`, transposed if `options` or its content say so."""
    if options.transpose:
        # Below the table there may be a few notes, which do not become columns.
        limits.check_column_count(grid.height - _MAX_INFERRED_ROWS)
        rows = grid.get_rows(range(grid.height))
        grid = _transpose_block(grid, rows, _find_block(rows))
    elif options.transpose is None and options.header_row is None and grid.height <= _MAX_INFERRED_ROWS:
        rows = grid.get_rows(range(grid.height))
        block = _find_block(rows)
        is_sideways = _infer_sideways([rows[i] for i in block if any(rows[i])])
        if is_sideways:
            grid = _transpose_block(grid, rows, block)
        if is_sideways is not False:
            grid = replace(grid, notes=(*grid.notes, _TRANSPOSED_NOTE if is_sideways else _POSSIBLY_SIDEWAYS_NOTE))
    if grid.ragged_rows and len(grid.ragged_rows) == grid.height:
        limits.check_column_count(max(map(len, grid.ragged_rows.values())))
    return grid


def _find_block(rows: Rows) -> range:
    """Return the span of the rows that fill more than half of the table, which omits titles and notes."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    threshold = max(counts, default=0) / 2
    indices = [i for i, count in enumerate(counts) if count > threshold or (count > 2 and count > threshold / 2)]
    return range(indices[0], indices[-1] + 1) if indices else range(len(rows))


def _infer_sideways(rows: Rows) -> bool | None:
    """Return whether each of `rows` is a variable, or None if that is possible but unproven."""
    signatures = [get_signature(row).rstrip(EMPTY) for row in rows]
    is_series = [bool(_NAME_THEN_VALUES.fullmatch(s)) and s.count(VALUE) >= 3 * (s.count(TEXT) - 1) for s in signatures]
    series = [row for row, flag in zip(rows, is_series, strict=True) if flag]
    if len(series) < 2 or not all(
        flag or VALUE not in signature for flag, signature in zip(is_series, signatures, strict=True)
    ):
        return False
    value_count = max(map(count_filled, signatures)) - 1
    if value_count <= len(series):
        return False
    if value_count > limits.MAX_COLUMNS:
        return True
    if is_series[0] and len(rows) > 2 and are_years([estimate_number(cell) for cell in rows[0][1:] if cell]):
        # Under years, the rows are observations unless the corner cell names the years as a variable.
        return bool(re.fullmatch(r"(?i)\s*(years?|yr|jahr|año|année)\s*", rows[0][0]))
    if is_series[0]:
        return len(rows) <= _MAX_ROWS_WITHOUT_EVIDENCE or _has_scale_per_row(series[1:])
    if _has_scale_per_row(series):
        return True if len(series) <= _MAX_ROWS_WITHOUT_EVIDENCE else None
    return None if len(series) == 2 and value_count > 3 else False


def _has_scale_per_row(rows: Rows) -> bool:
    """Variables differ in magnitude and observations do not, so compare the variance between and within rows."""
    magnitudes = [np.abs([estimate_number(cell) for cell in row[1:200]]) for row in rows]
    logs = [np.log(values[(values > 0) & np.isfinite(values)]) for values in magnitudes]
    logs = [values for values in logs if len(values) > 1]
    if len(logs) < 2:
        return False
    means = [values.mean() for values in logs]
    return bool(np.ptp(means) > np.log(3) and np.var(means) > 2 * np.mean([values.var() for values in logs]))


def _transpose_block(grid: Grid, rows: Rows, block: range) -> Grid:
    """Transpose the rows in `block`. The rows above and below it keep their position and orientation."""
    width, height = len(block), max(len(get_signature(rows[i]).rstrip(EMPTY)) for i in block)
    if not height:
        return grid
    limits.check_column_count(width)
    limits.check_cell_count(height, width, limits.MAX_TEXT_CELLS)
    transposed = [list(row) for row in zip(*(pad_row(rows[i], height) for i in block), strict=True)]
    outside = [["  ".join(filter(None, row))] if i not in block else [] for i, row in enumerate(rows)]
    all_rows = [*outside[: block.start], *transposed, *outside[block.stop :]]
    records: dict[tuple[Reason, int], list[int]] = {}
    for record in grid.records:
        for row in record.rows.tolist():
            if row - 1 in block:
                records.setdefault((record.reason, row - block.start), []).append(block.start + (record.column or 0))
    return replace(
        grid,
        cells=create_table_from_rows(all_rows, width),
        head_size=block.start + compute_head_size(width, None),
        ragged_rows={i: row for i, row in enumerate(all_rows) if len(row) != width and any(row)},
        quoted_rows=frozenset(),
        hidden_rows=[block.start + j for j in sorted(grid.hidden_columns) if j < height],
        hidden_columns=frozenset(i - block.start for i in grid.hidden_rows if i in block),
        merged_ranges=(),
        variables=(),
        is_transposed=True,
        records=tuple(Record(reason, np.array(numbers), column) for (reason, column), numbers in records.items()),
    )
