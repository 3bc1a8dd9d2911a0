"""A figure: two axes, marks, and the text that describes them."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from .axes import Axis
from .marks import Trace
from .phrases import Cell, Content, create_cell


class Surface(Struct, frozen=True):
    """Makes the plot area send `action` a POINT when it is dragged.

    Mode "position" sends (0, x, y) of the pointer, and "offset" sends (0, dx, dy) since the press. With a `label`,
    the surface is also reachable by keyboard.
    """

    action: str
    mode: Literal["position", "offset"]
    label: str = ""


class Figure(Struct, tag="figure", tag_field="kind"):
    title: Cell
    description: Cell  # for screen readers
    data: Sequence[Trace]
    layout: dict[str, Any]
    surface: Surface | None = None
    expands_y: bool = False  # the y range follows the state; within one drag, the runtime only lets it widen


def create_figure(
    title: Content,
    description: Content,
    x_axis: Axis,
    y_axis: Axis,
    marks: Sequence[Trace],
    x_per_y: float = 0,
    surface: Surface | None = None,
    expands_y: bool = False,
) -> Figure:
    """Return a figure whose `marks` are painted in order, the last on top.

    `x_per_y` locks the aspect ratio: one unit of y is as long on screen as that many units of x.
    """
    if x_per_y:
        y_axis = y_axis | {"scaleanchor": "x", "scaleratio": x_per_y}
    layout = {"xaxis": x_axis, "yaxis": y_axis}
    return Figure(create_cell(title), create_cell(description), marks, layout, surface, expands_y)
