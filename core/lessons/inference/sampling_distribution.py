"""A thousand samples from a known population: their lines, slopes and intervals."""

from functools import lru_cache

import numpy as np

from ...data.sampling import create_rng
from ...framework.axes import create_axis, create_hidden_axis, create_ticks
from ...framework.controls import Button, Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_markers, create_path, create_segments
from ...framework.numbers import ALPHA, Readout, format_count, format_number, format_percent
from ...framework.palette import EXPLAINED, RESIDUAL, TOTAL, TRUTH, apply_opacity
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.arrays import Booleans, Floats
from ...stats.batch import BatchFit, SampleBatch
from ...stats.distributions import compute_critical_value
from .marks import create_histogram
from .sliders import create_level_slider, format_level
from .state import BETA_RANGE, SIGMA_RANGE, SIZE_RANGE, InferenceState
from .t_test import ALPHA_READOUT

SAMPLE_COUNT = 1000
MAX_X = 2.0  # x is uniform from -MAX_X to MAX_X
EXPORT_STATUS = "Simulated: random samples from a known population."
REDRAW_BUTTON = Button("redraw_simulations", "Draw again")

_DRAWN_COUNT = 50  # the titles state this number
_MAX_SLOPE = 1.5
_SLOPE_AXIS = create_axis("slope", (-_MAX_SLOPE, _MAX_SLOPE), create_ticks(-1, -0.5, 0, 0.5, 1))
_LINE_AXES = create_axis("x", (-MAX_X, MAX_X)), create_axis("y", (-2.5, 2.5))
_LINE_X = np.tile([-MAX_X, MAX_X, np.nan], _DRAWN_COUNT)
_BAR_STYLES = (TOTAL, t"p ≥ {ALPHA_READOUT}"), (EXPLAINED, t"p < {ALPHA_READOUT}")
_SPREAD = (
    '<p class="headline"><span>The slopes’ SD is @slope_spread</span></p>'
    "<p>Each SE estimates this, typically as @typical_error.</p>"
)
_REJECTED = f'<p class="headline explained"><span>@rejected have <i>p</i> &lt; {ALPHA}</span></p><p>@meaning</p>'
_COVERED = (
    '<p class="headline"><span>@covered cover <i class="truth">β</i></span></p>'
    "<p>Of all 1,000 intervals. The aim is @promised.</p>"
)


@lru_cache(maxsize=4)
def generate_columns(seed: int) -> Floats:
    """Return x and the standardised errors, of shape (samples, 2, maximum size). A smaller sample is a prefix."""
    rng, shape = create_rng(seed), (SAMPLE_COUNT, SIZE_RANGE[1])
    errors = rng.standard_normal(shape)
    return np.stack([rng.uniform(-MAX_X, MAX_X, shape), errors], axis=1)


@lru_cache(maxsize=128)
def _create_batch(seed: int, size: int) -> SampleBatch:
    return SampleBatch(generate_columns(seed)[:, :, :size])


def fit_samples(state: InferenceState) -> BatchFit:
    return _create_batch(state.effective_simulation_seed, state.size).fit(state.beta, np.array([state.sigma]))


def render_sampling_distribution(context: Context[InferenceState]) -> Items:
    state = context.state
    beta, df, fits = state.beta, state.size - 2, fit_samples(state)
    slopes, errors = fits.slopes, fits.standard_errors
    margins = compute_critical_value(state.confidence_level, df) * errors
    is_rejected = np.abs(slopes) > compute_critical_value(1 - ALPHA, df) * errors
    is_covered = np.abs(slopes - beta) <= margins
    rejection_rate, coverage = (format_percent(float(mask.mean()), decimals=1) for mask in (is_rejected, is_covered))
    slope_sd = format_number(float(slopes.std(ddof=1)), 0.1)
    sliders = [
        Slider("beta", "True slope β", *BETA_RANGE, 0.01, beta, format_number(beta, 1)),
        Slider("sigma", "True noise σ", *SIGMA_RANGE, 0.01, state.sigma, format_number(state.sigma, 1)),
        Slider("size", "Points per sample", *SIZE_RANGE, 1, state.size, format_count(state.size)),
        create_level_slider(state),
    ]
    rms_error = format_number(float(np.sqrt(np.mean(errors**2))), 0.1)
    meaning = "β is not 0, so these are right: the test’s power." if beta else "β is 0, so all are false alarms."
    drawn = slice(_DRAWN_COUNT)
    return {
        "population": Controls([*sliders, REDRAW_BUTTON]),
        "lines": _create_line_plot(fits, beta, slope_sd),
        "slopes": _create_slope_histogram(slopes, is_rejected, beta, rejection_rate),
        "intervals": _create_interval_plot(slopes[drawn], margins[drawn], is_covered[drawn], beta),
        "spread": create_text(_SPREAD, slope_spread=slope_sd, typical_error=rms_error),
        "rejected": create_text(_REJECTED, rejected=rejection_rate, meaning=meaning),
        "covered": create_text(_COVERED, covered=coverage, promised=format_level(state.confidence_level)),
    }


def _create_line_plot(fits: BatchFit, beta: float, slope_sd: Readout) -> Figure:
    y = np.full((_DRAWN_COUNT, 3), np.nan)
    y[:, 0], y[:, 1] = fits.predict(-MAX_X)[:_DRAWN_COUNT], fits.predict(MAX_X)[:_DRAWN_COUNT]
    marks = [
        create_path(_LINE_X, y.ravel(), apply_opacity(EXPLAINED, 0.3), "fitted", 1),
        create_path([-MAX_X, MAX_X], [-MAX_X * beta, MAX_X * beta], TRUTH, "true", 4, "dash"),
    ]
    description = t"Fitted lines scatter about the true one. All 1,000 slopes have standard deviation {slope_sd}."
    return create_figure("The first 50 lines", description, *_LINE_AXES, marks)


def _create_slope_histogram(slopes: Floats, is_rejected: Booleans, beta: float, rejection_rate: Readout) -> Figure:
    visible_count = int(np.count_nonzero(np.abs(slopes) <= _MAX_SLOPE))
    title = "All 1,000 slopes" if visible_count == SAMPLE_COUNT else t"{format_count(visible_count)} slopes in view"
    marks = [
        *create_histogram(slopes, is_rejected, beta, 0.04, _BAR_STYLES),
        create_path([beta, beta], [0, 1.08], TRUTH, "β", 2.5, "dash"),
    ]
    mean_slope = format_number(float(slopes.mean()), 1)
    description = t"The slopes centre on {mean_slope}, and {rejection_rate} have p below {ALPHA_READOUT}."
    return create_figure(title, description, _SLOPE_AXIS, create_hidden_axis((0, 1.08)), marks)


def _create_interval_plot(slopes: Floats, margins: Floats, is_covered: Booleans, beta: float) -> Figure:
    sample_numbers, marks = np.arange(1.0, _DRAWN_COUNT + 1), []
    for mask, colour, name, size, symbol in (
        (is_covered, TOTAL, "covers", 6, "circle"),
        (~is_covered, RESIDUAL, "misses", 10, "diamond"),
    ):
        marks += [
            create_segments(sample_numbers[mask], (slopes + margins)[mask], 2 * margins[mask], colour),
            create_markers(sample_numbers[mask], slopes[mask], colour, name, size, symbol),
        ]
    marks.append(create_path([0, _DRAWN_COUNT + 1], [beta, beta], TRUTH, "β", 2.5, "dash"))
    description = t"Of the first 50 intervals, {format_count(int(is_covered.sum()))} cover the true slope."
    x_axis = create_axis("sample", (0, _DRAWN_COUNT + 1))
    return create_figure("The first 50 intervals", description, x_axis, _SLOPE_AXIS, marks)


_CARDS = [
    create_card(create_row(figure_name, height=21), create_column(text_name, height=3.2))
    for figure_name, text_name in (("lines", "spread"), ("slopes", "rejected"), ("intervals", "covered"))
]
SECTION = Section(
    "thousand",
    render_sampling_distribution,
    create_column("population", create_row(*_CARDS, grow=0)),
    "A thousand samples",
    "Real life gives you one sample. Here you set a population of your own, <i>y</i> = <i>βx</i> + noise, and see "
    "a thousand. Each gives a line, a test and an interval. Watch how often they mislead.",
    export_status=EXPORT_STATUS,
)
