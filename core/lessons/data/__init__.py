"""Data: the selected columns as a scatter plot, with a line for each group beside the line for all points."""

from dataclasses import replace

from ...components.lesson import SampleLesson
from ...components.sample import get_sample
from ...components.selection import reset_adjustments
from ...components.state import SampleState
from ...errors import InputError
from ...framework.scene import Action, Context
from . import stage


def _swap_columns(context: Context[SampleState], _: None) -> SampleState:
    sample = get_sample(context)
    if not sample.dataset:
        raise InputError("Generated data have their x and y fixed. Choose real data first.")
    x, y, x_as, y_as, _group = sample.selection
    return replace(reset_adjustments(context.state), x=y, y=x, x_as=y_as, y_as=x_as)


LESSON = SampleLesson[SampleState](
    name="data",
    title="Data",
    heading="Which data?",
    state_type=SampleState,
    sections=[stage.SECTION],
    actions={"swap": Action(_swap_columns, resets_zoom=True)},
    fills_screen=False,
)
