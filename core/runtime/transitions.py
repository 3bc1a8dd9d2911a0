"""Computes the state after an open or a commit, and saves it in the session.

The functions raise MissingDataError or DatasetNotLoadedError if the resulting state selects an unavailable dataset.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from ..components.selection import UPLOAD_PREFIX, select_dataset
from ..components.state import SampleState
from ..errors import InputError
from ..framework.links import parse_query
from ..framework.scene import Context, Scene
from ..framework.state import State, get_declarations
from .loading import (
    find_selected_entry,
    load_context,
    load_context_or_fallback,
    load_saved_context,
    select_upload,
    serialize_chosen_columns,
)
from .protocol import CommitRequest, DragRequest, OpenRequest, ResponseHeader
from .session import Session

_LINK_MISMATCH_NOTICE = (
    "These are not the data that the link was made with. If this is the right file, its table was probably changed: "
    "corrections, rows left out or put back, and read options are not in a link. Make the same changes on the Data "
    "page and the link's view returns, or ask for a link from Share with the data in it."
)


def open_lesson(session: Session, scene: Scene[Any], request: OpenRequest, header: ResponseHeader) -> Context[Any]:
    """Return the context that `request` opens, and describe it in `header`."""
    if request.query and not _is_outdated_address(session, scene, request):
        context, header.notice = load_context_or_fallback(session, scene, request.query)
    else:
        context, header.notice = load_saved_context(session, scene)
    _save_context(session, context, header, saves_columns=True)
    return context


def commit_request(
    session: Session,
    lessons: Mapping[str, Scene[Any]],
    request: CommitRequest,
    header: ResponseHeader,
    load_query: Callable[[str], Context[Any]],
) -> Context[Any]:
    """Return the context after `request`, and describe it in `header`. `load_query` may set `header.notice`."""
    scene = lessons[request.lesson]
    if request.undo_lesson:
        context = _undo_change(session, scene, lessons.get(request.undo_lesson, scene), request.query, header)
    elif not request.action:
        context, header.notice = load_context_or_fallback(session, scene, request.query, is_refresh=True)
        header.resets_zoom = bool(header.notice) or _is_selection_changed(_parse_state(scene, request.query), context)
    elif request.action == "data" and (context_on_data := _select_data(session, scene, request, header)):
        context = context_on_data
    else:
        context = _commit_action(session, load_query(request.query), request, header)
    if linked_context := _resume_link(session, lessons, context):
        if not request.action and _is_selection_changed(_parse_state(scene, request.query), context):
            header.notice = "The data now match the link, so its view is back."  # replaces _LINK_MISMATCH_NOTICE
        context = linked_context
    _save_context(session, context, header, saves_columns=bool(request.action or request.undo_lesson))
    return context


def apply_action(context: Context[Any], request: DragRequest | CommitRequest, header: ResponseHeader) -> Context[Any]:
    """Return the context after the action of `request`, and set `notice` and `resets_zoom` in `header`."""
    if header.notice:  # `context` has other data than the action was meant for
        header.resets_zoom = True
        return context
    try:
        result = context.apply_action(request.action, request.value)
    except InputError as error:
        header.notice = str(error)
        return context
    action = context.scene.all_actions.get(request.action)
    header.resets_zoom = bool(action and action.resets_zoom) or _is_selection_changed(context.state, result)
    return result


def _parse_state(scene: Scene[Any], query: str) -> State | None:
    try:
        state: State = parse_query(scene.state_type, query)
    except InputError:
        return None
    return state


def _is_selection_changed(previous: State | None, context: Context[Any]) -> bool:
    return any(
        declaration.scope == "selection" and getattr(context.state, name) != getattr(previous, name, None)
        for name, declaration in get_declarations(context.scene.state_type).items()
    )


def _is_outdated_address(session: Session, scene: Scene[Any], request: OpenRequest) -> bool:
    """Return whether Back or Forward has reached an address that would undo the user's later work.

    Within one document, history entries are page changes, so the saved state applies. An entry of another document
    may be a link that the user opened, so it is replaced only if it would switch from their data to generated data.
    """
    state, saved = _parse_state(scene, request.query), session.saved_state
    if not (request.traversal and state and scene.name in saved.local) or scene.is_temporary(state):
        return False
    data = state.data if isinstance(state, SampleState) else None
    if data == "upload" and not find_selected_entry(session.catalog, state):
        return False
    return request.traversal == "same_document" or (data == "generated" and saved.selection.get("data") == "upload")


def _commit_action(
    session: Session, context: Context[Any], request: CommitRequest, header: ResponseHeader
) -> Context[Any]:
    """Apply the action. The user's state is suspended when a temporary state begins, and restored when it is closed."""
    scene, result = context.scene, apply_action(context, request, header)
    was_temporary, is_temporary = scene.is_temporary(context.state), scene.is_temporary(result.state)
    if is_temporary and not was_temporary:
        session.save_state(context)
        session.suspend_state(scene)
    elif was_temporary and not is_temporary and session.is_suspended(scene):
        action = scene.all_actions.get(request.action)
        if action and action.restores_state:
            result, header.notice = load_saved_context(session, scene)
            if request.action == "reset":  # it applies to the user's data, not to the preset's
                result = result.apply_action("reset")
    return result


def _select_data(
    session: Session, scene: Scene[Any], request: CommitRequest, header: ResponseHeader
) -> Context[Any] | None:
    """Return the context after a valid choice in the picker, or None. The previous dataset need not be available."""
    state, key, catalog = _parse_state(scene, request.query), request.value, session.catalog
    if not (isinstance(state, SampleState) and isinstance(key, str)):
        return None
    entry = find_selected_entry(catalog, state)
    try:
        if not key.startswith(UPLOAD_PREFIX):
            context = scene.create_context(select_dataset(state, key), None, catalog.names)
        elif entry and entry is catalog.find_entry(key.removeprefix(UPLOAD_PREFIX)):
            context, header.notice = load_context(catalog, scene, request.query, is_refresh=True)
        else:
            context = select_upload(catalog, scene, state, key.removeprefix(UPLOAD_PREFIX))
    except InputError as error:
        if not key.startswith(UPLOAD_PREFIX):
            return None
        context, _ = load_context_or_fallback(session, scene, request.query)
        header.notice = str(error)
    if state.data == "upload" and not entry and context.upload:
        header.notice = _LINK_MISMATCH_NOTICE
    header.resets_zoom = True
    return context


def _undo_change(
    session: Session, scene: Scene[Any], changed_scene: Scene[Any], query: str, header: ResponseHeader
) -> Context[Any]:
    """Return the context of `scene` after `changed_scene` has returned to `query`."""
    header.resets_zoom = True
    if changed_scene is scene:
        context, header.notice = load_context_or_fallback(session, scene, query)
        if scene.is_temporary(context.state):
            session.suspend_state(scene)
        return context
    with suppress(InputError):
        session.save_state(load_context(session.catalog, changed_scene, query)[0])
    header.notice = f"Undid a change made on the page {changed_scene.title}."
    return load_saved_context(session, scene)[0]


def _resume_link(session: Session, lessons: Mapping[str, Scene[Any]], context: Context[Any]) -> Context[Any] | None:
    """If `context` selects the dataset that an earlier link lacked, restore that link's state and return it."""
    link, catalog = session.saved_state.unresolved_link, session.catalog
    if not (link and context.upload and (scene := lessons.get(link.lesson))):
        return None
    state = _parse_state(scene, link.query)
    if not state or find_selected_entry(catalog, state) is not find_selected_entry(catalog, context.state):
        return None
    try:
        linked_context, _ = load_context(catalog, scene, link.query)
    except InputError:
        return None
    if scene is context.scene:
        return linked_context
    session.save_state(linked_context)
    return load_saved_context(session, context.scene)[0]


def _save_context(session: Session, context: Context[Any], header: ResponseHeader, saves_columns: bool) -> None:
    session.save_state(context)
    header.query = context.query
    if not (context.upload and (entry := find_selected_entry(session.catalog, context.state))):
        return
    header.dataset_id = entry.id
    link = session.saved_state.unresolved_link
    if link and session.catalog.find_entry(dict(parse_qsl(link.query)).get("file", "")) is entry:
        session.set_unresolved_link(None)
        saves_columns = True
    if saves_columns and (columns := serialize_chosen_columns(context, context.upload)) != entry.columns:
        header.columns = columns
