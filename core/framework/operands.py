"""Operands with enough digits that a displayed formula, redone from them, gives its displayed result.

A `sensitivity` is the derivative of the result with respect to the operand.
"""

import math

from .numbers import Readout, format_number, format_ratio, get_decimals
from .rounding import compute_decimals

_MIN_DIGITS = 4  # of the operand's scale


def compute_operand_digits(scale: float, result: Readout, sensitivity: float = 1.0) -> int:
    """Return the digits of `scale` at which rounding an operand moves `result` by at most half its last digit."""
    # "0" in scientific notation has no last digit to match.
    if not math.isfinite(result.value) or result.text == "0" or not 0 < abs(sensitivity) < math.inf:
        return _MIN_DIGITS
    decimals = get_decimals(result) + math.ceil(math.log10(abs(sensitivity)) - 1e-9)
    return max(_MIN_DIGITS, decimals - compute_decimals(scale, 1) + 1)


def format_operand(
    value: float, scale: float, result: Readout, sensitivity: float = 1.0, reason: str = "", signed: bool = False
) -> Readout:
    """Format `value`, of typical magnitude `scale`, as an operand of `result`."""
    digits = compute_operand_digits(scale, result, sensitivity)
    return format_number(value, scale, digits, reason, signed, min_digits=3)


def format_ratio_operand(value: float, result: Readout, sensitivity: float, reason: str = "") -> Readout:
    """Format a correlation or an R² as an operand of `result`.

    Rounding may move `result` by one unit of its last digit, so that r keeps three decimals in 0.700² = 0.490.
    """
    return format_ratio(value, reason, compute_operand_digits(1, result, sensitivity / 2) - 1)
