"""What the POST routes share: the token check, a bounded body, and the status for each error."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from ..errors import InputError
from ..runtime.catalog import DatasetNotLoadedError
from ..runtime.protocol import ProtocolError
from .sessions import SESSIONS
from .workers import QueueFullError

TOKEN_HEADER = "X-Session-Token"
DATASET_REQUIRED_STATUS = 204
"""Asks the browser to send the dataset and repeat the request. A cache miss is routine, so it has no error status."""
CHUNK_TIMEOUT_SECONDS = 60.0


class BodyTooLargeError(Exception):
    pass


def guard_route(serve: Callable[[Request, str], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    """Decorate `serve(request, token)`. The token is checked before the body is read. Error bodies are for the user."""

    @wraps(serve)
    async def serve_guarded(request: Request) -> Response:
        if not SESSIONS.has_session(token := request.headers.get(TOKEN_HEADER, "")):
            return PlainTextResponse("The session has expired. Reload the page.", 403)
        try:
            with SESSIONS.retain_session(token):
                return await serve(request, token)
        except DatasetNotLoadedError:
            return Response(status_code=DATASET_REQUIRED_STATUS)
        except (InputError, ProtocolError, msgspec.DecodeError, RecursionError) as error:
            return PlainTextResponse(str(error), 400)
        except ClientDisconnect, TimeoutError:
            return PlainTextResponse("The request was interrupted. Try again.", 408)
        except BodyTooLargeError:
            return PlainTextResponse("The request is too large.", 413)
        except QueueFullError:
            return PlainTextResponse("The server is busy. Try again in a moment.", 503)

    return serve_guarded


def get_max_body_size(request: Request, max_bytes: int) -> int:
    """Return Content-Length, or `max_bytes` if it is absent. Raises BodyTooLargeError if it exceeds `max_bytes`."""
    length = request.headers.get("content-length", "")
    if (size := int(length) if length.isdecimal() else max_bytes) > max_bytes:
        raise BodyTooLargeError
    return size


async def read_body(request: Request, max_bytes: int) -> bytearray:
    """Return the body. Raises BodyTooLargeError as soon as it exceeds `max_bytes`, and TimeoutError if it stalls."""
    max_bytes, body, chunks = get_max_body_size(request, max_bytes), bytearray(), request.stream()
    while chunk := await asyncio.wait_for(anext(chunks, b""), CHUNK_TIMEOUT_SECONDS):
        if len(body) + len(chunk) > max_bytes:
            raise BodyTooLargeError
        body += chunk
    return body
