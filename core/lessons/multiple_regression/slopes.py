"""Each slope of the plane, compared with the slope of its predictor in a model of its own."""

import numpy as np

from ...framework.axes import create_hidden_axis, pad_range
from ...framework.figures import Figure, create_figure
from ...framework.marks import create_labels, create_markers, create_path
from ...framework.palette import EXPLAINED, GRID, INK, MUTED, RULE
from ...framework.phrases import get_plain_text, join_content
from ...stats.fit import fit
from .coefficients import format_coefficient
from .labels import get_column_label
from .study import Study

_EXAMPLE_SPAN = (-0.5, 2.1)


def create_slope_figure(study: Study, names: list[str]) -> Figure:
    """Return the slopes of the numeric predictors `names`, standardised so that they share an axis."""
    indices = [study.get_coefficient_indices(name)[0] for name in names]
    marginal_slopes = [fit(study.get_numbers(name), study.y).slope for name in names]
    intervals = np.array(study.model.coefficient_intervals())[:, indices]
    # Rows: the marginal slope, the model's slope, and the two ends of its interval.
    positions = np.vstack([marginal_slopes, study.coefficients[indices], intervals])
    positions *= study.x_scales[indices] / study.y_scale
    low, high = _EXAMPLE_SPAN
    if not study.is_example:
        low, high = pad_range(min(np.nanmin(positions), 0), max(np.nanmax(positions), 0), 0.1)
    labels = [get_column_label(study, name, 16) for name in names]
    left = low - (high - low) * 0.02 * (2 + max(len(get_plain_text(label)) for label in labels))
    y = -np.arange(len(names), dtype=float)
    separators, path_y = np.full(len(names), np.nan), np.repeat(y, 3)
    marginal_readouts = [format_coefficient(study, *pair) for pair in zip(indices, marginal_slopes, strict=True)]
    model_readouts = [format_coefficient(study, index) for index in indices]
    x = np.clip(positions, low, high)
    is_clipped = x[1] != positions[1]
    marks = [
        create_path(np.tile([low, high, np.nan], len(names)), path_y, GRID, width=2),
        create_path([0, 0], [y[-1] - 0.3, 0.3], RULE, width=1.5),
        create_labels([0], [0.42], ["0"], MUTED, size=13, is_axis=True),
        create_labels(np.full(len(names), left), y, labels, INK, "middle right"),
        create_path(np.column_stack([*x[2:], separators]).ravel(), path_y, EXPLAINED, "95% interval"),
        create_markers(x[1, ~is_clipped], y[~is_clipped], EXPLAINED, "in this model", 13),
        create_markers(x[1, is_clipped], y[is_clipped], EXPLAINED, size=13, symbol="circle-open"),
        create_markers(x[0], y, MUTED, "alone", 12, "diamond-open"),
        create_labels(x[1], y + 0.03, model_readouts, EXPLAINED, "top center", 14),
        create_labels(x[0], y - 0.06, marginal_readouts, MUTED, "bottom center", 14),
    ]
    sentences = (
        t"The slope of {name} is {marginal} alone, and {partial} in this model."
        for name, marginal, partial in zip(names, marginal_readouts, model_readouts, strict=True)
    )
    axes = create_hidden_axis((left, high + 0.03 * (high - low))), create_hidden_axis((y[-1] - 0.55, 0.6))
    title = "Slopes" if study.is_example else "Slopes, placed per SD"
    return create_figure(title, join_content(" ", sentences), *axes, marks)
