"""The section with every coefficient and the worked F-test."""

from ...framework.layout import create_card, create_column
from ...framework.numbers import format_count, format_number
from ...framework.scene import Items, Section
from ...framework.text import create_text
from .coefficients import create_full_table
from .selection import LessonContext, get_study

_F_TEST = (
    r'<div class="formulas">$$F = \frac{\class{explained}{\text{[SSE] ([explained])}} / k}'
    r"{\class{residual}{\text{[SSR] ([residual])}} / (n - k - 1)}$$"
    r"$$= \frac{\class{explained}{@ss_explained} / @df_model}{\class{residual}{@ss_residual} / @df_residual}"
    r" = @f_worked$$</div><p class='muted'>$k$ counts the terms other than the intercept. "
    "The F-test asks whether all their true coefficients could be 0.</p>"
)


def render_terms(context: LessonContext) -> Items:
    study = get_study(context)
    model = study.model
    scale = model.n * study.y_scale * study.y_scale if study.is_example else 0
    f_test = create_text(
        context.state.sum_names.substitute(_F_TEST),
        ss_explained=format_number(model.ss_explained, scale, 5, min_digits=4),
        ss_residual=format_number(model.ss_residual, scale, 5, min_digits=4),
        df_model=format_count(model.df_model),
        df_residual=format_count(model.df_residual),
        f_worked=format_number(model.f_value, 1 if model.f_value < 1000 else 0, 3, model.why_undefined("f_value")),
    )
    return {"all_terms": study.cache.get_or_create("terms", lambda: create_full_table("term", study)), "f_test": f_test}


SECTION = Section(
    "terms",
    render_terms,
    create_column(create_card("all_terms", grow=0), create_card("f_test", grow=0)),
    "Every coefficient, and the F-test",
    "Each $t$ is an estimate over its standard error, SE, and tests that term with all the others kept in. "
    "A category gets a 0/1 term for each level but its first, which is the baseline.",
    is_collapsed=True,
)
