"""`fit` beside statsmodels' OLS. Run alone with `python -m tests.benchmarks.fitting`."""

import tracemalloc
from functools import partial

import numpy as np
import statsmodels.api as sm

from core import fit
from tests.benchmarks.report import Row, measure_best_times


def generate_sample(n, predictor_count):
    rng = np.random.default_rng(n)
    x = rng.normal(10, 2, (n, predictor_count))
    y = 3 + x.sum(axis=1) + rng.normal(size=n)
    return (x.ravel() if predictor_count == 1 else x), y


def compute_summary(x, y):
    model = fit(x, y)
    return model.coefficients, model.standard_errors, model.p_values, model.r_squared


def compute_statsmodels_summary(design, y):
    model = sm.OLS(y, design).fit()
    return model.params, model.bse, model.pvalues, model.rsquared


def compute_frame_statistics(x, y):
    """Return every statistic that a page may read for one frame of a drag."""
    model = fit(x, y)
    line = model.slope, model.intercept, model.r, model.r_squared, model.fitted, model.residuals
    return line, model.ss_total, model.ss_explained, model.ss_residual, model.standard_errors, model.p_values


def measure_peak_megabytes(function):
    """Return the peak allocation of Python and numpy during `function`, excluding LAPACK's workspace."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def create_competitors(function, n, predictor_count):
    x, y = generate_sample(n, predictor_count)
    # Adding the constant column is excluded from statsmodels' time.
    return partial(function, x, y), partial(compute_statsmodels_summary, sm.add_constant(x), y)


def measure_speed(label, function, n, predictor_count, target=None):
    fit_cost, statsmodels_cost = measure_best_times(
        *create_competitors(function, n, predictor_count), repeats=3 if n > 100_000 else 100
    )
    speedup = statsmodels_cost / fit_cost
    measured = f"{speedup:.1f}× statsmodels ({fit_cost * 1e3:.3g} ms against {statsmodels_cost * 1e3:.3g} ms)"
    label = f"{label}, {n:,} rows × {predictor_count}"
    return Row(label, measured, f"at least {target}×", speedup >= target) if target else Row(label, measured)


def run_benchmarks():
    for predictor_count in (1, 10):
        for n, target in ((100, 1), (10_000, None), (1_000_000, 2)):
            yield measure_speed(
                "Refined fit", compute_summary, n, predictor_count, target if predictor_count == 1 else None
            )
    for n in (100, 10_000, 1_000_000):
        yield measure_speed("Fit for one frame", compute_frame_statistics, n, 1)
    for predictor_count in (1, 10):
        quarter_size_peak = measure_peak_megabytes(create_competitors(compute_summary, 250_000, predictor_count)[0])
        fit_cost, statsmodels_cost = map(
            measure_peak_megabytes, create_competitors(compute_summary, 1_000_000, predictor_count)
        )
        yield Row(
            f"Peak memory of a fit, 1,000,000 rows × {predictor_count}",
            f"{fit_cost:.0f} MB (statsmodels {statsmodels_cost:.0f} MB), "
            f"{fit_cost / quarter_size_peak:.1f}× that of 250,000 rows",
            "at most 4.4×",
            fit_cost / quarter_size_peak <= 4.4,
        )
