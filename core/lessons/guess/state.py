"""A player's progress through a game, and the actions that advance it."""

from dataclasses import dataclass, replace
from typing import Literal

from ...components.state import LessonState
from ...data.sampling import increment_seed
from ...framework.fields import BooleanField, NumberField, NumberListField
from ...framework.scene import Context
from ...framework.state import declare_field, reset_fields

ROUND_COUNT = 10

_GUESS_FIELD = NumberField(-1, 1)


@dataclass(frozen=True, kw_only=True)
class GuessState(LessonState):
    guess: float = declare_field(_GUESS_FIELD, 0.0, "private")  # the slider's value, not yet submitted
    guesses: tuple[float, ...] = declare_field(NumberListField(1, ROUND_COUNT, _GUESS_FIELD), (), "private")
    reveal: bool = declare_field(BooleanField(), False, "private")  # whether the last guess's answer is displayed

    @property
    def phase(self) -> Literal["guessing", "answer", "results"]:
        if self.reveal and self.guesses:
            return "answer"
        return "results" if len(self.guesses) == ROUND_COUNT else "guessing"


def submit_guess(context: Context[GuessState], _: None = None) -> GuessState:
    state = context.state
    if state.phase != "guessing":
        return state
    return replace(state, guesses=(*state.guesses, round(state.guess, 2) + 0.0), guess=0.0, reveal=True)


def advance_round(context: Context[GuessState], _: None = None) -> GuessState:
    return replace(context.state, reveal=False, guess=0.0) if context.state.phase == "answer" else context.state


def step_game(context: Context[GuessState], direction: int) -> GuessState:
    """Handle a clicker's key: a positive `direction` submits the guess or advances. A guess cannot be undone."""
    if direction <= 0:
        return context.state
    return submit_guess(context) if context.state.phase == "guessing" else advance_round(context)


def start_game(context: Context[GuessState], seed: int) -> GuessState:
    return replace(reset_fields(context.state, "private"), seed=seed)


def start_next_game(context: Context[GuessState], _: None) -> GuessState:
    return start_game(context, increment_seed(context.state.seed))


def restart_game(context: Context[GuessState], _: None) -> GuessState:
    """Keep the seed, so that a student stays in the class's game."""
    return start_game(context, context.state.seed)
