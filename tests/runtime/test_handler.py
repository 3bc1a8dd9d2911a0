import pytest

from core.runtime.connection import INTERNAL_ERROR_NOTICE, Connection
from core.runtime.handler import HandlerState, handle_request
from core.runtime.protocol import (
    CommitRequest,
    DragRequest,
    OpenRequest,
    ProtocolError,
    RenderRequest,
    TooltipRequest,
    decode_request,
)
from core.runtime.session import Session
from tests.runtime.frames import read_header
from tests.runtime.scenes import SCENES


@pytest.fixture
def state():
    return HandlerState(SCENES, Session())


def create_drag(value=0, request_id=1, **fields):
    fields = {"query": "level=1", "sections": ("stage",)} | fields
    return DragRequest(id=request_id, lesson="a", action="level", value=value, **fields)


def create_commit(request_id=1, query="level=1", **fields):
    return CommitRequest(id=request_id, lesson="a", query=query, **fields)


def get_y_range(response, name="expanding"):
    return response.items[name].layout["yaxis"]["range"]


def test_an_open_returns_the_layout_and_every_section(state):
    response = handle_request(state, OpenRequest(id=7, lesson="a", query="level=2&mc_cid=1"))
    header = response.header
    assert (header.id, header.query, header.notice, header.resets_zoom) == (7, "v=1&level=2", "", True)
    assert [section.name for section in header.layout.sections] == ["stage", "details"]
    assert "<math" in header.layout.sections[1].introduction_html
    assert response.items["detail"].slots["level"] == "2.0"


def test_the_y_range_only_widens_within_a_drag_and_includes_the_press(state):
    responses = [handle_request(state, create_drag(value)) for value in (3, 2, -2, 1)]
    assert [get_y_range(response) for response in responses] == [[0, 4], [0, 4], [-3, 4], [-3, 4]]
    assert get_y_range(responses[-1], "fixed") == [0, 2]
    assert get_y_range(handle_request(state, create_commit(action="level", value=1))) == [0, 2]
    assert get_y_range(handle_request(state, create_drag(5))) == [0, 6]
    assert get_y_range(handle_request(state, create_drag(2, gesture_id=1))) == [0, 3]


def test_a_section_that_becomes_visible_during_a_drag_includes_its_range_at_the_press(state):
    handle_request(state, create_drag(9, sections=()))
    assert get_y_range(handle_request(state, create_drag(3))) == [0, 4]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"action": "reset"}, True),
        ({"undo_lesson": "a"}, True),
        ({"action": "data", "value": "penguins"}, True),
        ({"query": "level=99"}, True),
        ({"action": "level", "value": 2}, False),
        ({"action": "level", "value": 99}, False),
        ({}, False),
    ],
)
def test_resets_zoom(state, fields, expected):
    assert handle_request(state, create_commit(**fields)).header.resets_zoom is expected


def test_only_the_requested_sections_are_rendered_and_their_empty_slots_are_none(state):
    items = handle_request(state, create_drag(8)).items
    assert "detail" not in items
    assert items["tools"] is None
    items = handle_request(state, RenderRequest(id=2, lesson="a", query="level=8", sections=("details",))).items
    assert items.keys() == {"detail", "error/details"}
    assert (items["detail"], items["error/details"].slots["message"]) == (None, "level is 8")


def test_only_an_open_or_a_commit_is_saved(state):
    handle_request(state, create_commit(action="level", value=2))
    handle_request(state, create_drag(3))
    handle_request(state, RenderRequest(id=2, lesson="a", query="level=4", sections=()))
    assert state.session.get_saved_query(SCENES["a"]) == "v=1&level=2"


def test_an_invalid_value_or_query_sets_the_notice_and_applies_no_action(state):
    header = handle_request(state, create_commit(action="level", value=11)).header
    assert (header.query, "from -10 to 10" in header.notice) == ("v=1&level=1", True)
    header = handle_request(state, create_commit(query="v=2", action="level", value=5)).header
    assert (header.query, "Showing generated data instead" in header.notice) == ("v=1&level=1", True)


def test_no_context_is_retained_once_every_section_is_rendered(state):
    handle_request(state, create_drag(2))
    query = handle_request(state, create_commit(action="level", value=2, sections=("stage",))).header.query
    assert state.cached_context.query == query
    handle_request(state, RenderRequest(id=2, lesson="a", query=query, sections=("details",)))
    assert (state.cached_context, state.gesture) == (None, None)


def test_later_requests_supersede_all_but_opens_and_commits():
    connection = Connection(SCENES, Session())

    def enqueue_all(*requests):
        for request in requests:
            connection.enqueue_request(request)
        return [request.id for request in connection.pending_requests]

    tooltips = [TooltipRequest(id=request_id, lesson="a", query="", index=0) for request_id in (5, 6)]
    assert enqueue_all(create_drag(request_id=1), create_drag(request_id=2)) == [2]
    assert enqueue_all(create_commit(3), RenderRequest(id=4, lesson="a", query="", sections=()), *tooltips) == [3, 4, 6]
    assert enqueue_all(create_drag(request_id=7), create_commit(8), OpenRequest(id=9, lesson="b")) == [3, 8, 9]
    with pytest.raises(ProtocolError, match="not 'c'"):
        enqueue_all(OpenRequest(id=10, lesson="c"))


def test_an_exception_in_a_lesson_is_logged_and_reported_and_saves_nothing(caplog):
    connection = Connection(SCENES, session := Session())
    header = read_header(connection.process_request(create_commit(action="level", value=9)))
    assert header == {"id": 1, "notice": INTERNAL_ERROR_NOTICE, "is_keyframe": True}
    assert "ZeroDivisionError" in caplog.text
    assert session.get_saved_query(SCENES["a"]) == "v=1"
    assert ["detail"] in read_header(connection.process_request(create_commit()))["paths"]


@pytest.mark.parametrize("text", ["", "[]", '{"type":"open","id":1}', '{"type":"drag","value":' + "[" * 60_000])
def test_malformed_text_raises_a_protocol_error(text):
    with pytest.raises(ProtocolError):
        decode_request(text)
