import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core import InputError, fit, read_table
from core.components.sample import get_sample
from core.data.builtin import BUILTIN_METADATA
from core.framework.controls import Slider
from core.lessons.explore import LESSON
from tests.lessons.helpers import (
    download_csv,
    get_controls,
    get_item_text,
    get_page_text,
    get_readouts,
    get_values,
    open_on_table,
    open_preset,
    run_snippet,
)
from tests.lessons.tables import TABLES, create_random_table


def get_sliders(context):
    return {control.label: control for control in get_controls(context) if isinstance(control, Slider)}


@pytest.mark.parametrize("query", ["", "n=3", "n=10000&shape=fan", "data=co2", "data=states"])
def test_each_slider_holds_its_own_quantity(query):
    rng, context = np.random.default_rng(2), LESSON.parse_state(query)
    for _ in range(25):
        label, constant = [("Correlation", "ss_total"), ("Noise", "ss_explained"), ("Slope", "ss_residual")][
            rng.integers(3)
        ]
        slider, before = get_sliders(context)[label], get_values(context)
        context = context.apply_action(slider.action, rng.uniform(slider.minimum, slider.maximum))
        after, oracle = get_values(context), stats.linregress(get_sample(context).x, get_sample(context).y)
        assert after[constant] == pytest.approx(before[constant], rel=1e-9)
        assert (after["slope"], after["intercept"], after["r"]) == pytest.approx(
            (oracle.slope, oracle.intercept, oracle.rvalue)
        )
        assert after["ss_total"] == pytest.approx(after["ss_explained"] + after["ss_residual"])
        assert after["r_squared"] == pytest.approx(after["r"] ** 2)
        shown = get_sliders(context)
        assert (shown["Correlation"].value, shown["Slope"].value) == pytest.approx((after["r"], after["slope"]))


@pytest.mark.parametrize(("r", "text"), [(0, "0.000"), (1, "1.000"), (-1, "−1.000")])
def test_the_ends_and_the_middle_are_exact(r, text):
    shown = get_readouts(LESSON.parse_state().apply_action("correlation", r))
    assert (shown["r"].value, shown["r"].text) == (r, text)
    assert shown["ss_residual" if r else "ss_explained"].value == 0


def test_no_slope_and_no_noise_is_undefined_and_not_a_dead_end():
    flat = LESSON.parse_state().apply_action("slope", 0).apply_action("noise", 0)
    shown = get_readouts(flat)
    assert (shown["slope"].value, shown["r"].text, shown["r"].reason) == (0, "undefined", "all y are equal")
    assert get_values(flat.apply_action("correlation", 0.5))["r"] == pytest.approx(0.5)


def test_a_follower_lengthens_its_slider():
    context = LESSON.parse_state().apply_action("slope", 1.5).apply_action("noise", 1.5).apply_action("correlation", 1)
    slope = get_sliders(context)["Slope"]
    assert slope.maximum >= slope.value == pytest.approx(1.5 * math.sqrt(2))
    assert get_sliders(context.apply_action("slope", 0.2))["Slope"].maximum == slope.maximum


def test_two_points():
    context = open_on_table(LESSON, {"x": [1, 3], "y": [2, 8]})
    assert [get_values(context)[name] for name in ("slope", "intercept", "r")] == [3, -1, 1]
    for state in (context, LESSON.parse_state("n=2")):
        assert [get_sliders(state)[label].is_disabled for label in ("Correlation", "Noise", "Slope")] == [
            True,
            True,
            False,
        ]
    assert (
        get_values(LESSON.parse_state().apply_action("n", 2).apply_action("slope", -1).apply_action("n", 9))[
            "ss_residual"
        ]
        > 0
    )


def test_a_constant_x_has_no_line_and_says_why():
    shown = get_readouts(open_on_table(LESSON, {"x": [0.1] * 3, "y": [0.7] * 3}))
    assert {(shown[name].text, shown[name].reason) for name in ("slope", "r")} == {("undefined", "all x are equal")}


def test_small_slopes_blanks_and_dates():
    assert get_readouts(open_on_table(LESSON, {"x": [1000, 2000, 3000], "y": [1, 2, 3.1]}))["slope"].text == "0.001050"
    blank = open_on_table(LESSON, {"x": [1, 2, 3, 4], "y": [10, 20, 30, None]})
    assert (get_values(blank)["n"], get_values(blank)["r"]) == (3, 1)
    assert "1 row left out" in get_page_text(blank)
    dated = open_on_table(LESSON, {"day": pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-04"]), "y": [1, 3, 7]})
    assert get_values(dated)["slope"] == 2
    assert any("01-02" in tick for tick in dated.render()["scatter"].layout["xaxis"]["ticktext"])


def test_edits_keep_the_other_points_and_refit_the_sliders():
    before = LESSON.parse_state().apply_action("noise", 0.3)
    context = (
        before.apply_action("move", [4, 2.0, 0.5]).apply_action("add", [0, -1.0, 5.0]).apply_action("delete", [0, 0, 0])
    )
    x, y = (np.append(values, added) for values, added in ((get_sample(before).x, -1), (get_sample(before).y, 5)))
    x[4], y[4] = 2, 0.5
    assert np.array_equal([get_sample(context).x, get_sample(context).y], [x[1:], y[1:]])
    assert get_sliders(context)["Correlation"].value == pytest.approx(np.corrcoef(x[1:], y[1:])[0, 1])
    assert get_sample(context).view == get_sample(before).view
    with pytest.raises(InputError, match="at least two points"):
        LESSON.parse_state("n=2").apply_action("delete", [0, 0, 0])


def test_a_large_table_draws_its_extremes_and_computes_from_all_rows():
    x, e = np.random.default_rng(0).standard_t(3, (2, 60_000))
    context = open_on_table(LESSON, {"x": x, "y": x + e})
    drawn = context.render()["scatter"].data[1]
    assert len(drawn["x"]) == 10_000
    assert (drawn["x"].min(), drawn["x"].max(), drawn["y"].max()) == (x.min(), x.max(), (x + e).max())
    assert get_values(context)["r"] == pytest.approx(np.corrcoef(x, x + e)[0, 1], rel=1e-12)
    assert "numbers use all 60,000" in get_page_text(context)


@pytest.mark.parametrize(
    "query", ["", "data=co2", "data=penguins&group=species&noise=1", "data=food&x_as=log&y_as=sqrt"]
)
def test_the_download_and_the_snippet_give_the_pages_numbers(query, tmp_path):
    context = LESSON.parse_state(query)
    shown, variables = get_values(context), run_snippet(context, tmp_path)
    for name in ("slope", "intercept", "r", "r_squared", "ss_total", "ss_explained", "ss_residual"):
        assert variables[name] == pytest.approx(shown[name])
    if query:
        assert variables["residual_sd"] == pytest.approx(shown["residual_sd"])
    table = read_table(download_csv(context))
    assert fit(table.iloc[:, 0], table.iloc[:, 1]).slope == shown["slope"]
    assert np.allclose(table["fitted"] + table["residual"], table.iloc[:, 1])
    assert ("note" in table) == ("noise" in query)


def get_preset_values(title):
    return [get_values(context) for context in open_preset(LESSON, title)]


def test_the_presets_bear_out_their_answers():
    before, after = get_preset_values("Same r, other slope")
    assert [before["r"], after["r"], before["slope"], after["slope"]] == pytest.approx([0.8, 0.8, 0.4, 1.2])

    before, after = get_preset_values("Same slope, other r")
    assert [before["r"], after["r"], after["slope"]] == pytest.approx([0.95, 0.45, 0.6], abs=0.005)
    assert after["ss_explained"] == pytest.approx(before["ss_explained"])

    sample = get_sample(open_preset(LESSON, "A perfect curve")[1])
    assert [shown["r"] for shown in get_preset_values("A perfect curve")] == [0, 0]
    assert np.allclose(np.polyval(np.polyfit(sample.x, sample.y, 2), sample.x), sample.y)

    question, answer = open_preset(LESSON, "One far point")
    assert get_values(question)["r"] == pytest.approx(0.9)
    assert get_values(answer)["r"] < 0
    assert np.count_nonzero(get_sample(question).y != get_sample(answer).y) == 1

    before, after = get_preset_values("Samples scatter")
    assert after["rho"] == pytest.approx(0.894, abs=5e-4)
    assert before["r"] != after["r"]
    question = open_preset(LESSON, "Samples scatter")[0]
    errors = [abs(get_sample(question.apply_action("seed", seed)).model.r - 0.894) for seed in range(300)]
    assert np.mean(np.less(errors, 0.06)) > 0.9


def test_an_equation_in_dates_says_what_x_counts():
    assert "x in days since 1970" in LESSON.parse_state("data=co2").render()["equation"].html
    assert "1970" not in LESSON.parse_state("data=economy").render()["equation"].html


def test_the_residual_plot_holds_an_outlier():
    context = open_on_table(LESSON, {"x": np.arange(21.0), "y": 100.0 * (np.arange(21) == 10)})
    assert context.render()["residuals"].layout["yaxis"]["range"][1] > 100 - 100 / 21


def get_residual_fill(context):
    """Return the fraction of the residual plot's y axis that the residuals span. They must all lie inside it."""
    low, high = context.render()["residuals"].layout["yaxis"]["range"]
    residuals = get_sample(context).model.residuals
    assert low < residuals.min() < residuals.max() < high
    return np.ptp(residuals) / (high - low)


def test_real_residuals_fill_at_least_half_of_their_plot():
    rng = np.random.default_rng(4)
    contexts = [LESSON.parse_state(f"data={key}") for key in BUILTIN_METADATA]
    contexts += [LESSON.parse_state("data=economy&y_as=log"), open_on_table(LESSON, TABLES["tight"])]
    contexts += [open_on_table(LESSON, create_random_table(rng)) for _ in range(40)]
    assert min(get_residual_fill(context) for context in contexts) >= 0.5


def test_the_residual_axis_never_narrows_as_noise_grows():
    start = LESSON.parse_state("data=economy&y_as=log")
    noise, lengths = get_sample(start).noise, []
    for value in np.geomspace(noise / 10, get_sliders(start)["Noise"].maximum, 60):
        context = start.apply_action("noise", value)
        lengths.append(np.ptp(context.render()["residuals"].layout["yaxis"]["range"]))
        assert get_residual_fill(context) >= 0.5 or value < noise
    assert lengths == sorted(lengths)
    assert lengths[0] == np.ptp(start.render()["residuals"].layout["yaxis"]["range"])
    assert 1 < len(set(lengths)) < 10


def test_deleting_an_outlier_narrows_the_residual_axis():
    y = np.random.default_rng(0).normal(size=21) + 100.0 * (np.arange(21) == 10)
    context = open_on_table(LESSON, {"x": np.arange(21.0), "y": y})
    lengths = [
        np.ptp(c.render()["residuals"].layout["yaxis"]["range"])
        for c in (context, context.apply_action("delete", [10, 0, 0]))
    ]
    assert lengths[1] < lengths[0] / 4


def test_a_finding_is_captioned_only_for_its_own_columns_and_values():
    finding = BUILTIN_METADATA["states"].finding
    start = LESSON.parse_state("data=states")
    assert finding in get_item_text(start.render()["status"])
    for action in (("x", "urban"), ("y", "murder"), ("y_as", "log"), ("correlation", 0.9), ("move", [0, 90, 30])):
        assert finding not in get_item_text(start.apply_action(*action).render()["status"])


def test_a_noiseless_curve_is_not_described_as_constant():
    slider = get_sliders(LESSON.parse_state("shape=curve&slope=0&noise=0"))["Correlation"]
    assert (slider.readout.text, slider.readout.reason, slider.hint) == ("0.00", "", "of these points")


def test_the_decisive_row_is_numbered_as_in_the_table():
    columns = {name: [None, *values] for name, values in TABLES["decisive row"].items()}
    status = open_on_table(LESSON, columns).render()["status"].slots["warning"]
    expected = stats.linregress(columns["x"][1:-1], columns["y"][1:-1])
    values = [part.value for part in status.parts if not isinstance(part, str)]
    assert values == pytest.approx([31, expected.slope, expected.pvalue])
    assert not open_on_table(LESSON, TABLES["hours and scores"]).render()["status"].slots["warning"]


def test_tooltips_show_a_users_values_as_entered():
    context = open_on_table(LESSON, {"x": [199.4, 1050, 3020.25], "y": [0.00125, 2, 70]})
    assert [line.text for line in LESSON.describe_point(context, 0)][:2] == ["x: 199.4", "y: 0.00125"]
