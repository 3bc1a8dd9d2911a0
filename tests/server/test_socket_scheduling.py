"""The socket route's concurrency, with a fake WebSocket and a scene that blocks until the test releases it."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import threadpoolctl
from starlette.websockets import WebSocketState

from core.server import socket
from core.server.sessions import SESSIONS
from core.server.workers import QueueFullError, WorkQueue, limit_blas_threads
from tests.runtime.frames import read_header
from tests.runtime.scenes import SCENES


class FakeSocket:
    application_state = WebSocketState.CONNECTED

    def __init__(self):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        self.receive, self.send_bytes, self.close = self.incoming.get, self.outgoing.put, self.outgoing.put
        self.send_text(json.dumps({"token": SESSIONS.create_session()}))
        self.task = asyncio.create_task(socket.serve_socket(self))

    async def accept(self):
        pass

    def send_text(self, text):
        self.incoming.put_nowait({"type": "websocket.receive", "text": text})

    def send_request(self, request_id, lesson="slow", request_type="drag"):
        fields = {"query": "", "action": "level", "value": 0, "sections": ["stage"]}
        self.send_text(json.dumps({"type": request_type, "id": request_id, "lesson": lesson, **fields}))

    async def receive_id(self):
        return read_header(await self.outgoing.get())["id"]


class BlockingRender:
    def __init__(self):
        self.has_started, self.may_finish = threading.Event(), threading.Event()

    def __call__(self, _context):
        self.has_started.set()
        self.may_finish.wait(60)
        return {}

    async def block_new_socket(self):
        client = FakeSocket()
        client.send_request(1)
        await asyncio.to_thread(self.has_started.wait, 60)
        return client


@pytest.fixture
def render(monkeypatch):
    render = BlockingRender()
    slow_scene = replace(SCENES["a"], name="slow", sections=[replace(SCENES["a"].sections[0], render=render)])
    monkeypatch.setattr(socket, "LESSONS", SCENES | {"slow": slow_scene})
    yield render
    render.may_finish.set()


def run_coroutine(coroutine):
    """Run `coroutine` in another thread, since Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_one_users_slow_frame_does_not_delay_anothers(render):
    async def run_clients():
        slow, fast = await render.block_new_socket(), FakeSocket()
        for request_id in range(1, 6):
            fast.send_request(request_id, "a")
            assert await fast.receive_id() == request_id
        assert slow.outgoing.empty()
        render.may_finish.set()
        assert await slow.receive_id() == 1

    run_coroutine(run_clients())


def test_during_a_slow_frame_pings_are_answered_and_superseded_drags_are_skipped(render):
    async def run_client():
        client = await render.block_new_socket()
        for request_id in range(2, 40):
            client.send_request(request_id, request_type="commit" if request_id == 10 else "drag")
        client.send_text(socket.PING_MESSAGE)
        assert await client.receive_id() == 0
        render.may_finish.set()
        assert [await client.receive_id() for _ in range(3)] == [1, 10, 39]

    run_coroutine(run_client())


def test_too_many_waiting_commits_close_the_socket(render):
    async def run_client():
        client = await render.block_new_socket()
        for request_id in range(2, socket.MAX_PENDING_REQUESTS + 3):
            client.send_request(request_id, request_type="commit")
        return await client.outgoing.get()

    assert run_coroutine(run_client()) == socket.CLOSE_TOO_FREQUENT


def test_a_full_work_queue_rejects_tasks_until_one_finishes(render):
    async def run_tasks():
        queue = WorkQueue("test", thread_count=1, max_task_count=1)
        running = asyncio.create_task(queue.run_task(render, None))
        await asyncio.sleep(0)
        with pytest.raises(QueueFullError):
            await queue.run_task(abs, -1)
        render.may_finish.set()
        await running
        return await queue.run_task(abs, -1)

    assert run_coroutine(run_tasks()) == 1


def test_the_lifespan_limits_blas_to_one_thread():
    async def get_thread_counts():
        async with limit_blas_threads(None):
            libraries = await asyncio.to_thread(threadpoolctl.threadpool_info)
        return {library["num_threads"] for library in libraries if library["user_api"] == "blas"}

    assert run_coroutine(get_thread_counts()) <= {1}  # empty with Apple's Accelerate, which has no such setting
