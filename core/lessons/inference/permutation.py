"""The permutation test, which the page calls the shuffle test, on the selected data."""

import math
from functools import lru_cache

import numpy as np

from ...components.readouts import format_slope
from ...components.sample import Sample, get_sample
from ...components.sliders import create_slope_slider
from ...data.point_model import PointModel
from ...data.sampling import create_rng
from ...errors import InputError
from ...framework.axes import create_axis, create_hidden_axis
from ...framework.controls import Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_line, create_markers, create_path
from ...framework.numbers import Readout, format_count, format_p_value, split_relation
from ...framework.palette import EXPLAINED, RESIDUAL, TOTAL
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.arrays import Booleans, Floats, Indices
from ...stats.fit import fit
from ...stats.moments import sd
from ...stats.permutation import PERMUTATION_COUNT, PermutationTest, find_extreme_slopes
from .marks import create_histogram
from .sliders import disable_on_real_data
from .state import InferenceState
from .validity import require_inference

_MAX_ROWS = 10_000
_COUNT_AXIS = create_hidden_axis((0, 1.05))
_BAR_STYLES = (TOTAL, "less steep"), (RESIDUAL, "at least as steep")
_FORMULA = r"""
<div class="formulas">
$$p = \frac{1 + \text{as steep}}{1 + \text{shuffles}} = \frac{1 + @as_steep}{1 + @shuffles}
= \class{residual}{@shuffle_p}$$
<p>The t-test gives <i>p</i> @t_test_relation @t_test_p. The real pairing counts as one, so a shuffle test never
gives 0. <b>@subset_note</b></p>
</div>
"""


@lru_cache(maxsize=8)
def _create_test(n: int, seed: int) -> PermutationTest:
    return PermutationTest(n, create_rng(seed))


def _select_test_rows(point_model: PointModel) -> Indices | slice:
    """Return all rows, or a uniform random subset. Links depend on its order, which `select_rows` would sort."""
    if (n := len(point_model.x)) <= _MAX_ROWS:
        return slice(None)
    return point_model.cache.get_or_create("permutation_rows", lambda: create_rng(0).permutation(n)[:_MAX_ROWS].copy())


def compute_permuted_slopes(sample: Sample, seed: int) -> Floats:
    """Return the slope of the observed pairing and then of each permutation, of shape (1000,).

    The slope is linear in y, so the sliders only reweight the cached slopes of y's components.
    """
    point_model = sample.point_model
    weights, components = [sample.slope, sample.noise], [point_model.x_deviations, point_model.errors]
    if point_model.shape_offsets is not None:
        weights.append(1.0)
        components.append(point_model.shape_offsets)

    def compute_component_slopes() -> Floats:
        rows = _select_test_rows(point_model)
        x = point_model.x[rows]
        return _create_test(len(x), seed).compute_slopes(x, np.array([component[rows] for component in components]))

    component_slopes = point_model.cache.get_or_create(("permuted_slopes", seed), compute_component_slopes)
    return np.asarray(np.array(weights) @ component_slopes)


def render_permutation_test(context: Context[InferenceState]) -> Items:
    sample, state = get_sample(context), context.state
    require_inference(sample, "shuffle test", "r")
    rows = _select_test_rows(sample.point_model)
    x, y, model = sample.x[rows], sample.y[rows], sample.model
    sd_x, sd_y = sd(x), sd(y)
    subset_note: Content = ""
    if len(x) < sample.n:
        if not sd_x or not sd_y:
            raise InputError(f"No shuffle test: it uses {len(x):,} random rows, and x or y is the same in all of them.")
        model, counts = fit(x, y), (format_count(len(x)), format_count(sample.n))
        subset_note = t"To stay quick, everything here uses a random {counts[0]} of the {counts[1]} rows."
    all_slopes = compute_permuted_slopes(sample, state.seed)
    slopes = all_slopes[: state.shuffles + 1]
    null_sd = sd_y / sd_x / math.sqrt(len(x) - 1)  # the SD of the slope over all permutations
    is_extreme = find_extreme_slopes(slopes, null_sd)[1:]
    extreme_count, shuffle_count = int(is_extreme.sum()), format_count(state.shuffles)

    x_rows, y_rows = _create_test(len(x), state.seed).get_pairing(state.shuffles)
    x_span, centre = sample.view[0], (float(x.mean()), float(y.mean()))
    marks = [
        create_markers(x.take(x_rows), y.take(y_rows)),
        create_line(x_span, centre, model.slope, EXPLAINED, name="line before", width=2.5, dash="dash"),
        create_line(x_span, centre, slopes[-1], TOTAL, name="line after", width=3.5),
    ]
    title = t"Shuffle {shuffle_count}" if state.shuffles else "Not shuffled"
    description = t"This pairing has slope {format_slope(sample, slopes[-1])}."
    slider = Slider("shuffles", "Shuffles", 0, PERMUTATION_COUNT, 1, state.shuffles, shuffle_count)
    relation, t_test_p = split_relation(format_p_value(model.p_values[1], model.why_undefined("p_values")))
    axis_end, observed_slope = _compute_axis_end(sample, all_slopes), format_slope(sample, model.slope)
    return {
        "shuffle_sliders": Controls([slider, disable_on_real_data(sample, create_slope_slider(context))]),
        "shuffled": create_figure(title, description, *sample.create_axes(), marks),
        "shuffled_slopes": _create_slope_histogram(slopes[1:], is_extreme, observed_slope, null_sd, axis_end),
        "shuffle_reading": create_text(
            _FORMULA,
            as_steep=format_count(extreme_count),
            shuffles=shuffle_count,
            shuffle_p=format_p_value((1 + extreme_count) / (1 + state.shuffles)),
            t_test_relation=relation,
            t_test_p=t_test_p,
            subset_note=subset_note,
        ),
    }


def _compute_axis_end(sample: Sample, slopes: Floats) -> float:
    """Return the end of a symmetric axis that holds all `slopes` and a label.

    For generated data it changes in steps of a factor of 1.5, since a redraw of the axis costs more than a frame.
    """
    end = 1.2 * float(np.abs(slopes).max()) or sample.slope_scale
    return end if sample.dataset else 1.5 ** math.ceil(math.log(end, 1.5))


def _create_slope_histogram(
    slopes: Floats, is_extreme: Booleans, observed_slope: Readout, null_sd: float, axis_end: float
) -> Figure:
    """Return the permuted `slopes` on a vertical axis in the slope's units, which only widens during a drag."""
    slope, bin_width = observed_slope.value, max(0.25 * null_sd, axis_end / 40)
    label_position = "bottom left" if slope < 0 else "top left"
    marks = [
        *create_histogram(slopes, is_extreme, 0, bin_width, _BAR_STYLES, is_horizontal=True),
        create_path([0, 1.05], [-slope, -slope], RESIDUAL, width=1.5, dash="dot"),
        create_path([0, 1.05], [slope, slope], EXPLAINED, width=3),
        create_labels([1.04], [slope], [t"real slope {observed_slope}"], EXPLAINED, label_position, 17),
    ]
    counts = format_count(int(is_extreme.sum())), format_count(len(slopes))
    description = t"Shuffles at least as steep as the real slope, {observed_slope}: {counts[0]} of {counts[1]}."
    slope_axis = create_axis("slope", (-axis_end, axis_end))
    return create_figure("Slopes so far", description, _COUNT_AXIS, slope_axis, marks, expands_y=True)


_CARDS = [create_card(create_row(figure_name, height=24)) for figure_name in ("shuffled", "shuffled_slopes")]
SECTION = Section(
    "shuffle",
    render_permutation_test,
    create_column("shuffle_sliders", create_row(*_CARDS, grow=0), create_card("shuffle_reading", grow=0)),
    "Shuffle your own data",
    "If <i>x</i> and <i>y</i> have no link, any <i>y</i> could have come with any <i>x</i>. So pair them at "
    "random, refit, and count how often the slope is as steep as the real one, up or down. This needs "
    "independent points, but no normal curve.",
)
