"""Why a row is not data, or a cell was not read at face value."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]


class Exclusion(Enum):
    """Why a row is not in the table. Each value is a label for the user."""

    TITLE = "above the table"
    HEADER = "column names"
    UNITS = "units"
    METADATA = "describes the columns"
    EMPTY = "empty"
    COMMENT = "comment"
    REPEATED_HEADER = "repeated column names"
    SUMMARY = "summary of other rows"
    HIDDEN = "hidden in the workbook"
    FOOTER = "below the table"
    OTHER_TABLE = "part of another table"
    DROPPED = "left out by you"


class RowWarning(Enum):
    """Why a row may have been misjudged. A warning excludes nothing."""

    POSSIBLE_SUMMARY = "may be a summary"
    EQUALS_SUM = "equals the sum of the other rows"
    EQUALS_MEAN = "equals the mean of the other rows"
    AFTER_SUMMARY = "follows a summary"
    POSSIBLE_PARAMETER = "may be maximum points, weights or pass marks"
    SET_APART = "set apart at the end"
    REORDERED_COLUMNS = "under names in another order"
    POSSIBLE_HEADER = "may be column names"
    POSSIBLE_TABLE = "may start another table"
    POSSIBLE_DATA = "may be data"
    NUMERIC_HEADER = "numbers read as column names"
    SHORT = "ends early"
    EXTRA_CELLS = "has text after the last column"


class CellReason(Enum):
    """How a cell's value differs from its text, or why it is in doubt."""

    CORRECTED = "corrected by you"
    UNREADABLE = "unreadable, so missing"
    MISSING_MARKER = "marks a missing value"
    DECLARED_MISSING = "declared as missing in the file"
    USER_MISSING = "declared as missing by you"
    POSSIBLE_ZERO = "read as missing, not as 0"
    POSSIBLE_MISSING_CODE = "may be a code for a missing value"
    POSSIBLE_THOUSANDS = "decimal mark may separate thousands"
    NO_STORED_VALUE = "formula with no stored value"
    MERGED = "copied from a merged cell"
    NEGATED = "read as negative"
    ACCOUNTING_NEGATIVE = "negative amount"
    FLAG_IGNORED = "footnote mark ignored"
    UNIT_ASSUMED = "assumed to be in the same unit as the other cells"
    OTHER_UNIT = "in another unit, so missing"
    SCALED = "multiplied out"
    STORED_PERCENTAGE = "percentage read as a fraction"
    FRACTION = "fraction read as a decimal"
    SCORE = "read as the points scored"
    FEET_AND_INCHES = "read in inches"
    DURATION = "read in seconds"
    MINUTES_AND_SECONDS = "read as minutes and seconds, in seconds"
    YEAR_RANGE = "read as its first year"
    SHORT_YEAR = "two-digit year"
    POSSIBLE_SWAP = "day and month may be swapped"
    VALUE_LABEL = "code replaced by its label"


type Reason = Exclusion | RowWarning | CellReason


@dataclass(frozen=True, eq=False)
class Record:
    """All rows, or all cells of one column, that share a reason. One array keeps a million of them cheap."""

    reason: Reason
    rows: Indices  # source row numbers, from 1, ascending
    column: int | None = None  # the source column number, from 1, for a CellReason


def create_record(reason: Reason, row_indices: Indices | Iterable[int], column_index: int | None = None) -> Record:
    """Return a record from zero-based grid indices."""
    rows = row_indices if isinstance(row_indices, np.ndarray) else np.array(sorted(row_indices), np.intp)
    return Record(reason, rows + 1, None if column_index is None else column_index + 1)
