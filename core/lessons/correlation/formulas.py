"""r by three independent formulas, and from R²."""

import math

from ...components.sample import get_sample
from ...components.sliders import create_correlation_slider, create_noise_slider
from ...framework.axes import create_hidden_axis
from ...framework.controls import Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_rectangles
from ...framework.numbers import format_count, format_number, format_percent
from ...framework.palette import INK, NEGATIVE, POSITIVE
from ...framework.phrases import Content
from ...framework.rounding import MINUS
from ...framework.scene import Context, Items, Section
from ...framework.text import create_texts
from .readouts import (
    format_covariance,
    format_product_total,
    format_r,
    format_sds,
    format_square_totals,
    get_operand_precision,
    get_precision,
)
from .state import CorrelationState, get_products


def _build_template(title: str, *segments: str) -> str:
    """Return one formula that can wrap between its LaTeX `segments`."""
    return f'<h3>{title}</h3><div class="formulas chain">$${"$$$$".join(segments)}$$</div>'


_FORMULAS = {
    "from_covariance": _build_template(
        "1. The covariance over both standard deviations",
        r"r = \frac{s_{xy}}{s_x s_y}",
        r"= \frac{@way_covariance}{@way_sd_x \times @way_sd_y} = @r_from_covariance",
    ),
    "from_sums": _build_template(
        "2. The long form, from the table’s last three sums",
        r"r = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sqrt{\sum (x - \bar{x})^2 \sum (y - \bar{y})^2}}",
        r"= \frac{@way_total}{\sqrt{@way_ss_x \times @way_ss_y}} = @r_from_sums",
    ),
    "from_z": _build_template(
        r"3. The average product of z-scores, such as $z_x = (x - \bar{x}) / s_x$",
        r"r = \frac{\sum z_x z_y}{n - 1}",
        r"= \frac{@z_total}{@z_df} = @r_from_z",
    ),
    "from_r_squared": _build_template(
        "Going back from <i>R</i>² needs the sign of the slope <i>b</i>, as a root is never negative",
        r"r = \text{sign}(b) \sqrt{R^2}",
        r"= @sign \sqrt{@r_squared} = @r_from_r_squared",
    ),
}


def render_formulas(context: Context[CorrelationState]) -> Items:
    sample, products, precision = get_sample(context), get_products(context), get_operand_precision(context)
    (sd_x, sd_y), (ss_x, ss_y) = format_sds(products, precision), format_square_totals(products, precision)
    digits, reason = precision.digits, products.undefined_reason
    slope, r_squared = (0.0, math.nan) if reason else (sample.model.slope, sample.model.r_squared)
    # A square root magnifies the rounding error of a small R², which therefore keeps three significant digits.
    r_squared_scale = 100 * r_squared if 0 < r_squared < 0.01 else 1
    return {
        "ways_sliders": Controls([create_correlation_slider(context), create_noise_slider(context)]),
        "frame": _create_covariance_figure(context),
        **create_texts(
            _FORMULAS,
            way_covariance=format_covariance(products, precision),
            way_sd_x=sd_x,
            way_sd_y=sd_y,
            r_from_covariance=format_r(products),
            way_total=format_product_total(products, precision),
            way_ss_x=ss_x,
            way_ss_y=ss_y,
            r_from_sums=format_r(products, products.r_from_sums),
            z_total=format_number(products.z_total, sample.n - 1, digits, reason),
            z_df=format_count(sample.n - 1),
            r_from_z=format_r(products, products.r_from_z),
            sign=MINUS if slope < 0 else "+",
            r_squared=format_number(r_squared, r_squared_scale, max(digits, 5), reason),
            r_from_r_squared=format_r(products, math.copysign(math.sqrt(r_squared), slope)),
        ),
    }


def _create_covariance_figure(context: Context[CorrelationState]) -> Figure:
    """Return the covariance as an area inside a rectangle of s_x by s_y, of which it fills the fraction |r|."""
    sample, products, precision = get_sample(context), get_products(context), get_precision(context)
    r = 0.0 if products.undefined_reason else products.r
    colour = NEGATIVE if r < 0 else POSITIVE
    width, height = min(products.x.sd / sample.x_scale, 1.1), min(products.y.sd / sample.y_scale, 1.35)
    (sd_x, sd_y), covariance = format_sds(products, precision), format_covariance(products, precision)
    marks = [
        create_rectangles(0, 0, width, abs(r) * height, colour, opacity=0.35),
        create_rectangles(0, 0, width, height, INK, opacity=0, outline_width=2.5),
        create_labels([width / 2], [abs(r) * height / 2], [t"covariance = {covariance}"], colour, size=17),
        create_labels([width / 2], [0], [t"SD of x = {sd_x}"], INK, "bottom center"),
        create_labels([width], [height / 2], ["SD of y"], INK, "top right"),
        create_labels([width], [height / 2], [t"= {sd_y}"], INK, "bottom right"),
    ]
    title: Content = t"The covariance fills {format_percent(abs(r), decimals=1)} of the frame"
    if products.undefined_reason:
        title = f"No frame: {products.undefined_reason}"
    description = t"A frame of {sd_x} by {sd_y}, with the covariance of {covariance} inside it."
    return create_figure(title, description, create_hidden_axis((-0.15, 1.4)), create_hidden_axis((-0.16, 1.37)), marks)


SECTION = Section(
    "three_ways",
    render_formulas,
    create_row(
        create_card("ways_sliders", "frame", grow=0.8),
        create_column(*(create_card(name, grow=0) for name in _FORMULAS)),
        grow=0,
    ),
    "Three ways to r",
    "The covariance is the average rectangle. It can never outgrow a frame of one standard deviation (SD) each "
    "way, and the share that it fills is the size of <i>r</i>. Each formula is worked on its own.",
)
