"""Derives one name per column from the header rows."""

import re
from collections.abc import Sequence

from ....errors import InputError
from ..grid import Grid, Rows, pad_row
from ..syntax.markers import is_unit, to_display_text
from ..syntax.signature import EMPTY, TEXT, VALUE, Profile, get_signature


def stack_merged_names(grid: Grid, rows: Rows, index: int) -> tuple[range, list[str]]:
    """Return the header rows and their names. A cell merged down from row `index` joins rows: `Time` over `1`."""
    spans = [(top, bottom) for top, _, bottom, _ in grid.merged_ranges if top <= index <= bottom]
    first, last = min((top for top, _ in spans), default=index), max((bottom for _, bottom in spans), default=index)
    if first == last or last >= len(rows):
        return range(index, index + 1), list(rows[index])
    block = [list(row) for row in rows[first : last + 1]]
    for top, left, _, right in grid.merged_ranges:
        if first <= top <= last:
            row = block[top - first]
            row[left : right + 1] = [row[left]] * len(row[left : right + 1])
    return range(first, last + 1), [" ".join(dict.fromkeys(cells)) for cells in zip(*block, strict=True)]


def stack_grouped_names(rows: Rows, index: int, profile: Profile) -> list[str] | None:
    """Join a two-row header whose merged cells were lost, as in `mass,Trial,,` over `,1,2,3`, or return None."""
    if index + 2 >= len(rows) or not len(rows[index]) == len(rows[index + 1]) == profile.width:
        return None
    upper, lower = ([cell.strip() for cell in row] for row in rows[index : index + 2])
    if lower[profile.key_column] or not upper[profile.key_column] or any(map(is_unit, lower)):
        return None
    groups = list(upper)
    for i in range(1, len(groups)):
        groups[i] = groups[i] or groups[i - 1]
    members: dict[str, list[str]] = {}
    for group, cell in zip(groups, lower, strict=True):
        if cell:
            members.setdefault(group, []).append(cell)
    are_names = (
        cells == [str(i + 1) for i in range(len(cells))] or set(get_signature(cells)) == {TEXT}
        for cells in members.values()
    )
    if not all(are_names) or not any(len(set(cells)) > 1 for cells in members.values()):
        return None
    return [f"{group} {cell}" if cell else name for name, group, cell in zip(upper, groups, lower, strict=True)]


def strip_comment_prefix(row: Sequence[str], width: int) -> list[str]:
    """Remove the `#` of a commented-out header, but not that of a column named `#` or `# of trips`."""
    if not row or not row[0].startswith("#") or row[0].startswith("# of"):
        return list(row)
    if row[0] == "#":
        return list(row[1:] if len(row) > width else row)
    return [re.sub(r"^#+ *", "", row[0]), *row[1:]]


def fit_names(
    names: list[str], index: int, grid: Grid, rows: Rows, profile: Profile, is_forced: bool
) -> tuple[list[str], list[str]]:
    """Return at least one name per column of `grid` from the header at row `index`, and any notes."""
    width, notes = grid.width, []
    if grid.separator and index not in grid.quoted_rows:
        names = strip_comment_prefix(names, width)
    data = [i for i in profile.data_rows if i > index and len(rows[i]) == width]
    unnamed = "".join(profile.signatures[i][len(names) :] for i in data)
    labels = [rows[i][0] for i in data]
    # Between labels and integers, the extra comma may as well be a decimal comma.
    may_be_decimal = grid.separator == "," and index not in grid.quoted_rows and not "".join(labels).isdecimal()
    may_be_decimal = may_be_decimal and not any("." in cell for i in data for cell in rows[i][1:])
    if len(names) == width - 1 and unnamed.strip() and _are_row_names(labels) and not may_be_decimal:
        names = ["", *names]
        if index not in grid.quoted_rows and grid.separator not in (" ", "\t"):
            notes.append(
                f"Row {index + 1:,} has one name fewer than the rows below it have cells, so the first column was "
                "read as row names, as R writes them. Check that each name stands over its column."
            )
    elif not is_forced and data and (VALUE in unnamed or (grid.separator == " " and len(names) != width)):
        raise create_mismatch_error(index, len(names), width)
    return pad_row(names, max(width, len(get_signature(names).rstrip(EMPTY)))), notes


def _are_row_names(labels: list[str]) -> bool:
    """R's row names are distinct words or integers."""
    if len(set(labels)) < len(labels):
        return False
    return set(get_signature(labels)) == {TEXT} or all(label.isdecimal() for label in labels)


def create_mismatch_error(index: int, name_count: int, cell_count: int) -> InputError:
    return InputError(
        f"Row {index + 1} has {name_count} names, but the rows under it have {cell_count} cells. "
        "Give every column one name, and put quotes around cells that contain the separator."
    )


def make_names_unique(names: Sequence[str]) -> list[str]:
    """Normalize white space. An empty name becomes `Column 3`, and a second `x` becomes `x (2)`."""
    given_names = [" ".join(to_display_text(name).split()) for name in names]
    reserved, unique = set(given_names), dict[str, None]()
    for number, given in enumerate(given_names, 1):
        name = base = given or f"Column {number}"
        copy_number = 1
        while name in unique or (name != given and name in reserved):
            copy_number += 1
            name = f"{base} ({copy_number})"
        unique[name] = None
    return list(unique)
