"""Nested models fitted to many samples, from sums that a change of noise only rescales."""

import numpy as np

from .arrays import Floats


class NestedModels:
    """Least squares on the first column of a design, on the first two, and so on, for y = signal + noise × errors.

    One QR factorisation serves all k models: in its orthonormal columns, a new term does not change the weights of
    earlier terms.

    Args:
        design: Shape (n, k).
        signal: Shape (n,). The expected value of y.
        errors: Shape (samples, n).
        test_design: Shape (m, k), for held-out rows.
        test_signal: Shape (m,).
        test_errors: Shape (samples, m).
    """

    def __init__(
        self,
        design: Floats,
        signal: Floats,
        errors: Floats,
        test_design: Floats,
        test_signal: Floats,
        test_errors: Floats,
    ) -> None:
        q, r = np.linalg.qr(design)
        self._n, self._test_n = len(design), len(test_design)
        self._r_inverse = np.linalg.inv(r)
        self._test_q = test_q = test_design @ self._r_inverse
        self._test_signal = test_signal
        gram = test_q.T @ test_q
        self._gram_increments = 2 * np.triu(gram) - np.diag(np.diag(gram))
        self._cumulative_mask = np.triu(np.ones_like(gram))  # a product with this sums the terms of each model

        self._weights = signal @ q, _multiply_by_row(errors, q)
        self._test_weights = test_signal @ test_q, _multiply_by_row(test_errors, test_q)
        self._test_ss = _expand_ss(test_signal, test_errors)
        # The residual sum of squares of the largest model, which is 0 if it has a coefficient for every row.
        self._residual_ss = _expand_ss(signal - q @ self._weights[0], errors) * (self._n > len(r))
        self._residual_ss[2] -= np.einsum("ij,ij->i", self._weights[1], self._weights[1]) * (self._n > len(r))

    def _compute_weights(self, noise: float) -> Floats:
        return np.asarray(self._weights[0] + noise * self._weights[1])

    def compute_coefficients(self, noise: float, column_count: int) -> Floats:
        """Return the coefficients, of shape (samples, column_count), of the model with `column_count` columns."""
        return np.asarray(
            self._compute_weights(noise)[:, :column_count] @ self._r_inverse[:column_count, :column_count].T
        )

    def compute_training_mse(self, noise: float) -> Floats:
        """Return the mean squared error on the fitted rows at `noise`, of shape (samples, k)."""
        residual_ss = np.maximum(np.array([1, noise, noise * noise]) @ self._residual_ss, 0)
        return np.asarray(
            (residual_ss[:, None] + self._compute_weights(noise) ** 2 @ (1 - self._cumulative_mask)) / self._n
        )

    def compute_test_mse(self, noise: float) -> Floats:
        """Return the mean squared error on the test rows at `noise`, of shape (samples, k)."""
        weights = self._compute_weights(noise)
        targets = self._test_weights[0] + noise * self._test_weights[1]
        total = np.array([1, noise, noise * noise]) @ self._test_ss
        changes = weights * (weights @ self._gram_increments - 2 * targets)
        return np.asarray(np.maximum(total[:, None] + changes @ self._cumulative_mask, 0) / self._test_n)

    def compute_test_variance(self, noise: float) -> Floats:
        """Return Σ(y - ȳ)² / m on the test rows, of shape (samples,). The design's first column must be ones."""
        mean_y = (self._test_weights[0][0] + noise * self._test_weights[1][:, 0]) / self._test_q[:, 0].sum()
        return np.asarray(np.array([1, noise, noise * noise]) @ self._test_ss / self._test_n - mean_y**2)

    def compute_bias_squared(self, noise: float) -> Floats:
        """Return (mean fit - signal)² at `noise`, averaged over the test rows, of shape (k,)."""
        average = (self._test_q * self._compute_weights(noise).mean(axis=0)) @ self._cumulative_mask
        return np.asarray(((average - self._test_signal[:, None]) ** 2).mean(axis=0))

    def compute_variance(self, noise: float) -> Floats:
        """Return (fit - mean fit)² at `noise`, averaged over the samples and the test rows, of shape (k,)."""
        deviations = self._weights[1] - self._weights[1].mean(axis=0)
        return np.asarray(
            noise
            * noise
            * (deviations.T @ deviations * self._gram_increments).sum(axis=0).cumsum()
            / len(deviations)
            / self._test_n
        )


def _multiply_by_row(rows: Floats, matrix: Floats) -> Floats:
    """Return `rows` @ `matrix` row by row. One product would start BLAS threads, which costs milliseconds."""
    return np.asarray((rows[:, None, :] @ matrix)[:, 0])


def _expand_ss(signal: Floats, errors: Floats) -> Floats:
    """Return each sample's Σ(signal + noise × errors)², as the coefficients of 1, noise and noise²."""
    return np.array(
        [np.full(len(errors), signal @ signal), errors @ (2 * signal), np.einsum("ij,ij->i", errors, errors)]
    )
