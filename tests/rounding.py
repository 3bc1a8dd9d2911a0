"""An oracle for number formats, in exact rational arithmetic."""

import math
import re
from datetime import datetime
from fractions import Fraction

_NUMBER = re.compile(r"(?P<mantissa>-?\d+(?:\.(?P<decimals>\d+))?)(?:×10(?P<exponent>-?\d+))?(?P<suffix>[%°]?)")
_TO_ASCII = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",()")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?")


def parse_number(text):
    """Return the value of `text` and the unit of its last digit, as Fractions."""
    match = _NUMBER.fullmatch(text.translate(_TO_ASCII))
    assert match, f"cannot parse {text!r} as a number"
    power = Fraction(10) ** (int(match["exponent"] or 0) - 2 * (match["suffix"] == "%"))
    return Fraction(match["mantissa"]) * power, power / 10 ** len(match["decimals"] or "")


def is_correctly_rounded(readout, preceding_text=""):
    """Return whether the text of `readout` is within half a unit, in its last digit, of its value.

    A term may have given its sign to the operator at the end of `preceding_text`, and a p-value its "<".
    """
    text, value, operator = readout.text, readout.value, preceding_text.strip()[-1:]
    if math.isnan(value):
        return not any(map(str.isdigit, text))
    if math.isinf(value):
        return text == ("∞" if value > 0 else "−∞") or (text, operator) == ("∞", "−")
    if text.startswith("< ") or (operator == "<" and text == "10⁻³⁰⁰"):
        return text.removeprefix("< ") == "10⁻³⁰⁰" and 0 <= value < 1e-300
    if date := _DATE.fullmatch(text):
        seconds = value * 86_400 - (datetime.fromisoformat(text) - datetime(1970, 1, 1)).total_seconds()
        return abs(seconds) <= (0.501 if date[2] else 30.001) if date[1] else -0.501 <= seconds < 86_400
    shown, unit = parse_number(text)
    if value < 0 < shown and operator == "−":
        shown = -shown
    return abs(shown - Fraction(value)) <= unit / 2 + Fraction(math.ulp(value))
