"""Functions that inspect a lesson without a browser."""

import io
from contextlib import chdir, redirect_stdout

import pandas as pd

from core.components.selection import select_dataset
from core.data.conversion import convert_to_dataframe, create_dataset
from core.data.download import to_csv
from core.framework.controls import Button, Choice, Controls, Slider
from core.framework.figures import Figure
from core.framework.numbers import Readout
from core.framework.phrases import Phrase, get_plain_text
from core.framework.text import Text


def get_slots(context):
    """Return the (name, cell) pairs of all texts."""
    return [pair for item in context.render().values() if isinstance(item, Text) for pair in item.slots.items()]


def get_readouts(context):
    return {name: cell for name, cell in get_slots(context) if isinstance(cell, Readout)}


def get_values(context):
    return {name: readout.value for name, readout in get_readouts(context).items()}


def iterate_cells(item):
    """Yield every cell of an item: slots, titles, descriptions, legend entries, labels and slider values."""
    if isinstance(item, Text):
        yield from item.slots.values()
    elif isinstance(item, Figure):
        yield from (item.title, item.description)
        for trace in item.data:
            yield from (trace["name"], *trace.get("text", ()))
    else:
        yield from (control.readout for control in item.controls if isinstance(control, Slider))


def get_parts(cell):
    return cell.parts if isinstance(cell, Phrase) else (cell,)


def get_item_text(item):
    """Return an item's markup and the text of its cells."""
    reasons = [part.reason for cell in iterate_cells(item) for part in get_parts(cell) if isinstance(part, Readout)]
    return " ".join([getattr(item, "html", ""), *map(get_plain_text, iterate_cells(item)), *filter(None, reasons)])


def get_page_text(context):
    """Return the markup and text of all Text items."""
    return " ".join(get_item_text(item) for item in context.render().values() if isinstance(item, Text))


def get_controls(context):
    return [control for item in context.render().values() if isinstance(item, Controls) for control in item.controls]


def get_enabled_sliders(context):
    """Return the enabled sliders by action."""
    return {c.action: c for c in get_controls(context) if isinstance(c, Slider) and not c.is_disabled}


def choose_random_action(context, rng):
    """Return (action, value) for a random enabled control or handle, with a value that the browser could send."""
    candidates = []
    for item in context.render().values():
        for control in item.controls if isinstance(item, Controls) else ():
            if isinstance(control, Slider) and not control.is_disabled:
                step_index = int(rng.integers(max(round((control.maximum - control.minimum) / control.step), 1)))
                candidates.append((control.action, control.minimum + control.step * step_index))
            elif isinstance(control, Choice):
                candidates.append((control.action, control.options[rng.integers(len(control.options))].value))
            elif isinstance(control, Button) and control.action != "open" and not control.is_disabled:
                candidates.append((control.action, control.value))
        if isinstance(item, Figure):
            position = [float(rng.uniform(*axis["range"])) for axis in item.layout.values()]
            actions = {trace["meta"]["action"] for trace in item.data if "action" in trace.get("meta", ())}
            candidates += [(action, [0, *position]) for action in sorted(actions)]
    return candidates[rng.integers(len(candidates))]


def open_on_table(lesson, columns, query=""):
    """Return the lesson's context on an upload with these `columns`."""
    upload = create_dataset("table.csv", pd.DataFrame(columns))
    return lesson.create_context(select_dataset(lesson.parse_state(query).state, "upload", upload), upload)


def open_preset(lesson, title):
    """Return the contexts of a preset's question and of its answer."""
    number = [preset.title for preset in lesson.presets].index(title) + 1
    question = lesson.parse_state().apply_action("preset", number)
    return question, question.apply_action("answer")


def download_csv(context):
    return to_csv(convert_to_dataframe(context.scene.create_download(context)))


def run_snippet(context, directory):
    """Run the lesson's snippet on its download in `directory`, and return the snippet's variables."""
    (directory / "data.csv").write_bytes(download_csv(context))
    variables = {}
    with chdir(directory), redirect_stdout(io.StringIO()):
        exec(context.scene.create_snippet(context), variables)
    return variables
