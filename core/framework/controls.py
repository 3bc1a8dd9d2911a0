"""Sliders, choices and buttons. Each sends its `action` with a value. An action is a scene's own, or a field name."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from .numbers import Readout
from .phrases import abbreviate_names, get_plain_text
from .rounding import compute_decimals


class Slider(Struct, tag="slider", tag_field="kind"):
    action: str
    label: str
    minimum: float
    maximum: float
    step: float
    value: float
    readout: Readout
    hint: str = ""  # shown beside the label
    is_disabled: bool = False
    is_logarithmic: bool = False  # requires a positive minimum


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    full_label: str = ""  # where `label` is truncated


class Choice(Struct, tag="choice", tag_field="kind"):
    action: str
    label: str
    options: Sequence[Option]
    value: str
    is_segmented: bool = False  # adjacent buttons in place of a drop-down list


class IntegerInput(Struct, tag="integer_input", tag_field="kind"):
    action: str
    label: str
    value: int


class Button(Struct, tag="button", tag_field="kind"):
    """The action "open" changes no state: it asks the host for the dialog or download that `value` names."""

    action: str
    label: str
    value: str | float | bool | None = None
    is_pressed: bool | None = None  # None unless the button is a toggle
    is_disabled: bool = False
    is_primary: bool = False
    full_label: str = ""  # where `label` is truncated


type Control = Slider | Choice | IntegerInput | Button


class Controls(Struct, tag="controls", tag_field="kind"):
    controls: Sequence[Control]


def create_toggle(action: str, label: str, is_on: bool) -> Button:
    return Button(action, label, not is_on, is_pressed=is_on)


def create_options(pairs: Iterable[tuple[str, str]]) -> list[Option]:
    """Return an Option for each (value, label) in `pairs`."""
    return [Option(value, label) for value, label in pairs]


def create_name_options(names: Iterable[str], max_length: int = 26) -> list[Option]:
    """Return an Option for each of a user's `names`, with distinct labels of at most `max_length` characters."""
    labels = abbreviate_names(tuple(names), max_length)
    return [Option(name, get_plain_text(label), "" if label == name else name) for name, label in labels.items()]


class SliderRange(NamedTuple):
    minimum: float
    maximum: float
    step: float

    def clamp_value(self, value: float) -> float:
        return min(max(value, self.minimum), self.maximum)

    def snap_value(self, value: float, extra_decimals: int = 0) -> float:
        """Return `value` rounded to the step, or to `extra_decimals` more decimals, and clamped."""
        return self.clamp_value(round(value, extra_decimals - round(math.log10(self.step))))


def create_slider_range(centre: float, half_width: float, scale: float) -> SliderRange:
    """Return a range that covers `centre` ± `half_width`, whose step is the third significant digit of `scale`."""
    decimals = compute_decimals(scale)
    step = 10.0**-decimals
    low, high = math.floor((centre - half_width) / step + 1e-6), math.ceil((centre + half_width) / step - 1e-6)
    return SliderRange(round(low * step, decimals), round(high * step, decimals), step)
