"""Finds the header among the first rows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ....errors import InputError
from ..grid import Grid, Rows
from ..options import NO_HEADER
from ..records import RowWarning
from ..syntax.markers import NO_UNIT, is_no_result, is_unit
from ..syntax.numbers import estimate_number
from ..syntax.signature import EMPTY, MISSING, TEXT, VALUE, Profile, count_filled, is_comment
from .names import create_mismatch_error, fit_names, stack_grouped_names, stack_merged_names, strip_comment_prefix

_PROPERTY_NAME = re.compile(
    r"(?i)\s*(author|title|source|(created|made|recorded) by|teacher|operator|experiment|project|notes?|.*:)\s*"
)
_COMPARED_ROWS = 20


@dataclass
class Header:
    rows: range  # empty if there is no header; the body starts at `rows.stop` either way
    names: list[str]  # as written, one per column
    warnings: dict[int, RowWarning] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def are_years(numbers: Sequence[float]) -> bool:
    """Return whether `numbers` are distinct years in ascending or descending order."""
    is_ordered = sorted(set(numbers)) in (list(numbers), list(numbers)[::-1])
    return is_ordered and all(1800 <= number < 2200 and number % 1 == 0 for number in numbers)


def is_far_outside(value: float, others: Sequence[float]) -> bool:
    """Return whether `value` lies twice the range of `others` beyond them, or is an order of magnitude smaller."""
    known = [other for other in others if not math.isnan(other)]
    if len(known) < 2:
        return False
    low, high = min(known), max(known)
    return not low - 2 * (high - low) <= value <= high + 2 * (high - low) or 0 < 10 * value < low


def is_units_row(row: Sequence[str], signature: str, profile: Profile) -> bool:
    """Return whether at least half of the text over the value columns is a known unit."""
    if VALUE in profile.get_value_part(signature) or is_comment(row):
        return False
    columns = profile.value_columns if len(row) == profile.width else range(len(row))
    cells = [row[i] for i in columns if signature[i] in (TEXT, VALUE)]
    return bool(cells) and 2 * sum(map(is_unit, cells)) >= len(cells)


def find_header(grid: Grid, rows: Rows, profile: Profile, header_row: int | None) -> Header:
    """`rows` are the head of `grid`, and `header_row` is the option of that name."""
    if header_row and (header_row > len(rows) or not "".join(rows[header_row - 1]).strip()):
        raise InputError(f"Row {header_row} is empty, so it cannot be the header. Choose another row.")
    search = _HeaderSearch(grid, rows, profile)
    index: int | None
    if header_row:
        index, start = header_row - 1, header_row
    elif not profile.data_rows:
        start = next((i for i, signature in enumerate(profile.signatures) if signature.strip()), 0)
        index = None if header_row == NO_HEADER else start
    else:
        start = search.skip_properties()
        index = None if header_row == NO_HEADER else search.find_names(start)
    if index is None:
        return search.create_empty_header(start, is_forced=header_row == NO_HEADER)
    header_rows, names = stack_merged_names(grid, rows, index)
    if len(header_rows) == 1 and not header_row and (stacked := stack_grouped_names(rows, index, profile)):
        header_rows, names = range(index, index + 2), stacked
    names, notes = fit_names(names, index, grid, rows, profile, is_forced=bool(header_row))
    header = Header(header_rows, names, notes=notes)
    if not header_row and index in profile.data_rows and len(header.rows) == 1 and search.could_be_data(index):
        header.warnings[index] = RowWarning.NUMERIC_HEADER
    return header


class _HeaderSearch:
    def __init__(self, grid: Grid, rows: Rows, profile: Profile) -> None:
        self.grid, self.rows, self.profile = grid, rows, profile
        self.signatures, self.width = profile.signatures, profile.width

    def _get_value_part(self, i: int) -> str:
        return self.profile.get_value_part(self.signatures[i])

    def _count_filled(self, i: int) -> int:
        return count_filled(self.signatures[i])

    def _get_value_cells(self, i: int, cell_class: str = VALUE) -> dict[int, str]:
        """Return the cells of `cell_class` in the value columns of row `i`, by column."""
        signature = self.signatures[i]
        return {j: self.rows[i][j].strip() for j in self.profile.value_columns if signature[j : j + 1] == cell_class}

    def _get_data_below(self, i: int) -> list[int]:
        return [j for j in self.profile.data_rows if j > i and len(self.rows[j]) == self.width][:_COMPARED_ROWS]

    def _is_outlier_row(self, i: int, others: list[int]) -> bool:
        return all(
            is_far_outside(estimate_number(cell), [estimate_number(self.rows[k][j]) for k in others])
            for j, cell in self._get_value_cells(i).items()
        )

    def _is_names(self, i: int) -> bool:
        """Return whether row `i` has text over the value columns, and is more than a title."""
        signature, filled_count = self.signatures[i], self._count_filled(i)
        if filled_count < max(min(2, self.width - 1), 1) or len(signature) < self.width - 1:
            return False
        if is_comment(self.rows[i]) and len(strip_comment_prefix(self.rows[i], self.width)) != self.width:
            return False
        if i == 0 and self.profile.value_columns == [0] and signature == EMPTY + TEXT * (self.width - 1):
            return True  # the only numbers are an unnamed index
        if filled_count == 1 and self.width > 1:
            is_over_values = self.profile.value_columns[-1:] == [self.width - 1]
            is_complete = len(signature) == self.width or len(self.profile.value_columns) == 1
            return signature[-1] == TEXT and is_over_values and is_complete
        part = self._get_value_part(i) if len(signature) == self.width else signature
        return TEXT in part and part.count(TEXT) >= part.count(VALUE)

    def _is_placeholder_row(self, i: int) -> bool:
        """Return whether row `i` has "absent" or one repeated word in the value columns. Names would differ."""
        words = list(self._get_value_cells(i, TEXT).values())
        is_repeated = len(words) > 1 and len(set(words)) == 1
        return len(self.rows[i]) == self.width and bool(words) and (is_repeated or all(map(is_no_result, words)))

    def skip_properties(self) -> int:
        """Return the first data row, skipping key-value metadata such as `Year,2020` above the real header."""
        data_rows = self.profile.data_rows
        first, data_set = data_rows[0], set(data_rows)
        has_names = any(self._is_names(i) and not _PROPERTY_NAME.fullmatch(self.rows[i][0]) for i in range(first))
        for i in range(first + 1, data_rows[-1]):
            if i in data_set:
                is_header = not has_names and self._count_filled(i) > 2 * self._count_filled(first)
                is_header = is_header and self._has_year_names(i)
            else:
                is_header = self._is_names(i) and not (self._is_placeholder_row(i) or is_comment(self.rows[i]))
            if not is_header or self.rows[i] in self.rows[:first]:
                continue
            above, below = [j for j in data_rows if first <= j < i], self._get_data_below(i)
            # Metadata rows are unlike the data: narrower, or with text in a value column.
            are_unlike = all(
                self._count_filled(j) < self._count_filled(i) or TEXT in self._get_value_part(j) for j in above
            )
            are_pairs = all(self.signatures[j].rstrip(EMPTY) == TEXT + VALUE for j in above)
            is_separated = not self._count_filled(i - 1)
            if are_pairs and not are_unlike:  # so are the data, which leaves only the position and the magnitudes
                is_metadata = is_separated and len(above) < len(below)
                is_metadata = is_metadata and (not has_names or any(self._is_outlier_row(j, below) for j in above))
            else:
                is_metadata = are_unlike and (not has_names or (are_pairs and (is_separated or self.width == 2)))
                is_metadata = is_metadata or (is_separated and not has_names and len(above) < len(below))
            if above and is_metadata:
                first, has_names = next(j for j in data_rows if j >= i), i not in data_set
        return first

    def find_names(self, first: int) -> int | None:
        """Return the header of the data that start at row `first`, which may be that row itself."""
        candidates = [i for i in range(first) if self._is_names(i)]
        index = max(candidates, key=lambda i: (not self._is_placeholder_row(i), i), default=None)
        if index is None:
            is_quoted = first - 1 in self.grid.quoted_rows and first not in self.grid.quoted_rows
            if is_quoted and len(self.rows[first - 1]) == self.width:
                return first - 1
            return first if self._has_year_names(first) or self._has_numeric_names(first) else None
        name_count = self._count_filled(index)
        while index and self._is_better_header(index - 1, index):
            index -= 1
            name_count = max(name_count, self._count_filled(index))
        # A candidate with too few names may be a title above names that are numbers. R omits the first name.
        lacks_first_name = len(self.rows[index]) < self.width or self.signatures[index][0] == EMPTY
        shortfall = self._count_filled(first) - name_count
        if shortfall > lacks_first_name and self._has_year_names(first):
            return first
        return first if shortfall > 1 and self._has_numeric_names(first) else index

    def _is_units(self, i: int) -> bool:
        return is_units_row(self.rows[i], self.signatures[i], self.profile)

    def _is_better_header(self, upper: int, lower: int) -> bool:
        """Of two adjacent rows of text, the upper one is the header unless it has fewer distinct names."""
        row = self.rows[upper]
        # A column of row numbers is often named #, and has no unit.
        is_hash_column = row[:1] == ["#"] and self.signatures[lower][0] == EMPTY
        if not self._is_names(upper) or (is_comment(row) and not is_hash_column) or len(row) > self.width:
            return False
        if row[0].endswith(":") or (self._count_filled(upper) == 2 and _PROPERTY_NAME.fullmatch(row[0])):
            return False
        if upper and self._count_filled(upper) == 2 and self.signatures[upper - 1].rstrip(EMPTY) == TEXT + VALUE:
            return False  # it continues a list of keys and values
        if is_comment(self.rows[lower]) and set(self.signatures[upper]) == {TEXT} and len(row) == self.width:
            return self.rows[lower][0] == "#" and self.grid.separator == " "  # a comment below the names
        if self.grid.separator == " " and VALUE in self.signatures[upper]:
            return False  # a title such as "Survey 2024"
        upper_count, lower_count = (len({cell.strip() for cell in self.rows[i]} - {""}) for i in (upper, lower))
        if self._is_units(lower):
            upper_units, lower_units = (
                sum(is_unit(cell) or not cell.strip(NO_UNIT) for cell in self.rows[i]) for i in (upper, lower)
            )
            has_more_units = lower_units > upper_units or lower_units == self.width  # "hours" is a name and a unit
            return has_more_units and self._count_filled(upper) >= self._count_filled(lower)
        if len(row) != len(self.rows[lower]) or VALUE in self.signatures[upper] or self.width == 1:
            return False
        if self.width == 2 and self._get_value_part(lower) == 2 * TEXT and lower_count == 2:
            return False  # the upper row is a key and a value
        if self.grid.separator == " " and self._get_value_part(lower).count(TEXT) > 1 and lower_count == self.width:
            return False  # a title splits into as many words as there are columns by chance
        return upper_count >= lower_count and 2 * self._count_filled(upper) > self.width

    def _has_year_names(self, i: int) -> bool:
        """Return whether row `i` is the only row of ordered years, above values that are not years."""
        below = self._get_data_below(i)

        def is_year_row(index: int) -> bool:
            numbers = list(map(estimate_number, self._get_value_cells(index).values()))
            return len(numbers) > 1 and are_years(numbers)

        if not below or not is_year_row(i) or any(map(is_year_row, below)):
            return False
        # Floor areas or prices may resemble years, but then so do the values below them.
        cells = [cell for j in below for cell in self._get_value_cells(j).values()]
        return set(self.signatures[i]) != {VALUE} or not all(re.fullmatch(r"\d{3,4}", cell) for cell in cells)

    def _has_numeric_names(self, i: int) -> bool:
        """Return whether row `i`, which has values, differs in kind from the rows below it."""
        below, signature, cells = self._get_data_below(i), self.signatures[i], self._get_value_cells(i)
        if not below:
            return False
        has_empty_corner = signature[0] == EMPTY and all(self.signatures[j][0] != EMPTY for j in below)
        is_quoted = i in self.grid.quoted_rows and below[0] not in self.grid.quoted_rows
        if TEXT in self._get_value_part(i) or has_empty_corner or is_quoted:
            return True
        notations = {j: re.sub(r"\d+", "1", cell).lstrip("-") for j, cell in cells.items()}
        has_own_notation = len(below) > 1 and not any(
            re.sub(r"\d+", "1", self.rows[k][j].strip()).lstrip("-") == notation
            for j, notation in notations.items()
            for k in below
        )
        if has_own_notation and all(re.search(r"[A-Za-z]{2}|[a-df-z]$|[-/:%]", text) for text in notations.values()):
            return True  # such as 100m or Jan-24 over plain numbers
        numbers = list(map(estimate_number, cells.values()))
        if TEXT not in signature or sorted(set(numbers)) != numbers:
            return False
        if _is_progression(numbers):
            other_rows = ([estimate_number(cell) for cell in self._get_value_cells(j).values()] for j in below)
            return 2 * sum(map(_is_progression, other_rows)) < len(below)
        if len(below) < 3 or any(number % 1 for number in numbers) or not (len(numbers) > 1 or are_years(numbers)):
            return False
        are_smallest = all(estimate_number(self.rows[k][j]) > 2 for j in cells for k in below)
        return has_own_notation or self._is_outlier_row(i, below) or (numbers == [1, 2] and are_smallest)

    def could_be_data(self, i: int) -> bool:
        """Return whether header row `i` has neither a word over a value column nor a label beside years."""
        if TEXT in self._get_value_part(i):
            return False
        return TEXT not in self.signatures[i] or not self._has_year_names(i)

    def create_empty_header(self, start: int, is_forced: bool) -> Header:
        """Return the header of a table without names, whose first row with values is `start`."""
        signatures = self.signatures
        while start and len(signatures[start - 1]) == self.width:
            if not (signatures[start - 1][1:].strip() if is_forced else MISSING in self._get_value_part(start - 1)):
                break
            start -= 1
        header = Header(range(start, start), [""] * self.grid.width)
        if is_forced:
            return header
        above = signatures[start - 1] if start and not is_comment(self.rows[start - 1]) else ""
        if self.grid.separator == "," and len(above) > 1 and set(above) == {TEXT}:
            raise create_mismatch_error(start - 1, len(above), self.width)
        cells, origin = list(self._get_value_cells(start).values()), int(TEXT in signatures[start])
        if len(cells) > 1 and cells == [str(origin + i) for i in range(len(cells))]:
            header.warnings[start] = RowWarning.POSSIBLE_HEADER
        return header


def _is_progression(numbers: Sequence[float]) -> bool:
    steps = {round(b - a, 9) for a, b in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and steps.pop() > 0
