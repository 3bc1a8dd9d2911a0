"""The section on the loss surface of two correlated predictors. It always uses the example."""

import math

import numpy as np

from ...data.sampling import create_rng
from ...framework.axes import create_axis, create_ticks
from ...framework.controls import Controls
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace, create_area, create_markers, create_path
from ...framework.numbers import format_number, format_ratio
from ...framework.palette import EXPLAINED, MUTED, RESIDUAL, TRUTH
from ...framework.rounding import compute_decimals
from ...framework.scene import Items, Section
from ...framework.text import Text, create_text
from ...stats.arrays import Floats
from ...stats.correlation import correlation
from ...stats.matrices import compute_gram_eigenvalues
from .coefficients import format_coefficient_value
from .controls import create_rho_slider
from .example import CORRELATED_PAIR, EXAMPLE_DESCRIPTION, TRUE_SLOPES, compute_error_sd, get_example
from .labels import convert_counts_to_readouts
from .selection import LessonContext
from .study import Study
from .toolbar import create_example_badge, get_example_title

_BETA = np.array([TRUE_SLOPES[name] for name in CORRELATED_PAIR])
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_STANDARD_NORMALS = create_rng(0).standard_normal((2, 80))
_MAX_RADIUS = 30.0  # a contour this long crosses the figure as two parallel lines
_MIN_EIGENVALUE_RATIO = 1e-9  # below this, the explicit X'X has too few correct digits for its small eigenvalue
_SLOPE_AXES = create_axis("b₁, the slope of x1", (-0.5, 2.5)), create_axis("b₂, the slope of x2", (-0.6, 2.0))
_X1_AXIS, _X2_AXIS = (create_axis(name, (-3.6, 3.6), create_ticks(-2, 0, 2)) for name in CORRELATED_PAIR)


def render_collinearity(context: LessonContext) -> Items:
    study = get_example(context.state)
    x = np.array([study.get_numbers(name) for name in CORRELATED_PAIR])
    centred = x - x.mean(axis=1, keepdims=True)
    n, gram, r = x.shape[1], centred @ centred.T, correlation(x[0], x[1])
    eigenvalues, eigenvectors = np.linalg.eigh(gram)
    if study.fit:
        if eigenvalues[0] < _MIN_EIGENVALUE_RATIO * eigenvalues[1]:
            eigenvalues = compute_gram_eigenvalues(centred.T)[::-1]
        # Given X, b is normal about β with covariance σ²(X'X)⁻¹. The symmetric root is continuous in rho.
        root = (eigenvectors / np.sqrt(eigenvalues)) @ eigenvectors.T
        centre = study.coefficients[1:]
        estimates = _BETA[:, None] + compute_error_sd(context.state) * root @ _STANDARD_NORMALS
        minimum = create_markers(centre[:1], centre[1:], EXPLAINED, "best fit", 18)
    else:
        eigenvalues[0], principal = 0.0, eigenvectors[:, 1]
        centre = _BETA + principal * (principal @ centred @ study.y / eigenvalues[1] - principal @ _BETA)
        ends, estimates = centre[:, None] + np.outer(eigenvectors[:, 0], [-9, 9]), np.empty((2, 0))
        minimum = create_path(ends[0], ends[1], EXPLAINED, "all best", 4)
    marks = [
        _create_contours(centre, eigenvalues / (n - 1), eigenvectors),
        create_markers(estimates[0], estimates[1], MUTED, "other samples", 5),
        minimum,
        create_markers(_BETA[:1], _BETA[1:], TRUTH, "truth", 11, "diamond"),
    ]
    flattest, steepest = (format_number(2 * value, min(2 * value, n) or n) for value in eigenvalues.tolist())
    description = t"Contours of the sum of squares over the two slopes, with curvatures {steepest} and {flattest}."
    scatter_description = t"x2 against x1. In this sample their correlation is {format_ratio(r)}."
    points = [create_markers(x[0], x[1])]
    return {
        "valley_badge": create_example_badge(context),
        "valley_slider": Controls([create_rho_slider(context.state)]),
        "valley_floor": create_figure("Generated predictors", scatter_description, _X1_AXIS, _X2_AXIS, points, 1),
        "bowl": create_figure(get_example_title(context), description, *_SLOPE_AXES, marks, x_per_y=1),
        "valley_numbers": _create_formulas(study, r, gram[0, 0]),
        "valley_curvature": create_text(
            "<p>The bowl’s curvatures, steepest and flattest: <b>@steepest</b> and <b>@flattest</b>. "
            "They are the eigenvalues of $2X'X$, with centred columns.</p>",
            steepest=steepest,
            flattest=flattest,
        ),
    }


def _create_contours(centre: Floats, variances: Floats, eigenvectors: Floats) -> Trace:
    """Return the ellipses on which S(b) exceeds its minimum by (n - 1) × 0.25², 0.5², 0.75² and 1."""
    radii = 1 / np.sqrt(np.maximum(variances, _MAX_RADIUS**-2))
    ellipse = np.append((eigenvectors * radii) @ _UNIT_CIRCLE, [[np.nan]] * 2, axis=1)
    x, y = centre[:, None] + np.hstack([factor * ellipse for factor in (1, 0.75, 0.5, 0.25)])
    return create_area(x, y, RESIDUAL, "contours of S(b)", 0.1, outline_width=1)


def _create_formulas(study: Study, r: float, ss_x1: float) -> Text:
    if not (model := study.fit):
        template = '<p class="headline residual">No single lowest point</p><p>@valley_reason</p>'
        return create_text(template, valley_reason=convert_counts_to_readouts(study.error_message))
    reason, vif = model.why_undefined("standard_errors"), float(model.vif[0])
    return create_text(
        r"$$\text{VIF} = \frac{1}{1 - r_{12}^2} = \frac{1}{1 - (@pair_r)^2} = @vif$$"
        r"$$\text{SE}(b_1) = \frac{s}{\sqrt{\sum (x_1 - \bar{x}_1)^2}} \sqrt{\text{VIF}}$$"
        r"$$= @lone_error \times @inflation = \class{explained}{@pair_error}$$",
        pair_r=format_ratio(r, decimals=max(4, compute_decimals(1 - abs(r)))),
        vif=format_number(vif),
        lone_error=format_number(model.residual_sd / math.sqrt(ss_x1), reason=reason),
        inflation=format_number(math.sqrt(vif)),
        pair_error=format_coefficient_value(study, float(model.standard_errors[1]), reason),
    )


SECTION = Section(
    "valley",
    render_collinearity,
    create_row(
        create_card("valley_floor", grow=0.75),
        create_card("bowl", grow=1.25),
        create_card("valley_badge", "valley_slider", create_column("valley_numbers"), "valley_curvature"),
        height=24,
    ),
    "When predictors move together",
    "The sum of squared residuals $S(b)$ is a bowl over the two slopes. Correlate the predictors and it becomes a "
    "valley: many pairs of slopes fit almost equally well, so standard errors grow by the root of the variance "
    "inflation factor, VIF. This always uses the generated example, with x1 and x2.",
    export_status=EXAMPLE_DESCRIPTION,
)
