"""The selection of a dataset and its columns."""

from dataclasses import replace
from functools import lru_cache

from ..data.builtin import BUILTIN_METADATA, get_builtin_dataset
from ..data.dataset import Dataset
from ..data.packed import unpack_dataset
from ..errors import InputError
from ..framework.fields import StringField
from ..framework.scene import Action, Context
from ..framework.state import reset_fields
from .state import DATA_FIELD, DEFAULT_REACH, SAMPLING_FIELD, SEED_FIELD, SHAPE_FIELD, TRANSFORM_FIELD, SampleState

UPLOAD_PREFIX = "upload:"
"""In a value of the action "data", precedes the `file` of one of the user's datasets. The runtime resolves it."""

_unpack_dataset = lru_cache(maxsize=32)(unpack_dataset)


def get_dataset(state: SampleState, upload: Dataset | None) -> Dataset | None:
    """Return the dataset that `state` selects, or None for generated data. Raises InputError if it is missing."""
    if state.data == "upload":
        if upload is None or upload.fingerprint != state.file:
            raise InputError("It was made with an uploaded file, which is not here. Upload that file again.")
        return upload
    if state.data == "link":
        return _unpack_dataset(state.table)
    return None if state.data == "generated" else get_builtin_dataset(state.data)


def reset_alterations[S: SampleState](state: S) -> S:
    """Return `state` without the sliders, edits and axis ranges, which belong to one set of points."""
    return replace(state, slope=None, noise=None, reach=DEFAULT_REACH, edits=(), view=())


def reset_adjustments[S: SampleState](state: S) -> S:
    """Return `state` without the fields that lose their meaning when the selection changes."""
    return reset_alterations(reset_fields(state, "local", "private", "transient"))


def select_dataset[S: SampleState](state: S, key: str, upload: Dataset | None = None) -> S:
    """Return `state` on the default columns of the dataset `key`: "generated", "upload" or a built-in key.

    Raises InputError if that dataset is unavailable.
    """
    state = reset_fields(reset_adjustments(state), "selection")
    if key == "generated":
        return state
    dataset = get_builtin_dataset(key) if key in BUILTIN_METADATA else upload if key == "upload" else None
    if dataset is None:
        raise InputError("Those data are no longer here. Upload them again.")
    columns, file = dataset.default_columns, dataset.fingerprint if key == "upload" else ""
    return replace(state, data=key, file=file, x=columns.x, y=columns.y, group=columns.group)


def discard_edits[S: SampleState](state: S) -> S:
    """Return `state` without the edits and axis ranges that belong to the previous generated sample."""
    return replace(state, edits=(), view=())


def create_selection_actions[S: SampleState]() -> dict[str, Action[S]]:
    def clear(context: Context[S]) -> S:
        return reset_adjustments(context.state)

    actions: dict[str, Action[S]] = {
        "data": Action(lambda context, key: select_dataset(context.state, key, context.upload), DATA_FIELD),
        "x": Action(lambda context, name: replace(clear(context), x=name, x_as="none"), StringField()),
        "y": Action(lambda context, name: replace(clear(context), y=name, y_as="none"), StringField()),
        "x_as": Action(lambda context, transform: replace(clear(context), x_as=transform), TRANSFORM_FIELD),
        "y_as": Action(lambda context, transform: replace(clear(context), y_as=transform), TRANSFORM_FIELD),
        "shape": Action(lambda context, shape: replace(discard_edits(context.state), shape=shape), SHAPE_FIELD),
        "sampling": Action(lambda context, kind: replace(discard_edits(context.state), sampling=kind), SAMPLING_FIELD),
        "seed": Action(lambda context, seed: replace(discard_edits(context.state), seed=seed), SEED_FIELD),
    }
    return {name: replace(action, resets_zoom=True) for name, action in actions.items()}
