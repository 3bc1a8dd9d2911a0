"""Overfitting: training and test error of polynomials, bias and variance, and predictors of pure noise."""

import numpy as np

from ...components.lesson import Lesson
from ...components.snippets import build_program
from ...components.status import create_status
from ...data.table import Table
from ...framework.scene import Context, Items
from ...stats.categorical import Categorical
from . import bias_variance, formulas, noise_predictors, stage
from .noise_predictors import TRAINING_ROW_COUNT, TRUE_SLOPE, generate_rows
from .presets import PRESETS
from .simulation import TEST_POINT_COUNT, generate_test_points, generate_training_points
from .state import OverfittingState


def render_toolbar(_: Context[OverfittingState]) -> Items:
    return {"status": create_status("Simulated from a known curve. The fit never sees the 200 test points.")}


def create_download(context: Context[OverfittingState]) -> Table:
    """Return the training and test rows of both examples. The curve's rows have no noise predictors."""
    state = context.state
    (training_x, training_y), (test_x, test_y) = generate_training_points(state), generate_test_points(state)
    predictors, errors = generate_rows(state.seed)
    row_counts = [state.n, TEST_POINT_COUNT, TRAINING_ROW_COUNT, TEST_POINT_COUNT]
    missing = np.full(state.n + TEST_POINT_COUNT, np.nan)
    return {
        "example": Categorical(np.repeat([0, 0, 1, 1], row_counts), ("curve", "noise predictors")),
        "set": Categorical(np.repeat([0, 1, 0, 1], row_counts), ("training", "test")),
        "x": np.concatenate([training_x, test_x, predictors[:, 0]]),
        "y": np.concatenate([training_y, test_y, TRUE_SLOPE * predictors[:, 0] + state.noise * errors[0]]),
        **{f"noise_{i}": np.concatenate([missing, predictors[:, i]]) for i in range(1, state.junk + 1)},
    }


def create_snippet(context: Context[OverfittingState]) -> str:
    imports = """
        import statsmodels.api as sm
        from numpy.polynomial import Polynomial
    """
    body = f"""
        rows = data[data["example"] == "curve"]
        training, test = rows[rows["set"] == "training"], rows[rows["set"] == "test"]
        curve = Polynomial.fit(training["x"], training["y"], deg={context.state.degree})
        training_mse = ((training["y"] - curve(training["x"])) ** 2).mean()
        test_mse = ((test["y"] - curve(test["x"])) ** 2).mean()
        print(f"{{training_mse=}}, {{test_mse=}}")

        rows = data[data["example"] == "noise predictors"]
        X, y = sm.add_constant(rows.drop(columns=["example", "set", "y"])), rows["y"]
        is_training = rows["set"] == "training"
        model = sm.OLS(y[is_training], X[is_training]).fit()
        r_squared, adjusted_r_squared = model.rsquared, model.rsquared_adj
        test_errors = y[~is_training] - model.predict(X[~is_training])
        test_r_squared = 1 - (test_errors**2).mean() / y[~is_training].var(ddof=0)
        print(f"{{r_squared=}}, {{adjusted_r_squared=}}, {{test_r_squared=}}")
    """
    return build_program(imports, body)


LESSON = Lesson[OverfittingState](
    name="overfitting",
    title="Overfitting",
    heading="Is a closer fit a better model?",
    state_type=OverfittingState,
    sections=[stage.SECTION, formulas.SECTION, bias_variance.SECTION, noise_predictors.SECTION],
    presets=PRESETS,
    render_toolbar=render_toolbar,
    create_download=create_download,
    create_snippet=create_snippet,
)
