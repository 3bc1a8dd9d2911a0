"""Correlation's values against numpy and scipy."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core import InputError
from core.components.sample import get_sample
from core.framework.palette import GROUP_COLOURS, NEGATIVE, POSITIVE, apply_opacity
from core.lessons.correlation import LESSON
from core.lessons.correlation.state import get_selected_index
from tests.lessons.helpers import (
    get_controls,
    get_page_text,
    get_readouts,
    get_values,
    open_on_table,
    open_preset,
    run_snippet,
)
from tests.lessons.test_every_lesson import MARKUP_NAMES
from tests.rounding import parse_number

R_READOUTS = ("r", "r_share", "r_from_covariance", "r_from_sums", "r_from_z", "r_from_r_squared")
every_seed = pytest.mark.parametrize("seed", range(16))


def approximate(value, rel=1e-8):
    return pytest.approx(value, rel=rel, abs=0)


def create_random_case(seed, n=None):
    """Return x, y and their context, with either sign of r and scales from 1e-6 to 1e6."""
    rng = np.random.default_rng(seed)
    x, errors = rng.normal(size=(2, n or rng.integers(3, 200)))
    x_scale, y_scale = 10.0 ** rng.integers(-6, 7, 2)
    x, y = x_scale * (x + rng.normal(0, 20)), y_scale * ((-1) ** seed * x + errors + rng.normal(0, 20))
    return x, y, open_on_table(LESSON, {"x": x, "y": y})


def parse_readout(readout):
    return float(parse_number(readout.text)[0])


@every_seed
def test_every_formula_gives_pearsons_r(seed):
    x, y, context = create_random_case(seed)
    values = get_values(context)
    assert [values[name] for name in R_READOUTS] == approximate([stats.pearsonr(x, y).statistic] * len(R_READOUTS))
    assert values["z_total"] == approximate(stats.zscore(x, ddof=1) @ stats.zscore(y, ddof=1))


@every_seed
def test_the_table_builds_the_moments(seed):
    x, y, context = create_random_case(seed, n=30)
    values, matrix = get_values(context.apply_action("point", 11)), np.cov(x, y)
    dx, dy = x - x.mean(), y - y.mean()
    assert [values[f"table_2_{j}"] for j in range(1, 8)] == approximate(
        [column[10] for column in (x, y, dx, dy, dx * dx, dy * dy, dx * dy)]
    )
    assert values["table_9_3"] == values["table_9_4"] == 0
    assert [values["mean_x"], values["mean_y"]] == approximate([x.mean(), y.mean()])
    assert [values["variance_x"], values["variance_y"]] == approximate(list(matrix.diagonal()))
    assert [values["sd_x"], values["sd_y"]] == approximate([x.std(ddof=1), y.std(ddof=1)])
    assert [values["covariance"], values["covariance_built"]] == approximate([matrix[0, 1]] * 2)


@every_seed
def test_the_drawn_rectangles_have_the_stated_areas(seed):
    x, y, context = create_random_case(seed, n=25)
    traces = [trace for trace in context.render(["stage"])["rectangles"].data if "fill" in trace]
    products, values = (x - x.mean()) * (y - y.mean()), get_values(context)
    for name, colour, sign in (("positive", POSITIVE, 1), ("negative", NEGATIVE, -1)):
        (trace,) = (trace for trace in traces if trace["line"]["color"] == apply_opacity(colour, 0.4))
        drawn = (trace["x"][2::6] - trace["x"][::6]) @ (trace["y"][2::6] - trace["y"][::6])
        assert [sign * drawn, values[name]] == approximate([sign * products[sign * products > 0].sum()] * 2)


def test_many_points_get_a_labelled_subset_of_rectangles():
    context = LESSON.parse_state("n=5000")
    assert sum(len(t["x"]) // 6 for t in context.render(["stage"])["rectangles"].data if "fill" in t) == 80 + 1
    assert "80 rectangles drawn" in get_page_text(context)
    assert get_values(context)["net"] == approximate(0.7 * 4999)


@every_seed
def test_shifts_and_stretches_change_at_most_the_sign_of_r(seed):
    x, y, context = create_random_case(seed)
    a, b, c, d = np.random.default_rng(seed).uniform(-2, 2, 4).tolist()
    values = get_values(context.with_state(replace(context.state, stretch_x=a, stretch_y=b, shift_x=c, shift_y=d)))
    new_x, new_y = (
        v.mean() + stretch * (v - v.mean()) + shift * v.std(ddof=1) for v, stretch, shift in ((x, a, c), (y, b, d))
    )
    line = stats.linregress(new_x, new_y)
    moments = new_x.std(ddof=1), new_y.std(ddof=1), np.cov(new_x, new_y)[0, 1]
    after = [values[f"changes_{i}_3"] for i in range(7)]
    assert after == approximate([new_x.mean(), new_y.mean(), *moments, line.slope, line.rvalue])
    assert after[4:] == approximate(
        [a * b * values["covariance"], b / a * values["changes_5_1"], np.sign(a * b) * values["r"]]
    )


@every_seed
def test_standardising_takes_the_slope_to_r(seed):
    x, y, context = create_random_case(seed)
    line = stats.linregress(x, y)
    steps = [get_values(context.apply_action("standardise", progress)) for progress in (0, 0.3, 0.5, 0.8, 1)]
    assert [step["standard_r"] for step in steps] == approximate([line.rvalue] * 5)
    assert [step["standard_slope"] for step in steps] == approximate([step["rule_slope"] for step in steps])
    assert [steps[i]["standard_slope"] for i in (0, 2, 4)] == approximate([line.slope, line.slope, line.rvalue])
    assert [steps[4][f"standard_{i}_{j}"] for i in (0, 1) for j in (1, 2)] == approximate([0, 1, 0, 1])


@pytest.mark.parametrize("progress", [0, 0.3, 0.75, 1])
def test_the_drawn_ticks_give_the_points_their_values(progress):
    context = LESSON.parse_state(f"data=states&standardise={progress}")
    traces = context.render(["standardise"])["standard"].data
    for letter, ticks, raw in (("x", traces[2], get_sample(context).x), ("y", traces[3], get_sample(context).y)):
        numbers = [parse_readout(label) for label in ticks["text"]]
        actual = np.polyval(np.polyfit(ticks[letter], numbers, 1), traces[4][letter])
        expected = (raw - min(2 * progress, 1) * raw.mean()) / raw.std(ddof=1) ** max(2 * progress - 1, 0)
        assert actual == pytest.approx(expected, abs=1e-9)


def test_a_stretch_of_zero_gives_the_reason_and_keeps_every_control():
    context = LESSON.parse_state("stretch_y=0")
    assert (
        get_readouts(context)["changes_6_3"].reason == get_readouts(context)["standard_r"].reason == "all y are equal"
    )
    assert [get_values(context)[name] for name in ("standard_slope", "standard_1_1", "standard_1_2")] == approximate(
        [0, 2.7, 0]
    )
    assert context.render().keys() == LESSON.parse_state().render().keys()
    assert len(get_controls(context)) == len(get_controls(LESSON.parse_state()))


@pytest.mark.parametrize(("x", "y", "letter"), [([0.1] * 3, [1.0, 2, 4], "x"), ([1.0, 2, 4], [0.1] * 3, "y")])
def test_a_constant_has_covariance_zero_and_no_r(x, y, letter):
    readouts = get_readouts(open_on_table(LESSON, {"x": x, "y": y}))
    assert readouts["covariance"].value == 0
    assert {readouts[name].reason for name in R_READOUTS} == {f"all {letter} are equal"}


def test_values_that_cannot_be_squared_get_a_message():
    with pytest.raises(InputError, match="too small"):
        open_on_table(LESSON, {"x": [1e-170, 2e-170, 4e-170], "y": [1.0, 3, 2]})


def test_anscombes_sets_agree_to_two_decimals():
    readouts = get_readouts(LESSON.parse_state())
    for i in range(4):
        line = " ".join(readouts[f"quartet_{i}_{j}"].text for j in range(1, 9))
        assert line == "0.82 9.00 7.50 3.32 2.03 5.50 0.50 3.00"
    assert len({readouts[f"quartet_{i}_1"].value for i in range(4)}) == 4


def test_choosing_and_moving_a_point():
    context = LESSON.parse_state("point=1")
    moved = context.apply_action("move", [5, 3.0, 0.0])
    assert (get_sample(moved).x[get_selected_index(moved)], get_sample(moved).y[get_selected_index(moved)]) == (3, 0)
    assert get_selected_index(LESSON.parse_state("point=50&n=10")) == 9


def test_a_huge_sum_leaves_the_cells_readable():
    readouts = get_readouts(LESSON.parse_state("data=co2"))
    assert "×" in readouts["table_9_5"].text
    assert parse_readout(readouts["table_0_5"]) == approximate(readouts["table_0_3"].value ** 2, rel=1e-6)


def test_signed_areas_share_no_colour_with_groups():
    assert not {POSITIVE, NEGATIVE} & set(GROUP_COLOURS)


def get_preset_values(title):
    return map(get_values, open_preset(LESSON, title))


def test_down_to_zero():
    before, after = get_preset_values("Down to zero")
    assert before["r"] == approximate(0.9)
    assert before["negative"] < 0.03 * before["positive"]
    assert after["r"] == after["net"] == 0
    assert after["positive"] == approximate(after["negative"])
    assert after["positive"] + after["negative"] > 0.5 * before["positive"]


def test_twice_as_tall():
    question, answer = open_preset(LESSON, "Twice as tall")
    before, after = get_values(question), get_values(answer)
    assert get_sample(answer).y - 2.7 == pytest.approx(2 * (get_sample(question).y - 2.7))
    assert [before["covariance"], after["covariance"], before["r"], after["r"]] == approximate([0.42, 0.84, 0.6, 0.6])
    assert after["most"] == approximate(2 * before["most"])


def test_tight_but_curved():
    question, answer = open_preset(LESSON, "Tight but curved")
    assert get_values(question)["r"] > 0.5
    assert get_values(answer)["r"] == 0
    x, y = get_sample(question).x, get_sample(question).y
    curvature, tilt, _ = np.polyfit(x - x.mean(), y, 2)
    assert min(curvature, tilt) > 0.5
    dx, dy = (v - v.mean() for v in (get_sample(answer).x, get_sample(answer).y))
    assert dy == pytest.approx(dx * dx - np.mean(dx * dx))
    assert np.sort((dx * dy)[dx < 0]) == pytest.approx(np.sort(-(dx * dy)[dx > 0]))


def test_one_giant_rectangle():
    question, answer = open_preset(LESSON, "One giant rectangle")
    assert [round(get_values(context)["r"], 2) for context in (question, answer)] == [0.82, -0.46]
    x, y = get_sample(answer).x, get_sample(answer).y
    areas = np.abs((x - x.mean()) * (y - y.mean()))
    assert (x[7], y[7]) == (19, 5)
    assert areas[7] > np.delete(areas, 7).sum()


@pytest.mark.parametrize("case", ["generated", "penguins", "markup", "dates"])
def test_the_snippet_gives_the_pages_numbers(case, tmp_path):
    x, y, _ = create_random_case(1, n=30)
    tables = {
        "markup": dict(zip(MARKUP_NAMES, (x, y), strict=False)),
        "dates": {"day": pd.date_range("2024-01-01", periods=30), "y": y},
    }
    context = open_on_table(LESSON, tables[case]) if case in tables else LESSON.parse_state().apply_action("data", case)
    context = context.with_state(replace(context.state, stretch_x=-1.5, shift_y=-0.5, standardise=1.0))
    values, variables = get_values(context), run_snippet(context, tmp_path)
    common_names = (
        "n",
        "mean_x",
        "mean_y",
        "sd_x",
        "sd_y",
        "covariance",
        "r",
        "r_from_covariance",
        "r_from_sums",
        "r_from_z",
    )
    names = {name: name for name in common_names}
    names |= {"new_covariance": "changes_4_3", "new_r": "changes_6_3", "slope_of_z": "standard_slope"}
    assert [variables[name] for name in names] == approximate([values[name] for name in names.values()])
    assert variables["new_y"].mean() == approximate(values["changes_1_3"])
