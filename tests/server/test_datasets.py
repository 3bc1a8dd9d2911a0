"""The dataset cache and its routes, called as ASGI handlers without a network."""

import gc
import json
import secrets
import threading
import weakref

import pytest
from starlette.requests import Request

from core.data import file as file_module
from core.runtime.catalog import DatasetEntry
from core.server import datasets, exports
from core.server.dataset_cache import DatasetCache
from core.server.guards import DATASET_REQUIRED_STATUS, TOKEN_HEADER
from core.server.sessions import SESSIONS
from tests.server.test_socket_scheduling import run_coroutine

CONTENT = b"a,b,c\n1.5,2,4\n2.5,7,1\n4,3,9\n"


@pytest.fixture(autouse=True)
def cache(monkeypatch):
    cache = DatasetCache()
    for module in datasets, exports:
        monkeypatch.setattr(module, "DATASETS", cache)
    return cache


@pytest.fixture
def token():
    return SESSIONS.create_session()


def create_header(**fields):
    return {name: secrets.token_hex(16) for name in ("id", "revision", "content_id")} | {"name": "f.csv"} | fields


def post_chunks(serve, token, chunks, content_length=None):
    """Return the response of `serve` to the iterator `chunks`, of which it consumes only what it reads."""
    headers = [(TOKEN_HEADER.lower().encode(), token.encode())]
    headers += [(b"content-length", str(content_length).encode())] * (content_length is not None)

    async def receive():
        chunk = next(chunks, b"")
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    return run_coroutine(serve(Request({"type": "http", "method": "POST", "headers": headers}, receive)))


def post_json(serve, token, body):
    return post_chunks(serve, token, iter([json.dumps(body).encode()]))


def post_dataset(token, header, content=CONTENT):
    return post_chunks(datasets.serve_read, token, iter([json.dumps(header).encode(), b"\n", content]))


def test_a_file_is_read_once_for_each_revision_and_off_the_event_loop(token, cache, monkeypatch):
    thread_names, read, header = [], file_module.read, create_header()
    monkeypatch.setattr(
        file_module, "read", lambda *args: thread_names.append(threading.current_thread().name) or read(*args)
    )
    assert post_dataset(token, header).body == post_dataset(token, header).body
    header |= {"revision": secrets.token_hex(16), "options": {"types": [["c", "text"]]}, "has_content": False}
    assert post_dataset(token, header, b"").status_code == 200
    assert [name.partition("_")[0] for name in thread_names] == ["read", "read"]
    assert cache.find_entry(token, header["id"]).dataset.numeric_names == ("a", "b")


def test_each_route_asks_for_a_dataset_that_it_lacks(token):
    header = create_header()
    report = {name: header[name] for name in ("id", "revision", "name")} | {"request": {}}
    file_key = json.loads(post_dataset(token, header).body)["fingerprint"]
    export = {"lesson": "explore", "query": f"data=upload&file={file_key}", "request": {"kind": "csv"}}

    def get_statuses():
        responses = [
            post_json(datasets.serve_report, token, report),
            post_json(exports.serve_export, token, export | {"dataset": report | {"file_keys": [file_key]}}),
            post_dataset(token, header | {"has_content": False}, b""),
        ]
        return {response.status_code for response in responses}

    assert get_statuses() == {200}
    assert post_json(exports.serve_export, token, export).status_code == 400  # a fingerprint alone gives no access
    post_json(datasets.serve_removal, token, {"ids": [header["id"]]})
    assert get_statuses() == {DATASET_REQUIRED_STATUS}


@pytest.mark.parametrize(
    ("content", "cause", "is_readable"), [(b"a,b\n1,p\n2,q\n", "two columns", True), (b"%PDF-1.7", "PDF", False)]
)
def test_an_unusable_file_gives_its_cause(token, content, cause, is_readable):
    result = json.loads(post_dataset(token, create_header(), content).body)
    assert (cause in result["problem"], result["is_readable"], result["fingerprint"]) == (True, is_readable, "")


@pytest.mark.parametrize("fields", [{"id": "1"}, {"options": {"decimal": "x"}}, {"options": 3}, {"name": "n" * 400}])
def test_an_invalid_header_is_rejected(token, fields):
    assert post_dataset(token, create_header(**fields)).status_code == 400


def test_the_token_and_the_size_are_checked_before_the_body_is_read(token):
    for request_token, content_length, expected_status in ("guess", 1, 403), (token, 102 * 2**20, 413):
        chunks = iter([b"x"])
        assert post_chunks(datasets.serve_read, request_token, chunks, content_length).status_code == expected_status
        assert list(chunks) == [b"x"]


def test_a_body_without_content_length_is_cut_off_at_the_limit(token):
    chunks = iter([b"x" * 2**20] * 150)
    assert post_chunks(datasets.serve_read, token, chunks).status_code == 413
    assert (len(list(chunks)), datasets.BODY_BUDGET.available_bytes) == (48, datasets.MAX_BUFFERED_BYTES)


def test_a_body_beyond_the_memory_budget_is_deferred(token):
    with datasets.BODY_BUDGET.reserve_bytes(datasets.MAX_BUFFERED_BYTES):
        assert post_dataset(token, create_header()).status_code == 503


def test_a_full_cache_evicts_the_least_recently_used_dataset(token, cache):
    first, second, third = headers = [create_header() for _ in range(3)]
    post_dataset(token, first), post_dataset(token, second)
    cache.max_bytes = 2.5 * cache.find_entry(token, first["id"]).size_bytes
    assert post_dataset(token, third).status_code == 200
    assert [cache.find_entry(token, header["id"]) is not None for header in headers] == [True, False, True]
    cache.max_bytes = 1000
    assert b"too large for the server" in post_dataset(token, second).body


def test_a_dataset_is_freed_with_the_last_session_that_used_it(token, cache):
    post_dataset(token, header := create_header())
    gc.disable()
    try:
        dataset = cache.find_dataset("second", DatasetEntry(header["id"], header["revision"], "new", ("abcdef-2",)))
        assert (dataset.title, dataset.fingerprint) == ("new", "abcdef-2")
        references = [weakref.ref(dataset), weakref.ref(cache.find_entry(token, header["id"]).file.reading.table)]
        del dataset
        cache.release_sessions([token])
        assert references[0]() is not None
        cache.release_sessions(["second"])
        assert [reference() is None for reference in references] == [True, True]
    finally:
        gc.enable()
