"""Splits the x or y that a caller passes into named columns, and converts them to numbers or category codes.

A column is a one-dimensional numpy array, a `Categorical`, or a pandas Series, Index or extension array.
"""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from ..errors import InputError
from ..strings import quote_text
from . import pandas_adapter
from .arrays import Floats, Indices
from .categorical import MAX_LEVELS, Categorical

type NamedColumn = tuple[str, Any]

_TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_SECONDS_PER_DAY = 86_400
_EPOCH = dt.datetime(1970, 1, 1)
# A column with more levels is almost certain to be rejected, so sorting them would only delay the error.
_MAX_SORTED_LEVELS = 100 * MAX_LEVELS


def is_table(x: object) -> bool:
    """Return whether `x` has named columns: a mapping or a DataFrame."""
    return isinstance(x, Mapping) or pandas_adapter.is_data_frame(x)


def split_columns(x: Any, default_name: str) -> list[NamedColumn]:
    """Return the (name, column) pairs of `x`. Unnamed columns get `default_name`, numbered if there are several.

    Raises:
        InputError: `x` is ragged or has more than two dimensions.
    """
    if is_table(x):
        return [(str(label), _convert_to_column(column, str(label))) for label, column in x.items()]
    if isinstance(x, Categorical):
        return [(default_name, x)]
    if pandas_adapter.is_series(x) and x.name is not None:
        return [(str(x.name), x)]
    if isinstance(x, list | tuple) and x and pandas_adapter.is_series(x[0]):
        return [pair for i, column in enumerate(x, 1) for pair in split_columns(column, f"{default_name}{i}")]
    array = _convert_to_array(x)
    if array.ndim == 2:
        is_numbered = array.shape[1] > 1
        return [(f"{default_name}{i}" if is_numbered else default_name, column) for i, column in enumerate(array.T, 1)]
    return [(default_name, _convert_to_column(array, default_name))]


def _convert_to_array(x: Any) -> Any:
    if pandas_adapter.is_pandas_column(x):
        return x
    if isinstance(x, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(x), np.array(None), x.data)
    try:
        array = np.atleast_1d(np.asarray(x))
    except ValueError:
        raise InputError("The rows do not all have the same number of values.") from None
    # If a list contains any string, numpy converts its numbers and NaNs to strings too.
    return np.atleast_1d(np.asarray(x, dtype=object)) if array.dtype.kind in "UST" else array


def _convert_to_column(x: Any, name: str) -> Any:
    if isinstance(x, Categorical):
        return x
    column = _convert_to_array(x)
    if column.ndim != 1:
        raise InputError(f"“{name}” must be a column of values.")
    return column


def _convert_to_objects(column: Any) -> np.ndarray:
    if isinstance(column, Categorical):
        column = np.array([*column.levels, None], dtype=object)[column.codes]
    return np.asarray(column, dtype=object)


def _is_missing(value: object) -> bool:
    if isinstance(value, Decimal):
        return value.is_nan()
    return value is None or (isinstance(value, float | np.generic) and bool(value != value))


def is_categorical(column: Any) -> bool:
    """Return whether `column` holds strings, is a `Categorical`, or has a pandas categorical dtype."""
    if isinstance(column, Categorical):
        return True
    if column.dtype.kind not in "OU":
        return False
    if pandas_adapter.contains_pandas_objects(column):
        return pandas_adapter.infer_type(column) in ("string", "categorical")
    values = column.tolist()
    return all(isinstance(value, str) or _is_missing(value) for value in values) and not all(map(_is_missing, values))


def encode_categories(column: Any) -> tuple[Indices, Any]:
    """Return the codes (-1 for missing) and levels of a categorical `column`. Strings are sorted.

    The levels are an object array, or a pandas Index for pandas input, whose levels need not be strings.
    """
    if isinstance(column, Categorical):
        return column.codes, np.array(column.levels, dtype=object)
    if pandas_adapter.contains_pandas_objects(column):
        return pandas_adapter.encode_categories(column, _MAX_SORTED_LEVELS)
    values = column.tolist()
    levels = sorted({value for value in values if isinstance(value, str)})
    return _look_up_strings(levels, values), np.array(levels, dtype=object)


def look_up_codes(column: Any, levels: Any, name: str) -> Indices:
    """Return the index in `levels` of each value of `column`, or -1 for a missing value.

    Raises:
        InputError: A value is not in `levels`. The message refers to the column as `name`.
    """
    values = _convert_to_objects(column)
    if pandas_adapter.is_pandas_column(levels) or pandas_adapter.contains_pandas_objects(values):
        codes, unknown_values = pandas_adapter.look_up_codes(levels, values)
    else:
        codes = _look_up_strings(levels.tolist(), values.tolist())
        unknown_values = [value for value in values[codes < 0] if not _is_missing(value)]
    if unknown_values:
        raise InputError(f"The fitted rows have no {quote_text(str(unknown_values[0]))} in “{name}”.")
    return codes


def _look_up_strings(levels: list[str], values: list[Any]) -> Indices:
    codes = {level: code for code, level in enumerate(levels)}
    return np.array([codes.get(value, -1) if isinstance(value, str) else -1 for value in values], dtype=np.intp)


def convert_to_floats(column: Any, name: str = "") -> Floats:
    """Return `column` as a new array of shape (n,): NaN for missing, 0 and 1 for bool, days for dates and durations.

    Dates count from 1970-01-01, in UTC if they have a time zone.

    Raises:
        InputError: `column` is not one-dimensional, or a value is not a float64. The message refers to it as `name`.
    """
    if type(column) is np.ndarray and column.ndim == 1 and column.dtype.kind in "fiub":
        return column.astype(np.float64)
    name = name or str(getattr(column, "name", None) or "the column")
    column = _convert_to_column(column, name)
    if isinstance(column, Categorical):
        column = _convert_to_objects(column)
    elif pandas_adapter.contains_pandas_objects(column):
        column = pandas_adapter.convert_to_numpy(column)
    if column.dtype.kind in "fiub":
        return np.array(column, dtype=np.float64)
    if column.dtype.kind in "mM":
        return _convert_times_to_days(column)
    return _convert_objects_to_floats(column.tolist(), name)


def _convert_objects_to_floats(values: list[Any], name: str) -> Floats:
    is_present = [not _is_missing(value) for value in values]
    present_values = [value for value, keep in zip(values, is_present, strict=True) if keep]
    is_temporal = any(
        all(isinstance(value, types) for value in present_values)
        for types in ((dt.date, np.datetime64), (dt.timedelta, np.timedelta64))
    )
    numbers = np.full(len(values), np.nan)
    numbers[is_present] = [
        _convert_time_to_days(value) if is_temporal else _convert_to_float(value, name) for value in present_values
    ]
    return numbers


def _convert_to_float(value: Any, name: str) -> float:
    try:
        if not isinstance(value, str | bytes | complex):
            return float(value)
    except OverflowError:
        raise InputError(f"“{name}” holds a number that is too large to work with.") from None
    except TypeError, ValueError:
        pass
    raise InputError(f"“{name}” must hold numbers, but it holds {quote_text(str(value))}.")


def _convert_time_to_days(value: dt.date | dt.timedelta | np.generic) -> float:
    if isinstance(value, np.generic):
        return float(_convert_times_to_days(np.array([value]))[0])
    if isinstance(value, dt.datetime):
        value = value.replace(tzinfo=None) - _EPOCH - (value.utcoffset() or dt.timedelta())
    elif isinstance(value, dt.date):
        value = value - _EPOCH.date()
    return value.days + (value.seconds * 10**6 + value.microseconds) / (_SECONDS_PER_DAY * 10**6)


def _convert_times_to_days(times: Any) -> Floats:
    """Convert whole days and the remainder separately, so that midnight is exact at any resolution."""
    unit = np.datetime_data(times.dtype)[0]
    unit = unit if unit in _TICKS_PER_SECOND else "s"
    times = times.astype(f"{times.dtype.kind}8[{unit}]")
    ticks_per_day = _SECONDS_PER_DAY * _TICKS_PER_SECOND[unit]
    whole_days, remainder = np.divmod(times.view(np.int64), ticks_per_day)
    days: Floats = np.where(np.isnat(times), np.nan, whole_days + remainder / ticks_per_day)
    return days
