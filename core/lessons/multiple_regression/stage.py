"""The first section: the plane, its equation and its coefficients."""

from ...components.units import describe_difference
from ...framework.controls import Controls, Slider
from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import (
    Readout,
    format_count,
    format_number,
    format_p_value,
    format_ratio,
    remove_sign,
    split_relation,
    split_sign,
)
from ...framework.phrases import Cell, Content, get_plain_text
from ...framework.rounding import parse_number
from ...framework.scene import Items, Section
from ...framework.text import Text, create_text
from .coefficients import create_summary_table, format_adjusted_r_squared, format_coefficient, format_cv_mse
from .controls import create_example_sliders, create_predictor_controls
from .labels import convert_counts_to_readouts, get_column_label, get_level_label, get_response_unit, get_term_label
from .plane import create_main_figure, is_three_dimensional
from .selection import LessonContext, get_study
from .slopes import create_slope_figure
from .state import MAX_TILT
from .study import Study

_MAX_TABLE_ROWS = 8
_MAX_TABLE_ROWS_WITH_SLOPES = 5
_MAX_EQUATION_LENGTH = 54
_EMPTY_TEXT = create_text("")
_SCORES = (
    '<p class="headline"><span class="explained"><i>R</i>² = @r_squared</span>'
    "<span>adjusted @adjusted_r_squared</span><span><i>n</i> = @n</span></p>"
)
_TESTS = (
    "<p>Cross-validated MSE <b>@cv_mse</b>&emsp;Test of all slopes: <i>F</i>&nbsp;=&nbsp;<b>@f_value</b>, "
    "<i>p</i>&nbsp;@f_is&nbsp;<b>@f_p_value</b></p>"
)
_NO_TESTS = "<p>No tests and no cross-validation: <b>@no_test</b>.</p>"  # one line, so that the layout does not shift


def render_stage(context: LessonContext) -> Items:
    state, study = context.state, get_study(context)
    sliders = create_example_sliders(state) if study.is_example else []
    if is_three_dimensional(context):
        sliders.append(_create_angle_slider("turn", "Turn", -180, 180, state.turn))
        if not study.is_example:
            sliders.append(_create_angle_slider("tilt", "Tilt", 0, MAX_TILT, state.tilt))
    return {
        "sliders": Controls(sliders),
        "plane": create_main_figure(context),
        "switches": create_predictor_controls(context),
        **study.cache.get_or_create("results", lambda: _create_results(study)),
    }


def _create_angle_slider(action: str, label: str, minimum: float, maximum: float, degrees: float) -> Slider:
    readout = format_number(degrees, 100)
    return Slider(action, label, minimum, maximum, 1, degrees, Readout(f"{readout.text}°", readout.value))


def _create_results(study: Study) -> Items:
    if not study.fit:  # Raising would remove the controls that can restore the fit.
        reason = convert_counts_to_readouts(study.error_message)
        return {
            "coefficients": create_text('<p class="headline residual">No fit</p><p>@reason</p>', reason=reason),
            "equation": create_text('<p class="headline">No equation</p>'),
            **dict.fromkeys(("scores", "slopes", "reading"), _EMPTY_TEXT),  # a drag keeps items that it omits
        }
    names = [name for name in study.axis_names if name in study.predictors and not study.is_categorical(name)]
    has_slopes = names and len(study.coefficients) <= _MAX_TABLE_ROWS_WITH_SLOPES
    return {
        "equation": _create_equation(study),
        "coefficients": create_summary_table("b", study, _MAX_TABLE_ROWS),
        "scores": _create_scores(study),
        "slopes": create_slope_figure(study, names) if has_slopes else _EMPTY_TEXT,
        "reading": _create_interpretation(study),
    }


def _create_equation(study: Study) -> Text:
    """Return the equation with as many terms as fit on one line, and at least one."""
    intercept = format_coefficient(study, 0)
    slots: dict[str, Cell] = {"intercept": intercept}
    template, length = "<i>ŷ</i> = @intercept", len(intercept.text)
    for index, term in enumerate(study.terms, 1):
        label, (sign, slope) = get_term_label(study, term, 20), split_sign(format_coefficient(study, index))
        length += len(get_plain_text(label)) + (5 if study.is_example else len(slope.text)) + 3
        if length > _MAX_EQUATION_LENGTH and index > 1:
            template += " + …"
            break
        slots |= {f"sign_{index}": sign, f"slope_{index}": slope, f"name_{index}": label}
        template += f" @sign_{index} @slope_{index} <i>@name_{index}</i>"
    has_dates = any(study.variables[name].is_date for name in (study.y_name, *study.predictors))
    date_note = '<small class="muted">dates in days since 1970</small>' * has_dates
    return create_text(f'<p class="headline"><span class="explained">{template}</span>{date_note}</p>', **slots)


def _create_scores(study: Study) -> Text:
    model = study.model
    reason = model.why_undefined("f_value")
    scores = {
        "r_squared": format_ratio(model.r_squared, model.why_undefined("r_squared")),
        "adjusted_r_squared": format_adjusted_r_squared(model),
        "n": format_count(model.n),
    }
    if not model.df_residual:
        return create_text(_SCORES + _NO_TESTS, no_test=reason, **scores)
    relation, p = split_relation(format_p_value(model.f_p_value, reason))
    return create_text(
        _SCORES + _TESTS,
        **scores,
        cv_mse=format_cv_mse(study),
        f_value=format_number(model.f_value, 1 if model.f_value < 1000 else 0, reason=reason),
        f_is=relation,
        f_p_value=Readout(p.text, p.value, p.reason),
    )


def _create_interpretation(study: Study) -> Text:
    name = next(name for name in study.axis_names if name in study.predictors)
    slope, variable = format_coefficient(study, study.get_coefficient_indices(name)[0]), study.variables[name]
    step: Content
    if study.is_categorical(name):
        baseline, level = (get_level_label(study, name, level, 20) for level in study.levels[name][:2])
        step = t"{level} and not {baseline}"
    elif variable.is_date:
        step = "1 day later"
    else:
        step = t"{describe_difference(format_count(1), variable.unit)} higher"
    difference = describe_difference(remove_sign(slope), get_response_unit(study))
    change = t"{difference} {'lower' if slope.value < 0 else 'higher'}"
    return create_text(
        "<p>Where @x_name is @step<b>@held</b>, the fitted @y_name is <b class='explained'>@change</b>. "
        "<span class='muted'>@adjustment</span></p>",
        x_name=get_column_label(study, name),
        step=step,
        held=" and the other predictors are the same" * (len(study.predictors) > 1),
        y_name=get_column_label(study, study.y_name),
        change=change if parse_number(slope.text) else "unchanged",
        adjustment="The box adjusts for the rest." * (len(study.predictors) > 2),
    )


_RESULTS = create_card("switches", "coefficients", "scores", "slopes", create_column("reading", height=2.7))
SECTION = Section(
    "stage", render_stage, create_column("sliders", create_row(create_card("equation", "plane", grow=1.15), _RESULTS))
)
