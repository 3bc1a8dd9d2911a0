"""Try this: presets that ask for a prediction and reveal the answer on request.

A preset's premise and answer are constant text, so each is shown only in the state that it was written for.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ..framework.controls import Button, Controls
from ..framework.fields import IntegerField
from ..framework.scene import Action, Context, Items, Scene
from ..framework.state import are_equivalent
from ..framework.text import create_text
from .state import LessonState


@dataclass(frozen=True, eq=False, kw_only=True)
class Preset[S: LessonState]:
    """The three texts may hold the placeholders of `SumNames.substitute`."""

    title: str
    premise: str  # describes `state`, and is shown only there
    question: str  # claims nothing about the picture, since it stays while the user experiments
    answer: str  # is shown only in the state that `reveal` returns
    state: S
    reveal: Callable[[Context[S]], S]  # maps the context of `state` to the answer's state


@cache
def get_answer_state[S: LessonState](scene: Scene[Any], preset: Preset[S]) -> S:
    return preset.reveal(scene.create_context(preset.state))


def create_preset_actions[S: LessonState](presets: Sequence[Preset[S]]) -> dict[str, Action[S]]:
    def open_preset(context: Context[S], number: int) -> S:
        """Open the preset `number`, counted from 1. Any other number closes the question."""
        if not 0 < number <= len(presets):
            return replace(context.state, preset=0, answer=False)
        return replace(presets[number - 1].state, names=context.state.names, preset=number)

    def reveal_answer(context: Context[S], _: None) -> S:
        if not (number := context.state.preset):
            return context.state
        state: S = get_answer_state(context.scene, presets[number - 1])
        return replace(state, names=context.state.names, preset=number, answer=True)

    def step(context: Context[S], direction: int) -> S:
        """A clicker's keys: forwards through question, answer and next question, or back."""
        state = context.state
        if direction < 0:
            return open_preset(context, state.preset - (not state.answer))
        return reveal_answer(context, None) if state.is_question_open else open_preset(context, state.preset + 1)

    return {
        "preset": Action(open_preset, IntegerField(0, 99), resets_zoom=True, restores_state=True),
        "answer": Action(reveal_answer, resets_zoom=True),
        "step": Action(step, IntegerField(-1, 1), resets_zoom=True, restores_state=True),
    }


def render_presets[S: LessonState](context: Context[S], presets: Sequence[Preset[S]]) -> Items:
    """Return the items "prompt" and "presets"."""
    state, number = context.state, context.state.preset
    if not number:
        buttons = [Button("preset", preset.title, i) for i, preset in enumerate(presets, start=1)]
        return {"prompt": create_text("<b>Try this</b>" if presets else ""), "presets": Controls(buttons)}
    preset = presets[number - 1]
    if not state.answer:
        lead, text, buttons = "Predict.", preset.question, [Button("answer", "Show answer", is_primary=True)]
        if are_equivalent(state, preset.state):
            text = f"{preset.premise} {text}"
        else:
            buttons.append(Button("preset", "Start again", number))
    else:
        lead, text = "Answer.", preset.answer
        buttons = [Button("preset", "Next", number + 1, is_primary=True)] if number < len(presets) else []
        if not are_equivalent(state, get_answer_state(context.scene, preset)):
            lead, text = f"{preset.title}.", "The picture has changed since the answer."
            buttons.append(Button("answer", "Back to the answer"))
    return {
        "prompt": create_text("<b>@lead</b> @prompt", lead=lead, prompt=state.sum_names.substitute(text)),
        "presets": Controls([*buttons, Button("preset", "Close", 0)]),
    }
