"""The scatter plot of a round, and the plot of the guesses against the true r."""

import math
from functools import lru_cache

import numpy as np

from ...data.point_model import compute_slope_and_noise
from ...framework.axes import create_axis, create_ticks
from ...framework.figures import Figure, create_figure
from ...framework.marks import Trace, create_labels, create_markers, create_path, create_segments
from ...framework.numbers import Readout, format_count, format_ratio
from ...framework.palette import INK, MUTED, RULE, TRUTH, YOURS
from ...framework.phrases import join_content
from .rounds import RoundResult, get_points

_MIN_AXIS_RADIUS = 3.7
_ELLIPSE_RADIUS = 2.45  # √χ²(0.95, df=2)
_ANGLES = np.linspace(0, 2 * math.pi, 73)


def format_r(r: float) -> Readout:
    return format_ratio(r, decimals=2)


def _create_ellipse(r: float, colour: str, name: str, dash: str) -> Trace:
    """Return the 95% contour of a standard bivariate normal distribution with correlation `r`."""
    slope, noise = compute_slope_and_noise(r)
    x = _ELLIPSE_RADIUS * np.cos(_ANGLES)
    return create_path(x, slope * x + noise * _ELLIPSE_RADIUS * np.sin(_ANGLES), colour, name, dash=dash)


@lru_cache(maxsize=128)
def create_scatter(seed: int, round_index: int, result: RoundResult | None) -> Figure:
    """Return a round's points, and with a `result` the ellipses of the true r and of the guess. Cached."""
    x, y = get_points(seed, round_index)
    is_right, is_upper, point_count = x > 0, y > 0, format_count(len(x))
    upper_left, upper_right, lower_left, lower_right = (
        format_count(int((column & row).sum())) for row in (is_upper, ~is_upper) for column in (~is_right, is_right)
    )
    description = (
        t"{point_count} points: {upper_left} upper left of the centre, {upper_right} upper right, "
        t"{lower_left} lower left and {lower_right} lower right."
    )
    marks = [create_markers(x, y, name=t"{point_count} points", size=9)]
    if result:
        description += t" The true r is {format_r(result.r)}."
        marks.append(_create_ellipse(result.r, TRUTH, "true shape", "solid"))
        marks.append(_create_ellipse(result.guess, YOURS, "your guess", "dash"))
    radius = max(_MIN_AXIS_RADIUS, 0.2 + float(np.abs([x, y]).max()))
    x_axis, y_axis = (create_axis(title, (-radius, radius), create_ticks(-4, -2, 0, 2, 4)) for title in "xy")
    return create_figure("", description, x_axis, y_axis, marks, x_per_y=1)


@lru_cache(maxsize=128)
def create_results_plot(results: tuple[RoundResult, ...], title: str, label_count: int) -> Figure:
    """Return each guess against its true r. The last `label_count` points are labelled with their round. Cached."""
    true_values, guesses = np.array([result.r for result in results]), np.array([result.guess for result in results])
    marks = [
        create_path([-1, 1], [-1, 1], TRUTH, "perfect", width=2, dash="dash"),
        create_segments(true_values, guesses, guesses - true_values, RULE),
        create_markers(true_values, guesses, YOURS, "your guesses", size=12),
    ]
    for index in range(len(results) - label_count, len(results)):
        guess, r = results[index]
        position = "top center" if guess >= r else "bottom center"
        marks.append(create_labels([r], [guess], [format_count(index + 1)], INK, position))
    if not results:
        marks.append(create_labels([-0.5], [0.6], ["Your guesses gather here"], MUTED, size=14))
    pairs = join_content(", ", (t"{format_r(guess)} for {format_r(r)}" for guess, r in results))
    description = t"Your guesses against the true r: {pairs if results else 'none yet'}."
    ticks = create_ticks(-1, -0.5, 0, 0.5, 1)
    axes = create_axis("true r", (-1.1, 1.1), ticks), create_axis("your guess", (-1.2, 1.2), ticks)
    return create_figure(title, description, *axes, marks)
