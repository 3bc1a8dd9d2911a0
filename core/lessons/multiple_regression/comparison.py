"""The section that compares nested models by R², adjusted R² and cross-validation."""

import math
from typing import NamedTuple

import numpy as np

from ...framework.axes import create_axis, create_hidden_axis, create_ticks
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_markers, create_rectangles
from ...framework.numbers import format_comparison, format_count, format_ratio
from ...framework.palette import EXPLAINED, INK, RULE
from ...framework.phrases import Content, join_content
from ...framework.scene import Items, Section
from ...framework.text import Text, create_table_text, create_text
from ...stats.fit import fit
from ...stats.matrices import compute_leave_one_out_mse
from .coefficients import format_adjusted_r_squared, format_cv_mse, omit_reason
from .controls import create_predictor_controls
from .labels import get_column_label
from .selection import LessonContext, get_study
from .study import Study

_MAX_STEPS = 6
_MAX_REFITTED_CELLS = 3_000_000  # rows × terms, which bounds the latency on a large table
_MIN_PLOTTED_R_SQUARED = -0.06
_FORMULAS = (
    r'<div class="formulas">$$R^2_\text{adj} = 1 - (1 - @ladder_r_squared) \frac{@ladder_df}{@ladder_df_residual}'
    r" = @ladder_adjusted$$"
    r"$$\text{CV MSE} = \frac{1}{n} \sum \left( \frac{e_i}{1 - h_i} \right)^2 = @ladder_cv$$</div>"
    "<p class='muted'>Cross-validation (CV) predicts each row from the others; $h$ is its leverage. "
    "Lower is better.</p>"
)


class Step(NamedTuple):
    label: Content
    r_squared: float
    adjusted_r_squared: float
    cv_mse: float


def render_comparison(context: LessonContext) -> Items:
    study = get_study(context)
    items = study.cache.get_or_create("comparison", lambda: _create_items(study))
    return {"compare_switches": create_predictor_controls(context), **items}


def _fit_steps(study: Study) -> list[Step]:
    """Return the last nested models, all fitted to the rows of the full model so that their scores are comparable."""
    full, predictor_count = study.model, len(study.predictors)
    step_count = min(predictor_count, _MAX_STEPS, max(2, _MAX_REFITTED_CELLS // (full.n * full.df_model)))
    steps = []
    if step_count == predictor_count < _MAX_STEPS:  # without predictors, every leverage is 1 / n
        r_squared = 0.0 if full.ss_total else math.nan
        steps.append(Step("the mean alone", r_squared, r_squared, full.ss_total * full.n / (full.n - 1) ** 2))
    for count in range(predictor_count - step_count + 1, predictor_count + 1):
        names = study.predictors[:count]
        model = full if count == predictor_count else fit({name: study.get_column(name) for name in names}, study.y)
        if steps:
            label = t"+ {get_column_label(study, names[-1])}"
        elif count == 1:
            label = t"{get_column_label(study, names[0])} alone"
        else:
            label = t"the first {format_count(count)} predictors"
        steps.append(Step(label, model.r_squared, model.adjusted_r_squared, compute_leave_one_out_mse(model)))
    return steps


def _create_items(study: Study) -> Items:
    steps = _fit_steps(study)
    errors = [step.cv_mse for step in steps]
    scale = 1 if study.is_example else min((error for error in errors if error > 0), default=1)
    rows = [
        [step.label, *map(omit_reason, (format_ratio(step.r_squared), format_ratio(step.adjusted_r_squared), error))]
        for step, error in zip(steps, format_comparison(*errors, scale=scale, digits=4), strict=True)
    ]
    return {
        "ladder": _create_step_figure(study, steps),
        "ladder_table": create_table_text("step", ("Model", "$R^2$", "Adjusted", "CV MSE"), rows),
        "ladder_formulas": _create_formulas(study),
    }


def _create_step_figure(study: Study, steps: list[Step]) -> Figure:
    ends, y = np.nan_to_num([step.r_squared for step in steps]), -np.arange(len(steps), dtype=float)
    starts = np.append(0, ends[:-1])
    validated = 1 - np.array([step.cv_mse for step in steps]) * (study.model.n / (study.model.ss_total or math.nan))
    is_clipped = validated < _MIN_PLOTTED_R_SQUARED
    marks = [
        create_rectangles(0, y - 0.2, 1, y + 0.2, RULE, opacity=0.14),
        create_rectangles(0, y - 0.2, starts, y + 0.2, EXPLAINED, name="R² so far", opacity=0.3),
        create_rectangles(starts, y - 0.2, ends, y + 0.2, EXPLAINED, opacity=0.9),
        create_markers(validated[~is_clipped], y[~is_clipped], INK, "R² on rows left out of the fit", 13, "diamond"),
        create_labels(np.zeros(len(steps)), y + 0.43, [step.label for step in steps], INK, "middle right"),
    ]
    if is_clipped.any():
        x = np.full(is_clipped.sum(), _MIN_PLOTTED_R_SQUARED)
        marks.append(create_markers(x, y[is_clipped], INK, "off the scale", 13, "diamond-open"))
    listing = join_content(", ", (t"{step.label}: {format_ratio(step.r_squared)}" for step in steps))
    x_axis = create_axis("Share of y’s variation", (-0.08, 1.02), create_ticks(0, 0.25, 0.5, 0.75, 1))
    y_axis = create_hidden_axis((0.6 - len(steps), 0.68))
    return create_figure("Each step’s gain is solid", t"R² as each predictor enters. {listing}.", x_axis, y_axis, marks)


def _create_formulas(study: Study) -> Text:
    model = study.model
    amplification = (model.n - 1) / max(model.df_residual, 1)  # of the rounding error in R²
    decimals = 3 + round(math.log10(amplification))
    return create_text(
        _FORMULAS,
        ladder_r_squared=format_ratio(model.r_squared, model.why_undefined("r_squared"), decimals),
        ladder_df=format_count(model.n - 1),
        ladder_df_residual=format_count(model.df_residual),
        ladder_adjusted=format_adjusted_r_squared(model),
        ladder_cv=format_cv_mse(study),
    )


SECTION = Section(
    "compare",
    render_comparison,
    create_row(
        create_card(create_column("ladder", height=20)),
        create_card("compare_switches", "ladder_table", "ladder_formulas"),
    ),
    "Does each predictor earn its place?",
    "Switch predictors on and off; they enter in that order. On the same rows, $R^2$ never falls when one is "
    "added. Adjusted $R^2$ charges for each, and cross-validation tests the model on rows it has not seen.",
)
