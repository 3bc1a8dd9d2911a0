"""One tab's datasets, and the state that follows its user from lesson to lesson. The browser stores both."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..framework.links import build_query, serialize_state
from ..framework.scene import Context, Scene
from ..framework.state import Scope, get_declarations
from .catalog import Catalog, DatasetEntry, DatasetLoader

type Parameters = dict[str, str]
"""Link text by field name. A field at its default is absent."""


class Link(Struct, frozen=True):
    lesson: str
    query: str


class _LocalState(Struct, frozen=True, omit_defaults=True):
    selection: Parameters = {}  # at the time of saving
    parameters: Parameters = {}
    is_suspended: bool = False  # a temporary state, such as a preset, has replaced this one on screen


class SavedState(Struct, frozen=True, omit_defaults=True):
    """Link parameters, grouped by `Scope`."""

    settings: Parameters = {}
    selection: Parameters = {}
    shared: Parameters = {}
    local: dict[str, _LocalState] = {}  # by lesson name
    unresolved_link: Link | None = None  # the latest link whose dataset the browser does not have


class Session:
    """`load_dataset` returns the host's copy of a dataset. Without it, the session has no datasets."""

    def __init__(self, load_dataset: DatasetLoader = lambda _: None) -> None:
        self.catalog = Catalog((), load_dataset)
        self.saved_state = SavedState()
        self._load_dataset = load_dataset

    def synchronize(self, datasets: Sequence[DatasetEntry], saved_state: str | None) -> None:
        """Apply a SyncRequest. A `saved_state` that cannot be decoded counts as empty."""
        self.catalog = Catalog(datasets, self._load_dataset)
        if saved_state is not None:
            try:
                self.saved_state = msgspec.json.decode(saved_state, type=SavedState)
            except msgspec.DecodeError, RecursionError:
                self.saved_state = SavedState()

    def encode_saved_state(self) -> str:
        return msgspec.json.encode(self.saved_state).decode()

    def save_state(self, context: Context[Any]) -> None:
        """Store each field of `context.state` according to its scope. Of a temporary state, store only settings."""
        scene, saved = context.scene, self.saved_state
        parameters = serialize_state(context.state)

        def merge_scope(previous: Parameters, scope: Scope) -> Parameters:
            names = _get_field_names(scene, scope)
            retained = {name: text for name, text in previous.items() if name not in names}
            return retained | _filter_parameters(parameters, scene, scope)

        self.saved_state = replace(saved, settings=merge_scope(saved.settings, "setting"))
        if scene.is_temporary(context.state):
            return
        selection = merge_scope(saved.selection, "selection")
        local = _LocalState(
            _filter_parameters(selection, scene, "selection"), _filter_parameters(parameters, scene, "local", "private")
        )
        self.saved_state = replace(
            self.saved_state,
            selection=selection,
            shared=merge_scope(saved.shared if selection == saved.selection else {}, "shared"),
            local={**saved.local, scene.name: local},
        )

    def get_saved_query(self, scene: Scene[Any]) -> str:
        """Return the state in which the user left `scene`, updated with what they have since chosen elsewhere."""
        saved = self.saved_state
        selection = _filter_parameters(saved.selection, scene, "selection")
        local = saved.local.get(scene.name, _LocalState())
        is_same_selection = self._identify_selection(local.selection) == self._identify_selection(selection)
        return build_query(
            _filter_parameters(saved.settings, scene, "setting")
            | selection
            | _filter_parameters(saved.shared, scene, "shared")
            | (local.parameters if is_same_selection else {})
        )

    def suspend_state(self, scene: Scene[Any]) -> None:
        """Record that a temporary state has replaced the saved state of `scene`, if it has one."""
        saved = self.saved_state
        if local := saved.local.get(scene.name):
            self.saved_state = replace(saved, local={**saved.local, scene.name: replace(local, is_suspended=True)})

    def is_suspended(self, scene: Scene[Any]) -> bool:
        return self.saved_state.local.get(scene.name, _LocalState()).is_suspended

    def set_unresolved_link(self, link: Link | None) -> None:
        self.saved_state = replace(self.saved_state, unresolved_link=link)

    def _identify_selection(self, selection: Parameters) -> Parameters:
        """Return `selection` with the dataset's id as `file`, so that it is equal before and after a correction."""
        entry = self.catalog.find_entry(selection.get("file", ""))
        return selection | {"file": entry.id} if entry else selection


def _get_field_names(scene: Scene[Any], *scopes: Scope) -> set[str]:
    return {name for name, declaration in get_declarations(scene.state_type).items() if declaration.scope in scopes}


def _filter_parameters(parameters: Parameters, scene: Scene[Any], *scopes: Scope) -> dict[str, str]:
    """Return those of `parameters` that `scene` declares with one of `scopes`."""
    names = _get_field_names(scene, *scopes)
    return {name: text for name, text in parameters.items() if name in names}
