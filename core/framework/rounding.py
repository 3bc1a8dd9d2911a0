"""Exact decimal rounding of floats, and the notation of the result."""

import math
from decimal import Decimal
from functools import lru_cache

MINUS = "−"

_TO_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TO_ASCII = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


@lru_cache(maxsize=1024)
def compute_decimals(scale: float, digits: int = 3) -> int:
    """Return the decimals that give a number of magnitude `scale` `digits` significant digits. May be negative."""
    if not 0 < abs(scale) < math.inf:
        return digits - 1
    return digits - 1 - math.floor(math.log10(abs(scale)) + 1e-9)


def choose_exponent(exponent: int, decimals: int) -> int:
    """Return `exponent`, that of a number's first digit, if the number needs scientific notation, and else 0."""
    return exponent if exponent < -5 or (exponent > 8 and decimals < -3) or exponent > 14 else 0


def round_to_units(value: float, decimals: int) -> tuple[int, float]:
    """Return the finite `value` in units of 10^-`decimals`, rounded with ties away from zero, and the value itself.

    A value that misses a tie by floating-point error only is returned and rounded as that tie. So 2.675 gives 2.68, as
    it does on paper, and two routes to 0.75² both give 0.563.
    """
    numerator, denominator = abs(value).as_integer_ratio()
    if decimals >= 0:
        numerator *= 10**decimals
    else:
        denominator *= 10**-decimals
    units, remainder = divmod(numerator, denominator)
    if (shortfall := denominator - 2 * remainder) <= 0:
        units += 1
    elif units < 10**7 and shortfall * 10**12 < 2 * numerator:
        units, value = units + 1, round(value, decimals + 1)
    return -units if value < 0 else units, value


def format_units(units: int, decimals: int, exponent: int = 0, is_grouped: bool = False) -> str:
    """Return `units` × 10^-`decimals`, in scientific notation if `exponent` is not 0. `decimals` ≥ -`exponent`."""
    if exponent:
        return f"{format_units(units, decimals + exponent)}×10{str(exponent).translate(_TO_SUPERSCRIPTS)}"
    whole, fraction = divmod(abs(units), 10**decimals)
    text = f"{whole:,}" if is_grouped or whole >= 10_000 else str(whole)
    return MINUS * (units < 0) + (f"{text}.{fraction:0{decimals}}" if decimals else text)


def parse_number(text: str) -> Decimal:
    """Return the exact value of `text`, a result of `format_units`."""
    return Decimal(text.replace("×10", "e").translate(_TO_ASCII))
