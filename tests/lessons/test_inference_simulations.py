"""Inference's thousand samples, violated assumptions and permutation test."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core import fit
from core.components.sample import get_sample
from core.data.sampling import create_rng
from core.framework.controls import Button
from core.framework.numbers import Readout
from core.framework.phrases import get_plain_text
from core.framework.text import Text
from core.lessons.inference import LESSON
from core.lessons.inference.assumptions import VIOLATIONS, compute_weights, generate_populations
from core.lessons.inference.permutation import compute_permuted_slopes
from core.lessons.inference.sampling_distribution import fit_samples, generate_columns
from core.stats.permutation import PermutationTest, find_extreme_slopes
from tests.lessons.helpers import get_controls, get_page_text, get_values, open_on_table
from tests.lessons.tables import TABLES


def get_section_values(query, *section_names):
    items = LESSON.parse_state(query).render(section_names).values()
    slots = (pair for item in items if isinstance(item, Text) for pair in item.slots.items())
    return {name: cell.value for name, cell in slots if isinstance(cell, Readout)}


@pytest.mark.parametrize(("beta", "sigma", "size"), [(0, 1, 20), (-0.6, 0.3, 5), (0.8, 1.5, 100)])
def test_the_thousand_lines_are_those_of_fit(beta, sigma, size):
    query = f"beta={beta}&sigma={sigma}&size={size}&level=80"
    models = [fit(x, beta * x + sigma * errors) for x, errors in generate_columns(1)[:, :, :size]]
    fits, values = fit_samples(LESSON.parse_state(query).state), get_section_values(query, "thousand")
    assert fits.slopes == pytest.approx([model.slope for model in models])
    assert fits.standard_errors == pytest.approx([model.standard_errors[1] for model in models])
    assert values["rejected"] == np.mean([model.p_values[1] < 0.05 for model in models])
    intervals = np.array([model.coefficient_intervals(0.8) for model in models])[:, :, 1]
    assert values["covered"] == np.mean((intervals[:, 0] <= beta) & (beta <= intervals[:, 1]))


@pytest.mark.parametrize("size", [5, 20, 100])
def test_coverage_is_95_percent_and_the_rejection_rate_5(size):
    means = pd.DataFrame(get_section_values(f"seed={seed}&size={size}", "thousand") for seed in range(10)).mean()
    assert means["rejected"] == pytest.approx(0.05, abs=0.007)  # three standard errors of 10,000 samples
    assert means["covered"] == pytest.approx(0.95, abs=0.007)
    assert means["slope_spread"] == pytest.approx(means["typical_error"], rel=0.03)


def test_power_matches_the_noncentral_t():
    ss_x = 20 * generate_columns(1)[:, 0, :20].var(axis=1)
    power = stats.nct.sf(stats.t.ppf(0.975, 18), 18, 0.4 * np.sqrt(ss_x)).mean()
    assert get_section_values("beta=-0.4", "thousand")["rejected"] == pytest.approx(power, abs=0.05)


def test_draw_again_changes_only_the_simulations():
    context = LESSON.parse_state("seed=6&slope=0.2")
    (action,) = {c.action for c in get_controls(context) if isinstance(c, Button) and c.label == "Draw again"}
    query, sample_sections = context.apply_action(action).query, ("stage", "steps", "bands", "shuffle")
    assert get_section_values(query, *sample_sections) == get_section_values(context.query, *sample_sections)
    for section in ("thousand", "assumptions"):
        assert get_section_values(query, section) != get_section_values(context.query, section)
        assert get_section_values(query, section) == get_section_values("seed=7", section)


def test_the_histogram_title_counts_the_slopes_on_its_axis():
    def get_title(context):
        return get_plain_text(context.render(["thousand"])["slopes"].title)

    context = LESSON.parse_state("beta=0.8&sigma=1.5&size=5")
    assert get_title(context) == f"{(np.abs(fit_samples(context.state).slopes) <= 1.5).sum()} slopes in view"
    assert get_title(LESSON.parse_state()) == "All 1,000 slopes"


@pytest.mark.parametrize("violation", VIOLATIONS)
def test_the_rates_under_a_violation_are_those_of_fit(violation):
    weights, outcomes = compute_weights(violation, 0.8), []
    mean = 1.04 * (4 - 4 / 3) * (violation == "curve")
    for x, *components in generate_populations(1)[violation][0]:
        y = weights @ components
        model = fit(x[:-1], y[:-1])
        inner, outer = model.confidence_band(2), model.prediction_band(2)
        outcomes.append([model.p_values[1] < 0.05, *(inner[0] <= mean <= inner[1]), *(outer[0] <= y[-1] <= outer[1])])
    values = get_section_values("", "assumptions")
    assert [values[f"{violation}_{row}_2"] for row in range(3)] == pytest.approx(np.mean(outcomes, axis=0))


def test_the_rates_are_nominal_only_without_violations():
    def compute_mean_rates(strength):
        queries = (f"seed={seed}&broken={strength}" for seed in range(4))
        return pd.DataFrame(get_section_values(query, "assumptions") for query in queries).mean()

    valid, violated = compute_mean_rates(0), compute_mean_rates(100)
    items = LESSON.parse_state("broken=0").render(["assumptions"])
    for violation in VIOLATIONS:
        assert [valid[f"{violation}_{row}_2"] for row in range(3)] == pytest.approx([0.05, 0.95, 0.95], abs=0.011)
        assert items[f"fault_{violation}"].title == "Mended"
    assert violated["curve_1_2"] < 0.05
    assert violated["wave_0_2"] > 0.4
    assert violated["fan_0_2"] > 0.09
    assert violated["fan_2_2"] < 0.7
    assert violated["skew_0_2"] == pytest.approx(0.05, abs=0.015)


@pytest.mark.parametrize("query", ["slope=-0.2", "shape=curve", "shape=outlier", "shape=groups", "data=co2"])
def test_permuted_slopes_are_those_of_fit(query):
    context = LESSON.parse_state(query)
    sample = get_sample(context)
    slopes = compute_permuted_slopes(sample, context.state.seed)
    assert slopes[0] == pytest.approx(sample.model.slope)
    for index in (1, 40, 517, 999):
        points = context.apply_action("shuffles", index).render(["shuffle"])["shuffled"].data[0]
        assert np.array_equal(np.sort(points["y"]), np.sort(sample.y))
        assert slopes[index] == pytest.approx(fit(points["x"], points["y"]).slope)


@pytest.mark.parametrize(
    "source", ["", "n=3", "n=10000&slope=-0.05", "data=penguins", "data=co2", "tight", "huge against tiny"]
)
def test_the_permutation_histogram_is_in_the_units_of_the_slope(source):
    context = open_on_table(LESSON, TABLES[source]) if source in TABLES else LESSON.parse_state(source)
    sample, figure = get_sample(context), context.render(["shuffle"])["shuffled_slopes"]
    slopes, (low, high) = compute_permuted_slopes(sample, 1), figure.layout["yaxis"]["range"]
    *_, line, label = figure.data
    assert [*line["y"], *label["y"]] == pytest.approx([sample.model.slope] * 3)
    assert label["text"][0].parts[1].value == pytest.approx(sample.model.slope)
    assert high / 2 < np.abs(slopes).max() < high == -low
    bar_edges = np.concatenate([trace["y"] for trace in figure.data[:2]])
    extent = [np.nanmin(bar_edges), np.nanmax(bar_edges)]
    assert extent == pytest.approx([slopes[1:].min(), slopes[1:].max()], abs=0.16 * high)
    assert figure.expands_y
    assert context.apply_action("shuffles", 5).render(["shuffle"])["shuffled_slopes"].layout == figure.layout


def test_the_permutation_test_matches_all_permutations_with_ties():
    x, y = np.array([0.1, 0.2, 0.2, 0.3, 0.4, 0.4]), np.array([0.3, 0.1, 0.3, 0.7, 0.3, 0.7])
    products = np.array(list(itertools.permutations([3, 1, 3, 7, 3, 7]))) @ [1, 2, 2, 3, 4, 4] - 64
    expected = np.mean(np.abs(products) >= abs(products[0]))
    context = open_on_table(LESSON, {"x": x, "y": y})
    p_values = [get_values(context.apply_action("seed", seed))["shuffle_p"] for seed in range(10)]
    assert np.mean(p_values) == pytest.approx(expected, abs=0.015)


def test_the_permutation_test_rejects_5_percent_of_skewed_null_samples():
    rng, rejections = np.random.default_rng(3), []
    for seed in range(1000):
        x, y = rng.exponential(size=(2, 12)) ** 2
        slopes = PermutationTest(12, create_rng(seed)).compute_slopes(x, y[None])[0]
        rejections.append(find_extreme_slopes(slopes, 1).mean() <= 0.05)
    assert np.mean(rejections) == pytest.approx(0.05, abs=0.02)


def test_large_data_are_permuted_on_a_stated_subset():
    x, errors = np.random.default_rng(0).normal(size=(2, 30_000))
    context = open_on_table(LESSON, {"x": x, "y": 0.01 * x + errors})
    values = get_values(context)
    assert "a random 10,000 of the 30,000 rows" in get_page_text(context)
    assert values["p"] == pytest.approx(stats.linregress(x, 0.01 * x + errors).pvalue)
    assert values["shuffle_p"] == pytest.approx(values["t_test_p"], abs=0.05)
