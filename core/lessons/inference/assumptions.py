"""Four populations with slope 0 that each violate one assumption, and the error rates of the test and the bands."""

import math
from functools import lru_cache

import numpy as np

from ...data.sampling import create_rng
from ...framework.axes import create_axis, create_ticks
from ...framework.controls import Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_markers, create_path
from ...framework.numbers import ALPHA, Readout, format_percent
from ...framework.palette import EXPLAINED, RESIDUAL, TRUTH
from ...framework.scene import Context, Item, Items, Section
from ...framework.text import create_table_text
from ...stats.arrays import Floats
from ...stats.batch import SampleBatch
from ...stats.distributions import compute_critical_value
from ...stats.fit import fit
from .marks import create_band
from .sampling_distribution import EXPORT_STATUS, MAX_X, REDRAW_BUTTON, SAMPLE_COUNT
from .state import InferenceState

VIOLATIONS = {"curve": "A curve", "wave": "Linked errors", "fan": "A fan", "skew": "Skewed errors"}

_SAMPLE_SIZE = 40
_BAND_LEVEL = 1 - ALPHA  # this section has no Confidence slider
_NOMINAL_RATES = (
    ("False alarms", format_percent(ALPHA)),
    ("Mean in inner band", format_percent(_BAND_LEVEL)),
    ("New y in outer band", format_percent(_BAND_LEVEL)),
)
_X_GRID = np.linspace(-MAX_X, MAX_X, 21)
_AXES = create_axis("x", (-2.15, 2.15), create_ticks(-2, 0, 2)), create_axis("y", (-5.5, 5.5), create_ticks(-4, 0, 4))


def _compute_parabola(x: Floats) -> Floats:
    """Return a parabola whose mean and least-squares slope over the range of x are both 0."""
    return x * x - MAX_X * MAX_X / 3


@lru_cache(maxsize=4)
def generate_populations(seed: int) -> dict[str, tuple[Floats, SampleBatch]]:
    """Return the columns and the batch of each violation.

    The columns have shape (samples, 3, size + 1): x, normal errors and the violating component. The last point of
    each sample lies at MAX_X, and is left out of the batch to test the prediction band.
    """
    rng, shape = create_rng(seed), (SAMPLE_COUNT, _SAMPLE_SIZE + 1)
    x, errors = rng.uniform(-MAX_X, MAX_X, shape), rng.standard_normal(shape)
    x[:, -1] = MAX_X
    amplitude, phase = rng.rayleigh(size=(SAMPLE_COUNT, 1)), rng.uniform(0, 2 * math.pi, (SAMPLE_COUNT, 1))
    components = {
        "curve": _compute_parabola(x),
        "wave": amplitude * np.cos(1.5 * x + phase),  # standard normal at every x, and correlated between nearby x
        "fan": errors * 3 * ((x + MAX_X) / (2 * MAX_X)) ** 2,
        "skew": rng.standard_exponential(shape) - 1,
    }
    stacks = {violation: np.stack([x, errors, component], axis=1) for violation, component in components.items()}
    return {violation: (columns, SampleBatch(columns[:, :, :-1])) for violation, columns in stacks.items()}


def compute_weights(violation: str, strength: float) -> Floats:
    """Return the weights of the normal errors and of the violating component, for `strength` from 0 to 1."""
    if violation == "curve":
        return np.array([1, 1.3 * strength])
    if violation == "fan":
        return np.array([1 - strength, strength])
    weight = strength * (0.9 if violation == "wave" else 1)
    return np.array([math.sqrt(1 - weight * weight), weight])  # the variance stays 1


def render_assumptions(context: Context[InferenceState]) -> Items:
    state = context.state
    strength, critical_value = state.broken / 100, compute_critical_value(1 - ALPHA, _SAMPLE_SIZE - 2)
    slider = Slider("broken", "How badly broken", 0, 100, 1, state.broken, format_percent(strength))
    items: dict[str, Item] = {"fault_slider": Controls([slider, REDRAW_BUTTON])}
    for violation, (columns, batch) in generate_populations(state.effective_simulation_seed).items():
        weights = compute_weights(violation, strength)
        fits, true_mean = batch.fit(0, weights), _compute_parabola(_X_GRID) * weights[1] * (violation == "curve")
        predictions, new_y = fits.predict(MAX_X), columns[:, 1:, -1] @ weights
        outcomes = (
            np.abs(fits.slopes) > critical_value * fits.standard_errors,
            np.abs(predictions - true_mean[-1]) <= critical_value * fits.compute_prediction_errors(MAX_X),
            np.abs(predictions - new_y) <= critical_value * fits.compute_prediction_errors(MAX_X, new_point=True),
        )
        rates = [format_percent(int(np.count_nonzero(outcome)) / SAMPLE_COUNT, decimals=1) for outcome in outcomes]
        rows = [(*nominal, rate) for nominal, rate in zip(_NOMINAL_RATES, rates, strict=True)]
        items[f"rates_{violation}"] = create_table_text(violation, ("1,000 samples", "Aim", "Got"), rows)
        items[f"fault_{violation}"] = _create_sample_plot(violation, columns[0, :, :-1], weights, true_mean, rates[0])
    return items


def _create_sample_plot(
    violation: str, columns: Floats, weights: Floats, true_mean: Floats, rejection_rate: Readout
) -> Figure:
    """Return one sample, whose `columns` have shape (3, size), with its bands."""
    x, y = columns[0], weights @ columns[1:]
    model = fit(x, y)
    marks = [
        create_band(_X_GRID, *model.prediction_band(_X_GRID, _BAND_LEVEL), RESIDUAL, opacity=0.14),
        create_band(_X_GRID, *model.confidence_band(_X_GRID, _BAND_LEVEL), EXPLAINED, opacity=0.3),
        create_markers(x, y, size=7),
        create_path(_X_GRID, true_mean, TRUTH, "" if violation == "wave" else "true mean", 2.5, "dash"),
    ]
    if violation == "wave":
        order = x.argsort()
        marks.append(create_path(x[order], weights[1] * columns[2, order], RESIDUAL, "shared drift", 2.5, "dot"))
    description = t"One sample and its bands. Of 1,000 such samples, {rejection_rate} give a false alarm."
    return create_figure(VIOLATIONS[violation] if weights[1] else "Mended", description, *_AXES, marks)


_CARDS = [create_card(create_row(f"fault_{violation}", height=18), f"rates_{violation}") for violation in VIOLATIONS]
SECTION = Section(
    "assumptions",
    render_assumptions,
    create_column("fault_slider", create_row(*_CARDS, grow=0)),
    "When the assumptions fail",
    "The test and the bands assume <b>a straight-line mean</b>, <b>independent errors</b>, <b>equal spread</b> and "
    "<b>roughly normal errors</b>. Each population below has slope 0, and the slider breaks one of the four in it. "
    f"You see one sample of {_SAMPLE_SIZE} points with its {_BAND_LEVEL:.0%} bands. The tables count false alarms "
    f"(<i>p</i> &lt; {ALPHA}), and check the bands at <i>x</i> = {MAX_X:g}. Slide to 0% to mend all four.",
    export_status=EXPORT_STATUS,
)
