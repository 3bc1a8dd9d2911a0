"""The plots of a game, and the results of its completed rounds."""

from functools import lru_cache
from typing import NamedTuple

from ...data.point_model import compute_exact_errors, compute_slope_and_noise, standardise_values
from ...data.sampling import create_rng
from ...stats.arrays import Floats
from ...stats.correlation import correlation
from .state import ROUND_COUNT, GuessState

POINT_COUNT = 100


class Plot(NamedTuple):
    x: Floats  # shape (POINT_COUNT,), with mean 0 and SD 1; likewise `y`
    y: Floats
    r: float


class RoundResult(NamedTuple):
    guess: float
    r: float

    @property
    def absolute_error(self) -> float:
        return round(abs(self.guess - self.r), 12)

    @property
    def has_wrong_sign(self) -> bool:
        return self.guess * self.r < 0


@lru_cache(maxsize=64)
def generate_plots(seed: int) -> tuple[Plot, ...]:
    """Return the ROUND_COUNT plots of the game `seed`. Links depend on this exact random stream.

    Each r is a multiple of 0.01 from a different interval of width 0.1. Half of the 20 intervals are unused, so the
    first nine answers do not determine the last.
    """
    rng, plots = create_rng(seed), []
    for interval_index in rng.permutation(20)[:ROUND_COUNT]:
        slope, noise = compute_slope_and_noise(max(10 * interval_index - 100 + rng.randint(10), -99) / 100)
        x, errors = rng.standard_normal((2, POINT_COUNT))
        x = standardise_values(x)
        y = slope * x + noise * compute_exact_errors(x, errors)
        plots.append(Plot(x, y, round(correlation(x, y), 12) + 0.0))
    return tuple(plots)


def get_points(seed: int, round_index: int) -> tuple[Floats, Floats]:
    """Return the x and y of a round, without its r."""
    plot = generate_plots(seed)[round_index]
    return plot.x, plot.y


def get_results(state: GuessState) -> tuple[RoundResult, ...]:
    """Return the rounds with a submitted guess. This is the page's only source of a true r."""
    plots = generate_plots(state.seed)
    return tuple(RoundResult(guess, plot.r) for guess, plot in zip(state.guesses, plots, strict=False))
