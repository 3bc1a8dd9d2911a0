"""A preset's premise and answer appear only over the picture that they describe.

Each lesson's own tests check the claims in those texts against that picture.
"""

import re

import numpy as np
import pytest

from core import InputError
from core.framework.state import get_declarations
from core.lessons.registry import LESSONS
from tests.lessons.helpers import choose_random_action, get_values, open_preset

every_preset = pytest.mark.parametrize(
    ("lesson", "preset"),
    [pytest.param(lesson, p, id=f"{lesson.name}: {p.title}") for lesson in LESSONS.values() for p in lesson.presets],
)


def get_prompt(context):
    return context.render([])["prompt"].slots.get("prompt", "")


def contains_text(context, text):
    return context.state.sum_names.substitute(text) in get_prompt(context)


def get_changed_fields(first, second):
    declarations = get_declarations(type(first.state))
    return [declarations[name] for name in declarations if getattr(first.state, name) != getattr(second.state, name)]


@every_preset
def test_each_text_appears_in_its_own_state_and_through_its_link(lesson, preset):
    question, answer = open_preset(lesson, preset.title)
    assert get_prompt(lesson.parse_state(question.query)) == question.state.sum_names.substitute(
        f"{preset.premise} {preset.question}"
    )
    assert get_prompt(lesson.parse_state(answer.query)) == answer.state.sum_names.substitute(preset.answer)
    assert any(not declaration.is_cosmetic for declaration in get_changed_fields(question, answer))


@every_preset
def test_a_change_never_shows_a_text_over_another_picture(lesson, preset):
    rng, changed_count = np.random.default_rng(3), 0
    for start, own_text in zip(open_preset(lesson, preset.title), (preset.premise, preset.answer), strict=True):
        for _ in range(20):
            action, value = choose_random_action(start, rng)
            if action in ("preset", "answer"):
                continue
            try:
                context = start.apply_action(action, value)
            except InputError:
                continue
            is_changed = any(not declaration.is_cosmetic for declaration in get_changed_fields(start, context))
            changed_count += is_changed
            assert contains_text(context, own_text) == (not is_changed and bool(context.state.preset)), context.query
            if start.state.answer:
                assert not contains_text(context, preset.question), context.query
    assert changed_count >= 5


@every_preset
def test_the_names_setting_keeps_the_answer_and_its_numbers(lesson, preset):
    answer = open_preset(lesson, preset.title)[1]
    renamed = answer.apply_action("names", "tss")
    assert contains_text(renamed, preset.answer)
    np.testing.assert_equal(get_values(renamed), get_values(answer))


@every_preset
def test_a_question_has_no_premise_of_its_own(lesson, preset):
    assert not re.search(r"\b(here|these|this sample)\b", preset.question, re.IGNORECASE)
