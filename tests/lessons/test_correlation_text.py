"""Correlation's displayed digits and sentences."""

import math

import numpy as np
import pytest

from core.components.sample import get_sample
from core.framework.numbers import Readout
from core.lessons.correlation import LESSON
from tests.lessons.helpers import get_item_text, get_readouts, open_on_table, open_preset
from tests.lessons.tables import TABLES, create_random_table
from tests.rounding import parse_number

FORMULA_TABLES = {name: TABLES[name] for name in TABLES if "constant" not in name} | {
    f"random {seed}": create_random_table(np.random.default_rng(seed)) for seed in range(40)
}
FORMULA_QUERIES = [
    "",
    "slope=1&noise=0.014",
    "slope=0.01&noise=0.01",
    "slope=0.012&noise=1",
    "n=3&sampling=random",
    "stretch_x=0.14&stretch_y=-0.1",
    "data=economy&y_as=log",
    "data=anscombe-4&edits=m7_8.1_12",
]


def get_column_texts(readouts, column_index, row_count):
    return [readouts[f"table_{i}_{column_index}"].text for i in range(row_count)]


def get_section_text(context, section_name):
    return " ".join(map(get_item_text, context.render([section_name]).values()))


def test_each_deviation_is_rounded_on_its_own():
    readouts = get_readouts(open_on_table(LESSON, TABLES["hours and scores"]))
    assert get_column_texts(readouts, 1, 8) == ["1", "2", "3", "5", "6", "8", "9", "34"]
    assert readouts["mean_x"].text == "4.86"
    assert get_column_texts(readouts, 3, 8) == ["−3.86", "−2.86", "−1.86", "0.14", "1.14", "3.14", "4.14", "0.00"]


@pytest.mark.parametrize("repeat_count", [1, 5])
def test_observations_read_as_entered(repeat_count):
    columns = {"x": [199.4, 1250, 3300.25, 5100] * repeat_count, "y": [0.125, 80, 7.5, 1000] * repeat_count}
    readouts = get_readouts(open_on_table(LESSON, columns).apply_action("point", 1))
    assert get_column_texts(readouts, 1, 4) == ["199.4", "1250", "3300.25", "5100"]
    assert get_column_texts(readouts, 2, 4) == ["0.125", "80", "7.5", "1000"]
    if repeat_count == 1:
        assert [readouts["sum_x"].text, readouts["sum_y"].text] == ["9849.65", "1087.625"]


def test_the_rounded_mark_appears_exactly_where_displayed_terms_miss_their_total():
    outcomes = set()
    for seed in range(30):
        items = LESSON.parse_state(f"n={3 + seed % 6}&sampling=random&seed={seed}").render(["stage", "table"])
        slots = items["areas"].slots | items["table"].slots
        numbers = {name: parse_number(cell.text)[0] for name, cell in slots.items() if isinstance(cell, Readout)}
        is_rounded = numbers["positive"] - numbers["negative"] != numbers["net"]
        assert bool(items["areas"].slots["rounded"]) == is_rounded
        columns = [[numbers[f"table_{i}_{j}"] for i in range(4 + seed % 6)] for j in range(1, 8)]
        assert bool(items["table"].slots["rounded"]) == any(sum(cells) != total for *cells, total in columns)
        outcomes.add(is_rounded)
    assert outcomes == {False, True}


@pytest.mark.parametrize("case", [*FORMULA_QUERIES, *FORMULA_TABLES])
def test_displayed_operands_give_the_displayed_results(case):
    context = open_on_table(LESSON, FORMULA_TABLES[case]) if case in FORMULA_TABLES else LESSON.parse_state(case)
    readouts = get_readouts(context)
    numbers = {name: float(parse_number(cell.text)[0]) for name, cell in readouts.items() if not cell.reason}
    sign = math.copysign(1, numbers["r"])
    for name, recomputed in {
        "r_share": numbers["net_again"] / numbers["most"],
        "r_from_covariance": numbers["way_covariance"] / numbers["way_sd_x"] / numbers["way_sd_y"],
        "r_from_sums": numbers["way_total"] / math.sqrt(numbers["way_ss_x"] * numbers["way_ss_y"]),
        "r_from_z": numbers["z_total"] / numbers["z_df"],
        "r_from_r_squared": sign * math.sqrt(numbers["r_squared"]),
    }.items():
        assert abs(recomputed - numbers[name]) <= 2 * parse_number(readouts[name].text)[1], name
    for name, recomputed in {
        "mean_x": numbers["sum_x"] / numbers["n_x"],
        "variance_y": numbers["ss_y"] / numbers["df_y"],
        "sd_x": math.sqrt(numbers["square_x"]),
        "sd_y": math.sqrt(numbers["square_y"]),
        "covariance_built": numbers["sum_products"] / numbers["df"],
        "rule_slope": numbers["rule_r"] * numbers["rule_sd_y"] / numbers["rule_sd_x"],
    }.items():
        tolerance = 2 * float(parse_number(readouts[name].text)[1]) + 0.005 * abs(numbers[name])
        if name == "rule_slope":  # limited by the three decimals of r
            tolerance += 0.0005 * numbers["rule_sd_y"] / numbers["rule_sd_x"]
        assert abs(recomputed - numbers[name]) <= tolerance, name
    for row_index in range(2, 6):
        factor = float(parse_number(context.render(["units"])["changes"].slots[f"changes_{row_index}_2"].text[2:])[0])
        expected = numbers[f"changes_{row_index}_1"] * factor
        assert numbers[f"changes_{row_index}_3"] == pytest.approx(expected, rel=0.015, abs=0)


@pytest.mark.parametrize("query", ["", "slope=1&noise=0.014", "data=economy&y_as=log", "data=penguins"])
def test_the_slope_of_z_scores_reads_as_r(query):
    readouts = get_readouts(LESSON.parse_state(f"{query}&standardise=1"))
    assert readouts["standard_slope"].text == readouts["rule_slope"].text == readouts["standard_r"].text


@pytest.mark.parametrize(
    ("query", "expected_change", "expected_note"),
    [
        ("", "none", "has none, and stays"),
        ("stretch_x=-1&stretch_y=-1", "none", "has none, and stays"),
        ("stretch_x=-1", "sign flips", "changes sign"),
        ("stretch_x=-1&slope=0", "none", "stays 0"),
        ("stretch_x=0", "lost", "A stretch of 0"),
        ("stretch_x=1e-300&shift_x=1", "lost", "A stretch of 0"),
        ("slope=0&noise=0", "·", "Since all y are equal"),
        ("slope=0&noise=0&stretch_x=-1", "·", "Since all y are equal"),
    ],
)
def test_the_units_note_follows_r(query, expected_change, expected_note):
    items = LESSON.parse_state(query).render(["units"])
    assert items["changes"].slots["changes_6_2"] == expected_change
    assert expected_note in items["units_note"].html


def test_the_standardise_hint_makes_no_claim_without_z_scores():
    for query, is_expected in (("standardise=1", True), ("standardise=1&stretch_y=0", False)):
        (slider,) = LESSON.parse_state(query).render(["standardise"])["standard_slider"].controls
        assert ("the slope is r" in slider.hint) == is_expected


def test_a_quadrant_label_appears_only_in_its_quadrant():
    assert get_section_text(LESSON.parse_state(), "stage").count(") = ") == 4
    text = get_item_text(LESSON.parse_state("view=2_4_3_6").render(["stage"])["rectangles"])
    assert text.count(") = ") == text.count("(+) × (+) = positive") == 1


def test_constant_data_are_not_said_to_make_rectangles():
    assert "No rectangle has an area" in get_section_text(open_on_table(LESSON, TABLES["constant y"]), "stage")


def test_the_curve_is_never_described_as_constant():
    _, answer = open_preset(LESSON, "Tight but curved")
    assert not any("are equal" in get_item_text(item) for item in answer.render().values())


@pytest.mark.parametrize(
    ("title", "revealing_texts"),
    [("Tight but curved", ["only a line", "along a line"]), ("One giant rectangle", ["one point", "decides", "row 8"])],
)
def test_a_question_does_not_show_its_answer(title, revealing_texts):
    question, _ = open_preset(LESSON, title)
    closed = question.apply_action("preset", 0)
    assert (get_sample(closed).y == get_sample(question).y).all()
    for text in revealing_texts:
        assert text in get_section_text(closed, "stage")
        assert text not in get_section_text(question, "stage")
