"""Computes the response to each type of request."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import InputError
from ..framework.links import serialize_state
from ..framework.palette import THEME_COLOURS
from ..framework.scene import SHELL_SLOTS, Context, Item, Scene
from ..framework.state import get_declarations
from ..framework.text import typeset_template
from .gesture import Gesture
from .protocol import (
    CommitRequest,
    DragRequest,
    LessonLayout,
    OpenRequest,
    ProtocolError,
    RenderRequest,
    Request,
    Response,
    ResponseHeader,
    SectionLayout,
    TooltipRequest,
)
from .session import Session


class _CachedContext(NamedTuple):
    query: str
    context: Context[Any]


@dataclass
class HandlerState:
    """What `handle_request` reads, and what it keeps between the requests of one connection."""

    lessons: Mapping[str, Scene[Any]]
    session: Session
    gesture: Gesture | None = None
    # Set only while another request for the same state is expected, because a context can hold large arrays.
    cached_context: _CachedContext | None = None


def get_lesson(lessons: Mapping[str, Scene[Any]], name: str) -> Scene[Any]:
    """Return `lessons[name]`. Raises ProtocolError if there is no such lesson."""
    if name not in lessons:
        raise ProtocolError(f"lesson must be one of {list(lessons)}, not {name[:40]!r}")
    return lessons[name]


def handle_request(state: HandlerState, request: Request) -> Response:
    """Return the response to `request`. An invalid query, action or value changes nothing, and sets the notice.

    Raises ProtocolError if `request.lesson` is unknown.
    """
    scene = get_lesson(state.lessons, request.lesson)
    header = ResponseHeader(request.id)
    revision = state.session.revision
    query = request.query
    if isinstance(request, OpenRequest):
        query = query or state.session.get_saved_query(scene)
    context, header.notice = _load_context(state, scene, query)
    gesture, state.gesture, state.cached_context = state.gesture, None, None

    match request:
        case OpenRequest():
            header.layout, header.has_upload = _create_layout(scene), context.upload is not None
            header.query, header.revision, header.resets_zoom = context.query, revision, True
            if revision == state.session.revision:
                state.session.save_state(context)
            items, section_names = context.render(), None
        case DragRequest(sections=section_names):
            if not header.notice:
                state.cached_context = _CachedContext(query, context)
            is_same_gesture = gesture and gesture.id == request.gesture_id and gesture.context is context
            state.gesture = gesture = gesture if gesture and is_same_gesture else Gesture(request.gesture_id, context)
            items = _apply_action(context, request, header).render(section_names)
            items = gesture.widen_y_ranges(items, section_names)
        case CommitRequest(sections=section_names):
            context = _apply_action(context, request, header)
            header.query, header.has_upload = context.query, context.upload is not None
            header.resets_zoom |= request.is_undo
            items = context.render(section_names)
            if request.revision == state.session.revision:
                state.session.save_state(context)
            if section_names is not None and any(section.name not in section_names for section in scene.sections):
                state.cached_context = _CachedContext(header.query, context)
        case RenderRequest(sections=section_names):
            items = context.render(section_names)
        case TooltipRequest():
            is_valid = request.index >= 0 and not header.notice
            tooltip = scene.describe_point(context, request.index) if is_valid else []
            return Response(ResponseHeader(request.id, tooltip=tooltip), {})
    return Response(header, _add_empty_slots(scene, items, section_names))


def _load_context(state: HandlerState, scene: Scene[Any], query: str) -> tuple[Context[Any], str]:
    """Return the context of `query` and "". If `query` is invalid, return a fallback context and a notice."""
    cached, upload = state.cached_context, state.session.upload
    if cached and cached.query == query and cached.context.scene is scene and cached.context.upload is upload:
        return cached.context, ""
    try:
        return scene.parse_state(query, upload), ""
    except InputError as error:
        try:
            context = scene.parse_state(state.session.get_saved_query(scene), upload)
        except InputError:
            context = scene.parse_state("", upload)
        fallback = "the data chosen before" if "data" in serialize_state(context.state) else "generated data"
        return context, f"This view cannot be shown. {error} Showing {fallback} instead."


def _apply_action(context: Context[Any], request: DragRequest | CommitRequest, header: ResponseHeader) -> Context[Any]:
    """Return the context after the action of `request`, and set `notice` and `resets_zoom` in `header`."""
    if header.notice:  # `context` is a fallback, with other data than the action was meant for
        header.resets_zoom = True
        return context
    if not request.action:
        return context
    try:
        result = context.apply_action(request.action, request.value)
    except InputError as error:
        header.notice = str(error)
        return context
    action = context.scene.all_actions.get(request.action)
    header.resets_zoom = bool(action and action.resets_zoom) or any(
        declaration.scope == "selection" and getattr(result.state, name) != getattr(context.state, name)
        for name, declaration in get_declarations(context.scene.state_type).items()
    )
    return result


def _add_empty_slots(
    scene: Scene[Any], items: Mapping[str, Item], section_names: Collection[str] | None
) -> dict[str, Item | None]:
    """Return `items` with None for each empty slot of `section_names`. The shell counts as part of section 0."""
    slots: dict[str, Item | None] = {}
    for index, section in enumerate(scene.sections):
        if section_names is None or section.name in section_names:
            slots |= dict.fromkeys(section.slots - SHELL_SLOTS if index else section.slots)
    return {**items, **{name: None for name in slots if name not in items}}


def _create_layout(scene: Scene[Any]) -> LessonLayout:
    sections = [
        SectionLayout(
            section.name, section.title, typeset_template(section.introduction), section.is_collapsed, section.layout
        )
        for section in scene.sections
    ]
    has_snippet = scene.create_snippet is not None
    return LessonLayout(scene.name, scene.heading, scene.fills_screen, has_snippet, THEME_COLOURS, sections)
