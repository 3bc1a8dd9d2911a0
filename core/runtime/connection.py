"""One front end's connection to the runtime: its waiting requests, and the frames that answer them."""

import logging
from collections import deque
from collections.abc import Mapping
from typing import Any

from ..framework.scene import Scene
from .encoder import FrameEncoder
from .handler import HandlerState, get_lesson, handle_request
from .protocol import CommitRequest, DragRequest, OpenRequest, Request, ResponseHeader
from .session import Session

INTERNAL_ERROR_NOTICE = "Slopewise could not draw this because of an internal error. The server’s log has the details."

_LOGGER = logging.getLogger(__name__)


class Connection:
    """A host calls `enqueue_request` for each message, and `process_request` for each entry of `pending_requests`."""

    def __init__(self, lessons: Mapping[str, Scene[Any]], session: Session) -> None:
        self.pending_requests: deque[Request] = deque()
        self._state = HandlerState(lessons, session)
        self._encoder = FrameEncoder()

    def enqueue_request(self, request: Request) -> None:
        """Append `request` to `pending_requests`, and remove those that it supersedes. They get no response.

        Raises ProtocolError if `request.lesson` is unknown.
        """
        get_lesson(self._state.lessons, request.lesson)
        retained = [pending for pending in self.pending_requests if not _is_superseded(pending, request)]
        self.pending_requests = deque([*retained, request])

    def process_request(self, request: Request) -> bytes:
        """Return the encoded response to `request`. Calls must not overlap.

        An exception in a lesson is logged, and the response has a notice and no items. Closing the connection instead
        would make the front end repeat the request.
        """
        if isinstance(request, OpenRequest) or self._encoder.is_full:
            self._encoder = FrameEncoder()
        try:
            response = handle_request(self._state, request)
            return self._encoder.encode_frame(response.header, response.items)
        except Exception:
            _LOGGER.exception("%s failed for lesson %r", type(request).__name__, request.lesson)
            self._encoder = FrameEncoder()
            return self._encoder.encode_frame(ResponseHeader(request.id, notice=INTERNAL_ERROR_NOTICE), {})


def _is_superseded(earlier: Request, later: Request) -> bool:
    if isinstance(earlier, OpenRequest | CommitRequest):
        return False
    return type(earlier) is type(later) or isinstance(later, OpenRequest | DragRequest | CommitRequest)
