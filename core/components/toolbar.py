"""The controls above every lesson, which select the data and the names of the sums of squares."""

from collections.abc import Mapping
from itertools import chain, count

from msgspec.structs import replace

from ..data.builtin import BUILTIN_METADATA
from ..data.dataset import Dataset
from ..data.generator import SHAPES
from ..framework.controls import (
    Button,
    Choice,
    Control,
    Controls,
    IntegerInput,
    Option,
    create_name_options,
    create_options,
)
from ..framework.scene import Context, Item, Items
from .sample import get_sample
from .selection import UPLOAD_PREFIX
from .state import LessonState, SampleState
from .status import create_residual_sd_summary, create_sample_status
from .sum_names import SUM_NAMES

_DATA_OPTIONS = [Option("generated", "Generated"), *(Option(key, m.title) for key, m in BUILTIN_METADATA.items())]
_UPLOAD_BUTTON = Button("open", "Upload", "upload")
_SHAPE_OPTIONS = create_options(SHAPES.items())
_SAMPLING_OPTIONS = [Option("exact", "Exact"), Option("random", "Random")]
_NAME_OPTIONS = [
    Option(key, names.substitute("[SST] = [SSE] + [SSR], with [SSE] [explained] and [SSR] [residual]"))
    for key, names in SUM_NAMES.items()
]


def create_settings(state: LessonState) -> Controls:
    return Controls([Choice("names", "Sums of squares", _NAME_OPTIONS, state.names)])


def create_seed_controls(state: LessonState) -> list[Control]:
    return [IntegerInput("seed", "Seed", state.seed), Button("new_sample", "New sample")]


def create_column_choice(dataset: Dataset, action: str, selected_name: str) -> Choice:
    return Choice(action, action, create_name_options(dataset.numeric_names), selected_name)


def create_data_controls(context: Context[SampleState], *controls: Control) -> Controls:
    """Return the item "data": the choice of dataset, then `controls`, then Upload."""
    names, selected = _get_upload_options(context.upload_names), context.state.data
    if selected != "generated" and selected not in BUILTIN_METADATA and (dataset := get_sample(context).dataset):
        if selected == "upload" and dataset.fingerprint in context.upload_names:
            selected = UPLOAD_PREFIX + dataset.fingerprint
        names.setdefault(selected, dataset.title)
    return Controls([_create_data_choice(names, selected), *controls, _UPLOAD_BUTTON])


def create_missing_data_controls(upload_names: Mapping[str, str], label: str) -> Controls:
    """Return the item "data" for a state whose dataset is unavailable. `label` names that dataset."""
    names = _get_upload_options(upload_names) | {"upload": label}
    return Controls([_create_data_choice(names, "upload"), _UPLOAD_BUTTON])


def _get_upload_options(upload_names: Mapping[str, str]) -> dict[str, str]:
    return {UPLOAD_PREFIX + file: name for file, name in upload_names.items()}


def _create_data_choice(names: Mapping[str, str], selected: str) -> Choice:
    return Choice("data", "Data", _create_data_options(names), selected)


def _create_data_options(names: Mapping[str, str]) -> list[Option]:
    """Return the built-in options, then those of `names`, which maps values to names. All labels are distinct."""
    used_names, values = {option.label for option in _DATA_OPTIONS}, {}
    for value, name in names.items():
        candidates = chain([name], (f"{name} ({number})" for number in count(2)))
        distinct_name = next(candidate for candidate in candidates if candidate not in used_names)
        used_names.add(distinct_name)
        values[distinct_name] = value
    options = create_name_options(values)
    return [*_DATA_OPTIONS, *(replace(option, value=values[option.value]) for option in options)]


def render_sample_toolbar(context: Context[SampleState]) -> Items:
    """Return the items "data" and "status", and "summary" where a line is fitted to a dataset."""
    sample, state = get_sample(context), context.state
    items: dict[str, Item] = {"status": create_sample_status(sample, state)}
    if dataset := sample.dataset:
        if sample.has_line:
            unit = "days" if sample.y_variable.is_date else sample.y_variable.unit
            items["summary"] = create_residual_sd_summary(sample.model, unit)
        controls: list[Control] = [
            create_column_choice(dataset, "x", sample.selection.x),
            create_column_choice(dataset, "y", sample.selection.y),
        ]
    else:
        controls = [
            Choice("shape", "Shape", _SHAPE_OPTIONS, state.shape),
            Choice("sampling", "Sampling", _SAMPLING_OPTIONS, state.sampling, is_segmented=True),
            *create_seed_controls(state),
        ]
    return items | {"data": create_data_controls(context, *controls)}
