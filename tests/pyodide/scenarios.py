"""Renders every lesson and collects its numbers. Runs unchanged under CPython and under Pyodide."""

import json

import numpy as np

from core.components.lesson import SampleLesson
from core.data.builtin import BUILTIN_METADATA
from core.framework.controls import Controls, Slider
from core.framework.figures import Figure
from core.framework.numbers import Readout
from core.framework.text import Text
from core.lessons.registry import LESSONS

GENERATED_QUERIES = ["n=10000&sampling=random&shape=fan", "n=25&shape=groups&edits=m3_1.5_4~d0_0_0"]
BUILTIN_QUERIES = [*(f"data={key}" for key in BUILTIN_METADATA), "data=economy&y_as=log", "data=penguins&group=species"]


def iterate_contexts(lesson):
    default = lesson.parse_state()
    yield default
    for number in range(1, len(lesson.presets) + 1):
        yield default.apply_action("preset", number).apply_action("answer")
    groups = [item.controls for item in default.render().values() if isinstance(item, Controls)]
    for slider in {c.action: c for group in groups for c in group if isinstance(c, Slider)}.values():
        step_count = round(0.3 * (slider.maximum - slider.minimum) / slider.step)
        yield default.apply_action(slider.action, slider.minimum + step_count * slider.step)
    if isinstance(lesson, SampleLesson):
        yield from map(lesson.parse_state, GENERATED_QUERIES + BUILTIN_QUERIES)


def summarise_context(context):
    """Return each readout's text and value, each section's error, and the magnitude of each figure's coordinates."""
    summary = {"texts": {}, "values": {}, "coordinates": {}}
    for item_name, item in context.render().items():
        if isinstance(item, Text):
            for name, cell in item.slots.items():
                if isinstance(cell, Readout):
                    summary["values"][f"{item_name}.{name}"] = [cell.value, cell.text]
                elif item_name.startswith("error/"):
                    summary["texts"][item_name] = cell
        elif isinstance(item, Figure):
            sums = [sum(float(np.nansum(np.abs(trace[axis]))) for trace in item.data) for axis in "xy"]
            summary["coordinates"][item_name] = sums
    return summary


def summarise_lessons():
    """Return JSON that maps each lesson's name and each of its queries to `summarise_context`."""
    return json.dumps(
        {
            name: {f"{index}: {c.query}": summarise_context(c) for index, c in enumerate(iterate_contexts(lesson))}
            for name, lesson in LESSONS.items()
        }
    )
