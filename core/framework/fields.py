"""Field types. Each validates a value from the browser, and parses and serializes it in a link."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec

from ..errors import InputError
from ..strings import quote_text

MAX_MAGNITUDE = 1e150  # its square is still finite


class Field[T](ABC):
    @abstractmethod
    def validate(self, value: Any) -> T:
        """Return `value` as the state stores it. Raises ValueError whose message describes the expected value."""

    def parse(self, text: str) -> T:
        """Return the value of `text` from a link. Raises ValueError as `validate` does."""
        return self.validate(text)

    def serialize(self, value: T) -> str:
        """Return the text that `parse` maps back to `value`."""
        return str(value)


def validate_field[T](name: str, field: Field[T], value: object) -> T:
    """Return `value`, which is link text or a JSON value, as `field` stores it. Raises InputError naming `name`."""
    try:
        return field.parse(value) if isinstance(value, str) else field.validate(value)
    except ValueError as error:
        raise InputError(f"“{name}” must be {error}, not {quote_text(str(value))}.") from error


def _convert_to_float(value: Any) -> float:
    try:
        return float(value)
    except TypeError, ValueError, OverflowError:
        return math.nan


@dataclass(frozen=True)
class NumberField(Field[float]):
    minimum: float = -MAX_MAGNITUDE
    maximum: float = MAX_MAGNITUDE

    def validate(self, value: Any) -> float:
        number = _convert_to_float(value)
        if not self.minimum <= number <= self.maximum:
            raise ValueError(f"a number from {self.minimum:,.12g} to {self.maximum:,.12g}")
        return number + 0.0  # normalises -0.0

    def serialize(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0").replace("e+", "e")


@dataclass(frozen=True)
class IntegerField(Field[int]):
    minimum: int
    maximum: int

    def validate(self, value: Any) -> int:
        number = _convert_to_float(value)
        if not (self.minimum <= number <= self.maximum and number.is_integer()):
            raise ValueError(f"a whole number from {self.minimum:,} to {self.maximum:,}")
        return int(number)


ANY_NUMBER = NumberField()


@dataclass(frozen=True)
class NumberListField(Field[tuple[float, ...]]):
    """From `min_length` to `max_length` numbers, joined by "_" in a link. With `allows_empty`, also none."""

    min_length: int
    max_length: int
    element: NumberField = ANY_NUMBER
    allows_empty: bool = True

    def validate(self, value: Any) -> tuple[float, ...]:
        if not isinstance(value, list | tuple) or not (
            self.min_length <= len(value) <= self.max_length or (self.allows_empty and not value)
        ):
            lengths = " to ".join(map(str, sorted({self.min_length, self.max_length})))
            raise ValueError(f"a list of {lengths} numbers")
        return tuple(self.element.validate(number) for number in value)

    def parse(self, text: str) -> tuple[float, ...]:
        return self.validate(text.split("_") if text else [])

    def serialize(self, value: tuple[float, ...]) -> str:
        return "_".join(map(self.element.serialize, value))


POINT = NumberListField(3, 3, allows_empty=False)
"""What a handle or a figure's surface sends: (index, x, y)."""


@dataclass(frozen=True)
class EnumField(Field[str]):
    options: Collection[str]

    def validate(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError("one of " + ", ".join(self.options))
        return value


class BooleanField(Field[bool]):
    def validate(self, value: Any) -> bool:
        if value not in (0, 1, "0", "1"):
            raise ValueError("0 or 1")
        return value in (1, "1")

    def serialize(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class StringField(Field[str]):
    max_length: int = 1000

    def validate(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.max_length:
            raise ValueError(f"text of at most {self.max_length:,} characters")
        return value


@dataclass(frozen=True)
class StringListField(Field[tuple[str, ...]]):
    """Up to `max_length` strings, as a JSON list in a link."""

    max_length: int

    def validate(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.max_length:
            raise ValueError(f"a list of at most {self.max_length} names")
        return tuple(StringField().validate(name) for name in value)

    def parse(self, text: str) -> tuple[str, ...]:
        try:
            names = msgspec.json.decode(text, type=list[str])
        except msgspec.DecodeError:
            return self.validate(None)
        return self.validate(names)

    def serialize(self, value: tuple[str, ...]) -> str:
        return msgspec.json.encode(value).decode()
