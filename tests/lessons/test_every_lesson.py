"""Invariants of every lesson, whatever its subject."""

import gc
import itertools
import re
import weakref

import numpy as np
import plotly.graph_objects as go
import pytest

from core import InputError
from core.components.lesson import SampleLesson
from core.components.sample import get_sample
from core.data.builtin import BUILTIN_METADATA
from core.framework.controls import Choice, Controls, Slider
from core.framework.figures import Figure
from core.framework.numbers import Readout
from core.framework.phrases import get_plain_text
from core.framework.state import get_declarations
from core.framework.text import Text
from core.lessons.registry import LESSONS
from tests.lessons.helpers import (
    choose_random_action,
    get_controls,
    get_enabled_sliders,
    get_item_text,
    get_slots,
    get_values,
    iterate_cells,
    open_on_table,
    run_snippet,
)
from tests.lessons.tables import ERRORS, TABLES, X

SAMPLE_LESSONS = [lesson for lesson in LESSONS.values() if isinstance(lesson, SampleLesson)]
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=lambda lesson: lesson.name)
every_sample_lesson = pytest.mark.parametrize("lesson", SAMPLE_LESSONS, ids=lambda lesson: lesson.name)

MARKUP_NAMES = ['<img src=x onerror="alert(1)"> $x$ @slope', '=SUM(A1) \'y\' \\ {0} """ [SSE]', "名前, `z`"]
FORBIDDEN_TEXT = re.compile(r"\bnan\b|\binf\b|\bNone\b|\de[-+]\d|[-−]0(\.0+)?(?![.,\d])\b|\+ [-−]|\[SS[TER]\]")


def assert_renders(context):
    """Render all sections, check for what must never be on screen, and return the items."""
    items = context.render()
    for item in items.values():
        if isinstance(item, Text):
            assert set(re.findall(r'data-slot="(\w+)"', item.html)) <= set(item.slots)
            for cell in item.slots.values():
                if isinstance(cell, Readout):
                    assert not np.isnan(cell.value) or cell.reason, f"undefined without a reason: {item.slots}"
        elif isinstance(item, Figure):
            assert get_plain_text(item.description)
            for axis in item.layout.values():
                assert np.isfinite(axis["range"]).all()
                assert axis["range"][0] < axis["range"][1]
        else:
            for slider in (control for control in item.controls if isinstance(control, Slider)):
                assert slider.minimum - slider.step <= slider.value <= slider.maximum + slider.step
    texts = [get_plain_text(cell) for item in items.values() for cell in iterate_cells(item)]
    assert not [text for text in texts if FORBIDDEN_TEXT.search(text)], context.query
    return items


def get_figures(context):
    return {name: item for name, item in context.render().items() if isinstance(item, Figure)}


@every_lesson
def test_figures_are_valid_plotly(lesson):
    figures = get_figures(lesson.parse_state())
    assert figures
    for figure in figures.values():
        traces = [trace | {"name": get_plain_text(trace["name"])} for trace in figure.data]
        traces = [t | {"text": [*map(get_plain_text, t["text"])]} if "text" in t else t for t in traces]
        assert len(go.Figure(traces, figure.layout).data) == len(figure.data)


@every_lesson
@pytest.mark.parametrize("query", ["", "data=states"])
def test_readout_names_are_unique(lesson, query):
    names = [name for name, cell in get_slots(lesson.parse_state(query)) if isinstance(cell, Readout)]
    assert sorted(names) == sorted(set(names))


@every_lesson
@pytest.mark.parametrize("query", ["", "data=states"])
def test_axes_are_constant_under_every_slider(lesson, query):
    def get_layouts(context):
        return {
            name: figure.layout["xaxis"] if figure.expands_y else figure.layout
            for name, figure in get_figures(context).items()
        }

    start = lesson.parse_state(query)
    expected = get_layouts(start)
    for slider in get_enabled_sliders(start).values():
        for end in (slider.minimum, slider.maximum):
            layouts = get_layouts(start.apply_action(slider.action, end))
            assert all(layouts.get(name, layout) == layout for name, layout in expected.items()), slider.label


@every_lesson
def test_any_two_sliders_at_their_ends(lesson):
    sliders = get_enabled_sliders(lesson.parse_state())
    ends = [(action, end) for action, slider in sliders.items() for end in (slider.minimum, slider.maximum)]
    for index, first in enumerate(ends):
        context = lesson.parse_state().apply_action(*first)
        enabled = get_enabled_sliders(context)
        assert_renders(context)
        for action, end in ends[index + 1 :]:
            if action in enabled and enabled[action].minimum <= end <= enabled[action].maximum:
                assert_renders(context.apply_action(action, end))


@every_sample_lesson
@pytest.mark.parametrize("table", TABLES)
def test_degenerate_data_show_values_or_reasons(lesson, table):
    context = open_on_table(lesson, TABLES[table])
    assert_renders(context)
    for slider in get_enabled_sliders(context).values():
        assert_renders(context.apply_action(slider.action, slider.minimum))
        assert_renders(context.apply_action(slider.action, slider.maximum))


@every_sample_lesson
def test_builtin_datasets_and_shapes(lesson):
    for key in BUILTIN_METADATA:
        assert_renders(lesson.parse_state().apply_action("data", key))
    for shape, sampling, n in itertools.product(("curve", "fan", "outlier", "groups"), ("exact", "random"), (2, 3, 41)):
        assert_renders(lesson.parse_state(f"shape={shape}&sampling={sampling}&n={n}"))


@every_lesson
def test_any_run_of_actions_gives_a_link_with_the_same_numbers(lesson):
    rng, context = np.random.default_rng(1), lesson.parse_state()
    accepted_count, queries = 0, set()
    for _ in range(60):
        try:
            context = context.apply_action(*choose_random_action(context, rng))
        except InputError:
            continue
        accepted_count += 1
        queries.add(context.query)
        assert_renders(context)
        np.testing.assert_equal(get_values(lesson.parse_state(context.query)), get_values(context))
    assert accepted_count >= 54
    assert len(queries) >= 30


@every_lesson
def test_presets_render_and_the_names_setting_reaches_every_label(lesson):
    start = lesson.parse_state("names=tss")
    questions = [start.apply_action("preset", index + 1) for index in range(len(lesson.presets))]
    for context in [start, *questions, *(question.apply_action("answer") for question in questions)]:
        texts = [get_item_text(item) for item in assert_renders(context).values()]
        texts += [control.label for control in get_controls(context)]
        texts += [lesson.create_snippet(context)] if lesson.create_snippet else []
        assert not re.search(r"SS[TER]", re.sub(r"<[^>]+>", "", " ".join(texts)))


@every_sample_lesson
def test_user_text_stays_in_slots_and_string_literals(lesson, tmp_path):
    context = open_on_table(lesson, dict(zip(MARKUP_NAMES, (X, X + ERRORS, ERRORS**2), strict=True)))
    items = context.render()
    assert not any("onerror" in item.html or "SUM" in item.html for item in items.values() if isinstance(item, Text))
    assert not any("<img" in str(item.layout) for item in items.values() if isinstance(item, Figure))
    if lesson.create_snippet:
        assert len(run_snippet(context, tmp_path)["data"]) == len(X)


@every_sample_lesson
def test_truncated_names_stay_distinct_in_choices_and_on_axes(lesson):
    question = (
        "On a typical school day in the last four weeks, about how many hours did you spend {} in total, roughly?"
    )
    names = [question.format(activity) for activity in ("sleeping", "studying", "studying alone")]
    items = open_on_table(lesson, dict(zip(names, (X, X + ERRORS, ERRORS**2), strict=True))).render()
    controls = [control for item in items.values() if isinstance(item, Controls) for control in item.controls]
    pickers = [c for c in controls if isinstance(c, Choice) and names[1] in [option.value for option in c.options]]
    assert pickers
    for picker in pickers:
        assert len({option.label for option in picker.options}) == len(picker.options)
        assert all(len(option.label) <= 26 for option in picker.options)
        assert all(option.full_label == option.value for option in picker.options if option.value in names)
    for figure in (item for item in items.values() if isinstance(item, Figure)):
        x_title, y_title = (axis.get("title", {}).get("text") for axis in figure.layout.values())
        assert not x_title or (x_title != y_title and len(x_title) <= 60)


@every_sample_lesson
def test_s_and_the_decisive_row_are_shown_wherever_real_data_are_fitted(lesson):
    columns = TABLES["decisive row"]
    context = open_on_table(lesson, columns)
    items = context.render()
    predictors = np.column_stack([np.ones(30), columns["x"], *[columns["z"]] * (lesson.name == "multiple-regression")])
    ss_residual = np.linalg.lstsq(predictors, columns["y"])[1][0]
    assert get_values(context)["residual_sd"] == pytest.approx(np.sqrt(ss_residual / (30 - predictors.shape[1])))
    assert "residual standard error" in items["summary"].html
    assert "Row 30 decides this fit" in get_item_text(items["status"])
    first_section = context.render([lesson.sections[0].name])
    assert any("row 30" in get_item_text(item) for item in first_section.values() if isinstance(item, Figure))


@every_sample_lesson
def test_an_upload_is_freed_without_the_cycle_collector(lesson):
    gc.disable()
    try:
        context = open_on_table(lesson, {"x": X, "y": X + ERRORS, "z": ERRORS**2})
        context.render()
        upload, points = weakref.ref(context.upload), weakref.ref(get_sample(context).x)
        del context
        assert upload() is None
        assert points() is None
    finally:
        gc.enable()


@every_lesson
def test_any_value_for_any_field_or_action_is_rendered_or_refused(lesson):
    values = [None, True, -1, 0, 0.5, 1e-300, 1e149, -1e149, "", "x", [], ["y"], [1e149] * 2, [1e149] * 3]
    values += [[0, 1e9, -1e9], [-1, 0, 0], [0, 0, 0], [0, 1e-200, 0, 1e-200], [0, 1e-320, 0, 1], [-1e149, 1e149] * 2]
    start, rendered_queries = lesson.parse_state(), set()
    for name, value in itertools.product({**get_declarations(lesson.state_type), **lesson.all_actions}, values):
        # A link sets a field directly, and the browser goes through the action of that name.
        for route in (start.apply_action, lambda name, value: lesson.parse_state(f"{name}={serialize_value(value)}")):
            try:
                context = route(name, value)
            except InputError:
                continue
            if context.query not in rendered_queries:
                rendered_queries.add(context.query)
                assert context.render()
    assert len(rendered_queries) > 3


def serialize_value(value):
    return "_".join(map(serialize_value, value)) if isinstance(value, list) else str(value).replace("+", "")
