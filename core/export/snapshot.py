"""How the browser displays one section."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from ..errors import InputError
from ..framework.fields import MAX_MAGNITUDE
from ..framework.scene import Scene, Section
from ..strings import quote_text
from .masks import ItemMask, Masks

type _Pixels = Annotated[float, Meta(ge=-1e6, le=1e6)]
type _Coordinate = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]


class Rectangle(NamedTuple):
    left: _Pixels
    top: _Pixels
    width: _Pixels
    height: _Pixels


class SectionSnapshot(Struct):
    """The mappings are keyed by item name. An item without a rectangle is not displayed."""

    section: str
    rectangles: dict[str, Rectangle] = {}  # relative to the section's body
    zooms: dict[str, tuple[_Coordinate, _Coordinate, _Coordinate, _Coordinate]] = {}  # x range, then y range
    masks: Masks = {}

    def get_mask(self, item_name: str) -> ItemMask:
        return self.masks.get(item_name, ItemMask())

    def get_section(self, scene: Scene[Any]) -> Section[Any]:
        """Raises InputError if `scene` has no section of that name."""
        for section in scene.sections:
            if section.name == self.section:
                return section
        raise InputError(f"The page {quote_text(scene.name)} has no section {quote_text(self.section)}.")

    def get_title(self, scene: Scene[Any]) -> str:
        return self.get_section(scene).title or scene.heading
