"""Guess's one section."""

from statistics import fmean

from ...framework.controls import Button, Controls, IntegerInput, Slider
from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import Readout, format_comparison, format_count, format_number
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import Text, create_table_text, create_text
from ...strings import pluralize
from .figures import create_results_plot, create_scatter, format_r
from .rounds import RoundResult, get_results
from .state import ROUND_COUNT, GuessState

_CLOSE_ERROR = 0.1
_MIN_ADVICE_ERROR = 0.05  # up to this absolute error, the feedback does not name its direction
_MIN_BIAS = 0.03  # of the mean of |guess| - |r|, for the summary to report it
_RATINGS = ((0, "Spot on."), (0.05, "Very close."), (_CLOSE_ERROR, "Close."), (0.2, "Not far."), (2, "Some way off."))

_HINT = "Tighter to a line is nearer to 1, or to −1 if it falls."
_FEEDBACK = (  # one template before and after the guess, so that a screen reader announces the change
    '<div role="status"><p class="headline"><span class="truth">True <i>r</i> = @r</span>'
    "<span>@miss_label @miss</span></p><p>@feedback</p></div>"
)
_SUMMARY = '<p class="headline"><span>@close of @out_of within 0.1 of the truth</span></p><p>@bias @wrong_signs</p>'


def render_stage(context: Context[GuessState]) -> Items:
    state, results = context.state, get_results(context.state)
    tools = Controls([IntegerInput("seed", "Game", state.seed), Button("new_game", "New game")])
    if state.phase == "results":
        return {
            "tools": tools,
            "round": _create_headline("Your ten guesses", results),
            "plot": create_results_plot(results, "", len(results)),
            "play": Controls([Button("new_game", "Play a new game", is_primary=True)]),
            "verdict": _create_summary(results),
            "record": _create_score_table(results),
        }
    if state.phase == "answer":
        result, round_index, guess = results[-1], len(results) - 1, results[-1].guess
        button = Button("next", "See results" if len(results) == ROUND_COUNT else "Next plot", is_primary=True)
    else:
        result, round_index, guess = None, len(results), state.guess
        button = Button("lock", "Lock in", is_primary=True)
    slider = Slider("guess", "Your guess", -1, 1, 0.01, guess, format_r(guess), is_disabled=result is not None)
    round_number, round_count = format_count(round_index + 1), format_count(ROUND_COUNT)
    return {
        "tools": tools,
        "round": _create_headline("Round @round of @rounds", results, round=round_number, rounds=round_count),
        "plot": create_scatter(state.seed, round_index, result),
        "play": Controls([slider, button]),
        "verdict": _create_feedback(result),
        "record": create_results_plot(results, "So far", 1 if result else 0),
    }


def _create_headline(template: str, results: tuple[RoundResult, ...], **slots: Content) -> Text:
    if results:
        template += '</span><span class="muted">average miss @average_miss'
        slots["average_miss"] = format_number(fmean(result.absolute_error for result in results), 1, 4)
    return create_text(f'<p class="headline"><span>{template}</span></p>', **slots)


def _format_error(result: RoundResult) -> Readout:
    return format_comparison(result.absolute_error, _CLOSE_ERROR, scale=1, min_digits=1)[0]


def _create_feedback(result: RoundResult | None) -> Text:
    if result is None:
        return create_text(_FEEDBACK, r="?", miss_label="", miss="", feedback=_HINT)
    feedback = next(rating for max_error, rating in _RATINGS if result.absolute_error <= max_error)
    if result.absolute_error > _MIN_ADVICE_ERROR:
        feedback += f" {_describe_error(result)}"
    miss = _format_error(result)
    return create_text(_FEEDBACK, r=format_r(result.r), miss_label="missed by", miss=miss, feedback=feedback)


def _describe_error(result: RoundResult) -> str:
    if result.has_wrong_sign:
        direction, sign = ("rise", "positive") if result.r > 0 else ("fall", "negative")
        return f"The points {direction}{' slightly' * (abs(result.r) < 0.2)}, so r is {sign}."
    return f"It is {'stronger' if abs(result.r) > abs(result.guess) else 'weaker'} than you thought."


def _create_summary(results: tuple[RoundResult, ...]) -> Text:
    bias = fmean(abs(guess) - abs(r) for guess, r in results)
    bias_text = "On average your guesses were neither much too strong nor much too weak."
    if abs(bias) >= _MIN_BIAS:
        bias_text = f"On average the correlations were {'weaker' if bias > 0 else 'stronger'} than you thought."
    wrong_count = sum(result.has_wrong_sign for result in results)
    wrong_signs = t"The sign was wrong in {format_count(wrong_count)} {pluralize('round', wrong_count)}."
    return create_text(
        _SUMMARY,
        close=format_count(sum(result.absolute_error <= _CLOSE_ERROR for result in results)),
        out_of=format_count(len(results)),
        bias=bias_text,
        wrong_signs=wrong_signs if wrong_count else "",
    )


def _create_score_table(results: tuple[RoundResult, ...]) -> Text:
    rows: list[list[Content]] = [
        [t"{format_count(number)}", format_r(result.guess), format_r(result.r), _format_error(result)]
        for number, result in enumerate(results, start=1)
    ]
    return create_table_text("scores", ("Round", "Your guess", "True <i>r</i>", "Miss"), rows)


_RIGHT_COLUMN = create_column(create_card("play", "verdict", grow=0), create_card("record"))
SECTION = Section("stage", render_stage, create_row(create_card("round", "plot", grow=1.2), _RIGHT_COLUMN))
