"""The actions that move, add and delete points. Each takes a POINT, and raises InputError if the edit is invalid."""

from dataclasses import replace

from ..data.edits import MAX_EDITS, Edit
from ..errors import InputError
from ..framework.axes import round_to_axis
from ..framework.scene import Context
from .sample import get_sample
from .state import SampleState


def _append_edit[S: SampleState](context: Context[S], kind: str, point: tuple[float, ...]) -> S:
    sample, state = get_sample(context), context.state
    index, edits = int(point[0]), state.edits
    sliders: tuple[float | None, float | None] = state.slope, state.noise
    x, y = (
        round_to_axis(min(max(value, span[0]), span[1]), span)
        for value, span in zip(point[1:], sample.view, strict=True)
    )
    if kind == "a":  # the new point joins the group of its nearest neighbour
        dx, dy = (sample.x - x) / sample.x_scale, (sample.y - y) / sample.y_scale
        index = int((dx * dx + dy * dy).argmin())
    if kind == "m" and edits and edits[-1][:2] == (kind, index) and sliders == (None, None):
        edits, sliders = edits[:-1], edits[-1][4:]  # consecutive moves of one point are one edit
    if len(edits) >= MAX_EDITS:
        raise InputError(f"A link holds up to {MAX_EDITS} edits. Export the data as CSV and upload it to go on.")
    return replace(state, edits=(*edits, Edit(kind, index, x, y, *sliders)), slope=None, noise=None)


def move_point[S: SampleState](context: Context[S], point: tuple[float, ...]) -> S:
    return _append_edit(context, "m", point)


def add_point[S: SampleState](context: Context[S], point: tuple[float, ...]) -> S:
    return _append_edit(context, "a", point)


def delete_point[S: SampleState](context: Context[S], point: tuple[float, ...]) -> S:
    return _append_edit(context, "d", point)


def fit_axes[S: SampleState](context: Context[S], _: None) -> S:
    """Return the state whose view holds all points."""
    sample = get_sample(context)
    x_span, y_span = sample.compute_view(sample.point_model, sample.slope, sample.noise)
    return replace(context.state, view=(*x_span, *y_span))
