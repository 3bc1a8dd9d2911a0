"""The form controls for a file's read options."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ...data.file import File
from ...data.reader import DATE_ORDERS, DECIMALS, ENCODINGS, SEPARATORS
from ...data.reader.decode import decode_text
from ...data.reader.split.statistical import detect_statistical_format
from ...errors import InputError
from ...strings import format_quantity, truncate_text
from .changes import DEPENDENT_OPTIONS, POSITIONAL_OPTIONS, OptionName

_AUTOMATIC = {"": "automatic"}
_PREVIEW_BYTE_COUNT = 2**20
_PREVIEW_LINE_COUNT = 3
_PREVIEW_LINE_LENGTH = 120


class OptionField(Struct, frozen=True):
    name: OptionName
    label: str
    kind: Literal["select", "text", "checkbox"]
    value: str | bool
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    placeholder: str = ""
    confirmation: str = ""  # set if a change would discard the user's corrections


class EncodingChoice(Struct):
    field: OptionField
    preview_lines: list[str]  # the first lines whose text depends on the encoding


def create_option_fields(file: File, includes_encoding: bool) -> list[OptionField]:
    """Return the fields that apply to `file`. There are none if no option can make it readable."""
    if not file.data:
        return []
    options, reading = file.options, file.reading
    fields = []
    if file.sheets:
        sheets = {name: name for name in file.sheets}
        fields.append(_create_select(file, "sheet", "Sheet", sheets, reading.sheet if reading else options.sheet))
    if _is_text_file(file) and not file.is_typed:
        separator = options.separator or (reading.separator if reading else None)
        fields.append(_create_select(file, "separator", "Separator", SEPARATORS | {":": "colon"}, separator))
    if not file.is_typed:
        header_row = reading.header_row if reading else options.header_row
        value = "" if header_row is None else str(header_row)
        fields.append(OptionField("header_row", "Header row (0: none)", "text", value, placeholder="automatic"))
    fields += [
        _create_select(file, "decimal", "Decimal mark", DECIMALS, options.decimal),
        _create_select(file, "date_order", "Date order", DATE_ORDERS, options.date_order),
    ]
    if includes_encoding and _is_text_file(file) and not file.is_typed:
        fields.append(_create_select(file, "encoding", "Encoding", ENCODINGS, options.encoding))
    markers = "; ".join(options.missing)
    fields.append(OptionField("missing", "More marks for a missing value", "text", markers, (), "such as -999; none"))
    return fields if file.is_typed else fields + _create_checkboxes(file)


def create_encoding_choice(file: File) -> EncodingChoice | None:
    """Return the choice of encoding with a preview, or None unless `file` is text that may not be Unicode."""
    if not _is_text_file(file):
        return None
    encoding = file.options.encoding or _detect_encoding(file)
    if not file.options.encoding and encoding.startswith("utf"):
        return None
    lines = file.data[:_PREVIEW_BYTE_COUNT].decode(encoding, "replace").splitlines()
    affected_lines = [line for line in lines if not line.isascii()] or lines
    return EncodingChoice(
        _create_select(file, "encoding", "Encoding", ENCODINGS, encoding),
        [truncate_text(line, _PREVIEW_LINE_LENGTH) for line in affected_lines[:_PREVIEW_LINE_COUNT]],
    )


def _is_text_file(file: File) -> bool:
    if file.reading:
        return file.reading.encoding is not None
    return bool(file.data) and not (file.sheets or detect_statistical_format(file.data))


def _detect_encoding(file: File) -> str:
    if file.reading and file.reading.encoding:
        return file.reading.encoding
    try:
        return decode_text(file.data, None).encoding
    except InputError:
        return "utf-8"


def _create_select(
    file: File, name: OptionName, label: str, choices: Mapping[str, str], value: str | None
) -> OptionField:
    choices = {**_AUTOMATIC, **choices}
    if value:
        choices.setdefault(value, value)  # such as a separator that the file declares
    confirmation = _describe_discarded_edits(file, name)
    return OptionField(name, label, "select", value or "", tuple(choices.items()), confirmation=confirmation)


def _create_checkboxes(file: File) -> list[OptionField]:
    options, reading = file.options, file.reading
    is_transposed = reading.is_transposed if reading else bool(options.transpose)
    confirmation = _describe_discarded_edits(file, "transpose")
    label = "Transpose: each row is a variable"
    fields = [OptionField("transpose", label, "checkbox", is_transposed, confirmation=confirmation)]
    if options.keep_totals or (reading and reading.left_out.count):
        fields.append(OptionField("keep_totals", "Keep rows that look like totals", "checkbox", options.keep_totals))
    if options.keep_hidden or (reading and reading.has_hidden_cells):
        fields.append(OptionField("keep_hidden", "Read hidden rows and columns", "checkbox", options.keep_hidden))
    return fields


def _describe_discarded_edits(file: File, name: OptionName) -> str:
    count = sum(len(getattr(file.options, other)) for other in DEPENDENT_OPTIONS[name] if other in POSITIONAL_OPTIONS)
    return f"This discards {format_quantity(count, 'change')} that you made in the table." if count else ""
