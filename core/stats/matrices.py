"""Diagnostics of a multiple regression and its design matrix."""

import math

import numpy as np

from .arrays import Floats
from .fit import Fit


def compute_leave_one_out_mse(model: Fit) -> float:
    """Return the mean squared error of predicting each row of `model` from a fit to all the others.

    That error is e / (1 - h), so nothing is refitted. The result is NaN if any row has leverage 1.
    """
    complement = 1 - model.leverage
    return float(np.mean(np.square(model.residuals / complement))) if complement.all() else math.nan


def compute_gram_eigenvalues(matrix: Floats) -> Floats:
    """Return the k eigenvalues of X'X, largest first, for X = `matrix` of shape (n, k) with k ≤ n.

    They are the squared singular values of X. Sorting the columns by magnitude makes the R factor graded, and the SVD
    of a graded matrix keeps small singular values accurate (Drmač, ACM TOMS 977). The small eigenvalues of an explicit
    X'X would be lost to rounding error and could be negative.
    """
    r = np.linalg.qr(matrix, mode="r")
    order = np.argsort(-np.abs(r).max(axis=0), kind="stable")
    graded_r = np.linalg.qr(r[:, order], mode="r")
    return np.asarray(np.linalg.svdvals(graded_r.T) ** 2, np.float64)
