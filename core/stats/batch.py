"""The least-squares lines of many samples at once, from sums that a change of slope or noise only rescales."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats


@dataclass(frozen=True)
class BatchFit:
    """The fitted lines of samples of `n` points each. Every array has shape (samples,)."""

    n: int
    mean_x: Floats
    mean_y: Floats
    ss_x: Floats
    slopes: Floats
    residual_sd: Floats

    @property
    def standard_errors(self) -> Floats:
        return np.asarray(self.residual_sd / np.sqrt(self.ss_x))

    def predict(self, x: float) -> Floats:
        """Return each line's ŷ at `x`."""
        return self.mean_y + self.slopes * (x - self.mean_x)

    def compute_prediction_errors(self, x: float, new_point: bool = False) -> Floats:
        """Return the standard error of each line's ŷ at `x`, or of its prediction error if `new_point` is true."""
        return np.asarray(self.residual_sd * np.sqrt(new_point + 1 / self.n + (x - self.mean_x) ** 2 / self.ss_x))


class SampleBatch:
    """Samples in which y = slope × x + a weighted sum of fixed components.

    `columns` has shape (samples, 1 + components, n), with x first on the second axis. Values must be of moderate
    magnitude and have a mean near 0, because the sums are centred after they are accumulated.
    """

    def __init__(self, columns: Floats) -> None:
        self._n = n = columns.shape[2]
        means = np.einsum("sin->si", columns) / n
        sums = np.einsum("sin,sjn->sij", columns, columns) - n * means[:, :, None] * means[:, None, :]
        self._mean_x, self._means, self._ss_x = means[:, 0], means[:, 1:], sums[:, 0, 0]
        self._slopes = sums[:, 0, 1:] / self._ss_x[:, None]
        self._residual_products = (sums[:, 1:, 1:] - sums[:, 1:, :1] * self._slopes[:, None, :]).reshape(
            len(columns), -1
        )

    def fit(self, slope: float, weights: Floats) -> BatchFit:
        """Fit every sample for the true `slope` and the `weights` of shape (components,)."""
        ss_residual = self._residual_products @ np.outer(weights, weights).ravel()
        mean_y = slope * self._mean_x + self._means @ weights
        slopes = slope + self._slopes @ weights
        return BatchFit(self._n, self._mean_x, mean_y, self._ss_x, slopes, np.sqrt(ss_residual / (self._n - 2)))
