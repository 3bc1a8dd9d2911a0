"""The section in which the user sets two slopes: R² = Cor(y, ŷ)², and no other slopes give a higher correlation."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...framework.axes import create_axis, create_ticks
from ...framework.controls import Button, Controls, Slider
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_row
from ...framework.marks import create_labels, create_line, create_markers, create_path
from ...framework.numbers import Readout, format_comparison, format_number, format_ratio
from ...framework.palette import EXPLAINED, MUTED, YOURS
from ...framework.phrases import get_plain_text
from ...framework.scene import Item, Items, Section
from ...framework.text import create_text
from ...stats.arrays import Floats
from ...stats.correlation import correlation
from .example import Y_SPAN
from .labels import create_column_axis, get_term_label
from .selection import LessonContext, get_study
from .state import MAX_SLOPE_OFFSET, MultipleRegressionState
from .study import Study

_SLIDERS = (("nudge1", "b₁", "solid"), ("nudge2", "b₂", "dash"))  # action and item name, symbol, dash of its curve
_OFFSET_SPAN = (-MAX_SLOPE_OFFSET, MAX_SLOPE_OFFSET)
_OFFSET_GRID = np.linspace(*_OFFSET_SPAN, 81)
_CURVE_AXES = (
    create_axis(
        "The coefficient",
        (-1.15 * MAX_SLOPE_OFFSET, 1.15 * MAX_SLOPE_OFFSET),
        ((-MAX_SLOPE_OFFSET, "lower"), (0.0, "least squares"), (MAX_SLOPE_OFFSET, "higher")),
    ),
    create_axis("Cor(y, ŷ)", (-1.05, 1.2), create_ticks(-1, 0, 1)),
)
_CONSTANT_FIT = "all fitted values are equal"
_TIE_TOLERANCE = 1e-10


class Components(NamedTuple):
    """ŷ and the first two terms, centred and standardised. A drag needs only their products, whatever the row count."""

    drawn_values: Floats  # shape (components, drawn rows)
    gram: Floats
    y_products: Floats  # with y normalised to length 1
    max_correlation: float  # Cor(y, ŷ), computed from the rows
    mean_y: float

    def compute_correlations(self, weights: Floats) -> Floats:
        """Return the correlation of y with each weighted sum, for `weights` of shape (..., components)."""
        squared_norms = np.sum(weights @ self.gram * weights, axis=-1)
        is_varying = squared_norms > 1e-10 * (np.square(weights) @ self.gram.diagonal())
        norms = np.sqrt(np.where(is_varying, squared_norms, np.nan))
        return np.asarray(np.clip(weights @ self.y_products / norms, -1, 1))


def _compute_components(study: Study) -> Components:
    model, mean_y = study.model, float(study.y.mean())
    y, x = (study.y - mean_y) / study.y_scale, np.array([*islice(study.iterate_term_columns(), 2)])
    columns = np.vstack(
        [y - model.residuals / study.y_scale, (x - x.mean(axis=1)[:, None]) / study.x_scales[1:3, None]]
    )
    columns[0] *= bool(model.r_squared)  # at R² = 0 it holds only rounding error
    y_products = columns @ y / np.sqrt(y @ y)
    maximum = correlation(study.y, model.fitted)
    return Components(columns[:, study.drawn_rows], columns @ columns.T, y_products, maximum, mean_y)


def _format_correlations(user_r: float, max_r: float) -> list[Readout]:
    readouts = [format_ratio(user_r, _CONSTANT_FIT, signed=True), format_ratio(max_r, _CONSTANT_FIT)]
    if max_r - user_r > _TIE_TOLERANCE and min(user_r, max_r) > max_r - 0.001:
        return format_comparison(user_r, max_r, scale=1, digits=max(len(readout.text) for readout in readouts) - 1)
    return readouts


def render_user_coefficients(context: LessonContext) -> Items:
    state, study = context.state, get_study(context)
    model = study.model
    if not model.ss_total:
        raise InputError("All y are equal, so nothing can be correlated with y.")
    components = study.cache.get_or_create("components", lambda: _compute_components(study))
    weights = np.array([1, state.nudge1, state.nudge2][: model.df_model + 1])
    maximum = components.max_correlation
    user_r, max_r = _format_correlations(float(components.compute_correlations(weights)), maximum)

    items: dict[str, Item] = {}
    marks = [create_line(_OFFSET_SPAN, (0, maximum), 0, EXPLAINED, width=2.5)]
    for index, (action, symbol, dash) in enumerate(_SLIDERS[: model.df_model], 1):
        offset, unit = float(weights[index]), float(study.y_scale / study.x_scales[index])
        readout = format_number(float(study.coefficients[index]) + offset * unit, unit)
        hint = f"for {get_plain_text(get_term_label(study, study.terms[index - 1], 20))}"
        items[action] = Controls([Slider(action, f"Your {symbol}", *_OFFSET_SPAN, 0.01, offset, readout, hint)])
        grid_weights = np.tile(weights, (len(_OFFSET_GRID), 1))
        grid_weights[:, index] = _OFFSET_GRID
        curve = components.compute_correlations(grid_weights)
        marks.append(create_path(_OFFSET_GRID, curve, MUTED, f"moving {symbol}", 2, dash))
    marks += [
        create_markers(weights[1:], [user_r.value] * (len(weights) - 1), YOURS, "yours", 13),
        create_labels([-MAX_SLOPE_OFFSET], [np.nan_to_num(maximum)], ["least squares"], EXPLAINED, "top right", 14),
    ]

    span = study.cache.get_or_create("y_span", lambda: study.compute_span(study.y, Y_SPAN))
    variable = study.variables[study.y_name]
    axes = (
        create_axis(variable._replace(name="Your ŷ").label, span, is_date=variable.is_date),
        create_column_axis(study, study.y_name, span),
    )
    predictions = components.mean_y + study.y_scale * (weights @ components.drawn_values)
    points = [create_markers(predictions, study.y[study.drawn_rows])]
    description = t"The correlation of y with your ŷ is {user_r}. Least squares reaches {max_r}."
    return items | {
        "mix_button": Controls([Button("best", "Use least squares", is_disabled=not weights[1:].any())]),
        "mix_cloud": create_figure("y against your ŷ", description, *axes, points),
        "mix_curve": create_figure("", description, *_CURVE_AXES, marks),
        "mix_numbers": create_text(
            r"$$\text{Cor}(y, \text{your } \hat{y}) = \class{yours}{@your_r}$$"
            r"$$\text{Cor}(y, \hat{y}) = \class{explained}{@r}$$"
            r"$$\text{Cor}(y, \hat{y})^2 = @r_times_r$$$$R^2 = @mix_r_squared$$",
            your_r=user_r,
            r=max_r,
            r_times_r=format_ratio(maximum**2, _CONSTANT_FIT),
            mix_r_squared=format_ratio(model.r_squared),
        ),
    }


def reset_slope_offsets(context: LessonContext, _: None) -> MultipleRegressionState:
    return replace(context.state, nudge1=0.0, nudge2=0.0)


SECTION = Section(
    "mix",
    render_user_coefficients,
    create_row(
        create_card("mix_cloud"),
        create_card("mix_curve"),
        create_card("nudge1", "nudge2", "mix_button", "mix_numbers"),
        height=23,
    ),
    "Can you beat least squares?",
    "Mix the predictors your own way, and try to raise the correlation of $y$ with your $\\hat{y}$. Doubling or "
    "halving every slope ties with least squares, but nothing beats it. The best correlation, squared, is $R^2$.",
)
