import itertools
import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core import InputError
from core.components.sample import get_sample
from core.components.squares import MAX_SQUARE_COUNT, SUBSET_SQUARE_COUNT, get_handle_positions
from core.framework.figures import Figure
from core.framework.palette import GROUP_COLOURS
from core.framework.phrases import get_plain_text
from core.lessons.least_squares import LESSON
from core.lessons.r_squared import LESSON as R_SQUARED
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
from tests.lessons.tables import TABLES

SEEDS = range(12)


def create_case(seed):
    """Rising and falling lines on any scale, near 0 and far from it, with a line of the user's own."""
    rng = np.random.default_rng(seed)
    n, (x_scale, y_scale) = rng.integers(4, 200), 10.0 ** rng.integers(-3, 4, 2)
    z = rng.normal(size=n)
    x, y = x_scale * (z + (0.8, 500, -1)[seed % 3]), y_scale * ((-1) ** seed * z + rng.normal(3, 1, n))
    context = open_on_table(LESSON, {"x": x, "y": y}).apply_action("best", True)
    context = context.apply_action("your_height", y_scale * rng.uniform(2, 4))
    context = context.apply_action("your_slope", y_scale / x_scale * rng.uniform(-1, 1))
    return context, x, y, x.mean() if seed % 3 == 1 else 0.0


def find_trace(context, item, name):
    return next(mark for mark in context.render()[item].data if get_plain_text(mark["name"]).startswith(name))


@pytest.mark.parametrize("seed", SEEDS)
def test_sums_gradient_and_normal_equations(seed):
    context, x, y, pivot = create_case(seed)
    actual, a, b = get_values(context), context.state.your_height, context.state.your_slope

    def compute_ss(a, b):
        return ((y - a - b * (x - pivot)) ** 2).sum()

    assert actual["your_ss"] == approx(compute_ss(a, b), rel=1e-8)
    assert actual["your_a"] == approx(a - b * pivot)
    assert actual["ss_residual"] == approx(compute_ss(*np.polyfit(x - pivot, y, 1)[::-1]), rel=1e-8)
    assert actual["bowl_least"] + actual["bowl_excess"] == approx(actual["bowl_ss"], rel=1e-8)
    da, db = y.std(), y.std() / x.std()  # central differences are exact for a parabola
    assert actual["gradient_a"] == approx((compute_ss(a + da, b) - compute_ss(a - da, b)) / (2 * da))
    assert actual["gradient_b"] == approx((compute_ss(a, b + db) - compute_ss(a, b - db)) / (2 * db))

    minimum = context.apply_action("bottom")
    readouts = get_readouts(minimum)
    for name in ("gradient_a", "gradient_b", "normal_0_1", "normal_0_2", "normal_1_1", "normal_1_2"):
        assert float(readouts[name].text) == 0
    assert readouts["normal_2_1"].value == approx(y.mean()) == readouts["normal_2_2"].value
    assert "No line does better" in get_page_text(minimum)
    assert float(get_readouts(context.apply_action("level_height"))["gradient_a"].text) == 0
    assert float(get_readouts(context.apply_action("level_slope"))["gradient_b"].text) == 0
    assert (
        actual["ss_residual"] * (1 - 1e-9)
        <= get_values(context.apply_action("downhill"))["your_ss"]
        < actual["your_ss"]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_three_slopes_and_the_reverse_regression(seed):
    context, x, y, _ = create_case(seed)
    actual, (slope, intercept) = get_values(context), np.polyfit(x, y, 1)
    assert [actual[name] for name in ("slope", "b_sums", "b_covariance", "b_r", "y_on_x")] == approx([slope] * 5)
    assert [actual["intercept"], actual["a_means"]] == approx([intercept] * 2)
    assert actual["x_on_y"] == approx(np.polyfit(y, x, 1)[0])
    assert [actual["product"], actual["r_squared"]] == approx([np.corrcoef(x, y)[0, 1] ** 2] * 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_contours_match_their_labels_and_the_arrow_is_the_gradient(seed):
    context, x, y, pivot = create_case(seed)
    figure = context.render()["bowl"]
    ratio = figure.layout["yaxis"]["scaleratio"]

    def compute_ss(a, b):
        return ((y[:, None] - a - np.outer(x - pivot, b)) ** 2).sum(axis=0)

    contours, labels = [mark for mark in figure.data if "fill" in mark], next(m for m in figure.data if "text" in m)
    for contour, label in zip(contours, labels["text"], strict=True):
        levels = compute_ss(contour["x"], contour["y"])
        assert levels == approx(levels[0], rel=1e-7, abs=0)
        if "×" not in label.text:
            assert float(label.text.replace(",", "")) == approx(levels[0], rel=1e-7, abs=0)
    (a, tip_a), (b, tip_b) = (find_trace(context, "bowl", "gradient")[key] for key in "xy")
    angles = np.linspace(-math.pi, math.pi, 721)
    step = 1e-6 * y.std()
    steepest = angles[compute_ss(a + step * np.cos(angles), b + step * np.sin(angles) / ratio).argmax()]
    assert math.atan2((tip_b - b) * ratio, tip_a - a) == approx(steepest, abs=0.01)


@pytest.mark.parametrize("x", [np.arange(1990.0, 2020), pd.date_range("2024-01-01", periods=30), 1e9 + np.arange(30)])
def test_contours_are_circular_when_x_lies_far_from_zero(x):
    context = open_on_table(LESSON, {"x": x, "y": np.sin(np.arange(30)) + np.arange(30) / 9})
    contour, ratio = find_trace(context, "bowl", "equal S"), context.render()["bowl"].layout["yaxis"]["scaleratio"]
    radii = np.hypot(contour["x"] - contour["x"][:-1].mean(), ratio * (contour["y"] - contour["y"][:-1].mean()))
    assert radii.min() > 0.95 * radii.max()
    assert "stands in for its intercept" in get_page_text(context)


@pytest.mark.parametrize("seed", SEEDS)
def test_squares_are_square_on_screen_and_stand_on_the_residuals(seed):
    context, x, y, pivot = create_case(seed)
    drawn = find_trace(context, "your_plot", "squared")
    corner_x, corner_y = (drawn[key].reshape(-1, 6) for key in "xy")
    ratio = context.render()["your_plot"].layout["yaxis"]["scaleratio"]
    assert abs(corner_x[:, 2] - corner_x[:, 0]) == approx(ratio * abs(corner_y[:, 2] - corner_y[:, 0]))
    assert corner_y[:, 2] == approx(context.state.your_height + context.state.your_slope * (corner_x[:, 0] - pivot))
    assert set(corner_y[:, 0]) <= set(y)
    assert len(corner_y) == (len(x) if len(x) <= MAX_SQUARE_COUNT else SUBSET_SQUARE_COUNT)
    assert (f"of {len(x)}" in get_plain_text(drawn["name"])) == (len(x) > MAX_SQUARE_COUNT)


@pytest.mark.parametrize("query", ["", "data=penguins", "data=co2"])
def test_a_handle_follows_the_pointer_and_the_other_stays(query):
    def get_handle_heights(context):
        return [mark["y"][0] for mark in context.render()["your_plot"].data if "action" in mark.get("meta", ())]

    context = LESSON.parse_state(query)
    (left, right), (low, high) = get_handle_positions(get_sample(context)), get_sample(context).view[1]
    tolerance = 1e-3 * (high - low)
    moved = context.apply_action("left_end", [0, left, low])
    assert get_handle_heights(moved) == approx([low, get_handle_heights(context)[1]], abs=tolerance)
    assert get_handle_heights(moved.apply_action("right_end", [0, right, high])) == approx([low, high], abs=tolerance)


def test_terms_are_rounded_independently_and_a_mismatch_is_marked():
    marks = set()
    for slope in np.linspace(-1, 1, 41):
        slots = LESSON.parse_state().apply_action("your_slope", slope).render(["bowl"])["excess"].slots
        total, least, excess = (float(slots[name].text) for name in ("bowl_ss", "bowl_least", "bowl_excess"))
        assert least == 30.1
        assert excess == approx(slots["bowl_excess"].value, abs=0.05 + 1e-12)
        assert bool(slots["rounded"]) == (total != approx(least + excess))
        marks.add(slots["rounded"])
    assert marks == {"", "rounded"}


def test_undefined_cases_give_their_reason():
    readouts = get_readouts(open_on_table(LESSON, {"x": [1.0, 2, 4], "y": [0.1] * 3}))
    assert readouts["b_sums"].value == 0
    assert {readouts[name].reason for name in ("b_r", "x_on_y", "product")} == {"all y are equal"}
    assert "all x are equal" in get_page_text(open_on_table(LESSON, {"x": [2.0] * 3, "y": [1.0, 2, 4]}))
    with pytest.raises(InputError, match="too large"):
        open_on_table(LESSON, {"x": [1.0, 2, 4], "y": [1e100, 3e100, 2e100]})


def test_zero_gradient_is_taught_as_a_minimum():
    assert "stationary point, not an inflection" in get_page_text(LESSON.parse_state())
    minimum = LESSON.parse_state().apply_action("bottom")
    for item_name in ("height_cut", "slope_cut"):
        curve, tangent, marker = minimum.render()[item_name].data
        assert tangent["y"][0] == approx(tangent["y"][1])
        assert curve["y"].min() >= marker["y"][0] - 1e-12


@pytest.mark.parametrize("lesson", [LESSON, R_SQUARED], ids=lambda lesson: lesson.name)
def test_a_groups_colour_always_has_that_groups_key(lesson):
    context = lesson.parse_state("shape=groups")
    marks = [mark for item in context.render().values() if isinstance(item, Figure) for mark in item.data]
    keys = {(mark["name"], colour) for mark in marks for colour in GROUP_COLOURS if colour in str(mark)}
    assert keys == set(zip(get_sample(context).point_model.group_names, GROUP_COLOURS, strict=False))


def test_a_slope_over_dates_gives_its_unit():
    for query, is_daily in (("data=co2", True), ("data=economy", False)):
        hints = {"per day" in c.hint for c in get_controls(LESSON.parse_state(query)) if c.action == "your_slope"}
        assert hints == {is_daily}


def test_preset_claims_are_true():
    question, answer = open_preset(LESSON, "Residuals that cancel")
    assert "slope" not in get_values(question)
    assert [get_readouts(answer)[name].text for name in ("normal_0_1", "your_ss", "ss_residual")] == [
        "0.0",
        "59.0",
        "30.1",
    ]

    _, answer = open_preset(LESSON, "Trust your eye?")
    actual, sample = get_values(answer), get_sample(answer)
    run, rise = np.linalg.eigh(np.cov(sample.x, sample.y))[1][:, -1]  # the cloud's long axis
    assert [actual["your_b"], rise / run, actual["slope"], actual["normal_0_1"]] == approx([1, 1, 0.6, 0], abs=1e-9)

    _, answer = open_preset(LESSON, "One huge square")
    actual, sample = get_values(answer), get_sample(answer)
    assert actual["slope"] < 0
    assert ((sample.y - actual["your_a"] - actual["your_b"] * sample.x) ** 2).max() > 0.9 * actual["your_ss"]

    actual = get_values(open_preset(LESSON, "Swap x and y")[1])
    assert [actual["your_b"], 1 / actual["x_on_y"], actual["slope"], actual["normal_0_1"]] == approx(
        [1.25, 1.25, 0.8, 0], abs=1e-9
    )


@pytest.mark.parametrize("table_name", ["generated", "dates", "special characters"])
def test_the_snippet_gives_the_pages_numbers(table_name, tmp_path):
    context = {
        "generated": lambda: LESSON.parse_state("best=1&your_slope=-0.4"),
        "dates": lambda: open_on_table(
            LESSON, {"d": pd.date_range("2024", periods=4), "y": [4.0, 2, 3, 0]}
        ).apply_action("best", True),
        "special characters": lambda: open_on_table(
            LESSON, {"=a 'b' [SSR]": [1.0, 2, 4], '"\\ {y} + -': [3.0, 1, 2]}
        ).apply_action("best", True),
    }[table_name]()
    variables, actual = run_snippet(context, tmp_path), get_values(context)
    for name in ("slope", "intercept", "ss_residual", "your_ss", "x_on_y"):
        assert variables[name] == approx(actual[name])


@pytest.mark.parametrize("preset", LESSON.presets, ids=lambda preset: preset.title)
@pytest.mark.parametrize("best", [False, True])
def test_an_open_question_conceals_the_best_line_and_its_sum(preset, best):
    question, answer = open_preset(LESSON, preset.title)
    items = question.apply_action("best", best).render(["stage"])
    text = " ".join(map(get_item_text, items.values()))
    assert get_readouts(answer)["ss_residual"].text not in text
    assert not items["verdict"].slots["verdict"]
    assert not items["reveal"].controls
    assert len(items["bars"].data) == 1
    assert "best line" not in [trace["name"] for trace in items["best_plot"].data]
    assert "Yours is" in get_page_text(answer)


def test_preset_premises_are_true():
    values = get_values(open_preset(LESSON, "Residuals that cancel")[0])
    assert [values["your_b"], values["your_a"], values["normal_0_1"]] == approx([0, values["mean_y"], 0], abs=1e-9)
    question = open_preset(LESSON, "One huge square")[0]
    sample, values = get_sample(question), get_values(question)
    distances = np.sort(abs(sample.y - values["your_a"] - values["your_b"] * sample.x))
    assert sample.n == 20
    assert distances[-2] < 0.2 * distances[-1]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("your_height=2.7", "Yours is 96% larger."),
        ("", "Yours is 2.7 times as large."),
        ("your_height=2&your_slope=0.71", "Within 1% of the best."),
        ("your_height=2&your_slope=0.7", "No line does better."),
        ("noise=0.01", "Yours is far larger."),
        ("noise=0&your_height=2&your_slope=0.7", "No line does better."),
        ("noise=0&your_height=2.0001&your_slope=0.7", "The best fits exactly."),
        ("noise=1e-7&your_height=2.0000001&your_slope=0.7", "Yours is 2.0 times as large."),
    ],
)
def test_the_verdict_follows_the_sums(query, expected):
    assert get_plain_text(LESSON.parse_state(query).render(["stage"])["verdict"].slots["verdict"]) == expected


@pytest.mark.parametrize(("height", "expected"), [(3, "0.30 above"), (2, "0.70 below"), (2.7, "through the means")])
def test_the_description_gives_the_side_of_the_means(height, expected):
    assert expected in get_item_text(LESSON.parse_state(f"your_height={height}").render()["bottom_line"])


def test_a_normal_equation_button_gives_zero_or_is_disabled():
    disabled_count = 0
    for height, slope in itertools.product((-9, 2, 9), (-9, 0, 9)):
        context = LESSON.parse_state(f"mean_x=2&your_height={height}&your_slope={slope}")
        for action, name in (("level_height", "gradient_a"), ("level_slope", "gradient_b")):
            is_disabled = next(c for c in get_controls(context) if c.action == action).is_disabled
            assert is_disabled == (get_readouts(context.apply_action(action))[name].text != "0.0")
            disabled_count += is_disabled
        assert get_values(context.apply_action("downhill"))["your_ss"] < get_values(context)["your_ss"]
    assert disabled_count


def test_constant_y_has_no_line_for_a_perfect_correlation():
    assert "if r were" not in get_item_text(open_on_table(LESSON, TABLES["constant y"]).render()["ways_plot"])
