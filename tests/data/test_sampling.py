"""Seeds and row subsets."""

import numpy as np
import pandas as pd
import pytest

from core.data.sampling import MAX_SEED, find_extreme_rows, increment_seed, select_rows


def test_the_seed_wraps():
    assert [increment_seed(seed) for seed in (0, MAX_SEED - 1, MAX_SEED)] == [1, MAX_SEED, 0]


@pytest.mark.parametrize("row_count", [0, 3, 10])
def test_small_data_keep_every_row(row_count):
    assert select_rows(row_count, 10).tolist() == list(range(row_count))


@pytest.mark.parametrize("priority", [None, [], [999, 5, 5, 993], list(range(200, 0, -1))])
def test_priority_rows_precede_the_seeded_permutation(priority):
    candidates = np.array([*(priority or []), *np.random.RandomState(0).permutation(1000)])
    rows = select_rows(1000, 50, None if priority is None else np.array(priority, np.intp))
    assert rows.tolist() == sorted(pd.unique(candidates)[:50])


@pytest.mark.parametrize("row_count", [1, 5, 6, 7, 500])
def test_extreme_rows_match_a_full_sort(row_count):
    columns = list(np.random.default_rng(0).normal(size=(2, row_count)))
    expected = {row for order in map(np.argsort, columns) for row in (*order[:3], *order[-3:])}
    assert find_extreme_rows(columns, 3).tolist() == sorted(expected)
    assert find_extreme_rows(columns, 0).size == find_extreme_rows([], 3).size == 0
