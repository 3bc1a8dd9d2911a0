"""Presets, history traversal and Undo must not discard the user's work."""

import pytest

from core.lessons.registry import LESSONS
from tests.runtime.tab import Tab
from tests.runtime.test_datasets import PLANTS

LESSONS_WITH_PRESETS = [name for name, lesson in LESSONS.items() if lesson.presets]


@pytest.fixture
def tab():
    tab = Tab().open_lesson("explore").open_lesson("multiple-regression").upload_file("plants.csv", PLANTS)
    return tab.commit_action("y", "water").commit_action("switch", "soil")


@pytest.mark.parametrize("name", LESSONS_WITH_PRESETS)
def test_closing_a_preset_restores_the_state_before_the_first_one(tab, name):
    expected = tab.open_lesson(name).commit_action("new_sample").query
    tab.commit_action("preset", 1).commit_action("answer").commit_action("preset", 2)
    assert tab.open_lesson(name, tab.query).commit_action("preset", 0).query == expected
    for _ in range(2 * len(LESSONS[name].presets)):
        assert "preset" in tab.commit_action("step", 1).parameters
    assert tab.commit_action("step", 1).query == expected


def test_a_preset_reopened_by_undo_still_restores_the_state(tab):
    expected, preset_query = tab.query, tab.commit_action("preset", 1).query
    tab.commit_action("preset", 0).commit_action(query=preset_query, undo_lesson=tab.lesson)
    assert tab.commit_action("preset", 0).query == expected


def test_reset_closes_a_preset_and_keeps_the_users_data_and_columns(tab):
    expected = {name: text for name, text in tab.parameters.items() if name != "predictors"}
    assert tab.commit_action("preset", 1).commit_action("reset").parameters == expected


def test_an_open_preset_does_not_follow_to_other_pages_but_a_setting_does(tab):
    expected = tab.parameters | {"names": "tss"}
    assert tab.commit_action("preset", 1).commit_action("names", "tss").parameters["data"] == "penguins"
    assert tab.open_lesson("explore").parameters["data"] == "upload"
    assert tab.open_lesson("multiple-regression").parameters == expected


def test_a_preset_from_a_link_keeps_its_picture_on_close(tab):
    link = Tab().open_lesson("multiple-regression").commit_action("preset", 1).query
    for user in Tab(), tab:
        assert user.open_lesson("multiple-regression", link).commit_action("preset", 0).parameters["data"] == "penguins"


@pytest.mark.parametrize(
    ("traversal", "query", "expected"),
    [
        ("same_document", "v=1", "upload"),
        ("same_document", "data=food", "upload"),
        ("cross_document", "v=1", "upload"),
        ("cross_document", "data=food", "food"),
        ("same_document", "preset=1", None),
        ("", "v=1", None),
    ],
)
def test_back_keeps_the_users_data_and_a_link_replaces_them(tab, traversal, query, expected):
    assert tab.open_lesson("explore", query, traversal).parameters.get("data") == expected


def test_undo_reverses_a_change_made_on_another_page(tab):
    expected = tab.query
    tab.commit_action("data", "food").open_lesson("explore")
    tab.commit_action(query=expected, undo_lesson="multiple-regression")
    assert (tab.parameters["y"], "Multiple regression" in tab.header.notice) == ("water", True)
    assert tab.open_lesson("multiple-regression").query == expected
