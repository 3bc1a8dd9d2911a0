"""The unit of a difference between two values, such as a slope's step or a residual."""

import re

from ..framework.numbers import Readout
from ..framework.phrases import Content, join_content
from ..strings import truncate_text

# A multiplier, the percent sign, and a rate. Any other suffix names the base, which a difference does not need.
_PERCENTAGE = re.compile(r"([\d.]*) ?(?:%|per ?cent\b)( per .+|/.+)?", re.IGNORECASE)
_MAX_UNIT_LENGTH = 22


def get_difference_unit(unit: str, is_singular: bool = False) -> str:
    """Return the text that follows a difference between values in `unit`.

    Percentages differ by percentage points. A unit that starts with a digit, such as "0.1%", follows a "×".
    """
    if match := _PERCENTAGE.match(unit):
        multiplier, rate = match.groups("")
        noun = "point" if is_singular and not multiplier else "points"
        unit = f"{multiplier} percentage {noun}{truncate_text(rate, _MAX_UNIT_LENGTH)}".lstrip()
    else:
        unit = truncate_text(unit, _MAX_UNIT_LENGTH)
    return f"× {unit}" if unit[:1].isdigit() else unit


def describe_difference(difference: Readout, unit: str) -> Content:
    """Return `difference` with its unit, for values in `unit`."""
    return join_content(" ", [difference, get_difference_unit(unit, is_singular=difference.text == "1")])
