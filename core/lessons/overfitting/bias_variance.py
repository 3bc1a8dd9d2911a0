"""The expected test MSE as the sum of bias², variance and irreducible error, estimated from many samples."""

import numpy as np

from ...framework.controls import Controls
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace, create_area, create_markers, create_path, create_rectangles
from ...framework.numbers import format_count, format_sum
from ...framework.palette import EXPLAINED, RULE, TRUTH, apply_opacity
from ...framework.scene import Context, Items, Section
from ...framework.text import ROUNDED_MARK, create_text
from ...stats.arrays import Floats
from .marks import (
    CURVE_AXES,
    DEGREES,
    ERROR_AXES,
    MSE_SCALE,
    TEST_COLOUR,
    TRUE_CURVE,
    TRUE_MEAN,
    create_degree_highlight,
    create_overflow_label,
    format_mse,
)
from .simulation import X_GRID, evaluate_on_grid, get_models
from .state import OverfittingState, create_sliders

_DRAWN_COUNT = 20  # the title states this number
_FITS_X = np.tile(np.append(X_GRID[::2], np.nan), _DRAWN_COUNT)
_BIAS_X = np.append(X_GRID, X_GRID[::-1])
_SUM = (  # a headline wraps, and a small bias² gives all four numbers up to seven digits
    '<p class="headline"><span>expected MSE @expected</span>'
    '<span>= <span class="truth">bias² @bias_squared</span></span>'
    '<span>+ <span class="explained">variance @variance</span></span>'
    f'<span>+ <span class="muted">irreducible @irreducible</span></span></p>{ROUNDED_MARK}'
)
_CHECK = (
    "<p>Bias² and variance make up the <b>reducible</b> error: a better model or more data can shrink them. "
    "No model shrinks the <b>irreducible</b> σ² = Var(<i>ε</i>).</p>"
    "<p>A check: on fresh test points the 1,000 fits average <b>@measured</b>. Any gap is chance.</p>"
)


def render_bias_variance(context: Context[OverfittingState]) -> Items:
    state = context.state
    models, noise, index = get_models(state), state.noise, state.degree - 1
    bias_squared, variance = models.compute_bias_squared(noise)[1:], models.compute_variance(noise)[1:]
    noise_variance, mean_test_mse = noise * noise, models.compute_test_mse(noise).mean(axis=0)[1:]
    terms = float(bias_squared[index]), float(variance[index]), noise_variance
    sums = format_sum(sum(terms), *terms, scale=MSE_SCALE, min_digits=1)
    bias_readout, variance_readout, noise_readout = sums.terms
    degree, best_degree = format_count(state.degree), format_count(int((bias_squared + variance).argmin()) + 1)
    bars = [
        create_degree_highlight(state.degree, 0.48),
        *_create_stacked_bars(noise_variance, variance, bias_squared),
        create_markers(DEGREES, mean_test_mse, TEST_COLOUR, "measured", 9, "square"),
        create_overflow_label(DEGREES, mean_test_mse),
    ]
    return {
        "part_sliders": Controls(create_sliders(state)),
        "refits": create_figure(
            "20 of the 1,000 fits",
            t"Fits of degree {degree} have variance {variance_readout} about their average, "
            t"whose squared bias is {bias_readout}.",
            *CURVE_AXES,
            _create_fit_marks(models.compute_coefficients(noise, state.degree + 1)),
        ),
        "parts": create_figure(
            "Test error in parts",
            t"Stacked parts for each degree. Their sum is {sums.total} at degree {degree}, "
            t"and lowest at degree {best_degree}.",
            *ERROR_AXES,
            bars,
        ),
        "part_sum": create_text(
            _SUM,
            expected=sums.total,
            bias_squared=bias_readout,
            variance=variance_readout,
            irreducible=noise_readout,
            rounded=sums.mark,
        ),
        "part_check": create_text(_CHECK, measured=format_mse(mean_test_mse[index])),
    }


def _create_fit_marks(coefficients: Floats) -> list[Trace]:
    """Return the first fits, the mean of all fits and its bias. `coefficients` has shape (samples, degree + 1)."""
    mean_fit = evaluate_on_grid(coefficients.mean(axis=0))
    fits = np.column_stack([evaluate_on_grid(coefficients[:_DRAWN_COUNT])[:, ::2], np.full(_DRAWN_COUNT, np.nan)])
    return [
        create_area(_BIAS_X, np.concatenate([mean_fit, TRUE_MEAN[::-1]]), TRUTH, "bias", 0.25),
        create_path(_FITS_X, fits.ravel(), apply_opacity(EXPLAINED, 0.35), width=1),
        create_path(X_GRID, mean_fit, EXPLAINED, "average fit", 3.5),
        TRUE_CURVE,
    ]


def _create_stacked_bars(noise_variance: float, variance: Floats, bias_squared: Floats) -> list[Trace]:
    left, right, subtotal = DEGREES - 0.33, DEGREES + 0.33, noise_variance + variance
    total = subtotal + bias_squared
    return [
        create_rectangles(left, 0, right, noise_variance, RULE, name="irreducible", opacity=0.7),
        create_rectangles(left, noise_variance, right, subtotal, EXPLAINED, name="variance", opacity=0.9),
        create_rectangles(left, subtotal, right, total, TRUTH, name="bias²", opacity=0.4, outline_width=1.5),
    ]


SECTION = Section(
    "parts",
    render_bias_variance,
    create_column(
        "part_sliders",
        create_row(*(create_card(create_row(name, height=23)) for name in ("refits", "parts")), grow=0),
        create_card("part_sum", "part_check", grow=0),
    ),
    "Where test error comes from",
    "Keep the evenly spaced <i>x</i>, redraw the noise, and refit, a thousand times. A stiff model misses in the "
    "same way every time: <b>bias</b>. A flexible one follows the noise, and misses in a new way every time: "
    "<b>variance</b>. No test point lies outside the training range.",
)
