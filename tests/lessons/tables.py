"""Tables that every lesson must handle."""

import numpy as np
import pandas as pd

RNG = np.random.default_rng(7)
X, ERRORS = RNG.normal(size=(2, 30))
TABLES = {
    "constant x": {"x": [0.1] * 3, "y": [1.0, 2, 4]},
    "constant y": {"x": [1.0, 2, 4], "y": [0.1] * 3},
    "both constant": {"x": [0.1] * 3, "y": [0.7] * 3},
    "two points": {"x": [1.0, 3], "y": [2.0, 8]},
    "three points": {"x": [1.0, 2, 4], "y": [3.0, 1, 2]},
    "perfect line": {"x": [1.0, 2, 3, 5], "y": [9.0, 7, 5, 1]},
    "tiny against huge": {"x": 1e12 + 1e9 * X, "y": 1e-9 * (ERRORS - X), "z": ERRORS**2},
    "huge against tiny": {"x": 1e-9 * X, "y": 1e15 * (X + ERRORS), "z": ERRORS**2},
    "at the range limits": {"x": 1e-58 * X, "y": 1e58 * (X + ERRORS), "z": ERRORS**2},
    "far offset": {"x": 1e9 + X, "y": 1e7 + X + ERRORS},
    "dates": {"day": pd.date_range("2024-01-01", periods=30), "y": X},
    "gaps": {"x": [1, 2, np.nan, 4, 5, 6], "y": [2, np.nan, 3, 5, 4, 8], "z": [1, 5, 2, 4, np.nan, 0]},
    "many rows": dict(zip("xy", RNG.normal(size=(2, 10_500)), strict=True)),
    "hours and scores": {"hours": [1, 2, 3, 5, 6, 8, 9], "scores": [52, 55, 61, 60, 72, 70, 83]},
    "tight": {"x": np.arange(30.0), "y": 2 * np.arange(30.0) + 0.2 * ERRORS, "z": X},
    "decisive row": {"x": [*X[1:].round(2), 25], "y": [*ERRORS[1:].round(2), 20], "z": RNG.normal(size=30).round(1)},
}


def create_random_table(rng):
    """Return a table of random size, magnitude, offset and tightness, rounded as typed data are."""
    row_count = int(rng.choice([3, 4, 7, 12, 40, 150]))
    x, z, errors = rng.normal(size=(3, row_count))
    y = rng.choice([-1, 1]) * x + 0.3 * z * rng.integers(2) + 10 ** rng.uniform(-5, 0.7) * errors
    columns = {}
    for name, values in (("x", x), ("y", y), ("z", z)):
        exponent, offset = int(rng.choice([-9, -3, 0, 0, 1, 2, 3, 6, 12])), rng.choice([0, 3, 200])
        columns[name] = [float(f"{value + offset:.{rng.integers(3, 7)}f}e{exponent}") for value in values]
    return columns
