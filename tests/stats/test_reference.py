"""NIST's certified values and R's printed results."""

import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from core import fit
from core.stats import moments
from core.stats.correlation import fisher_interval
from tests.reference import REFERENCE, needs_reference
from tests.stats.exact import count_correct_digits

pytestmark = needs_reference


def load_json(path):
    return json.loads((REFERENCE / path).read_text()) if REFERENCE.is_dir() else {}


@pytest.mark.parametrize("name", load_json("nist/certified.json"))
def test_nist_linear(name):
    certified, table = load_json("nist/certified.json")[name], pd.read_csv(REFERENCE / f"nist/{name}.csv")
    specification = certified["model"]
    model = fit(table.drop(columns="y"), table.y, specification.get("degree", 1), specification["intercept"])
    names = ("coefficients", "standard_errors", "r_squared", "residual_sd", "ss_residual")
    digit_counts = {name: round(count_correct_digits(getattr(model, name), certified[name]), 1) for name in names}
    print(name, digit_counts)
    assert min(digit_counts.values()) >= 13


# Reading these decimals as floats already costs the other digits of their standard deviation.
SD_DIGITS = {"NumAcc3": 9.4, "NumAcc4": 8.2}


@pytest.mark.parametrize("name", load_json("nist/univariate.json"))
def test_nist_univariate(name):
    certified, y = load_json("nist/univariate.json")[name], pd.read_csv(REFERENCE / f"nist/{name}.csv").y
    assert count_correct_digits(moments.mean(y), certified["mean"]) >= 14.5
    assert count_correct_digits(moments.sd(y), certified["sd"]) >= SD_DIGITS.get(name, 13)


def fit_published(entry):
    table = pd.read_csv(REFERENCE / "textbook" / entry["file"])
    if subset := entry.get("subset"):
        table = table.dropna() if subset.startswith("rows with no missing") else table.query(subset)
    y, terms = entry["formula"].split(" ~ ") if "formula" in entry else (entry["y"], entry["x"])
    return fit({term: table.eval(term) for term in terms.split(" + ")}, table.eval(y))


@pytest.mark.parametrize("entry", load_json("textbook/published.json").get("results", []), ids=lambda e: e["file"])
def test_published_results_to_their_printed_digits(entry):
    model = fit_published(entry)
    tested = slice(None) if entry["kind"] == "lm" else 1
    derived = {
        "t": lambda: model.t_values[tested],
        "p": lambda: model.p_values[tested],
        "f": lambda: model.f_value,
        "f_p": lambda: model.f_p_value,
        "df": lambda: model.df_residual,
        "adj_r_squared": lambda: model.adjusted_r_squared,
        "residual_quartiles": lambda: np.percentile(model.residuals, [0, 25, 50, 75, 100]),
        "fit_at_98": lambda: model.predict(98),
        "confidence_95_at_98": lambda: model.confidence_band(98, 0.95),
        "prediction_95_at_98": lambda: model.prediction_band(98, 0.95),
        "ci_95": lambda: fisher_interval(model.r, model.n, 0.95),
    }
    for name, printed in entry["values"].items():
        values = derived[name]() if name in derived else getattr(model, name)
        for value, text in zip(np.ravel(values).tolist(), np.ravel(printed).tolist(), strict=True):
            assert Decimal(value).quantize(Decimal(text)) == Decimal(text), name
