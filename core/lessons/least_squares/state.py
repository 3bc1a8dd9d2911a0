"""The fields of Least squares."""

from dataclasses import dataclass

from ...components.state import SampleState
from ...framework.fields import ANY_NUMBER, BooleanField, NumberListField
from ...framework.state import declare_field


@dataclass(frozen=True, kw_only=True)
class LeastSquaresState(SampleState):
    your_height: float | None = declare_field(ANY_NUMBER, None)  # None: 0.6 standard deviations above ȳ
    your_slope: float = declare_field(ANY_NUMBER, 0.0)
    best: bool = declare_field(BooleanField(), False)
    fine: tuple[float, ...] = declare_field(NumberListField(3, 3), (), is_cosmetic=True)
    """The height, slope and root mean square residual of the line that the narrowed slider ranges are centred on."""
