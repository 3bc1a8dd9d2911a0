"""Generated samples have the requested statistics and the values of release 1.0.0."""

import numpy as np
import pytest

from core.data.generator import SHAPES, generate_points
from core.data.point_model import compute_slope_and_noise


@pytest.mark.parametrize("seed", range(30))
def test_an_exact_sample_has_its_r_slope_and_noise(seed):
    rng = np.random.default_rng(seed)
    n, r, sd_y = int(rng.choice([3, 4, 17, 500, 10_000])), rng.uniform(-1, 1), rng.uniform(0.1, 2)
    slope, noise = compute_slope_and_noise(r, sd_y)
    model = generate_points(n, seed, rng.choice(["line", "fan"]), True, 1.0, 2.7)
    y = model.compute_y(slope, noise)
    line = np.polynomial.Polynomial.fit(model.x, y, 1).convert()
    assert np.corrcoef(model.x, y)[0, 1] == pytest.approx(r, abs=1e-12)
    assert line.coef[1] == pytest.approx(slope, abs=1e-12)
    assert np.std(y - line(model.x), ddof=1) == pytest.approx(noise)
    assert (y.mean(), np.std(y, ddof=1)) == pytest.approx((2.7, sd_y))


@pytest.mark.parametrize("shape", ["line", "fan"])
def test_random_samples_match_the_population_moments(shape):
    models = [generate_points(50, seed, shape, False, 0.0, 1.0) for seed in range(400)]
    slopes = [np.polyfit(model.x, model.compute_y(1, 0.5), 1)[0] for model in models]
    assert np.mean(slopes) == pytest.approx(1, abs=0.015)
    assert np.std([model.x.mean() for model in models]) == pytest.approx(50**-0.5, rel=0.12)
    assert np.mean([model.errors**2 for model in models]) == pytest.approx(1, abs=0.05)


def test_fan_error_variance_increases_with_x():
    model = generate_points(2000, 1, "fan", True, 0.0, 0.0)
    assert model.errors[model.x > 1].std() > 3 * model.errors[model.x < -1].std()


@pytest.mark.parametrize("n", [3, 4, 61, 10_000])
def test_the_curve_adds_no_correlation(n):
    model = generate_points(n, 5, "curve", True, 1.0, 2.7)
    assert np.corrcoef(model.x, model.compute_y(0, 0))[0, 1] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_smaller_random_sample_is_a_prefix_of_a_larger_one(shape):
    small, large = (generate_points(n, 3, shape, False, 0.0, 0.0) for n in (20, 200))
    assert np.array_equal(small.compute_y(0.5, 1), large.compute_y(0.5, 1)[:20])


@pytest.mark.parametrize(
    ("shape", "is_exact", "x_checksum", "y_checksum"),
    [
        ("line", True, 1881.2876832860993, 5075.157209636844),
        ("line", False, 2106.0020952530654, 5033.939683361405),
        ("curve", True, 1828.7348677755006, 5106.735519318248),
        ("curve", False, 2046.8200450768704, 4869.055232996175),
        ("fan", True, 1857.0640164327604, 5080.410732161548),
        ("fan", False, 2046.8200450768704, 5056.599094246782),
        ("outlier", True, 1881.2876832860993, 5075.157209636844),
        ("outlier", False, 2106.0020952530654, 5033.939683361405),
        ("groups", True, 1836.287683286099, 5114.157209636844),
        ("groups", False, 2061.0020952530654, 5072.939683361405),
    ],
)
def test_values_equal_the_released_values(shape, is_exact, x_checksum, y_checksum):
    model, weights = generate_points(61, 7, shape, is_exact, 1.0, 2.7), np.arange(61)
    checksums = (model.x @ weights, model.compute_y(0.4, 0.9) @ weights)
    assert checksums == pytest.approx((x_checksum, y_checksum), rel=1e-13)
    assert model.row_indices is None
