"""Excludes the rows that position and cell classes show not to be data. A row shaped like the data stays."""

import math
import re
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....errors import InputError
from ....strings import format_quantity, quote_text
from ..grid import format_row, pad_row, select_rows
from ..records import Exclusion, Indices, RowWarning
from ..syntax.markers import MISSING_MARKERS, NO_UNIT, has_comment_prefix, is_no_result
from ..syntax.numbers import estimate_number
from ..syntax.signature import EMPTY, MISSING, TEXT, VALUE, count_filled, get_signature, is_comment
from .body import Body
from .header import is_far_outside, is_units_row
from .labels import parse_label
from .names import strip_comment_prefix

_RULE = re.compile(r"[-=:_+ ]*[-=_]{3}[-=:_+ ]*")
_MAX_METADATA_ROWS = 30
_MAX_FOOTER_ROWS = 200
_MAX_GAPS = 200
_MIN_DESCRIPTION_LENGTH = 13


def exclude_structural_rows(body: Body, unchecked_rows: Sequence[int]) -> None:
    """`unchecked_rows` are the indices that the user keeps or drops, which are not rejected for being ragged."""
    suspects = np.flatnonzero(~body.has_value[body.start :] | body.has_text_key[body.start :]) + body.start
    if len(suspects):
        cells = select_rows(body.grid.cells, suspects)
        _exclude_empty_rows(body, suspects, cells)
        _exclude_repeated_headers(body, suspects, cells)
        _exclude_metadata(body)
        _exclude_other_table(body, suspects)
        _exclude_reordered_headers(body, suspects, cells)
        _exclude_footer(body)
        _exclude_comments(body, suspects, cells)
    elif body.grid.ragged_rows:
        _exclude_footer(body)
    _check_ragged_rows(body, set(unchecked_rows))


def _exclude_empty_rows(body: Body, suspects: Indices, cells: pa.Table) -> None:
    """Exclude the rows at `suspects` whose `cells` hold only missing markers."""
    is_empty = np.ones(len(suspects), bool)
    for column in cells.columns:
        if column.null_count < len(column):
            is_empty &= pc.is_in(pc.utf8_trim_whitespace(column.fill_null("")), pa.array(MISSING_MARKERS)).to_numpy()
    overflowing = [i for i, row in body.grid.ragged_rows.items() if "".join(row[body.grid.width :]).strip()]
    is_empty &= ~np.isin(suspects, overflowing)
    body.exclude(suspects[is_empty], Exclusion.EMPTY)


def _exclude_repeated_headers(body: Body, suspects: Indices, cells: pa.Table) -> None:
    """Only the value columns must repeat their names, because a group's header has its own label."""
    names = {j: name.strip().lower() for j in body.profile.value_columns if (name := body.header.names[j]).strip()}
    names = names or {j: name.strip().lower() for j, name in enumerate(body.header.names) if name.strip()}
    if not names or any(cells[j].null_count == len(cells) for j in names):
        return
    is_repeat = np.ones(len(suspects), bool)
    for j, name in names.items():
        is_repeat &= pc.equal(pc.utf8_lower(pc.utf8_trim_whitespace(cells[j].fill_null(""))), name).to_numpy()
    body.exclude(suspects[is_repeat], Exclusion.REPEATED_HEADER)


def _exclude_reordered_headers(body: Body, suspects: Indices, cells: pa.Table) -> None:
    """Exclude the rows that repeat the names in another order, and warn about the rows under each."""
    names = [name.strip().lower() for name in body.header.names]
    columns = [j for j in body.profile.value_columns if names[j]]
    if len(columns) < 2:
        return
    is_header = body.codes[suspects] == 0
    for j in columns:
        if not is_header.any():
            return
        texts = pc.utf8_lower(pc.utf8_trim_whitespace(cells[j]))
        is_header &= pc.is_in(texts, pa.array(list(filter(None, names)))).to_numpy()
    indices = suspects[is_header].tolist()
    rows = zip(indices, body.grid.get_rows(indices), strict=True)
    headers = [index for index, row in rows if len({row[j] for j in columns}) == len(columns)]
    if not headers:
        return
    body.exclude(headers, Exclusion.REPEATED_HEADER)
    stops = np.append(np.flatnonzero(body.create_exclusion_mask(Exclusion.REPEATED_HEADER)), body.grid.height)
    for index, stop in zip(headers, stops[np.searchsorted(stops, headers, side="right")].tolist(), strict=True):
        body.warn(range(index + 1, stop), RowWarning.REORDERED_COLUMNS)


def _exclude_metadata(body: Body) -> None:
    """Exclude the rows between the header and the first observation: units, descriptions, years and counts."""
    if not (body.header.rows and body.profile.value_columns):
        return
    indices = body.get_data_rows()[: 2 * _MAX_METADATA_ROWS].tolist()
    rows = dict(zip(indices, body.grid.get_rows(indices), strict=True))
    observations = [row for i, row in rows.items() if body.has_value[i] and not body.has_text_key[i]]
    metadata, undecided = list[int](), list[int]()
    for index in indices[:_MAX_METADATA_ROWS]:
        row = rows[index]
        if index == indices[0] and _read_units(body, row):
            body.exclude([index], Exclusion.UNITS)
        elif _RULE.fullmatch("".join(row)[:1000]):
            body.exclude([index], Exclusion.COMMENT)
        elif not body.has_value[index] and is_comment(row):
            continue
        elif _is_metadata(body, index, row, observations):
            metadata += [*undecided, index]  # rows with a text key are metadata if they precede metadata
            undecided.clear()
        elif body.has_text_key[index]:
            undecided.append(index)
        else:
            break
    body.exclude(metadata if observations else [], Exclusion.METADATA)


def _read_units(body: Body, row: list[str]) -> bool:
    """If `row` holds known units, or dashes for none, store them and return True."""
    row = strip_comment_prefix(row, body.grid.width) if body.header.rows and has_comment_prefix(row) else row
    is_dashes = all(cell.strip() in NO_UNIT for cell in row)
    if not (is_dashes or is_units_row(row, get_signature(row), body.profile)):
        return False
    if len(row) == body.grid.width or body.grid.separator != " ":
        body.units = [cell.strip().strip("()[]" + NO_UNIT) for cell in pad_row(row, body.grid.width)]
    return True


def _is_metadata(body: Body, index: int, row: list[str], observations: list[list[str]]) -> bool:
    profile, signature = body.profile, get_signature(row)
    if len(row) != profile.width:
        return False
    if body.has_value[index]:
        return bool(body.has_text_key[index]) and _has_metadata_values(body, index, row, observations)
    words = {j: row[j].strip() for j in profile.value_columns if signature[j] == TEXT}
    if not words or all(map(is_no_result, words.values())):
        return False
    if not any(signature[j] == TEXT for j in profile.text_columns):
        return len(profile.value_columns) > 1  # no label identifies an observation
    repeats_name = any(
        cell.strip() and re.sub(r"\W", "", cell.lower()) == re.sub(r"\W", "", name.lower())
        for cell, name in zip(row, body.header.names, strict=False)
    )
    is_descriptive = len(set(words.values())) > 1 and np.mean(list(map(len, words.values()))) >= _MIN_DESCRIPTION_LENGTH
    is_structured = all(word.startswith("{") for word in words.values())  # Qualtrics writes a row of JSON
    return bool(repeats_name or is_descriptive or is_structured)


def _has_metadata_values(body: Body, index: int, row: list[str], observations: list[list[str]]) -> bool:
    """Return whether `row` holds years or counts. Small outliers get a warning, because a control has them too."""
    columns = [
        (value, [estimate_number(other[j]) for other in observations if j < len(other)])
        for j in body.profile.value_columns
        if not math.isnan(value := estimate_number(row[j]))
    ]
    if len(columns) < 2 or not all(is_far_outside(value, others) for value, others in columns):
        return False
    if len({value for value, _ in columns}) == 1 or all(value > 3 * np.nanmax(others) for value, others in columns):
        return True
    body.warn([index], RowWarning.POSSIBLE_SUMMARY)
    return False


def _exclude_other_table(body: Body, suspects: Indices) -> None:
    """After an empty row and at most two titles, new names above more values start another table."""
    grid, profile = body.grid, body.profile
    suspects = suspects[(body.codes[suspects] == 0) & (suspects < grid.height - 1)]
    is_empty = body.create_exclusion_mask(Exclusion.EMPTY)
    follows_gap, is_title = np.zeros(len(suspects), bool), np.ones(len(suspects), bool)
    for distance in 1, 2, 3:
        previous = np.maximum(suspects - distance, 0)
        follows_gap |= is_title & is_empty[previous]
        is_title &= ~body.has_value[previous]
    for index in suspects[follows_gap][:_MAX_GAPS].tolist():
        row, next_row = grid.get_rows([index, index + 1])
        signature, next_signature = get_signature(row), get_signature(next_row)
        if VALUE in signature or signature.count(TEXT) < 2 or is_comment(row) or VALUE not in next_signature:
            continue
        if len(row) != len(next_row) or not (body.has_value[:index] & (body.codes[:index] == 0)).any():
            continue
        words = [row[j].strip() for j in profile.value_columns if signature[j : j + 1] == TEXT]
        has_other_shape = len(row) != grid.width or not profile.fits(next_signature)
        if not has_other_shape and (not words or len(set(words)) < len(words) or any(map(is_no_result, words))):
            continue
        if has_other_shape or len(words) > 1 or body.has_text_key[index]:
            start = index
            while not is_empty[start - 1]:
                start -= 1
            body.exclude(np.arange(start, grid.height), Exclusion.OTHER_TABLE)
            return
        body.warn([index], RowWarning.POSSIBLE_TABLE)


def _exclude_footer(body: Body) -> None:
    """Exclude the notes below the last observation."""
    indices = body.get_data_rows()[1:][-_MAX_FOOTER_ROWS:].tolist()
    with_values = [i for i in indices if body.has_value[i] and i not in body.grid.ragged_rows]
    is_empty = body.create_exclusion_mask(Exclusion.EMPTY)
    for index in reversed(indices):
        row = body.grid.get_rows([index])[0]
        last_observation = max((i for i in with_values if i < index), default=indices[0] - 1)
        if not _is_note(body, row, follows_gap=bool(is_empty[last_observation:index].any())):
            break
        body.exclude([index], Exclusion.FOOTER)


def _is_note(body: Body, row: list[str], follows_gap: bool) -> bool:
    profile, signature = body.profile, get_signature(row)
    if not profile.value_columns:
        return is_comment(row)
    if len(row) != body.grid.width and not _can_place(body, signature):
        # A ragged row that is mostly values is a damaged observation, which must not vanish.
        is_mostly_values = signature.count(VALUE) >= max(signature.count(TEXT), len(profile.value_columns) - 1, 1)
        is_short_text = len(signature.rstrip(EMPTY)) < body.grid.width and TEXT in signature
        return not is_mostly_values or is_short_text or is_comment(row) or parse_label(row[0]) is not None
    part = profile.get_value_part(signature)
    if follows_gap and body.grid.separator == " " and part.count(TEXT) >= max(part.count(VALUE), 2):
        return not any(map(is_no_result, row))  # a sentence with as many words as there are columns
    if any(cell_class == VALUE and j not in profile.text_columns for j, cell_class in enumerate(signature)):
        return False
    words = [row[j] for j in profile.value_columns if signature[j : j + 1] == TEXT]
    if row[0].startswith("*") and TEXT in signature:
        return True
    if MISSING in part or (words and (all(map(is_no_result, words)) or len(words) > 1 == len(set(words)))):
        return False
    if is_comment(row) or (follows_gap and (TEXT in signature or count_filled(signature) == 1)):
        return True
    if count_filled(signature) != 1 or TEXT not in signature[: profile.key_column + 1]:
        return False
    text = "".join(row).strip()
    is_sentence = ":" in text or len(text.split()) > 5 or text[0] in "*©"
    return is_sentence or profile.key_column in profile.value_columns or len(row) != body.grid.width


def _exclude_comments(body: Body, suspects: Indices, cells: pa.Table) -> None:
    """A comment prefix counts only on rows that lack values, or where the first column should hold a value."""
    # In a text column, "# 2" labels an observation.
    pattern = r"^(##|#[ \t]+(\D|\d+\D)|#\s*$|//)" if 0 in body.profile.text_columns else r"^(#[ #\t]|#$|//)"
    is_comment_row = pc.match_substring_regex(cells[0], pattern).fill_null(False).to_numpy()
    body.exclude(suspects[is_comment_row], Exclusion.COMMENT)


def _can_place(body: Body, signature: str) -> bool:
    """Return whether the cells of a ragged row belong to the columns that they fall in."""
    width, profile = body.grid.width, body.profile
    if len(signature) >= profile.width and not signature[profile.width :].strip():
        return True
    if VALUE not in signature or VALUE in signature[width:] or not profile.fits(signature):
        return False
    is_displaced = any(
        cell_class == VALUE and not name.strip() and j not in profile.value_columns
        for j, (cell_class, name) in enumerate(zip(signature, body.header.names, strict=False))
    )
    return not is_displaced and (len(signature) >= width or body.grid.separator != " ")


def _check_ragged_rows(body: Body, unchecked_rows: set[int]) -> None:
    """Warn about each ragged row that can be placed, exclude those that are text, and reject the others."""
    grid, profile = body.grid, body.profile
    can_place = cache(partial(_can_place, body))
    for index, row in grid.ragged_rows.items():
        if body.codes[index] or len(row) == grid.width:
            continue
        signature = get_signature(row)
        is_absent = VALUE not in signature and 0 in profile.text_columns and any(map(is_no_result, row[1:]))
        if can_place(signature) or (is_absent and not is_comment(row)) or index in unchecked_rows:
            if len(row) < grid.width:
                body.warn([index], RowWarning.SHORT)
            elif signature[grid.width :].strip():
                body.warn([index], RowWarning.EXTRA_CELLS)
        elif VALUE not in signature or is_comment(row):
            body.exclude([index], Exclusion.COMMENT)
        elif parse_label(row[0]):
            body.exclude([index], Exclusion.SUMMARY)
        else:
            raise InputError(
                f"Row {index + 1:,} has {format_quantity(len(row), 'cell')} where the others have {grid.width}, so "
                f"its values cannot be placed: {quote_text(format_row(row))}. Write NA for a missing value, and put "
                "quotes around a cell that contains the separator."
            )
