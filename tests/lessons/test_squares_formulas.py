"""Each formula of Least squares and R², redone from its displayed operands, gives its displayed result."""

import math

import numpy as np
import pytest

from core.data.builtin import BUILTIN_METADATA
from core.lessons import least_squares, r_squared
from tests.lessons.helpers import get_readouts, open_on_table
from tests.lessons.tables import TABLES, create_random_table
from tests.rounding import parse_number

LEAST_SQUARES_FORMULAS = {  # result: (operand names, formula)
    "b_sums": ("sxy sxx", lambda sxy, sxx: sxy / sxx),
    "b_covariance": ("covariance variance_x", lambda covariance, variance: covariance / variance),
    "b_r": ("r sd_y sd_x", lambda r, sd_y, sd_x: r * sd_y / sd_x),
    "a_means": ("mean_y b_size mean_x", lambda mean_y, slope, mean_x: mean_y - slope * mean_x),
    "product": ("y_on_x x_on_y", lambda forward, reverse: forward * reverse),
    "bowl_ss": ("bowl_least bowl_excess", lambda least, excess: least + excess),
}
R_SQUARED_FORMULAS = {
    "r_squared": ("share_explained share_total", lambda explained, total: explained / total),
    "by_residual": ("five_residual five_total_again", lambda residual, total: 1 - residual / total),
    "by_mse": ("mse variance_y", lambda mse, variance: 1 - mse / variance),
    "by_r": ("five_r", lambda r: r * r),
    "by_fitted": ("fitted_r", lambda r: r * r),
    "signed_root": ("root_of r", lambda r_squared, r: math.copysign(math.sqrt(r_squared), r)),
    "point_dy": ("point_y point_mean_y", lambda y, mean_y: y - mean_y),
    "point_rise": ("point_b point_dx", lambda slope, dx: slope * dx),
    "point_e": ("point_y_again point_fitted", lambda y, fitted: y - fitted),
    "tilt_product": ("tilt_b tilt_sxx", lambda slope, sxx: slope * slope * sxx),
    "tilt_share": ("tilt_explained tilt_total", lambda explained, total: explained / total),
    "tilt_rest": ("tilt_residual tilt_total", lambda residual, total: 1 - residual / total),
}


def iterate_contexts(lesson):
    rng = np.random.default_rng(5)
    queries = ["", "n=3", "slope=1&noise=0.014", "slope=0.01&noise=0.01", "slope=-0.003", "mean_x=1000&sampling=random"]
    queries += ["data=economy&y_as=log", *(f"data={key}" for key in BUILTIN_METADATA)]
    yield from map(lesson.parse_state, queries)
    yield from (open_on_table(lesson, columns) for name, columns in TABLES.items() if "constant" not in name)
    yield from (open_on_table(lesson, create_random_table(rng)) for _ in range(60))


@pytest.mark.parametrize(
    ("lesson", "formulas"),
    [(least_squares.LESSON, LEAST_SQUARES_FORMULAS), (r_squared.LESSON, R_SQUARED_FORMULAS)],
    ids=["least-squares", "r-squared"],
)
def test_displayed_operands_give_the_displayed_result_within_two_units_of_its_last_digit(lesson, formulas):
    checked_count = 0
    for context in iterate_contexts(lesson):
        readouts = get_readouts(context)
        for result_name, (operand_names, formula) in formulas.items():
            result = readouts[result_name]
            if math.isnan(result.value):
                continue
            texts = {name: readouts[name].text for name in operand_names.split()}
            expected, unit = parse_number(result.text)
            actual = formula(*(parse_number(text)[0] for text in texts.values()))
            # A large result shows every integer digit, which may exceed the digits of float64.
            tolerance = max(2 * unit, 1e-12 * abs(expected))
            assert abs(actual - expected) <= tolerance, f"{result_name} = {result.text} from {texts}"
            checked_count += 1
    assert checked_count > 80 * len(formulas)
