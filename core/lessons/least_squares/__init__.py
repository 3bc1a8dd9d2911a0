"""Least squares: the user's line against the best one, the loss surface, and the formulas for the slope."""

from ...components.lesson import SampleLesson
from ...components.sample import get_sample
from ...components.snippets import build_sample_program
from ...framework.scene import Context
from . import line_controls, loss_surface, normal_equations, reverse_regression, slope_formulas, stage
from .presets import PRESETS
from .state import LeastSquaresState
from .user_line import get_user_line


def create_snippet(context: Context[LeastSquaresState]) -> str:
    body = """
        slope = x.cov(y) / x.var()
        intercept = y.mean() - slope * x.mean()
        e = y - y.mean() - slope * (x - x.mean())
        ss_residual = (e**2).sum()  # [SSR]
        print(f"{slope=}, {intercept=}, {ss_residual=}")

        # The normal equations: both are 0, to rounding.
        print(e.sum(), ((x - x.mean()) * e).sum())

        x_on_y = x.cov(y) / y.var()
        print(f"{x_on_y=}")
    """
    sample, body = get_sample(context), context.state.sum_names.substitute(body)
    if sample.has_line:
        line = get_user_line(context)
        body += f"""
        your_line = {float(line.height)!r} + {float(line.slope)!r} * {"(x - x.mean())" if line.is_centred else "x"}
        your_ss = ((y - your_line) ** 2).sum()
        print(f"{{your_ss=}}")
        """.replace("+ -", "- ")
    return build_sample_program(sample, "", body)


LESSON = SampleLesson[LeastSquaresState](
    name="least-squares",
    title="Least squares",
    heading="Why this line?",
    state_type=LeastSquaresState,
    sections=[
        stage.SECTION,
        loss_surface.SECTION,
        normal_equations.SECTION,
        slope_formulas.SECTION,
        reverse_regression.SECTION,
    ],
    actions={**line_controls.ACTIONS, **loss_surface.ACTIONS, **normal_equations.ACTIONS},
    presets=PRESETS,
    create_snippet=create_snippet,
)
