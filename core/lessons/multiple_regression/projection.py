"""A three-dimensional box, projected onto a figure. The projection is parallel, so vertical lines stay vertical."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...framework.axes import Range, create_hidden_axis
from ...framework.marks import Trace, create_area, create_labels, create_path
from ...framework.palette import GRID, INK, MUTED, RULE
from ...framework.phrases import Cell
from ...stats.arrays import Floats

type Point = tuple[float, float, float]

FIGURE_AXES = create_hidden_axis((-1.8, 1.8)), create_hidden_axis((-1.3, 1.22))
_ASPECT_RATIO = 0.8  # of the box: height over width
_SEPARATOR = (math.nan,) * 3


class BoxAxis(NamedTuple):
    """One axis of the box. In box coordinates, `span` runs from -1 to 1."""

    title: Cell
    span: Range
    tick_positions: Sequence[float]  # in box coordinates
    tick_labels: Sequence[Cell]


def normalise_values(values: Floats, span: Range) -> Floats:
    """Return `values` in the box coordinates of an axis over `span`."""
    low, high = span
    return (values - (low + high) / 2) * (2 / (high - low))


class Camera:
    """`turn` is the azimuth and `tilt` the elevation, in degrees."""

    def __init__(self, turn: float, tilt: float) -> None:
        cos_turn, sin_turn = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        cos_tilt, sin_tilt = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        zoom = min(1.15 / (_ASPECT_RATIO * cos_tilt + math.sqrt(2) * sin_tilt), 1.02)  # fits the box at every azimuth
        self.x_basis = zoom * np.array([cos_turn, -sin_turn, 0])
        self.y_basis = zoom * np.array([sin_turn * sin_tilt, cos_turn * sin_tilt, _ASPECT_RATIO * cos_tilt])
        self.view_direction = np.array([sin_turn * cos_tilt, cos_turn * cos_tilt, -sin_tilt / _ASPECT_RATIO])

    def project_points(self, points: Floats | Sequence[Point]) -> tuple[Floats, Floats]:
        """Return the figure's x and y, each of shape (n,), for `points` of shape (n, 3) in box coordinates."""
        array = np.asarray(points, float).reshape(-1, 3)
        return array @ self.x_basis, array @ self.y_basis

    @property
    def far_corner(self) -> tuple[float, float]:
        """The horizontal box coordinates of the vertical edge that is farthest from the camera."""
        return math.copysign(1, self.view_direction[0]), math.copysign(1, self.view_direction[1])


def join_polylines(polylines: Sequence[Sequence[Point]]) -> Floats:
    """Return `polylines` as one array of shape (n, 3), with a row of NaN after each."""
    return np.array([point for polyline in polylines for point in (*polyline, _SEPARATOR)]).reshape(-1, 3)


def clip_polygon(vertices: Sequence[Point]) -> list[Point]:
    """Return the part of a planar polygon, or of a segment, between heights -1 and 1."""
    for limit in (-1, 1):
        clipped: list[Point] = []
        for p, q in zip(vertices, [*vertices[1:], *vertices[:1]], strict=True):
            if limit * p[2] <= 1:
                clipped.append(p)
            if (limit * p[2] <= 1) != (limit * q[2] <= 1):
                # A segment is traversed in both directions, which must give the same floats to be deduplicated.
                (x0, y0, z0), (x1, y1, z1) = sorted((p, q))
                fraction = (limit - z0) / (z1 - z0)
                clipped.append((x0 + fraction * (x1 - x0), y0 + fraction * (y1 - y0), limit))
        vertices = list(dict.fromkeys(clipped))
    return list(vertices)


@lru_cache(maxsize=32)
def _create_box_lines(a: float, b: float, *ticks: tuple[float, ...]) -> tuple[Floats, Floats, Floats]:
    """Return the bottom face, the grid at `ticks` and the outline, for the far corner (`a`, `b`)."""
    grid: list[list[Point]] = [[(tick, -b, -1), (tick, b, -1), (tick, b, 1)] for tick in ticks[0]]
    grid += [[(-a, tick, -1), (a, tick, -1), (a, tick, 1)] for tick in ticks[1]]
    grid += [[(-a, b, tick), (a, b, tick), (a, -b, tick)] for tick in ticks[2]]
    bottom: list[Point] = [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)]
    outline: list[Point] = [(-a, b, -1), (-a, b, 1), (a, b, 1), (a, -b, 1), (a, -b, -1)]
    return np.array(bottom, float), join_polylines(grid), join_polylines([outline, [(a, b, -1), (a, b, 1)]])


def create_box_marks(camera: Camera, axes: Sequence[BoxAxis]) -> list[Trace]:
    """Return the bottom face and the two far faces, with grid lines at the ticks."""
    bottom, grid, outline = _create_box_lines(*camera.far_corner, *(tuple(axis.tick_positions) for axis in axes))
    return [
        create_area(*camera.project_points(bottom), RULE, opacity=0.13, outline_width=1.5),
        create_path(*camera.project_points(grid), GRID, width=1.2),
        create_path(*camera.project_points(outline), RULE, width=1),
    ]


def create_axis_labels(camera: Camera, axes: Sequence[BoxAxis]) -> list[Trace]:
    """Return the ticks and titles along the two near bottom edges and the leftmost vertical edge."""
    far, traces = camera.far_corner, []
    for index, axis in enumerate(axes[:2]):
        points = np.full((len(axis.tick_positions) + 1, 3), -1.0)
        points[:, index], points[:, 1 - index] = [0, *axis.tick_positions], -far[1 - index]
        x, y = camera.project_points(points)
        projected_length = abs(camera.x_basis[index])
        alignment = "center" if projected_length > 0.8 else "left" if x[0] < 0 else "right"
        if projected_length > 0.25:  # otherwise the ticks would overlap
            traces.append(create_labels(x[1:], y[1:], axis.tick_labels, MUTED, f"bottom {alignment}", 13, is_axis=True))
        offset = 0.0 if alignment == "center" else math.copysign(0.1, x[0])
        traces.append(create_labels(x[:1] + offset, y[:1] - 0.17, [axis.title], INK, f"bottom {alignment}"))
    a, b = min(((-far[0], far[1]), (far[0], -far[1])), key=lambda corner: camera.x_basis[:2] @ corner)
    x, y = camera.project_points([(a, b, height) for height in (1, *axes[2].tick_positions)])
    return [
        *traces,
        create_labels(x[1:], y[1:], axes[2].tick_labels, MUTED, "middle left", 13, is_axis=True),
        create_labels(x[:1], y[:1] + 0.02, [axes[2].title], INK, "top center"),
    ]
