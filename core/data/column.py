"""One column of a dataset, and the range of values that the lessons support."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import numpy as np

from ..errors import InputError
from ..stats.arrays import Floats
from ..stats.categorical import MAX_LEVELS, Categorical
from ..strings import quote_text

type ColumnKind = Literal["number", "date", "text"]

# Within these limits a slope stays below 1e150, the limit of a state field, at the end of its slider, and the
# product of two sums of squares over a million rows neither overflows nor underflows.
MAX_MAGNITUDE = 1e60
MIN_MAGNITUDE = 1e-60
# A prefix of this many rows usually shows that a column has too many levels, without a pass over all rows.
PROBE_ROW_COUNT = 1000
EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True, eq=False)
class DataColumn:
    """A named column of n rows."""

    name: str
    kind: ColumnKind
    values: Floats | Categorical | None
    """Read-only float64 of shape (n,) with NaN for missing, for numbers and for dates (days since 1970, UTC).

    Text is a `Categorical`. Text with more than `MAX_LEVELS` levels is None: no lesson can use it, so it is not held.
    """
    unit: str = ""
    is_boolean: bool = False
    """Whether the numbers 0 and 1 stand for False and True."""

    def __post_init__(self) -> None:
        if self.values is not None:
            (self.values.codes if isinstance(self.values, Categorical) else self.values).setflags(write=False)

    @property
    def numbers(self) -> Floats:
        """The values of a number or date column, without range validation."""
        assert isinstance(self.values, np.ndarray), f"column {self.name!r} has kind {self.kind!r}"
        return self.values

    @property
    def size_bytes(self) -> int:
        """The approximate memory held by `values`."""
        if isinstance(self.values, Categorical):
            return self.values.codes.nbytes + sum(len(str(level)) for level in self.values.levels)
        return 0 if self.values is None else self.values.nbytes

    def to_categorical(self, max_levels: int = MAX_LEVELS) -> Categorical | None:
        """Return the column with text levels in ascending order of value, or None above `max_levels` levels."""
        if not isinstance(self.values, np.ndarray):
            return self.values if self.values is not None and len(self.values.levels) <= max_levels else None
        for values in (self.values[:PROBE_ROW_COUNT], self.values):
            levels = np.unique(values[~np.isnan(values)])
            if len(levels) > max_levels:
                return None
        codes = np.where(np.isnan(self.values), -1, np.searchsorted(levels, self.values))
        return Categorical(codes, self._format_levels(levels.tolist()))

    def _format_levels(self, levels: list[float]) -> tuple[str, ...]:
        if self.is_boolean:
            return tuple(str(bool(level)) for level in levels)
        if self.kind == "date":
            suffix = "" if any(level % 1 for level in levels) else " 00:00:00"
            return tuple(format_timestamp(level).removesuffix(suffix) for level in levels)
        return tuple(str(level + 0.0).removesuffix(".0") for level in levels)  # Adding 0.0 turns -0.0 into 0.0.


def encode_text(cells: Sequence[str | None]) -> Categorical | None:
    """Return `cells`, None for missing, with levels in code point order, or None above `MAX_LEVELS` levels."""
    levels = sorted({cell for cell in cells if cell is not None})
    if len(levels) > MAX_LEVELS:
        return None
    codes = {None: -1} | {level: code for code, level in enumerate(levels)}
    return Categorical(np.array([codes[cell] for cell in cells], np.intp), tuple(levels))


def format_timestamp(days: float) -> str:
    """Return `days` since 1970 as "YYYY-MM-DD HH:MM:SS", with microseconds if they are not zero."""
    # The last microsecond of the year 9999, a common sentinel, rounds up to the year 10000 as a float.
    return str(EPOCH + min(timedelta(days=days), datetime.max - EPOCH))


def find_range_problem(values: Floats) -> str:
    """Return why `values`, of shape (n,) with NaN for missing, are outside the supported range, or "" if inside."""
    low = float(np.fmin.reduce(values, initial=np.inf))
    high = float(np.fmax.reduce(values, initial=-np.inf))
    if low > high:  # Every value is missing.
        return ""
    extreme = max(low, high, key=abs)
    if abs(extreme) > MAX_MAGNITUDE:
        return f"the value {extreme!r} is too large to compute with (the limit is ±{MAX_MAGNITUDE:g})"
    if 0 < abs(extreme) < MIN_MAGNITUDE:
        return f"the values are too small (the largest is {extreme!r}; the limit is {MIN_MAGNITUDE:g})"
    if 0 < high - low < MIN_MAGNITUDE:
        return f"the range of the values, {high - low:.3g}, is too small (the limit is {MIN_MAGNITUDE:g})"
    return ""


def validate_range(name: str, values: Floats) -> None:
    """Raise `InputError`, naming the column `name`, if `values` are outside the supported range."""
    if problem := find_range_problem(values):
        raise InputError(f"Column {quote_text(name)}: {problem}. Rescale the column by a power of ten.")
