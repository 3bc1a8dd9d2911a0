import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.metrics import r2_score

from core.components.sample import get_sample
from core.lessons.r_squared import LESSON
from core.stats.fit import fit
from tests.lessons.helpers import (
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
FORMULA_NAMES = ("by_explained", "by_residual", "by_mse", "by_r", "by_fitted")


def create_case(seed):
    """Rising and falling lines on any scale, near 0 and far from it."""
    rng = np.random.default_rng(seed)
    n, (x_scale, y_scale) = rng.integers(4, 80), 10.0 ** rng.integers(-3, 4, 2)
    z = rng.normal(size=n)
    x, y = x_scale * (z + 500 * (seed % 3)), y_scale * ((-1) ** seed * z + rng.normal(3, 1, n))
    return open_on_table(LESSON, {"x": x, "y": y}), x, y, np.polyval(np.polyfit(x, y, 1), x)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_drawn_squares_have_the_sums_as_their_areas(seed):
    context, _, y, fitted = create_case(seed)
    actual, items = get_values(context), context.render()
    for part, deviations in (("total", y - y.mean()), ("explained", fitted - y.mean()), ("residual", y - fitted)):
        plot = items[f"{part}_plot"]
        corner_x, corner_y = (np.diff(plot.data[0][key].reshape(-1, 6)[:, [0, 2]]) for key in "xy")
        area = abs(corner_x * corner_y).sum() / plot.layout["yaxis"]["scaleratio"]
        assert [actual[f"ss_{part}"], area] == approx([deviations @ deviations] * 2, rel=1e-7, abs=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_five_formulas_agree_and_the_slope_gives_r_its_sign(seed):
    context, x, y, _ = create_case(seed)
    actual, r = get_values(context), np.corrcoef(x, y)[0, 1]
    assert [actual[name] for name in (*FORMULA_NAMES, "r_squared")] == approx([r * r] * 6)
    assert [actual["signed_root"], actual["r"], actual["fitted_r"]] == approx([r, r, abs(r)])
    assert actual["variance_y"] == approx(y.var(ddof=0))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_chosen_point_decomposes_at_the_line(seed):
    context, _, y, fitted = create_case(seed)
    index = seed % len(y)
    actual = get_values(context.apply_action("choose", [index, 0, 0]))
    parts = [y[index] - y.mean(), fitted[index] - y.mean(), y[index] - fitted[index]]
    assert [actual["point_total"], actual["point_explained"], actual["point_e"]] == approx(parts)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_cross_term_vanishes_only_for_the_best_and_the_flat_line(seed):
    context, x, y, _ = create_case(seed)
    best, sxx = np.polyfit(x, y, 1)[0], len(x) * x.var()
    for slope in (-0.6 * best, 0.5 * best, 1.1 * best):
        actual = get_values(context.apply_action("your_slope", slope))
        assert actual["cross"] == approx(2 * slope * (best - slope) * sxx)
        assert actual["tilt_explained"] + actual["tilt_residual"] + actual["cross"] == approx(len(y) * y.var())
        assert actual["tilt_product"] == approx(actual["tilt_explained"])
        assert actual["tilt_share"] != approx(actual["tilt_rest"])
        assert (actual["tilt_rest"] < 0) == (slope * best < 0)
    for orthogonal in (
        context,
        context.apply_action("your_slope", 0),
        context.apply_action("your_slope", best / 2).apply_action("untilt"),
    ):
        assert get_readouts(orthogonal)["cross"].text.strip("0.") == ""


def test_the_explained_sum_reads_the_same_by_both_routes():
    for slope in np.linspace(-1, 1, 21):
        readouts = get_readouts(LESSON.parse_state("data=penguins").apply_action("your_slope", slope))
        assert readouts["tilt_product"].text == readouts["tilt_explained"].text


@pytest.mark.parametrize("query", ["", "data=penguins", "data=economy", "data=co2", "data=anscombe-4"])
def test_the_displayed_sums_divide_to_r_squared(query):
    readouts = get_readouts(LESSON.parse_state(query))
    for names in (("share_explained", "share_total"), ("five_explained", "five_total")):
        explained, total = (float(readouts[name].text.split("×")[0].replace(",", "")) for name in names)
        assert explained / total == approx(readouts["r_squared"].value, abs=5e-4)


def test_on_new_data_r_squared_can_be_negative():
    first, *others = (LESSON.parse_state(f"sampling=random&n=10&slope=0.2&seed={seed}") for seed in range(1, 22))
    line = get_sample(first).model
    assert 0 < r2_score(get_sample(first).y, line.fitted) == approx(get_values(first)["by_residual"])
    assert min(r2_score(get_sample(new).y, line.predict(get_sample(new).x)) for new in others) < 0


def test_without_an_intercept_r_squared_is_measured_from_zero():
    context = LESSON.parse_state("data=penguins")
    x, y = get_sample(context).x, get_sample(context).y
    reported = sm.OLS(y, x).fit()
    assert [reported.rsquared, fit(x, y, intercept=False).r_squared] == approx([1 - reported.ssr / (y @ y)] * 2)
    actual = get_values(context)
    assert reported.ssr > actual["ss_residual"]  # a worse line, and yet
    assert reported.rsquared > 0.9 > actual["r_squared"]


def test_dragging_moves_the_chosen_point_and_keeps_it_chosen():
    start = LESSON.parse_state()
    index = get_values(start)["point"] - 1
    moved = start.apply_action("drag_point", [0, -1.0, 5.0])
    assert (get_sample(moved).x[index], get_sample(moved).y[index], get_values(moved)["point"]) == (-1, 5, index + 1)
    assert np.delete(get_sample(moved).y, index) == approx(np.delete(get_sample(start).y, index))


def test_among_many_rows_the_point_clicked_is_the_point_chosen():
    x, y = np.random.default_rng(0).normal(size=(2, 20_000))
    context = open_on_table(LESSON, {"x": x, "y": y})
    drawn = context.render()["point_plot"].data[0]
    assert get_values(context.apply_action("choose", [7000, 0, 0]))["point_y"] == drawn["y"][7000]


@pytest.mark.parametrize("r", [0.5, -0.5])
def test_the_handle_on_the_curve_sets_r(r):
    actual = get_values(LESSON.parse_state().apply_action("curve", [0, r, 0]))
    assert [actual["r"], actual["r_squared"]] == approx([r, 0.25])


def test_undefined_cases_give_their_reason():
    readouts = get_readouts(LESSON.parse_state().apply_action("correlation", 0))
    assert [readouts[name].text for name in FORMULA_NAMES] == ["0.000"] * 4 + ["undefined"]
    assert "slope 0" in readouts["by_fitted"].reason
    readouts = get_readouts(open_on_table(LESSON, {"x": [1.0, 2, 4], "y": [0.1] * 3}))
    assert {readouts[name].reason for name in FORMULA_NAMES} == {"all y are equal"}
    assert "all x are equal" in get_page_text(open_on_table(LESSON, {"x": [2.0] * 3, "y": [1.0, 2, 4]}))


def test_preset_claims_are_true():
    def get_preset_values(title, name):
        return [get_values(context)[name] for context in open_preset(LESSON, title)]

    assert get_preset_values("Halve r", "r") == approx([1, 0.5])
    assert get_preset_values("Halve r", "r_squared") == approx([1, 0.25])
    assert get_preset_values("A falling line", "r") == approx([0.8, -0.8])
    assert get_preset_values("A falling line", "r_squared") == approx([0.64, 0.64])
    assert get_preset_values("Right model, low R²", "r_squared") == approx([0.86, 0.10], abs=0.005)
    assert get_preset_values("Right model, low R²", "point_b") == approx([0.5, 0.5])

    before, after = get_preset_values("Wrong model, high R²", "r_squared")
    assert before == approx(0)
    assert after > 0.9
    sample = get_sample(open_preset(LESSON, "Wrong model, high R²")[1])
    e = sample.model.residuals[sample.x.argsort()]
    assert min(*e[:5], *e[-5:]) > 0 > e[25:35].max()
    assert sample.view[1][0] < sample.y.min() < sample.y.max() < sample.view[1][1]


@pytest.mark.parametrize("has_special_names", [False, True])
def test_the_snippet_gives_the_pages_numbers(has_special_names, tmp_path):
    columns = {"=a 'b' [SSR]": [1.0, 2, 4], '"\\ {y}': [3.0, 1, 2]}
    context = open_on_table(LESSON, columns) if has_special_names else LESSON.parse_state()
    variables, actual = run_snippet(context, tmp_path), get_values(context)
    for name in ("ss_total", "ss_explained", "ss_residual", *FORMULA_NAMES):
        assert variables[name] == approx(actual[name])


def test_formulas_that_agree_read_the_same_at_a_rounding_tie():
    for r in (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95):
        readouts = get_readouts(LESSON.parse_state().apply_action("correlation", r))
        names = (*FORMULA_NAMES, "r_squared", "tilt_share", "tilt_rest")
        assert {readouts[name].text for name in names} == {f"{r * r + 0.0005:.3f}"}


def test_tight_data_show_the_residual_sum_with_three_digits():
    readouts = get_readouts(open_on_table(LESSON, TABLES["tight"]))
    assert float(readouts["five_residual"].text) == approx(readouts["five_residual"].value, rel=0.005)
    assert readouts["five_explained"].text != readouts["five_total"].text
    assert readouts["by_residual"].text.startswith("0.999")


def test_a_points_y_reads_as_entered():
    context = open_on_table(LESSON, {"x": [1, 2, 3, 4], "y": [199.4, 52, 8300.125, -0.003]})
    for number, expected in enumerate(("199.4", "52", "8300.125", "−0.003"), start=1):
        readouts = get_readouts(context.apply_action("point", number))
        assert readouts["point_y"].text == readouts["point_y_again"].text == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "The cross term is 0, so these two agree."),
        ("your_slope=0", "The cross term is 0, so these two agree."),
        ("your_slope=0.5", "The cross term makes these two disagree."),
        ("your_slope=0.70001", "The cross term makes these two disagree."),
        ("your_slope=-0.5", "The cross term makes these two disagree, and they do not both lie between 0 and 1."),
        ("your_slope=1.2", "The cross term makes these two disagree, and they do not both lie between 0 and 1."),
        ("slope=0&noise=0&your_slope=1", "There is nothing to explain, so neither share exists."),
    ],
)
def test_the_sentence_on_the_two_shares_follows_their_texts(query, expected):
    slots = LESSON.parse_state(query).render(["tilt"])["tilt_shares"].slots
    assert slots["comparison"] == expected
    assert (slots["tilt_share"].text != slots["tilt_rest"].text) == ("disagree" in expected)


def test_only_a_handle_that_exists_is_announced():
    assert "Drag the dot" in get_page_text(LESSON.parse_state())
    assert "Drag the dot" not in get_page_text(LESSON.parse_state("sampling=random"))
    assert "drag it" in get_item_text(LESSON.parse_state().render()["point_plot"])
    assert "drag it" not in get_item_text(open_on_table(LESSON, TABLES["many rows"]).render()["point_plot"])
