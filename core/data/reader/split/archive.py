"""Checks the size of an xlsx or ods file, which is a zip archive of XML, before calamine opens it."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache

from .. import limits

ZIP_SIGNATURE = b"PK\x03\x04"


def inspect_archive(data: bytes) -> bool:
    """Check the limits, and return whether there are merged cells.

    calamine allocates the bounding box of a sheet's cells, so one stray cell could exhaust memory.
    """
    has_merged_cells = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        limits.check_byte_count(sum(member.file_size for member in members), "Unpacked, this workbook")
        if not {member.filename.lower() for member in members} & {"xl/workbook.xml", "content.xml"}:
            raise limits.NotATableError(
                "This is a zip archive or a document, not an XLSX or ODS workbook. "
                "Unpack it, or save your table as CSV or XLSX."
            )
        for member in members:
            # Reading a member also verifies its declared size.
            with archive.open(member) as file:
                xml = file.read(member.file_size + 1)
            is_ods = member.filename == "content.xml"
            for height, width in map(_measure_ods, split_ods_sheets(xml)) if is_ods else [_measure_xlsx(xml)]:
                limits.check_cell_count(height, width, limits.MAX_SHEET_CELLS)
            has_merged_cells = has_merged_cells or b"mergeCell " in xml
    return has_merged_cells


def _measure_xlsx(xml: bytes) -> tuple[int, int]:
    """Return the last non-empty row and column number, or 1,000 and 10 if those are larger."""
    non_empty = rb"""["'][^<>]*(?<!/)>"""
    letters = set(re.findall(rb""" r=["']([A-Z]{2,}|[K-Z])\d+""" + non_empty, xml))
    rows = re.findall(rb""" r=["'][A-Z]+(\d{4,})""" + non_empty, xml)
    return max(map(int, rows), default=1000), max(map(parse_column_letters, letters), default=10)


@lru_cache(maxsize=1024)
def parse_column_letters(letters: bytes) -> int:
    """Return the column number: A is 1, and AA is 27."""
    return sum((code - 64) * 26**i for i, code in enumerate(letters[::-1]))


def _measure_ods(sheet: bytes) -> tuple[int, int]:
    height = width = 0
    for tag, rows, columns, attributes in iterate_ods_elements(sheet):
        if tag.endswith(b"cell") and b"value" in attributes:
            height, width = rows.stop, max(width, columns.stop)
    return height, width


def split_ods_sheets(xml: bytes) -> list[bytes]:
    return re.split(rb"<table:table(?=[\s/>])", xml)[1:]


def iterate_ods_elements(sheet: bytes) -> Iterator[tuple[bytes, range, range, bytes]]:
    """Yield the tag, row indices, column indices and attributes of each column, row and cell element."""

    def advance(previous: range, attributes: bytes) -> range:
        repeats = re.search(rb"""-repeated=["'](\d+)""", attributes)
        return range(previous.stop, previous.stop + (int(repeats[1]) if repeats else 1))

    rows = columns = range(0)
    for match in re.finditer(rb"<table:(?:covered-)?table-(row|column|cell)(?=[\s/>])([^>]*)>", sheet):
        if match[1] == b"row":
            rows, columns = advance(rows, match[2]), range(0)
        else:
            columns = advance(columns, match[2])
        yield match[1], rows, columns, match[2]
