"""CSV output that keeps every digit and escapes spreadsheet formulas."""

import codecs

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .table import FORMULA_ESCAPES, escape_csv_name


def csv_name(name: str) -> str:
    """Return the header under which `to_csv` writes the column `name`, which is the one `pandas.read_csv` sees."""
    return escape_csv_name(name)


def to_csv(table: pd.DataFrame) -> bytes:
    """Return `table` as UTF-8 with a byte-order mark, which Excel needs for accents. Missing values are empty."""
    columns = [_convert_column(column) for _, column in table.items()]
    names = [csv_name(str(name)) for name in table.columns]
    output = pa.BufferOutputStream()
    output.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table(columns, names=names), output)
    return bytes(output.getvalue().to_pybytes())


def _convert_column(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf":
        return _convert_numbers(column)
    if column.dtype.kind == "M":
        present = column.dropna()
        timestamps = pa.array(column)
        return timestamps.cast(pa.date32()) if (present == present.dt.normalize()).all() else timestamps
    text = pa.array(column.astype("str"))
    for pattern, replacement in FORMULA_ESCAPES:
        text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def _convert_numbers(column: pd.Series) -> pa.Array:
    """Return `column` in its shortest exact representation, with a trailing zero where that would be ambiguous."""
    magnitudes = np.abs(column.dropna().to_numpy(float))
    numbers = pa.array(column)
    if not magnitudes.size:
        return numbers
    if magnitudes.max() < 1000 and (magnitudes.round(3) == magnitudes).all():
        # 1.234 parses as 1234 where "." separates thousands; 1.2340 does not.
        if (magnitudes.round(2) != magnitudes).any():
            return numbers.cast(pa.string()).cast(pa.decimal128(7, 4))
    elif magnitudes.min() >= 1e7 and magnitudes.max() < 1e8 and (magnitudes.round() == magnitudes).all():
        # 20240131 parses as a date; 20240131.0 does not.
        return numbers.cast(pa.string()).cast(pa.decimal128(9, 1))
    return numbers
