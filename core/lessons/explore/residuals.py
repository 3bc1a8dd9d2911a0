"""The residual plot, and the range of its y axis."""

import math

from ...components.sample import Sample
from ...components.sample_marks import create_point_markers, create_row_highlight
from ...framework.axes import Range, create_axis
from ...framework.figures import Figure, create_figure
from ...framework.marks import create_line, create_rectangles, create_segments, scale_markers
from ...framework.numbers import format_number
from ...framework.palette import EXPLAINED, RESIDUAL, RULE

_PADDING = 0.125  # of the residuals' range, at each end: real data fill 80% of the axis
_STEP_FACTOR = 1.7  # between the axis lengths of altered data: below 2, so that they fill over half


def _get_original_extent(sample: Sample) -> Range:
    """Return the lowest and highest residual of the data before any edit or slider."""
    model = sample.original
    return model.cache.get_or_create(
        "residual_extent", lambda: (model.noise * float(model.errors.min()), model.noise * float(model.errors.max()))
    )


def _compute_span(sample: Sample, extent: Range) -> Range:
    """Return the y range for residuals within `extent`.

    Generated data use the scale of y, which holds the whole Noise slider. A dataset uses its own residuals, and the
    range grows in steps as they do, since a redraw of the axis costs more than a frame.
    """
    low, high = _get_original_extent(sample)
    if not sample.dataset or low == high:
        bottom, top = sample.view[1]
        return -0.45 * (top - bottom), 0.45 * (top - bottom)
    low, high = low - _PADDING * (high - low), high + _PADDING * (high - low)
    required_factor = 1.05 * max(extent[0] / low, extent[1] / high)
    step_count = math.ceil(math.log(required_factor, _STEP_FACTOR)) if required_factor else 0
    if sample.point_model is sample.original:  # less noise must look like less, but a deleted outlier frees the axis
        step_count = max(step_count, 0)
    return low * _STEP_FACTOR**step_count, high * _STEP_FACTOR**step_count


def create_residual_plot(sample: Sample) -> Figure:
    x, residuals = sample.select_drawn(sample.x), sample.select_drawn(sample.model.residuals)
    extent = float(sample.model.residuals.min()), float(sample.model.residuals.max())
    x_span = sample.view[0]
    marks = [
        create_segments(x, residuals, residuals, RESIDUAL),
        *scale_markers(create_point_markers(sample, x, residuals, has_legend=False), 0.7),
        create_line(x_span, (0, 0), 0, EXPLAINED, width=2),
    ]
    low, high = _get_original_extent(sample)
    if sample.dataset and sample.kind == "altered" and low < high:  # a fixed reference while the axis widens
        marks.insert(0, create_rectangles(x_span[0], low, x_span[1], high, RULE, name="real range", opacity=0.3))
    if row := sample.decisive_row:
        point = float(sample.x[row.index]), float(sample.model.residuals[row.index])
        marks.append(create_row_highlight(*point, sample.get_row_number(row.index))[0])
    largest = format_number(max(map(abs, extent)), sample.y_scale, min_digits=2)
    description = t"Residuals against {sample.x_variable.name}. The largest is {largest} from the line."
    axes = sample.create_axes(max_title_length=26)[0], create_axis("y − ŷ", _compute_span(sample, extent))
    return create_figure("Residuals", description, *axes, marks, expands_y=sample.dataset is not None)
