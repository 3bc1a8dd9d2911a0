"""The marks of a figure: Plotly scatter traces as dicts, which the browser paints on a canvas.

`x` and `y` have shape (n,). A trace with a `name` gets a legend entry. Names and label texts are Cells.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..stats.arrays import Floats
from .palette import INK, PAPER, apply_opacity
from .phrases import Content, create_cell

type Trace = dict[str, Any]
type Coordinates = Floats | Sequence[float]


def _create_trace(mode: str, x: Coordinates, y: Coordinates, name: Content, **style: Any) -> Trace:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "name": create_cell(name), **style}


def create_markers(
    x: Coordinates,
    y: Coordinates,
    colour: str = INK,
    name: Content = "",
    size: float = 0,
    symbol: str = "circle",
    total_count: int = 0,
) -> Trace:
    """Return markers whose default size and opacity fall with `total_count`, the points in the figure (default n).

    `symbol` is circle, square, diamond or triangle-up, optionally with "-open".
    """
    total_count = total_count or len(x)
    size = size or max(3.0, min(10.0, 27 * (total_count + 1) ** -0.27))
    marker: Trace = {"color": colour, "symbol": symbol, "size": size}
    if total_count <= 300:
        marker["line"] = {"color": PAPER, "width": 1}
    else:
        marker["opacity"] = max(0.2, 6.5 * total_count**-0.36)
    return _create_trace("markers", x, y, name, marker=marker)


def scale_markers(traces: list[Trace], size_factor: float = 1, opacity_factor: float = 1) -> list[Trace]:
    """Multiply the marker size and opacity of `traces` in place, and return them."""
    for marker in (trace["marker"] for trace in traces):
        marker["size"] = max(2.5, size_factor * marker["size"])
        if opacity_factor != 1:
            marker["opacity"] = max(0.07, opacity_factor * marker.get("opacity", 1))
    return traces


def create_path(
    x: Coordinates, y: Coordinates, colour: str, name: Content = "", width: float = 3, dash: str = "solid"
) -> Trace:
    """Return a polyline that breaks at each NaN. `dash` is solid, dash or dot."""
    return _create_trace("lines", x, y, name, line={"color": colour, "width": width, "dash": dash})


def create_line(x_range: Sequence[float], point: tuple[float, float], slope: float, colour: str, **style: Any) -> Trace:
    """Return the line through `point`, extended past both ends of `x_range`. `style` goes to `create_path`."""
    low, high = x_range
    x = [2 * low - high, 2 * high - low]
    return create_path(x, [point[1] + slope * (end - point[0]) for end in x], colour, **style)


def create_segments(
    x: Coordinates, y: Coordinates, lengths: Coordinates, colour: str, name: Content = "", is_horizontal: bool = False
) -> Trace:
    """Return a segment from each point downwards by its length, or leftwards if `is_horizontal`."""
    error_bars = {
        "visible": True,
        "type": "data",
        "symmetric": False,
        "arrayminus": lengths,
        "width": 0,
        "thickness": 2 if len(x) <= 100 else 1,
        "color": apply_opacity(colour, round(max(0.06, min(0.8, 16 * (len(x) + 1) ** -0.6)), 2)),
    }
    return _create_trace("none", x, y, name, **{"error_x" if is_horizontal else "error_y": error_bars})


def create_area(
    x: Coordinates, y: Coordinates, colour: str, name: Content = "", opacity: float = 0.2, outline_width: float = 0
) -> Trace:
    """Return filled polygons, separated by NaN."""
    line = {"color": colour, "width": outline_width}
    return _create_trace("lines", x, y, name, fill="toself", fillcolor=apply_opacity(colour, opacity), line=line)


def create_rectangles(x0: Any, y0: Any, x1: Any, y1: Any, colour: str, **style: Any) -> Trace:
    """Return rectangles between opposite corners, each a number or an array. `style` goes to `create_area`."""
    if all(isinstance(coordinate, float | int) for coordinate in (x0, y0, x1, y1)):
        return create_area(
            np.array([x0, x1, x1, x0, x0, np.nan]), np.array([y0, y0, y1, y1, y0, np.nan]), colour, **style
        )
    corners = np.full((2, np.broadcast(x0, y0, x1, y1).size, 6), np.nan)
    for i, (x, y) in enumerate(((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0))):
        corners[0, :, i], corners[1, :, i] = x, y
    return create_area(corners[0].ravel(), corners[1].ravel(), colour, **style)


def create_arrow(start: tuple[float, float], end: tuple[float, float], colour: str, name: Content = "") -> Trace:
    head = {"color": colour, "symbol": "arrow", "angleref": "previous", "size": [0, 14]}
    shaft = create_path([start[0], end[0]], [start[1], end[1]], colour, name, width=2.5)
    return shaft | {"mode": "lines+markers", "marker": head}


def create_labels(
    x: Coordinates,
    y: Coordinates,
    texts: Iterable[Content],
    colour: str = INK,
    position: str = "middle center",
    size: float = 15,
    is_axis: bool = False,
) -> Trace:
    """Return `texts` at points. `position` is top, middle or bottom, then left, center or right of the point.

    `is_axis` marks the tick labels of an axis that the figure draws itself, whose numbers Hide leaves visible.
    """
    font = {"color": colour, "size": size, "weight": 600}
    trace = _create_trace("text", x, y, "", text=[*map(create_cell, texts)], textposition=position, textfont=font)
    return trace | {"meta": {"is_axis": True}} if is_axis else trace


def attach_handle(trace: Trace, action: str, label: str, axes: str = "xy", **key_actions: str) -> Trace:
    """Make the points of `trace` draggable by pointer and keyboard, in place. A drag sends `action` a POINT.

    `axes` is "xy", "x", "y", or "" for points that are only clicked. `label` is the accessible name. In `key_actions`,
    `delete` names the action of the Delete key and `add` that of the A key.
    """
    trace["meta"] = trace.get("meta", {}) | {"action": action, "label": label, "axes": axes, **key_actions}
    return trace
