"""The section on errors, residuals and omitted-variable bias. It always uses the example."""

import math

import numpy as np

from ...framework.axes import create_axis, create_hidden_axis, create_ticks
from ...framework.controls import Button, Controls, create_toggle
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_row
from ...framework.marks import create_area, create_markers, create_path, create_rectangles
from ...framework.numbers import format_count, format_number, format_sum
from ...framework.palette import EXPLAINED, RESIDUAL, RULE, TRUTH
from ...framework.phrases import Cell
from ...framework.scene import Items, Section
from ...framework.text import Text, create_table_text, create_text
from ...stats.arrays import Floats
from ...stats.fit import fit
from .example import CORRELATED_PAIR, EXAMPLE_DESCRIPTION, TRUE_INTERCEPT, TRUE_SLOPES, compute_error_sd, get_example
from .selection import LessonContext
from .study import Study
from .toolbar import create_example_badge, get_example_title

_BAR_COUNT = 12
_MIN_BAR_RADIUS = 3.5
_Z_GRID = np.linspace(-4, 4, 49)
_NORMAL_CURVE = np.exp(-_Z_GRID * _Z_GRID / 2)
_UNBIASED = "<p>Here $E[ε | X] = 0$, so the second part averages 0 over many samples: $b$ is <b>unbiased</b>.</p>"
_BIASED = "<p>Now x2 hides in $ε$ and moves with x1, so $E[ε | X]$ is not 0: $b$ is <b>biased</b>.</p>"


def render_errors(context: LessonContext) -> Items:
    state = context.state
    study = get_example(state, CORRELATED_PAIR[:1] if state.omit else CORRELATED_PAIR)
    beta = np.array([TRUE_INTERCEPT, *(TRUE_SLOPES[name] for name in study.predictors)])
    errors = study.y - study.model.design_matrix @ beta
    controls = [create_toggle("omit", "Leave out x2", state.omit), Button("new_sample", "New sample")]
    return {
        "error_badge": create_example_badge(context),
        "error_controls": Controls(controls),
        "error_bars": _create_bar_figure(context, errors[:_BAR_COUNT], study.model.residuals[:_BAR_COUNT]),
        "error_bell": _create_distribution_figure(context, study),
        "error_formula": create_text(r"$$b = \class{truth}{\beta} + (X'X)^{-1}X'ε$$"),
        "error_table": _create_decomposition_table(study, beta, errors),
        "error_verdict": create_text(_BIASED if state.omit and state.rho else _UNBIASED),
    }


def _create_decomposition_table(study: Study, beta: Floats, errors: Floats) -> Text:
    deviations = fit({name: study.get_column(name) for name in study.predictors}, errors).quick_coefficients
    triples = zip(study.coefficients.tolist(), beta.tolist(), deviations.tolist(), strict=True)
    sums = [format_sum(*triple, scale=1, digits=4, min_digits=1) for triple in triples]
    rows: list[list[Cell]] = [
        [name, *entry.terms, entry.total] for name, entry in zip(study.model.names, sums, strict=True)
    ]
    header = ("Term", r"$\class{truth}{\beta}$", "$(X'X)^{-1}X'ε$", "$b$")
    return create_table_text("stray", header, rows, rounded_mark=max(entry.mark for entry in sums))


def _create_bar_figure(context: LessonContext, errors: Floats, residuals: Floats) -> Figure:
    x, surface = np.arange(1.0, len(errors) + 1), "line" if context.state.omit else "plane"
    error_name = f"error ε, from the true {surface}"
    marks = [
        create_path([0, _BAR_COUNT + 1], [0, 0], RULE, width=1),
        create_rectangles(x - 0.36, 0, x - 0.03, errors, TRUTH, name=error_name, opacity=0.12, outline_width=2),
        create_rectangles(x + 0.03, 0, x + 0.36, residuals, RESIDUAL, name="residual e, from the fit", opacity=0.9),
    ]
    count, difference = format_count(len(x)), format_number(float(np.abs(errors - residuals).max()), 1)
    description = t"In the first {count} rows, the largest difference between error and residual is {difference}."
    radius = max(_MIN_BAR_RADIUS, math.ceil(np.abs([errors, residuals]).max() - 0.4) + 0.5)
    x_axis = create_axis("Row", (0.4, _BAR_COUNT + 0.6), create_ticks(1, 4, 8, 12))
    y_axis = create_axis(f"Distance above the {surface}", (-radius, radius))
    return create_figure(get_example_title(context), description, x_axis, y_axis, marks, expands_y=True)


def _create_distribution_figure(context: LessonContext, study: Study) -> Figure:
    """Return the distribution of b₁ given X. An omitted x2 adds a mean that is linear in x1, and its own variance."""
    state, model, true_slope = context.state, study.model, TRUE_SLOPES["x1"]
    omitted_slope = TRUE_SLOPES["x2"] * state.omit
    mean = true_slope + omitted_slope * state.rho
    error_variance = compute_error_sd(state) ** 2 + omitted_slope**2 * (1 - state.rho * state.rho)
    sd = np.sqrt(error_variance * model.vif[0] / model.n) / study.get_numbers("x1").std()
    marks = [
        create_area(mean + sd * _Z_GRID, _NORMAL_CURVE, EXPLAINED, "b₁ over many samples", outline_width=2),
        create_path([true_slope] * 2, [0, 1.1], TRUTH, "true β₁", dash="dash"),
        create_markers(study.coefficients[1:2], [0.04], EXPLAINED, "this sample", 14),
    ]
    description = (
        t"Over many samples the slope of x1 averages {format_number(mean, 1, 4)}. "
        t"Its true value is {format_number(true_slope, 1, 4)}."
    )
    axes = create_axis("b₁, the slope of x1", (0.0, 2.0)), create_hidden_axis((0, 1.15))
    return create_figure(get_example_title(context), description, *axes, marks)


SECTION = Section(
    "errors",
    render_errors,
    create_row(
        create_card("error_bars"),
        create_card("error_bell"),
        create_card("error_badge", "error_controls", "error_formula", "error_table", "error_verdict"),
        height=24,
    ),
    "Errors you never see",
    "Nature makes $y = X\\beta + ε$. We see only the residuals $e$, which are estimates of the errors $ε$. "
    "This always uses the generated example, where $\\beta$ is known.",
    is_collapsed=True,
    export_status=EXAMPLE_DESCRIPTION,
)
