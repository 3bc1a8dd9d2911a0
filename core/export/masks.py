"""Converts Cells to plain text, with "?" for the numbers that Hide has masked.

The readout names here equal the `data-readout` names that core/frontend/views generates.
"""

from itertools import count

from msgspec import Struct

from ..framework.controls import Slider
from ..framework.figures import Figure
from ..framework.marks import Trace
from ..framework.numbers import Readout
from ..framework.phrases import Abbreviation, Cell, Part, Phrase
from ..framework.text import Text


class ItemMask(Struct, frozen=True):
    is_masked: bool = False
    exceptions: frozenset[str] = frozenset()  # names of the readouts for which `is_masked` is inverted

    def format_readout(self, readout: Readout, name: str) -> str:
        return "?" if self.is_masked != (name in self.exceptions) else readout.text

    def format_cell(self, cell: Cell, name_prefix: str, expands_abbreviations: bool = False) -> str:
        """Return `cell` as plain text. Its k-th Readout has the name `<name_prefix>_<k>`."""
        readout_indices = count()

        def format_part(part: Part) -> str:
            if isinstance(part, Readout):
                return self.format_readout(part, f"{name_prefix}_{next(readout_indices)}")
            if isinstance(part, Abbreviation):
                return part.full_text if expands_abbreviations else part.text
            return part

        return "".join(map(format_part, _get_parts(cell)))


type Masks = dict[str, ItemMask]
"""By item name."""


def _get_parts(cell: Cell) -> tuple[Part, ...]:
    return cell.parts if isinstance(cell, Phrase) else (cell,)


def format_slots(text: Text, item_name: str, mask: ItemMask) -> dict[str, str]:
    """Return the plain text of each slot of `text`."""
    return {
        name: mask.format_readout(cell, name)
        if isinstance(cell, Readout)
        else mask.format_cell(cell, f"{item_name}_{name}")
        for name, cell in text.slots.items()
    }


def format_slider(slider: Slider, item_name: str, mask: ItemMask) -> str:
    return f"{slider.label} {mask.format_readout(slider.readout, f'{item_name}_{slider.action}')}"


def format_traces(figure: Figure, item_name: str, mask: ItemMask, expands_abbreviations: bool = False) -> list[Trace]:
    """Return copies of the traces of `figure` whose names and labels are plain text."""
    legend_indices, label_indices = count(), count()

    def format_label(cell: Cell, is_axis: bool) -> str:
        if is_axis or not any(isinstance(part, Readout) for part in _get_parts(cell)):
            return ItemMask().format_cell(cell, "", expands_abbreviations)
        return mask.format_cell(cell, f"{item_name}_label_{next(label_indices)}", expands_abbreviations)

    traces = [dict(trace) for trace in figure.data]
    for trace in traces:
        if trace["name"]:
            name_prefix = f"{item_name}_legend_{next(legend_indices)}"
            trace["name"] = mask.format_cell(trace["name"], name_prefix, expands_abbreviations)
        if "text" in trace:
            trace["text"] = [format_label(cell, trace.get("meta", {}).get("is_axis")) for cell in trace["text"]]
    return traces
