"""Plain text that keeps its numbers as Readouts, for slots, legends, labels and descriptions.

Write a phrase as a template string, `t"area {area}"`. It is never parsed as markup, so it may hold user text.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string.templatelib import Interpolation, Template

from msgspec import Struct

from ..strings import truncate_distinct
from .numbers import Readout


class Abbreviation(Struct, frozen=True):
    """A truncated name. The browser shows `full_text` on hover, focus or tap."""

    text: str
    full_text: str


type Part = str | Readout | Abbreviation


class Phrase(Struct, frozen=True):
    parts: tuple[Part, ...]

    @property
    def text(self) -> str:
        return "".join(map(get_plain_text, self.parts))


type Cell = Part | Phrase
"""Content as an item stores it."""
type Content = Cell | Template
"""Content as a lesson writes it."""


def _iterate_parts(content: object) -> Iterator[Part]:
    match content:
        case str() | Readout() | Abbreviation():
            yield content
        case Phrase():
            yield from content.parts
        case Template():
            for element in content:
                yield from _iterate_parts(element.value if isinstance(element, Interpolation) else element)
        case _:
            raise TypeError(f"content must be text or a Readout, not {content!r}: pass numbers through a formatter")


def create_cell(content: Content) -> Cell:
    """Return `content` with a template string converted to a Phrase. Raises TypeError if it holds a bare number."""
    return Phrase(tuple(_iterate_parts(content))) if isinstance(content, Template) else content


def join_content(separator: str, contents: Iterable[Content]) -> Phrase:
    """Return the non-empty `contents` with `separator` between them."""
    parts: list[Part] = []
    for content in contents:
        if content != "":
            parts += [separator] * bool(parts) + [*_iterate_parts(content)]
    return Phrase(tuple(parts))


def get_plain_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


@lru_cache(maxsize=64)
def abbreviate_names(names: tuple[str, ...], max_length: int = 28) -> Mapping[str, str | Abbreviation]:
    """Map each of `names` to itself, or to a distinct Abbreviation if it is longer than `max_length`."""
    labels = truncate_distinct(names, max_length)
    return {name: name if label == name else Abbreviation(label, name) for name, label in labels.items()}
