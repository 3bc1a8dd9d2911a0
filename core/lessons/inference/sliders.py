"""The sliders that several sections show."""

from msgspec.structs import replace

from ...components.sample import Sample
from ...framework.controls import Slider
from ...framework.numbers import Readout, format_percent
from .state import LEVEL_RANGE, InferenceState


def format_level(level: float) -> Readout:
    """Format the confidence `level`, a fraction, to the slider's step."""
    return format_percent(level, decimals=1)


def create_level_slider(state: InferenceState, is_disabled: bool = False) -> Slider:
    readout = format_level(state.confidence_level)
    return Slider("level", "Confidence", *LEVEL_RANGE, 0.1, state.level, readout, is_disabled=is_disabled)


def disable_on_real_data(sample: Sample, slider: Slider) -> Slider:
    """Return `slider`, disabled if `sample` is real: moving it would produce altered data, which have no test."""
    return replace(slider, is_disabled=True, hint="set by the data") if sample.kind == "real" else slider
