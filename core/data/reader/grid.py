"""The result of splitting a file: every source row as text cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa

from .records import Indices, Record
from .syntax.markers import to_display_text

type Rows = Sequence[Sequence[str]]
type CellRange = tuple[int, int, int, int]  # top, left, bottom and right index, inclusive

_MAX_HEAD_ROWS = 500
_MAX_HEAD_CELLS = 50_000


@dataclass(frozen=True)
class Variable:
    """A column's metadata in an SPSS or Stata file."""

    label: str
    is_text: bool
    value_labels: dict[str, str]
    is_categorical: bool  # whether its value labels replace its codes by default


@dataclass(frozen=True, eq=False)
class Grid:
    """Row index i is source row i + 1, and likewise for columns."""

    cells: pa.Table  # strings, with null for an empty cell
    head_size: int  # how many leading rows suffice to see where the table starts
    # Rows whose cell count differs from the width. `cells` has them padded or truncated.
    ragged_rows: dict[int, list[str]] = field(default_factory=dict)
    separator: str | None = None
    encoding: str | None = None
    quoted_rows: frozenset[int] = frozenset()  # the rows of the head that have every cell in quotes
    hidden_rows: Sequence[int] = ()
    hidden_columns: frozenset[int] = frozenset()
    merged_ranges: Sequence[CellRange] = ()
    variables: tuple[Variable, ...] = ()  # empty unless the file declares its columns
    is_transposed: bool = False
    records: tuple[Record, ...] = ()  # cell records that only the file format can supply
    notes: tuple[str, ...] = ()

    @property
    def height(self) -> int:
        return int(self.cells.num_rows)

    @property
    def width(self) -> int:
        return int(self.cells.num_columns)

    def get_rows(self, indices: Sequence[int] | Indices) -> list[list[str]]:
        """Return the cells of the rows at ascending `indices`, ragged rows at their own length."""
        if not len(indices):
            return []
        columns = select_rows(self.cells, np.asarray(indices)).columns
        rows = zip(*(column.to_pylist() for column in columns), strict=True)
        return [
            self.ragged_rows.get(index) or [cell or "" for cell in row]
            for index, row in zip(map(int, indices), rows, strict=True)
        ]

    def get_head(self) -> list[list[str]]:
        return self.get_rows(range(min(self.head_size, self.height)))

    def widen(self, width: int) -> Grid:
        """Return a grid of `width` columns. The new ones hold the overflow of ragged rows."""
        columns = self.cells.columns
        for column_index in range(self.width, width):
            cells = {i: row[column_index] for i, row in self.ragged_rows.items() if column_index < len(row)}
            columns.append(replace_cells(pa.chunked_array([pa.nulls(self.height, pa.string())]), cells))
        return replace(self, cells=create_table(columns))


def create_table(columns: Sequence[Any]) -> pa.Table:
    return pa.table(list(columns), pa.schema((str(i), pa.string()) for i in range(len(columns))))


def create_table_from_rows(rows: Rows, width: int) -> pa.Table:
    return create_table([[row[i] or None if i < len(row) else None for row in rows] for i in range(width)])


def compute_head_size(width: int, header_row: int | None) -> int:
    """Return `Grid.head_size` for a source whose rows all have `width` cells."""
    return (header_row or 0) + min(_MAX_HEAD_ROWS, _MAX_HEAD_CELLS // max(width, 1))


def select_rows(cells: Any, indices: Indices) -> Any:
    """Return the rows of a pyarrow table or array at ascending `indices`, without a copy if they are contiguous."""
    if len(indices) and indices[-1] - indices[0] + 1 == len(indices):
        return cells.slice(int(indices[0]), len(indices))
    if len(indices) < 50 and isinstance(cells, pa.Table):  # `take` would concatenate every chunk first
        return pa.concat_tables([cells.slice(0, 0), *(cells.slice(index, 1) for index in indices.tolist())])
    return cells.take(indices)


def replace_cells(column: pa.ChunkedArray, replacements: dict[int, str]) -> pa.ChunkedArray:
    """Return `column` with the cells at the keys of `replacements` replaced."""
    order = np.arange(len(column))
    order[list(replacements)] = len(column) + np.arange(len(replacements))
    appended = pa.array([text or None for text in replacements.values()], pa.string())
    return pa.chunked_array([*column.chunks, appended]).take(order)


def pad_row(row: Sequence[str], width: int) -> list[str]:
    return [*row[:width], *[""] * (width - len(row))]


def format_row(row: Sequence[str]) -> str:
    """Return `row` as one short line for a message."""
    return to_display_text("  ".join(filter(None, map(str.strip, row))))[:200]
