"""Size limits. Each check runs before the allocation that it guards."""

from ...errors import InputError

MAX_BYTES = 100 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
# Empty cells cost memory but no bytes, so a small file can still describe a huge table.
MAX_TEXT_CELLS = 60_000_000
MAX_SHEET_CELLS = 20_000_000
_MAX_LINES_PER_ROW = 3  # some files have empty lines between their rows


class NotATableError(InputError):
    """A file that no options can make readable."""


class TooLargeError(InputError):
    """A table that exceeds a limit."""


def check_byte_count(byte_count: int, subject: str = "This file") -> None:
    if byte_count > MAX_BYTES:
        raise TooLargeError(f"{subject} is larger than 100 MB. Keep only the rows and columns that you need.")


def check_row_count(row_count: int) -> None:
    if row_count > MAX_ROWS:
        raise TooLargeError(f"This table has more than {MAX_ROWS:,} rows. Use a part or a sample of it.")


def check_line_count(line_count: int, column_count: int = 1) -> None:
    """pyarrow allocates a row for every line, empty ones included."""
    check_row_count(line_count // _MAX_LINES_PER_ROW)
    check_cell_count(line_count, column_count, MAX_TEXT_CELLS)


def check_column_count(column_count: int) -> None:
    if column_count > MAX_COLUMNS:
        raise TooLargeError(
            f"This table has more than {MAX_COLUMNS:,} columns. Keep only those that you need, with one row for "
            "each observation, or transpose it."
        )


def check_cell_count(row_count: int, column_count: int, max_cells: int) -> None:
    if row_count * column_count > max_cells:
        raise TooLargeError(
            f"This table spreads over {row_count:,} rows and {column_count:,} columns, more than {max_cells:,} "
            "cells. Copy the part that you need into a new file."
        )
