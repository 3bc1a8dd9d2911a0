"""The check for dependent residuals, for every lesson that tests a fit to real data."""

import math
from collections.abc import Iterable

import numpy as np

from ..stats.arrays import Floats
from ..stats.correlation import correlation

AUTOCORRELATION_WARNING = "Neighbouring residuals are alike, so do not trust p or the interval."


def is_autocorrelated(residuals: Floats, columns: Iterable[Floats]) -> bool:
    """Return whether any of `columns` is strictly monotonic and the lag-1 correlation exceeds both 0.5 and 3 / √n."""
    is_ordered = any((steps > 0).all() or (steps < 0).all() for steps in map(np.diff, columns))
    threshold = max(0.5, 3 / math.sqrt(len(residuals)))
    return is_ordered and threshold < 1 and correlation(residuals[:-1], residuals[1:]) > threshold
