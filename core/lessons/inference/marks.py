"""Areas under curves, bands and histograms. Nothing here depends on a lesson's state."""

import numpy as np

from ...framework.axes import Range
from ...framework.marks import Trace, create_area, create_rectangles
from ...framework.phrases import Content
from ...stats.arrays import Booleans, Floats

type BarStyle = tuple[str, Content]
"""(colour, legend entry)"""


def create_area_under_curve(x: Floats, y: Floats, colour: str, name: Content = "", opacity: float = 0.2) -> Trace:
    """Return the area between the curve (`x`, `y`) and y = 0."""
    return create_area(np.concatenate([x, [x[-1], x[0]]]), np.concatenate([y, [0, 0]]), colour, name, opacity)


def create_band(x: Floats, low: Floats, high: Floats, colour: str, name: Content = "", opacity: float = 0.2) -> Trace:
    """Return the area between the curves `low` and `high`. All arrays have shape (m,)."""
    return create_area(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), colour, name, opacity)


def create_slope_wedge(
    x_span: Range, centre: tuple[float, float], slopes: Range, colour: str, name: Content, opacity: float
) -> Trace:
    """Return the area covered by the lines through `centre` whose slopes lie between the two `slopes`."""
    x = np.array([x_span[0], centre[0], x_span[1]])
    low, high = (centre[1] + slope * (x - centre[0]) for slope in slopes)
    return create_band(x, low, high, colour, name, opacity)


def create_histogram(
    values: Floats,
    is_highlighted: Booleans,
    origin: float,
    bin_width: float,
    styles: tuple[BarStyle, BarStyle],
    is_horizontal: bool = False,
) -> list[Trace]:
    """Return bars of length up to 1, with the highlighted `values` stacked on the others.

    `origin` is a bin edge. `styles` are those of the other and of the highlighted values. With `is_horizontal`, the
    values lie on the y axis and the bars extend to the right.
    """
    bins, bin_indices = np.unique(np.floor((values - origin) / bin_width), return_inverse=True)
    counts = np.bincount(bin_indices)
    max_count = counts.max(initial=1)
    base_lengths, total_lengths = np.bincount(bin_indices, ~is_highlighted) / max_count, counts / max_count
    layers = ((np.zeros(len(bins)), base_lengths, 0.35), (base_lengths, total_lengths, 0.9))
    traces = []
    for (starts, ends, opacity), (colour, name) in zip(layers, styles, strict=True):
        has_bar = ends > starts
        start, end, low = starts[has_bar], ends[has_bar], origin + bins[has_bar] * bin_width
        high = low + 0.9 * bin_width
        corners = (start, low, end, high) if is_horizontal else (low, start, high, end)
        traces.append(create_rectangles(*corners, colour, name=name, opacity=opacity))
    return traces
