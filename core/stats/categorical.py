"""A categorical column that does not depend on pandas."""

from dataclasses import dataclass

import numpy as np

from .arrays import Booleans, Indices

MAX_LEVELS = 100
"""The maximum number of levels of a categorical predictor."""


@dataclass(frozen=True, eq=False)
class Categorical:
    """A column of category codes. `fit` uses the first level that occurs in the fitted rows as the baseline.

    Attributes:
        codes: Shape (n,). Each row's index into `levels`, or -1 for a missing value.
        levels: The distinct category labels, in order.
    """

    codes: Indices
    levels: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Indices | Booleans | slice) -> Categorical:
        """Return the rows that `rows` (indices, a mask or a slice) selects, with the same levels."""
        return Categorical(self.codes[rows], self.levels)

    def drop_unused_levels(self) -> Categorical:
        """Return the same values without the levels that no row has. The order of the levels is preserved."""
        # The extra last element maps code -1 to itself.
        is_used = np.zeros(len(self.levels) + 1, dtype=np.bool_)
        is_used[self.codes] = True
        used_codes = np.flatnonzero(is_used[:-1])
        if len(used_codes) == len(self.levels):
            return self
        new_codes = np.full(len(is_used), -1, dtype=np.intp)
        new_codes[used_codes] = np.arange(len(used_codes))
        return Categorical(new_codes[self.codes], tuple(self.levels[code] for code in used_codes.tolist()))
