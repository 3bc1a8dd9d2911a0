"""The result of reading a file. Rows and columns are numbered from 1, titles and empty rows included."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...errors import InputError
from .grid import Grid, format_row, pad_row
from .options import Kind, Question
from .records import CellReason, Exclusion, Indices, Record, RowWarning
from .syntax.markers import to_display_text

MAX_EXAMPLES = 20


@dataclass(frozen=True)
class Excerpts:
    """The number of some cells or rows, and the first 20 as (row number, text)."""

    count: int = 0
    examples: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    missing: int = 0  # the unreadable cells included
    unreadable: Excerpts = Excerpts()
    decimal: str | None = None  # None if no cell has a decimal mark
    date_order: str | None = None  # None if no cell depends on it
    unit: str = ""  # from the units row or from the cells
    question: Question | None = None
    number: int = 0  # the source column number, as in `Record.column` and `Options.corrections`
    label: str = ""  # the variable label in an SPSS or Stata file
    value_labels: Mapping[str, str] = field(default_factory=dict)  # by code, in such a file


@dataclass(frozen=True)
class SourceRow:
    """One row of the file, with everything that the reader recorded about it."""

    number: int
    cells: tuple[str, ...]  # as written, without corrections; `cells[n - 1]` is source column n
    table_index: int | None  # its position in `Reading.table`, or None if it is excluded
    exclusion: Exclusion | None
    warnings: tuple[RowWarning, ...]
    cell_reasons: Mapping[int, tuple[CellReason, ...]]  # by source column number


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame
    columns: tuple[Column, ...]
    row_numbers: Indices  # the source row number of each table row
    records: tuple[Record, ...]
    notes: tuple[str, ...]  # sentences for the user on whatever may change a result
    sheets: tuple[str, ...]  # empty unless the file is a workbook
    sheet: str | None
    header_row: int  # or NO_HEADER
    _grid: Grid = field(repr=False)

    @property
    def separator(self) -> str | None:
        """None unless the file is text."""
        return self._grid.separator

    @property
    def encoding(self) -> str | None:
        """The codec that decoded the file, or None unless it is text."""
        return self._grid.encoding

    @property
    def is_transposed(self) -> bool:
        return self._grid.is_transposed

    @property
    def has_hidden_cells(self) -> bool:
        """Whether `Options.keep_hidden` applies."""
        return bool(self._grid.hidden_rows or self._grid.hidden_columns)

    @property
    def source_row_count(self) -> int:
        return self._grid.height

    @property
    def byte_count(self) -> int:
        """The approximate memory held by the table, the source text and the records."""
        index_bytes = self.row_numbers.nbytes + sum(record.rows.nbytes for record in self.records)
        ragged_bytes = sum(200 + 60 * len(row) for row in self._grid.ragged_rows.values())
        return int(self.table.memory_usage(deep=True).sum() + self._grid.cells.nbytes) + index_bytes + ragged_bytes

    @property
    def units_row(self) -> int | None:
        return next(iter(self.find_rows(Exclusion.UNITS).tolist()), None)

    @property
    def above(self) -> Excerpts:
        """Titles and comments above the header."""
        return self._create_excerpts(Exclusion.TITLE)

    @property
    def below(self) -> Excerpts:
        """Notes and further tables below the data."""
        return self._create_excerpts(Exclusion.FOOTER, Exclusion.OTHER_TABLE)

    @property
    def left_out(self) -> Excerpts:
        """The other non-empty rows that are not data."""
        return self._create_excerpts(
            *(Exclusion.SUMMARY, Exclusion.METADATA, Exclusion.REPEATED_HEADER),
            *(Exclusion.COMMENT, Exclusion.HIDDEN, Exclusion.DROPPED),
        )

    @property
    def empty_rows(self) -> int:
        """The number of empty rows between the header and the last data row."""
        rows = self.find_rows(Exclusion.EMPTY)
        return int(np.count_nonzero((rows > (self.header_row or self.row_numbers[0])) & (rows < self.row_numbers[-1])))

    def find_rows(self, *reasons: Exclusion | RowWarning | CellReason) -> Indices:
        """Return the ascending source row numbers that have any of `reasons`."""
        matching = [record.rows for record in self.records if record.reason in reasons]
        return matching[0] if len(matching) == 1 else np.unique(np.concatenate([np.empty(0, np.intp), *matching]))

    def get_source_rows(self, first: int = 1, count: int = 100) -> list[SourceRow]:
        """Return up to `count` rows of the file, starting at row number `first`."""
        numbers = range(max(first, 1), min(first + count, self._grid.height + 1))
        exclusions: dict[int, Exclusion] = {}
        warnings: dict[int, tuple[RowWarning, ...]] = dict.fromkeys(numbers, ())
        cell_reasons: dict[int, dict[int, tuple[CellReason, ...]]] = {number: {} for number in numbers}
        for record in self.records:
            start, stop = np.searchsorted(record.rows, (numbers.start, numbers.stop))
            for number in record.rows[start:stop].tolist():
                if isinstance(record.reason, Exclusion):
                    exclusions[number] = record.reason
                elif isinstance(record.reason, RowWarning):
                    warnings[number] += (record.reason,)
                elif record.column:
                    cell_reasons[number][record.column] = (*cell_reasons[number].get(record.column, ()), record.reason)
        return [
            SourceRow(
                number,
                tuple(map(to_display_text, pad_row(cells, max(len(cells), self._grid.width)))),
                None if number in exclusions else int(np.searchsorted(self.row_numbers, number)),
                exclusions.get(number),
                warnings[number],
                cell_reasons[number],
            )
            for number, cells in zip(numbers, self._grid.get_rows([number - 1 for number in numbers]), strict=True)
        ]

    def _create_excerpts(self, *reasons: Exclusion) -> Excerpts:
        rows = self.find_rows(*reasons)
        texts = map(format_row, self._grid.get_rows(rows[:MAX_EXAMPLES] - 1))
        return Excerpts(len(rows), tuple(zip(rows[:MAX_EXAMPLES].tolist(), texts, strict=True)))


class NoNumbersError(InputError):
    """A table of text alone. Its `reading` lets the user inspect it and set a column's type."""

    def __init__(self, reading: Reading) -> None:
        has_formulas = len(reading.find_rows(CellReason.NO_STORED_VALUE)) > 0
        super().__init__(
            "No column of this table holds numbers. "
            + (
                "Its formulas have no stored values. Open it in your spreadsheet program and save it again."
                if has_formulas
                else "Put each variable in a column of its own, with one number in each cell."
            )
        )
        self.reading = reading
