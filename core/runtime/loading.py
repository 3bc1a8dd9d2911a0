"""Turns a query into a context, with the user's dataset that the query selects."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..components.sample import get_sample
from ..components.selection import reset_adjustments, reset_alterations, select_dataset
from ..components.state import SampleState
from ..data.dataset import Dataset
from ..data.selection import TRANSFORMS, ColumnSelection
from ..errors import InputError
from ..framework.links import parse_query, serialize_state
from ..framework.scene import Context, Scene
from ..framework.state import State
from ..strings import join_quoted, quote_text
from .catalog import Catalog, DatasetEntry, is_same_fingerprint
from .session import Session

_ALTERATIONS_NOTICE = "The data have changed since this view was made, so its sliders and edited points were reset."


class MissingDataError(InputError):
    """`query` selects a dataset that is unusable (`entry`), or that the browser does not have (`entry` is None)."""

    def __init__(self, query: str, state: SampleState, entry: DatasetEntry | None) -> None:
        self.query, self.entry = query, entry
        if entry:
            super().__init__(f"{quote_text(entry.name)} cannot be shown as it is now.")
            self.remedy = f"{entry.problem} Change it on the Data page, or choose other data."
        else:
            super().__init__("This link was made with an uploaded file, which is not here.")
            columns = f" It has the columns {join_quoted([state.x, state.y])}." if state.x and state.y else ""
            self.remedy = f"Upload that file again, and this view returns.{columns}"


def find_selected_entry(catalog: Catalog, state: State) -> DatasetEntry | None:
    return catalog.find_entry(state.file) if isinstance(state, SampleState) and state.data == "upload" else None


def load_context(catalog: Catalog, scene: Scene[Any], query: str, is_refresh: bool = False) -> tuple[Context[Any], str]:
    """Return the context of `query`, and a notice if part of `query` no longer applies to its dataset.

    A query from before a correction or a re-read gives the current revision, and keeps its columns if they are valid.
    With `is_refresh`, the user is looking at that dataset, so only the columns that they chose are kept.

    Raises MissingDataError, DatasetNotLoadedError, or InputError if `query` is invalid.
    """
    state = parse_query(scene.state_type, query)
    if not (isinstance(state, SampleState) and state.data == "upload"):
        return scene.create_context(state, None, catalog.names), ""
    if not (entry := catalog.find_entry(state.file)) or entry.problem:
        raise MissingDataError(query, state, entry)
    upload = catalog.load_dataset(entry)
    is_changed = not is_same_fingerprint(state.file, upload.fingerprint)
    state = replace(state, file=upload.fingerprint)
    if not is_changed:
        try:
            return scene.create_context(state, upload, catalog.names), ""
        except InputError:
            if not is_refresh:  # otherwise a text column has changed, which the fingerprint does not cover
                raise
    notice = _ALTERATIONS_NOTICE if state.edits or (state.slope, state.noise) != (None, None) else ""
    state = reset_alterations(state)
    on_chosen_columns = replace(state, **_get_chosen_columns(entry, upload)._asdict())
    for candidate in [on_chosen_columns] if is_refresh else [state, on_chosen_columns]:
        with suppress(InputError):
            return scene.create_context(candidate, upload, catalog.names), notice
    return scene.create_context(reset_adjustments(on_chosen_columns), upload, catalog.names), notice


def load_saved_context(session: Session, scene: Scene[Any]) -> tuple[Context[Any], str]:
    """Return `load_context` of the saved state, or of the default state if the saved one is invalid or was removed."""
    try:
        return load_context(session.catalog, scene, session.get_saved_query(scene))
    except InputError as error:
        if isinstance(error, MissingDataError) and error.entry:
            raise
        return load_context(session.catalog, scene, "")


def load_context_or_fallback(
    session: Session, scene: Scene[Any], query: str, is_refresh: bool = False
) -> tuple[Context[Any], str]:
    """Return `load_context` of `query`. If `query` is invalid, return the saved state and a notice with the cause."""
    try:
        return load_context(session.catalog, scene, query, is_refresh)
    except MissingDataError:
        raise
    except InputError as error:
        context, _ = load_saved_context(session, scene)
        fallback = "the data chosen before" if "data" in serialize_state(context.state) else "generated data"
        return context, f"This view cannot be shown. {error} Showing {fallback} instead."


def select_upload(catalog: Catalog, scene: Scene[Any], state: SampleState, file_key: str) -> Context[Any]:
    """Return the context of `state` on the dataset `file_key`, with the columns that the user last chose for it.

    Raises DatasetNotLoadedError, or InputError if there is no such usable dataset.
    """
    if not (entry := catalog.find_entry(file_key)) or entry.problem:
        raise InputError("Those data are no longer here. Upload them again.")
    upload = catalog.load_dataset(entry)
    state = replace(select_dataset(state, "upload", upload), **_get_chosen_columns(entry, upload)._asdict())
    return scene.create_context(state, upload, catalog.names)


def serialize_chosen_columns(context: Context[SampleState], upload: Dataset) -> str:
    """Return the value of `DatasetEntry.columns`. It omits the defaults, which a re-read may improve."""
    selection, defaults = get_sample(context).selection, upload.default_columns
    chosen = selection._asdict()
    if selection.group == defaults.group:
        del chosen["group"]
    if selection[:4] == defaults[:4]:
        chosen = {name: text for name, text in chosen.items() if name == "group"}
    return urlencode(chosen)


def _get_chosen_columns(entry: DatasetEntry, upload: Dataset) -> ColumnSelection:
    """Return the default columns of `upload`, overridden by those of `entry.columns` that are valid."""
    chosen, columns = dict(parse_qsl(entry.columns, keep_blank_values=True)), upload.default_columns
    for names in ("x", "y"), ("x_as",), ("y_as",), ("group",):
        candidate = columns._replace(**{name: chosen[name] for name in names if name in chosen})
        if candidate != columns and {candidate.x_as, candidate.y_as} <= TRANSFORMS.keys():
            try:
                upload.get_points(candidate)
            except InputError:
                if "x" in names:  # the transforms were chosen for those columns
                    chosen = {name: text for name, text in chosen.items() if name == "group"}
            else:
                columns = candidate
    return columns
