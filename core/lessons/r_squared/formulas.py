"""R² by five formulas."""

import math

from ...components.sample import CONSTANT_Y, Sample, get_sample
from ...components.sample_marks import create_point_markers
from ...components.sliders import create_correlation_slider
from ...components.squares import create_plot_axes, get_centred_points
from ...framework.axes import create_axis
from ...framework.controls import Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_line
from ...framework.numbers import Readout, format_ratio, parenthesize_negative
from ...framework.operands import format_operand, format_ratio_operand
from ...framework.palette import EXPLAINED
from ...framework.scene import Context, Items, Section
from ...framework.text import create_texts
from ...stats.arrays import Floats
from ...stats.correlation import correlation
from ...stats.moments import variance
from .state import RSquaredState
from .sums import get_formatted_sums, get_ss_scale

_FORMULAS = {
    "way_explained": r"<h3>The share explained</h3>"
    r"$$\frac{\class{explained}{\text{[SSE] [explained]}}}{\class{total}{\text{[SST] [total]}}}"
    r" = \frac{@five_explained}{@five_total} = @by_explained$$",
    "way_residual": r"<h3>One, less the share left over</h3>"
    r"$$1 - \frac{\class{residual}{\text{[SSR] [residual]}}}{\class{total}{\text{[SST] [total]}}}"
    r" = 1 - \frac{@five_residual}{@five_total_again} = @by_residual$$",
    "way_mse": r"<h3>Mean squared error and variance, both dividing by <i>n</i></h3>"
    r"$$1 - \frac{\text{MSE}}{\text{Var}(y)} = 1 - \frac{@mse}{@variance_y} = @by_mse$$",
    "way_r": r"<h3>The correlation of <i>x</i> and <i>y</i>, squared</h3>$$r^2 = @five_r^2 = @by_r$$",
    "way_fitted": r"<h3>The correlation of <i>y</i> and its prediction, squared</h3>"
    r"$$\text{Cor}(y, \hat{y})^2 = @fitted_r^2 = @by_fitted$$",
}


def render_formulas(context: Context[RSquaredState]) -> Items:
    sample, points, sums = get_sample(context), get_centred_points(context), get_formatted_sums(context)
    model = sample.model
    ss_total, variance_y = model.ss_total or math.nan, variance(sample.y) * (sample.n - 1) / sample.n
    variance_scale, divisor = get_ss_scale(sample, model.ss_total) / (sample.n - 1), variance_y or math.nan
    explained = model.slope * points.dx  # ŷ - ȳ, which correlates as ŷ does and loses no digits to an offset
    r, fitted_r = correlation(sample.x, sample.y), correlation(sample.y, explained)
    fitted_reason = "slope 0: all ŷ are equal" if points.syy else CONSTANT_Y
    by_mse = format_ratio(1 - model.mse / divisor, CONSTANT_Y)
    by_r, by_fitted = format_ratio(r * r, CONSTANT_Y), format_ratio(fitted_r * fitted_r, fitted_reason)
    fitted_r_readout = format_ratio_operand(fitted_r, by_fitted, 2 * fitted_r, fitted_reason)
    templates = {name: context.state.sum_names.substitute(template) for name, template in _FORMULAS.items()}
    for name, operand, value in (("way_r", "five_r", r), ("way_fitted", "fitted_r", fitted_r)):
        if math.isnan(value):  # there is no operand to square
            templates[name] = templates[name].replace(f"@{operand}^2 = ", "")
    formulas = create_texts(
        templates,
        five_explained=sums.terms[0],
        five_total=sums.total,
        by_explained=format_ratio(model.ss_explained / ss_total, CONSTANT_Y),
        five_residual=sums.terms[1],
        five_total_again=sums.total,
        by_residual=format_ratio(1 - model.ss_residual / ss_total, CONSTANT_Y),
        mse=format_operand(model.mse, variance_scale, by_mse, 1 / divisor),
        variance_y=format_operand(variance_y, variance_scale, by_mse, model.mse / divisor / divisor),
        by_mse=by_mse,
        five_r=parenthesize_negative(format_ratio_operand(r, by_r, 2 * r, CONSTANT_Y)),
        by_r=by_r,
        fitted_r=fitted_r_readout,
        by_fitted=by_fitted,
    )
    return {
        "five_slider": Controls([create_correlation_slider(context)]),
        "five_plot": _create_prediction_plot(sample, explained, fitted_r_readout),
        **formulas,
    }


def _create_prediction_plot(sample: Sample, explained: Floats, fitted_r: Readout) -> Figure:
    """Return y against ŷ. `explained` is ŷ - ȳ, of shape (n,)."""
    span, mean_y, y_axis = sample.view[1], sample.centre[1], create_plot_axes(sample)[1]
    marks = [
        *create_point_markers(sample, mean_y + sample.select_drawn(explained)),
        create_line(span, (mean_y, mean_y), 1, EXPLAINED, name="perfect prediction, y = ŷ"),
    ]
    x_axis = y_axis | {"title": create_axis("prediction ŷ", span)["title"]}
    return create_figure("", t"Each y against its prediction. Their correlation is {fitted_r}.", x_axis, y_axis, marks)


SECTION = Section(
    "five_ways",
    render_formulas,
    create_row(
        create_card("five_slider", "five_plot", grow=1.3), create_column(*map(create_card, _FORMULAS)), height=31
    ),
    "One R², five ways",
    "Where they are defined, all five agree and lie between 0 and 1, for the least-squares line with an intercept on "
    "its own data. On new data R² can be negative. Without an intercept, R and statsmodels report an uncentred R², "
    "measured from 0 and not from <i>ȳ</i>.",
)
