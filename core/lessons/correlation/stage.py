"""The first section: a signed rectangle for each point, and the sum of their areas as r."""

import math

import numpy as np

from ...components.sample import Sample, get_sample
from ...components.sample_marks import create_decisive_row_marks, create_point_markers, describe_scatter
from ...components.sliders import create_correlation_slider, create_noise_slider, create_size_slider
from ...data.sampling import select_rows
from ...framework.axes import create_axis, create_hidden_axis, create_ticks
from ...framework.controls import Button, Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import (
    Trace,
    attach_handle,
    create_arrow,
    create_labels,
    create_markers,
    create_path,
    create_rectangles,
)
from ...framework.numbers import Readout, format_count, format_number, format_ratio, format_sum, remove_sign
from ...framework.palette import INK, MUTED, NEGATIVE, POSITIVE, RULE, YOURS, apply_opacity
from ...framework.phrases import Content, get_plain_text
from ...framework.scene import Context, Items, Section
from ...framework.text import ROUNDED_MARK, create_text
from ...stats.arrays import Indices
from ...stats.products import DeviationProducts
from .marks import create_mean_lines, create_product_rectangles, create_selection_outline
from .readouts import format_covariance, format_product_total, format_r, get_operand_precision, get_precision
from .state import CorrelationState, get_products, get_selected_index

MAX_RECTANGLE_COUNT = 80

_SLIDERS = (create_correlation_slider, create_noise_slider, create_size_slider)
_HEADLINE = (
    '<p class="headline"><span><i>r</i> = @r</span><span>covariance = @covariance</span><span><i>n</i> = @n</span></p>'
    '<p class="muted">@caption</p>'
)
_AREAS = (
    '<p class="sum three{size_class}"><span class="positive"><small>positive areas</small>@positive</span> − '
    '<span class="negative"><small>negative areas</small>@negative</span> = '
    f"<span><small>net area</small>@net</span></p>{ROUNDED_MARK}"
)
_FORMULA = r"$$r = \frac{\text{net area}}{(n - 1)\, s_x s_y} = \frac{@net_again}{@most} = @r_share$$"
_MEANING = (
    "<p><b><i>r</i> measures how closely <i>x</i> and <i>y</i> move together along a line.</b> It is the net area "
    f"over the most that their spreads $s_x$ and $s_y$ allow, so only a line gives ±1.</p>{_FORMULA}"
)
# Shown while a question is open, since "only a line gives ±1" answers "Tight but curved".
_DEFINITION = f"<p><i>r</i> is the net area over the most that the spreads $s_x$ and $s_y$ allow.</p>{_FORMULA}"


def render_stage(context: Context[CorrelationState]) -> Items:
    sample, products, precision = get_sample(context), get_products(context), get_precision(context)
    scale = (sample.n - 1) * precision.x_scale * precision.y_scale
    terms = products.positive_total, products.negative_total
    areas = format_sum(products.total, *terms, scale=scale, digits=precision.digits, min_digits=1)
    net, positive, negative = (Readout(area.text, area.value) for area in (areas.total, *areas.terms))
    negative = remove_sign(negative)
    is_long = not 0.1 < scale < 1e5 or len(max(positive.text, negative.text, key=len)) > 6
    operand_precision = get_operand_precision(context)
    max_area = (sample.n - 1) * products.x.sd * products.y.sd
    return {
        "sliders": Controls([create_slider(context) for create_slider in _SLIDERS]),
        "tools": Controls([Button("fit_axes", "Fit axes")]),
        "headline": create_text(
            _HEADLINE,
            r=format_r(products),
            covariance=format_covariance(products, precision),
            n=format_count(sample.n),
            caption=_create_caption(sample, products),
        ),
        "rectangles": _create_scatter(context, t"Positive areas add to {positive}, negative ones to {negative}."),
        "areas": create_text(
            _AREAS.format(size_class=" long" * is_long),  # a smaller font, to fit a phone
            positive=positive,
            negative=negative,
            net=net,
            rounded=areas.mark,
        ),
        "balance": _create_area_chart(products, max_area),
        "meaning": create_text(
            _DEFINITION if context.state.is_question_open else _MEANING,
            net_again=format_product_total(products, operand_precision),
            most=format_number(max_area, scale, operand_precision.digits),
            r_share=format_r(products, products.total / max_area if max_area else math.nan),
        ),
    }


def _create_caption(sample: Sample, products: DeviationProducts) -> Content:
    if products.undefined_reason:
        return f"No rectangle has an area, since {products.undefined_reason}."
    if sample.n > MAX_RECTANGLE_COUNT:
        return t"{format_count(MAX_RECTANGLE_COUNT)} rectangles drawn; the numbers use all points."
    return "Each point makes a rectangle. Drag one."


def _select_rectangle_indices(sample: Sample) -> Indices:
    indices = sample.select_drawn(np.arange(sample.n))
    return indices[select_rows(len(indices), MAX_RECTANGLE_COUNT)]


def _create_scatter(context: Context[CorrelationState], area_description: Content) -> Figure:
    sample, products = get_sample(context), get_products(context)
    indices = sample.point_model.cache.get_or_create("rectangle_indices", lambda: _select_rectangle_indices(sample))
    rectangles = create_product_rectangles(products, indices, round(min(0.25, 0.55 * len(indices) ** -0.55), 3), 1)
    for trace in rectangles:
        trace["line"]["color"] = apply_opacity(trace["line"]["color"], 0.4)
    points = create_point_markers(sample)
    if sample.is_editable:
        for trace in points:
            attach_handle(trace, "move", f"Points {get_plain_text(trace['name'])}".strip())
    marks = [
        *([*rectangles, *points] if sample.n <= 1000 else [*points, *rectangles]),  # dense points would cover them
        create_mean_lines(sample, products),
        *_create_quadrant_labels(sample, products),
        *_create_selection_marks(context),
        *([] if context.state.is_question_open else create_decisive_row_marks(sample)),
    ]
    description = t"{describe_scatter(sample)} Rectangles join them to the means. {area_description}"
    return create_figure("", description, *sample.create_axes(max_title_length=30), marks)


def _create_quadrant_labels(sample: Sample, products: DeviationProducts) -> list[Trace]:
    """Return labels for the mean lines, and for each quadrant that contains its corner of the view."""
    (left, right), (bottom, top) = sample.view
    mean_x, mean_y = products.x.mean, products.y.mean
    corners = (
        (right, top, right > mean_x and top > mean_y, "(+) × (+) = positive", POSITIVE, "bottom left"),
        (left, bottom, left < mean_x and bottom < mean_y, "(−) × (−) = positive", POSITIVE, "top right"),
        (left, top, left < mean_x and top > mean_y, "(−) × (+) = negative", NEGATIVE, "bottom right"),
        (right, bottom, right > mean_x and bottom < mean_y, "(+) × (−) = negative", NEGATIVE, "top left"),
    )
    return [
        create_labels([mean_x], [bottom + 0.08 * (top - bottom)], ["mean of x"], MUTED, "top right", 14),
        create_labels([right], [mean_y], ["mean of y"], MUTED, "top left", 14),
        *(
            create_labels([x], [y], [text], colour, position)
            for x, y, is_in_quadrant, text, colour, position in corners
            if is_in_quadrant
        ),
    ]


def _create_selection_marks(context: Context[CorrelationState]) -> list[Trace]:
    products, precision, index = get_products(context), get_precision(context), get_selected_index(context)
    x, y = products.x.values[index], products.y.values[index]
    dx, dy = products.x.deviations[index], products.y.deviations[index]
    area = format_number(dx * dy, precision.x_scale * precision.y_scale)
    position = f"{'top' if dy >= 0 else 'bottom'} {'right' if dx >= 0 else 'left'}"
    return [
        create_selection_outline(products, index),
        create_markers([x], [y], YOURS, size=13),
        create_labels([x], [y], [t"area {area}"], YOURS, position),
    ]


def _create_area_chart(products: DeviationProducts, max_area: float) -> Figure:
    """Return a waterfall chart of the positive and negative areas as fractions of `max_area`, which ends at r."""
    marks = [create_path([-1, -1, np.nan, 1, 1], [0, 3.1, np.nan, 0, 3.1], RULE, width=1.5, dash="dot")]
    description: Content = f"r is undefined: {products.undefined_reason}."
    if not products.undefined_reason:
        peak, r, r_readout = products.positive_total / max_area, products.r, format_r(products)
        marks += [
            *_create_waterfall_bar(0, peak, 2.55, POSITIVE, "positive"),
            *_create_waterfall_bar(peak, r, 1.45, NEGATIVE, "negative"),
            create_path([peak, peak, np.nan, r, r], [2.15, 1.85, np.nan, 1.05, 0], INK, width=1.5),
            create_markers([r], [0.45], INK, size=14, symbol="diamond"),
            create_labels([r], [0.45], [t"  r = {r_readout}  "], INK, "middle left" if r > 0 else "middle right", 17),
        ]
        description = t"The positive areas reach {format_ratio(peak)}. Less the negative ones, r = {r_readout}."
    x_axis = create_axis("share of the most possible", (-1.06, 1.06), create_ticks(-1, -0.5, 0, 0.5, 1))
    return create_figure("", description, x_axis | {"fixedrange": True}, create_hidden_axis((0, 3.1)), marks)


def _create_waterfall_bar(start: float, end: float, y: float, colour: str, label: str) -> list[Trace]:
    low, high = sorted((start, end))
    label_x, position = (low, "middle left") if low > -0.6 else (high, "middle right")
    return [
        create_rectangles(start, y - 0.4, end, y + 0.4, colour, opacity=0.3, outline_width=1.5),
        *([create_arrow((start, y), (end, y), colour)] if high - low > 1e-3 else []),
        create_labels([label_x], [y], [label], colour, position),
    ]


_RIGHT_COLUMN = create_column(create_card("areas", "balance"), create_card("meaning", grow=0))
SECTION = Section(
    "stage",
    render_stage,
    create_column("sliders", create_row(create_card("headline", "rectangles", grow=1.35), _RIGHT_COLUMN)),
)
