"""The state that lessons share. docs/links.md describes each field."""

from dataclasses import dataclass
from typing import Any

from ..data.builtin import BUILTIN_METADATA
from ..data.edits import MAX_EDITS, Edit
from ..data.generator import MAX_POINTS, SHAPES
from ..data.packed import MAX_PACKED_LENGTH
from ..data.sampling import MAX_SEED
from ..data.selection import TRANSFORMS
from ..framework.fields import (
    ANY_NUMBER,
    BooleanField,
    EnumField,
    Field,
    IntegerField,
    NumberField,
    NumberListField,
    StringField,
)
from ..framework.state import State, declare_field
from .sum_names import SUM_NAMES, SumNames

DEFAULT_REACH = 1.5  # the range of the Noise and Slope sliders, in standard deviations of the original data

SEED_FIELD = IntegerField(0, MAX_SEED)
SAMPLE_SIZE_FIELD = IntegerField(2, MAX_POINTS)
POINT_NUMBER_FIELD = IntegerField(1, 10_000_000)
DATA_FIELD = EnumField(("generated", "upload", "link", *BUILTIN_METADATA))
TRANSFORM_FIELD = EnumField(TRANSFORMS)
SHAPE_FIELD = EnumField(SHAPES)
SAMPLING_FIELD = EnumField(("exact", "random"))


class EditListField(Field[tuple[Edit, ...]]):
    """Edits joined by "~". Each is a letter and then point_x_y, with _slope_noise if the sliders had moved."""

    def validate(self, value: Any) -> tuple[Edit, ...]:
        raise ValueError("a list of edits")  # only the editing actions and links create them

    def parse(self, text: str) -> tuple[Edit, ...]:
        steps = text.split("~") if text else []
        if len(steps) > MAX_EDITS or any(step[:1] not in ("m", "a", "d") for step in steps):
            raise ValueError(f"a list of at most {MAX_EDITS} edits")
        return tuple(map(self._parse_edit, steps))

    def _parse_edit(self, text: str) -> Edit:
        point, x, y, slope, noise = (*text[1:].split("_"), "", "", "", "")[:5]
        sliders = (ANY_NUMBER.validate(number) if number else None for number in (slope, noise))
        point_index = IntegerField(0, POINT_NUMBER_FIELD.maximum).validate(point)
        return Edit(text[0], point_index, ANY_NUMBER.validate(x), ANY_NUMBER.validate(y), *sliders)

    def serialize(self, value: tuple[Edit, ...]) -> str:
        return "~".join(
            edit.kind
            + "_".join("" if number is None else ANY_NUMBER.serialize(number) for number in edit[1:]).rstrip("_")
            for edit in value
        )


@dataclass(frozen=True, kw_only=True)
class LessonState(State):
    """The fields of every lesson."""

    names: str = declare_field(EnumField(SUM_NAMES), "explained", "setting", is_cosmetic=True)
    seed: int = declare_field(SEED_FIELD, 1)
    preset: int = declare_field(IntegerField(0, 99), 0, "transient", is_cosmetic=True)  # from 1; 0 for none
    answer: bool = declare_field(BooleanField(), False, "transient", is_cosmetic=True)

    @property
    def sum_names(self) -> SumNames:
        return SUM_NAMES[self.names]

    @property
    def is_question_open(self) -> bool:
        """Whether a preset awaits a prediction. A lesson then omits whatever would reveal the answer."""
        return bool(self.preset) and not self.answer


@dataclass(frozen=True, kw_only=True)
class SampleState(LessonState):
    """The fields of a lesson on the selected data."""

    data: str = declare_field(DATA_FIELD, "generated", "selection")
    file: str = declare_field(StringField(16), "", "selection")
    x: str = declare_field(StringField(), "", "selection")
    y: str = declare_field(StringField(), "", "selection")
    x_as: str = declare_field(TRANSFORM_FIELD, "none", "selection")
    y_as: str = declare_field(TRANSFORM_FIELD, "none", "selection")
    group: str = declare_field(StringField(), "", "selection")
    table: str = declare_field(StringField(MAX_PACKED_LENGTH), "", "selection")

    n: int = declare_field(SAMPLE_SIZE_FIELD, 60, "shared")
    shape: str = declare_field(SHAPE_FIELD, "line", "shared")
    sampling: str = declare_field(SAMPLING_FIELD, "exact", "shared")
    seed: int = declare_field(SEED_FIELD, 1, "shared")
    mean_x: float = declare_field(NumberField(-1000, 1000), 1.0, "shared")
    mean_y: float = declare_field(NumberField(-1000, 1000), 2.7, "shared")

    slope: float | None = declare_field(ANY_NUMBER, None, "shared")  # None: the data's own
    noise: float | None = declare_field(NumberField(minimum=0), None, "shared")
    reach: float = declare_field(NumberField(DEFAULT_REACH, 1e15), DEFAULT_REACH, "shared", is_cosmetic=True)
    edits: tuple[Edit, ...] = declare_field(EditListField(), (), "shared")
    view: tuple[float, ...] = declare_field(NumberListField(4, 4), (), "shared", is_cosmetic=True)
