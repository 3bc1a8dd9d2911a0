"""Seeded random numbers, and row subsets for plots of large data."""

from collections.abc import Sequence

import numpy as np

from ..stats.arrays import Floats, Indices

MAX_SEED = 999_999


def create_rng(seed: int) -> np.random.RandomState:
    """Return a generator for `seed`. Unlike Generator, RandomState keeps its stream across numpy versions."""
    return np.random.RandomState(seed)


def increment_seed(seed: int) -> int:
    """Return `seed` + 1, wrapping from `MAX_SEED` to 0."""
    return (seed + 1) % (MAX_SEED + 1)


def select_rows(row_count: int, max_rows: int, priority_rows: Indices | None = None) -> Indices:
    """Return min(`row_count`, `max_rows`) distinct row indices in ascending order.

    `priority_rows`, which may hold duplicates, are taken first, in their order. The remainder is a uniform random
    sample with a fixed seed, so equal arguments give equal results.
    """
    if row_count <= max_rows:
        return np.arange(row_count, dtype=np.intp)
    rows = create_rng(0).permutation(row_count)[:max_rows]
    if priority_rows is not None:
        candidates = np.concatenate([priority_rows, rows])
        _, first_occurrences = np.unique(candidates, return_index=True)
        rows = candidates[np.sort(first_occurrences)[:max_rows]]
    return np.sort(rows).astype(np.intp, copy=False)


def find_extreme_rows(columns: Sequence[Floats], count: int) -> Indices:
    """Return the distinct indices, ascending, of the `count` lowest and highest values of each column.

    Each of `columns` has shape (n,) and holds no NaN.
    """
    extremes = [np.empty(0, np.intp)]
    for values in columns if count > 0 else ():
        if len(values) <= 2 * count:
            extremes.append(np.arange(len(values), dtype=np.intp))
        else:
            order = np.argpartition(values, (count, len(values) - count))
            extremes += [order[:count], order[-count:]]
    return np.unique(np.concatenate(extremes))
