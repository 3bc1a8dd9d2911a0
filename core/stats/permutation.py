"""The permutation test of a slope.

Pairing each of 25 permutations of x with each of 40 of y gives 1,000 pairings from 63 random permutations and one
matrix product. Pairing 0 is the observed data. The others are uniformly random and pairwise independent. Under the
null hypothesis all 1,000 are exchangeable, so the rank of pairing 0 is an exact test.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Booleans, Floats

_X_PERMUTATIONS, _Y_PERMUTATIONS = 25, 40
PERMUTATION_COUNT = _X_PERMUTATIONS * _Y_PERMUTATIONS - 1


class PermutationTest:
    """`PERMUTATION_COUNT` random pairings of `n` rows, drawn from `rng`, after the observed pairing."""

    def __init__(self, n: int, rng: np.random.RandomState) -> None:
        self._x, self._y = (
            np.array([np.arange(n), *(rng.permutation(n) for _ in range(count - 1))], np.int32)
            for count in (_X_PERMUTATIONS, _Y_PERMUTATIONS)
        )

    def get_pairing(self, index: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Return the row indices of x and of y, each of shape (n,), in pairing `index`. 0 is the observed data."""
        return self._x[index // _Y_PERMUTATIONS], self._y[index % _Y_PERMUTATIONS]

    def compute_slopes(self, x: Floats, responses: Floats) -> Floats:
        """Return the slopes, of shape (m, 1000), of `responses` of shape (m, n) on `x` in every pairing."""
        dx = x - x.mean()
        dx -= dx.mean()  # corrects the rounding error of the mean under a large offset
        weights = (dx / (dx @ dx)).take(self._x)
        return np.array([(weights @ (y - y.mean()).take(self._y).T).ravel() for y in responses])


def find_extreme_slopes(slopes: Floats, slope_scale: float) -> Booleans:
    """Return a mask of the `slopes` at least as far from 0 as `slopes[0]`, within 1e-9 × `slope_scale`."""
    return np.asarray(np.abs(slopes) >= abs(slopes[0]) - 1e-9 * slope_scale)
