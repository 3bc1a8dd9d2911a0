"""Plotly axes with fixed ranges."""

import html
import math
from functools import lru_cache
from typing import Any

import numpy as np

from .numbers import DAY_RANGE
from .rounding import MINUS

type Axis = dict[str, Any]
type Range = tuple[float, float]
type Ticks = tuple[tuple[float, str], ...]

_MAX_DATE_TICKS = 6
_DATE_STEPS = (  # step in days, datetime64 unit, step in that unit, slice of "2024-01-31 12:00:00" to show
    *((seconds / 86_400, "s", seconds, slice(11, 19)) for seconds in (1, 5, 15)),
    *((minutes / 1440, "m", minutes, slice(5, 16)) for minutes in (1, 5, 15, 60, 180, 360, 720)),
    *((days, "D", days, slice(10)) for days in (1, 2, 7, 14)),
    *((30.4 * months, "M", months, slice(7)) for months in (1, 3, 6)),
    *((365.0 * years, "Y", years, slice(4)) for years in (1, 2, 5, 10, 20, 50, 100, 500, 2000)),
)


def escape_plotly_text(text: str) -> str:
    """Return `text` so that Plotly parses neither its tags nor what stands between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


@lru_cache(maxsize=512)
def create_axis(title: str, span: Range, ticks: Ticks | None = None, is_date: bool = False) -> Axis:
    """Return an axis over `span`. The result is cached: copy it before changing it.

    `ticks` are (position, text) pairs that replace Plotly's own. With `is_date`, positions are days since 1970.
    """
    if is_date:
        return create_axis(title, span, _create_date_ticks(*span)) | {"name": "dates", "zeroline": False}
    axis: Axis = {"title": {"text": escape_plotly_text(title)}, "range": list(span), "type": "linear"}
    if ticks is not None:
        axis["tickvals"] = [position for position, _ in ticks]
        axis["ticktext"] = [escape_plotly_text(text) for _, text in ticks]
    return axis


def create_hidden_axis(span: Range) -> Axis:
    return {"range": list(span), "type": "linear", "visible": False, "fixedrange": True}


def create_ticks(*positions: float) -> Ticks:
    return tuple((position, f"{position:g}".replace("-", MINUS)) for position in positions)


def pad_range(low: float, high: float, fraction: float = 0.06) -> Range:
    """Return (`low`, `high`) widened at each end by `fraction` of its length. The result never has length 0."""
    margin = (high - low) * fraction or abs(low) * 0.1 or 1.0
    return float(low - margin), float(high + margin)


def round_to_axis(value: float, span: Range, digits: int = 3) -> float:
    """Return `value` rounded to about 10^-`digits` of `span`, which keeps pointer positions short in links."""
    return round(value, digits - math.floor(math.log10(span[1] - span[0])))


def _create_date_ticks(low: float, high: float) -> Ticks | None:
    if not DAY_RANGE[0] <= low < high <= DAY_RANGE[1]:
        return None
    _, unit, step, shown = next(entry for entry in _DATE_STEPS if (high - low) / entry[0] <= _MAX_DATE_TICKS)
    ends = np.array([round(low * 86_400), round(high * 86_400)], "datetime64[s]")
    first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64)
    first -= (first + 1970 * (unit == "Y")) % step
    moments = np.arange(first, last + 1, step).astype(f"datetime64[{unit}]").astype("datetime64[s]")
    moments = moments[moments >= ends[0]]
    return tuple((int(moment.astype(np.int64)) / 86_400, str(moment).replace("T", " ")[shown]) for moment in moments)
