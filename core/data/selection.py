"""Which columns of a dataset are plotted, and with which transforms."""

from typing import NamedTuple

TRANSFORMS = {"none": "as it is", "log": "natural log", "sqrt": "square root"}


class ColumnSelection(NamedTuple):
    """The names of the x, y and optional group columns. `x_as` and `y_as` are keys of `TRANSFORMS`."""

    x: str
    y: str
    x_as: str = "none"
    y_as: str = "none"
    group: str = ""
