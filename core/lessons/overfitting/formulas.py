"""The training and test MSE again, summed from the residuals."""

import numpy as np
from numpy.polynomial.legendre import legval

from ...framework.layout import create_card
from ...framework.numbers import format_count, format_number, format_undefined
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from .marks import MSE_SCALE, format_mse
from .simulation import TEST_POINT_COUNT, compute_coefficients, generate_test_points, generate_training_points
from .state import OverfittingState

_FORMULAS = r"""
<div class="formulas">
$$\text{MSE}_{\text{train}} = \frac{\class{residual}{\text{[SSR] ([residual])}}}{n}
= \frac{\class{residual}{@ss_residual}}{@training_n} = @training_mse_summed$$
$$\text{MSE}_{\text{test}} = \frac{\sum (y - \hat{y})^2}{\text{test points}}
= \frac{@ss_test}{@test_n} = @test_mse_summed$$
</div>
"""
_ANOVA = (
    "<p>An ANOVA table divides by the residual degrees of freedom instead, here @df, and gets @mean_square. "
    "That allows for the coefficients spent.</p>"
)


def render_formulas(context: Context[OverfittingState]) -> Items:
    state = context.state
    n, df, coefficients = state.n, state.n - state.degree - 1, compute_coefficients(state)
    ss_residual, ss_test = (
        float(np.sum((y - legval(x, coefficients)) ** 2))
        for x, y in (generate_training_points(state), generate_test_points(state))
    )
    mean_square = format_mse(ss_residual / df) if df else format_undefined("as many coefficients as points")
    return {
        "mse_formulas": create_text(
            state.sum_names.substitute(_FORMULAS),
            ss_residual=format_number(ss_residual, MSE_SCALE * n, 4, min_digits=3),
            training_n=format_count(n),
            training_mse_summed=format_mse(ss_residual / n),
            ss_test=format_number(ss_test, MSE_SCALE * TEST_POINT_COUNT, 4, min_digits=3),
            test_n=format_count(TEST_POINT_COUNT),
            test_mse_summed=format_mse(ss_test / TEST_POINT_COUNT),
        ),
        "anova": create_text(_ANOVA, df=format_count(df), mean_square=mean_square),
    }


SECTION = Section(
    "formulas",
    render_formulas,
    create_card("mse_formulas", "anova"),
    "Two scores for one fit",
    "The mean squared error (MSE) is the average squared miss. On the training points it can never rise with the "
    "degree, since a higher degree can copy any lower one. So judge a model by points that it has not seen.",
)
