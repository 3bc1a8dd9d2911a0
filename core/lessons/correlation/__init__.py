"""Correlation: what r measures, from signed rectangles to z-scores."""

from ...components.editing import fit_axes
from ...components.lesson import SampleLesson
from ...components.sample import get_sample
from ...components.snippets import build_sample_program
from ...framework.fields import POINT
from ...framework.scene import Action, Context
from . import anscombe, formulas, stage, standardise, table, units
from .presets import PRESETS
from .state import CorrelationState, move_and_select_point
from .transform import get_transforms


def create_snippet(context: Context[CorrelationState]) -> str:
    x, y = get_transforms(context)
    body = f"""
        n = len(x)
        mean_x, mean_y = x.mean(), y.mean()
        sd_x, sd_y = x.std(), y.std()  # pandas divides by n - 1
        dx, dy = x - mean_x, y - mean_y
        covariance = (dx * dy).sum() / (n - 1)

        r = x.corr(y)
        r_from_covariance = covariance / (sd_x * sd_y)
        r_from_sums = (dx * dy).sum() / ((dx**2).sum() * (dy**2).sum()) ** 0.5
        z_x, z_y = dx / sd_x, dy / sd_y
        r_from_z = (z_x * z_y).sum() / (n - 1)

        # Shift and stretch by the values of the sliders
        new_x = mean_x + {x.stretch!r} * dx + {x.shift!r}
        new_y = mean_y + {y.stretch!r} * dy + {y.shift!r}
        new_covariance, new_r = new_x.cov(new_y), new_x.corr(new_y)

        # Standardise them, and the slope is r
        new_z_x, new_z_y = ((v - v.mean()) / v.std() for v in (new_x, new_y))
        slope_of_z = new_z_x.cov(new_z_y) / new_z_x.var()

        print(f"{{covariance=}}, {{r=}}")
        print(f"{{r_from_covariance=}}, {{r_from_sums=}}, {{r_from_z=}}")
        print(f"{{new_covariance=}}, {{new_r=}}, {{slope_of_z=}}")
    """
    return build_sample_program(get_sample(context), "", body.replace("+ -", "- "))


LESSON = SampleLesson[CorrelationState](
    name="correlation",
    title="Correlation",
    heading="What does r measure?",
    state_type=CorrelationState,
    sections=[stage.SECTION, table.SECTION, formulas.SECTION, units.SECTION, standardise.SECTION, anscombe.SECTION],
    actions={"move": Action(move_and_select_point, POINT), "fit_axes": Action(fit_axes, resets_zoom=True)},
    presets=PRESETS,
    create_snippet=create_snippet,
)
