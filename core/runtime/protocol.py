"""The messages between the browser and the runtime. Requests are JSON text; `encoder` defines the response bytes."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ..framework.layout import Container
from ..framework.phrases import Cell
from ..framework.scene import Item


class ProtocolError(Exception):
    """A message that the front end never sends."""


class BaseRequest(Struct, frozen=True, kw_only=True):
    id: int  # increases with each request; a response also acknowledges every lower id
    lesson: str


class OpenRequest(BaseRequest, frozen=True, kw_only=True, tag="open"):
    """Returns the layout and every section of a lesson, and saves its state in the session."""

    query: str = ""  # empty selects the state saved in the session


class DragRequest(BaseRequest, frozen=True, kw_only=True, tag="drag"):
    """Renders one step of a drag without saving it."""

    query: str  # the state at the press
    action: str
    value: Any = None
    sections: tuple[str, ...]
    gesture_id: int = 0


class CommitRequest(BaseRequest, frozen=True, kw_only=True, tag="commit"):
    """Applies `action`, if there is one, and saves and returns the resulting state."""

    query: str
    action: str = ""
    value: Any = None
    sections: tuple[str, ...] | None = None  # None selects all
    revision: int = 0  # the state is saved only if this equals `Session.revision`
    is_undo: bool = False  # `query` comes from the undo stack


class RenderRequest(BaseRequest, frozen=True, kw_only=True, tag="render"):
    """Renders the sections that a commit omitted."""

    query: str
    sections: tuple[str, ...]


class TooltipRequest(BaseRequest, frozen=True, kw_only=True, tag="tooltip"):
    query: str
    index: int


type Request = OpenRequest | DragRequest | CommitRequest | RenderRequest | TooltipRequest


class SectionLayout(Struct):
    name: str
    title: str
    introduction_html: str
    is_collapsed: bool
    layout: Container


class LessonLayout(Struct):
    name: str
    heading: str
    fills_screen: bool
    has_snippet: bool
    colours: Mapping[str, tuple[str, str]]
    sections: Sequence[SectionLayout]


class ResponseHeader(Struct, omit_defaults=True):
    id: int
    query: str = ""  # the resulting state, after an open or a commit
    has_upload: bool = False  # set together with `query`
    notice: str = ""
    resets_zoom: bool = False
    tooltip: Sequence[Cell] | None = None
    # The remaining fields are set in the response to an OpenRequest.
    layout: LessonLayout | None = None
    revision: int = 0


class Response(Struct):
    header: ResponseHeader
    items: Mapping[str, Item | None]  # None for a slot of a rendered section that has no item


_DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def decode_request(text: str) -> Request:
    """Return the request in the JSON `text`. Raises ProtocolError if it matches no request type."""
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ProtocolError(str(error)) from error
