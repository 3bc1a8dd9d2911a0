"""The section with the diagnostic plots."""

from ...framework.layout import create_card, create_column, create_row
from ...framework.scene import Items, Section
from .diagnostics import create_diagnostics
from .selection import LessonContext, get_study


def render_checks(context: LessonContext) -> Items:
    study = get_study(context)
    return study.cache.get_or_create("diagnostics", lambda: create_diagnostics(study))


SECTION = Section(
    "checks",
    render_checks,
    create_row(
        create_card("check_fitted", create_column("fitted_note", height=4)),
        create_card("check_quantiles", create_column("quantiles_note", height=4)),
        create_card("check_influence", create_column("influence_note", height=4)),
        height=26,
    ),
    "Check the model",
    "The tests assume a linear mean and independent, roughly normal errors of equal spread. Leverage says how "
    "unusual a row’s predictors are; Cook’s distance, how far the fit would move without that row.",
    is_collapsed=True,
)
