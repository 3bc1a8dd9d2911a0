"""Converts a column to text."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from ..records import CellReason
from ..syntax.column import CellColumn
from ..syntax.markers import MISSING_MARKERS, STORED_PERCENT, STORED_POINT
from .result import TypedColumn

_MAX_CODE_COUNT = 1000
_UPPERCASE_WORDS = {"TRUE", "FALSE", "YES", "MALE"}


def convert_text(column: CellColumn, has_stored_marks: bool, is_literal: bool = False) -> TypedColumn:
    """Trim the cells. Unless the column `is_literal`, missing markers become null."""
    cells = column.trimmed
    if has_stored_marks:
        cells = pc.replace_substring(pc.replace_substring(cells, STORED_POINT, "."), STORED_PERCENT, "%")
    typed = TypedColumn("text", cells)
    is_marker = pc.is_in(cells, pa.array([""] if is_literal else MISSING_MARKERS))
    if pc.any(is_marker).as_py():
        if _has_letter_codes(cells.filter(pc.invert(is_marker))):
            is_marker = pc.and_(is_marker, pc.not_equal(cells, "NA").fill_null(False))
        typed.values = pc.if_else(is_marker, None, cells)
        typed.record(CellReason.MISSING_MARKER, pc.and_(is_marker, pc.not_equal(cells, "")).fill_null(False).to_numpy())
    return typed


def _has_letter_codes(cells: pa.ChunkedArray) -> bool:
    """Among codes such as EU and APAC, NA is North America or Namibia, and not a missing value."""
    codes = pc.unique(cells.slice(0, _MAX_CODE_COUNT)).drop_null().to_pylist()
    return bool(codes) and all(re.fullmatch(r"[A-Z]{2,5}", code) and code not in _UPPERCASE_WORDS for code in codes)
