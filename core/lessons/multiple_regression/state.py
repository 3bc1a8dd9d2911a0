"""Multiple regression's own fields."""

from dataclasses import dataclass

from ...components.state import SampleState
from ...framework.fields import BooleanField, NumberField, StringListField
from ...framework.state import declare_field

MAX_PREDICTORS = 30
MAX_SIGMA = 2.0
MAX_TILT = 80
MAX_SLOPE_OFFSET = 2.0

_SLOPE_OFFSET_FIELD = NumberField(-MAX_SLOPE_OFFSET, MAX_SLOPE_OFFSET)


@dataclass(frozen=True, kw_only=True)
class MultipleRegressionState(SampleState):
    predictors: tuple[str, ...] = declare_field(StringListField(MAX_PREDICTORS), ())
    """Column names in order of entry. If none is available in the data, the defaults apply."""
    rho: float = declare_field(NumberField(-1, 1), 0.3)
    sigma: float = declare_field(NumberField(0, MAX_SIGMA), 0.9)
    turn: float = declare_field(NumberField(-180, 180), -30.0, is_cosmetic=True)
    tilt: float = declare_field(NumberField(0, MAX_TILT), 16.0, is_cosmetic=True)
    nudge1: float = declare_field(_SLOPE_OFFSET_FIELD, -0.8, is_cosmetic=True)
    """The offset of the user's first slope from the fitted one, in SDs of y per SD of its term."""
    nudge2: float = declare_field(_SLOPE_OFFSET_FIELD, 0.5, is_cosmetic=True)
    omit: bool = declare_field(BooleanField(), False, is_cosmetic=True)
    """Whether the section on errors omits x2 from its model."""
