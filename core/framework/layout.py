"""Where a section's items go. A string is the slot of the item of that name. On a phone, every row stacks."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

type Style = Literal["", "card", "spread", "centred", "card centred", "with-datasets"]
"""With "with-datasets" on the root of a first section, the host surrounds it with the user's datasets and table."""


class Container(Struct, frozen=True):
    direction: Literal["row", "column"]
    children: tuple[Container | str, ...]
    grow: float
    height: float
    style: Style

    def iterate_slots(self) -> Iterator[str]:
        for child in self.children:
            yield from [child] if isinstance(child, str) else child.iterate_slots()


def create_row(*children: Container | str, grow: float = 1, height: float = 0, style: Style = "") -> Container:
    """Return `children` side by side. Figures grow, while text and controls fit their content.

    `grow` is the container's share of its parent, and 0 fits the content. `height`, in em, replaces `grow`.
    """
    return Container("row", children, 0 if height else grow, height, style)


def create_column(*children: Container | str, grow: float = 1, height: float = 0, style: Style = "") -> Container:
    """Return `children` stacked. The parameters are those of `create_row`."""
    return Container("column", children, 0 if height else grow, height, style)


def create_card(*children: Container | str, grow: float = 1, height: float = 0) -> Container:
    """Return a column on a filled background."""
    return create_column(*children, grow=grow, height=height, style="card")
