"""Correlation's own fields and actions, and the results that its sections share."""

from dataclasses import dataclass, replace

import numpy as np

from ...components.editing import move_point
from ...components.sample import get_sample
from ...components.state import POINT_NUMBER_FIELD, SampleState
from ...data.point_model import PointModel
from ...framework.fields import NumberField
from ...framework.scene import Context, cache_per_context
from ...framework.state import declare_field
from ...stats.products import CentredVariable, DeviationProducts

TRANSFORM_RANGE = NumberField(-2, 2)  # of a stretch factor, and of a shift in standard deviations


@dataclass(frozen=True, kw_only=True)
class CorrelationState(SampleState):
    point: int | None = declare_field(POINT_NUMBER_FIELD, None, is_cosmetic=True)  # the selected point, from 1
    shift_x: float = declare_field(TRANSFORM_RANGE, 0.0, is_cosmetic=True)
    shift_y: float = declare_field(TRANSFORM_RANGE, 0.0, is_cosmetic=True)
    stretch_x: float = declare_field(TRANSFORM_RANGE, 1.0, is_cosmetic=True)
    stretch_y: float | None = declare_field(TRANSFORM_RANGE, None, is_cosmetic=True)  # None: 2 if generated, else 1
    standardise: float = declare_field(NumberField(0, 1), 0.0, is_cosmetic=True)  # 0: the data's units; 1: z-scores


@cache_per_context
def get_products(context: Context[CorrelationState]) -> DeviationProducts:
    sample = get_sample(context)
    x = sample.point_model.cache.get_or_create("centred_x", lambda: CentredVariable(sample.x))
    return DeviationProducts(x, CentredVariable(sample.y))


def get_selected_index(context: Context[CorrelationState]) -> int:
    """Return the 0-based index of the selected point."""
    sample = get_sample(context)
    if context.state.point is not None:
        return min(context.state.point, sample.n) - 1
    return sample.point_model.cache.get_or_create("default_index", lambda: _find_default_index(sample.point_model))


def _find_default_index(model: PointModel) -> int:
    """Return the point nearest to z-scores of (1.5, ±1.7), whose rectangle is large enough to label."""
    x, y = CentredVariable(model.x), CentredVariable(model.compute_y(model.slope, model.noise))
    return int(np.argmin((x.z_scores - 1.5) ** 2 + (np.abs(y.z_scores) - 1.7) ** 2))


def move_and_select_point(context: Context[CorrelationState], point: tuple[float, ...]) -> CorrelationState:
    """The action "move", which takes a POINT."""
    return replace(move_point(context, point), point=min(max(int(point[0]) + 1, 1), get_sample(context).n))
