"""Converts x and y to the complete rows and the named terms of a model."""

from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..strings import join_quoted
from .arrays import Booleans, Floats, Indices
from .categorical import MAX_LEVELS, Categorical
from .columns import (
    NamedColumn,
    convert_to_floats,
    encode_categories,
    is_categorical,
    is_table,
    look_up_codes,
    split_columns,
)
from .pandas_adapter import is_series

MAX_CELLS = 50_000_000  # rows × terms of a model whose categories or powers add columns of floats
MAX_DEGREE = 30
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Predictor(NamedTuple):
    """One column of x. A categorical one has levels, and a 0/1 variable for each from `first_coded_level` on."""

    name: str
    levels: Any = None  # as returned by `encode_categories`
    first_coded_level: int = 1


class Term(NamedTuple):
    """One column of X other than the intercept: a power of a variable. Powers of one variable run 1, 2, …"""

    name: str
    variable: int
    power: int


class Design(NamedTuple):
    """The rows that are fitted. The arrays are copies, since results are computed from them later."""

    predictors: list[Predictor]
    variables: list[Floats]
    terms: list[Term]
    y: Floats
    kept: Booleans
    intercept: bool

    def extract_variables(self, x: Any) -> list[Floats]:
        """Return one array of shape (m,) per variable for the m new rows in `x`, with NaN for a missing value.

        Raises:
            InputError: A predictor is absent from `x`, or has an infinite value or an unknown level.
        """
        columns = split_columns(x, "x")
        expected_names = [predictor.name for predictor in self.predictors]
        actual_names = [name for name, _ in columns]
        is_unnamed = expected_names == ["x"] and len(actual_names) == 1
        if is_table(x) and actual_names != expected_names and not is_unnamed:
            columns_by_name = dict(columns)
            if missing_names := [name for name in expected_names if name not in columns_by_name]:
                raise InputError(f"A prediction needs a value for {join_quoted(missing_names)}.")
            columns = [(name, columns_by_name[name]) for name in expected_names]
        elif len(columns) == 1 and len(columns[0][1]) == len(expected_names) > 1 and np.ndim(x) == 1:
            row = np.asarray(columns[0][1], dtype=object)
            if is_series(x) and set(expected_names) <= set(map(str, x.index)):
                return self.extract_variables(x.to_dict())
            columns = [(name, row[i : i + 1]) for i, name in enumerate(expected_names)]
        if len(columns) != len(expected_names):
            raise InputError(f"A prediction needs one column for each of {join_quoted(expected_names)}.")
        _check_row_alignment(columns)
        variables = []
        for predictor, (_, column) in zip(self.predictors, columns, strict=True):
            if predictor.levels is None:
                variables.append(convert_to_floats(column, predictor.name))
                _find_present_rows(variables[-1], predictor.name)
            else:
                codes = look_up_codes(column, predictor.levels, predictor.name)
                variables += _create_indicators(predictor, _convert_codes_to_floats(codes))
        return variables


def create_design(x: Any, y: Any, degree: int, intercept: bool) -> Design:
    """Convert the arguments of `fit`, drop incomplete rows, and dummy-code categories against their first level.

    Raises:
        InputError: `degree` is out of range, a column is invalid, there are too few complete rows, or the model
            exceeds `MAX_CELLS`.
    """
    if not isinstance(degree, int | np.integer) or not 1 <= degree <= MAX_DEGREE:
        raise InputError(f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {degree}.")
    if degree == 1 and _is_float_vector(x) and _is_float_vector(y) and len(x) == len(y) > 1:
        kept = np.isfinite(x)
        kept &= np.isfinite(y)
        if np.count_nonzero(kept) == len(y):  # fast path for animation frames
            return Design([Predictor("x")], [x.copy()], [Term("x", 0, 1)], y.copy(), kept, intercept)

    columns, responses = split_columns(x, "x"), split_columns(y, "y")
    if len(responses) != 1:
        raise InputError("y must be a single column.")
    if not columns:
        raise InputError("Choose at least one column as x.")
    _check_row_alignment(columns + responses)
    converted = [_convert_predictor(name, column) for name, column in columns]
    response = _convert_numeric_column(*responses[0])
    kept = _find_present_rows(response, responses[0][0])
    for predictor, values in converted:
        kept &= _find_present_rows(values, predictor.name)
    n = int(np.count_nonzero(kept))
    dropped_note = f" Rows left out for a missing value: {len(kept) - n:,}." if n < len(kept) else ""
    if n < 2:
        raise InputError(f"A line needs at least two points, and there is {'only one' if n else 'none'}.{dropped_note}")

    if dropped_note:
        converted = [(predictor, values[kept]) for predictor, values in converted]
    term_counts = _count_terms(converted, columns, int(degree), intercept)
    _check_model_size([name for name, _ in columns], term_counts, n)

    design = Design([], [], [], response[kept] if dropped_note else response, kept, intercept)
    for (predictor, values), term_count in zip(converted, term_counts, strict=True):
        if predictor.levels is None:
            _add_powers(design, predictor, values, term_count)
        else:
            _add_categories(design, predictor.name, predictor.levels, values)
    if n < (coefficient_count := len(design.terms) + intercept):
        names = join_quoted([predictor.name for predictor in design.predictors])
        raise InputError(
            f"Too few rows: the model with {names} has {coefficient_count} coefficients, so it needs "
            f"at least {coefficient_count} rows, and there are {n}.{dropped_note}"
        )
    return design


def _is_float_vector(column: Any) -> bool:
    return type(column) is np.ndarray and column.ndim == 1 and column.dtype == np.float64


def _check_row_alignment(columns: list[NamedColumn]) -> None:
    first_name, row_count = columns[0][0], len(columns[0][1])
    for name, column in columns:
        if len(column) != row_count:
            raise InputError(f"“{first_name}” has {row_count:,} values but “{name}” has {len(column):,}.")
    indexes = [(name, column.index) for name, column in columns if is_series(column)]
    for name, index in indexes[1:]:
        if not index.equals(indexes[0][1]):
            raise InputError(
                f"“{indexes[0][0]}” and “{name}” have different row labels, so it is unclear which values "
                "belong together. Take both from one table."
            )


def _convert_predictor(name: str, column: Any) -> tuple[Predictor, Floats]:
    """Return the predictor, and `column` as numbers or as category codes, with NaN for a missing value."""
    if not is_categorical(column):
        return Predictor(name), _convert_numeric_column(name, column)
    codes, levels = encode_categories(column)
    return Predictor(name, levels), _convert_codes_to_floats(codes)


def _convert_numeric_column(name: str, column: Any) -> Floats:
    values = convert_to_floats(column, name)
    if not isinstance(column, Categorical) and column.dtype.kind in "iu" and len(values):
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        magnitude = max(high, -low)
        if magnitude > 2.0**53 and high - low < 1e-9 * magnitude and column.min() != column.max():
            raise InputError(
                f"The numbers in “{name}” have too many digits to tell apart. Subtract the smallest from all."
            )
    return values


def _find_present_rows(values: Floats, name: str) -> Booleans:
    is_finite = np.isfinite(values)
    if np.count_nonzero(is_finite) < len(values) and (is_infinite := np.isinf(values)).any():
        raise InputError(f"“{name}” is infinite in row {is_infinite.argmax() + 1:,}. Correct or remove that value.")
    return is_finite


def _count_terms(
    converted: list[tuple[Predictor, Floats]], columns: list[NamedColumn], degree: int, intercept: bool
) -> list[int]:
    """Return the number of terms of each predictor. Raises InputError if a category has too many levels."""
    term_counts, has_baseline = [], intercept
    for (predictor, values), (_, column) in zip(converted, columns, strict=True):
        if predictor.levels is None:
            term_counts.append(1 if column.dtype.kind == "b" else degree)
            continue
        level_count = int(np.count_nonzero(np.bincount(values.astype(np.intp))))
        if level_count > MAX_LEVELS or level_count == len(values) > 2:
            raise InputError(
                f"“{predictor.name}” has {level_count:,} different values in {len(values):,} rows, too many to "
                "use as categories. Choose a column of numbers, or one with a few groups."
            )
        term_counts.append(level_count - has_baseline)
        has_baseline = True
    return term_counts


def _check_model_size(names: list[str], term_counts: list[int], row_count: int) -> None:
    """Raise InputError if the terms outnumber the caller's own columns and exceed `MAX_CELLS`."""
    total, largest = sum(term_counts), max(term_counts)
    if total > len(names) and total * row_count > MAX_CELLS:
        raise InputError(
            f"The model is too large: {total:,} terms × {row_count:,} rows exceed the limit of {MAX_CELLS:,} values. "
            f"{join_quoted([names[term_counts.index(largest)]])} alone gives {largest:,} terms. "
            "Use fewer predictors, levels, powers or rows."
        )


def _add_powers(design: Design, predictor: Predictor, values: Floats, degree: int) -> None:
    for power in range(1, degree + 1):
        suffix = str(power).translate(_SUPERSCRIPTS) if power > 1 else ""
        design.terms.append(Term(predictor.name + suffix, len(design.variables), power))
    design.predictors.append(predictor)
    design.variables.append(values)


def _add_categories(design: Design, name: str, levels: Any, codes: Floats) -> None:
    integer_codes = codes.astype(np.intp)
    used_codes = np.flatnonzero(np.bincount(integer_codes))
    # Without an intercept the first categorical predictor has no baseline, so that every group has its mean.
    has_baseline = design.intercept or any(other.levels is not None for other in design.predictors)
    if len(used_codes) == 1 and has_baseline:
        raise InputError(f"All “{name}” are equal, so there are no groups to compare.")
    new_codes = np.zeros(len(levels))
    new_codes[used_codes] = np.arange(len(used_codes))
    predictor = Predictor(name, levels[used_codes], int(has_baseline))
    for i, level in enumerate(levels[used_codes[predictor.first_coded_level :]], len(design.variables)):
        design.terms.append(Term(f"{name}: {level}", i, 1))
    design.predictors.append(predictor)
    design.variables.extend(_create_indicators(predictor, new_codes[integer_codes]))


def _convert_codes_to_floats(codes: Indices) -> Floats:
    return np.where(codes < 0, np.nan, codes)


def _create_indicators(predictor: Predictor, codes: Floats) -> list[Floats]:
    assert predictor.levels is not None
    nan_or_zero = codes * 0  # NaN where the category is missing
    return [nan_or_zero + (codes == code) for code in range(predictor.first_coded_level, len(predictor.levels))]
