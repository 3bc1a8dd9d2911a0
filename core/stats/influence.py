"""Detection of a single row that determines a slope of a fit or the result of its test.

A row is decisive if it is an outlier in x, y or its residual, and removing it changes the conclusion. Requiring an
outlier bounds the false-alarm rate on normal data, where removing an ordinary row often moves p across 0.05.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..errors import InputError
from .arrays import Floats, Indices
from .categorical import Categorical
from .distributions import compute_critical_value, compute_f_p_value
from .fit import Fit, fit
from .moments import centre_column

type Predictors = Mapping[str, Floats | Categorical]

MIN_RESIDUAL_DF = 3
# The Bonferroni-corrected levels of the outlier tests. The test of y has the most power in very small samples.
# Each is divided by the number of terms, since every term is another opportunity for a change.
_X_ALPHA, _Y_ALPHA, _RESIDUAL_ALPHA = 0.005, 0.02, 0.005
# The test's result changes if p crosses this level, and by at least this factor.
_SLOPE_ALPHA, _MIN_P_RATIO = 0.05, 20
# The slope changes if it moves by this fraction of the larger slope, and by this many standard errors of either fit.
# A row of high leverage makes the full fit the more precise one. Its limit is higher, to bound false alarms at n = 5.
_MIN_RELATIVE_CHANGE, _MIN_REDUCED_ERRORS, _MIN_FULL_ERRORS = 0.2, 2, 3
# A row whose influence score is lower can cause neither change, so it is not refitted.
_MIN_INFLUENCE = 0.1
_MAX_REFITS = 3
_MAX_REFITTED_CELLS = 6_000_000  # rows × terms over all refits; the first refit is exempt
_BISECTION_STEPS = 40


@dataclass(frozen=True)
class DecisiveRow:
    """A row that determines a fit. An undefined statistic is NaN.

    Attributes:
        index: The row's index in x and y.
        slope_without: The term's coefficient without the row; NaN if the other rows have no unique fit.
        p_with: The term's p-value with the row.
        p_without: The term's p-value without the row; NaN if the other rows fit perfectly or have no unique fit.
        term_index: The index in `Fit.names` of the term that changes most, in standard errors.
    """

    index: int
    slope_without: float
    p_with: float
    p_without: float
    term_index: int = 1


def find_decisive_row(model: Fit, x: Floats | Predictors, y: Floats) -> DecisiveRow | None:
    """Return the row that determines a term of `model` on its own, or None.

    The cost is at most three refits (one for a large model), plus a fit to the categories alone if there are any.
    The only row of a level is never reported, since it affects no coefficient but that of its own category.

    Args:
        model: The result of `fit(x, y)`. The result is None unless it has degree 1, an intercept and at least
            `MIN_RESIDUAL_DF` residual degrees of freedom.
        x: One column of shape (n,) or named columns, as passed to `fit`, so they may include missing values.
        y: Shape (n,), likewise.
    """
    if model.df_residual < MIN_RESIDUAL_DF or not model.is_centred:
        return None
    columns: Predictors = x if isinstance(x, Mapping) else {"x": x}
    categories = {name: column for name, column in columns.items() if isinstance(column, Categorical)}
    numeric_count = len(columns) - len(categories)
    category_leverage, category_term_count = _fit_categories(model, categories, y)
    if model.df_model != numeric_count + category_term_count:
        return None
    for candidate in _find_candidates(model, y, category_leverage, numeric_count):
        index = int(np.flatnonzero(model.kept)[candidate])
        reduced_y = y.astype(np.float64)
        reduced_y[index] = math.nan
        # Closed-form deletion formulas cancel as the leverage approaches 1, so refit.
        try:
            reduced = fit(columns, reduced_y)
        except InputError:
            return DecisiveRow(index, math.nan, float(model.p_values[1]), math.nan)
        if term_index := _find_changed_term(model, reduced):
            slope, p_without = reduced.quick_coefficients[term_index], reduced.p_values[term_index]
            return DecisiveRow(index, float(slope), float(model.p_values[term_index]), float(p_without), term_index)
    return None


def _fit_categories(model: Fit, categories: Mapping[str, Categorical], y: Floats) -> tuple[Floats, int]:
    """Return the leverage of the fitted rows, and the number of terms, in a model of `categories` alone."""
    if not categories:
        return np.full(model.n, 1 / model.n), 0
    category_model = fit(categories, np.where(model.kept, y, math.nan))
    return category_model.leverage, category_model.df_model


def _find_candidates(model: Fit, y: Floats, category_leverage: Floats, numeric_count: int) -> Indices:
    """Return the indices, among the fitted rows, of the most influential outliers, in descending order of influence."""
    n, df = model.n, model.df_residual
    centred_y = centre_column(y[model.kept] if model.left_out else y)
    has_peers = category_leverage < 1
    # The fractions by which the generalised variance of the numeric columns within groups, Σ(y - ȳ)² and Σe² decrease
    # without each row. Membership of a small group therefore makes no outlier. `fmax` maps NaN to 0.
    x_fractions = np.fmax(model.leverage - category_leverage, 0) / np.where(has_peers, 1 - category_leverage, 1)
    y_fractions = centred_y.deviations**2 * (n / (n - 1) / (centred_y.ss or 1.0))
    residual_fractions = np.fmax(model.standardised_residuals**2, 0) / df
    test_count = n * model.df_model
    is_outlier = y_fractions > _compute_outlier_threshold(_Y_ALPHA / test_count, 1, n - 2)
    is_outlier |= residual_fractions > _compute_outlier_threshold(_RESIDUAL_ALPHA / test_count, 1, df - 1)
    if numeric_count:
        is_outlier |= x_fractions > _compute_outlier_threshold(_X_ALPHA / test_count, numeric_count, df)
    outliers = np.flatnonzero(is_outlier & has_peers)
    leverage, residual_fractions = model.leverage[outliers], residual_fractions[outliers]
    # An upper bound on the change in any slope, in standard errors of `model`. It is exact for one term.
    slope_changes = np.sqrt(
        np.divide(
            residual_fractions * df * np.fmax(leverage - 1 / n, 0),
            1 - leverage,
            out=np.full(len(outliers), math.inf),
            where=leverage < 1,
        )
    )
    scores = np.maximum(slope_changes, np.maximum(x_fractions[outliers], residual_fractions))
    refit_count = min(max(_MAX_REFITTED_CELLS // (n * model.df_model), 1), _MAX_REFITS)
    order = np.argsort(-scores, kind="stable")[:refit_count]
    return np.asarray(outliers[order[scores[order] > _MIN_INFLUENCE]])


@lru_cache(maxsize=256)
def _compute_outlier_threshold(alpha: float, dimension: int, df: int) -> float:
    """Return the upper `alpha` quantile of Beta(`dimension` / 2, `df` / 2), a normal row's fraction of the variance."""
    if dimension == 1:
        t = compute_critical_value(1 - alpha, df)
        return t * t / (t * t + df)
    low, high = 0.0, 1.0
    for _ in range(_BISECTION_STEPS):
        fraction = (low + high) / 2
        p = compute_f_p_value(fraction / (1 - fraction) * df / dimension, dimension, df)
        low, high = (fraction, high) if p > alpha else (low, fraction)
    return low


def _get_limiting_p_values(model: Fit) -> Floats:
    """Return the p-values. A perfect fit has none: a nonzero coefficient counts as 0, and a zero one as 1."""
    return (model.quick_coefficients == 0).astype(np.float64) if model.is_perfect else model.p_values


def _find_changed_term(model: Fit, reduced: Fit) -> int:
    """Return the index of the term whose test result or slope differs most between the fits, or 0 if none does."""
    smaller, larger = np.sort([_get_limiting_p_values(model), _get_limiting_p_values(reduced)], axis=0)
    is_changed = (smaller < _SLOPE_ALPHA) & (larger > _SLOPE_ALPHA) & (larger >= _MIN_P_RATIO * smaller)
    before, after = model.quick_coefficients, reduced.quick_coefficients
    changes = np.abs(before - after)
    is_changed |= changes > np.maximum(
        _MIN_RELATIVE_CHANGE * np.maximum(np.abs(before), np.abs(after)),
        np.minimum(_MIN_FULL_ERRORS * model.standard_errors, _MIN_REDUCED_ERRORS * reduced.standard_errors),
    )
    errors = model.standard_errors if reduced.is_perfect else reduced.standard_errors
    return max(
        (int(index) for index in np.flatnonzero(is_changed) if index),
        key=lambda index: changes[index] / (errors[index] or 1.0),
        default=0,
    )
