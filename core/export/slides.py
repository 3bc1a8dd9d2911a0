"""A section as one Plotly figure in the light theme. The PNG, SVG and HTML exports draw it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from ..framework.axes import Axis, escape_plotly_text, pad_range
from ..framework.controls import Controls, Slider
from ..framework.figures import Figure
from ..framework.marks import Trace
from ..framework.numbers import format_date
from ..framework.palette import CARD, GRID, INK, MUTED, PAPER, RULE
from ..framework.scene import Context, Items, Scene
from ..framework.text import Text
from .masks import format_slider, format_traces
from .plotly_text import apply_colour, convert_to_lines, count_visible_characters, wrap_line
from .snapshot import Rectangle, SectionSnapshot

_MARGIN, _HEADER_HEIGHT, _CAPTION_HEIGHT, _AXIS_MARGIN = 24, 104, 24, 54  # pixels
_MIN_FONT_SIZE = 9
_CHARACTER_WIDTH, _LINE_HEIGHT = 0.47, 1.3  # em
_GLYPHS = {"circle": "●", "square": "■", "diamond": "◆", "triangle-up": "▲", "solid": "━", "dash": "╍", "dot": "┅"}


class Slide(Struct):
    data: list[Trace]
    layout: dict[str, Any]


def find_sliders(items: Items) -> list[tuple[str, Slider]]:
    """Return each slider in `items`, with the name of its item."""
    groups = [(name, item.controls) for name, item in items.items() if isinstance(item, Controls)]
    return [(name, control) for name, controls in groups for control in controls if isinstance(control, Slider)]


def is_data_trace(trace: Trace) -> bool:
    return "hover" in trace.get("meta", ())


def create_slides(contexts: Sequence[Context[Any]], snapshot: SectionSnapshot, current_index: int = 0) -> list[Slide]:
    """Return a slide for each of `contexts`, of which `contexts[current_index]` is on screen.

    All slides have the same axes, except that an expanding y axis widens from its range on screen.
    Raises InputError if the scene lacks the section of `snapshot`.
    """
    frames = [context.render([snapshot.section]) for context in contexts]
    return [_SlideBuilder(snapshot, items, frames, frames[current_index]).build(contexts[0].scene) for items in frames]


class _SlideBuilder:
    def __init__(self, snapshot: SectionSnapshot, items: Items, frames: Sequence[Items], current_frame: Items) -> None:
        self._snapshot, self._items, self._frames, self._current_frame = snapshot, items, frames, current_frame
        rectangles = snapshot.rectangles.values()
        self._top = min((r.top for r in rectangles), default=0) - _HEADER_HEIGHT
        self._width = max([480, *(r.left + r.width for r in rectangles)]) + 2 * _MARGIN
        self._height = max([self._top + _HEADER_HEIGHT, *(r.top + r.height for r in rectangles)]) - self._top + _MARGIN
        self._data: list[Trace] = []
        self._layout: dict[str, Any] = {
            "width": round(self._width),
            "height": round(self._height),
            "margin": dict.fromkeys("lrtb", 0),
            "paper_bgcolor": PAPER,
            "plot_bgcolor": CARD,
            "font": {"family": "Helvetica, Arial, sans-serif", "size": 14, "color": INK},
            "showlegend": False,
            "hovermode": "closest",
            "annotations": [],
        }

    def build(self, scene: Scene[Any]) -> Slide:
        self._add_header(scene)
        for name, rectangle in self._snapshot.rectangles.items():
            item = self._items.get(name)
            if isinstance(item, Text):
                is_large = 'class="headline"' in item.html or 'class="sum' in item.html
                self._add_text(self._get_lines(name), rectangle, 19 if is_large else 15, wraps=not is_large)
            elif isinstance(item, Figure):
                self._add_figure(name, item, rectangle)
        return Slide(self._data, self._layout)

    def _get_lines(self, item_name: str) -> list[str]:
        item = self._items.get(item_name)
        return convert_to_lines(item, item_name, self._snapshot.get_mask(item_name)) if isinstance(item, Text) else []

    def _add_header(self, scene: Scene[Any]) -> None:
        snapshot = self._snapshot
        settings = [
            escape_plotly_text(format_slider(slider, name, snapshot.get_mask(name)))
            for name, slider in find_sliders(self._items)
        ]
        if export_status := snapshot.get_section(scene).export_status:
            status = [escape_plotly_text(export_status)]
        else:
            status = self._get_lines("status")
            settings += self._get_lines("summary")
        lines = [*status, *self._get_lines(f"error/{snapshot.section}"), "   ·   ".join(settings)]
        title = f"<b>{escape_plotly_text(snapshot.get_title(scene))}</b>"
        self._add_text([title], Rectangle(0, self._top + 10, self._width, 30), 22)
        rectangle = Rectangle(0, self._top + 44, self._width - 2 * _MARGIN, _HEADER_HEIGHT - 48)
        self._add_text([apply_colour(line, MUTED) for line in lines if line], rectangle, 14)

    def _convert_x(self, pixels: float) -> float:
        """Return `pixels` from the left of the section's body as a fraction of the slide's width."""
        return (pixels + _MARGIN) / self._width

    def _convert_y(self, pixels: float) -> float:
        """Return `pixels` from the top of the section's body as a fraction of the slide's height, from the bottom."""
        return 1 - (pixels - self._top) / self._height

    def _add_text(self, lines: list[str], rectangle: Rectangle, max_font_size: int, wraps: bool = True) -> None:
        """Add `lines` in the largest font size at which they fit `rectangle`."""
        for font_size in range(max_font_size, _MIN_FONT_SIZE - 1, -1):
            max_length = int(rectangle.width / (_CHARACTER_WIDTH * font_size))
            rows = [*wrap_line(line, max_length) for line in lines] if wraps else lines
            fits_height = len(rows) * _LINE_HEIGHT * font_size <= rectangle.height + 6
            if fits_height and all(count_visible_characters(row) <= max_length + 1 for row in rows):
                break
        position = {"x": self._convert_x(rectangle.left), "y": self._convert_y(rectangle.top)}
        anchors = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top", "align": "left"}
        content = {"text": "<br>".join(rows), "font": {"size": font_size}, "showarrow": False}
        if rows:
            self._layout["annotations"].append(position | anchors | content)

    def _add_figure(self, name: str, figure: Figure, rectangle: Rectangle) -> None:
        left, top, width, height = rectangle
        bottom, mask = top + height, self._snapshot.get_mask(name)
        traces = format_traces(figure, name, mask)
        title = escape_plotly_text(mask.format_cell(figure.title, f"{name}_title"))
        legend = [f"{_get_legend_glyph(t)} {escape_plotly_text(t['name'])}" for t in traces if t["name"]]
        if caption := "    ".join([f"<b>{title}</b>"] * bool(title) + legend):
            caption_height = _CAPTION_HEIGHT * (1 + (count_visible_characters(caption) * 6.6 > width))
            self._add_text([caption], Rectangle(left, top, width, caption_height), 14)
            top += caption_height
        left_margin, bottom_margin = (
            0 if figure.layout[key].get("visible") is False else _AXIS_MARGIN for key in ("yaxis", "xaxis")
        )
        domains = {
            "x": [self._convert_x(left + left_margin), self._convert_x(left + width)],
            "y": [self._convert_y(bottom - 0.85 * bottom_margin), self._convert_y(top)],
        }
        subplot_count = sum(key.startswith("xaxis") for key in self._layout)
        suffix = str(subplot_count + 1) if subplot_count else ""
        for letter, other_letter in ("x", "y"), ("y", "x"):
            axis = _style_axis(figure.layout[f"{letter}axis"])
            axis |= {"range": self._compute_range(name, figure, letter), "domain": domains[letter]}
            axis["anchor"] = other_letter + suffix
            if "scaleanchor" in axis:
                axis["scaleanchor"] = "x" + suffix
            self._layout[f"{letter}axis{suffix}"] = axis
        subplot = {"xaxis": "x" + suffix, "yaxis": "y" + suffix}
        self._data += [_convert_trace(trace, figure.layout["xaxis"]) | subplot for trace in traces]

    def _compute_range(self, name: str, figure: Figure, letter: str) -> Sequence[float]:
        """Return the range of the axis `letter`. It grows to hold the points that the screen shows at its edge."""
        if zoom := self._snapshot.zooms.get(name):
            return zoom[:2] if letter == "x" else zoom[2:]
        is_expanding = letter == "y" and figure.expands_y
        frames = [self._items, self._current_frame] if is_expanding else self._frames
        figures = [item for items in frames if isinstance(item := items.get(name), Figure)]
        ranges = [item.layout[f"{letter}axis"]["range"] for item in (figures if is_expanding else [figure])]
        start, end = min(span[0] for span in ranges), max(span[1] for span in ranges)
        arrays = [trace[letter] for item in figures for trace in item.data if is_data_trace(trace) and len(trace["x"])]
        if not arrays:
            return start, end
        values = np.concatenate(arrays)
        low, high = float(values.min()), float(values.max())
        padded_low, padded_high = pad_range(low, high, 0.03)
        return start if low >= start else padded_low, end if high <= end else padded_high


def _style_axis(axis: Axis) -> Axis:
    style = {"gridcolor": GRID, "zerolinecolor": RULE, "exponentformat": "power", "minexponent": 6}
    return axis | style | {"title": axis.get("title", {}) | {"standoff": 6}}


def _get_legend_glyph(trace: Trace) -> str:
    style = trace.get("error_y") or trace.get("error_x") or trace.get("line") or trace["marker"]
    symbol = "square" if "fill" in trace else style.get("dash") or style.get("symbol", "")
    return apply_colour(_GLYPHS.get(symbol.removesuffix("-open"), "┃"), style["color"])


def _convert_trace(trace: Trace, x_axis: Axis) -> Trace:
    """Return `trace`, whose name and labels are plain text, with Plotly's escaping and hover text."""
    result = trace | {"name": escape_plotly_text(trace["name"]), "meta": None, "customdata": None}
    if "text" in trace:
        result |= {"text": [*map(escape_plotly_text, trace["text"])], "cliponaxis": False}
    if trace["mode"] != "markers":
        return result | {"hoverinfo": "skip"}
    if is_data_trace(trace) and x_axis.get("name") == "dates":
        span = x_axis["range"][1] - x_axis["range"][0]
        dates = np.array([format_date(days, span).text for days in trace["x"]])  # slides share equal arrays
        return result | {"hovertext": dates, "hovertemplate": "%{hovertext}, %{y:.5~g}<extra></extra>"}
    return result | {"hovertemplate": "%{x:.6~g}, %{y:.6~g}<extra></extra>"}
