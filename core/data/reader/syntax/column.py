"""A column of text cells with cached parses, which the locate and convert stages share."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..records import Floats, Mask
from .dates import Times, parse_date_format
from .markers import MISSING_MARKERS
from .numbers import NumberCells
from .shapes import ShapeGroups, group_by_shape
from .signature import TEXT, VALUE, classify_shape, get_signature

PLAIN_NUMBER = r"-?(?:\d*\.)?\d+(?:[eE][-+]?\d+)?"
_PLAIN_NUMBERS = re.compile(rf"(?:{PLAIN_NUMBER}\n)+", re.ASCII)
_ISO_DATES = re.compile(r"(?:[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d)?\n)+", re.ASCII)
_SAMPLE_SIZE = 40
_MIN_THREADED_ROWS = 20_000
_MAX_THREADS = 4
# Evenly spread but aperiodic, because a fixed step could hit the same row of a repeating pattern every time.
_SAMPLE_POSITIONS = np.sort(np.arange(_SAMPLE_SIZE) * (5**0.5 - 1) / 2 % 1)


class CellColumn:
    def __init__(self, cells: pa.ChunkedArray) -> None:
        self.cells = cells

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def sample(self) -> list[str]:
        """Up to 40 non-empty cells from all along the column."""
        cells = self.cells.drop_null() if 2 * self.cells.null_count > len(self) else self.cells
        if len(cells) <= _SAMPLE_SIZE:
            return list(filter(None, cells.to_pylist()))
        indices = (_SAMPLE_POSITIONS * len(cells)).astype(int).tolist()
        return list(filter(None, (cells[index].as_py() for index in indices)))

    @cached_property
    def sample_signature(self) -> str:
        return get_signature(self.sample)

    @property
    def is_mostly_text(self) -> bool:
        return 4 * self.sample_signature.count(VALUE) <= self.sample_signature.count(TEXT)

    @cached_property
    def has_dates(self) -> bool:
        """Whether most sampled values are dates."""
        if self.plain_numbers is not None:
            return False
        date_count = sum(parse_date_format(re.sub(r"\d", "1", cell)) is not None for cell in self.sample)
        return 2 * date_count > self.sample_signature.count(VALUE)

    @cached_property
    def plain_numbers(self) -> Floats | None:
        """The values, if every cell is empty, a standard missing marker or a finite number as Python writes it."""
        values = self._cast(_PLAIN_NUMBERS, pa.float64())
        if values is None:
            return None
        numbers: Floats = values.to_numpy()
        return numbers if np.count_nonzero(np.isfinite(numbers)) + values.null_count == len(self) else None

    @cached_property
    def iso_dates(self) -> Times | None:
        """The values, if every cell is empty, a standard missing marker or an ISO 8601 date."""
        values = self._cast(_ISO_DATES, pa.timestamp("us"))
        return None if values is None else values.to_numpy()

    def _cast(self, pattern: re.Pattern[str], target: pa.DataType) -> Any:
        """Convert with pyarrow, or return None. A failing cast is slow, so the sample must match `pattern` first."""
        stripped = [cell.strip(" ") for cell in self.sample]
        if not pattern.fullmatch("".join(f"{cell}\n" for cell in stripped if cell not in MISSING_MARKERS)):
            return None
        cells = self.cells if stripped == self.sample else pc.ascii_trim(self.cells, " ")
        for marker in set(stripped).intersection(MISSING_MARKERS):
            cells = pc.if_else(pc.equal(cells, marker), None, cells)
        try:
            return cells.cast(target)
        except pa.ArrowInvalid:
            return None

    @cached_property
    def trimmed(self) -> pa.ChunkedArray:
        return pc.utf8_trim_whitespace(self.cells)

    @cached_property
    def groups(self) -> ShapeGroups:
        return group_by_shape(self.cells)

    @cached_property
    def numbers(self) -> NumberCells:
        return NumberCells(self.cells, self.groups)

    def create_class_mask(self, cell_class: str) -> Mask:
        """Return which cells are of `cell_class`, which is VALUE or TEXT."""
        values = self.iso_dates if self.plain_numbers is None else self.plain_numbers
        if values is not None:
            return np.zeros(len(self), bool) if cell_class == TEXT else ~np.isnan(values)
        return self.groups.create_mask(classify_shape(shape) == cell_class for shape in self.groups.shapes)

    def estimate_numbers(self) -> Floats | None:
        """Return the values under the likelier decimal mark, or None for a column of dates."""
        if self.plain_numbers is not None or self.has_dates:
            return self.plain_numbers
        votes = self.numbers.mark_votes
        values = self.numbers.to_floats("," if votes[","] > votes["."] else ".")
        return np.where(np.isinf(values), np.nan, values)

    def preparse(self) -> None:
        """Fill the caches that the column's type will need."""
        if self.plain_numbers is None and self.iso_dates is None:
            if self.is_mostly_text:
                _ = self.trimmed
            elif self.has_dates:
                _ = self.groups
            else:
                self.estimate_numbers()


def preparse_columns(columns: Sequence[CellColumn]) -> None:
    """Parse long `columns` in parallel. pyarrow and numpy release the GIL."""
    if len(columns) > 1 and len(columns[0]) >= _MIN_THREADED_ROWS:
        with ThreadPoolExecutor(min(_MAX_THREADS, os.process_cpu_count() or 1)) as executor:
            list(executor.map(CellColumn.preparse, columns))
