"""Marks and descriptions for a Sample's points and lines."""

import numpy as np

from ..errors import InputError
from ..framework.marks import Trace, create_labels, create_line, create_markers, create_path, scale_markers
from ..framework.numbers import format_count, format_number
from ..framework.palette import EXPLAINED, GROUP_COLOURS, GROUP_SYMBOLS, INK, RESIDUAL, TOTAL, TRUTH
from ..framework.phrases import Cell, abbreviate_names, create_cell
from ..stats.arrays import Floats
from ..stats.fit import Fit, fit
from .readouts import format_points
from .sample import Sample
from .state import SampleState


def get_group_labels(sample: Sample, max_length: int = 20) -> list[Cell]:
    """Return a distinct label for each group code."""
    labels = abbreviate_names(sample.point_model.group_names, max_length)
    return [labels[name] for name in sample.point_model.group_names]


def create_point_markers(
    sample: Sample, x: Floats | None = None, y: Floats | None = None, has_legend: bool = True, is_grouped: bool = True
) -> list[Trace]:
    """Return the drawn points with tooltips, one trace per group. `x` and `y` replace their drawn coordinates."""
    x = sample.select_drawn(sample.x) if x is None else x
    y = sample.select_drawn(sample.y) if y is None else y
    if sample.point_model.group_codes is None or not is_grouped:
        return [create_markers(x, y) | {"meta": {"hover": True}}]
    codes, traces = sample.select_drawn(sample.point_model.group_codes), []
    for code, label in enumerate(get_group_labels(sample)):
        indices = np.flatnonzero(codes == code)
        colour, symbol = GROUP_COLOURS[code % 8], GROUP_SYMBOLS[code % 8]
        name = label if has_legend else ""
        trace = create_markers(x[indices], y[indices], colour, name, symbol=symbol, total_count=len(x))
        traces.append(trace | {"customdata": indices, "meta": {"hover": True}})  # handles send customdata as the index
    return traces


def create_small_markers(sample: Sample, is_faint: bool = False, is_grouped: bool = True) -> list[Trace]:
    """Return the drawn points, small enough to leave other marks visible."""
    return scale_markers(create_point_markers(sample, is_grouped=is_grouped), 0.8, 0.4 if is_faint else 1)


def create_row_highlight(x: float, y: float, row_number: int, position: str = "top center") -> list[Trace]:
    """Return a ring at (`x`, `y`), labelled with its table row."""
    return [
        create_markers([x], [y], RESIDUAL, size=22, symbol="circle-open"),
        create_labels([x], [y], [t"  row {format_count(row_number)}  "], RESIDUAL, position, 14),
    ]


def create_decisive_row_marks(sample: Sample) -> list[Trace]:
    """Return a labelled ring around the row that the status line warns of, if any, for a plot of y against x."""
    if not (row := sample.decisive_row):
        return []
    x, y = float(sample.x[row.index]), float(sample.y[row.index])
    position = "middle left" if x > sum(sample.view[0]) / 2 else "middle right"
    return create_row_highlight(x, y, sample.get_row_number(row.index), position)


def fit_groups(sample: Sample) -> list[tuple[Floats, Fit | None]]:
    """Return each group's x and its own fit. The fit is None for a group with fewer than two distinct x."""
    groups: list[tuple[Floats, Fit | None]] = []
    for code in range(len(sample.point_model.group_names)):
        is_member = sample.point_model.group_codes == code
        x = sample.x[is_member]
        try:
            groups.append((x, fit(x, sample.y[is_member])))
        except InputError:
            groups.append((x, None))
    return groups


def create_group_lines(groups: list[tuple[Floats, Fit | None]]) -> list[Trace]:
    """Return the line of each of `groups`, from `fit_groups`, over that group's x."""
    lines = []
    for code, (x, model) in enumerate(groups):
        if model:
            ends = np.array([x.min(), x.max()])
            lines.append(create_path(ends, model.predict(ends), GROUP_COLOURS[code % 8], width=2.5))
    return lines


def create_fitted_line(sample: Sample, name: str = "fitted line") -> Trace:
    return create_line(sample.view[0], sample.centre, sample.model.slope, EXPLAINED, name=name, width=3.5)


def has_true_line(sample: Sample) -> bool:
    return sample.kind == "random" and sample.has_linear_mean


def create_true_line(sample: Sample, state: SampleState) -> list[Trace]:
    """Return the population's line, if the sample has one."""
    if not has_true_line(sample):
        return []
    centre = state.mean_x, state.mean_y
    return [create_line(sample.view[0], centre, sample.slope, TRUTH, name="true line", width=2.5, dash="dash")]


def create_mean_line(sample: Sample) -> Trace:
    return create_line(sample.view[0], sample.centre, 0, TOTAL, name="mean ȳ", width=2, dash="dash")


def create_mean_marker(sample: Sample) -> Trace:
    return create_markers([sample.centre[0]], [sample.centre[1]], INK, "means (x̄, ȳ)", size=14, symbol="diamond")


def describe_scatter(sample: Sample) -> Cell:
    """Return the first sentence of a scatter plot's description."""
    return create_cell(t"{format_count(sample.n)} points of {sample.y_variable.name} against {sample.x_variable.name}.")


def create_tooltip(sample: Sample, drawn_index: int) -> list[Cell]:
    index = sample.get_point_index(drawn_index)
    (x,), (y,) = format_points(sample, [index])
    lines = [t"{sample.x_variable.label}: {x}", t"{sample.y_variable.label}: {y}"]
    if sample.has_line:
        lines.append(t"residual: {format_number(sample.model.residuals[index], sample.y_scale, min_digits=2)}")
    if (codes := sample.point_model.group_codes) is not None:
        lines.append(t"{sample.point_model.group_names[codes[index]]}")
    return [*map(create_cell, lines)]
