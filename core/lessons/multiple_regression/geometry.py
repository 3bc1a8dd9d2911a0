"""The points, the fitted plane and the residuals in box coordinates. Nothing here depends on the camera."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...framework.axes import Range
from ...framework.numbers import format_date, format_number
from ...framework.phrases import Cell, create_cell
from ...stats.arrays import Floats
from .example import X_SPAN, Y_SPAN
from .labels import get_axis_title, get_level_label
from .projection import BoxAxis, Point, clip_polygon, join_polylines, normalise_values
from .study import Study

_MAX_TICKS = 5
_GRID_LINE_COUNT = 7


class Effect(NamedTuple):
    """One column's contribution to ŷ - ȳ. It is 0 unless the column is a fitted predictor."""

    span: Range
    values: Floats  # of each row; the code for a category
    contributions: Floats
    grid_values: Floats  # every code for a category
    grid_contributions: Floats


class Geometry(NamedTuple):
    axes: tuple[BoxAxis, BoxAxis, BoxAxis]
    points: Floats  # shape (n, 3)
    residuals: Floats
    polygon: list[Point]  # empty if a category reduces the plane to lines
    lines: Floats
    normal: Floats  # of the plane, pointing upwards
    omitted_count: int  # rows with a missing coordinate
    decisive_point: Floats | None


def compute_effect(study: Study, name: str) -> Effect:
    values, coefficients = study.get_numbers(name), np.zeros(0)
    if indices := study.get_coefficient_indices(name):
        coefficients = study.coefficients[indices]
    if not study.is_categorical(name):
        span = study.compute_span(values, X_SPAN)
        grid = np.linspace(*span, _GRID_LINE_COUNT)
        slope, centre = (coefficients[0], values.mean()) if indices else (0.0, 0.0)
        return Effect(span, values, slope * (values - centre), grid, slope * (grid - centre))
    grid = np.arange(max(len(study.levels[name]), 1), dtype=float)
    offsets = np.append(0, coefficients) if indices else np.zeros(len(grid))
    contributions = offsets[np.nan_to_num(values).astype(np.intp)]
    centre = contributions.mean()
    return Effect((-0.5, len(grid) - 0.5), values, contributions - centre, grid, offsets - centre)


@lru_cache(maxsize=32)
def _create_ticks(span: Range, is_date: bool) -> tuple[list[float], list[Cell]]:
    """Return the box coordinates and labels of ticks at multiples of 1, 2 or 5 times a power of ten."""
    low, high = span
    min_step = (high - low) / (_MAX_TICKS / 2 if is_date else _MAX_TICKS)
    power = 10.0 ** math.floor(math.log10(min_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= min_step)
    values = [step * multiple for multiple in range(math.ceil(low / step), math.floor(high / step) + 1)]
    labels: list[Cell] = [format_date(value, step) if is_date else format_number(value, step, 1) for value in values]
    return normalise_values(np.array(values), span).tolist(), labels


def _create_box_axis(study: Study, name: str, span: Range, suffix: str = "") -> BoxAxis:
    title = create_cell(t"{get_axis_title(study, name)}{suffix}")
    if not study.is_categorical(name):
        return BoxAxis(title, span, *_create_ticks(span, study.variables[name].is_date))
    levels = study.levels[name]
    codes = range(0, len(levels), math.ceil(len(levels) / _MAX_TICKS) or 1)
    labels = [get_level_label(study, name, levels[code], 12) for code in codes]
    return BoxAxis(title, span, normalise_values(np.array(codes, float), span).tolist(), labels)


def create_geometry(study: Study) -> Geometry:
    """Return the geometry of `study`, which must have two `axis_names`."""
    first_name, second_name = study.axis_names
    first, second = compute_effect(study, first_name), compute_effect(study, second_name)
    heights, residuals = study.y, study.fit.residuals if study.fit else np.zeros(len(study.y))
    if is_adjusted := bool(study.fit) and len(study.predictors) > 2:
        # Remove the other predictors' contributions, so that the distances to the plane remain the residuals.
        heights = study.y.mean() + first.contributions + second.contributions + residuals
    y_span = study.compute_span(heights, Y_SPAN)
    axes = (
        _create_box_axis(study, first_name, first.span),
        _create_box_axis(study, second_name, second.span),
        _create_box_axis(study, study.y_name, y_span, ", adjusted" * is_adjusted),
    )
    coordinates = list(zip((first.values, second.values, heights), axes, strict=True))
    points = np.array([normalise_values(values[study.drawn_rows], axis.span) for values, axis in coordinates]).T
    residuals = residuals[study.drawn_rows] * (2 / (y_span[1] - y_span[0]))
    is_complete = np.isfinite(points).all(axis=1)
    if omitted_count := len(points) - int(is_complete.sum()):
        points, residuals = points[is_complete], residuals[is_complete]
    if not study.fit:
        return Geometry(axes, points, residuals, [], join_polylines([]), np.array([0, 0, 1.0]), omitted_count, None)

    decisive_point = None
    if (index := study.decisive_index) is not None:
        # A missing value on an axis that is no predictor is drawn at the middle of that axis.
        decisive_point = np.nan_to_num([normalise_values(values[index], axis.span) for values, axis in coordinates])
    grid_y = study.y.mean() + first.grid_contributions[:, None] + second.grid_contributions
    grid_heights = normalise_values(grid_y, y_span).tolist()
    first_grid, second_grid = (normalise_values(effect.grid_values, effect.span).tolist() for effect in (first, second))
    mesh = [[(a, b, grid_heights[i][j]) for j, b in enumerate(second_grid)] for i, a in enumerate(first_grid)]
    polygon: list[Point] = []
    if study.is_categorical(first_name):  # then both are, since numbers take the first axis
        segments = [pair for line in (*mesh, *zip(*mesh, strict=True)) for pair in pairwise(line)]
    else:
        segments = [*zip(mesh[0], mesh[-1], strict=True)]
    if not study.is_categorical(second_name):
        segments += [(line[0], line[-1]) for line in mesh]
        polygon = clip_polygon([mesh[0][0], mesh[-1][0], mesh[-1][-1], mesh[0][-1]])
    corner_height = grid_heights[0][0]
    normal = np.array([corner_height - grid_heights[-1][0], corner_height - grid_heights[0][-1], 2])
    lines = join_polylines([clip_polygon(segment) for segment in segments])
    return Geometry(axes, points, residuals, polygon, lines, normal, omitted_count, decisive_point)
