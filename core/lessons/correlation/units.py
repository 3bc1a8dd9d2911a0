"""A change of units: a stretch changes the covariance and the slope, and at most the sign of r."""

from ...components.sample import CONSTANT_X, get_sample
from ...framework.axes import pad_range
from ...framework.controls import Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_row
from ...framework.marks import create_line, create_markers
from ...framework.numbers import format_number, format_ratio, parenthesize_negative
from ...framework.palette import EXPLAINED, RULE
from ...framework.phrases import Content
from ...framework.rounding import MINUS
from ...framework.scene import Context, Items, Section
from ...framework.text import Text, create_table_text, create_text
from .marks import create_transformed_markers
from .readouts import DEFAULT_DIGITS, describe_date_unit, format_r, get_precision
from .state import CorrelationState, get_products
from .transform import create_shift_sliders, create_stretch_sliders, get_transformed_points, get_transforms

_NOT_APPLICABLE = "·"


def render_units(context: Context[CorrelationState]) -> Items:
    r_change, explanation = _describe_r_change(context)
    return {
        "shifts": Controls(create_shift_sliders(context)),
        "stretches": Controls(create_stretch_sliders(context)),
        "moved": _create_scatter(context),
        "changes": _create_change_table(context, r_change),
        "units_note": create_text(f"<p>{explanation} @note</p>", note=describe_date_unit(get_sample(context))),
    }


def _describe_r_change(context: Context[CorrelationState]) -> tuple[str, str]:
    """Return the table's "Change" cell for r, and a template that explains it."""
    products, (x, y) = get_products(context), get_transforms(context)
    if reason := products.undefined_reason:
        return _NOT_APPLICABLE, f"Since {reason}, <b><i>r</i> is undefined</b> in any units."
    if not x.stretch * y.stretch:
        return "lost", "A stretch of 0 leaves no spread, so <b><i>r</i> is undefined</b>."
    if x.stretch * y.stretch > 0:
        return "none", "The covariance and the slope carry units. <b><i>r</i> has none, and stays.</b>"
    if not products.r:
        return "none", "One negative stretch mirrors the picture, but <b><i>r</i> stays 0</b>, which has no sign."
    return "sign flips", "One negative stretch mirrors the picture: <b><i>r</i> changes sign</b>, but not size."


def _create_scatter(context: Context[CorrelationState]) -> Figure:
    sample, before, (after, mean_x, mean_y) = (
        get_sample(context),
        get_products(context),
        get_transformed_points(context),
    )
    x_span, y_span = pad_range(*sample.view[0], 0.35), pad_range(*sample.view[1], 0.2)
    x, y = sample.select_drawn(after.x.values) + mean_x, sample.select_drawn(after.y.values) + mean_y
    points = create_transformed_markers(sample, x, y)
    if sample.point_model.group_codes is None:
        points[0]["name"] = "after"
    marks = [create_markers(sample.select_drawn(sample.x), sample.select_drawn(sample.y), RULE, "before"), *points]
    if before.x.sd:
        marks.append(create_line(x_span, (before.x.mean, before.y.mean), before.slope, RULE, width=2.5, dash="dash"))
    line = create_line(x_span, (mean_x, mean_y), after.slope, EXPLAINED, name="fitted line", width=3.5)
    marks.append(line if after.x.sd else line | {"x": [], "y": []})  # an empty trace keeps the legend's size
    description = t"The points before and after the change. r is {format_r(before)} before and {format_r(after)} after."
    return create_figure("", description, *sample.create_axes(x_span, y_span, 30), marks)


def _create_change_table(context: Context[CorrelationState], r_change: str) -> Text:
    before, (after, mean_x, mean_y) = get_products(context), get_transformed_points(context)
    (x, y), (x_scale, y_scale, *_) = get_transforms(context), get_precision(context)

    def create_shift_row(name: str, old: float, new: float, scale: float, shift: float) -> list[Content]:
        old_cell, amount, new_cell = (format_number(value, scale, DEFAULT_DIGITS) for value in (old, abs(shift), new))
        return [name, old_cell, t"{MINUS if shift < 0 else '+'} {amount}", new_cell]

    def create_factor_row(name: str, old: float, new: float, scale: float, factor: float | str) -> list[Content]:
        old_cell, new_cell = (format_number(v, scale, DEFAULT_DIGITS, CONSTANT_X, min_digits=3) for v in (old, new))
        if isinstance(factor, str):
            return [name, old_cell, factor, new_cell]
        factor_cell = parenthesize_negative(format_number(factor, 1, DEFAULT_DIGITS, min_digits=3))
        return [name, old_cell, t"× {factor_cell}", new_cell]

    slope_factor = _NOT_APPLICABLE if not before.x.sd else y.stretch / x.stretch if x.stretch else "lost"
    rows: list[list[Content]] = [
        create_shift_row("Mean of x", before.x.mean, mean_x, x_scale, x.shift),
        create_shift_row("Mean of y", before.y.mean, mean_y, y_scale, y.shift),
        create_factor_row("SD of x", before.x.sd, after.x.sd, x_scale, abs(x.stretch)),
        create_factor_row("SD of y", before.y.sd, after.y.sd, y_scale, abs(y.stretch)),
        create_factor_row("Covariance", before.covariance, after.covariance, x_scale * y_scale, x.stretch * y.stretch),
        create_factor_row("Slope", before.slope, after.slope, y_scale / x_scale, slope_factor),
        ["r", format_ratio(before.r, before.undefined_reason), r_change, format_ratio(after.r, after.undefined_reason)],
    ]
    return create_table_text("changes", ("", "Before", "Change", "After"), rows, footer_count=1)


SECTION = Section(
    "units",
    render_units,
    create_row(create_card("moved", grow=1.35), create_card("shifts", "stretches", "changes", "units_note"), height=25),
    "Change the units, and r stays",
    "Going from °C to °F, or from metres to feet, only shifts and stretches a variable. Shift the points, or "
    "stretch them about their mean.",
)
