"""The WebSocket route. The first message is a `Handshake`; each later one is a runtime request, or PING_MESSAGE."""

import asyncio
import contextlib
import time
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from ..lessons.registry import LESSONS
from ..runtime.connection import Connection
from ..runtime.encoder import join_frame
from ..runtime.protocol import DragRequest, ProtocolError, Request, decode_request
from ..runtime.session import Session
from .dataset_cache import DATASETS
from .sessions import SESSIONS
from .workers import DRAG_QUEUE, RENDER_QUEUE, QueueFullError

MAX_MESSAGE_LENGTH = 64 * 1024
MAX_SYNC_LENGTH = 512 * 1024  # a SyncRequest lists all of a user's datasets
MAX_MESSAGES_PER_SECOND = 500  # twice the refresh rate of the fastest displays
MAX_PENDING_REQUESTS = 16
HANDSHAKE_TIMEOUT_SECONDS = 10
INLINE_BUDGET_SECONDS = 0.004
PING_MESSAGE = "ping"
CLOSE_MALFORMED, CLOSE_UNKNOWN_TOKEN, CLOSE_TOO_LARGE, CLOSE_TOO_FREQUENT = 4400, 4401, 4413, 4429

_PONG_FRAME = join_frame(b'{"id":0}')
_SYNC_PREFIX = '{"type":"sync"'


class Handshake(msgspec.Struct):
    token: str


class _CloseError(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


class _RateLimiter:
    """A token bucket that holds one second of messages."""

    def __init__(self) -> None:
        self._allowance, self._updated_at = float(MAX_MESSAGES_PER_SECOND), time.monotonic()

    def try_acquire(self) -> bool:
        now = time.monotonic()
        refill = (now - self._updated_at) * MAX_MESSAGES_PER_SECOND
        self._allowance, self._updated_at = min(MAX_MESSAGES_PER_SECOND, self._allowance + refill) - 1, now
        return self._allowance >= 0


async def serve_socket(socket: WebSocket) -> None:
    """Answer requests until the client disconnects, or close `socket` with a CLOSE_* code if it breaks a limit."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            token = await _receive_handshake(socket)
            with SESSIONS.retain_session(token):
                session = Session(partial(DATASETS.find_dataset, token))
                await _serve_requests(socket, Connection(LESSONS, session))
        except _CloseError as error:
            await socket.close(error.code)
        except QueueFullError:
            await socket.close(CLOSE_TOO_FREQUENT)
        except ProtocolError, msgspec.DecodeError, TimeoutError:
            await socket.close(CLOSE_MALFORMED)


async def _receive_text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    if text is None:
        raise _CloseError(CLOSE_MALFORMED)
    if len(text) > (MAX_SYNC_LENGTH if text.startswith(_SYNC_PREFIX) else MAX_MESSAGE_LENGTH):
        raise _CloseError(CLOSE_TOO_LARGE)
    return text


async def _send_frame(socket: WebSocket, frame: bytes) -> None:
    if socket.application_state is WebSocketState.DISCONNECTED:  # a send by the other task has failed
        raise WebSocketDisconnect
    await socket.send_bytes(frame)


async def _receive_handshake(socket: WebSocket) -> str:
    """Return the session token."""
    text = await asyncio.wait_for(_receive_text(socket), HANDSHAKE_TIMEOUT_SECONDS)
    handshake = msgspec.json.decode(text, type=Handshake)
    if not SESSIONS.has_session(handshake.token):
        raise _CloseError(CLOSE_UNKNOWN_TOKEN)
    return handshake.token


async def _serve_requests(socket: WebSocket, connection: Connection) -> None:
    """Receive and respond concurrently, so that requests that arrive during a slow frame supersede each other."""
    has_requests = asyncio.Event()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_receive_requests(socket, connection, has_requests))
            tasks.create_task(_send_responses(socket, connection, has_requests))
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


async def _receive_requests(socket: WebSocket, connection: Connection, has_requests: asyncio.Event) -> None:
    rate_limiter = _RateLimiter()
    while True:
        text = await _receive_text(socket)
        if not rate_limiter.try_acquire() or len(connection.pending_requests) >= MAX_PENDING_REQUESTS:
            raise _CloseError(CLOSE_TOO_FREQUENT)
        if text == PING_MESSAGE:
            await _send_frame(socket, _PONG_FRAME)
        else:
            connection.enqueue_request(decode_request(text))
            has_requests.set()


async def _send_responses(socket: WebSocket, connection: Connection, has_requests: asyncio.Event) -> None:
    """Render a drag on the event loop if its previous frame took under INLINE_BUDGET_SECONDS, else in a thread."""

    def process_timed(request: Request) -> tuple[bytes, float]:
        start = time.thread_time()
        return connection.process_request(request), time.thread_time() - start

    inline_key = None
    while True:
        while not connection.pending_requests:
            has_requests.clear()
            await has_requests.wait()
        request = connection.pending_requests.popleft()
        key = (
            (request.lesson, request.query, request.action, request.sections) if type(request) is DragRequest else None
        )
        if key and key == inline_key:
            frame, seconds = process_timed(request)
        else:
            frame, seconds = await (DRAG_QUEUE if key else RENDER_QUEUE).run_task(process_timed, request)
        inline_key = key if seconds < INLINE_BUDGET_SECONDS else None
        await _send_frame(socket, frame)
