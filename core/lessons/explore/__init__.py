"""Explore: the points, their line, the residuals, the sums of squares and the curve of R² against r."""

from ...components.charts import create_curve_action
from ...components.editing import add_point, delete_point, fit_axes, move_point
from ...components.lesson import SampleLesson
from ...components.prediction import set_prediction_x
from ...components.sample import get_sample
from ...components.snippets import build_sample_program
from ...framework.fields import POINT
from ...framework.scene import Action, Context
from . import stage
from .presets import PRESETS
from .state import ExploreState, toggle_pin


def create_snippet(context: Context[ExploreState]) -> str:
    body = """
        model = sm.OLS(y, sm.add_constant(x)).fit()
        intercept, slope = model.params
        r = x.corr(y)
        r_squared = model.rsquared
        residual_sd = model.scale**0.5  # s
        ss_total = model.centered_tss  # [SST]
        ss_explained = model.ess  # [SSE]
        ss_residual = model.ssr  # [SSR]

        print(f"{slope=}, {intercept=}, {r=}, {r_squared=}, {residual_sd=}")
        print(f"{ss_total=}, {ss_explained=}, {ss_residual=}")
    """
    body = context.state.sum_names.substitute(body)
    return build_sample_program(get_sample(context), "import statsmodels.api as sm", body)


LESSON = SampleLesson[ExploreState](
    name="explore",
    title="Explore",
    heading="Explore",
    state_type=ExploreState,
    sections=[stage.SECTION],
    actions={
        "move": Action(move_point, POINT),
        "add": Action(add_point, POINT),
        "delete": Action(delete_point, POINT),
        "fit_axes": Action(fit_axes, resets_zoom=True),
        "curve": create_curve_action(),
        "pin": Action(toggle_pin),
        "predict": Action(set_prediction_x, POINT),
    },
    presets=PRESETS,
    create_snippet=create_snippet,
)
