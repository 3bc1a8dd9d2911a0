"""Inference's own fields and actions."""

from dataclasses import dataclass, replace

from ...components.prediction import PredictionState
from ...components.sample import get_sample
from ...components.selection import discard_edits, select_dataset
from ...components.state import DEFAULT_REACH, SAMPLING_FIELD, SEED_FIELD
from ...data.sampling import increment_seed
from ...framework.fields import IntegerField, NumberField
from ...framework.scene import Context
from ...framework.state import declare_field
from ...stats.permutation import PERMUTATION_COUNT

LEVEL_RANGE = (50, 99.9)  # in percent
MAX_DF = 200  # the end of the slider, which represents ∞
BETA_RANGE, SIGMA_RANGE, SIZE_RANGE = (-0.8, 0.8), (0.3, 1.5), (5, 100)


@dataclass(frozen=True, kw_only=True)
class InferenceState(PredictionState):
    sampling: str = declare_field(SAMPLING_FIELD, "random")  # local, since the other lessons default to "exact"
    level: float = declare_field(NumberField(*LEVEL_RANGE), 95.0, is_cosmetic=True)
    df: float = declare_field(NumberField(1, MAX_DF), 3.0, is_cosmetic=True)
    beta: float = declare_field(NumberField(*BETA_RANGE), 0.0, is_cosmetic=True)
    sigma: float = declare_field(NumberField(*SIGMA_RANGE), 1.0, is_cosmetic=True)
    size: int = declare_field(IntegerField(*SIZE_RANGE), 20, is_cosmetic=True)
    broken: float = declare_field(NumberField(0, 100), 80.0, is_cosmetic=True)
    shuffles: int = declare_field(IntegerField(0, PERMUTATION_COUNT), PERMUTATION_COUNT, is_cosmetic=True)
    simulation_seed: int | None = declare_field(SEED_FIELD, None, is_cosmetic=True)  # None: the value of `seed`

    @property
    def confidence_level(self) -> float:
        """The level of the intervals and bands, as a fraction. Tests use ALPHA instead."""
        return self.level / 100

    @property
    def effective_simulation_seed(self) -> int:
        return self.seed if self.simulation_seed is None else self.simulation_seed


def increment_simulation_seed(context: Context[InferenceState], _: None) -> InferenceState:
    """Return the state with new simulated samples, and the same sample under test."""
    return replace(context.state, simulation_seed=increment_seed(context.state.effective_simulation_seed))


def restore_sample(context: Context[InferenceState], _: None) -> InferenceState:
    """Return the nearest state whose sample allows inference: the unaltered dataset, or a random sample."""
    sample = get_sample(context)
    if sample.is_constructed:
        return select_dataset(context.state, "generated")
    state = replace(discard_edits(context.state), sampling="random")
    return replace(state, slope=None, noise=None, reach=DEFAULT_REACH) if sample.dataset else state
