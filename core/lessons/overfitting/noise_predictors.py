"""R², adjusted R² and test R² of one real predictor plus predictors of pure noise."""

from functools import lru_cache

import numpy as np

from ...data.sampling import create_rng
from ...framework.axes import create_axis, create_ticks
from ...framework.controls import Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_area, create_labels, create_markers, create_path
from ...framework.numbers import Readout, format_count, format_number, format_ratio
from ...framework.palette import EXPLAINED, MUTED, TOTAL, YOURS
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.arrays import Floats
from ...stats.nested_models import NestedModels
from ...strings import pluralize
from .marks import MSE_SCALE, TEST_COLOUR
from .simulation import TEST_POINT_COUNT
from .state import MAX_NOISE_PREDICTORS, OverfittingState, create_noise_slider

TRAINING_ROW_COUNT, TRUE_SLOPE = 60, 0.5

_SAMPLE_COUNT = 200  # the title states this number
_MIN_SCORE = -1.05  # the start of the axis
_PREDICTOR_COUNTS = np.arange(MAX_NOISE_PREDICTORS + 1.0)
_X_END = MAX_NOISE_PREDICTORS + 1
_AXES = (
    create_axis("noise predictors", (-1, _X_END)),
    create_axis("R²", (_MIN_SCORE, 1.05), create_ticks(-1, -0.5, 0, 0.5, 1)),
)
_NEGATIVE_REGION = (
    create_area([-1, _X_END, _X_END, -1], [0, 0, -2, -2], MUTED, opacity=0.08),
    create_labels([0], [-0.15], ["worse than guessing ȳ"], MUTED, "middle right", 14),
)
_SCORE_STYLES = (
    ("R²", EXPLAINED, "solid", "circle"),
    ("adjusted R²", TOTAL, "dash", "diamond"),
    ("test R²", TEST_COLOUR, "dot", "square"),
)
_FORMULAS = r"""
<div class="formulas">
$$R^2 = 1 - \frac{\text{MSE}}{\text{Var}(y)} = 1 - \frac{@junk_mse}{@junk_variance} = \class{explained}{@r_squared}$$
$$\text{adjusted } R^2 = 1 - @unexplained \times \frac{@total_df}{@residual_df} = @adjusted_r_squared$$
$$\text{test } R^2 = 1 - \frac{@junk_test_mse}{@junk_test_variance} = @test_r_squared$$
</div>
"""


@lru_cache(maxsize=4)
def generate_rows(seed: int) -> tuple[Floats, Floats]:
    """Return the predictors, of shape (rows, 51) with x first, and the standardised errors, of shape (samples, rows).

    The training rows precede the test rows.
    """
    rng, row_count = create_rng(seed), TRAINING_ROW_COUNT + TEST_POINT_COUNT
    return rng.standard_normal((row_count, MAX_NOISE_PREDICTORS + 1)), rng.standard_normal((_SAMPLE_COUNT, row_count))


@lru_cache(maxsize=4)
def _fit_models(seed: int) -> NestedModels:
    predictors, errors = generate_rows(seed)
    design, signal = np.column_stack([np.ones(len(predictors)), predictors]), TRUE_SLOPE * predictors[:, 0]
    n = TRAINING_ROW_COUNT
    return NestedModels(design[:n], signal[:n], errors[:, :n], design[n:], signal[n:], errors[:, n:])


def _format_operand(value: float) -> Readout:
    return format_number(value, MSE_SCALE, min_digits=4)


def render_noise_predictors(context: Context[OverfittingState]) -> Items:
    state = context.state
    count, models = state.junk, _fit_models(state.seed)
    all_training_mse, test_mse = models.compute_training_mse(state.noise), models.compute_test_mse(state.noise)[:, 1:]
    variance, training_mse = all_training_mse[:, :1], all_training_mse[:, 1:]  # the intercept-only MSE is Var(y)
    test_variance, unexplained = models.compute_test_variance(state.noise), training_mse / variance
    total_df, residual_dfs = TRAINING_ROW_COUNT - 1, TRAINING_ROW_COUNT - 2 - _PREDICTOR_COUNTS
    scores = 1 - np.array([unexplained, unexplained * total_df / residual_dfs, test_mse / test_variance[:, None]])
    r_squared, adjusted_r_squared, test_r_squared = map(format_ratio, scores[:, 0, count].tolist())
    slider = Slider("junk", "Noise predictors", 0, MAX_NOISE_PREDICTORS, 1, count, format_count(count))
    return {
        "junk_sliders": Controls([slider, create_noise_slider(state)]),
        "junk_one": _create_score_plot("One sample", scores[:, 0], count),
        "junk_average": _create_score_plot("Average of 200 samples", scores.mean(axis=1), count),
        "junk_formulas": create_text(
            _FORMULAS,
            junk_mse=_format_operand(training_mse[0, count]),
            junk_variance=_format_operand(variance[0, 0]),
            r_squared=r_squared,
            unexplained=_format_operand(unexplained[0, count]),
            total_df=format_count(total_df),
            residual_df=format_count(int(residual_dfs[count])),
            adjusted_r_squared=adjusted_r_squared,
            junk_test_mse=_format_operand(test_mse[0, count]),
            junk_test_variance=_format_operand(test_variance[0]),
            test_r_squared=test_r_squared,
        ),
    }


def _create_score_plot(title: str, scores: Floats, count: int) -> Figure:
    """Return the three `scores`, of shape (3, 51), with markers at `count` noise predictors."""
    marks = [*_NEGATIVE_REGION, create_path([count, count], [-2, 2], YOURS, width=1.5)]
    for values, (name, colour, dash, symbol) in zip(scores, _SCORE_STYLES, strict=True):
        marks += [
            create_path(_PREDICTOR_COUNTS, values, colour, name, 3, dash),
            create_markers([count], [values[count]], colour, "", 12, symbol),
        ]
    r_squared, adjusted, test = map(format_ratio, scores[:, count].tolist())
    overflow_text = t"{test} ↓  " if test.value < _MIN_SCORE else ""
    marks.append(create_labels([count], [-0.95], [overflow_text], TEST_COLOUR, "middle left", 14))
    description = (
        t"With {format_count(count)} noise {pluralize('predictor', count)}, R² is {r_squared}, "
        t"adjusted R² is {adjusted}, and test R² is {test}."
    )
    return create_figure(title, description, *_AXES, marks)


SECTION = Section(
    "junk",
    render_noise_predictors,
    create_column(
        "junk_sliders",
        create_row(*(create_card(create_row(name, height=22)) for name in ("junk_one", "junk_average")), grow=0),
        create_card("junk_formulas", grow=0),
    ),
    "Predictors of pure noise",
    f"A new example: {TRAINING_ROW_COUNT} rows with <i>y</i> = {TRUE_SLOPE}<i>x</i> + noise. Add predictors that are "
    "only random numbers. <i>R</i>² never falls. Adjusted <i>R</i>² charges for each coefficient, and stays about "
    f"level on average. If <i>y</i> has any noise to fit, test <i>R</i>² on {TEST_POINT_COUNT} new rows tends to "
    "sink, and can go below 0. MSE and Var(<i>y</i>) both divide by the number of rows.",
    export_status=f"Simulated: {TRAINING_ROW_COUNT} rows with y = {TRUE_SLOPE} x + noise, "
    f"and {TEST_POINT_COUNT} new rows to test on.",
)
