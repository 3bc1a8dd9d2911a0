"""The guards of the server's routes, tested with a plain client beside a user whose page must keep working."""

import json
import urllib.error
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from core.server import socket
from tests.runtime.frames import read_header

FOREIGN_ORIGIN = "http://elsewhere.test"


@pytest.fixture
def handshake(open_lesson):
    """The handshake message of an open page, whose drags must still work after the test."""
    lesson = open_lesson()
    yield json.dumps({"token": lesson.get_token()})
    assert lesson.start_drag("Correlation", -100).get_value("r") < 0.3


def open_socket(server, origin=None):
    return connect(f"ws://127.0.0.1:{server.port}/live/socket", origin=origin or server.url, proxy=None)


def create_request(**fields):
    return json.dumps({"type": "commit", "id": 1, "lesson": "explore", "query": "", "sections": []} | fields)


def get_close_code(client, message):
    with pytest.raises(ConnectionClosed) as closed:
        client.send(message)
        client.recv(timeout=20)
    return closed.value.rcvd.code


def get_status(server, path, body=None, headers=None):
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{server.url}/live/{path}", body, headers or {})) as reply:
            return reply.status
    except urllib.error.HTTPError as error:
        with error:
            return error.code


def test_a_foreign_origin_is_rejected(server, handshake):
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, FOREIGN_ORIGIN):
        pass
    assert [get_status(server, path, b"{}", {"Origin": FOREIGN_ORIGIN}) for path in ("export", "session")] == [403] * 2


def test_an_unknown_or_missing_token_is_rejected(server, handshake):
    cases = [('{"token":"guess"}', socket.CLOSE_UNKNOWN_TOKEN), (create_request(), socket.CLOSE_MALFORMED)]
    for message, expected_code in cases:
        with open_socket(server) as client:
            assert get_close_code(client, message) == expected_code


def test_invalid_messages_close_only_their_own_socket(server, handshake):
    invalid_fields = [{"lesson": "none"}, {"query": 3}, {"id": 2**63 * 1.5}, {"sections": 1}, {"type": "none"}]
    malformed = ["{", "[]", b"\0", *(create_request(**fields) for fields in invalid_fields)]
    cases = [(message, socket.CLOSE_MALFORMED) for message in malformed]
    for message, expected_code in [*cases, (create_request(query="x" * 70_000), socket.CLOSE_TOO_LARGE)]:
        with open_socket(server) as client:
            client.send(handshake)
            assert get_close_code(client, message) == expected_code, message


def test_exceeding_the_rate_limit_closes_the_socket(server, handshake):
    with open_socket(server) as client:
        client.send(handshake)
        with pytest.raises(ConnectionClosed) as closed:
            for request_id in range(1, 20_001):
                client.send(create_request(type="drag", id=request_id, action="noise", value=1))
                while request_id % 200 == 0 and read_header(client.recv(timeout=20))["id"] < request_id:
                    pass
        assert closed.value.rcvd.code == socket.CLOSE_TOO_FREQUENT


def test_values_out_of_range_change_nothing(server, handshake):
    cases = [("correlation", 1.01), ("noise", -1), ("slope", 99), ("n", 10_001), ("n", 2.5), ("noise", "nan")]
    cases += [("noise", [1]), ("shape", {}), ("move", [99, 0, 0]), ("move", []), ("x", None), ("edits", [1])]
    cases += [("no such control", 1), ("data", "upload"), ("view", [1, 0, 0, 1]), ("n", None)]
    with open_socket(server) as client:
        client.send(handshake)
        for action, value in cases:
            client.send(create_request(action=action, value=value))
            header = read_header(client.recv(timeout=20))
            assert (bool(header.get("notice")), header["query"]) == (True, "v=1"), (action, value)


def test_the_export_route_validates_its_body(server, handshake):
    valid_body = json.loads(handshake) | {"lesson": "explore", "query": "", "request": {"kind": "csv"}}
    cases = [({}, 200), ({"token": "guess"}, 403), ({"lesson": "none"}, 400), ({"query": "n=1"}, 400)]
    cases += [({"request": {"kind": "none"}}, 400), ({"query": "x" * 70_000}, 413)]
    for fields, expected_status in cases:
        assert get_status(server, "export", json.dumps(valid_body | fields).encode()) == expected_status, fields


def test_unknown_lessons_and_assets_are_not_found(server):
    paths = ["lesson/none", "static/1/none.js", "static/1/standalone.html", "static/1/styles"]
    assert [get_status(server, path) for path in paths] == [404] * len(paths)
