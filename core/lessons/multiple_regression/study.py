"""A response, its predictors and their fit. Nothing here depends on the lesson's state."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...components.autocorrelation import is_autocorrelated
from ...data.cache import LRUCache
from ...data.column import validate_range
from ...data.dataset import Variable
from ...data.generator import MAX_POINTS
from ...data.sampling import find_extreme_rows, select_rows
from ...errors import InputError
from ...framework.axes import Range, pad_range
from ...stats.arrays import Floats, Indices
from ...stats.categorical import Categorical
from ...stats.fit import Fit, fit
from ...stats.influence import DecisiveRow, find_decisive_row
from ...stats.matrices import compute_leave_one_out_mse
from ...stats.moments import sd
from ...strings import quote_text

type Names = tuple[str, ...]
type Column = Floats | Categorical

MAX_TERMS = 300  # the leverages cost rows × terms² operations


class Term(NamedTuple):
    """A column of X other than the intercept: a numeric predictor, or one level of a category."""

    predictor: str
    level: str | None = None


class Study:
    """One model. Instances are cached, so their results survive a drag that does not change the model.

    Args:
        columns: The response, the predictors and the axis columns, each of shape (rows,).
        variables: The `Variable` of every column of the table, so that truncated names are distinct across all.
        y_name: The response.
        predictors: The predictors, in order of entry.
        axis_names: Up to two columns to plot the response against. They need not be predictors.
        is_example: Whether the data are generated. Their scales and axes are then constants.
    """

    def __init__(
        self,
        columns: Mapping[str, Column],
        variables: Mapping[str, Variable],
        y_name: str,
        predictors: Names,
        axis_names: Names,
        is_example: bool = False,
    ) -> None:
        self._columns, self.variables, self.is_example = columns, variables, is_example
        self.y_name, self.predictors, self.axis_names = y_name, predictors, axis_names
        self.cache = LRUCache(16)
        self.fit: Fit | None = None
        self.error_message = ""
        """Why `fit` is None."""
        try:
            if not is_example:
                self._validate_model()
            self.fit = fit({name: columns[name] for name in predictors}, columns[y_name])
        except InputError as error:
            self.error_message = str(error)

    def _validate_model(self) -> None:
        if not self.predictors:
            raise InputError(
                "No column is a predictor by default, since ids, time stamps and the like rarely explain anything. "
                "Switch one on to use it anyway."
                if self.axis_names
                else f"No other column can predict {quote_text(self.y_name)}. "
                "A predictor needs numbers that vary, or a few groups."
            )
        validate_range(self.y_name, self._all_y)
        columns = (self._columns[name] for name in self.predictors)
        term_count = sum(len(column.levels) - 1 if isinstance(column, Categorical) else 1 for column in columns)
        if term_count > MAX_TERMS:
            raise InputError(
                f"The model is too large: its categories give {term_count:,} terms, and this page fits up to "
                f"{MAX_TERMS}. Switch a category off."
            )

    @property
    def model(self) -> Fit:
        """Raises InputError if there is no fit."""
        if self.fit is None:
            raise InputError(self.error_message)
        return self.fit

    @property
    def _all_y(self) -> Floats:
        values = self._columns[self.y_name]
        assert not isinstance(values, Categorical), f"y_name {self.y_name!r} is a category"
        return values

    def is_categorical(self, name: str) -> bool:
        return isinstance(self._columns[name], Categorical)

    def get_column(self, name: str) -> Column:
        """Return the column `name` on the fitted rows, or on all rows if there is no fit, without unused levels."""
        column = self._columns[name]
        rows = self.fit.kept if self.fit and self.fit.left_out else slice(None)
        return column.take(rows).drop_unused_levels() if isinstance(column, Categorical) else column[rows]

    def get_numbers(self, name: str) -> Floats:
        """Return `get_column(name)`, with a category as its codes and NaN for a missing value."""
        column = self.get_column(name)
        return np.where(column.codes < 0, np.nan, column.codes) if isinstance(column, Categorical) else column

    @cached_property
    def levels(self) -> Mapping[str, Names]:
        """The levels of each category in `get_column`. The first is the baseline."""
        columns = ((name, self.get_column(name)) for name in self._columns if self.is_categorical(name))
        return {name: column.levels for name, column in columns if isinstance(column, Categorical)}

    @cached_property
    def terms(self) -> list[Term]:
        """One for each coefficient after the intercept."""
        return [
            Term(name, level)
            for name in self.predictors
            for level in (self.levels[name][1:] if name in self.levels else (None,))
        ]

    def get_coefficient_indices(self, name: str) -> list[int]:
        """Return the indices in `coefficients` of the column `name`: none unless it is a fitted predictor."""
        return [index for index, term in enumerate(self.terms, 1) if term.predictor == name] if self.fit else []

    def iterate_term_columns(self) -> Iterator[Floats]:
        """Yield the columns of X after the intercept, one at a time, which avoids a copy of the whole matrix."""
        for name in self.predictors:
            column = self.get_column(name)
            if isinstance(column, Categorical):
                yield from ((column.codes == code).astype(np.float64) for code in range(1, len(column.levels)))
            else:
                yield column

    @cached_property
    def y(self) -> Floats:
        return self.get_numbers(self.y_name)

    @cached_property
    def coefficients(self) -> Floats:
        """The example is refitted on every frame of a drag, and is conditioned well enough to need no refinement."""
        return self.model.quick_coefficients if self.is_example else self.model.coefficients

    @cached_property
    def y_scale(self) -> float:
        return 1.0 if self.is_example else sd(self.y) or 1.0

    @cached_property
    def residual_scale(self) -> float:
        """s where it is positive, and otherwise `y_scale`."""
        return self.model.residual_sd if not self.is_example and self.model.residual_sd > 0 else self.y_scale

    @cached_property
    def x_scales(self) -> Floats:
        """The typical spread of each column of X, and 1 for the intercept."""
        if self.is_example:
            return np.ones(len(self.coefficients))
        return np.array([1.0, *(sd(column) or 1.0 for column in self.iterate_term_columns())])

    @cached_property
    def cv_mse(self) -> float:
        return compute_leave_one_out_mse(self.model)

    @cached_property
    def decisive_row(self) -> DecisiveRow | None:
        """The row of real data that determines the fit on its own. Its index counts all rows of the table."""
        if self.is_example or not self.fit:
            return None
        return find_decisive_row(self.fit, {name: self._columns[name] for name in self.predictors}, self._all_y)

    @cached_property
    def decisive_index(self) -> int | None:
        """The index of `decisive_row` among the fitted rows."""
        return int(np.count_nonzero(self.model.kept[: row.index])) if (row := self.decisive_row) else None

    @cached_property
    def has_autocorrelation(self) -> bool:
        """Whether real data run in the order of a numeric predictor or axis, with correlated neighbouring residuals."""
        if self.is_example or not self.fit:
            return False
        names = {name for name in (*self.predictors, *self.axis_names) if not self.is_categorical(name)}
        return is_autocorrelated(self.fit.residuals, map(self.get_numbers, names))

    @cached_property
    def drawn_rows(self) -> Indices | slice:
        """All rows, or a seeded sample that includes the extreme residuals and leverages."""
        if len(self.y) <= MAX_POINTS:
            return slice(None)
        extremes = find_extreme_rows((self.fit.residuals, self.fit.leverage), 100) if self.fit else None
        return select_rows(len(self.y), MAX_POINTS, extremes)

    def compute_span(self, values: Floats, example_span: Range) -> Range:
        """Return an axis range for `values`. The example gets `example_span`, since its sliders move the values."""
        if self.is_example:
            return example_span
        finite = values[np.isfinite(values)]
        return pad_range(finite.min(), finite.max()) if len(finite) else example_span
