"""The fields of R²."""

from dataclasses import dataclass

from ...components.state import POINT_NUMBER_FIELD, SampleState
from ...framework.fields import ANY_NUMBER
from ...framework.state import declare_field


@dataclass(frozen=True, kw_only=True)
class RSquaredState(SampleState):
    point: int | None = declare_field(POINT_NUMBER_FIELD, None, is_cosmetic=True)  # from 1; None: chosen automatically
    your_slope: float | None = declare_field(ANY_NUMBER, None, is_cosmetic=True)  # None: the least-squares slope
