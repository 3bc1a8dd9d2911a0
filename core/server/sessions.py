"""Session tokens. A token admits one tab to the routes, and keeps the datasets that it has used in the cache."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from .dataset_cache import DATASETS

SESSION_TTL_SECONDS = 120.0
MAX_UNREFERENCED_SESSIONS = 10_000


class SessionStore:
    """A thread-safe set of tokens. Those unreferenced for `ttl_seconds` are removed and passed to `on_expiry`."""

    def __init__(self, on_expiry: Callable[[Sequence[str]], None], ttl_seconds: float = SESSION_TTL_SECONDS) -> None:
        self._on_expiry = on_expiry
        self.ttl_seconds = ttl_seconds
        self._reference_counts: dict[str, int] = {}
        self._deadlines: dict[str, float] = {}  # of unreferenced sessions, earliest first
        self._timer: threading.Timer | None = None
        self._lock = threading.RLock()

    @property
    def unreferenced_count(self) -> int:
        return len(self._deadlines)

    def create_session(self) -> str:
        """Return a new token."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._start_ttl(token)
        return token

    def has_session(self, token: str) -> bool:
        with self._lock:
            return token in self._reference_counts or token in self._deadlines

    @contextmanager
    def retain_session(self, token: str) -> Iterator[None]:
        """Hold a reference to the session `token`, as a socket or a running request does."""
        with self._lock:
            self._reference_counts[token] = self._reference_counts.get(token, 0) + 1
            self._deadlines.pop(token, None)
        try:
            yield
        finally:
            with self._lock:
                self._reference_counts[token] -= 1
                if not self._reference_counts[token]:
                    del self._reference_counts[token]
                    self._start_ttl(token)

    def _start_ttl(self, token: str) -> None:
        self._deadlines[token] = time.monotonic() + self.ttl_seconds
        self._schedule_expiry()

    def _schedule_expiry(self) -> None:
        if self._deadlines and not self._timer:
            delay = next(iter(self._deadlines.values())) - time.monotonic()
            self._timer = threading.Timer(delay, self._remove_expired_sessions)
            self._timer.daemon = True
            self._timer.start()

    def _remove_expired_sessions(self) -> None:
        with self._lock:
            now = time.monotonic()
            expired_tokens = [token for token, deadline in self._deadlines.items() if deadline <= now]
            for token in expired_tokens:
                del self._deadlines[token]
            self._timer = None
            self._schedule_expiry()
        self._on_expiry(expired_tokens)


SESSIONS = SessionStore(DATASETS.release_sessions)


async def serve_new_session(_request: Request) -> Response:
    """Create a session and return its token. It expires unless a socket connects with that token."""
    if SESSIONS.unreferenced_count >= MAX_UNREFERENCED_SESSIONS:
        return PlainTextResponse("The server has too many sessions. Try again in a few minutes.", 503)
    return JSONResponse({"token": SESSIONS.create_session()})
