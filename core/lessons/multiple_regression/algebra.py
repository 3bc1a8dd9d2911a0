"""The section that solves the normal equations with the current numbers."""

import math
from typing import NamedTuple

import numpy as np

from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import Readout, format_count, format_number, format_observations
from ...framework.phrases import Content, join_content
from ...framework.scene import Items, Section
from ...stats.arrays import Floats
from .coefficients import format_coefficient
from .labels import get_term_label
from .matrix_text import MAX_MATRIX_SIZE, create_formula_card, create_matrix_formula, format_matrix
from .selection import LessonContext, get_study
from .study import Study

_DATA_ROW_COUNT = 4
_MAX_EXTRA_DIGITS = 8


class NormalEquations(NamedTuple):
    """X'X and X'y, with the typical magnitude of each entry."""

    gram: Floats
    moments: Floats
    gram_scales: Floats
    moment_scales: Floats
    digits: int  # enough for X'Xb to be recomputed from the displayed entries, despite cancellation


def get_normal_equations(study: Study) -> NormalEquations:
    return study.cache.get_or_create("normal_equations", lambda: _compute_normal_equations(study))


def _compute_normal_equations(study: Study) -> NormalEquations:
    x, root_n = study.model.design_matrix, math.sqrt(study.model.n)
    gram = x.T @ x
    norms = np.full(len(gram), root_n) if study.is_example else np.sqrt(gram.diagonal())
    y_norm = root_n if study.is_example else float(np.linalg.norm(study.y)) or 1.0
    cancellation = 1.0 if study.is_example else max(float(norms @ np.abs(study.coefficients)) / y_norm, 1.0)
    digits = 4 + min(round(math.log10(cancellation)), _MAX_EXTRA_DIGITS)
    return NormalEquations(gram, x.T @ study.y, np.outer(norms, norms), norms * y_norm, digits)


def list_terms(study: Study, max_count: int) -> Content:
    labels = join_content(", ", (get_term_label(study, term, 20) for term in study.terms[:max_count]))
    return t"{labels}{' and more' * (len(study.terms) > max_count)}"


def render_algebra(context: LessonContext) -> Items:
    study = get_study(context)
    return study.cache.get_or_create("algebra", lambda: _create_items(study))


def _format_data(study: Study, column: Floats, scale: float) -> list[Readout]:
    """Format the first rows of `column`. Real data read as entered."""
    values = column[:_DATA_ROW_COUNT].tolist()
    return [format_number(value, scale) for value in values] if study.is_example else format_observations(values, scale)


def _create_items(study: Study) -> Items:
    model, x, equations = study.model, study.model.design_matrix, get_normal_equations(study)
    n, size = x.shape
    y_rows = [[readout] for readout in _format_data(study, study.y, study.residual_scale)]
    x_columns = [[format_count(1)] * len(y_rows)]
    x_columns += [_format_data(study, x[:, j], float(study.x_scales[j])) for j in range(1, min(size, MAX_MATRIX_SIZE))]
    gram_rows = format_matrix(equations.gram, equations.gram_scales, equations.digits)
    gram_rows[0][0] = format_count(n)
    moment_rows, product_rows = (
        format_matrix(values, equations.moment_scales, equations.digits)
        for values in (equations.moments, equations.gram @ study.coefficients)
    )
    coefficient_rows = [[format_coefficient(study, index)] for index in range(min(size, MAX_MATRIX_SIZE))]
    fitted_rows, residual_rows = (
        format_matrix(values[:_DATA_ROW_COUNT], study.residual_scale) for values in (model.fitted, model.residuals)
    )
    check_rows = format_matrix(x.T @ model.residuals, 100 * equations.moment_scales)
    return {
        "step_data": create_formula_card(
            "1. Stack the data: $y = Xb + e$",
            "One row for each point. $X$ holds a column of ones, then @column_names.",
            create_matrix_formula("y", "y", y_rows, (n, 1)),
            create_matrix_formula("X", "X", [*zip(*x_columns, strict=True)], (n, size)),
            column_names=list_terms(study, MAX_MATRIX_SIZE - 1),
        ),
        "step_products": create_formula_card(
            "2. Multiply",
            "Each entry is the sum of the products of two columns. The first is $n$.",
            create_matrix_formula("X'X", "XX", gram_rows, (size, size)),
            create_matrix_formula("X'y", "Xy", moment_rows, (size, 1)),
        ),
        "step_solve": create_formula_card(
            "3. Solve the normal equations: $X'Xb = X'y$",
            "This gives the coefficients, not the fitted values. Multiplying back returns $X'y$.",
            create_matrix_formula("b = (X'X)^{-1}X'y", "solved", coefficient_rows, (size, 1), "explained"),
            create_matrix_formula("X'Xb", "XXb", product_rows, (size, 1)),
        ),
        "step_fitted": create_formula_card(
            r"4. Predict: $\hat{y} = X(X'X)^{-1}X'y$",
            "The fitted values are the model’s predictions. The residuals are what is left.",
            create_matrix_formula(r"\hat{y} = Xb", "fitted", fitted_rows, (n, 1), "explained"),
            create_matrix_formula(r"e = y - \hat{y}", "e", residual_rows, (n, 1), "residual"),
        ),
        "step_check": create_formula_card(
            "5. Check",
            "The residuals add up to 0, and so do their products with each predictor.",
            create_matrix_formula("X'e", "Xe", check_rows, (size, 1)),
        ),
    }


SECTION = Section(
    "algebra",
    render_algebra,
    create_column(
        create_row(create_card("step_data"), create_card("step_products"), grow=0),
        create_row(
            create_card("step_solve", grow=2), create_card("step_fitted", grow=2), create_card("step_check"), grow=0
        ),
    ),
    "The algebra, step by step",
    "Matrices say it once for any number of predictors. A prime, as in $X'$, swaps rows and columns.",
    is_collapsed=True,
)
