"""The section on the gradient and the Hessian of the sum of squares, and on the covariance matrix."""

import numpy as np

from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import format_number
from ...framework.scene import Items, Section
from ...framework.text import Text
from ...stats.matrices import compute_gram_eigenvalues
from ...stats.moments import covariance
from .algebra import get_normal_equations, list_terms
from .matrix_text import MAX_MATRIX_SIZE, Formula, create_formula_card, create_matrix_formula, format_matrix
from .selection import LessonContext, get_study
from .study import Study


def render_curvature(context: LessonContext) -> Items:
    study = get_study(context)
    return study.cache.get_or_create(
        "curvature",
        lambda: {
            "gradient": _create_gradient_card(study),
            "hessian": _create_hessian_card(study),
            "covariances": _create_covariance_card(study),
        },
    )


def _create_gradient_card(study: Study) -> Text:
    model, equations = study.model, get_normal_equations(study)
    gradient = -2 * equations.moments + 2 * equations.gram @ study.coefficients
    scales = 100 * (equations.moment_scales + equations.gram_scales @ np.abs(study.coefficients))
    ss_residual = float(model.residuals @ model.residuals)
    minimum = format_number(ss_residual, model.n if study.is_example else 0, 5, min_digits=4)
    return create_formula_card(
        "The slope of the bowl is 0 at $b$",
        "A zero gradient marks a stationary point. It takes the curvature to show that this is the minimum.",
        Formula("S(b) = e'e = @least", {"least": minimum}),
        create_matrix_formula(
            r"\nabla S = -2X'y + 2X'Xb", "gradient", format_matrix(gradient, scales), (len(gradient), 1)
        ),
    )


def _create_hessian_card(study: Study) -> Text:
    equations = get_normal_equations(study)
    eigenvalues = 2 * compute_gram_eigenvalues(study.model.design_matrix)[::-1]
    size = len(eigenvalues)
    hessian_rows = format_matrix(2 * equations.gram, equations.gram_scales, equations.digits)
    return create_formula_card(
        "It curves upwards in every direction" if eigenvalues[0] > 0 else "One curvature is too small to compute",
        "The Hessian’s eigenvalues (smallest first) are all positive exactly when $X$ has full column rank: "
        "when no column follows from the others.",
        create_matrix_formula("2X'X", "hessian", hessian_rows, (size, size)),
        # Each eigenvalue is its own scale, so that a positive one never reads as 0.
        create_matrix_formula(r"\lambda", "eigenvalue", format_matrix(eigenvalues), (size, 1)),
    )


def _create_covariance_card(study: Study) -> Text:
    model = study.model
    columns = np.ascontiguousarray(model.design_matrix.T[1 : MAX_MATRIX_SIZE + 1])
    centred = columns - columns.mean(axis=1, keepdims=True)
    x_scales, shape = study.x_scales[1 : MAX_MATRIX_SIZE + 1], (model.df_model, model.df_model)
    centred_rows, covariance_rows = (
        format_matrix(matrix, np.outer(x_scales, x_scales), 4)
        for matrix in (
            centred @ centred.T / (model.n - 1),
            np.array([[covariance(a, b) for b in columns] for a in columns]),
        )
    )
    return create_formula_card(
        "$X'X$ is not the covariance matrix, until you centre it and divide",
        "$X_c$ holds @centred_names, each less its mean. "
        r"The covariance of the coefficients, $\text{Cov}(b) = \sigma^2 (X'X)^{-1}$, is another matrix again.",
        create_matrix_formula(r"\frac{X_c'X_c}{n - 1}", "centred", centred_rows, shape),
        create_matrix_formula(r"\text{Cov}(x_i, x_j)", "covariance", covariance_rows, shape),
        centred_names=list_terms(study, MAX_MATRIX_SIZE),
    )


SECTION = Section(
    "curvature",
    render_curvature,
    create_column(
        create_row(create_card("gradient"), create_card("hessian"), grow=0), create_card("covariances", grow=0)
    ),
    "Why this is the minimum",
    "$S(b) = e'e$ is the sum of squared residuals. Its first derivatives are the gradient, and its second the Hessian.",
    is_collapsed=True,
)
