"""Cells grouped by shape: `$1,234.50` and `$9,876.25` both have the shape `$1,111.11`.

A million cells have a few dozen shapes. The grammar examines each shape once in Python, and numpy applies the result
to all of its cells.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..records import Indices, Mask

type Bytes = NDArray[np.uint8]
type Integers = NDArray[np.int64]

_DIGITS_TO_ONES = bytes.maketrans(b"0123456789", b"1" * 10)


@dataclass(frozen=True)
class ShapeGroups:
    data: Bytes  # the concatenated text of the cells
    offsets: NDArray[np.int32]  # the start of each cell in `data`, then the end of the last
    shapes: list[str]
    codes: Indices  # each cell's index into `shapes`

    @cached_property
    def counts(self) -> list[int]:
        """The number of cells of each shape."""
        return list(map(int, np.bincount(self.codes)))

    def create_mask(self, per_shape: Iterable[object]) -> Mask:
        """Expand one truth value per shape to one per cell."""
        flags = np.array(list(map(bool, per_shape)), bool)
        return flags[self.codes] if flags.any() else np.zeros(len(self.codes), bool)

    def expand(self, per_shape: list[int]) -> Integers:
        """Return one value per cell, or a single value to broadcast if all shapes agree."""
        values = np.array(per_shape, np.int64)
        return values[:1] if len(set(per_shape)) == 1 else values[self.codes]

    def parse_integers(self, spans: list[tuple[int, int]]) -> Integers:
        """Return the ASCII digits of each cell at its shape's (byte offset, length). An empty span gives 0."""
        starts = self.offsets[:-1] + self.expand([offset for offset, _ in spans])
        lengths = self.expand([length for _, length in spans])
        values = np.zeros(len(starts), np.int64)
        for i in range(lengths.max()):
            extended = values * 10 + self.data.take(starts + i, mode="clip") - ord("0")
            values = extended if i < lengths.min() else np.where(i < lengths, extended, values)
        return values


def create_string_array(data: Bytes, offsets: NDArray[np.int32]) -> pa.Array:
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def group_by_shape(column: pa.ChunkedArray) -> ShapeGroups:
    """Replace every digit with 1, except a 0 that starts a run of digits. "10^" becomes "^^^"."""
    cells = column.fill_null("").combine_chunks()
    _, offset_buffer, data_buffer = cells.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(cells) + 1, 4 * cells.offset)
    text = bytes(memoryview(data_buffer or b"")[offsets[0] : offsets[-1]])
    data, offsets = np.frombuffer(text, np.uint8), offsets - offsets[0]
    if b"^" in text:
        text = text.replace(b"10^", b"^^^")
    masked = np.frombuffer(bytearray(text.translate(_DIGITS_TO_ONES)), np.uint8)
    starts_run = np.empty(len(data) + 1, bool)
    np.not_equal(masked, ord("1"), out=starts_run[1:])
    starts_run[offsets] = True
    masked -= starts_run[:-1] & (data == ord("0")) & (masked == ord("1"))
    encoded = create_string_array(masked, offsets).dictionary_encode()
    return ShapeGroups(data, offsets, encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(np.intp))
