"""Residuals against fitted values, the Q-Q plot, and influence. Nothing here depends on the lesson's state."""

import math
from functools import lru_cache

import numpy as np

from ...components.sample_marks import create_row_highlight
from ...data.generator import MAX_POINTS
from ...errors import InputError
from ...framework.axes import Range, create_axis, pad_range
from ...framework.figures import Figure, create_figure
from ...framework.marks import create_line, create_markers, create_path
from ...framework.numbers import format_count, format_number, format_ratio
from ...framework.palette import EXPLAINED, MUTED
from ...framework.phrases import Content
from ...framework.scene import Items
from ...framework.text import Text, create_text
from ...stats.arrays import Floats, Indices
from ...stats.distributions import compute_normal_quantile
from ...strings import pluralize
from .example import Y_SPAN
from .study import Study

_STANDARDISED = "Standardised residual"
_EXAMPLE_RADIUS = 4.4
_TAIL_LENGTH = 500


def create_diagnostics(study: Study) -> Items:
    """Return the three figures and their notes. Raises InputError if no standardised residual is defined."""
    model = study.model
    if not np.isfinite(model.standardised_residuals).any():
        raise InputError(f"There is nothing to check ({model.why_undefined('standardised_residuals')}).")
    span = _compute_residual_span(study, model.standardised_residuals, 0.2)
    influence, influence_note = create_influence_plot(study, span)
    return {
        "check_fitted": create_residual_plot(study),
        "check_quantiles": create_quantile_plot(study, span),
        "check_influence": influence,
        "fitted_note": create_text(
            "<p>Hope for an even band. A bend suggests a missing curve; a fan, unequal spread.</p>"
        ),
        "quantiles_note": create_text(
            "<p>Normal errors follow the line. Ends that peel away suggest skew or outliers.</p>"
        ),
        "influence_note": influence_note,
    }


def _compute_residual_span(study: Study, residuals: Floats, padding: float) -> Range:
    """Return a range that holds `residuals`. The example's is constant until they exceed it."""
    low, high = float(np.nanmin(residuals)), float(np.nanmax(residuals))
    if not study.is_example:
        return pad_range(min(low, 0), max(high, 0), padding)
    radius = _EXAMPLE_RADIUS * math.ceil(2 * max(-low, high, _EXAMPLE_RADIUS) / _EXAMPLE_RADIUS) / 2
    return -radius, radius


def create_residual_plot(study: Study) -> Figure:
    model, rows, variable = study.model, study.drawn_rows, study.variables[study.y_name]
    span, largest = study.compute_span(model.fitted, Y_SPAN), format_number(float(np.abs(model.residuals).max()))
    return create_figure(
        "Residuals against fitted",
        t"Residuals against fitted values. The largest is {largest} from the fit.",
        create_axis(variable._replace(name="Fitted value").label, span, is_date=variable.is_date),
        create_axis("Residual", _compute_residual_span(study, model.residuals, 0.125)),
        [create_markers(model.fitted[rows], model.residuals[rows]), create_line(span, (0, 0), 0, EXPLAINED, width=2)],
        expands_y=study.is_example,
    )


@lru_cache(maxsize=16)
def _compute_plotting_positions(n: int) -> tuple[Indices, Floats]:
    """Return the ranks to draw among `n`, and their normal quantiles. Above MAX_POINTS, the middle is thinned."""
    ranks = np.arange(n)
    if n > MAX_POINTS:
        middle = np.linspace(_TAIL_LENGTH, n - _TAIL_LENGTH - 1, MAX_POINTS - 2 * _TAIL_LENGTH).astype(np.intp)
        ranks = np.concatenate([ranks[:_TAIL_LENGTH], middle, ranks[-_TAIL_LENGTH:]])
    return ranks, compute_normal_quantile((ranks + 0.5) / n)


def create_quantile_plot(study: Study, y_span: Range) -> Figure:
    residuals = study.model.standardised_residuals
    ordered = np.sort(residuals[np.isfinite(residuals)])
    ranks, quantiles = _compute_plotting_positions(len(ordered))
    radius = _EXAMPLE_RADIUS if study.is_example else max(1.15 * float(quantiles[-1]), 3)
    low, high, expected = (format_number(float(value), 1) for value in (ordered[0], ordered[-1], quantiles[-1]))
    description = t"Standardised residuals run from {low} to {high}. Normal ones would reach about ±{expected}."
    marks = [create_markers(quantiles, ordered[ranks]), create_line((-radius, radius), (0, 0), 1, EXPLAINED, width=2)]
    axes = create_axis("Normal quantile", (-radius, radius)), create_axis(_STANDARDISED, y_span)
    return create_figure("Normal Q-Q", description, *axes, marks, expands_y=study.is_example)


def create_influence_plot(study: Study, y_span: Range) -> tuple[Figure, Text]:
    """Return standardised residuals against leverage, and a note on the row with the largest Cook's distance."""
    model, rows = study.model, study.drawn_rows
    mean_leverage, residuals = len(study.coefficients) / model.n, model.standardised_residuals
    x = model.leverage / mean_leverage
    x_max = 8.0 if study.is_example else max(3.0, 1.12 * float(x.max()))
    index = int(np.nanargmax(model.cooks_distance))
    row_number = int(np.flatnonzero(model.kept)[index]) + 1
    h = np.geomspace(0.02 * mean_leverage, min(x_max * mean_leverage, 1), 40)
    bound = np.sqrt(4 * mean_leverage * (1 - h) / h)  # where D = r² h / (p (1 - h)) equals 4 / n
    contour = np.r_[h, np.nan, h] / mean_leverage, np.r_[bound, np.nan, -bound]
    position = "middle left" if x[index] > x_max / 2 else "middle right"
    marks = [
        create_markers(x[rows], residuals[rows]),
        create_path(*contour, MUTED, "Cook’s D = 4/n", 1.5, "dash"),
        *create_row_highlight(float(x[index]), float(residuals[index]), row_number, position),
    ]
    distance, row = format_number(float(model.cooks_distance[index])), format_count(row_number)
    advice: Content = "No point lies beyond the dashes."
    if undefined_count := int(np.isnan(residuals).sum()):
        advice = t"Not drawn: {format_count(undefined_count)} {pluralize('row', undefined_count)} with leverage 1."
    elif distance.value > 4 / model.n:
        advice = "Look at any point beyond the dashes."
    note = create_text(
        "<p>@subject @cook_row moves the fit most: leverage <b>@leverage</b>, Cook’s distance <b>@cooks_distance</b>. "
        "@advice</p>",
        subject="Of those drawn, row" if undefined_count else "Row",
        cook_row=row,
        leverage=format_ratio(float(model.leverage[index])),
        cooks_distance=distance,
        advice=advice,
    )
    description = t"Standardised residuals against leverage. Row {row} has the largest Cook’s distance, {distance}."
    axes = create_axis("Leverage ÷ its average", (0, x_max)), create_axis(_STANDARDISED, y_span)
    return create_figure("Influence", description, *axes, marks, expands_y=study.is_example), note
