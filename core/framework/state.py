"""A scene's state: a frozen dataclass whose attributes are its link fields."""

import dataclasses
import math
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, cast

from .fields import Field

type Scope = Literal["setting", "selection", "shared", "local", "private", "transient"]
"""How long a field's value lives.

- setting: follows the user to every scene, and survives Reset.
- selection: identifies the data; follows the user to every scene that has the field, and survives Reset.
- shared: follows the user to every scene that has the field, until the selection changes.
- local: belongs to one scene, and is restored on return while the selection is unchanged.
- private: local, and omitted from share links.
- transient: belongs to one scene, and is not restored on return.
"""


class FieldDeclaration(NamedTuple):
    field: Field[Any]
    default: Any
    scope: Scope
    is_cosmetic: bool


@dataclasses.dataclass(frozen=True, kw_only=True)
class State:
    """Base class. Subclasses are frozen, keyword-only dataclasses that define each attribute with `declare_field`."""


def declare_field[T, D](field: Field[T], default: D, scope: Scope = "local", is_cosmetic: bool = False) -> T | D:
    """Define an attribute of a State. Its name and `default` become part of the link format.

    `is_cosmetic` marks a field that no preset's text depends on, such as a viewing angle.
    """
    declaration = FieldDeclaration(field, default, scope, is_cosmetic)
    return cast(T | D, dataclasses.field(default=default, metadata={"declaration": declaration}))


def get_declarations(state_type: type[State]) -> Mapping[str, FieldDeclaration]:
    """Return the fields of `state_type` by name, base classes first."""
    return _read_declarations(cast(type, state_type))  # mypy does not see that a dataclass type is hashable


@cache
def _read_declarations(state_type: type) -> Mapping[str, FieldDeclaration]:
    return {field.name: field.metadata["declaration"] for field in dataclasses.fields(state_type)}


def reset_fields[S: State](state: S, *scopes: Scope) -> S:
    """Return `state` with every field of `scopes` at its default."""
    declarations = get_declarations(type(state))
    return dataclasses.replace(state, **{name: d.default for name, d in declarations.items() if d.scope in scopes})


def are_equivalent[S: State](first: S, second: S) -> bool:
    """Return whether two states differ only in cosmetic fields and in floating-point rounding."""
    for name, declaration in get_declarations(type(first)).items():
        a, b = getattr(first, name), getattr(second, name)
        if not (a == b or declaration.is_cosmetic or _are_close_floats(a, b)):
            return False
    return True


def _are_close_floats(a: object, b: object) -> bool:
    return isinstance(a, float) and isinstance(b, float) and math.isclose(a, b, rel_tol=1e-12)
