"""Mean, variance, standard deviation and covariance, computed from a table of the points."""

from itertools import chain

import numpy as np

from ...components.readouts import format_points, get_entered_digits
from ...components.sample import get_sample
from ...components.sample_marks import create_point_markers
from ...components.sliders import create_correlation_slider
from ...framework.controls import Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import attach_handle, create_labels, create_markers, scale_markers
from ...framework.numbers import FormattedSum, Readout, format_count, format_number, format_sum, format_total
from ...framework.palette import INK, YOURS
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import create_table_text, create_text, create_texts
from ...stats.arrays import Floats, Indices
from ...stats.products import CentredVariable
from .marks import create_mean_lines, create_product_rectangles, create_selection_outline
from .readouts import (
    describe_date_unit,
    format_covariance,
    format_product_total,
    format_sds,
    format_square_totals,
    get_precision,
)
from .state import CorrelationState, get_products, get_selected_index

PAGE_SIZE = 8  # rows

_HEADER = (
    "Point",
    "$x$",
    "$y$",
    r"$x - \bar{x}$",
    r"$y - \bar{y}$",
    r"$(x - \bar{x})^2$",
    r"$(y - \bar{y})^2$",
    r"$(x - \bar{x})(y - \bar{y})$",
)


def _repeat_for_axes(formula: str) -> str:
    """Return `formula` twice, with "#" replaced by x and by y."""
    return "".join(f"$${formula.replace('#', letter)}$$" for letter in "xy")


_FORMULAS = {
    "means": "<h3>Mean: the centre</h3>"
    + _repeat_for_axes(r"\bar{#} = \frac{\sum #}{n} = \frac{@sum_#}{@n_#} = @mean_#"),
    "variances": "<h3>Variance: the average square</h3>"
    + _repeat_for_axes(r"s_#^2 = \frac{\sum (# - \bar{#})^2}{n - 1} = \frac{@ss_#}{@df_#} = @variance_#"),
    "sds": "<h3>Standard deviation: its root</h3>" + _repeat_for_axes(r"s_# = \sqrt{@square_#} = @sd_#"),
    "covariance": "<h3>Covariance: the average rectangle</h3>"
    r"$$s_{xy} = \frac{\sum (x - \bar{x})(y - \bar{y})}{n - 1}$$"
    r"$$\phantom{s_{xy}} = \frac{@sum_products}{@df} = @covariance_built$$",
}


def render_table(context: Context[CorrelationState]) -> Items:
    sample, selected_index = get_sample(context), get_selected_index(context)
    first_index = min(selected_index - selected_index % PAGE_SIZE, max(sample.n - PAGE_SIZE, 0))
    indices = np.arange(first_index, min(first_index + PAGE_SIZE, sample.n))
    columns = _format_columns(context, indices)
    cells = list(zip(*(column.terms for column in columns), strict=True))
    rows: list[list[Content]] = [
        [t"{format_count(index + 1)}{' ◀' * (index == selected_index)}", *row]
        for index, row in zip(indices.tolist(), cells, strict=True)
    ]
    if sample.n > PAGE_SIZE:
        rows.append([t"{format_count(sample.n - PAGE_SIZE)} more", *"⋮" * len(columns)])
    rows.append(["Sum", *(column.total for column in columns)])
    rounded_mark = next((column.mark for column in columns if column.is_rounded), "") if sample.n <= PAGE_SIZE else None
    point_slider = Slider("point", "Point", 1, sample.n, 1, selected_index + 1, format_count(selected_index + 1))
    return {
        "table_sliders": Controls([point_slider, create_correlation_slider(context)]),
        "one_point": _create_point_figure(context, indices, cells[selected_index - first_index]),
        "table": create_table_text("table", _HEADER, rows, footer_count=1, rounded_mark=rounded_mark),
        "table_note": create_text('<p class="muted">@note</p>', note=describe_date_unit(sample)),
        **_create_formulas(context, columns[0].total, columns[1].total),
    }


def _format_columns(context: Context[CorrelationState], indices: Indices) -> list[FormattedSum]:
    """Return the columns after "Point". The terms are the points at `indices`, and the totals are over all points."""
    sample, products = get_sample(context), get_products(context)
    x, y, precision = products.x, products.y, get_precision(context)
    x_scale, y_scale, _, min_digits = precision
    is_complete, min_digits = len(indices) == sample.n, min(min_digits, 2)

    def format_observed(variable: CentredVariable, cells: list[Readout], scale: float, digits: int) -> FormattedSum:
        total = variable.mean * sample.n
        if is_complete:
            return format_total(total, cells)
        return FormattedSum(format_number(total, scale, digits, min_digits=min_digits), cells, False)

    def format_computed(total: Readout, values: Floats, scale: float, digits: int = 3) -> FormattedSum:
        if is_complete:
            return format_sum(total.value, *values.tolist(), scale=scale, digits=digits, min_digits=min_digits)
        cells = [format_number(value, scale, digits, signed=True, min_digits=min_digits) for value in values.tolist()]
        return FormattedSum(total, cells, False)

    def format_variable(
        variable: CentredVariable, cells: list[Readout], ss: Readout, scale: float, digits: int
    ) -> list[FormattedSum]:
        deviations = variable.deviations[indices]
        return [
            format_observed(variable, cells, scale, digits),
            format_computed(format_number(_sum_deviations(variable), scale, digits), deviations, scale, digits),
            format_computed(ss, deviations * deviations, scale * scale),
        ]

    x_cells, y_cells = format_points(sample, indices, dates_as_days=True)
    ss_x, ss_y = format_square_totals(products, precision)
    x_digits, y_digits = get_entered_digits(sample)
    x_columns = sample.point_model.cache.get_or_create(  # no slider changes x
        ("x_columns", int(indices[0]), min_digits), lambda: format_variable(x, x_cells, ss_x, x_scale, x_digits)
    )
    y_columns = format_variable(y, y_cells, ss_y, y_scale, y_digits)
    areas = x.deviations[indices] * y.deviations[indices]
    area_column = format_computed(format_product_total(products, precision), areas, x_scale * y_scale)
    return [*chain.from_iterable(zip(x_columns, y_columns, strict=True)), area_column]


def _sum_deviations(variable: CentredVariable) -> float:
    """Return the sum of the deviations, or 0 if it is within floating-point error of 0."""
    total = float(variable.deviations.sum())
    return total if abs(total) > 1e-12 * len(variable.values) * variable.sd else 0.0


def _create_formulas(context: Context[CorrelationState], sum_x: Readout, sum_y: Readout) -> Items:
    products, precision = get_products(context), get_precision(context)
    x_scale, y_scale, digits, min_digits = precision
    n, df = format_count(products.n), format_count(products.n - 1)
    slots = {
        "df": df,
        "sum_products": format_product_total(products, precision),
        "covariance_built": format_covariance(products, precision),
    }
    for letter, variable, scale, mean_digits, total, ss, sd in zip(
        "xy",
        (products.x, products.y),
        (x_scale, y_scale),
        get_entered_digits(get_sample(context)),
        (sum_x, sum_y),
        format_square_totals(products, precision),
        format_sds(products, precision),
        strict=True,
    ):
        mean = format_number(variable.mean, scale, mean_digits, min_digits=min_digits)
        variance = format_number(variable.variance, scale * scale, digits)
        readouts = {"sum": total, "n": n, "mean": mean, "ss": ss, "df": df, "variance": variance, "square": variance}
        slots |= {f"{name}_{letter}": readout for name, readout in (readouts | {"sd": sd}).items()}
    return create_texts(_FORMULAS, **slots)


def _create_point_figure(context: Context[CorrelationState], indices: Indices, cells: tuple[Readout, ...]) -> Figure:
    """Return the rectangle of the selected point, labelled from `cells`, its row of the table."""
    sample, products, index = get_sample(context), get_products(context), get_selected_index(context)
    x, y, mean_x, mean_y = sample.x[index], sample.y[index], products.x.mean, products.y.mean
    number, dx, dy = format_count(index + 1), cells[2], cells[3]
    area = Readout(cells[6].text, cells[6].value)  # without the width of its column
    marker = create_markers([x], [y], YOURS, size=16) | {"customdata": [index]}
    marks = [
        *scale_markers(create_point_markers(sample), opacity_factor=0.3),
        create_mean_lines(sample, products, "means"),
        *create_product_rectangles(products, np.array([index]), 0.25, 0),
        create_markers(sample.x[indices], sample.y[indices], INK, "in the table", size=10),
        create_selection_outline(products, index),
        create_labels([(x + mean_x) / 2], [y], [dx], YOURS, "top center" if y >= mean_y else "bottom center"),
        create_labels([x], [(y + mean_y) / 2], [dy], YOURS, "middle right" if x >= mean_x else "middle left"),
        attach_handle(marker, "move", "Chosen point") if sample.is_editable else marker,
    ]
    description = t"Point {number} lies {dx} across and {dy} up from the means. Its signed area is {area}."
    return create_figure(t"Point {number}: area {area}", description, *sample.create_axes(max_title_length=26), marks)


SECTION = Section(
    "table",
    render_table,
    create_column(
        "table_sliders",
        create_row(create_card("one_point", grow=0.75), create_card("table", "table_note"), height=23),
        create_row(
            create_card("means", grow=0.95),
            create_card("variances", grow=1.45),
            create_card("sds", grow=0.85),
            create_card("covariance", grow=0.95),
            grow=0,
        ),
    ),
    "Build it from a table",
    "Each row is one rectangle: its width, its height and its signed area. The sums in the last row give "
    "everything else. The averages of squares and areas divide by $n - 1$ because the deviations add up to 0, "
    "which leaves only $n - 1$ of them free.",
)
