"""How a file was read or why it is unusable, the reader's open questions, and the notes that affect the result."""

import re
from typing import Literal

from msgspec import Struct

from ...data.file import File
from ...data.reader import DATE_ORDERS, DECIMALS, NO_HEADER, SEPARATORS, Exclusion, Reading
from ...strings import format_quantity, quote_text
from .fields import EncodingChoice

MAX_QUESTIONS = 3
MAX_NOTES = 50
_QUOTATION_OR_ROW_REFERENCE = re.compile(r"“[^”]*”|\b([Rr])ow (\d+(?:,\d{3})*)")

type Status = Literal["ready", "question", "error"]


class Note(Struct, frozen=True):
    text: str
    source_row: int | None = None  # the first file row that `text` mentions


class OpenQuestion(Struct):
    column_name: str
    text: str
    choices: list[tuple[str, str]]  # (answer, label)


class Summary(Struct):
    status: Status
    headline: str
    description: str
    questions: list[OpenQuestion]
    notes: list[Note]
    encoding_choice: EncodingChoice | None
    preview_lines: tuple[str, ...]  # the first lines of a text file that could not be read
    needs_review: bool  # whether the Upload dialog stays open
    is_rejected: bool  # no option can make the file readable


def create_summary(file: File, encoding_choice: EncodingChoice | None) -> Summary:
    """Return the summary of `file`, which has been read. `encoding_choice` is passed through."""
    reading, notes = file.reading, _create_notes(file)
    questions = [
        OpenQuestion(
            name,
            f"{create_note(question.text, file.is_typed).text} Until you answer, this column cannot be x or y.",
            [(choice, label[0].upper() + label[1:]) for choice, label in question.choices],
        )
        for name, question in file.questions[:MAX_QUESTIONS]
    ]
    has_column_choice = bool(reading and sum(column.kind != "text" for column in reading.columns) > 2)
    return Summary(
        *_describe_status(file),
        questions,
        notes,
        encoding_choice,
        () if reading else file.preview_lines,
        needs_review=bool(file.problem or questions or notes or file.sheets or has_column_choice),
        is_rejected=not file.data,
    )


def create_note(text: str, is_typed: bool = False) -> Note:
    """Return the reader's sentence `text` with "row N" as "file row N". Elsewhere, a row number counts data rows.

    If `is_typed`, the number is that of the grid, which does not count the row of names.
    """
    source_rows = []

    def qualify_reference(match: re.Match[str]) -> str:
        if not match[2]:
            return match[0]
        source_rows.append(int(match[2].replace(",", "")))
        if is_typed:
            return f"{'Grid' if match[1] == 'R' else 'grid'} row {source_rows[-1] - 1:,}"
        return f"{'File' if match[1] == 'R' else 'file'} row {match[2]}"

    return Note(_QUOTATION_OR_ROW_REFERENCE.sub(qualify_reference, text), next(iter(source_rows), None))


def describe_reading(reading: Reading) -> str:
    """Return one sentence on the options that the reader used."""
    parts = []
    if reading.sheet is not None:
        parts.append(f"sheet {quote_text(reading.sheet)}" + f" of {len(reading.sheets)}" * (len(reading.sheets) > 1))
    if reading.separator is not None:
        parts.append(f"separator: {SEPARATORS.get(reading.separator, quote_text(reading.separator))}")
    parts.append("no row of names" if reading.header_row == NO_HEADER else f"names in file row {reading.header_row}")
    if reading.units_row:
        parts.append(f"units in file row {reading.units_row}")
    parts += [label for mark, label in DECIMALS.items() if any(c.decimal == mark for c in reading.columns)]
    parts += [
        f"dates {label}" for key, label in DATE_ORDERS.items() if any(c.date_order == key for c in reading.columns)
    ]
    if above_count := len(reading.find_rows(Exclusion.TITLE)):
        parts.append(f"skipped {format_quantity(above_count, 'row')} above the table")
    if reading.empty_rows:
        parts.append(f"skipped {format_quantity(reading.empty_rows, 'empty row')}")
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _describe_status(file: File) -> tuple[Status, str, str]:
    """Return the status, the headline and the description."""
    name, reading = quote_text(file.name), file.reading
    if reading and not file.problem:
        size = f"{format_quantity(len(reading.table), 'row')}, {format_quantity(len(reading.columns), 'column')}"
        description = "" if file.is_typed else describe_reading(reading)
        return "question" if file.questions else "ready", f"{name}: {size}.", description
    if file.questions:
        return "question", f"{name} needs an answer first.", ""
    if file.is_typed:
        return "question", f"{name} has no line yet.", "It needs two rows with a number or a date for both x and y."
    return "error", f"{name} cannot be used.", create_note(file.problem).text


def _create_notes(file: File) -> list[Note]:
    if not (reading := file.reading):
        return []
    notes = [create_note(text, file.is_typed) for text in reading.notes[:MAX_NOTES]]
    if (omitted_count := len(reading.notes) - MAX_NOTES) > 0:
        notes.append(Note(f"{format_quantity(omitted_count, 'more note')}. The table marks their cells."))
    if (omitted_count := len(file.questions) - MAX_QUESTIONS) > 0:
        text = f"{omitted_count:,} more to ask. The Data page can set a decimal mark or a date order for them all."
        notes.append(Note(text))
    for template, noun, rows in (
        ("Left out {} below the table.", "row", reading.find_rows(Exclusion.FOOTER)),
        ("You left out {}.", "row", reading.find_rows(Exclusion.DROPPED)),
        ("You put back {}.", "row", file.options.keep_rows),
        ("You corrected {}.", "cell", [row for row, _, _ in file.options.corrections]),
    ):
        if len(rows):
            notes.append(Note(template.format(format_quantity(len(rows), noun)), int(rows[0])))
    return notes
