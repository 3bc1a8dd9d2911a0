from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import InputError, fit
from core.framework.phrases import get_plain_text
from core.lessons.multiple_regression import LESSON
from core.lessons.multiple_regression.geometry import create_geometry
from core.lessons.multiple_regression.projection import FIGURE_AXES, Camera, clip_polygon
from core.lessons.multiple_regression.selection import get_study
from core.stats.matrices import compute_gram_eigenvalues, compute_leave_one_out_mse
from tests.lessons.helpers import (
    get_controls,
    get_enabled_sliders,
    get_page_text,
    get_readouts,
    get_values,
    open_on_table,
    open_preset,
    run_snippet,
)
from tests.lessons.multiple_regression_data import GROUP, A, B, E, get_matrix, open_full_model, with_predictors
from tests.lessons.test_every_lesson import MARKUP_NAMES, assert_renders

RNG = np.random.default_rng(6)


def compute_refitted_mse(x, y):
    rows = np.arange(len(y))
    return np.mean([(y[i] - x[i] @ np.linalg.lstsq(x[rows != i], y[rows != i])[0]) ** 2 for i in rows])


@pytest.mark.parametrize("seed", range(6))
def test_every_number_agrees_with_statsmodels_and_numpy(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(12, 50))
    x = rng.normal(size=(n, 3)) @ rng.normal(size=(3, 3)) * 10.0 ** rng.integers(-1, 2, 3) + rng.normal(size=3)
    y = x @ (rng.normal(size=3) / x.std(axis=0)) + rng.normal(size=n)
    context = open_full_model({"a": x[:, 0], "y": y, "b": x[:, 1], "c": x[:, 2]})
    values, design = get_values(context), sm.add_constant(x)
    model = sm.OLS(y, design).fit()
    expected = np.column_stack([model.params, model.bse, model.tvalues, model.pvalues, model.conf_int()])
    assert np.array([[values[f"term_{i}_{j}"] for j in range(1, 7)] for i in range(4)]) == approx(expected, rel=1e-7)
    assert [values[f"b_{i}_1"] for i in range(4)] == list(fit(x, y).coefficients)
    assert [values[f"term_{i}_7"] for i in (1, 2, 3)] == approx(
        [variance_inflation_factor(design, i) for i in (1, 2, 3)]
    )
    assert (values["f_value"], values["f_p_value"]) == approx((model.fvalue, model.f_pvalue), rel=1e-7)
    assert values["r_squared"] == approx(model.rsquared)
    assert values["r_times_r"] == approx(model.rsquared)
    assert values["cooks_distance"] == approx(model.get_influence().cooks_distance[0].max())
    for k in range(4):
        step = sm.OLS(y, design[:, : k + 1]).fit()
        scores = step.rsquared, step.rsquared_adj, compute_refitted_mse(design[:, : k + 1], y)
        assert [values[f"step_{k}_{j}"] for j in (1, 2, 3)] == approx(scores)

    assert get_matrix(values, "XX", 4, 4) == approx(design.T @ design)
    assert get_matrix(values, "Xy", 4) == approx(design.T @ y)
    assert get_matrix(values, "XXb", 4) == approx(design.T @ y)
    assert get_matrix(values, "fitted", 4) == approx((design @ np.linalg.inv(design.T @ design) @ design.T @ y)[:4])
    assert get_matrix(values, "eigenvalue", 4) == approx(np.linalg.eigvalsh(2 * design.T @ design))
    assert get_matrix(values, "centred", 3, 3) == approx(np.cov(x.T))
    assert get_matrix(values, "covariance", 3, 3) == approx(np.cov(x.T))
    assert {cell.text for name, cell in get_readouts(context).items() if name.startswith(("Xe_", "gradient_"))} == {"0"}

    for nudges in rng.uniform(-2, 2, (5, 2)):
        user_slopes = model.params[1:] + np.append(nudges, 0) * y.std() / x.std(axis=0)
        moved = context.apply_action("nudge1", nudges[0]).apply_action("nudge2", nudges[1])
        assert [c.readout.value for c in get_controls(moved) if c.action.startswith("nudge")] == approx(user_slopes[:2])
        assert get_values(moved)["your_r"] == approx(np.corrcoef(y, x @ user_slopes)[0, 1])
        assert get_values(moved)["your_r"] < values["r"]
    assert get_values(context.apply_action("best"))["your_r"] == approx(values["r"])


def test_the_smallest_eigenvalue_survives_a_far_offset():
    x = np.column_stack([np.ones(40), 1e9 + A])
    exact = [Fraction(value) for value in x[:, 1]]
    determinant = 40 * sum(value * value for value in exact) - sum(exact) ** 2
    assert compute_gram_eigenvalues(x).prod() == approx(float(determinant), rel=1e-5)


def test_a_row_that_nothing_else_predicts_leaves_no_cross_validation():
    assert np.isnan(compute_leave_one_out_mse(fit([1, 1, 1, 5], [1, 2, 3, 4])))


@pytest.mark.parametrize("predictors", ["x1", "x2 x1", "x4 x1 x3 x2"])
def test_each_residual_segment_ends_on_the_plane(predictors):
    study = get_study(with_predictors(LESSON.parse_state("rho=-0.6"), *predictors.split()))
    geometry = create_geometry(study)
    corners = np.array(geometry.polygon)
    plane = np.linalg.lstsq(sm.add_constant(corners[:, :2], has_constant="add"), corners[:, 2])[0]
    assert geometry.points[:, 2] - geometry.residuals == approx(sm.add_constant(geometry.points[:, :2]) @ plane)
    assert 5 * geometry.residuals == approx(study.model.residuals)
    assert ("adjusted" in geometry.axes[2].title.text) == (len(study.predictors) > 2)


def test_each_group_gets_its_own_line():
    geometry = create_geometry(get_study(open_full_model({"a": A, "y": 0.3 * A + E + (GROUP == "c"), "g": GROUP})))
    lines = geometry.lines.reshape(4, 3, 3)[:, :2]
    for (a, b, height), residual in zip(geometry.points, geometry.residuals, strict=True):
        (line,) = (line for line in lines if line[0, 1] == approx(b))
        assert height - residual == approx(np.interp(a, line[:, 0], line[:, 2]))


def test_the_box_stays_in_the_frame_and_the_plane_in_the_box():
    corners = [(a, b, c) for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)]
    for turn, tilt in RNG.uniform((-180, 0), (180, 80), (200, 2)):
        camera = Camera(turn, tilt)
        assert np.ravel(camera.project_points(camera.view_direction)) == approx([0, 0])
        for coordinates, axis in zip(camera.project_points(corners), FIGURE_AXES, strict=True):
            assert axis["range"][0] < coordinates.min() < coordinates.max() < axis["range"][1]
    assert set(clip_polygon([(-1, 0, -2), (1, 0, 2)])) == {(-0.5, 0, -1), (0.5, 0, 1)}
    assert clip_polygon([(-1, 0, 2), (1, 0, 3)]) == []


def test_turning_refits_nothing():
    for context in (LESSON.parse_state(), LESSON.parse_state().apply_action("data", "penguins")):
        turned = context.apply_action("orbit", [0, 4, -9])
        assert (turned.state.turn, turned.state.tilt) == (-150, 80)
        assert get_study(turned) is get_study(context)


def test_correlated_predictors_flatten_the_loss_surface_until_collinear():
    steps = [get_values(LESSON.parse_state(f"rho={rho}")) for rho in (0, 0.9, -0.99)]
    for values in steps:
        assert values["vif"] == approx(1 / (1 - values["pair_r"] ** 2))
        assert values["pair_error"] == approx(values["lone_error"] * values["inflation"])
    assert steps[0]["pair_error"] < steps[1]["pair_error"] < steps[2]["pair_error"]
    assert steps[0]["flattest"] > steps[1]["flattest"] > steps[2]["flattest"] > 0
    for rho in (-1, 1):
        items = LESSON.parse_state(f"rho={rho}").render()
        assert "“x1” and “x2” are collinear" in items["coefficients"].slots["reason"].text
        assert "“x1” and “x2” are collinear" in items["valley_numbers"].slots["valley_reason"].text
        assert items["valley_curvature"].slots["flattest"].value == 0
        assert items.keys() >= LESSON.parse_state().render(["stage", "valley"]).keys()


@pytest.mark.parametrize(("omit", "centre"), [(0, 1), (1, 1 + 0.7 * 0.6)])
def test_the_density_shows_how_b_varies_over_samples(omit, centre):
    scores = []
    for seed in range(200):
        items = LESSON.parse_state(f"rho=0.6&omit={omit}&seed={seed}").render(["errors"])
        beta, deviation, b = (items["error_table"].slots[f"stray_1_{j}"].value for j in (1, 2, 3))
        assert beta + deviation == approx(b)
        density_x = items["error_bell"].data[0]["x"]
        assert density_x.mean() == approx(centre)
        scores.append((b - centre) / (np.ptp(density_x) / 8))
    assert (np.mean(scores), np.std(scores)) == approx((0, 1), abs=0.17)
    assert ("unbiased" in items["error_verdict"].html) == (not omit)


def test_a_sign_that_flips():
    before, after = map(get_values, open_preset(LESSON, "A sign that flips"))
    assert (before["b_1_1"], after["b_1_1"]) == approx((-0.085, 0.200), abs=0.0005)


def test_significant_but_small():
    before, after = map(get_values, open_preset(LESSON, "Significant but small"))
    assert (before["n"], round(before["r_squared"], 2), round(after["r_squared"], 2)) == (240, 0.70, 0.71)
    assert after["b_3_4"] < 0.01
    assert before["cv_mse"] == approx(after["cv_mse"], rel=0.04)


def test_twin_predictors():
    before, after = map(get_values, open_preset(LESSON, "Twin predictors"))
    assert max(before["b_1_4"], before["b_2_4"], after["f_p_value"]) < 1e-6
    assert min(after["b_1_4"], after["b_2_4"]) > 0.05
    assert after["step_0_3"] > 3 * after["cv_mse"]


def test_a_useless_predictor():
    before, after = map(get_values, open_preset(LESSON, "A useless predictor"))
    assert 0.002 < after["r_squared"] - before["r_squared"] < 0.02
    assert after["adjusted_r_squared"] < before["adjusted_r_squared"] - 0.002
    assert after["cv_mse"] > before["cv_mse"] + 0.01


SNIPPET_CASES = {
    "example": lambda: LESSON.parse_state().apply_action("switch", "x3"),
    "penguins": lambda: (
        LESSON.parse_state()
        .apply_action("data", "penguins")
        .apply_action("switch", "sex")
        .apply_action("switch", "species")
    ),
    "markup": lambda: open_full_model(
        dict(zip([*MARKUP_NAMES, "fitted", "const"], (A, A + E, GROUP, B, E > 0), strict=True))
    ),
    "dates": lambda: open_full_model({"day": pd.date_range("2024-01-01", periods=40), "y": A + E, "b": B}),
}


@pytest.mark.parametrize("case", SNIPPET_CASES)
def test_the_snippet_gives_the_pages_numbers(case, tmp_path):
    context = SNIPPET_CASES[case]()
    values, variables = get_values(context), run_snippet(context, tmp_path)
    terms = range(int(values["df_model"]) + 1)
    for j, name in enumerate(("coefficients", "standard_errors", "t_values", "p_values"), 1):
        assert list(variables[name]) == approx([values[f"term_{i}_{j}"] for i in terms], rel=1e-6)
    assert list(variables["vif"]) == approx([values[f"term_{i}_7"] for i in terms[1:]])
    for name in ("r_squared", "adjusted_r_squared", "f_value", "cv_mse", *["residual_sd"] * (case != "example")):
        assert variables[name] == approx(values[name])


def test_the_status_describes_the_fitted_data():
    assert "which has only one predictor" in get_page_text(LESSON.parse_state().apply_action("data", "food"))
    real = LESSON.parse_state().apply_action("data", "states")
    assert "do not apply" not in get_page_text(real)
    for changed in (real.apply_action("noise", 1), real.apply_action("y_as", "log")):
        assert "do not apply" in get_page_text(changed)
        assert get_values(changed) == get_values(real)
    assert "Not a predictor in these data: “gone”" in get_page_text(with_predictors(real, "urban", "gone"))
    assert "11 rows left out" in get_page_text(
        LESSON.parse_state().apply_action("data", "penguins").apply_action("switch", "sex")
    )


def test_exact_and_altered_samples_never_reach_the_tests():
    example = get_values(LESSON.parse_state("sampling=random"))
    for query in ("sampling=exact&slope=0.1", "edits=m0_1_5", "data=anscombe-1"):
        assert get_values(LESSON.parse_state(query)) == example


def test_the_toolbar_offers_only_what_changes_the_page():
    def get_actions(data):
        return [control.action for control in LESSON.parse_state().apply_action("data", data).render()["data"].controls]

    assert get_actions("generated") == get_actions("food") == ["data", "seed", "new_sample", "open"]
    assert get_actions("penguins") == ["data", "y", "open"]


def test_a_clipped_slope_has_an_open_marker():
    marks = LESSON.parse_state("n=3").render(["stage"])["slopes"].data
    drawn = {mark["marker"]["symbol"]: len(mark["x"]) for mark in marks if "marker" in mark}
    assert (drawn["circle"], drawn["circle-open"]) == (0, 2)


def test_the_download_holds_every_column_in_the_picture():
    question, _ = open_preset(LESSON, "A sign that flips")
    assert list(LESSON.create_download(question)) == ["bill_depth", "bill_length", "species", "fitted", "residual"]


def test_hundreds_of_columns_get_lists_and_a_limit():
    context = open_on_table(LESSON, {f"column {i}": RNG.normal(size=60) for i in range(300)})
    for i in range(3, 31):
        context = context.apply_action("switch", f"column {i}")
        assert len(context.render(["stage"])["switches"].controls) <= 6
    assert_renders(context)
    with pytest.raises(InputError, match="up to 30"):
        context.apply_action("switch", "column 99")
    with pytest.raises(InputError, match="at least one"):
        LESSON.parse_state().apply_action("switch", "x1").apply_action("switch", "x2")


LARGE_COLUMNS = RNG.normal(size=(3, 10_500))
TABLES = {
    "collinear": {"a": A, "y": E, "b": 2 * A + 1},
    "constant y": {"a": A, "y": [0.1] * 40, "b": B},
    "perfect": {"a": A, "y": A - 2 * B, "b": B},
    "nothing explained": {"a": [1.0, -1, 1, -1], "y": [1.0, -1, -1, 1], "b": [1.0, 1, -1, -1]},
    "exactly enough rows": {"a": A[:3], "y": E[:3], "b": B[:3]},
    "too few rows": {"a": A[:2], "y": E[:2], "b": B[:2]},
    "no complete row": {"a": [1, 2, np.nan, np.nan], "y": E[:4], "b": [np.nan, np.nan, 1, 2]},
    "scales": {"a": 1e12 + 1e9 * A, "y": 1e-9 * (A + E), "b": 1e-9 * B, "c": 1e9 + B * B},
    "dates": {"a": pd.date_range("2024-01-01", periods=40, freq="h"), "y": pd.to_datetime(E, unit="D"), "b": B},
    "a group of one": {"a": A, "y": E, "g": ["lone", None, *GROUP[2:]]},
    "nullable": {"a": pd.array([None, *range(39)], "Int64"), "y": E, "b": pd.array([*(B[1:] > 0), None], "boolean")},
    "many rows": dict(zip("ayb", LARGE_COLUMNS, strict=True)),
}


@pytest.mark.parametrize("table", TABLES)
def test_degenerate_tables_show_values_or_reasons(table):
    context = open_full_model(TABLES[table])
    for state in (context, context.apply_action("switch", "a")):
        assert_renders(state)
        for slider in get_enabled_sliders(state).values():
            assert_renders(state.apply_action(slider.action, slider.minimum))
            assert_renders(state.apply_action(slider.action, slider.maximum))
        assert not state.render()["error/stage"].slots["message"]
        assert next(iter(LESSON.create_download(state))) == "y"


def test_two_categories_give_a_mesh():
    context = open_full_model({"a": A, "y": E, "g": GROUP, "h": np.where(B > 0, "up", "down")}).apply_action(
        "switch", "a"
    )
    assert_renders(context)
    assert get_plain_text(context.render()["reading"].slots["step"]) == "a and not NA"
