"""Delimited or aligned text to a grid. Python infers the dialect from the first lines, and pyarrow parses the file."""

import csv
import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ....errors import InputError
from .. import limits
from ..decode import DecodedText
from ..grid import Grid, create_table_from_rows
from ..options import Options
from ..syntax.signature import EMPTY, TEXT, VALUE, Profile, get_signature
from .aligned import DELIMITER, delimit_gaps, split_ragged_lines
from .lines import SPACES, is_aligned, split_line, split_lines
from .separators import infer_separator, infer_spacing

_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\W*$', re.IGNORECASE)
_QUOTED_LINE = re.compile(r'(?:"[^"]*"[,;\t ]?)+$')
_LINE = re.compile(rb"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_HEAD_SIZES = (15, 150, 3000)
_MAX_HEAD_BYTES = 2**22
_MAX_WIDTH = 2**14  # with empty columns, which a spreadsheet may export up to its last one
_BLOCK_SIZE = 2**21
_MIN_THREADED_BYTES = 2**15
_COUNT_BLOCK_SIZE = 2**18  # small enough for the masks to stay in the CPU cache


@dataclass(frozen=True)
class _Head:
    lines: list[str]
    separator: str
    rows: list[list[str]]
    line_indices: list[int]  # the line at which each row starts
    profile: Profile


def split_text(text: DecodedText, options: Options) -> Grid:
    data = text.data
    line_count = _count_lines(data)
    limits.check_line_count(line_count)
    head = _read_head(data, line_count, options)
    width = head.profile.width or max(map(len, head.rows[max((options.header_row or 0) - 1, 0) :]), default=0)
    if not width:
        raise InputError("No table starts in the first lines of this file. Remove the lines above it.")
    if _is_too_wide(head.profile) or width > _MAX_WIDTH:
        # Only transposing can make this table fit. Until then all of its rows count as ragged.
        if len(head.lines) < line_count or options.transpose is False:
            limits.check_column_count(width)
        cells, ragged_rows = create_table_from_rows(head.rows, 1), dict(enumerate(head.rows))
    else:
        limits.check_line_count(line_count, width)
        cells, ragged_rows = _parse_rows(data, head, width, line_count)
    quoted_rows = frozenset(i for i, start in enumerate(head.line_indices) if _QUOTED_LINE.match(head.lines[start]))
    return Grid(cells, len(head.rows), ragged_rows, head.separator[0], text.encoding, quoted_rows)


def get_first_lines(data: bytes, count: int) -> list[str]:
    """Return up to `count` complete lines from the first 4 MB of UTF-8 `data`, each ending in a line feed."""
    lines: list[str] = []
    for match in _LINE.finditer(data, 0, _MAX_HEAD_BYTES):
        if len(lines) == count or not match[0] or match.end() == _MAX_HEAD_BYTES < len(data):
            break
        lines.append(match[1].decode() + "\n")
    return lines


def _count_lines(data: bytes) -> int:
    """Count lines that end in LF, CRLF or CR. `bytes.count` is ten times slower."""
    codes, has_returns, count = np.frombuffer(data, np.uint8), b"\r" in data, 1
    for start in range(0, len(data), _COUNT_BLOCK_SIZE):
        block = codes[start : start + _COUNT_BLOCK_SIZE + 1]
        is_feed = block == ord("\n")
        count += int(np.count_nonzero(is_feed[:-1]))
        if has_returns:
            count += int(np.count_nonzero((block[:-1] == ord("\r")) > is_feed[1:]))
    return count


def _read_head(data: bytes, line_count: int, options: Options) -> _Head:
    """Split more and more of the first lines, until they end inside the table."""
    for size in _HEAD_SIZES:
        lines = get_first_lines(data, size + min(options.header_row or 0, limits.MAX_ROWS))
        if not lines:
            limits.check_column_count(max(data.count(byte, 0, _MAX_HEAD_BYTES) for byte in b",;\t| "))
            raise InputError("The first line of this file is too long to be a row of a table.")
        hint = _SEPARATOR_HINT.match(lines[0])
        separator = options.separator or (hint[1] if hint and hint[1].isascii() and hint[1] != '"' else "")
        try:
            separator = infer_spacing(lines) if separator == SPACES else separator or infer_separator(lines)
            rows, line_indices = split_lines(lines, separator)
        except csv.Error:
            raise InputError("A cell near the top is too long. Look for a quotation mark that is not closed.") from None
        profile = Profile(rows, options.header_row or 0)
        if len(lines) >= line_count or _ends_in_table(profile, size):
            break
    return _Head(lines, separator, rows, line_indices, profile)


def _is_too_wide(profile: Profile) -> bool:
    return len(profile.value_columns) + len(profile.text_columns) > limits.MAX_COLUMNS


def _ends_in_table(profile: Profile, size: int) -> bool:
    """Return whether the last third of the head is data. A short head must also rule out key-value metadata."""
    signatures = profile.signatures
    last_rows = [i for i in profile.data_rows if i >= len(signatures) - size // 3 and profile.is_complete(i)]
    if size > _HEAD_SIZES[0]:
        return len(last_rows) >= size // 6 and not _is_too_wide(profile)
    has_header = any(len(s) == profile.width and VALUE not in s and s.count(TEXT) > 1 for s in signatures)
    are_pairs = all(signatures[i].rstrip(EMPTY) == TEXT + VALUE for i in last_rows)
    return len(last_rows) == size // 3 and has_header and not are_pairs and not _is_too_wide(profile)


def _parse_rows(data: bytes, head: _Head, width: int, line_count: int) -> tuple[pa.Table, dict[int, list[str]]]:
    """Return `Grid.cells` and `Grid.ragged_rows`."""
    separator, has_quotes = head.separator, b'"' in data
    use_threads = len(data) > _MIN_THREADED_BYTES and all(len(row) in (0, width) for row in head.rows)
    if b"\r" in data and (has_quotes or is_aligned(separator)):
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if is_aligned(separator):
        data = data if data.endswith(b"\n") else data + b"\n"
        cells, ragged_lines = _parse_csv(delimit_gaps(data, separator), DELIMITER, width, has_quotes, use_threads)
    else:
        if has_quotes and any(f'{separator} "' in line for line in head.lines):
            # pyarrow recognizes a quote only directly after the separator. Group 1 preserves quoted cells.
            pattern = rb'(?<![^%s\n]) *("(?:[^"]|"")*+")' % re.escape(separator.encode())
            data = re.sub(pattern, rb"\1", data)
        cells, ragged_lines = _parse_csv(data, separator, width, has_quotes, use_threads)
    for index, line in ragged_lines.items():
        if '"' in line and (len(line) > 100_000 or (line.count('"') % 2 and "\n" in line.rstrip())):
            raise _create_quote_error(index)
    has_multiline_cells = len(cells) + len(ragged_lines) < line_count
    if is_aligned(separator) and ragged_lines and not has_multiline_cells:
        rows = split_ragged_lines(data.decode().split("\n"), list(ragged_lines), separator, head.profile)
    else:
        delimiter = DELIMITER if is_aligned(separator) else separator
        rows = {index: split_line(line, delimiter) for index, line in ragged_lines.items()}
    if rows:
        is_ragged = np.zeros(len(cells) + len(rows), bool)
        is_ragged[list(rows)] = True
        order = np.where(is_ragged, len(cells) + np.cumsum(is_ragged), np.cumsum(~is_ragged)) - 1
        cells = pa.concat_tables([cells, create_table_from_rows(list(rows.values()), width)]).take(order)
    if has_multiline_cells:
        _check_quotes(cells, separator)
    return cells, {index: row for index, row in rows.items() if len(row) != width}


def _parse_csv(
    data: bytes, delimiter: str, width: int, has_quotes: bool, use_threads: bool
) -> tuple[pa.Table, dict[int, str]]:
    """Return the rows that have `width` cells, and the text of the others by row index.

    pyarrow numbers rows only on a single thread, so a ragged row restarts a threaded parse without threads.
    """
    ragged_lines: dict[int, str] = {}

    def handle_ragged_row(row: pyarrow.csv.InvalidRow) -> str:
        ragged_lines[row.number - 1] = row.text
        return "skip" if len(ragged_lines) < 1.1 * limits.MAX_ROWS else "error"

    names = list(map(str, range(width)))
    # An even number of equal blocks keeps two threads busy.
    block_size = len(data) // (2 * (len(data) // _BLOCK_SIZE + 1)) + 1 if use_threads else _BLOCK_SIZE
    try:
        cells = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=use_threads, block_size=block_size),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=None if use_threads else handle_ragged_row,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        if use_threads:
            return _parse_csv(data, delimiter, width, has_quotes, use_threads=False)
        limits.check_row_count(len(ragged_lines))
        raise InputError("A row of this file is megabytes long. Look for an unclosed quotation mark.") from None
    return cells, ragged_lines


def _check_quotes(cells: pa.Table, separator: str) -> None:
    """Raise if a cell contains whole data rows, which a stray quotation mark would otherwise hide."""
    delimiters = DELIMITER + " \t" if is_aligned(separator) else re.escape(separator)
    row_pattern = rf"\n(?:[^{delimiters}\n]*[{delimiters}]+){{{min(cells.num_columns - 1, 200)}}}"
    for column in cells.columns:
        for index in pc.indices_nonzero(pc.match_substring_regex(column, row_pattern)).to_pylist():
            lines = column[index].as_py().replace(DELIMITER, " ").replace('"', "").split("\n")[1:20]
            rows = (split_line(line[:10_000], separator) for line in lines)
            if any(len(row) == cells.num_columns and VALUE in get_signature(row) for row in rows):
                raise _create_quote_error(index)


def _create_quote_error(row_index: int) -> InputError:
    return InputError(
        f"A quotation mark in row {row_index + 1:,} is not closed, so its cell includes the rows after it. "
        "Remove or close it."
    )
