"""The only module of `core.stats` that uses pandas.

The `is_…` and `contains_…` checks never load pandas. The other functions import it, and are called only with pandas
objects, whose existence means that it is already loaded.
"""

import sys
from typing import Any

import numpy as np

from .arrays import Indices

_DATE_TYPES = {"datetime64", "datetime", "date"}
_DURATION_TYPES = {"timedelta64", "timedelta"}


def is_data_frame(value: object) -> bool:
    """Return whether `value` is a pandas DataFrame."""
    return _is_instance(value, "pandas", "DataFrame")


def is_series(value: object) -> bool:
    """Return whether `value` is a pandas Series."""
    return _is_instance(value, "pandas", "Series")


def is_pandas_column(value: object) -> bool:
    """Return whether `value` is a pandas Series, Index or extension array."""
    return (
        is_series(value)
        or _is_instance(value, "pandas", "Index")
        or _is_instance(value, "pandas.api.extensions", "ExtensionArray")
    )


def contains_pandas_objects(column: Any) -> bool:
    """Return whether `column` is a pandas column, or a numpy array with pandas scalars such as NA or Timestamp."""
    if not isinstance(column, np.ndarray):
        return is_pandas_column(column)
    if column.dtype.kind != "O":
        return False
    return any(value_type.__module__.partition(".")[0] == "pandas" for value_type in set(map(type, column)))


def _is_instance(value: object, module_name: str, class_name: str) -> bool:
    # The default also covers a module that another thread is still importing.
    return isinstance(value, getattr(sys.modules.get(module_name), class_name, ()))


def infer_type(column: Any) -> str:
    """Return the name that `pandas.api.types.infer_dtype` gives to the non-missing values of `column`."""
    import pandas as pd

    inferred_type = pd.api.types.infer_dtype(column, skipna=True)
    if inferred_type.startswith("mixed"):
        # `skipna` skips only the missing value that matches the type, so NaT among strings counts as mixed.
        return pd.api.types.infer_dtype(column[~pd.isna(column)])
    return inferred_type


def convert_to_numpy(column: Any) -> np.ndarray:
    """Return `column` as an array of numbers, UTC datetime64, timedelta64, or objects with None for NA."""
    import pandas as pd

    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fiubmM":
        return np.asarray(column)
    series = pd.Series(column)
    if column.dtype.kind in "fiub":
        return series.to_numpy(dtype=np.float64, na_value=np.nan)
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = series.astype(object)
    inferred_type = infer_type(series)
    if inferred_type == "period":
        return pd.PeriodIndex(series).to_timestamp().to_numpy()
    if inferred_type in _DATE_TYPES:
        return pd.DatetimeIndex(pd.to_datetime(series, utc=True)).tz_localize(None).to_numpy()
    if inferred_type in _DURATION_TYPES:
        return pd.to_timedelta(series).to_numpy()
    return np.where(series.notna().to_numpy(), series.to_numpy(dtype=object), np.array(None))


def encode_categories(column: Any, max_sorted_levels: int) -> tuple[Indices, Any]:
    """Return the codes of `column` (-1 for missing) and its levels as a pandas Index.

    A categorical dtype keeps its order. Strings are sorted unless there are more than `max_sorted_levels`.
    """
    import pandas as pd

    if isinstance(column.dtype, pd.CategoricalDtype):
        return pd.Categorical(column).codes.astype(np.intp), column.dtype.categories
    codes, unique_values = pd.factorize(column)
    levels = pd.Index(unique_values)
    if len(levels) > max_sorted_levels:
        return codes, levels
    order = levels.argsort()
    return np.append(order.argsort(), -1)[codes], levels[order]


def look_up_codes(levels: Any, values: np.ndarray) -> tuple[Indices, list[Any]]:
    """Return the index in `levels` of each of `values` (-1 if absent), and the non-missing values that are absent."""
    import pandas as pd

    index = pd.Index(values)
    codes = pd.Index(levels).get_indexer(index)
    return codes, index[(codes < 0) & index.notna()].tolist()
