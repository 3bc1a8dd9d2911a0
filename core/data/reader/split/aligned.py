"""Space-aligned text: converts it to delimited text, and assigns the cells of ragged lines by position."""

from bisect import bisect

import numpy as np

from ..syntax.signature import TEXT, VALUE, Profile, get_signature, is_comment
from .lines import WIDE_GAPS, align_cells, split_line

DELIMITER = "\x1f"
_BLOCK_SIZE = 2**17  # bytes; small enough for the masks to stay in the CPU cache


def delimit_gaps(data: bytes, separator: str) -> bytes:
    """Return `data`, whose lines end in line feeds, with one DELIMITER for each gap between cells."""
    blocks, start = [], 0
    while start < len(data):
        end = data.find(b"\n", start + _BLOCK_SIZE) + 1 or len(data)
        blocks.append(_delimit_block(data[start:end], separator))
        start = end
    return b"".join(blocks)


def _delimit_block(block: bytes, separator: str) -> bytes:
    codes = np.frombuffer(block, np.uint8)
    is_blank, is_newline = (codes == ord(" ")) | (codes == ord("\t")), codes == ord("\n")
    if b'"' in block:
        # Quotes protect blanks only on lines where they pair up, so that `5"` in a title affects nothing.
        line_indices = np.cumsum(is_newline) - is_newline
        is_quote = codes == ord('"')
        is_quote &= (np.bincount(line_indices, is_quote) % 2 == 0)[line_indices]
        is_blank &= ~np.logical_xor.accumulate(is_quote)
    if separator == WIDE_GAPS:
        is_edge = is_blank | is_newline
        is_blank[1:-1] &= is_edge[:-2] | is_edge[2:] | (codes[1:-1] == ord("\t"))
    # The last blank of a run becomes the delimiter, unless the line ends there. The others are deleted.
    is_last = is_blank.copy()
    is_last[:-1] &= ~(is_blank[1:] | is_newline[1:])
    delimiter = DELIMITER.encode()
    delimited = (codes * ~is_blank + is_last * np.uint8(delimiter[0])).tobytes().translate(None, b"\0")
    return delimited.replace(b"\n" + delimiter, b"\n").removeprefix(delimiter)


def split_ragged_lines(lines: list[str], indices: list[int], separator: str, profile: Profile) -> dict[int, list[str]]:
    """Split the `lines` at `indices`, into `profile.width` cells where position or content determines them."""
    ragged = set(indices)
    first_data = next((i for i in profile.data_rows if profile.is_complete(i)), len(lines))
    regular = [i for i in range(first_data, len(lines)) if i not in ragged and lines[i].strip()]
    rows = {}
    for index in indices:
        line = lines[index]
        row = split_line(line, separator)
        reference = lines[regular[min(bisect(regular, index), len(regular) - 1)]] if regular else ""
        signature, cells = get_signature(row), None
        if is_comment(row) or (VALUE not in signature and (index < first_data or len(row) > profile.width)):
            cells = _split_heading(line, reference if index < first_data else "", separator, profile.width)
        elif len(row) < profile.width:
            cells = align_cells(line, reference, separator)
            cells = cells if cells and profile.fits(get_signature(cells)) else None
        elif not (profile.fits(signature) and VALUE not in signature[profile.width :]):
            cells = _join_words(row, signature, profile)
        rows[index] = cells if cells and len(cells) == profile.width else row
    return rows


def _split_heading(line: str, reference: str, separator: str, width: int) -> list[str] | None:
    """Split names that contain single spaces, or that omit some columns."""
    cells = split_line(line.lstrip("#"), WIDE_GAPS)
    if len(cells) == width:
        return [f"# {cells[0]}", *cells[1:]] if line.startswith("#") else cells
    return align_cells(line, reference, separator) if "  " in line and not line.startswith("#") else None


def _join_words(row: list[str], signature: str, profile: Profile) -> list[str] | None:
    """Rejoin a label such as New York, if the table has only one text column."""
    if len(profile.text_columns) != 1:
        return None
    start = profile.text_columns[0]
    end = start + len(row) - profile.width + 1
    return [*row[:start], " ".join(row[start:end]), *row[end:]] if set(signature[start:end]) == {TEXT} else None
