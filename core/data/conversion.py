"""Conversions between pandas and the portable `Dataset` and `Table`."""

import hashlib
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..errors import InputError
from ..stats.arrays import Floats
from ..stats.categorical import MAX_LEVELS, Categorical
from ..strings import quote_text
from .column import PROBE_ROW_COUNT, DataColumn, encode_text
from .dataset import Dataset
from .file import File
from .table import Table

_NUMERIC_DTYPE_KINDS = "biufM"


def create_dataset(
    title: str, dataframe: pd.DataFrame, units: Mapping[str, str] | None = None, is_typed: bool = False
) -> Dataset:
    """Return `dataframe`, whose column names are distinct, as a `Dataset`.

    `units` maps column names to units. `is_typed` marks a table typed into the grid. Booleans become 0 and 1, and
    infinities become missing. float64 columns share memory with `dataframe`, which must not be mutated afterwards.
    """
    columns = [
        _convert_column(str(name), series, (units or {}).get(str(name), "")) for name, series in dataframe.items()
    ]
    return Dataset(title, columns, len(dataframe), _compute_fingerprint(dataframe), is_typed=is_typed)


def create_dataset_from_file(file: File) -> Dataset:
    """Return the table and units of `file` as a `Dataset`. Raises `InputError` if `file` has no reading."""
    if file.reading is None:
        raise InputError(file.problem or f"The file {quote_text(file.name)} has not been read.")
    units = {column.name: column.unit for column in file.reading.columns if column.unit}
    return create_dataset(file.name, file.reading.table, units, file.is_typed)


def convert_to_dataframe(table: Table) -> pd.DataFrame:
    """Return `table` as a DataFrame. A `Categorical` becomes a text column with NaN for missing."""
    return pd.DataFrame(
        {name: _decode_text(column) if isinstance(column, Categorical) else column for name, column in table.items()}
    )


def _decode_text(column: Categorical) -> pd.Series:
    return pd.Series(pd.array(list(column.levels), dtype="str").take(column.codes, allow_fill=True))


def _compute_fingerprint(dataframe: pd.DataFrame) -> str:
    """Return the value of the link field `file`. Existing links depend on this exact hash."""
    numeric = dataframe.loc[:, [dtype.kind in _NUMERIC_DTYPE_KINDS for dtype in dataframe.dtypes]]
    digest = hashlib.sha256(repr(list(dataframe.columns)).encode())
    digest.update(pd.util.hash_pandas_object(numeric).to_numpy().tobytes())
    return digest.hexdigest()[:6]


def _convert_column(name: str, series: pd.Series, unit: str) -> DataColumn:
    if series.dtype.kind not in _NUMERIC_DTYPE_KINDS:
        return DataColumn(name, "text", _convert_text(series), unit)
    if series.dtype.kind == "M":
        return DataColumn(name, "date", _convert_dates(series), unit)
    values = np.ascontiguousarray(series.to_numpy(np.float64, na_value=np.nan))
    if (is_infinite := np.isinf(values)).any():
        values = np.where(is_infinite, np.nan, values)
    return DataColumn(name, "number", values.view(), unit, is_boolean=series.dtype.kind == "b")


def _convert_dates(series: pd.Series) -> Floats:
    """Return days since 1970 in UTC. Whole days and the remainder are converted separately, so midnight is exact."""
    timestamps = (series.dt.tz_convert(None) if series.dt.tz else series).to_numpy()
    ticks_per_day = np.timedelta64(1, "D").astype(f"timedelta64[{series.dt.unit}]").astype(np.int64)
    days, remainder = np.divmod(timestamps.view(np.int64), ticks_per_day)
    values: Floats = np.where(np.isnat(timestamps), np.nan, days + remainder / ticks_per_day)
    return values


def _convert_text(series: pd.Series) -> Categorical | None:
    """Return None above `MAX_LEVELS` levels. An evenly spaced sample detects most such columns in constant time."""
    if series.iloc[:: max(1, len(series) // PROBE_ROW_COUNT)].nunique() > MAX_LEVELS:
        return None
    codes, uniques = pd.factorize(series)
    if len(uniques) > MAX_LEVELS or (encoded := encode_text([*map(str, uniques), None])) is None:
        return None
    return Categorical(encoded.codes[codes], encoded.levels)  # The missing code, -1, selects the final None.
