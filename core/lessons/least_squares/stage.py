"""The first section: the squares of the user's line beside those of the least-squares line."""

from ...components.readouts import format_line
from ...components.sample import Sample, get_sample
from ...components.sample_marks import create_decisive_row_marks, create_fitted_line, create_small_markers
from ...components.sliders import create_size_slider
from ...components.squares import create_square_figure, create_squares
from ...framework.axes import create_hidden_axis
from ...framework.controls import Controls, create_toggle
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_path, create_rectangles
from ...framework.numbers import Readout, format_comparison, format_number, format_percent
from ...framework.palette import MUTED, RESIDUAL, YOURS
from ...framework.phrases import Content
from ...framework.scene import Context, Item, Items, Section
from ...framework.text import create_text
from .line_controls import create_line_sliders, create_range_buttons, create_user_squares
from .state import LeastSquaresState
from .user_line import UserLine, get_user_line

_ASPECT_RATIO = 1.1

_USER_EQUATION = '<p class="headline yours">Yours<span><i>ŷ</i> = @your_b <i>x</i> @sign @your_a</span></p>'
_BEST_EQUATION = '<p class="headline explained">Best<span><i>ŷ</i> = @slope <i>x</i> @sign @intercept</span></p>'
_HIDDEN_EQUATION = '<p class="headline explained">Best<span><i>ŷ</i> = ?</span></p>'
_SUMS = (
    '<h3>Sum of the squares</h3><p class="sum"><span class="yours"><small>yours, <i>S</i></small>@your_ss</span>'
    '<span class="residual"><small>best</small>@ss_residual</span></p>'
)
_STACKED_SUMS = (
    '<h3>Sum of the squares</h3><p class="yours">yours, <i>S</i></p><p class="headline yours">@your_ss</p>'
    '<p class="residual">best</p><p class="headline residual">@ss_residual</p>'
)


def render_stage(context: Context[LeastSquaresState]) -> Items:
    sample, line, state = get_sample(context), get_user_line(context), context.state
    is_concealed = state.is_question_open
    user_ss, best_ss = _format_sums(sample, line)
    slope, sign, intercept = format_line(sample, line.predict_y(0), line.slope, line.extra_digits)
    sums_template = _SUMS if 0.1 * 100**line.extra_digits < sample.ss_scale < 2e4 else _STACKED_SUMS
    items: dict[str, Item] = {
        "sliders": Controls(
            [*create_line_sliders(context), *create_range_buttons(context), create_size_slider(context)]
        ),
        "your_equation": create_text(_USER_EQUATION, your_b=slope, sign=sign, your_a=intercept),
        "your_plot": create_user_squares(context, user_ss, _ASPECT_RATIO),
        "scores": create_text(sums_template, your_ss=user_ss, ss_residual="?" if is_concealed else best_ss),
        "bars": _create_bars(context, user_ss, None if is_concealed else best_ss),
        "verdict": create_text("<p><b>@verdict</b></p>", verdict="" if is_concealed else _compare_sums(sample, line)),
        "reveal": Controls([] if is_concealed else [create_toggle("best", "Show the best line", state.best)]),
    }
    if is_concealed or not state.best:
        return items | {"best_equation": create_text(_HIDDEN_EQUATION), "best_plot": _create_placeholder(context)}
    slope, sign, intercept = format_line(sample, sample.model.intercept, sample.model.slope, line.extra_digits)
    return items | {
        "best_equation": create_text(_BEST_EQUATION, slope=slope, sign=sign, intercept=intercept),
        "best_plot": _create_best_plot(sample, best_ss),
    }


def _format_sums(sample: Sample, line: UserLine) -> list[Readout]:
    """Return the user's and the least sum of squares, each with at least three significant digits."""
    best_ss = sample.model.ss_residual
    best_scale = min(sample.ss_scale, best_ss) or sample.ss_scale
    if 1.01 * best_ss <= line.ss < 2 * best_ss:  # the verdict gives their difference as a percentage
        return format_comparison(line.ss, best_ss, scale=best_scale)
    return [format_number(line.ss, line.ss_scale), format_number(best_ss, best_scale)]


def _compare_sums(sample: Sample, line: UserLine) -> Content:
    best_ss = sample.model.ss_residual
    if line.is_best:
        return "No line does better."
    if not best_ss:
        return "The best fits exactly."
    ratio = line.ss / best_ss
    if ratio < 1.01:
        return "Within 1% of the best."
    if ratio < 2:
        return t"Yours is {format_percent(ratio - 1)} larger."
    if ratio <= 100:
        return t"Yours is {format_number(ratio, digits=2)} times as large."
    return "Yours is far larger."


def _create_bars(context: Context[LeastSquaresState], user_ss: Readout, best_ss: Readout | None) -> Figure:
    """Return a bar for each sum. `best_ss` is None while it would answer an open question."""
    axis_length, names = 2 * get_sample(context).ss_scale, context.state.sum_names
    if best_ss and best_ss.value:  # on tight data the scale of y would leave both bars invisible
        axis_length = max(min(axis_length, 6 * best_ss.value), best_ss.value)
    axis_length = max(axis_length, user_ss.value)  # beyond the axis, the user's bar fills it and the ratio is kept
    marks = [create_rectangles(0.08, 0, 0.42, user_ss.value / axis_length, YOURS, opacity=0.85)]
    description = t"Your squares add up to {user_ss}."
    if best_ss:
        height = best_ss.value / axis_length
        marks += [
            create_rectangles(0.58, 0, 0.92, height, RESIDUAL, opacity=0.85),
            create_path([0, 1], [height, height], MUTED, width=1.5, dash="dash"),
            create_labels([0.75], [height], [f"{names.residual} {names.residual_word}"], RESIDUAL, "top center", 14),
        ]
        description += t" The least possible is {best_ss}."
    return create_figure("", description, create_hidden_axis((0, 1)), create_hidden_axis((0, 1.02)), marks)


def _create_best_plot(sample: Sample, best_ss: Readout) -> Figure:
    marks = [
        *create_squares(sample, sample.y, sample.model.residuals, RESIDUAL, "squared residuals", _ASPECT_RATIO),
        create_fitted_line(sample, "best line"),
        *create_decisive_row_marks(sample),
    ]
    description = t"The least-squares line and its squared residuals, which add up to {best_ss}."
    return create_square_figure(sample, description, marks, _ASPECT_RATIO)


def _create_placeholder(context: Context[LeastSquaresState]) -> Figure:
    """Return the points without the best line."""
    sample = get_sample(context)
    (left, right), (bottom, top) = sample.view
    instructions = ["Make your squares as small as you can,", "then show the best line."]
    if context.state.is_question_open:
        instructions = ["Make your prediction,", "then show the answer."]
    is_zero_line_low = 0 <= -bottom / (top - bottom) < 0.17  # it would cross the instructions
    fractions = (0.95, 0.88) if is_zero_line_low else (0.11, 0.04)
    heights = [bottom + fraction * (top - bottom) for fraction in fractions]
    marks = create_small_markers(sample, is_grouped=False)
    marks[0]["name"] = "the same points"  # reserves the legend's row, so that the plot keeps its size on reveal
    marks.append(create_labels([(left + right) / 2] * 2, heights, instructions, MUTED, size=16))
    description = "The same points. The best line is hidden until you show it."
    return create_square_figure(sample, description, marks, _ASPECT_RATIO)


_SUMS_CARD = create_card("scores", "bars", create_column("verdict", "reveal", height=3.9, style="centred"), grow=0.46)
SECTION = Section(
    "stage",
    render_stage,
    create_column(
        "sliders",
        create_row(create_card("your_equation", "your_plot"), _SUMS_CARD, create_card("best_equation", "best_plot")),
    ),
)
