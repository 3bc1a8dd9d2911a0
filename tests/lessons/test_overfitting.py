import itertools

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.polynomial.chebyshev import chebvander
from sklearn.metrics import r2_score

from core import fit
from core.lessons.overfitting import LESSON
from core.lessons.overfitting.noise_predictors import TRAINING_ROW_COUNT, TRUE_SLOPE, generate_rows
from core.lessons.overfitting.simulation import (
    TEST_X,
    X_GRID,
    compute_true_mean,
    generate_errors,
    generate_test_points,
    generate_training_points,
)
from tests.lessons.helpers import get_item_text, get_page_text, get_readouts, get_values, open_preset, run_snippet
from tests.rounding import parse_number


def create_random_context(seed):
    rng = np.random.default_rng(seed)
    degree, n, noise = rng.integers(1, 13), rng.integers(13, 60), rng.uniform(0, 0.7)
    return LESSON.parse_state(f"degree={degree}&n={n}&noise={noise}&seed={seed}&junk={rng.integers(51)}")


def get_series(figure):
    """Return the y of each trace, by legend entry."""
    return {trace["name"]: np.asarray(trace["y"]) for trace in figure.data}


@pytest.mark.parametrize("seed", range(10))
def test_both_errors_are_those_of_fit_at_every_degree(seed):
    context = create_random_context(seed)
    (x, y), (test_x, test_y) = generate_training_points(context.state), generate_test_points(context.state)
    models = [fit(x, y, degree=degree) for degree in range(1, 13)]
    training_mse = [model.mse for model in models]
    test_mse = [np.mean((test_y - model.predict(test_x)) ** 2) for model in models]
    items, values, index = context.render(), get_values(context), context.state.degree - 1
    series = get_series(items["errors"])
    assert series["training"] == pytest.approx(training_mse)
    assert series["test"] == pytest.approx(test_mse)
    assert (np.diff(series["training"]) <= 0).all()
    assert [values["training_mse"], values["training_mse_summed"]] == pytest.approx([training_mse[index]] * 2)
    assert [values["test_mse"], values["test_mse_summed"]] == pytest.approx([test_mse[index]] * 2)
    assert values["mean_square"] == pytest.approx(models[index].residual_sd ** 2)
    assert values["best_degree"] == np.argmin(test_mse) + 1
    assert get_series(items["fit"])["fit"] == pytest.approx(models[index].predict(X_GRID))


@pytest.mark.parametrize("seed", range(4))
def test_the_decomposition_is_that_of_refitting_every_sample(seed):
    context = create_random_context(seed)
    x, noise, degree = np.linspace(-1, 1, context.state.n), context.state.noise, context.state.degree
    training_errors, test_errors = generate_errors(seed)
    responses, true_mean = compute_true_mean(x) + noise * training_errors[:, : len(x)], compute_true_mean(TEST_X)
    fits = (chebvander(TEST_X, degree) @ np.linalg.lstsq(chebvander(x, degree), responses.T)[0]).T
    values = get_values(context)
    assert values["bias_squared"] == pytest.approx(np.mean((fits.mean(axis=0) - true_mean) ** 2))
    assert values["variance"] == pytest.approx(fits.var(axis=0).mean())
    assert values["measured"] == pytest.approx(np.mean((true_mean + noise * test_errors - fits) ** 2))
    slots = context.render(["parts"])["part_sum"].slots
    total, *terms = (slots[name] for name in ("expected", "bias_squared", "variance", "irreducible"))
    assert sum(term.value for term in terms) == pytest.approx(total.value)
    assert bool(slots["rounded"]) == (sum(parse_number(term.text)[0] for term in terms) != parse_number(total.text)[0])


@pytest.mark.parametrize(("degree", "n", "noise"), [(1, 15, 0.4), (4, 30, 0.7), (10, 15, 0.3), (12, 200, 0.1)])
def test_the_terms_add_up_to_an_independently_simulated_test_error(degree, n, noise):
    rng, x, errors = np.random.default_rng(5), np.linspace(-1, 1, n), []
    for _ in range(1500):
        polynomial = Polynomial.fit(x, compute_true_mean(x) + rng.normal(0, noise, n), degree)
        test_x = rng.uniform(-1, 1, 100)
        errors.append(compute_true_mean(test_x) + rng.normal(0, noise, 100) - polynomial(test_x))
    values = get_values(LESSON.parse_state(f"degree={degree}&n={n}&noise={noise}"))
    total = values["bias_squared"] + values["variance"] + values["irreducible"]
    assert total == pytest.approx(np.mean(np.square(errors)), rel=0.04)
    assert total == pytest.approx(values["measured"], rel=0.015)


@pytest.mark.parametrize("seed", range(6))
def test_noise_predictors_agree_with_fit(seed):
    context, n = create_random_context(seed), TRAINING_ROW_COUNT
    predictors, errors = generate_rows(seed)
    x, y = predictors[:, : context.state.junk + 1], TRUE_SLOPE * predictors[:, 0] + context.state.noise * errors[0]
    model, values = fit(x[:n], y[:n]), get_values(context)
    assert values["r_squared"] == pytest.approx(model.r_squared)
    assert values["adjusted_r_squared"] == pytest.approx(model.adjusted_r_squared)
    assert values["test_r_squared"] == pytest.approx(r2_score(y[n:], model.predict(x[n:])))
    assert [values["junk_mse"], values["junk_variance"]] == pytest.approx([model.mse, y[:n].var()])


@pytest.mark.parametrize("seed", [0, 1, 28])
def test_r_squared_never_falls_adjusted_stays_level_and_test_goes_negative(seed):
    items = LESSON.parse_state(f"seed={seed}").render(["junk"])
    assert (np.diff(get_series(items["junk_one"])["R²"]) >= 0).all()
    means = get_series(items["junk_average"])
    assert means["R²"][-1] > 0.9
    assert np.ptp(means["adjusted R²"]) < 0.04
    assert means["test R²"][0] > 0.5
    assert means["test R²"][-1] < 0


@pytest.mark.parametrize("query", ["", "noise=0.005&junk=50", "noise=0.7&junk=50&n=200", "noise=0&degree=9&junk=0"])
def test_formulas_can_be_redone_from_their_displayed_operands(query):
    numbers = {name: parse_number(readout.text) for name, readout in get_readouts(LESSON.parse_state(query)).items()}
    v = {name: float(value) for name, (value, _) in numbers.items()}
    for name, value in (
        ("training_mse_summed", v["ss_residual"] / v["training_n"]),
        ("test_mse_summed", v["ss_test"] / v["test_n"]),
        ("r_squared", 1 - v["junk_mse"] / v["junk_variance"]),
        ("adjusted_r_squared", 1 - v["unexplained"] * v["total_df"] / v["residual_df"]),
        ("test_r_squared", 1 - v["junk_test_mse"] / v["junk_test_variance"]),
    ):
        assert value == pytest.approx(v[name], rel=0, abs=1.5 * float(numbers[name][1])), name


def test_the_verdict_follows_the_test_error():
    for degree, verdict in ((1, "Too stiff."), (4, "About right."), (11, "Overfitted.")):
        assert verdict in get_page_text(LESSON.parse_state(f"degree={degree}"))
    for degree, n in itertools.product(range(1, 13), (13, 15, 200)):
        assert "chases the noise" not in get_page_text(LESSON.parse_state(f"degree={degree}&n={n}&noise=0"))


def test_a_test_mse_below_the_noise_variance_is_attributed_to_chance():
    cases = set()
    for seed, degree, noise, preset in itertools.product(range(12), (1, 5, 12), (0, 0.01, 0.4), (0, 2)):
        items = LESSON.parse_state(f"n=200&seed={seed}&degree={degree}&noise={noise}&preset={preset}").render(["stage"])
        test_mse, note = items["scores"].slots["test_mse"], items["verdict"].slots["noise_note"]
        is_selected_below, is_any_below = (
            test_mse.value < noise**2,
            get_series(items["errors"])["test"].min() < noise**2,
        )
        assert ("by chance" in get_item_text(items["verdict"])) == is_any_below
        if is_selected_below:
            assert parse_number(test_mse.text)[0] < parse_number(note.parts[1].text)[0]
        cases.add((is_selected_below, is_any_below))
    assert len(cases) == 3
    assert "by chance" in get_page_text(open_preset(LESSON, "More data")[1])


@pytest.mark.parametrize("title", [preset.title for preset in LESSON.presets])
def test_an_open_question_conceals_the_other_degrees_and_the_verdict(title):
    question, answer = (context.render(["stage"]) for context in open_preset(LESSON, title))
    assert get_series(question["errors"])["test"].tolist() == [question["scores"].slots["test_mse"].value]
    assert "lowest" not in get_item_text(question["errors"]) + get_item_text(question["verdict"])
    assert "verdict" not in question["verdict"].slots
    assert len(get_series(answer["errors"])["test"]) == 12
    assert answer["verdict"].slots["verdict"]


def test_the_overflow_label_starts_inside_the_axis():
    for query in (
        "noise=0.7&n=200&seed=1",
        "noise=0.7&n=13",
    ):  # the largest error is at the lowest and the highest degree
        labels = [t for t in LESSON.parse_state(query).render(["stage"])["errors"].data if "text" in t]
        assert "up to" in labels[0]["text"][0].text
        assert 1 < labels[0]["x"][0] < 12


def test_the_claims_of_the_presets_hold():
    def evaluate_preset(title):
        return map(get_values, open_preset(LESSON, title))

    before, after = evaluate_preset("Through every point")
    assert (before["degree"], after["coefficient_count"], after["n"], after["training_mse"]) == (4, 13, 13, 0)
    assert after["test_mse"] > 10 * before["test_mse"]
    before, after = evaluate_preset("More data")
    assert (before["degree"], before["n"], after["degree"], after["n"]) == (12, 15, 12, 200)
    assert before["training_mse"] < after["training_mse"]
    assert before["test_mse"] > after["test_mse"]
    assert [after["training_mse"], after["test_mse"], after["irreducible"]] == pytest.approx([0.16] * 3, abs=0.03)
    before, after = evaluate_preset("Too stiff")
    assert (before["degree"], before["n"], after["n"]) == (1, 20, 200)
    assert after["test_mse"] > 3 * after["irreducible"]
    assert after["bias_squared"] > 50 * after["variance"]
    before, after = evaluate_preset("No noise")
    assert (before["degree"], before["n"]) == (12, 15)
    assert before["test_mse"] > 5 * before["irreducible"]
    assert max(after["training_mse"], after["test_mse"]) < 1e-6


@pytest.mark.parametrize("query", ["", "degree=12&n=13&junk=50", "degree=1&n=200&noise=0.1&junk=0&seed=3"])
def test_the_snippet_reproduces_the_page(query, tmp_path):
    context = LESSON.parse_state(query)
    values, variables = get_values(context), run_snippet(context, tmp_path)
    for name in ("training_mse", "test_mse", "r_squared", "adjusted_r_squared", "test_r_squared"):
        assert variables[name] == pytest.approx(values[name]), name
