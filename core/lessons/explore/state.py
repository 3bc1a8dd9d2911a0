"""Explore's own fields and actions."""

import math
from dataclasses import dataclass, replace

from ...components.prediction import PredictionState
from ...components.sample import get_sample
from ...framework.fields import EnumField, NumberListField
from ...framework.scene import Context
from ...framework.state import declare_field

TOOLS = {"move": "Move", "add": "Add", "delete": "Delete"}


@dataclass(frozen=True, kw_only=True)
class ExploreState(PredictionState):
    tool: str = declare_field(EnumField(TOOLS), "move", is_cosmetic=True)
    pinned: tuple[float, ...] = declare_field(NumberListField(2, 3), (), is_cosmetic=True)
    """The intercept, the slope and, where it is defined, the r of the pinned line."""


def toggle_pin(context: Context[ExploreState], _: None = None) -> ExploreState:
    if context.state.pinned:
        return replace(context.state, pinned=())
    model = get_sample(context).model
    return replace(context.state, pinned=tuple(v for v in (model.intercept, model.slope, model.r) if not math.isnan(v)))
