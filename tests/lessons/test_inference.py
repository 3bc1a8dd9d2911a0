"""Inference's first screen, formulas, bands and presets."""

import itertools
import math
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from core import fit
from core.components.sample import get_sample
from core.framework.controls import Button
from core.framework.figures import Figure
from core.framework.phrases import get_plain_text
from core.lessons.inference import LESSON
from core.lessons.inference.validity import AUTOCORRELATION_WARNING, POOLED_WARNING, SHAPE_WARNINGS
from tests.lessons.helpers import (
    get_controls,
    get_item_text,
    get_page_text,
    get_readouts,
    get_values,
    open_on_table,
    open_preset,
    run_snippet,
)
from tests.lessons.tables import ERRORS, TABLES, X
from tests.rounding import parse_number

INFERRED = {"t", "p", "standard_error", "slope_low", "slope_high", "mean_low", "mean_high", "new_low", "new_high"}


def compute_polygon_area(trace):
    x, y = trace["x"], trace["y"]
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def get_wedge_slopes(trace):
    x, y = trace["x"], trace["y"]
    return sorted((y[index] - y[1]) / (x[index] - x[1]) for index in (2, 3))


def read_verdict(context):
    """Return the verdict as plain text, with its slots filled."""
    item = context.render(["stage"])["verdict"]
    html = re.sub(r'<span data-slot="(\w+)">', lambda match: get_plain_text(item.slots[match[1]]), item.html)
    return re.sub(r"</?\w+[^<>]*>", "", html).replace("&nbsp;", " ")


@pytest.mark.parametrize("seed", range(12))
def test_every_route_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    level, x = rng.uniform(50, 99.9), rng.uniform(-1, 3)
    context = LESSON.parse_state(f"seed={seed}&n={rng.integers(3, 90)}&slope={rng.uniform(-1, 1)}&level={level}&at={x}")
    values, alpha, sample = get_values(context), 1 - level / 100, get_sample(context)
    model = sm.OLS(sample.y, sm.add_constant(sample.x)).fit()
    assert [values["standard_error"], values["step_error"]] == pytest.approx([model.bse[1]] * 2)
    assert [values["t"], values["t_from_slope"], values["t_from_r"]] == pytest.approx([model.tvalues[1]] * 3)
    assert [values["p"], values["step_p"], values["t_test_p"]] == pytest.approx([model.pvalues[1]] * 3, rel=1e-6, abs=0)
    assert [values["slope_low"], values["slope_high"]] == pytest.approx(model.conf_int(alpha)[1])
    for name in ("mean", "new"):
        expected = model.get_prediction([1, x]).conf_int(obs=name == "new", alpha=alpha)[0]
        assert [values[f"{name}_low"], values[f"{name}_high"]] == pytest.approx(expected)
        assert values["prediction"] + values[f"{name}_margin"] == pytest.approx(expected[1])


@pytest.mark.parametrize(("slope", "level"), [*itertools.product([-0.1, 0.1, 0.3, 0.4], [50, 95, 99.9])])
def test_the_test_follows_alpha_and_the_interval_follows_the_level(slope, level):
    context = LESSON.parse_state(f"slope={slope}&level={level}")
    items, values, verdict = context.render(["stage"]), get_values(context), read_verdict(context)
    centre, right, left = map(compute_polygon_area, items["tails"].data[:3])
    assert centre == pytest.approx(0.95, abs=1e-3)
    assert left + right == pytest.approx(values["p"], rel=0.01)
    (_, critical_slope), interval = map(get_wedge_slopes, items["scatter"].data[:2])
    assert critical_slope == pytest.approx(stats.t.ppf(0.975, 58) * values["standard_error"])
    assert (abs(values["slope"]) < critical_slope) == (values["p"] > 0.05) == ("It could be chance" in verdict)
    assert "at α = 0.05" in verdict
    assert interval == pytest.approx([values["slope_low"], values["slope_high"]])


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (*(TABLES["decisive row"][name] for name in "xy"), "p is below α = 0.05 only because of row 30."),
        ([*X[1:], 12], [*(X + 0.3 * ERRORS)[1:], -2], "p is above α = 0.05 only because of row 30."),
        ([*X[1:], 12], [*(X + 0.1 * ERRORS)[1:], 40], "p is below α = 0.05, but row 30 decides the fit."),
        ([1.0] * 29 + [9], [*ERRORS[1:], 20], "but row 30 decides the fit. Without it, there is no test."),
    ],
)
def test_a_decisive_row_qualifies_the_verdict(x, y, expected):
    context = open_on_table(LESSON, {"x": x, "y": y})
    verdict = read_verdict(context)
    assert "do not trust the interval" in get_page_text(context)
    assert expected in verdict
    if "no test" not in expected:
        p = stats.linregress(x[:-1], y[:-1]).pvalue
        assert float(parse_number(re.search(r"Without it, p = (\S+),", verdict)[1])[0]) == pytest.approx(p, rel=0.05)
        assert ("could be chance" in verdict) == (p > 0.05)


def test_the_generated_outlier_is_blamed_only_where_it_decides_the_fit():
    assert "only because of one far point" in read_verdict(LESSON.parse_state("shape=outlier&n=20&slope=0&noise=0.5"))
    for query in ("n=10000", "slope=-0.8"):  # the point is outweighed, or lies on the line
        context = LESSON.parse_state(f"shape=outlier&{query}")
        assert "far point" not in get_page_text(context)
        assert "if the assumptions held" in read_verdict(context)


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ("sampling=exact&slope=0.3", "Draw a random sample"),
        ("sampling=exact&edits=m0_1_5", "Draw a random sample"),
        ("edits=m0_1_5", "Draw a random sample"),
        ("data=anscombe-1", "Draw a random sample"),
        ("data=anscombe-4&edits=m0_8_5", "Draw a random sample"),
        ("data=states&slope=0.1", "Restore the real data"),
        ("data=states&edits=d0_0_0", "Restore the real data"),
    ],
)
def test_exact_and_altered_samples_get_a_restore_button_and_no_test(query, label, tmp_path):
    context = LESSON.parse_state(query)
    sample, names = get_sample(context), {*get_values(context), *run_snippet(context, tmp_path)}
    assert not (INFERRED | {"step_p", "shuffle_p", "t_test_p"}) & names
    assert "would mean nothing" in get_page_text(context)
    items = context.render(["stage", "steps", "bands", "shuffle"])
    figures = {name: item for name, item in items.items() if isinstance(item, Figure)}
    assert figures.keys() == {"scatter", "tails"}
    assert not any("fill" in trace for figure in figures.values() for trace in figure.data)
    descriptions = " ".join(get_plain_text(figure.description) for figure in figures.values())
    assert not re.search(r"\b(p|t|interval|band|error)\b", descriptions)
    allowed_columns = {sample.x_variable.name, sample.y_variable.name, "fitted", "residual", "note"}
    assert set(LESSON.create_download(context)) <= allowed_columns
    (action,) = [c.action for c in get_controls(context) if isinstance(c, Button) and c.label == label]
    assert set(get_values(context.apply_action(action))) >= INFERRED


@pytest.mark.parametrize("query", ["", "slope=-0.4", "n=8&slope=1.4&noise=0.7"])
def test_thin_tails_are_magnified_by_the_displayed_factor(query):
    context = LESSON.parse_state(query)
    marks = context.render(["stage"])["tails"].data
    (label,) = (mark["text"] for mark in marks if "tails magnified" in mark.get("text", ()))
    factor = float(label[1].text.split()[0].replace(",", ""))
    for tail in [mark for mark in marks if "fill" in mark][3:5]:
        assert tail["y"][:-2] == pytest.approx(factor * stats.t.pdf(tail["x"][:-2], context.state.n - 2))
        assert tail["y"].max() == pytest.approx(0.08, rel=0.05)
        assert np.abs(tail["x"]).min() == pytest.approx(abs(get_values(context)["t"]))


def test_real_data_are_warned_of_evidently_violated_assumptions():
    def get_interval_slots(context):
        return context.render(["stage"])["interval"].slots

    contexts = [LESSON.parse_state().apply_action("data", key) for key in ("co2", "economy", "penguins")]
    co2, economy, penguins = map(get_interval_slots, contexts)
    assert (co2["note"], economy["note"], penguins["note"]) == (*[AUTOCORRELATION_WARNING] * 2, POOLED_WARNING)
    assert (co2["unit"], economy["unit"]) == (" per day", "")
    assert all("if the assumptions held" in read_verdict(context) for context in contexts)
    for errors in np.random.default_rng(0).normal(size=(20, 50)):
        context = open_on_table(LESSON, {"x": np.arange(50.0), "y": errors})
        assert "four assumptions" in get_interval_slots(context)["note"]


def test_fits_without_a_test_give_the_reason_and_no_wedge():
    for query, reason in (("n=2", "two points always fit exactly"), ("noise=0", "perfect fit, no test")):
        context = LESSON.parse_state(query)
        assert reason in get_page_text(context)
        assert math.isnan(get_values(context)["p"])
        assert "could be chance" not in get_item_text(context.render(["stage"])["scatter"])
        assert "Both widen" not in get_page_text(context)


def test_t_runs_from_cauchy_to_normal():
    for df in (1, 2.5, 30, math.inf):
        curve = LESSON.parse_state(f"df={min(df, 200)}").render(["t_curve"])["t_curve"].data[0]
        assert curve["y"] == pytest.approx(stats.t.pdf(curve["x"], df))
    assert get_values(LESSON.parse_state("df=1"))["cut_0_2"] == pytest.approx(math.tan(0.475 * math.pi))
    values = get_values(LESSON.parse_state("df=200"))
    assert [values["cut_0_1"], values["cut_0_2"]] == pytest.approx([0.05, stats.norm.ppf(0.975)])
    assert values["cut_2_2"] == pytest.approx(stats.t.ppf(0.975, 58))


@pytest.mark.parametrize(
    "source",
    [
        *("", "n=3&level=50", "n=10000&slope=0.003", "n=10000&noise=0.01", "data=economy&y_as=log", "data=co2"),
        *("tight", "far offset", "tiny against huge", "huge against tiny", "hours and scores", "many rows"),
    ],
)
def test_formulas_can_be_redone_from_their_displayed_operands(source):
    context = open_on_table(LESSON, TABLES[source]) if source in TABLES else LESSON.parse_state(source)
    readouts = get_readouts(context)
    numbers = {
        name: parse_number(readouts[name].text) for name in readouts.keys() - {"at_x", "p", "step_p", "t_test_p"}
    }
    v = {name: float(value) for name, (value, _) in numbers.items()}
    recomputed = [
        ("s", math.sqrt(v["ss_residual"] / v["step_df"])),
        ("step_error", v["step_s"] / (v["sd_x"] * math.sqrt(v["step_n"]))),
        ("t_from_slope", v["step_slope"] / v["step_error_again"]),
        ("t_from_r", v["r"] * math.sqrt(v["step_df_again"] / v["unexplained"])),
        *((f"{k}_margin", v[f"{k}_t"] * v[f"{k}_s"] * math.sqrt(v[f"{k}_h"])) for k in ("mean", "new")),
    ]
    for name, value in recomputed:
        assert value == pytest.approx(v[name], rel=0.003, abs=float(numbers[name][1])), name
    for name, estimate in (("slope", "slope"), ("mean", "prediction"), ("new", "prediction")):
        assert numbers[f"{name}_low"][0] < numbers[estimate][0] < numbers[f"{name}_high"][0]


def test_narrow_intervals_on_real_data_have_distinct_ends():
    x, errors = np.random.default_rng(0).normal(size=(2, 5000))
    dates = pd.Timestamp("2024-01-01") + pd.to_timedelta(30 * x + errors, unit="D")
    for y in (x + 0.001 * errors, dates):
        readouts = get_readouts(open_on_table(LESSON, {"x": x, "y": y}).apply_action("x", "x").apply_action("y", "y"))
        for name in ("slope", "mean", "new"):
            assert readouts[f"{name}_low"].text != readouts[f"{name}_high"].text


def test_the_claims_of_the_presets_hold():
    def evaluate_preset(title):
        question, answer = open_preset(LESSON, title)
        assert question.state.slope == answer.state.slope
        return get_values(question), get_values(answer), get_sample(answer)

    before, after, sample = evaluate_preset("A false alarm")
    assert sample.slope == 0
    assert before["p"] > 0.5
    assert after["p"] < 0.05
    before, after, sample = evaluate_preset("Too few points")
    assert (sample.slope, before["n"], after["n"]) == (0.3, 15, 200)
    assert before["p"] > 0.05
    assert after["p"] < 0.001
    assert after["standard_error"] < before["standard_error"]
    before, after, sample = evaluate_preset("Significant but tiny")
    assert (sample.slope, after["n"]) == (0.05, 10_000)
    assert before["p"] > 0.05
    assert after["p"] < 0.001
    assert after["r"] ** 2 < 0.01
    before, after, sample = evaluate_preset("A hidden curve")
    assert min(before["p"], after["p"]) > 0.05
    assert fit(sample.x, sample.y, degree=2).r_squared > 0.98


def test_the_warning_on_a_curve_is_concealed_until_the_answer():
    question, answer = open_preset(LESSON, "A hidden curve")
    assert SHAPE_WARNINGS["curve"] not in get_page_text(question)
    assert SHAPE_WARNINGS["curve"] in get_page_text(answer)


def test_the_snippet_reproduces_the_page(tmp_path):
    x, errors = np.random.default_rng(2).normal(size=(2, 25))
    upload = open_on_table(LESSON, {'=it\'s "x"': pd.date_range("2024-01-01", periods=25), "const": x - errors})
    for context in (LESSON.parse_state("level=80&at=0.5&slope=-0.3"), LESSON.parse_state("data=penguins"), upload):
        values, variables = get_values(context), run_snippet(context, tmp_path)
        for name in INFERRED | {"slope"}:
            assert variables[name] == pytest.approx(values[name], rel=1e-7, abs=0), name
