"""The main figure: the points and their plane in a rotatable box, or a flat plot if there is one axis column."""

import math
from dataclasses import replace

import numpy as np

from ...components.sample_marks import create_row_highlight
from ...framework.axes import create_hidden_axis
from ...framework.figures import Figure, Surface, create_figure
from ...framework.marks import Trace, create_area, create_markers, create_path, create_segments, scale_markers
from ...framework.numbers import format_count, format_number
from ...framework.palette import EXPLAINED, INK, MUTED, RESIDUAL, RULE
from ...framework.phrases import Content, join_content
from ...stats.arrays import Booleans
from .coefficients import format_coefficient
from .example import Y_SPAN
from .geometry import Geometry, compute_effect, create_geometry
from .labels import create_column_axis
from .projection import FIGURE_AXES, Camera, create_axis_labels, create_box_marks
from .selection import LessonContext, get_replaced_dataset, get_study
from .state import MAX_TILT, MultipleRegressionState
from .study import Study

_MAX_DETAILED_POINTS = 300  # the limit for shadows, and for marker sizes that vary with depth
_DEPTH_BOUNDARIES = np.array([-0.5, -0.17, 0.17, 0.5])
_SURFACE = Surface("orbit", "offset", "Turn the box")


def is_three_dimensional(context: LessonContext) -> bool:
    """An open question hides an axis that is no predictor, since it would reveal what adding that column does."""
    study = get_study(context)
    return len(study.axis_names) == 2 and not (context.state.is_question_open and len(study.predictors) == 1)


def create_main_figure(context: LessonContext) -> Figure:
    return _create_box_figure(context) if is_three_dimensional(context) else _create_flat_figure(context)


def orbit_camera(context: LessonContext, offset: tuple[float, ...]) -> MultipleRegressionState:
    state, (_, dx, dy) = context.state, offset
    turn, tilt = (state.turn + 60 * dx + 180) % 360 - 180, min(max(state.tilt - 45 * dy, 0.0), MAX_TILT)
    return replace(state, turn=round(turn, 1), tilt=round(tilt, 1))


def _create_title(context: LessonContext, text: Content) -> Content:
    dataset = get_replaced_dataset(context)
    return join_content(". ", [t"Generated example, not “{dataset.title}”" if dataset else "", text])


def _highlight_decisive_row(context: LessonContext, x: float, y: float, is_on_right: bool) -> list[Trace]:
    if not (row := get_study(context).decisive_row) or context.state.is_question_open:
        return []
    return create_row_highlight(x, y, row.index + 1, "middle left" if is_on_right else "middle right")


def _describe_slopes(study: Study) -> Content:
    return study.cache.get_or_create("slope_description", lambda: _create_slope_description(study))


def _create_slope_description(study: Study) -> Content:
    slopes = [
        t"{format_coefficient(study, indices[0])} along {name}"
        for name in study.axis_names
        if (indices := study.get_coefficient_indices(name)) and not study.is_categorical(name)
    ]
    if not slopes:
        return "The fit gives each group its own height." if study.fit else "There is no fit."
    return t"The fit’s slope is {join_content(' and ', slopes)}."


def _create_point_marks(camera: Camera, geometry: Geometry, rows: Booleans, colour: str, name: str = "") -> list[Trace]:
    """Return the markers of `rows`, far ones first, and their residuals under the legend entry `name`."""
    x, y = (values[rows] for values in camera.project_points(geometry.points))
    total_count = len(geometry.points)
    traces = [create_segments(x, y, geometry.residuals[rows] * camera.y_basis[2], RESIDUAL, name)]
    if total_count > _MAX_DETAILED_POINTS:
        return [*traces, create_markers(x, y, colour, total_count=total_count)]
    depths = _DEPTH_BOUNDARIES.searchsorted(geometry.points[rows] @ camera.view_direction)
    for depth in range(len(_DEPTH_BOUNDARIES), -1, -1):
        is_at_depth = depths == depth
        markers = create_markers(x[is_at_depth], y[is_at_depth], colour, total_count=total_count)
        traces += scale_markers([markers], 1.24 - 0.11 * depth)
    return traces


def _create_shadows(camera: Camera, geometry: Geometry) -> Trace:
    points = geometry.points[:: math.ceil(len(geometry.points) / _MAX_DETAILED_POINTS) or 1] * (1, 1, 0) - (0, 0, 1)
    trace = create_markers(*camera.project_points(points), RULE, "shadows", 5)
    trace["marker"]["opacity"] = 0.55
    del trace["marker"]["line"]
    return trace


def _create_box_figure(context: LessonContext) -> Figure:
    state, study = context.state, get_study(context)
    geometry = study.cache.get_or_create("geometry", lambda: create_geometry(study))
    camera = Camera(state.turn, state.tilt)
    has_plane = not study.is_categorical(study.axis_names[1])
    is_behind = (geometry.residuals * (geometry.normal @ camera.view_direction) > 0) & has_plane
    lines = camera.project_points(geometry.lines)

    marks = [*create_box_marks(camera, geometry.axes), _create_shadows(camera, geometry)]
    marks += _create_point_marks(camera, geometry, is_behind, MUTED)
    if has_plane:
        # The legend is the same without a fit, so that the figure keeps its size during a drag through rho = ±1.
        marks.append(create_area(*camera.project_points(geometry.polygon), EXPLAINED, "fitted plane", 0.2, 2))
        marks.append(create_path(*lines, EXPLAINED, width=0.7))
    marks += _create_point_marks(camera, geometry, ~is_behind, INK, "residuals")
    if not has_plane:
        marks.append(create_path(*lines, EXPLAINED, "the fit, in each group"))
    marks += create_axis_labels(camera, geometry.axes)
    if geometry.decisive_point is not None:
        (x,), (y,) = camera.project_points(geometry.decisive_point)
        marks += _highlight_decisive_row(context, x, y, x > 0)

    title: Content = "Drag to turn"
    if geometry.omitted_count:
        title = t"Drag to turn ({format_count(geometry.omitted_count)} with a gap not drawn)"
    description = (
        t"{format_count(len(study.y))} points of {study.y_name} above {study.axis_names[0]} and {study.axis_names[1]}, "
        t"in a box turned by {format_number(state.turn, 100)} degrees. {_describe_slopes(study)}"
    )
    return create_figure(_create_title(context, title), description, *FIGURE_AXES, marks, 1, _SURFACE)


def _create_flat_figure(context: LessonContext) -> Figure:
    study = get_study(context)
    if not study.axis_names:
        hidden_axis = create_hidden_axis((0, 1))
        return create_figure("", "Nothing to draw: there is no predictor.", hidden_axis, hidden_axis, [])
    name = (study.predictors or study.axis_names)[0]
    effect, y_span = study.cache.get_or_create(
        "flat", lambda: (compute_effect(study, name), study.compute_span(study.y, Y_SPAN))
    )
    x, y = effect.values[study.drawn_rows], study.y[study.drawn_rows]
    marks, title = [create_markers(x, y)], ""
    if study.fit:
        heights = study.y.mean() + effect.grid_contributions
        if study.is_categorical(name):
            ends = (effect.grid_values[:, None] + [-0.3, 0.3, np.nan]).ravel()
            fitted = create_path(ends, np.repeat(heights, 3), EXPLAINED, "group means")
        else:
            fitted, title = create_path(effect.grid_values, heights, EXPLAINED, "fitted line"), "One predictor: a line"
        marks = [create_segments(x, y, study.fit.residuals[study.drawn_rows], RESIDUAL, "residuals"), *marks, fitted]
    if (index := study.decisive_index) is not None:
        decisive_x = float(effect.values[index])
        marks += _highlight_decisive_row(context, decisive_x, float(study.y[index]), decisive_x > sum(effect.span) / 2)
    description = t"{format_count(len(study.y))} points of {study.y_name} against {name}. {_describe_slopes(study)}"
    axes = create_column_axis(study, name, effect.span), create_column_axis(study, study.y_name, y_span)
    return create_figure(_create_title(context, title), description, *axes, marks)
