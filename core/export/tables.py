"""A figure as a table, for screen readers and for reading off its numbers."""

import html
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from ..framework.axes import Axis
from ..framework.figures import Figure
from ..framework.marks import Trace
from ..framework.numbers import format_date, format_number, format_observations
from .masks import ItemMask, format_traces
from .slides import is_data_trace

MAX_ROWS_PER_TRACE = 300
_MARK_NAMES = {"markers": "point", "text": "label", "none": "segment"}  # by trace mode


class FigureTable(Struct):
    description: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def create_figure_table(figure: Figure, item_name: str, mask: ItemMask) -> FigureTable:
    """Return a row for each vertex of `figure`, markers first. Names are not truncated."""
    axes = figure.layout["xaxis"], figure.layout["yaxis"]
    traces = format_traces(figure, item_name, mask, expands_abbreviations=True)
    description = mask.format_cell(figure.description, f"{item_name}_description", expands_abbreviations=True)
    if all(axis.get("visible") is False for axis in axes):
        # The coordinates of a diagram are not data, so only its text is listed.
        labels = [label for trace in traces for label in (trace["name"], *trace.get("text", ()))]
        return FigureTable(description, ["Labels"], [[label] for label in labels if label.strip()])
    traces.sort(key=lambda trace: trace["mode"] != "markers")
    x_title, y_title = (html.unescape(axis.get("title", {}).get("text", "")) for axis in axes)
    rows = [row for trace in traces for row in _create_rows(trace, *axes)]
    table = FigureTable(description, ["Mark", x_title or "across", y_title or "up", "Note"], rows)
    if any(len(trace["x"]) > MAX_ROWS_PER_TRACE for trace in traces):
        table.note = (
            f"The table has the first {MAX_ROWS_PER_TRACE} of each kind of mark. Export the CSV for all the data."
        )
    return table


def _create_rows(trace: Trace, x_axis: Axis, y_axis: Axis) -> list[list[str]]:
    default_name = "area" if "fill" in trace else _MARK_NAMES.get(trace["mode"], "line")
    name = trace["name"] or trace.get("meta", {}).get("label") or default_name
    x, y = (np.asarray(trace[letter][:MAX_ROWS_PER_TRACE], float) for letter in "xy")
    indices = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if "text" in trace:
        notes = [trace["text"][i] for i in indices]
    elif error_bars := trace.get("error_y") or trace.get("error_x"):
        scale = _get_span(y_axis if "error_y" in trace else x_axis)
        notes = [f"length {format_number(error_bars['arrayminus'][i], scale, min_digits=3).text}" for i in indices]
    else:
        notes = [""] * len(indices)
    x_cells = _format_coordinates(x[indices].tolist(), x_axis, is_data_trace(trace))
    y_cells = _format_coordinates(y[indices].tolist(), y_axis, is_data_trace(trace))
    return [[name, *cells] for cells in zip(x_cells, y_cells, notes, strict=True)]


def _get_span(axis: Axis) -> float:
    return float(axis["range"][1] - axis["range"][0])


def _format_coordinates(values: Sequence[float], axis: Axis, are_observations: bool) -> list[str]:
    if axis.get("visible") is False:
        return [""] * len(values)
    span = _get_span(axis)
    if axis.get("name") == "dates":
        return [format_date(value, span).text for value in values]
    scale = span / 10  # gives the span four significant digits
    readouts = format_observations(values, scale) if are_observations else [format_number(v, scale) for v in values]
    return [readout.text for readout in readouts]
