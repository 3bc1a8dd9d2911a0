"""QR factorisation of the centred columns, and detection of collinear columns."""

import numpy as np

from ..errors import InputError
from ..strings import join_quoted
from .arrays import BLOCK_SIZE, EPS, Floats
from .basis import Basis

# Columns that agree to this fraction of their norm are collinear. Offsets raise the tolerance, up to the maximum.
_MIN_TOLERANCE, _MAX_TOLERANCE = 1e-12, 1e-3


def factorise_basis(basis: Basis) -> tuple[Floats, Floats]:
    """Return R⁻¹ of shape (k, k) and Q'y of shape (k,), where QR is the k columns of `basis`. Q is never formed.

    Raises:
        InputError: The columns are collinear.
    """
    term_count = len(basis.columns)
    augmented_r = _compute_r_factor([*basis.columns, basis.y.deviations])
    r = augmented_r[:term_count, :term_count].copy()
    norms = np.sqrt(np.add(basis.ss, len(basis.design.y) * np.square(basis.means)))
    # Exact collinearity leaves 0 on the diagonal. Any tiny value suffices to identify the columns involved.
    np.fill_diagonal(r, np.where(np.abs(r.diagonal()) < EPS * norms, EPS * norms, r.diagonal()))
    # LU factorisation does not pivot on a triangular matrix, so this is back substitution.
    r_inverse = np.asarray(np.linalg.inv(r), np.float64)
    _check_collinearity(basis, r_inverse, norms)
    return r_inverse, augmented_r[:term_count, term_count]


def _compute_r_factor(columns: list[Floats]) -> Floats:
    """Tall-skinny QR: factorise row blocks that fit the CPU cache and one thread, then their stacked R factors."""
    column_count, n = len(columns), len(columns[0])
    block_size = max(BLOCK_SIZE // column_count, 8 * column_count)
    blocks = (np.array([column[i : i + block_size] for column in columns]).T for i in range(0, n, block_size))
    upper_mask = np.tri(column_count).T
    # Mode "raw" returns LAPACK's output transposed, and avoids a call of `np.triu` for each block.
    factors = [np.linalg.qr(block, mode="raw")[0].T[:column_count] * upper_mask[: len(block)] for block in blocks]
    return factors[0] if len(factors) == 1 else _compute_r_factor(list(np.concatenate(factors).T))


def _check_collinearity(basis: Basis, r_inverse: Floats, norms: Floats) -> None:
    """Column j of R⁻¹ combines terms 0 to j into a unit vector. Raise if rounding error could produce that vector."""
    design = basis.design
    is_multivariate = len(design.variables) > 1
    tolerance = np.clip(basis.rounding_errors, _MIN_TOLERANCE, _MAX_TOLERANCE) if is_multivariate else _MIN_TOLERANCE
    with np.errstate(over="ignore", invalid="ignore"):
        contributions = np.abs(r_inverse.T) * norms
        is_dependent = ~((contributions * tolerance).sum(axis=1) < 1)
    if not is_dependent.any():
        return
    index = int(is_dependent.argmax())
    involved = [design.terms[j] for j in np.flatnonzero(contributions[index] > 1e-4 * contributions[index].max())]
    term = design.terms[index]
    if all(other.variable == term.variable for other in involved):
        name = design.terms[index - term.power + 1].name
        distinct_count = len(np.unique(design.variables[term.variable]))
        raise InputError(
            f"The {distinct_count:,} distinct values of “{name}” cannot determine a polynomial of degree {term.power} "
            "or more. Lower the degree, or add points at other values."
        )
    names = [other.name for other in involved if other != term]
    raise InputError(
        f"The columns {join_quoted([*names, term.name])} are collinear: “{term.name}” is a linear function of "
        f"{join_quoted(names)}, so their effects cannot be separated. Leave one of them out."
    )
