"""Number formats. Each returns a Readout whose text is the correct rounding of its value, with ties away from zero.

A `scale` is the typical magnitude of a quantity. It fixes the decimals, so that they stay constant during a drag.
"""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from .rounding import MINUS, choose_exponent, compute_decimals, format_units, parse_number, round_to_units

EPOCH = datetime(1970, 1, 1)
DAY_RANGE = (-719_162, 2_932_896)  # years 1 to 9999, in days since EPOCH
ALPHA = 0.05
"""The significance level of every test."""

_MAX_DIGITS = 15  # significant digits that survive a round trip through float64
_NEGLIGIBLE = 1e-12  # of a scale: smaller values are floating-point error


class Readout(Struct, frozen=True, omit_defaults=True):
    text: str
    value: float  # unrounded; NaN where undefined
    reason: str = ""  # why the value is undefined
    width: float = 0  # minimum width in digits, which keeps adjacent text from moving


class FormattedSum(NamedTuple):
    total: Readout
    terms: list[Readout]
    is_rounded: bool  # the terms add up to the total, but their texts do not add up to its text

    @property
    def mark(self) -> str:
        """The text for the slot in `text.ROUNDED_MARK`."""
        return "rounded" if self.is_rounded else ""


def format_undefined(reason: str) -> Readout:
    return Readout("undefined", math.nan, reason)


def _measure_width(text: str) -> float:
    return len(text) - 0.5 * (text.count(".") + text.count(",")) + 0.1 * text.startswith(MINUS)


def _format_rounded(value: float, decimals: int, exponent: int, is_grouped: bool = False) -> tuple[str, float]:
    """Return the text of `value`, and the value that it is the rounding of."""
    decimals = max(decimals, -exponent)
    units, value = round_to_units(float(value), decimals)
    return format_units(units, decimals, exponent, is_grouped), value


def _format_zero(value: float, decimals: int, exponent: int) -> tuple[str, float]:
    """Format floating-point error as 0. At a large scale that error exceeds the last digit, and the value is 0 too."""
    decimals = 0 if exponent else max(decimals, 0)
    return format_units(0, decimals), 0.0 if round_to_units(float(value), decimals)[0] else float(value)


def format_number(
    value: float, scale: float = 0, digits: int = 3, reason: str = "", signed: bool = False, min_digits: int = 1
) -> Readout:
    """Format `value` with the decimals that give `scale` (by default `value` itself) `digits` significant digits.

    A value much smaller than `scale` gets more decimals, to show `min_digits` significant digits. `reason` explains
    a NaN. `signed` reserves width for a minus sign.
    """
    if math.isnan(value):
        return format_undefined(reason)
    if math.isinf(value):
        return Readout("∞" if value > 0 else MINUS + "∞", float(value))
    scale = abs(scale) or abs(value)
    decimals = compute_decimals(scale, digits)
    if abs(value) <= _NEGLIGIBLE * scale:
        text, value = _format_zero(value, decimals, choose_exponent(-compute_decimals(scale, 1), decimals))
    else:
        exponent = math.floor(math.log10(abs(value)) + 1e-9)
        decimals = min(max(decimals, min_digits - 1 - exponent), _MAX_DIGITS - 1 - exponent)
        text, value = _format_rounded(value, decimals, choose_exponent(exponent, decimals))
    return Readout(text, value, "", _measure_width(text) + 1.1 * (signed and text[0] != MINUS))


def format_count(count: int) -> Readout:
    return Readout(f"{count:,}", int(count))


def compute_ratio_decimals(value: float, decimals: int = 3) -> int:
    """Return the decimals that `format_ratio` gives `value`, from which a formula's operands take their digits."""
    if _NEGLIGIBLE < (distance := abs(1 - abs(value))) < 0.005:
        return max(decimals, compute_decimals(distance, 2))
    return decimals


def format_ratio(value: float, reason: str = "", decimals: int = 3, signed: bool = False) -> Readout:
    """Format a correlation or an R². Near ±1, two significant digits of the distance from ±1 are shown."""
    return format_number(value, 1, compute_ratio_decimals(value, decimals) + 1, reason, signed)


def format_percent(fraction: float, reason: str = "", decimals: int = 0) -> Readout:
    """Format `fraction` as a percentage, with more than `decimals` decimals if it would wrongly read 0% or 100%."""
    if math.isnan(fraction):
        return format_undefined(reason)
    units, value = round_to_units(float(fraction), decimals + 2)
    if units in (0, 100 * 10**decimals) and (distance := abs(fraction - bool(units))) > _NEGLIGIBLE:
        decimals = max(decimals, compute_decimals(distance, 1) - 2)
        units, value = round_to_units(float(fraction), decimals + 2)
    return Readout(f"{format_units(units, decimals)}%", value)


def format_p_value(p: float, reason: str = "") -> Readout:
    """Format `p` with enough digits to tell it from ALPHA. Below 1e-300 the text is an upper bound."""
    if p < 1e-300:
        return Readout("< 10⁻³⁰⁰", float(p))
    if p < 0.01:
        return format_number(p, digits=2)
    return format_comparison(p, ALPHA, scale=1, digits=4, min_digits=1, reason=reason)[0]


def format_comparison(
    *values: float, scale: float = 0, digits: int = 3, min_digits: int = 3, reason: str = ""
) -> list[Readout]:
    """Format `values` as `format_number` does, with extra digits where two that differ would read the same."""
    ordered = sorted(value for value in values if math.isfinite(value))
    scale = scale or max(map(abs, ordered), default=1.0)
    for pair in pairwise(ordered):
        low, high = pair
        if high - low > _NEGLIGIBLE * max(abs(low), abs(high), scale):
            # Compare the rounded values, since 0.000100 and 0.00010 differ only as text.
            while len({parse_number(format_number(v, scale, digits, min_digits=min_digits).text) for v in pair}) == 1:
                digits += 1
    return [format_number(value, scale, digits, reason, min_digits=min_digits) for value in values]


def format_sum(
    total: float, *terms: float, scale: float = 0, digits: int = 3, min_digits: int = 2, max_digits: int = 7
) -> FormattedSum:
    """Format `total` and its `terms` with the same decimals and width, each rounded on its own.

    The decimals give every nonzero value `min_digits` significant digits. Where that would give the largest value
    more than `max_digits`, the small values get their own decimals.
    """
    values = (total, *terms)
    if not all(map(math.isfinite, values)):
        first, *rest = (format_number(value, reason="too large to compute") for value in values)
        return FormattedSum(first, rest, False)
    largest = max(map(abs, values))
    floor = _NEGLIGIBLE * (scale or largest)
    smallest = min((abs(value) for value in values if abs(value) > floor), default=scale)
    decimals = compute_decimals(scale or largest, digits)
    if (needed := compute_decimals(smallest, min_digits)) <= compute_decimals(largest, max_digits):
        decimals = max(decimals, needed)
    decimals = min(decimals, compute_decimals(max(largest, floor), _MAX_DIGITS))
    exponent = choose_exponent(-compute_decimals(largest if largest > floor else scale, 1), decimals)

    formatted = []
    for value in values:
        if abs(value) <= floor:
            formatted.append(_format_zero(value, decimals, exponent))
        elif compute_decimals(value, min_digits) > max(decimals, -exponent):
            readout = format_number(value, digits=min_digits)
            formatted.append((readout.text, readout.value))
        else:
            formatted.append(_format_rounded(value, decimals, exponent, largest >= 10_000))
    rounded_total, *rounded_terms = (parse_number(text) for text, _ in formatted)
    is_rounded = sum(rounded_terms) != rounded_total and abs(math.fsum(terms) - total) <= 1e-6 * largest
    width = max(_measure_width(text) for text, _ in formatted)
    first, *rest = (Readout(text, value, "", width) for text, value in formatted)
    return FormattedSum(first, rest, is_rounded)


def format_total(total: float, terms: list[Readout]) -> FormattedSum:
    """Format the `total` of finite `terms` that keep their own format, with the decimals of the most precise term."""
    rounded_terms = [parse_number(term.text) for term in terms]
    unit = 10.0 ** min(int(term.as_tuple().exponent) for term in rounded_terms if term or not any(rounded_terms))
    readout = format_number(total, unit, digits=1)
    return FormattedSum(readout, terms, sum(rounded_terms) != parse_number(readout.text))


def get_decimals(readout: Readout) -> int:
    """Return the decimals of the last digit in the text of a finite, plain `readout`. May be negative."""
    return -int(parse_number(readout.text).as_tuple().exponent)


def format_observations(values: Iterable[float], scale: float) -> list[Readout]:
    """Format a user's finite `values` as entered, with every digit.

    If any has more than 15 significant digits it was computed and not entered, and all are rounded to `scale`.
    """
    exact = [(float(value), Decimal(repr(float(value))).normalize()) for value in values]
    if any(len(decimal.as_tuple().digits) > _MAX_DIGITS for _, decimal in exact):
        return [format_number(value, scale) for value, _ in exact]
    return [
        Readout(*_format_rounded(value, -int(decimal.as_tuple().exponent), choose_exponent(decimal.adjusted(), 0)))
        for value, decimal in exact
    ]


def format_date(days: float, span: float = math.inf) -> Readout:
    """Format `days` since EPOCH as an ISO date, with the time where the data `span` under three days."""
    if not DAY_RANGE[0] <= days <= DAY_RANGE[1]:
        return format_number(days)
    if span >= 3:
        return Readout((EPOCH + timedelta(seconds=round(days * 86_400))).date().isoformat(), float(days))
    unit, timespec = (1, "seconds") if span < 1 / 48 else (60, "minutes")
    moment = EPOCH + timedelta(seconds=unit * round(days * 86_400 / unit))
    return Readout(moment.isoformat(" ", timespec), float(days))


def split_sign(readout: Readout) -> tuple[str, Readout]:
    """For a term after an operator: return "+" or "−", and `readout` without its sign. The value keeps its sign."""
    text = readout.text.removeprefix(MINUS)
    return "+" if text == readout.text else MINUS, Readout(text, readout.value, readout.reason, _measure_width(text))


def split_relation(readout: Readout) -> tuple[str, Readout]:
    """For a p-value after "p": return "=" or "<", and `readout` without the "<"."""
    text = readout.text.removeprefix("< ")
    return "=" if text == readout.text else "<", Readout(text, readout.value, readout.reason, readout.width)


def parenthesize_negative(readout: Readout) -> Readout:
    """For a factor or the base of a power: return `readout` in parentheses if it is negative."""
    text = f"({readout.text})" if readout.text.startswith(MINUS) else readout.text
    return Readout(text, readout.value, readout.reason)


def remove_sign(readout: Readout) -> Readout:
    """For a magnitude whose direction is given in words: return the absolute value of `readout`."""
    return Readout(readout.text.removeprefix(MINUS), abs(readout.value), readout.reason)
