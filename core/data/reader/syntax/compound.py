"""Quantities written as several numbers: `7 1/2`, `7 / 10`, `5'7"` and `4:30`."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from ..records import CellReason, Floats, Mask
from .markers import UNIT
from .shapes import ShapeGroups

_DECIMAL = r"\d{1,9}(?:[.,]\d{1,9})?"
_UNIT_SUFFIX = rf" ?(?P<unit>{UNIT}|[\"”″])?"
_PATTERNS = [
    (reason, unit, re.compile(rf"\s*(?P<minus>[-−])?(?:{pattern})\s*", re.ASCII))
    for reason, unit, pattern in (
        (CellReason.FRACTION, "", rf"(?P<a>\d{{1,9}}) (?P<top>\d\d?)[/⁄](?P<bottom>\d\d?){_UNIT_SUFFIX}"),
        (CellReason.FRACTION, "", rf"(?P<a>\d{{1,9}})? ?(?P<vulgar>[¼-¾⅐-⅞]){_UNIT_SUFFIX}"),
        (CellReason.SCORE, "", rf"(?P<top>{_DECIMAL})(?: ?/ ?| out of )(?P<bottom>\d{{1,3}}(?:\.0+)?){_UNIT_SUFFIX}"),
        (
            CellReason.FEET_AND_INCHES,
            "in",
            r"(?P<a>\d) ?(?:['’′]|(?i:ft\.?|foot|feet)(?=,? ?\d)),? ?"
            r"(?:(?P<b>\d\d?(?:\.\d{1,3})?) ?(?:[\"”″]|''|’’|(?i:in\.?|inch|inches))?)?",
        ),
        (CellReason.DURATION, "s", r"(?P<a>\d{1,6}):(?P<b>\d\d):(?P<c>\d\d(?:[.,]\d{1,9})?)"),
        (CellReason.DURATION, "s", r"(?P<a>\d{1,6}) ?h(?:rs?|ours?)? ?(?P<b>\d\d?) ?(?:m|mins?|minutes?)?"),
        (CellReason.DURATION, "s", r"(?P<b>\d{1,6}) ?(?:m|mins?|minutes?) ?(?P<c>\d\d?) ?(?:s|secs?|seconds?)"),
        (CellReason.MINUTES_AND_SECONDS, "s", r"(?P<b>\d{1,3}):(?P<c>\d\d(?:[.,]\d{1,9})?)"),
    )
]
_CLOCK = re.compile(r"\s*(-|−)?(?:(\d+):)?(\d+):(\d\d)(?:[.,](\d{1,6})\d*)?\s*".encode())
_COMMON_DENOMINATORS = (2, 3, 4, 8, 16)


def match_compound(cell: str) -> tuple[CellReason, str, dict[str, str]] | None:
    """Return the kind, unit and non-empty fields of `cell`, or of a shape. Any bare `a/b` is reported as SCORE."""
    for reason, unit, pattern in _PATTERNS if len(cell) < 40 else ():
        if match := pattern.fullmatch(cell):
            fields = {name: text for name, text in match.groupdict().items() if text}
            return reason, fields.get("unit", unit), fields
    return None


def parse_clock_durations(groups: ShapeGroups) -> tuple[Mask, Floats]:
    """Return which cells are `m:ss` or `h:mm:ss`, and their seconds. Loggers write millions, so this is vectorized."""
    matches = [_CLOCK.fullmatch(shape.encode()) if match_compound(shape) else None for shape in groups.shapes]
    is_clock = groups.create_mask(matches)
    if not is_clock.any():
        return is_clock, np.empty(0)
    spans = [[(m.start(i), len(m[i])) if m and m[i] else (0, 0) for m in matches] for i in range(2, 6)]
    hours, minutes, seconds, fraction = map(groups.parse_integers, spans)
    scale = 10 ** groups.expand([length for _, length in spans[3]])
    values = ((3600 * hours + 60 * minutes + seconds) * scale + fraction) / scale
    values[(seconds >= 60) | ((minutes >= 60) & groups.create_mask(m and m[2] for m in matches))] = np.nan
    values[groups.create_mask(m and m[1] for m in matches)] *= -1
    return is_clock, values[is_clock]


def parse_compounds(cells: Sequence[str], has_other_numbers: bool) -> tuple[list[float], bool]:
    """Return the values of a column's distinct compound `cells`, and whether its bare `a/b` cells are scores.

    They are scores if all share one denominator, and fractions if they are common ones among other numbers. Otherwise
    they are NaN, because they may be dates or blood pressures.
    """
    matches = [match_compound(cell) for cell in cells]
    ratios = [match[2] for match in matches if match and match[0] is CellReason.SCORE]
    has_other_numbers = has_other_numbers or len(ratios) < len(cells)
    are_fractions = has_other_numbers and all(
        _get_field(fields, "top") < _get_field(fields, "bottom") in _COMMON_DENOMINATORS for fields in ratios
    )
    are_scores = not are_fractions and len({_get_field(fields, "bottom") for fields in ratios}) == 1
    values = []
    for match in matches:
        if not match or (match[0] is CellReason.SCORE and not (are_scores or are_fractions)):
            values.append(math.nan)
        else:
            reason, _, fields = match
            is_score = reason is CellReason.SCORE and are_scores
            value = _get_field(fields, "top") if is_score else _compute_value(reason, fields)
            values.append(-value if "minus" in fields else value)
    return values, are_scores


def _get_field(fields: dict[str, str], name: str) -> float:
    return float(fields[name].replace(",", ".")) if name in fields else 0.0


def _compute_value(reason: CellReason, fields: dict[str, str]) -> float:
    a, b, c = (_get_field(fields, name) for name in "abc")
    if "vulgar" in fields:
        return a + unicodedata.numeric(fields["vulgar"])
    if "top" in fields:
        top, bottom = _get_field(fields, "top"), _get_field(fields, "bottom")
        return (a * bottom + top) / bottom if top < bottom else math.nan
    if reason is CellReason.FEET_AND_INCHES:
        return 12 * a + b if b < 12 else math.nan
    return 3600 * a + 60 * b + c if c < 60 and (b < 60 or "a" not in fields) else math.nan
