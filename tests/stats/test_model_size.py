"""The size limit applies to the whole model, before its columns are built."""

import tracemalloc

import numpy as np
import pytest

from core import InputError, fit
from core.stats import design
from core.stats.categorical import Categorical


def test_two_categories_are_refused_before_their_columns_are_built():
    rows, levels = np.arange(1_000_000), tuple(map(str, range(50)))
    columns = {"shop": Categorical(rows % 47, levels), "town": Categorical(rows % 50, levels)}
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"95 terms × 1,000,000 rows.*“town” alone gives 49 terms"):
            fit(columns, rows.astype(float))
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def test_the_limit_counts_powers_and_exempts_the_callers_own_columns(monkeypatch):
    monkeypatch.setattr(design, "MAX_CELLS", 60)
    x, y = np.split(np.random.default_rng(0).normal(size=(20, 6)), [5], axis=1)
    assert fit(x, y).df_model == 5
    assert fit(x[:, 0], y, degree=3).df_model == 3
    with pytest.raises(InputError, match="4 terms × 20 rows"):
        fit(x[:, 0], y, degree=4)
