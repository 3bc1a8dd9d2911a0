"""The axes, marks and number format that Overfitting's sections share."""

import numpy as np

from ...framework.axes import create_axis, create_ticks
from ...framework.marks import Trace, create_labels, create_path, create_rectangles
from ...framework.numbers import Readout, format_number
from ...framework.palette import GROUP_COLOURS, TRUTH, YOURS
from ...stats.arrays import Floats
from .simulation import X_GRID, compute_true_mean
from .state import MAX_DEGREE

TEST_COLOUR = GROUP_COLOURS[1]  # held-out data and their scores
MSE_SCALE = 0.1
MAX_MSE = 0.8  # the end of the axis
DEGREES = np.arange(1.0, MAX_DEGREE + 1)
CURVE_AXES = create_axis("x", (-1.04, 1.04), create_ticks(-1, -0.5, 0, 0.5, 1)), create_axis("y", (-2.6, 2.6))
ERROR_AXES = (
    create_axis("degree", (0.4, MAX_DEGREE + 0.6), create_ticks(*DEGREES)),
    create_axis("MSE", (-0.02, MAX_MSE)),
)
TRUE_MEAN = compute_true_mean(X_GRID)
TRUE_CURVE = create_path(X_GRID, TRUE_MEAN, TRUTH, "true curve", 3, "dash")


def format_mse(mse: float) -> Readout:
    return format_number(mse, MSE_SCALE, min_digits=2)


def create_degree_highlight(degree: int, half_width: float) -> Trace:
    return create_rectangles(degree - half_width, 0, degree + half_width, MAX_MSE, YOURS, opacity=0.14)


def create_overflow_label(degrees: Floats, test_mse: Floats) -> Trace:
    """Return a label that points to the largest of `test_mse`, whose text is empty unless that exceeds the axis."""
    index = int(test_mse.argmax())
    degree, largest = float(degrees[index]), float(test_mse[index])
    text = t"up to {format_number(largest, 1)}"
    if degree > MAX_DEGREE / 2:
        x, position, text = degree - 1.3, "middle left", t"{text} →"
    else:
        x, position, text = degree + 1.3, "middle right", t"← {text}"
    return create_labels([x], [0.91 * MAX_MSE], [text if largest > MAX_MSE else ""], TEST_COLOUR, position, 14)
