"""Every number on every page is a readout, and every readout is the correct rounding of its value."""

import ast
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import core
from core import InputError
from core.components.lesson import SampleLesson
from core.components.sample import get_sample
from core.components.units import get_difference_unit
from core.data.builtin import BUILTIN_METADATA
from core.framework.numbers import Readout
from core.framework.phrases import get_plain_text
from core.framework.text import Text
from core.lessons.registry import LESSONS
from tests.lessons.helpers import choose_random_action, get_parts, iterate_cells, open_on_table
from tests.lessons.tables import TABLES, create_random_table
from tests.rounding import is_correctly_rounded

NUMERAL = re.compile(r"(?<![\w.,])\d[\d,]*(?:\.\d+)?(?<!,)")
ROW_LIST_PREFIX = "Left out, as"  # these notes list row numbers, which are identifiers and not results


@cache
def get_source_strings():
    """Return every string literal of the product and the difference form of each built-in unit, one to a line."""
    trees = [ast.parse(path.read_text("utf-8")) for path in Path(core.__file__).parent.rglob("*.py")]
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    units = [get_difference_unit(unit) for metadata in BUILTIN_METADATA.values() for unit in metadata.units.values()]
    return "\n".join([*(node.value for node in nodes if isinstance(node.value, str)), *units])


@cache
def is_constant_text(text):
    """Return whether each numeral in `text` occurs in a string literal, together with a word next to it."""
    for match in NUMERAL.finditer(text):
        start, end = match.span()
        excerpts = [text[max(start - 6, 0) : end]] * (start > 0) + [text[start : end + 6]] * (end < len(text))
        if not any(excerpt in get_source_strings() for excerpt in excerpts or [f"\n{text}\n"]):
            return False
    return True


def iterate_part_sequences(item):
    """Yield the parts of each run of text, in reading order."""
    if isinstance(item, Text):
        yield [part for name in re.findall(r'data-slot="(\w+)"', item.html) for part in get_parts(item.slots[name])]
    else:
        yield from map(get_parts, iterate_cells(item))


def assert_numbers_are_true(context):
    """Check all numbers of the page, and return how many there are."""
    readout_count = 0
    group_names = get_sample(context).point_model.group_names if isinstance(context.scene, SampleLesson) else ()
    for item_name, item in context.render().items():
        if item_name.startswith("error/"):
            continue
        for parts in iterate_part_sequences(item):
            preceding_text = ""
            for part in parts:
                location = f"{part!r} in {item_name!r} at ?{context.query}"
                if isinstance(part, Readout):
                    assert is_correctly_rounded(part, preceding_text), location
                    readout_count += 1
                elif isinstance(part, str) and part not in group_names and not part.startswith(ROW_LIST_PREFIX):
                    assert is_constant_text(part), f"a computed number is not a Readout: {location}"
                preceding_text = (preceding_text + get_plain_text(part))[-8:]
    return readout_count


def iterate_start_contexts(lesson, rng):
    default = lesson.parse_state()
    yield default
    for number in range(1, len(lesson.presets) + 1):
        yield (question := default.apply_action("preset", number))
        yield question.apply_action("answer")
    if not isinstance(lesson, SampleLesson):
        yield from (lesson.parse_state(f"seed={seed}") for seed in range(20))
        return
    for query in ("n=3", "n=7&sampling=random", "n=400&shape=fan", "slope=1&noise=0.014", "data=economy&y_as=log"):
        yield lesson.parse_state(query)
    yield from (default.apply_action("data", key) for key in BUILTIN_METADATA)
    yield from (open_on_table(lesson, columns) for columns in TABLES.values())
    yield from (open_on_table(lesson, create_random_table(rng)) for _ in range(30))


@pytest.mark.parametrize("name", LESSONS)
def test_every_number_is_the_correct_rounding_of_its_value(name):
    rng, readout_count = np.random.default_rng(12), 0
    for context in iterate_start_contexts(LESSONS[name], rng):
        readout_count += assert_numbers_are_true(context)
        for _ in range(2):
            try:
                context = context.apply_action(*choose_random_action(context, rng))
            except InputError:
                continue
            readout_count += assert_numbers_are_true(context)
    assert readout_count > 300


@pytest.mark.parametrize(
    ("text", "value", "is_correct"),
    [
        ("−3.86", -3.857, True),
        ("−3.85", -3.857, False),
        ("200", 199.4, False),
        ("3.86", -3.857, False),
        ("1.61×10¹⁰", 1.6134e10, True),
        ("1.62×10¹⁰", 1.6134e10, False),
        ("52%", 0.514, False),
        ("2024-01-03", 19724.5, False),
    ],
)
def test_the_oracle_detects_misrounding(text, value, is_correct):
    assert is_correctly_rounded(Readout(text, value)) == is_correct


def test_the_oracle_detects_a_computed_number_in_plain_text():
    assert is_constant_text("Here r = 0.8 and the slope is 0.4.")
    assert not is_constant_text("The fitted line has slope 0.8173.")
    assert not is_constant_text("4817")
