"""A Lesson is a Scene with a toolbar and presets. A SampleLesson also works on the selected data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..data.sampling import increment_seed
from ..data.table import Table
from ..framework.fields import IntegerField, validate_field
from ..framework.phrases import Cell
from ..framework.scene import Action, Context, Items, Scene
from ..framework.state import reset_fields
from .presets import Preset, create_preset_actions, render_presets
from .sample import get_sample
from .sample_marks import create_tooltip
from .selection import create_selection_actions
from .sliders import create_slider_actions
from .snippets import create_sample_table
from .state import LessonState, SampleState
from .toolbar import create_settings, render_sample_toolbar


def _reset[S: LessonState](context: Context[S], _: None) -> S:
    return reset_fields(context.state, "shared", "local", "private", "transient")


def _increment_seed[S: LessonState](context: Context[S], _: None) -> S:
    return replace(context.state, seed=increment_seed(context.state.seed))


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson[S: LessonState](Scene[S]):
    render_toolbar: Callable[[Context[S]], Items]  # returns "status", and optionally "data" and "summary"
    presets: Sequence[Preset[S]] = ()

    def create_default_actions(self) -> Mapping[str, Action[S]]:
        return {
            "reset": Action(_reset, resets_zoom=True, restores_state=True),
            "new_sample": Action(_increment_seed, resets_zoom=True),
            **create_preset_actions(self.presets),
        }

    def validate_context(self, context: Context[S]) -> None:
        validate_field("preset", IntegerField(0, len(self.presets)), context.state.preset)

    def is_temporary(self, state: S) -> bool:
        return bool(state.preset)

    def render_shell(self, context: Context[S]) -> Items:
        settings = {"settings": create_settings(context.state)}
        return {**settings, **self.render_toolbar(context), **render_presets(context, self.presets)}


@dataclass(frozen=True, eq=False, kw_only=True)
class SampleLesson[S: SampleState](Lesson[S]):
    render_toolbar: Callable[[Context[S]], Items] = render_sample_toolbar
    create_download: Callable[[Context[S]], Table] = create_sample_table

    def create_default_actions(self) -> Mapping[str, Action[S]]:
        return {
            **super().create_default_actions(),
            **create_selection_actions(),
            **create_slider_actions(),
            "new_sample": Action(
                lambda context, _: replace(_increment_seed(context, None), edits=()), resets_zoom=True
            ),
        }

    def validate_context(self, context: Context[S]) -> None:
        super().validate_context(context)
        get_sample(context)

    def describe_point(self, context: Context[S], index: int) -> list[Cell]:
        return create_tooltip(get_sample(context), index)
