"""Guess: ten rounds of estimating r from a plot. The seed determines the plots, so one link serves a class."""

import numpy as np

from ...components.lesson import Lesson
from ...components.snippets import build_program
from ...components.state import SEED_FIELD
from ...components.status import create_status
from ...data.table import Table
from ...framework.fields import IntegerField
from ...framework.numbers import Readout
from ...framework.scene import Action, Context, Items
from . import stage
from .rounds import POINT_COUNT, get_points
from .state import GuessState, advance_round, restart_game, start_game, start_next_game, step_game, submit_guess


def render_toolbar(context: Context[GuessState]) -> Items:
    seed = Readout(str(context.state.seed), context.state.seed)  # without digit grouping, as it is typed
    return {"status": create_status(t"Game {seed}: everyone with this number gets the same ten plots.")}


def create_download(context: Context[GuessState]) -> Table:
    """Return only the rounds with a submitted guess, since a plot's points determine its r."""
    guesses = context.state.guesses
    points = [get_points(context.state.seed, index) for index in range(len(guesses))]
    return {
        "round": np.repeat(np.arange(1, len(guesses) + 1), POINT_COUNT),
        "x": np.ravel([x for x, _ in points]),
        "y": np.ravel([y for _, y in points]),
        "guess": np.repeat(guesses, POINT_COUNT),
    }


def create_snippet(_: Context[GuessState]) -> str:
    body = """
        # The file holds the rounds that you have locked in.
        misses = []
        for number, plot in data.groupby("round"):
            r, guess = plot["x"].corr(plot["y"]), plot["guess"].iloc[0]
            misses.append(abs(guess - r))
            print(f"Round {number}: {r=:.2f}, {guess=:.2f}")

        average_miss = pd.Series(misses).mean()
        print(f"{average_miss=:.3f}")
    """
    return build_program("", body)


LESSON = Lesson[GuessState](
    name="guess",
    title="Guess",
    heading="Can you see r?",
    state_type=GuessState,
    sections=[stage.SECTION],
    actions={
        "lock": Action(submit_guess),
        "next": Action(advance_round, resets_zoom=True),
        "step": Action(step_game, IntegerField(-1, 1), resets_zoom=True),
        "seed": Action(start_game, SEED_FIELD, resets_zoom=True),
        "reset": Action(restart_game, resets_zoom=True),
        "new_game": Action(start_next_game, resets_zoom=True),
        "new_sample": Action(start_next_game, resets_zoom=True),  # the default would keep the guesses
    },
    render_toolbar=render_toolbar,
    create_download=create_download,
    create_snippet=create_snippet,
)
