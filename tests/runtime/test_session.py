"""Each Scope's rule for following the user from lesson to lesson."""

from urllib.parse import parse_qsl

import pytest

from core.runtime.session import Session
from tests.runtime.scenes import SCENES

SHARED = {"names": "sst", "data": "food", "noise": "2"}


def save_query(session, lesson, query):
    session.save_state(SCENES[lesson].parse_state(query))


def get_saved(session, lesson):
    return {name: text for name, text in parse_qsl(session.get_saved_query(SCENES[lesson])) if name != "v"}


@pytest.fixture
def session():
    session = Session()
    save_query(session, "a", "names=sst&data=food&noise=2&level=3&guesses=1_2&preset=1")
    return session


def test_settings_selection_and_shared_fields_follow_to_lessons_that_declare_them(session):
    assert get_saved(session, "b") == SHARED
    assert get_saved(session, "simulation") == {"names": "sst"}


def test_local_and_private_fields_are_restored_and_transient_ones_are_not(session):
    save_query(session, "b", "names=sst&data=food&noise=5&level=7")
    assert get_saved(session, "a") == SHARED | {"noise": "5", "level": "3", "guesses": "1_2"}


def test_a_local_field_does_not_overwrite_a_shared_field_of_the_same_name(session):
    save_query(session, "simulation", "noise=9")
    assert get_saved(session, "b") == {"data": "food", "noise": "2"}
    assert get_saved(session, "simulation") == {"noise": "9"}


def test_another_selection_discards_local_fields(session):
    save_query(session, "b", "data=states")
    assert get_saved(session, "a") == {"data": "states"}


def test_the_saved_state_moves_to_a_new_session(session):
    restored = Session()
    restored.synchronize((), session.encode_saved_state())
    assert get_saved(restored, "a") == get_saved(session, "a")
    restored.synchronize((), None)
    assert get_saved(restored, "b") == SHARED


@pytest.mark.parametrize("saved_state", ["", "[]", '{"local":{"a":3}}', "[" * 60_000])
def test_an_invalid_saved_state_counts_as_empty(session, saved_state):
    session.synchronize((), saved_state)
    assert get_saved(session, "a") == {}
