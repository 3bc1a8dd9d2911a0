"""The state that the frames of one drag share."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from ..framework.axes import Range
from ..framework.figures import Figure
from ..framework.scene import Context, Item


class Gesture:
    """One drag. `context` is the state at the press."""

    def __init__(self, gesture_id: int, context: Context[Any]) -> None:
        self.id = gesture_id
        self.context = context
        self._y_ranges: dict[str, Range] = {}

    def widen_y_ranges(self, items: Mapping[str, Item], section_names: Collection[str]) -> dict[str, Item]:
        """Return `items`, rendered from `section_names`, with the y range of each `expands_y` figure widened.

        The range becomes its union with that figure's range at the press and in every earlier frame of the gesture.
        """
        figures = _find_expanding_figures(items)
        if not figures.keys() <= self._y_ranges.keys():
            at_press = _find_expanding_figures(self.context.render(section_names))
            self._y_ranges = {name: _get_y_range(figure) for name, figure in at_press.items()} | self._y_ranges
        for name, figure in figures.items():
            bounds = (*_get_y_range(figure), *self._y_ranges.get(name, ()))
            self._y_ranges[name] = y_range = min(bounds), max(bounds)
            y_axis = figure.layout["yaxis"] | {"range": list(y_range)}
            figures[name] = replace(figure, layout=figure.layout | {"yaxis": y_axis})
        return {**items, **figures}


def _find_expanding_figures(items: Mapping[str, Item]) -> dict[str, Figure]:
    return {name: item for name, item in items.items() if isinstance(item, Figure) and item.expands_y}


def _get_y_range(figure: Figure) -> Range:
    low, high = figure.layout["yaxis"]["range"]
    return low, high
