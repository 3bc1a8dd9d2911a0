"""A Scene maps a state to items (figures, text and controls), and defines the actions that change that state."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Final, cast

from ..data.dataset import Dataset
from ..data.table import Table
from ..errors import InputError
from ..strings import quote_text
from .controls import Controls
from .fields import Field, validate_field
from .figures import Figure
from .layout import Container
from .links import build_query, parse_query, serialize_state
from .phrases import Cell
from .state import State, get_declarations
from .text import Text, create_text

type Item = Figure | Text | Controls
type Items = Mapping[str, Item]

SHELL_SLOTS = frozenset({"status", "summary", "data", "tools", "settings", "prompt", "presets"})
"""The slots around the first section, which every page has."""


class Context[S: State]:
    """One state of one scene.

    `upload` is the user's dataset that `state` selects, if any. `upload_names` has the name of each of the user's
    usable datasets, by its value of the link field `file`.
    """

    def __init__(
        self, scene: Scene[Any], state: S, upload: Dataset | None = None, upload_names: Mapping[str, str] | None = None
    ) -> None:
        self.scene: Final = scene
        self.state: Final = state
        self.upload: Final = upload
        self.upload_names: Final = upload_names or {}
        self._cache: dict[object, Any] = {}

    @property
    def query(self) -> str:
        return build_query(serialize_state(self.state))

    def get_cached[T](self, compute: Callable[[Context[S]], T]) -> T:
        """Return `compute(self)`, computed once. The result must not refer to the context: that would be a cycle."""
        if compute not in self._cache:
            self._cache[compute] = compute(self)
        return cast(T, self._cache[compute])

    def with_state[T: State](self, state: T) -> Context[T]:
        """Return the context of `state`. Raises InputError if the scene rejects it."""
        return self.scene.create_context(state, self.upload, self.upload_names)

    def apply_action(self, name: str, value: object = None) -> Context[S]:
        """Return the context after the action `name`, or else after setting the field `name`.

        Raises InputError if `name` is unknown or `value` is invalid.
        """
        if action := self.scene.all_actions.get(name):
            argument = validate_field(name, action.parameter, value) if action.parameter else None
            return self.with_state(action.apply(self, argument))
        if declaration := get_declarations(type(self.state)).get(name):
            return self.with_state(replace(self.state, **{name: validate_field(name, declaration.field, value)}))
        raise InputError(f"This page has no control called {quote_text(name)}.")

    def render(self, section_names: Collection[str] | None = None) -> dict[str, Item]:
        """Return the shell's items and those of `section_names` (default: all sections).

        Each section adds the item "error/<section>", whose slot holds the message of the InputError that it raised, if
        any. Raises LookupError if a section returns an item that has no slot in its layout.
        """
        items = dict(self.scene.render_shell(self))
        for section in self.scene.sections:
            if section_names is None or section.name in section_names:
                try:
                    section_items, message = section.render(self), ""
                except InputError as error:
                    section_items, message = {}, str(error)
                if unplaced := section_items.keys() - section.slots:
                    raise LookupError(f"Section {section.name!r} has no layout slot for items {sorted(unplaced)}")
                items |= {**section_items, f"error/{section.name}": create_text("@message", message=message)}
        return items


def cache_per_context[S: State, T](compute: Callable[[Context[S]], T]) -> Callable[[Context[S]], T]:
    """Decorate a function of a context, so that the sections of one frame share its result."""

    @wraps(compute)
    def get_result(context: Context[S]) -> T:
        return context.get_cached(compute)

    return get_result


@dataclass(frozen=True)
class Action[S: State]:
    """`apply(context, value)` returns the new state. Every step of a drag starts from the state at the press."""

    apply: Callable[[Context[S], Any], S]
    parameter: Field[Any] | None = None  # validates `value`; without it, `value` is None
    resets_zoom: bool = False  # the action replaces the picture, so the browser discards its zoom
    restores_state: bool = False  # if it ends a temporary state, the runtime returns to the state before that one


@dataclass(frozen=True)
class Section[S: State]:
    name: str
    render: Callable[[Context[S]], Items]
    layout: Container
    title: str = ""
    introduction: str = ""  # a text template without slots
    is_collapsed: bool = False
    export_status: str = ""  # for a section that ignores the selected data: replaces the status line in exports

    @cached_property
    def slots(self) -> frozenset[str]:
        return SHELL_SLOTS | set(self.layout.iterate_slots())


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene[S: State]:
    name: str  # the page's URL path
    title: str  # in the navigation
    heading: str
    state_type: type[S]
    sections: Sequence[Section[S]]
    actions: Mapping[str, Action[S]] = field(default_factory=dict)
    create_download: Callable[[Context[S]], Table]
    create_snippet: Callable[[Context[S]], str] | None = None  # Python source that reads the download as data.csv
    fills_screen: bool = True  # the first section takes the remaining height of the window

    @cached_property
    def all_actions(self) -> Mapping[str, Action[S]]:
        return {**self.create_default_actions(), **self.actions}

    def parse_state(self, query: str = "", upload: Dataset | None = None) -> Context[S]:
        """Return the context of a link's `query`. Raises InputError if a value is invalid."""
        return self.create_context(parse_query(self.state_type, query), upload)

    def create_context(
        self, state: S, upload: Dataset | None = None, upload_names: Mapping[str, str] | None = None
    ) -> Context[S]:
        """Return the context of `state`. Raises InputError if its fields are inconsistent."""
        context = Context(self, state, upload, upload_names)
        self.validate_context(context)
        return context

    def create_default_actions(self) -> Mapping[str, Action[S]]:
        """Return the actions that a subclass gives all its scenes. `actions` override them."""
        return {}

    def validate_context(self, context: Context[S]) -> None:
        """Raise InputError if fields that are valid one by one are invalid together."""

    def is_temporary(self, state: S) -> bool:
        """Return whether `state` is shown in place of the user's own, which it must not overwrite."""
        return False

    def render_shell(self, context: Context[S]) -> Items:
        """Return the items for SHELL_SLOTS. They are part of every frame."""
        return {}

    def describe_point(self, context: Context[S], index: int) -> list[Cell]:
        """Return the tooltip lines for point `index` of a trace whose meta has "hover"."""
        return []
