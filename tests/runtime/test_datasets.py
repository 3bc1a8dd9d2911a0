"""How the runtime resolves, selects and restores the datasets that a browser stores."""

import pytest
from msgspec.structs import replace

from core.components.lesson import SampleLesson
from core.lessons.registry import LESSONS
from tests.runtime.tab import Tab

DAYS = b"day,a,b,kind\n01/02/2024,1.5,4,p\n02/02/2024,2.5,3,p\n03/02/2024,4.5,9,q\n04/02/2024,3.5,7,q\n"
PLANTS = b"light,height,water,soil\n1.5,4,9.5,1.5\n2.5,3,2.5,7\n4.5,9,4,3\n3.5,7,1,8\n6,8.5,5,2\n7,12,3,4\n"


@pytest.fixture
def tab():
    return Tab().open_lesson("explore").upload_file("plants.csv", PLANTS)


def get_picker(tab):
    return tab.items["data"].controls[0]


def get_columns(tab):
    return tuple(tab.parameters.get(name) for name in ("x", "y", "y_as", "group"))


def test_the_picker_lists_each_usable_dataset_under_a_distinct_label(tab):
    names = ["Generated", "a" * 40 + "1" + "a" * 40, "a" * 40 + "2" + "a" * 40, "broken"]
    for index, name in enumerate(names):
        tab.store_file(name, PLANTS + b"%d,1,1,1\n" % index)
    tab.entries["broken"] = replace(tab.entries["broken"], problem="It is empty.")
    picker = get_picker(tab.commit_action())
    labels = {option.value: option.label for option in picker.options}
    assert len(set(labels.values())) == len(picker.options)
    assert (labels[picker.value], sum(value.startswith("upload:") for value in labels)) == ("plants.csv", 4)


def test_picking_a_dataset_again_restores_its_columns(tab):
    expected = tab.commit_action("y", "water").commit_action("y_as", "log").query
    value = get_picker(tab).value
    assert (
        tab.upload_file("days.csv", DAYS).commit_action("data", "food").commit_action("data", value).query == expected
    )


def test_an_uncached_dataset_is_requested_and_the_request_has_no_effect(tab):
    expected = tab.query, tab.saved_state
    cache, tab.cache = tab.cache, {}
    assert tab.commit_action("y", "water").header.required_dataset_id == tab.entries["plants.csv"].id
    assert (tab.items, tab.query, tab.saved_state) == ({}, *expected)
    tab.cache = cache
    assert tab.commit_action("y", "water").parameters["y"] == "water"
    tab.cache = {}
    assert tab.commit_action("data", "food").parameters["data"] == "food"


def test_reading_again_keeps_the_users_columns_and_renews_the_defaults():
    tab = Tab().open_lesson("data").upload_file("days.csv", DAYS).commit_action("group", "kind")
    assert get_columns(tab) == ("a", "b", None, "kind")
    tab.store_file("days.csv", DAYS, date_order="dmy")
    assert get_columns(tab.commit_action()) == ("day", "a", None, "kind")
    tab.commit_action("y", "b").commit_action("y_as", "log").store_file("days.csv", DAYS, date_order="mdy")
    assert get_columns(tab.commit_action()) == ("day", "b", "log", "kind")
    tab.store_file("days.csv", DAYS, date_order="mdy", types=(("b", "text"),))
    assert (get_columns(tab.commit_action()), tab.header.notice) == (("day", "a", None, "kind"), "")


def test_an_address_from_before_a_correction_finds_the_corrected_data(tab):
    query = tab.commit_action("y", "soil").commit_action("noise", 1).query
    tab.commit_action("y", "water")
    file_key = tab.store_file("plants.csv", PLANTS, corrections=((2, 1, "0.5"),))
    assert tab.open_lesson("explore", query).parameters == {
        "data": "upload",
        "file": file_key,
        "x": "light",
        "y": "soil",
    }
    assert "sliders and edited points were reset" in tab.header.notice


def test_a_correction_keeps_the_predictors_chosen_on_another_page(tab):
    expected = tab.open_lesson("multiple-regression").commit_action("switch", "soil").parameters["predictors"]
    tab.open_lesson("data").store_file("plants.csv", PLANTS, corrections=((2, 1, "0.5"),))
    assert tab.commit_action().open_lesson("multiple-regression").parameters["predictors"] == expected


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if isinstance(lesson, SampleLesson)])
def test_a_link_with_missing_data_keeps_its_query_and_shows_no_other_data(tab, name):
    link = tab.open_lesson(name).commit_action("y", "water").commit_action("noise", 1).query
    other = Tab().open_lesson("explore").upload_file("days.csv", DAYS).open_lesson(name, link)
    assert (other.query, other.header.is_data_missing, other.header.dataset_id) == (link, True, "")
    assert "uploaded file, which is not here" in other.header.notice
    assert {name for name, item in other.items.items() if item and not name.startswith("error/")} == {"data"}
    assert other.commit_action("reset").query == link
    other.store_file("renamed.csv", PLANTS)
    assert (other.commit_action().query, other.header.is_data_missing) == (link, False)


def test_a_link_returns_when_its_file_follows_a_wrong_one_or_arrives_on_another_page(tab):
    link = tab.commit_action("y", "water").commit_action("noise", 1).commit_action("pin").query
    other = Tab().open_lesson("explore", link).upload_file("days.csv", DAYS)
    assert "not the data that the link was made with" in other.header.notice
    assert other.upload_file("plants.csv", PLANTS).query == link
    assert other.commit_action("reset").commit_action().query != link
    other = Tab().open_lesson("explore", link).open_lesson("data").upload_file("plants.csv", PLANTS)
    assert other.open_lesson("explore").query == link


def test_a_selected_dataset_that_becomes_unusable_shows_its_problem_until_it_is_usable(tab):
    entry, expected = tab.entries["plants.csv"], tab.query
    tab.entries["plants.csv"] = replace(entry, problem="It has one row.")
    assert tab.commit_action().open_lesson("data").header.dataset_id == entry.id
    assert "It has one row." in tab.items["error/stage"].slots["message"]
    tab.entries["plants.csv"] = entry
    assert tab.commit_action().query == expected


def test_a_page_change_after_a_removal_gives_generated_data(tab):
    tab.entries.clear()
    assert (tab.open_lesson("data").query, tab.header.notice) == ("v=1", "")


@pytest.mark.parametrize("columns", ["x=none&y=water", "x_as=cube", "group=light&x=", "&&=%"])
def test_invalid_stored_columns_give_the_defaults(tab, columns):
    expected, value = get_columns(tab)[:3], get_picker(tab).value
    tab.commit_action("data", "food").entries["plants.csv"] = replace(tab.entries["plants.csv"], columns=columns)
    assert get_columns(tab.commit_action("data", value))[:3] == expected


def test_picking_an_unknown_dataset_changes_nothing(tab):
    expected = tab.query
    assert (tab.commit_action("data", "upload:000000").query, "no longer here" in tab.header.notice) == (expected, True)
