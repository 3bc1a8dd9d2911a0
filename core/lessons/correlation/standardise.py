"""The transition from the data's units to z-scores, where the slope is r.

The values may pass through many powers of ten, which no fixed axis can show. The figure therefore has hidden axes
with constant ranges, and draws its own grid and tick labels.
"""

import math
from typing import NamedTuple

import numpy as np

from ...components.readouts import get_entered_digits
from ...components.sample import get_sample
from ...components.sliders import create_correlation_slider
from ...framework.axes import create_hidden_axis
from ...framework.controls import Controls, Slider
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace, create_labels, create_line, create_path, scale_markers
from ...framework.numbers import Readout, compute_ratio_decimals, format_number, format_percent, format_ratio
from ...framework.palette import EXPLAINED, GRID, INK, MUTED, RULE, YOURS
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import create_table_text, create_text
from ...stats.arrays import Floats
from ...stats.products import CentredVariable, DeviationProducts
from .marks import create_transformed_markers
from .readouts import format_r, get_operand_precision, get_precision
from .state import CorrelationState
from .transform import create_stretch_sliders, get_transformed_points

_HALF_WIDTH, _HALF_HEIGHT = 8.0, 4.2  # in figure coordinates
_HEADLINE = (
    '<p class="headline"><span class="explained">slope = @standard_slope</span><span><i>r</i> = @standard_r</span></p>'
)
_FORMULA = (
    r"$$\class{explained}{b} = r \, \frac{s_y}{s_x} = @rule_r \times \frac{@rule_sd_y}{@rule_sd_x} = @rule_slope$$"
)


class _AxisMapping(NamedTuple):
    """Maps a partly standardised variable to figure coordinates: `mean` to `centre`, and one `sd` to `sd_length`."""

    mean: float
    sd: float
    centre: float
    sd_length: float

    def map_values(self, values: Floats) -> Floats:
        return self.centre + (values - self.mean) * (self.sd_length / self.sd)

    def compute_ticks(self, half_range: float) -> tuple[Floats, list[Readout]]:
        """Return the positions and labels of round values within ±`half_range`, spaced to fit their labels."""
        unit_length = self.sd_length / self.sd
        power = 10.0 ** math.floor(math.log10(1.4 / unit_length))
        min_spacing = 0.9 + 0.12 * len(f"{self.mean / power:.0f}")
        step = power * next((k for k in (1, 2, 5, 10, 20) if k * power * unit_length >= min_spacing), 50)
        values = (np.arange(-10, 11) + float(round(self.mean / step))) * step
        positions = self.map_values(values)
        is_visible = (positions > 0.8 - half_range) & (positions < half_range - 0.5)
        return positions[is_visible], [format_number(value, step, 1) for value in values[is_visible].tolist()]


def render_standardise(context: Context[CorrelationState]) -> Items:
    progress, (start, *means) = context.state.standardise, get_transformed_points(context)
    description: Content
    if reason := start.undefined_reason:  # the sliders stay, since a drag of Stretch y passes through 0
        slope, r = format_number(start.slope, reason=reason), format_r(start)
        precision = get_precision(context)
        mean_x, mean_y = format_number(means[0], precision.x_scale), format_number(means[1], precision.y_scale)
        sd_x, sd_y = format_number(start.x.sd), format_number(start.y.sd)
        formula = create_text("<p>A z-score divides by the SD, which here is 0.</p>")
        description, hint = f"No z-scores, since {reason}.", "needs an SD above 0"
        marks = [create_labels([0], [0], [description], MUTED, size=17)]
    else:
        x, y = _compute_mappings(context)
        current = DeviationProducts(CentredVariable(start.x.z_scores * x.sd), CentredVariable(start.y.z_scores * y.sd))
        slope, formula_slope = (  # with the digits of r, so that the two read the same for z-scores
            format_number(value, y.sd / x.sd, compute_ratio_decimals(start.r) + 1, signed=True)
            for value in (current.slope, start.r * y.sd / x.sd)
        )
        x_digits, y_digits = get_entered_digits(get_sample(context))
        mean_x, mean_y = format_number(x.mean, x.sd, x_digits), format_number(y.mean, y.sd, y_digits)
        r = format_r(current)
        digits = get_operand_precision(context).digits
        sd_x, sd_y = format_number(current.x.sd, digits=digits), format_number(current.y.sd, digits=digits)
        formula = create_text(
            _FORMULA, rule_r=format_ratio(start.r), rule_sd_y=sd_y, rule_sd_x=sd_x, rule_slope=formula_slope
        )
        description = t"The points {format_percent(progress)} of the way to z-scores, with slope {slope} and r {r}."
        hint, marks = _describe_step(progress), _create_marks(context, x, y, current.slope)
    slider = Slider("standardise", "Standardise", 0, 1, 0.01, progress, format_percent(progress), hint)
    axes = create_hidden_axis((-_HALF_WIDTH, _HALF_WIDTH)), create_hidden_axis((-_HALF_HEIGHT, _HALF_HEIGHT))
    return {
        "standard_slider": Controls([slider]),
        "standard_others": Controls([create_stretch_sliders(context)[1], create_correlation_slider(context)]),
        "standard": create_figure("", description, *axes, marks),
        "standard_slope": create_text(_HEADLINE, standard_slope=slope, standard_r=r),
        "standard_table": create_table_text("standard", ("", "Mean", "SD"), [["x", mean_x, sd_x], ["y", mean_y, sd_y]]),
        "standard_formula": formula,
    }


def _describe_step(progress: float) -> str:
    if progress <= 0.5:
        return "1. subtract the means"
    return "2. divide by the SDs" if progress < 1 else "done: the slope is r"


def _compute_mappings(context: Context[CorrelationState]) -> list[_AxisMapping]:
    """Return the mappings of x and y. `standardise` subtracts the means up to 0.5, and then divides by the SDs.

    At 0 the figure has the data's own proportions and offsets, clamped so that the points fit.
    """
    progress, (start, mean_x, mean_y) = context.state.standardise, get_transformed_points(context)
    mean_factor, sd_exponent = max(1 - 2 * progress, 0.0), min(2 - 2 * progress, 1.0)
    max_z = max(np.abs(start.y.z_scores).max(), np.abs(start.x.z_scores).max() * _HALF_HEIGHT / _HALF_WIDTH)
    unit, usable_height = math.sqrt(start.x.sd * start.y.sd), _HALF_HEIGHT - 0.25
    initial_length, final_length = usable_height / (1.2 + 1.4 * max_z), min(1.3, usable_height / max_z)
    mappings = []
    for sd, mean in ((start.x.sd, mean_x), (start.y.sd, mean_y)):
        centre = initial_length * min(max(mean / unit, -1.2), 1.2)
        sd_length = initial_length * min(max(sd / unit, 0.7), 1.4)
        sd_length = final_length * (sd_length / final_length) ** sd_exponent
        mappings.append(_AxisMapping(mean * mean_factor, sd**sd_exponent, centre * mean_factor, sd_length))
    return mappings


def _create_grid_lines(x_positions: Floats, y_positions: Floats, colour: str, width: float) -> Trace:
    """Return lines that end before the tick labels, where they would look like minus signs."""
    segments = [[(x, 0.7 - _HALF_HEIGHT), (x, _HALF_HEIGHT)] for x in x_positions]
    segments += [[(1 - _HALF_WIDTH, y), (_HALF_WIDTH, y)] for y in y_positions]
    vertices = np.array([[*segment, (np.nan, np.nan)] for segment in segments]).reshape(-1, 2)
    return create_path(vertices[:, 0], vertices[:, 1], colour, width=width)


def _create_grid(x: _AxisMapping, y: _AxisMapping) -> list[Trace]:
    (x_ticks, x_labels), (y_ticks, y_labels) = x.compute_ticks(_HALF_WIDTH), y.compute_ticks(_HALF_HEIGHT)
    x_origin, y_origin = (axis.map_values(np.zeros(1)).clip(-2 * _HALF_WIDTH, 2 * _HALF_WIDTH) for axis in (x, y))
    return [
        _create_grid_lines(x_ticks, y_ticks, GRID, 1),
        _create_grid_lines(x_origin, y_origin, RULE, 1.5),
        create_labels(x_ticks, [-_HALF_HEIGHT] * len(x_ticks), x_labels, MUTED, "top center", 13, is_axis=True),
        create_labels([-_HALF_WIDTH] * len(y_ticks), y_ticks, y_labels, MUTED, "middle right", 13, is_axis=True),
    ]


def _create_marks(context: Context[CorrelationState], x: _AxisMapping, y: _AxisMapping, slope: float) -> list[Trace]:
    sample, start = get_sample(context), get_transformed_points(context).products
    point_x = x.centre + x.sd_length * sample.select_drawn(start.x.z_scores)
    point_y = y.centre + y.sd_length * sample.select_drawn(start.y.z_scores)
    rise, digits = slope * x.sd, compute_ratio_decimals(start.r)
    end_x, end_y = x.centre + x.sd_length, y.centre + rise / y.sd * y.sd_length
    figure_slope = (end_y - y.centre) / x.sd_length
    run_label, rise_label = format_number(x.sd, digits=digits), format_number(rise, y.sd, digits)
    run_position = "bottom center" if rise >= 0 else "top center"
    title_prefix = "z-score of " if context.state.standardise == 1 else ""
    x_range = -_HALF_WIDTH, _HALF_WIDTH
    return [
        *_create_grid(x, y),
        *scale_markers(create_transformed_markers(sample, point_x, point_y), opacity_factor=0.5),
        create_line(x_range, (x.centre, y.centre), figure_slope, EXPLAINED, name="fitted line", width=3.5),
        create_path(
            [x.centre, end_x, end_x], [y.centre, y.centre, end_y], YOURS, "one SD across, and the line’s rise", 3.5
        ),
        create_labels([(x.centre + end_x) / 2], [y.centre], [run_label], YOURS, run_position, 17),
        create_labels([end_x], [(y.centre + end_y) / 2], [rise_label], YOURS, "middle right", 17),
        create_labels([_HALF_WIDTH], [0.5 - _HALF_HEIGHT], [f"{title_prefix}x"], INK, "top left"),
        create_labels([1 - _HALF_WIDTH], [_HALF_HEIGHT], [f"{title_prefix}y"], INK, "bottom right"),
    ]


SECTION = Section(
    "standardise",
    render_standardise,
    create_row(
        create_card("standard", grow=1.35),
        create_column(
            create_card("standard_slider", "standard_slope", "standard_table", grow=0),
            create_column("standard_formula", style="card centred"),
            create_card("standard_others", grow=0),
        ),
        height=24,
    ),
    "Standardise, and the slope is r",
    "Start from the points as shifted and stretched above. Subtract the means and divide by the SDs to get z-scores. "
    "One SD further along $x$, the line is $r$ SDs further along $y$.",
)
