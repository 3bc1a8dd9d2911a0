"""Deviations drawn as squares, and the range of a user's own line. Shared by Least squares and R²."""

import math

import numpy as np

from ..data.sampling import select_rows
from ..errors import InputError
from ..framework.axes import Axis
from ..framework.controls import SliderRange, create_slider_range
from ..framework.figures import Figure, create_figure
from ..framework.marks import Trace, create_markers, create_rectangles
from ..framework.numbers import format_count
from ..framework.phrases import Content
from ..framework.scene import Context, cache_per_context
from ..stats.arrays import Floats, Indices
from ..stats.lines import CentredPoints, centre_points
from .sample import CONSTANT_X, Sample, get_sample
from .sample_marks import create_small_markers
from .state import SampleState

MAX_SQUARE_COUNT = 80
SUBSET_SQUARE_COUNT = 30  # for samples above MAX_SQUARE_COUNT


@cache_per_context
def get_centred_points(context: Context[SampleState]) -> CentredPoints:
    """Return the sample's deviations from its means. Raises InputError if there is no line."""
    sample = get_sample(context)
    if not sample.has_line:
        raise InputError(f"There is no line, since {CONSTANT_X}.")
    return centre_points(sample.x, sample.y)


def select_square_indices(sample: Sample) -> Indices:
    """Return the points that get a square."""
    if sample.n <= MAX_SQUARE_COUNT:
        return np.arange(sample.n)
    if not sample.dataset:  # generated points are in random order, and a prefix is stable as the sample grows
        return np.arange(SUBSET_SQUARE_COUNT)
    return sample.point_model.cache.get_or_create("square_indices", lambda: select_rows(sample.n, SUBSET_SQUARE_COUNT))


def format_subset_name(sample: Sample, name: str) -> Content:
    """Return the legend `name` of marks on `select_square_indices`, with their count if they are a subset."""
    if sample.n <= MAX_SQUARE_COUNT:
        return name
    return t"{name} ({format_count(SUBSET_SQUARE_COUNT)} of {format_count(sample.n)})"


def _compute_x_per_y(sample: Sample, aspect_ratio: float) -> float:
    (left, right), (bottom, top) = sample.view
    return (right - left) / (top - bottom) / aspect_ratio


def create_squares(
    sample: Sample, ends: Floats, deviations: Floats, colour: str, name: str, aspect_ratio: float
) -> list[Trace]:
    """Return the points, and a square on each vertical segment from `ends - deviations` to `ends`, of shape (n,).

    Show them with `create_square_figure` at the same `aspect_ratio`.
    """
    indices = select_square_indices(sample)
    x, ends, deviations = sample.x[indices], ends[indices], deviations[indices]
    # Squares extend away from the data's own line, but inwards near the edges, where they would be clipped.
    (left, right), widths = sample.view[0], _compute_x_per_y(sample, aspect_ratio) * deviations
    relative_x = (2 * x - left - right) / (right - left)
    signed_widths = math.copysign(1, sample.point_model.slope) * widths
    opposite_x = x - np.where(abs(relative_x) > 0.6, np.copysign(widths, relative_x), signed_widths)
    opacity = round(min(0.25, 1.5 * len(indices) ** -0.78), 2)  # keeps overlapping squares distinguishable
    style = {"name": format_subset_name(sample, name), "opacity": opacity, "outline_width": 1}
    squares = create_rectangles(x, ends, opposite_x, ends - deviations, colour, **style)
    if sample.n <= MAX_SQUARE_COUNT:
        return [squares, *create_small_markers(sample, is_grouped=False)]
    background = create_small_markers(sample, is_faint=True, is_grouped=False)
    return [*background, squares, create_markers(x, sample.y[indices], size=7)]


def create_plot_axes(sample: Sample) -> tuple[Axis, Axis]:
    """Return the x and y axes, with titles short enough for a plot that shares its row with others."""
    return sample.create_axes(max_title_length=28)


def create_square_figure(sample: Sample, description: Content, marks: list[Trace], aspect_ratio: float) -> Figure:
    """Return a figure in which squares are square. The view fills it when its width / height is `aspect_ratio`."""
    return create_figure(
        "", description, *create_plot_axes(sample), marks, x_per_y=_compute_x_per_y(sample, aspect_ratio)
    )


def get_handle_positions(sample: Sample) -> tuple[float, float]:
    """Return the x of the two handles on a user's line."""
    left, right = sample.view[0]
    return left + 0.1 * (right - left), right - 0.1 * (right - left)


def get_slope_range(sample: Sample) -> SliderRange:
    """Return a range that holds the least-squares slope, and any slope that the handles can give."""
    (left, right), (bottom, top) = get_handle_positions(sample), sample.view[1]
    half_width = max(2 * sample.slope_scale, (top - bottom) / (right - left), 1.15 * abs(sample.model.slope))
    return create_slider_range(0, half_width, sample.slope_scale)
