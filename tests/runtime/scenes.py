"""Small scenes that exercise the runtime independently of the lessons."""

from dataclasses import dataclass, replace

from core.errors import InputError
from core.framework.axes import create_axis
from core.framework.fields import NumberField, StringField
from core.framework.figures import create_figure
from core.framework.layout import create_column
from core.framework.scene import Action, Scene, Section
from core.framework.state import State, declare_field
from core.framework.text import create_text


@dataclass(frozen=True, kw_only=True)
class BaseState(State):
    names: str = declare_field(StringField(), "", "setting")
    level: float = declare_field(NumberField(-10, 10), 0.0)


@dataclass(frozen=True, kw_only=True)
class DataState(BaseState):
    data: str = declare_field(StringField(), "", "selection")
    noise: str = declare_field(StringField(), "", "shared")
    guesses: str = declare_field(StringField(), "", "private")
    preset: str = declare_field(StringField(), "", "transient")


@dataclass(frozen=True, kw_only=True)
class SimulationState(BaseState):
    noise: str = declare_field(StringField(), "")


def render_figures(context):
    level = context.state.level
    axes = create_axis("x", (0, 1)), create_axis("y", (level - 1, level + 1))
    return {"expanding": create_figure("", "", *axes, [], expands_y=True), "fixed": create_figure("", "", *axes, [])}


def render_details(context):
    if context.state.level == 8:
        raise InputError("level is 8")
    if context.state.level == 9:
        raise ZeroDivisionError
    return {"detail": create_text("@level", level=str(context.state.level))}


def create_scene(name, state_type=DataState):
    sections = [
        Section("stage", render_figures, create_column("expanding", "fixed")),
        Section("details", render_details, create_column("detail"), "Details", "$x$"),
    ]
    actions = {"reset": Action(lambda context, _: replace(context.state, level=0.0), resets_zoom=True)}
    return Scene(
        name=name,
        title=name,
        heading=name,
        state_type=state_type,
        sections=sections,
        actions=actions,
        create_download=dict,
    )


SCENES = {"a": create_scene("a"), "b": create_scene("b"), "simulation": create_scene("simulation", SimulationState)}
