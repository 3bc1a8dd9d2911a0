"""Tests whether a row equals a statistic of other rows, and estimates the probability of a coincidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..records import Floats
from .labels import Statistic

_MAX_RELATIVE_ROUNDING = 0.05
_MAX_DECIMALS = 6
_SAMPLE_SIZE = 200


class Series:
    """A numeric column with cheap statistics of `values[:stop]`, for any `stop` from `min_stop` on."""

    def __init__(self, values: Floats, min_stop: int) -> None:
        self.values, self._min_stop = values, min_stop

    @cached_property
    def _running(self) -> list[tuple[int, float, float, float]]:
        """The count, sum, minimum and maximum for each `stop`."""
        values = self.values[: self._min_stop]
        if math.isnan(total := float(values.sum())):
            values = values[~np.isnan(values)]
            total = float(values.sum())
        running = [(len(values), total, float(values.min(initial=np.inf)), float(values.max(initial=-np.inf)))]
        for value in self.values[self._min_stop :].tolist():
            count, total, low, high = running[-1]
            is_known = not math.isnan(value)
            running.append((count + 1, total + value, min(low, value), max(high, value)) if is_known else running[-1])
        return running

    def compute(self, statistic: Statistic, stop: int) -> list[float]:
        """Return the conventional values of `statistic`: none for fewer than two rows, and two for a spread."""
        count, total, low, high = self._running[stop - self._min_stop]
        if count < 2:
            return []
        if statistic == "median":
            return [float(np.nanmedian(self.values[:stop]))]
        if statistic in ("sd", "variance"):
            variance = float(np.nanvar(self.values[:stop]))
            return [v ** (0.5 if statistic == "sd" else 1) for v in (variance, variance * count / (count - 1))]
        simple = {"sum": total, "mean": total / count, "min": low, "range": high - low, "count": count}
        return [simple.get(statistic, high)]

    def equals(self, value: float, statistic: Statistic, stop: int, min_tolerance: float = 0) -> bool:
        """Return whether `value` is `statistic` after rounding, or within the relative `min_tolerance` of it."""
        for expected in self.compute(statistic, stop):
            error = abs(expected - value)
            if statistic == "bound":
                return value >= expected
            if error <= 1e-9 * abs(value):
                return True
            may_be_rounded = statistic not in ("min", "max", "count") and error <= 0.5 + min_tolerance * abs(value)
            if may_be_rounded and error <= max(_compute_rounding(value), min_tolerance * abs(value)) * (1 + 1e-9):
                return True
        return False

    def exceeds(self, value: float, stop: int) -> bool:
        """Return whether `value` is larger in magnitude than every value before `stop`."""
        _, _, low, high = self._running[stop - self._min_stop]
        return abs(value) > max(-low, high)

    def get_sample(self, stop: int) -> Floats:
        return self.values[: stop : max(stop // _SAMPLE_SIZE, 1)]

    def estimate_chance(self, value: float, statistic: Statistic, stop: int) -> float:
        """Estimate the probability that an observation equals `statistic`, as the resolution over the spread."""
        sample = self.get_sample(stop)
        sample = sample[~np.isnan(sample)]
        if len(sample) < 2 or (statistic == "sum" and np.count_nonzero(sample) < 2):
            return 1.0
        if statistic == "count" and self.values[stop - 1] == value - 1:  # an index from 0
            return 1.0
        if statistic == "bound":  # the largest value is a round number, and the others are not
            round_share = sum(map(is_round, sample.tolist())) / len(sample)
            return max(round_share, 0.1) / (len(sample) + 1) if is_round(value) else 1.0
        scaled = np.round(np.append(sample, value) * 10**_MAX_DECIMALS)
        step = np.gcd.reduce(scaled.astype(np.int64)) / 10**_MAX_DECIMALS if np.abs(scaled).max() < 2**62 else 0
        resolution = max(float(step), 2 * _compute_rounding(value))
        spread = max(min(float(np.ptp(sample)), 2.5 * float(sample.std(ddof=1))), abs(value - float(sample.mean())))
        tie_share = (np.count_nonzero(sample == value) - 1) / len(sample)
        return min(max(resolution / spread, float(tie_share)), 1.0) if spread > 0 else 1.0


def is_round(value: float) -> bool:
    """Return whether `value` is a typical maximum score, such as 20, 75 or 100."""
    return value > 0 and (value % 10 == 0 or value % 25 == 0)


def _compute_rounding(value: float) -> float:
    """Return half of the last digit of `value`. An integer may be exact, so it gets at most 5% of its size."""
    decimals = next((i for i in range(_MAX_DECIMALS) if round(value, i) == value), _MAX_DECIMALS)
    return 0.5 / 10.0**decimals if decimals else min(0.5, _MAX_RELATIVE_ROUNDING * abs(value))


@dataclass(frozen=True)
class Match:
    statistic: Statistic
    column_count: int  # the columns that match
    share: float  # their share of the row's numbers
    outlier_count: int  # those in which the row exceeds all others
    chance: float  # the estimated probability that an observation matches as well
    is_proportional: bool  # the matching columns are multiples of each other, so one sum implies the others


def match_row(
    columns: Sequence[Series], row: Sequence[float], stop: int, statistics: Sequence[Statistic], is_labelled: bool
) -> Match | None:
    """Compare `row` with the rows before `stop`, and return its least likely match among `statistics`.

    Unless it `is_labelled`, the row must match in every column where it has a number.
    """
    numbers = [(series, value) for series, value in zip(columns, row, strict=True) if not math.isnan(value)]
    matches = []
    for statistic in statistics:
        if is_labelled:  # the summary may have been computed before its terms were rounded
            equal = [(series, value) for series, value in numbers if series.equals(value, statistic, stop, 0.005)]
        else:
            equal = numbers if all(series.equals(value, statistic, stop) for series, value in numbers) else []
        if equal:
            chance = math.prod(s.estimate_chance(value, statistic, stop) for s, value in _drop_collinear(equal, stop))
            outlier_count = sum(series.exceeds(value, stop) for series, value in equal)
            is_proportional = statistic == "sum" and _are_proportional(equal[:20], stop)
            share = len(equal) / len(numbers)
            matches.append(Match(statistic, len(equal), share, outlier_count, chance, is_proportional))
    return min(matches, key=lambda match: (-match.share, match.chance), default=None)


def _are_proportional(numbers: list[tuple[Series, float]], stop: int) -> bool:
    """Return whether each row before `stop` is a multiple of the row `numbers`."""
    ratios = np.array([series.get_sample(stop) / value for series, value in numbers])
    return len(numbers) > 1 and bool(np.allclose(ratios, ratios[0], rtol=1e-9, atol=0))


def _drop_collinear(numbers: list[tuple[Series, float]], stop: int) -> list[tuple[Series, float]]:
    """A column that is a linear function of an earlier one repeats its coincidence, and adds no evidence."""
    numbers = numbers[:20]
    samples = np.array([series.get_sample(stop) for series, _ in numbers])
    samples = samples[:, ~np.isnan(samples).any(axis=0)]
    if len(numbers) < 2 or samples.shape[1] < 3:
        return numbers
    is_collinear = np.triu(np.abs(np.corrcoef(samples)) > 1 - 1e-6, 1).any(axis=0)
    return [number for number, flag in zip(numbers, is_collinear, strict=True) if not flag]
