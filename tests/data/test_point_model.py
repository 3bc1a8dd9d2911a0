"""The slider model reproduces its input and converts between r, slope and noise."""

import math

import numpy as np
import pytest

from core import InputError
from core.data.point_model import compute_correlation, compute_slope_and_noise, create_point_model


def test_observed_points_round_trip_exactly():
    x, y = np.random.default_rng(0).normal(1e6, 3, (2, 40))
    model = create_point_model(x, y)
    assert np.array_equal(model.compute_y(model.slope, model.noise), y)
    assert np.polyfit(x - 1e6, model.compute_y(-2.5, 1.0), 1)[0] == pytest.approx(-2.5)
    assert model.sd_y == pytest.approx(np.std(y, ddof=1))


def test_noise_can_be_added_to_a_perfect_line():
    x = np.arange(6.0)
    y = create_point_model(x, 0.1 * x).compute_y(0.1, 2.0)
    assert np.std(y - 0.1 * x, ddof=1) == pytest.approx(2)


@pytest.mark.parametrize("r", [-1, -0.3, 0, 0.9999, 1])
def test_correlation_round_trips(r):
    assert compute_correlation(*compute_slope_and_noise(r, 3, 5), 5) == pytest.approx(r)


def test_degenerate_input():
    assert math.isnan(compute_correlation(0, 0, 1))
    with pytest.raises(InputError, match="two points"):
        create_point_model(np.ones(1), np.ones(1))
