"""What Multiple regression displays is true: names, defaults, markings, sentences and digits."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from core.framework.figures import Figure
from core.framework.phrases import get_plain_text
from core.lessons.multiple_regression import LESSON
from core.lessons.multiple_regression.example import EXAMPLE_DESCRIPTION, TRUE_INTERCEPT, TRUE_SLOPES
from core.lessons.multiple_regression.selection import get_study
from core.stats import design
from tests.lessons.helpers import (
    download_csv,
    get_item_text,
    get_page_text,
    get_readouts,
    get_values,
    open_on_table,
    open_preset,
    run_snippet,
)
from tests.lessons.multiple_regression_data import GROUP, A, B, E, get_matrix, open_full_model, with_predictors
from tests.lessons.test_every_lesson import assert_renders
from tests.rounding import parse_number

EDUCATION = "Highest education level that you have completed"
DEGREES = ["Associate degree", "Bachelor’s degree", "Doctoral degree", "Master’s degree"]
HOURS = [f"How many hours a week do you spend {activity}, on average?" for activity in ("reading", "running")]


def get_displayed_values(context):
    readouts = get_readouts(context).items()
    return {
        name: float(parse_number(r.text)[0]) for name, r in readouts if np.isfinite(r.value) and "⁻³⁰⁰" not in r.text
    }


@pytest.mark.parametrize("levels", [DEGREES, [f"Completed a university programme with a {d}" for d in DEGREES]])
def test_truncated_names_are_distinct_and_tables_name_each_baseline(levels):
    items = assert_renders(open_full_model({HOURS[0]: A, "y": E, HOURS[1]: B, EDUCATION: levels * 10}))
    for item_name, prefix in (("coefficients", "b"), ("all_terms", "term")):
        slots = items[item_name].slots
        labels = [slots[f"{prefix}_{i}_0"] for i in range(1, 6)]
        assert len({label.text for label in labels}) == 5
        assert [label.full_text for label in labels] == [*HOURS, *(f"{EDUCATION}: {level}" for level in levels[1:])]
        assert [part.full_text for part in slots[f"{prefix}_baselines"].parts] == [f"{EDUCATION}: {levels[0]}"]
    buttons = items["switches"].controls
    assert len({button.label for button in buttons}) == 3
    assert [button.full_label for button in buttons] == [*HOURS, EDUCATION]
    for columns in ({HOURS[0]: A, "y": E, HOURS[1]: B}, {HOURS[0]: A, "y": E, EDUCATION: levels * 10}):
        figure = open_full_model(columns).render(["stage"])["plane"]
        texts = [get_plain_text(cell) for trace in figure.data for cell in trace.get("text", ())]
        names = [text for text in texts if text.lstrip("…")[0].isalpha()]
        assert len(set(names)) == len(names) >= 3


def test_the_baseline_is_the_first_level_among_the_fitted_rows():
    context = open_full_model({"a": np.where(GROUP == "NA", np.nan, A), "y": E, "g": GROUP})
    assert context.render(["stage"])["coefficients"].slots["b_baselines"].text == "g: a"


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("Student ID", np.arange(40) * 7 + 300),
        ("code", np.arange(1001, 1041)),
        ("participant", np.repeat(list("abcdefghij"), 4)),
        ("Timestamp", pd.date_range("2024-01-01", periods=40, freq="h")),
    ],
)
def test_an_id_or_timestamp_is_a_predictor_only_on_request(name, column):
    context = open_on_table(LESSON, {name: column, "hours": A, "score": A + E})
    assert get_study(context).predictors == get_study(context).axis_names == ("hours",)
    assert get_study(context.apply_action("switch", name)).predictors == ("hours", name)
    context = open_on_table(LESSON, {name: column, "hours": A, "score": A + E, "g": GROUP})
    assert get_study(context).predictors == ("hours", "g")


def test_a_table_without_a_default_predictor_is_not_replaced():
    context = open_on_table(LESSON, {"id": np.arange(1, 41), "score": E})
    assert "Switch one on" in get_item_text(assert_renders(context)["coefficients"])
    assert get_values(context.apply_action("switch", "id"))["n"] == 40
    constant = open_on_table(LESSON, {"x": [1.0] * 40, "y": E})
    assert "No other column can predict “y”" in get_item_text(assert_renders(constant)["coefficients"])


def test_one_categorical_predictor_gives_group_means():
    context = open_on_table(LESSON, {"id": np.arange(1, 41), "score": E, "g": GROUP})
    (means,) = (trace for trace in assert_renders(context)["plane"].data if trace["name"] == "group means")
    assert means["y"][::3] == approx([E[level == GROUP].mean() for level in sorted(set(GROUP))])


def test_a_two_column_upload_is_fitted(tmp_path):
    context = open_on_table(LESSON, {"hours": A, "score": A + E})
    model, values, items = sm.OLS(A + E, sm.add_constant(A)).fit(), get_values(context), assert_renders(context)
    assert (values["b_0_1"], values["b_1_1"], values["residual_sd"]) == approx((*model.params, model.scale**0.5))
    assert list(run_snippet(context, tmp_path)["coefficients"]) == approx(model.params)
    points, line = items["plane"].data[1:]
    assert (list(points["x"]), list(points["y"])) == (list(A), list(A + E))
    assert line["y"] == approx(model.params[0] + model.params[1] * line["x"])
    assert not items["sliders"].controls
    assert not [name for name, item in items.items() if name.startswith("error/") and item.slots["message"]]


def test_the_example_in_place_of_a_builtin_dataset_is_marked_everywhere():
    context = LESSON.parse_state("data=food")
    items = context.render()
    assert items["status"].slots["badge"] == "Generated"
    assert "not “Income and food”" in items["status"].slots["warning"].text
    assert items["plane"].title.text.startswith("Generated example, not “Income and food”")
    choice = items["data"].controls[0]
    assert [o.label for o in choice.options if o.value == choice.value] == ["Generated, not Income and food"]
    assert download_csv(context).count(b"generated example, not Income and food") == 60
    assert "summary" not in items


def test_sections_that_always_use_the_example_are_marked_beside_real_data():
    context = LESSON.parse_state("data=penguins")
    marked = [section for section in LESSON.sections if section.export_status == EXAMPLE_DESCRIPTION]
    assert [section.name for section in marked] == ["valley", "errors"]
    for section in marked:
        items = context.render([section.name]).values()
        assert all(item.title.startswith("Generated") for item in items if isinstance(item, Figure))
        assert any("Not the chosen data" in get_item_text(item) for item in items)
    assert "Not the chosen data" not in get_page_text(LESSON.parse_state())
    terms = " + ".join(f"{slope:g} {name}" for name, slope in TRUE_SLOPES.items())
    assert f"y = {TRUE_INTERCEPT:g} + {terms} + noise" in EXAMPLE_DESCRIPTION


@pytest.mark.parametrize("names", [("x",), ("z", "x"), ("z", "g", "x")])
def test_the_decisive_row_is_named_and_ringed_by_its_table_row(names):
    columns = {"x": [np.nan, *A[1:-1], 25], "y": [*E[:-1], 20], "z": B, "g": GROUP}
    context = with_predictors(open_on_table(LESSON, columns), *names)
    items, reduced = context.render(["stage"]), pd.DataFrame(columns)[1:-1]
    model = sm.formula.ols(f"y ~ {' + '.join(names)}", reduced).fit()
    warning = items["status"].slots["warning"]
    assert warning.text.startswith("Row 40 decides this fit. Without it, the slope of x is")
    numbers = [part.value for part in warning.parts if hasattr(part, "value")]
    assert numbers == approx([40, model.params["x"], model.pvalues["x"]])
    *others, ring, label = items["plane"].data
    assert label["text"][0].text.strip() == "row 40"
    points = [
        point for trace in others if trace["mode"] == "markers" for point in zip(trace["x"], trace["y"], strict=True)
    ]
    assert approx((ring["x"][0], ring["y"][0])) in points


@pytest.mark.parametrize("preset", LESSON.presets, ids=lambda preset: preset.title)
def test_view_angles_and_other_sections_keep_the_answer(preset):
    context = open_preset(LESSON, preset.title)[1]
    for action in (("turn", 10), ("tilt", 40), ("orbit", [0, 1, 1]), ("nudge1", 1), ("best", None), ("omit", True)):
        context = context.apply_action(*action)
        assert context.render([])["prompt"].slots["prompt"] == preset.answer


def test_the_penguin_question_does_not_separate_the_species():
    question, answer = (context.render(["stage"]) for context in open_preset(LESSON, "A sign that flips"))
    text = " ".join(get_item_text(item) for name, item in question.items() if name != "prompt")
    assert "species" not in text and "Adelie" not in text
    assert [trace["name"] for trace in question["plane"].data] == ["residuals", "", "fitted line"]
    assert "Adelie" in get_item_text(answer["plane"])


@pytest.mark.parametrize("query", ["rho=0.9999999999999", "n=3", "data=economy", "data=stack-loss"])
def test_positive_curvatures_read_as_positive(query):
    context = LESSON.parse_state(query)
    assert "curves upwards in every direction" in get_page_text(context)
    values = get_displayed_values(context)
    assert min(value for name, value in values.items() if name.startswith(("eigenvalue", "flattest"))) > 0


def test_the_influence_note_matches_the_points():
    balanced = {"a": [1.0, -1] * 20, "y": [1.0, -1, -1, 1] * 10, "b": [1.0, 1, -1, -1] * 10}
    assert "No point lies beyond" in get_page_text(open_full_model(balanced))
    assert "Look at any point beyond" in get_page_text(open_full_model({"a": A, "y": E**3, "b": B}))
    text = get_page_text(open_full_model({"a": A, "y": E, "g": ["lone", *GROUP[1:]]}))
    assert "Of those drawn, row" in text and "Not drawn: 1 row with leverage 1" in text


@pytest.mark.parametrize("y", [A + 1e-4 * E, np.exp(3 * E), np.sign(E), 1e12 * E])
def test_residual_plots_of_real_data_fill_half_their_axis(y):
    items = open_full_model({"a": A, "y": y, "b": B}).render(["checks"])
    for name in ("check_fitted", "check_quantiles", "check_influence"):
        residuals, (low, high) = items[name].data[0]["y"], items[name].layout["yaxis"]["range"]
        assert low < residuals.min() and residuals.max() < high
        assert np.ptp(residuals) >= 0.5 * (high - low)


def test_data_cells_read_as_entered():
    context = open_full_model(
        {"a": [0.12345, *(900 * A[1:]).round()], "y": [199.4, *(900 * E[1:]).round()], "g": GROUP}
    )
    readouts = get_readouts(context)
    assert [readouts[name].text for name in ("y_0_0", "X_0_0", "X_0_1", "X_0_2")] == ["199.4", "1", "0.12345", "0"]


@pytest.mark.parametrize(
    ("a", "y"),
    [
        (A, A + B + 0.01 * E),
        (1e-9 * A, 1e-9 * (A + E)),
        (1e9 * A, 1e12 * (A + E)),
        (2000 + A, 1e4 + A + E),
        (1e6 + A, A + E),
    ],
    ids=["tight", "tiny", "large", "years", "offset"],
)
def test_formulas_can_be_redone_from_their_displayed_operands(a, y):
    context = open_full_model({"a": a, "y": y, "b": B})
    values, model = get_displayed_values(context), get_study(context).model
    b, tolerance = get_matrix(values, "solved", 3), 0.15 * model.residual_sd
    assert [values[f"b_{i}_1"] for i in range(3)] == list(b)
    assert model.design_matrix @ b == approx(model.fitted, abs=tolerance)
    y_column, fitted, residuals = (get_matrix(values, name, 4) for name in ("y", "fitted", "e"))
    assert y_column - fitted == approx(residuals, abs=tolerance / 5)
    products = get_matrix(values, "XX", 3, 3) @ b - get_matrix(values, "XXb", 3)
    assert (np.abs(products) < 0.1 * np.linalg.norm(model.design_matrix, axis=0) * np.linalg.norm(y)).all()
    for i in range(3):
        assert values[f"term_{i}_1"] / values[f"term_{i}_2"] == approx(values[f"term_{i}_3"], rel=0.02, abs=0.02)
        assert values[f"term_{i}_5"] < values[f"term_{i}_1"] < values[f"term_{i}_6"]
    assert values["ss_explained"] / 2 / (values["ss_residual"] / 37) == approx(values["f_worked"], rel=0.01)
    assert (1 - values["ladder_r_squared"]) * 39 / 37 == approx(1 - values["ladder_adjusted"], rel=0.05)
    near = get_displayed_values(context.apply_action("best").apply_action("nudge2", 0.01))
    assert near["your_r"] < near["r"]


@pytest.mark.parametrize("query", ["rho=0.99", "rho=-0.9999", "n=10000&sigma=0"])
def test_the_vif_formula_can_be_redone(query):
    values = get_displayed_values(LESSON.parse_state(query))
    assert 1 / (1 - values["pair_r"] ** 2) == approx(values["vif"], rel=0.012)
    assert values["lone_error"] * values["inflation"] == approx(values["pair_error"], rel=0.04)


def test_a_model_that_is_too_large_gives_the_cause_and_keeps_its_controls(monkeypatch):
    rng = np.random.default_rng(0)
    columns = {"x": rng.normal(size=2000), "y": rng.normal(size=2000)}
    columns |= {name: [f"level {code}" for code in rng.integers(90, size=2000)] for name in "abcd"}
    items = assert_renders(open_full_model(columns))
    assert "357 terms, and this page fits up to 300" in get_item_text(items["coefficients"])
    assert len(items["switches"].controls) == 5
    monkeypatch.setattr(design, "MAX_CELLS", 200_000)
    assert "178 terms × 2,000 rows" in get_page_text(with_predictors(open_on_table(LESSON, columns), "a", "b"))
