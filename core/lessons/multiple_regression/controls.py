"""The controls that select the predictors and shape the example, and their actions."""

from collections.abc import Iterable
from dataclasses import replace

from ...components.sample import get_sample
from ...components.selection import discard_edits
from ...data.generator import MAX_POINTS
from ...errors import InputError
from ...framework.controls import Button, Choice, Controls, Option, Slider, create_name_options
from ...framework.numbers import format_count, format_number, format_ratio
from ...framework.phrases import get_plain_text
from ...strings import quote_text
from .labels import get_column_label
from .selection import LessonContext, get_available_predictors, get_predictors, get_study
from .state import MAX_PREDICTORS, MAX_SIGMA, MultipleRegressionState

_MAX_BUTTON_CHARACTERS = 105  # about two lines of buttons
_MENU_CHARACTERS = 40
_BUTTON_PADDING = 4
_MAX_LABEL_LENGTH = 20


def create_predictor_controls(context: LessonContext) -> Controls:
    """Return a toggle for each available predictor, or menus where the toggles would not fit."""
    study, available = get_study(context), get_available_predictors(context)

    def create_button(name: str) -> Button:
        label = get_plain_text(get_column_label(study, name, _MAX_LABEL_LENGTH))
        return Button("switch", label, name, name in study.predictors, full_label="" if label == name else name)

    def count_characters(names: Iterable[str]) -> int:
        return sum(min(len(name), _MAX_LABEL_LENGTH) + _BUTTON_PADDING for name in names)

    if count_characters(available) <= _MAX_BUTTON_CHARACTERS:
        return Controls([*map(create_button, available)])
    options = {option.value: option for option in create_name_options(study.variables)}

    def create_menu(label: str, names: list[str]) -> Choice:
        return Choice(
            "switch", label, [Option("", f"choose from {len(names):,}"), *map(options.__getitem__, names)], ""
        )

    unused = [name for name in available if name not in study.predictors]
    add_menus = [create_menu("Add", unused)] if unused else []
    if count_characters(study.predictors) <= _MAX_BUTTON_CHARACTERS - _MENU_CHARACTERS:
        return Controls([*add_menus, *map(create_button, study.predictors)])
    return Controls([*add_menus, create_menu("Remove", list(study.predictors))])


def toggle_predictor(context: LessonContext, name: str) -> MultipleRegressionState:
    """Add or remove the predictor `name`. Raises InputError if it is unavailable, the last one, or one too many."""
    if not name:  # a menu's placeholder
        return context.state
    predictors = get_predictors(context)
    if name not in get_available_predictors(context):
        raise InputError(f"These data have no predictor called {quote_text(name)}.")
    if predictors == (name,):
        raise InputError("A model needs at least one predictor. Switch another on first.")
    if name in predictors:
        return replace(context.state, predictors=tuple(other for other in predictors if other != name))
    if len(predictors) == MAX_PREDICTORS:
        raise InputError(f"This page fits up to {MAX_PREDICTORS} predictors. Switch one off first.")
    return replace(context.state, predictors=(*predictors, name))


def create_rho_slider(state: MultipleRegressionState) -> Slider:
    return Slider(
        "rho", "Cor(x1, x2)", -1, 1, 0.01, state.rho, format_ratio(state.rho, decimals=2), "of the population"
    )


def create_example_sliders(state: MultipleRegressionState) -> list[Slider]:
    return [
        create_rho_slider(state),
        Slider("sigma", "Noise", 0, MAX_SIGMA, 0.01, state.sigma, format_number(state.sigma, 1)),
        Slider("size", "Sample size", 2, MAX_POINTS, 1, state.n, format_count(state.n), is_logarithmic=True),
    ]


def set_sample_size(context: LessonContext, n: int) -> MultipleRegressionState:
    """Set `n`, which Explore shares. Edits of generated data refer to the previous sample, so they are discarded."""
    return replace(context.state if get_sample(context).dataset else discard_edits(context.state), n=n)
