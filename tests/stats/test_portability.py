"""`core.stats` without pandas, and the `Categorical` column."""

import datetime as dt
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, fit
from core.stats.categorical import Categorical
from core.stats.columns import convert_to_floats

SCRIPT = """
import datetime as dt, importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "scipy", "core.data"]))  # Importing any of these now raises.
import numpy as np
import core.stats
from core import fit
from core.stats.categorical import Categorical
for module in pkgutil.iter_modules(core.stats.__path__, "core.stats."):
    importlib.import_module(module.name)
days = [dt.date(1970, 1, 1), dt.date(1970, 1, 2)] * 2
for x in (
    [0, 1, 0, 1], list("abab"), np.array(list("abab")), np.array(list("abab"), object), days, np.array(days, "M8[D]"),
    {"g": Categorical(np.array([0, 1, 0, 1]), ("b", "a"))},
):
    model = fit(x, [1, 5, 3, 7])
    assert model.coefficients.tolist() == [2, 4], x
    assert model.predict(x).tolist() == [2, 6, 2, 6], x
    assert 0 < model.p_values[1] < 1
assert fit(["a", None, "b", "a", float("nan"), "b"], [1, 2, 3, None, 5, 6]).left_out == 3
"""

GROUPS = Categorical(np.array([3, 1, -1, 3, 1, 2]), ("unused", "low", "medium", "high"))


def test_fit_runs_without_pandas_pyarrow_scipy_or_the_reader():
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=Path(__file__).parents[2], check=True)


@pytest.mark.parametrize(
    "values",
    [
        [1, None, 2.5, Decimal("NaN"), Decimal("0.1"), True, np.float32("nan")],
        [dt.datetime(2024, 3, 1, 7, 5, 1, 250, dt.timezone(dt.timedelta(hours=9))), None, dt.datetime(1900, 1, 1, 6)],
        [dt.date(1000, 1, 1), np.nan, dt.datetime(2024, 1, 1, 12)],
        [dt.timedelta(hours=-30), None, dt.timedelta(microseconds=1)],
        [np.datetime64("2024-01-01T06"), None, np.datetime64("NaT", "s")],
        [None, None],
    ],
)
def test_lists_convert_as_pandas_columns_do(values):
    assert_array_equal(convert_to_floats(values), convert_to_floats(pd.Series(values, dtype=object)))


def test_categorical_fits_as_a_pandas_categorical_does():
    y = [9, 1, 0, 11, 3, 5]
    model, expected = fit({"g": GROUPS}, y), fit({"g": pd.Categorical.from_codes(GROUPS.codes, GROUPS.levels)}, y)
    assert model.names == expected.names == ["Intercept", "g: medium", "g: high"]
    assert model.coefficients.tolist() == expected.coefficients.tolist() == [2, 3, 8]
    for new_rows in (["high", None], ["high", pd.NA], Categorical(np.array([0, -1]), ("high",))):
        assert_allclose(model.predict({"g": new_rows}), [10, np.nan])
        assert_allclose(expected.predict({"g": new_rows}), [10, np.nan])
    with pytest.raises(InputError, match="no “unused” in “g”"):
        model.predict("unused")
    with pytest.raises(InputError, match="“y” must hold numbers, but it holds “high”"):
        fit(y, GROUPS)


@pytest.mark.parametrize("rows", [np.array([0, 1, 2]), np.arange(6) < 3, slice(3)])
def test_take_and_drop_unused_levels(rows):
    subset = GROUPS.take(rows)
    assert (len(subset), subset.levels) == (3, GROUPS.levels)
    compact = subset.drop_unused_levels()
    assert (compact.codes.tolist(), compact.levels) == ([1, 0, -1], ("low", "high"))
