"""Overfitting's fields, and their sliders."""

from dataclasses import dataclass

from ...components.state import SEED_FIELD, LessonState
from ...framework.controls import Slider
from ...framework.fields import IntegerField, NumberField
from ...framework.numbers import format_count, format_number
from ...framework.state import declare_field

MAX_DEGREE, MAX_NOISE, MAX_NOISE_PREDICTORS = 12, 0.7, 50
SIZE_RANGE = (MAX_DEGREE + 1, 200)  # at the minimum, the highest degree interpolates the points


@dataclass(frozen=True, kw_only=True)
class OverfittingState(LessonState):
    seed: int = declare_field(SEED_FIELD, 28)  # a sample whose errors are close to their expected values
    degree: int = declare_field(IntegerField(1, MAX_DEGREE), 11)
    noise: float = declare_field(NumberField(0, MAX_NOISE), 0.4)
    n: int = declare_field(IntegerField(*SIZE_RANGE), 15)
    junk: int = declare_field(IntegerField(0, MAX_NOISE_PREDICTORS), 45, is_cosmetic=True)
    """The number of noise predictors."""


def create_noise_slider(state: OverfittingState) -> Slider:
    return Slider("noise", "Noise", 0, MAX_NOISE, 0.005, state.noise, format_number(state.noise, 0.1), "its SD, σ")


def create_sliders(state: OverfittingState) -> list[Slider]:
    degree, n = state.degree, state.n
    return [
        Slider("degree", "Degree", 1, MAX_DEGREE, 1, degree, format_count(degree), "of the polynomial"),
        create_noise_slider(state),
        Slider("n", "Sample size", *SIZE_RANGE, 1, n, format_count(n), "training points", is_logarithmic=True),
    ]
