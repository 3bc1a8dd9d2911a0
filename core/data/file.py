"""A user's file with its reading. It keeps the bytes, so that it can be read again with other options."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..errors import InputError
from .reader import (
    NoNumbersError,
    NotATableError,
    Options,
    Progress,
    Question,
    Reading,
    TooLargeError,
    preview_file,
    read,
)

# In the editable grid, the first row holds the names and every other row is data.
TYPED_OPTIONS = Options(separator="\t", header_row=1, decimal=".", keep_totals=True)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    data: bytes = field(repr=False)  # empty if no options can make the file readable
    options: Options = field(default_factory=Options)
    is_typed: bool = False  # created from the editable grid
    reading: Reading | None = None
    problem: str = ""  # why it cannot be used
    sheets: tuple[str, ...] = ()
    preview_lines: tuple[str, ...] = ()  # the first lines of a text file that could not be read

    @property
    def is_unread(self) -> bool:
        return not (self.reading or self.problem)

    @property
    def default_options(self) -> Options:
        return TYPED_OPTIONS if self.is_typed else Options()

    @property
    def questions(self) -> list[tuple[str, Question]]:
        """The name and question of each ambiguous column."""
        columns = self.reading.columns if self.reading else ()
        return [(column.name, column.question) for column in columns if column.question]

    @cached_property
    def size(self) -> int:
        """The approximate memory held, in bytes."""
        return len(self.data) + (self.reading.byte_count if self.reading else 0)

    def with_options(self, options: Options) -> File:
        """Return an unread file with the same bytes and `options`."""
        return File(self.name, self.data, options, self.is_typed)

    def read(self, progress: Progress | None = None) -> File:
        """Return a copy with `reading` set, or with `problem` set if reading fails."""
        try:
            reading = read(self.data, self.options, progress)
        except NotATableError as error:
            return self.reject(error)
        except InputError as error:
            try:
                sheets, lines = preview_file(self.data, self.options.encoding)
            except NotATableError, TooLargeError:
                return self.reject(error)
            except InputError:  # the chosen encoding is wrong, and another may work
                sheets, lines = (), ()
            text_reading = error.reading if isinstance(error, NoNumbersError) else None
            return replace(self, reading=text_reading, problem=str(error), sheets=sheets, preview_lines=lines)
        return replace(self, reading=reading, sheets=reading.sheets)

    def reject(self, error: InputError) -> File:
        """Return a file that keeps only the name and the message of `error`."""
        return File(self.name, b"", problem=str(error))


def create_typed_file(rows: Iterable[Sequence[str]], previous: File | None = None) -> File:
    """Return the editable grid's `rows`, names first, as a file with the options of the `previous` typed file."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter="\t").writerows(rows)
    options = previous.options if previous and previous.is_typed else TYPED_OPTIONS
    return File("Typed data", buffer.getvalue().encode(), options, is_typed=True)


def get_typed_rows(file: File | None) -> list[list[str]]:
    """Return the rows that `create_typed_file` was given, or an empty list for any other file."""
    if not (file and file.is_typed):
        return []
    return list(csv.reader(io.StringIO(file.data.decode(), newline=""), delimiter="\t"))
