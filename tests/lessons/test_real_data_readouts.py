"""Digits, units, sentences and warnings that real data get on several pages."""

import re

import numpy as np
import pytest

from core.components.autocorrelation import AUTOCORRELATION_WARNING
from core.components.sample import get_sample
from core.components.units import get_difference_unit
from core.framework.numbers import get_decimals
from core.framework.phrases import get_plain_text
from core.framework.rounding import parse_number
from core.lessons.registry import LESSONS
from tests.lessons.helpers import get_enabled_sliders, get_readouts, open_on_table, open_preset

EXPLORE, MULTIPLE_REGRESSION = LESSONS["explore"], LESSONS["multiple-regression"]
ERRORS = np.array([3, -7, 1, -8, 4, 5, -1, 6, -4, 1]) / 1000
STEPS = np.arange(1, 11)
TIGHT = {"current": STEPS / 2, "voltage": (2.35 * STEPS + ERRORS).round(4)}
OFFSET = {"year": 2000 + STEPS, "frequency": (9_192_631_770 + 0.13 * STEPS + 20 * ERRORS).round(2)}


def render_text(context, item_name):
    """Return the item's text as it reads on screen."""
    item = context.render()[item_name]
    html = re.sub(r'<span data-slot="(\w+)">', lambda match: get_plain_text(item.slots[match[1]]), item.html)
    return re.sub(r"<[^>]+>", "", html)


def test_the_sentence_is_a_claim_about_the_line():
    for context in open_preset(EXPLORE, "A perfect curve"):
        assert render_text(context, "interpretation").startswith("The fitted line is flat")
    sloped = EXPLORE.parse_state("shape=curve&slope=-0.5")
    assert "Where x is 1 higher, the line’s y is 0.50 lower" in render_text(sloped, "interpretation")
    assert "the fitted y is" in render_text(MULTIPLE_REGRESSION.parse_state(), "reading")


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("%", "percentage points"),
        ("% of families", "percentage points"),
        ("per cent", "percentage points"),
        ("% per year", "percentage points per year"),
        ("0.1%", "× 0.1 percentage points"),
        ("0.1% above 50%", "× 0.1 percentage points"),
        ("1000 kg", "× 1000 kg"),
        ("percentile", "percentile"),
        ("", ""),
    ],
)
def test_difference_units(unit, expected):
    assert get_difference_unit(unit) == expected


@pytest.mark.parametrize(("lesson", "item_name"), [(EXPLORE, "interpretation"), (MULTIPLE_REGRESSION, "reading")])
def test_percentages_differ_by_percentage_points(lesson, item_name):
    context = lesson.parse_state('data=economy&x=unemployment&y=inflation&predictors=["unemployment"]')
    sentence = render_text(context, item_name)
    assert "is 1 percentage point higher" in sentence and re.search(r"\d percentage points (higher|lower)", sentence)
    assert render_text(context, "summary").endswith("percentage points")


@pytest.mark.parametrize("source", ["data=economy&y_as=log", "data=economy", "data=penguins", TIGHT, OFFSET])
def test_the_equation_reproduces_the_prediction(source):
    context = EXPLORE.parse_state(source) if isinstance(source, str) else open_on_table(EXPLORE, source)
    low, high = get_sample(context).view[0]
    for x in np.linspace(low - 1, high + 1, 15).tolist():
        readouts = get_readouts(context.apply_action("predict", [0, x, 0]))
        slope, intercept, shown_x, prediction = (
            parse_number(readouts[name].text) for name in ("slope", "intercept", "predict_x", "prediction")
        )
        result = slope * shown_x + (intercept if readouts["intercept"].value > 0 else -intercept)
        assert abs(result - prediction) <= 1.5 * 10.0 ** -get_decimals(readouts["prediction"])


def test_the_anscombe_sets_show_one_equation():
    contexts = (EXPLORE.parse_state(f"data=anscombe-{number}") for number in range(1, 5))
    assert all(render_text(context, "equation").startswith("ŷ = 0.500 x + 3.00") for context in contexts)


def test_tight_data_resolve_their_standard_errors_and_their_sum():
    context = open_on_table(EXPLORE, TIGHT)
    readouts, (intercept_error, slope_error) = get_readouts(context), get_sample(context).model.standard_errors
    assert 10.0 ** -get_decimals(readouts["intercept"]) <= intercept_error / 10
    for slope in (readouts["slope"], get_enabled_sliders(context)["slope"].readout):
        assert 10.0 ** -get_decimals(slope) <= slope_error / 10
    assert parse_number(readouts["ss_total"].text) > parse_number(readouts["ss_explained"].text)


def test_the_curve_label_lies_above_every_mark():
    *marks, label = open_on_table(EXPLORE, TIGHT).render()["curve"].data
    assert label["y"][0] > max(max(mark["y"]) for mark in marks) + 0.15


def test_multiple_regression_warns_of_autocorrelation():
    t, (z, errors) = np.arange(60.0), np.random.default_rng(0).normal(size=(2, 60))
    for residuals, expected in ((np.sin(t / 5), True), (errors, False)):
        context = open_on_table(MULTIPLE_REGRESSION, {"dose": t**1.1, "y": t**1.1 + z + residuals, "z": z})
        assert (AUTOCORRELATION_WARNING in render_text(context, "status")) == expected
    assert AUTOCORRELATION_WARNING in render_text(MULTIPLE_REGRESSION.parse_state("data=economy"), "status")


@pytest.mark.parametrize("repeat_count", [1, 3])
def test_means_and_deviations_keep_the_entered_decimals(repeat_count):
    columns = {"x": [184.3, 173.5, 1720.0, 155.2] * repeat_count, "y": [1800.25, 172, 175.5, 199] * repeat_count}
    readouts = get_readouts(open_on_table(LESSONS["correlation"], columns))
    texts = [readouts[name].text for name in ("mean_x", "mean_y", "table_0_3", "table_0_4")]
    assert texts == ["558.3", "586.69", "−374.0", "1213.56"]


def test_the_least_squares_prompt_avoids_the_zero_line():
    context = open_on_table(LESSONS["least-squares"], {"x": [1, 2, 4, 5], "y": [1, 5, 7, 10]})
    assert min(context.render()["best_plot"].data[-1]["y"]) > 10
