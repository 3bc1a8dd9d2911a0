"""The binary form of the arrays in a frame, and the table that lets a connection send each array once."""

import math
import struct
from collections.abc import Iterable
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..stats.arrays import Floats

_MIN_FLOAT32_LENGTH = 5  # for shorter arrays, the origin cancels the saving
_SAMPLE_SIZE = 16
_FLOAT32_ERROR = 2.0**-24  # relative
_MAX_ERROR_PER_GAP = 1e-4


class PackedArray(NamedTuple):
    """`data` is float64 values if `value_size` is 8, or a float64 origin and float32 offsets if it is 4.

    Values are little-endian, and `data` is padded to a multiple of 8 bytes.
    """

    length: int
    value_size: int
    data: bytes


def pack_array(values: Floats, is_exact: bool = False) -> PackedArray:
    """Return `values`, of shape (n,), as float32 offsets unless `is_exact` or their error could be visible."""
    origin = None if is_exact or len(values) < _MIN_FLOAT32_LENGTH else _find_float32_origin(values)
    if origin is None:
        return PackedArray(len(values), 8, values.astype("<f8", copy=False).tobytes())
    offsets = (values - origin).astype("<f4").tobytes()
    return PackedArray(len(values), 4, b"".join([struct.pack("<d", origin), offsets, bytes(len(offsets) % 8)]))


def _find_float32_origin(values: Floats) -> float | None:
    """Return a central value, or None if float32 offsets from it are too coarse for the gaps between values.

    The error is compared with the lower quartile of the gaps in a sample, and not with the range: an outlier or a
    second cluster widens the range, while a zoom shows the gaps.
    """
    sample = sorted({value for value in values[:: len(values) // _SAMPLE_SIZE | 1].tolist() if math.isfinite(value)})
    if not sample:
        return None
    origin: float = sample[len(sample) // 2]
    extent = max(float(np.fmax.reduce(values)) - origin, origin - float(np.fmin.reduce(values)))
    if extent == 0:
        return origin
    gaps = sorted([high - low for low, high in pairwise(sample)])
    if gaps and 1e-25 < extent < 1e30 and extent * _FLOAT32_ERROR <= _MAX_ERROR_PER_GAP * gaps[len(gaps) // 4]:
        return origin
    return None


class ArrayTable:
    """Mirrors the decoder's table of arrays. Equal arrays share an index, and unreferenced indices are reused."""

    def __init__(self) -> None:
        self._indices: dict[tuple[bytes, bool], int] = {}
        self._added: dict[int, PackedArray] = {}

    def get_index(self, array: NDArray[Any], is_exact: bool) -> int:
        """Return the index of `array`, of shape (n,), adding it if it is absent. `is_exact` requires float64."""
        values = np.asarray(array, np.float64)
        key = values.tobytes(), is_exact
        if key not in self._indices:
            used = set(self._indices.values())
            self._indices[key] = index = next(index for index in count() if index not in used)
            self._added[index] = pack_array(values, is_exact)
        return self._indices[key]

    def finish_frame(self, referenced_indices: Iterable[int]) -> dict[int, PackedArray]:
        """Return the arrays added since the previous call, and free every index not in `referenced_indices`."""
        added, self._added = self._added, {}
        referenced = set(referenced_indices)
        self._indices = {key: index for key, index in self._indices.items() if index in referenced}
        return added
