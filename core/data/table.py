"""The table that a lesson returns for download, as numpy columns."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..stats.arrays import Booleans, Floats, Indices
from ..stats.categorical import Categorical
from .dataset import Variable

type TableColumn = Floats | Indices | Booleans | Categorical | NDArray[np.datetime64]
type Table = dict[str, TableColumn]

# (pattern, replacement) pairs, applied in order, that put an apostrophe before text that a spreadsheet would evaluate.
# A spreadsheet that splits at semicolons or tabs ignores quotes, so a cell can also start after one of those.
FORMULA_ESCAPES = (
    (r"([;\t\r\n][ \"]*)([=+\-@])", r"\1'\2"),
    (r"^(\s*[=+\-@＝＋－＠]|[\t\r])", r"'\1"),
)
_MILLISECONDS_PER_DAY = 86_400_000


def create_table(named_columns: Iterable[tuple[str, TableColumn]]) -> Table:
    """Return `named_columns`, all of one length, in order. "_" is appended to a name until it is unique."""
    table: Table = {}
    for name, column in named_columns:
        while name in table:
            name += "_"
        table[name] = column
    return table


def convert_to_table_column(values: Floats, variable: Variable) -> TableColumn:
    """Return `values` unchanged, or as datetime64[ms] with NaT for NaN if `variable` is a date."""
    if variable.is_date:
        return np.round(values * _MILLISECONDS_PER_DAY).astype("datetime64[ms]")
    return values


def escape_csv_name(name: str) -> str:
    """Return the header that a CSV download has for the column `name`, with spreadsheet formulas escaped."""
    for pattern, replacement in FORMULA_ESCAPES:
        name = re.sub(pattern, replacement, name)
    return name
