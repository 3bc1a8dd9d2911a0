"""Moves, additions and deletions of points, stored as a sequence that a link can replay."""

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from .point_model import PointModel, create_point_model

MAX_EDITS = 150


class Edit(NamedTuple):
    """One change to the point at the 0-based `point_index`."""

    kind: str
    """The code "m" moves the point to (x, y), "a" appends (x, y) in its group, and "d" deletes it."""
    point_index: int
    x: float
    y: float
    slope: float | None
    """The slider's value when the edit was made, or None for the model's initial value. Likewise `noise`."""
    noise: float | None


def apply_edits(point_model: PointModel, edits: tuple[Edit, ...]) -> PointModel:
    """Return `point_model` with `edits` applied in order. The argument is not mutated.

    Raises `InputError` if a `point_index` is out of range or fewer than two points remain.
    """
    if not edits:
        return point_model
    # A drag changes only the last edit, so the result of the preceding edits is a cache hit.
    return point_model.cache.get_or_create(edits, lambda: _apply_edit(apply_edits(point_model, edits[:-1]), edits[-1]))


def _apply_edit(model: PointModel, edit: Edit) -> PointModel:
    if not 0 <= edit.point_index < len(model.x):
        raise InputError(f"There is no point {edit.point_index + 1} to edit: the data have {len(model.x):,} points.")
    slope = model.slope if edit.slope is None else edit.slope
    noise = model.noise if edit.noise is None else edit.noise
    indices = np.arange(len(model.x))
    if edit.kind == "d":
        indices = np.delete(indices, edit.point_index)
    elif edit.kind == "a":
        indices = np.append(indices, edit.point_index)

    x, y = model.x[indices], model.compute_y(slope, noise)[indices]
    group_codes = None if model.group_codes is None else model.group_codes[indices]
    row_indices = None if model.row_indices is None else model.row_indices[indices]
    if edit.kind == "m":
        x[edit.point_index], y[edit.point_index] = edit.x, edit.y
    elif edit.kind == "a":
        x[-1], y[-1] = edit.x, edit.y
        if row_indices is not None:
            row_indices[-1] = -1
    return create_point_model(x, y, group_codes, model.group_names, row_indices)
