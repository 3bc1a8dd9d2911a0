"""Reads a table from a file as it was saved, and accounts for every row.

Each stage is a function of the previous result:

    decode    bytes to UTF-8
    split     text, a workbook or a statistical file to a `Grid` of text cells
    locate    the header, the data rows, and a reason for every other row
    convert   a type for each column, and a reason for every cell not read at face value
    report    the DataFrame, the records and their notes, as a `Reading`

`syntax` holds the grammar of single cells, which the stages share.
"""

import os
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from ...strings import join_quoted, quote_text
from . import limits
from .convert import convert_columns
from .decode import decode_text
from .grid import Grid
from .limits import NotATableError, TooLargeError
from .locate import locate_table
from .options import DATE_ORDERS, DECIMALS, ENCODINGS, KINDS, NO_HEADER, SEPARATORS, Options, Progress, Question
from .reading import Column, Excerpts, NoNumbersError, Reading, SourceRow
from .records import CellReason, Exclusion, Record, RowWarning
from .report import create_reading
from .split.statistical import detect_statistical_format, split_statistical_file
from .split.text import get_first_lines, split_text
from .split.workbook import Workbook, is_workbook

__all__ = [
    "DATE_ORDERS",
    "DECIMALS",
    "ENCODINGS",
    "KINDS",
    "NO_HEADER",
    "SEPARATORS",
    "CellReason",
    "Column",
    "Excerpts",
    "Exclusion",
    "NoNumbersError",
    "NotATableError",
    "Options",
    "Progress",
    "Question",
    "Reading",
    "Record",
    "RowWarning",
    "SourceRow",
    "TooLargeError",
    "preview_file",
    "read",
    "read_table",
]

type Source = str | os.PathLike[str] | bytes | bytearray | memoryview

_MIN_PROGRESS_BYTES = 2**20  # of text; a workbook stores as many cells in a tenth of that
_UNSUPPORTED_SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "a picture",
    (b"%PDF-",): "a PDF",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"): "a compressed archive",
}
_DEFAULT_OPTIONS = Options()


def read_table(source: Source, **options: Any) -> pd.DataFrame:
    """Return the table in `source`, with float64, datetime64 and text columns. Keywords are fields of `Options`.

    `attrs["questions"]` maps each column that stayed text for being ambiguous to its question, and `attrs["notes"]`
    lists what else may change a result. Each key is absent if it would be empty.
    """
    return read(source, Options(**options)).table


def read(source: Source, options: Options = _DEFAULT_OPTIONS, progress: Progress | None = None) -> Reading:
    """Return the table in `source` and how it was read. For a large file, `progress` gets a fraction and a message."""
    data = _load_bytes(source)
    for signatures, description in _UNSUPPORTED_SIGNATURES.items():
        if data.startswith(signatures):
            raise NotATableError(
                f"This file is {description}, not a table. Save your data as CSV or XLSX, or paste it."
            )
    if progress is None or len(data) * (10 if is_workbook(data) else 1) <= _MIN_PROGRESS_BYTES:
        progress = _ignore_progress
    progress(0.0, "Opening the file")
    if is_workbook(data):
        reading = _read_workbook(Workbook(data), options, progress)
    elif file_format := detect_statistical_format(data):
        reading = _read_grid(split_statistical_file(data, file_format, options), options, progress)
    else:
        text = decode_text(data, options.encoding)
        progress(0.15, "Splitting the rows")
        reading = _read_grid(split_text(text, options), options, progress)
    kinds = [column.kind for column in reading.columns]
    if not (options.types or "number" in kinds or kinds.count("date") > 1 or "questions" in reading.table.attrs):
        raise NoNumbersError(reading)
    progress(1.0, "Done")
    return reading


def preview_file(data: bytes, encoding: str | None = None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return a workbook's sheet names and a text file's first 12 lines in `encoding`, without reading the table."""
    if is_workbook(data):
        return Workbook(data).sheets, ()
    if detect_statistical_format(data):
        return (), ()
    return (), tuple(line[:200].rstrip("\n") for line in get_first_lines(decode_text(data, encoding).data, 12))


def _ignore_progress(fraction: float, message: str) -> None:
    pass


def _load_bytes(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        limits.check_byte_count(len(source))
        return bytes(source)
    try:
        limits.check_byte_count(Path(source).stat().st_size)
        with open(source, "rb") as file:
            return _load_bytes(file.read(limits.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"The file {quote_text(Path(source).name)} cannot be opened: {error.strerror}.") from None


def _read_grid(
    grid: Grid, options: Options, progress: Progress, sheets: tuple[str, ...] = (), sheet: str | None = None
) -> Reading:
    progress(0.55, "Finding the table")
    located = locate_table(grid, options)
    progress(0.8, "Reading numbers and dates")
    return create_reading(located, convert_columns(located, options), options, sheets, sheet)


def _read_workbook(book: Workbook, options: Options, progress: Progress) -> Reading:
    """Read the chosen sheet, or else the first with two varying numeric columns that is not an index of sheets."""
    if options.sheet is not None and options.sheet not in book.sheets:
        known = join_quoted(book.sheets[:20] or ["none"])
        raise InputError(f"This workbook has no sheet {quote_text(options.sheet)}. Its sheets are {known}.")
    best: tuple[tuple[bool, bool, bool, int], Reading] | None = None
    errors: list[InputError] = []
    for name in book.sheets if options.sheet is None else [options.sheet]:
        try:
            grid = book.split_sheet(name, options, progress)
            reading = _read_grid(grid, options, progress, book.sheets, name)
        except TooLargeError:
            raise
        except InputError as error:
            errors.append(error)
            continue
        numeric = [column.name for column in reading.columns if column.kind != "text" or column.question]
        head = reading.table.head(1000)
        is_data = sum(head[column].nunique() > 1 for column in numeric) > 1 and not _is_index(grid, book.sheets, name)
        is_visible = name not in book.hidden_sheets
        if is_data and is_visible:
            return reading
        rank = (is_visible and len(numeric) > 1, is_data, len(numeric) > 1, len(reading.table))
        best = (rank, reading) if best is None or rank > best[0] else best
    if best:
        return best[1]
    raise errors[0] if errors else InputError("This workbook has no sheet with cells. Add your table to it.")


def _is_index(grid: Grid, sheets: tuple[str, ...], name: str) -> bool:
    """Return whether sheet `name` is short and has a column that lists other `sheets`, each at most once."""
    others = pa.array([sheet for sheet in sheets if sheet != name and not sheet.isdecimal()], pa.string())
    if grid.height > 30 + len(sheets):
        return False
    matches = (column.filter(pc.is_in(column, others)) for column in grid.cells.columns)
    return any(min(len(others), 2) <= len(cells) == len(pc.unique(cells)) > 0 for cells in matches)
