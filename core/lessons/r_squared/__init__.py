"""R²: the decomposition of the total sum of squares, and the formulas for its explained fraction."""

from ...components.charts import create_curve_action
from ...components.lesson import SampleLesson
from ...components.sample import get_sample
from ...components.snippets import build_sample_program
from ...framework.scene import Context
from . import cross_term, formulas, point_decomposition, r_curve, stage
from .presets import PRESETS
from .state import RSquaredState


def create_snippet(context: Context[RSquaredState]) -> str:
    body = """
        slope = x.cov(y) / x.var()
        fitted = y.mean() + slope * (x - x.mean())
        e = y - fitted

        ss_total = ((y - y.mean()) ** 2).sum()  # [SST]
        ss_explained = ((fitted - y.mean()) ** 2).sum()  # [SSE]
        ss_residual = (e**2).sum()  # [SSR]
        print(f"{ss_total=}, {ss_explained=}, {ss_residual=}")

        # R² five ways
        by_explained = ss_explained / ss_total
        by_residual = 1 - ss_residual / ss_total
        by_mse = 1 - (e**2).mean() / y.var(ddof=0)
        by_r = x.corr(y) ** 2
        by_fitted = y.corr(fitted) ** 2  # undefined at slope 0
        print(by_explained, by_residual, by_mse, by_r, by_fitted)
    """
    return build_sample_program(get_sample(context), "", context.state.sum_names.substitute(body))


LESSON = SampleLesson[RSquaredState](
    name="r-squared",
    title="R²",
    heading="How much is explained?",
    state_type=RSquaredState,
    sections=[stage.SECTION, point_decomposition.SECTION, cross_term.SECTION, formulas.SECTION, r_curve.SECTION],
    actions={"curve": create_curve_action(), **point_decomposition.ACTIONS, **cross_term.ACTIONS},
    presets=PRESETS,
    create_snippet=create_snippet,
)
