"""Converts a column to numbers once its decimal mark is known, and records every cell that was interpreted."""

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc

from ..records import CellReason, Floats, Mask
from ..syntax.column import CellColumn
from ..syntax.markers import CURRENCY, ZERO_WORDS, find_units, is_missing, normalize_unit
from ..syntax.numbers import NumberCells, NumberFormat
from .result import TypedColumn

_NINES = re.compile(r"-?9{2,}(?:\.9+)?")
_CURRENCY_OR_PERCENT = re.compile(rf"{CURRENCY}|%")
_SAMPLE_SIZE = 200


def convert_numbers(column: CellColumn, name: str, mark: str | None) -> TypedColumn:
    """`mark` is the decimal mark, or None if no cell has one."""
    if mark != "," and (values := column.plain_numbers) is not None:
        typed = TypedColumn("number", values, mark)
        if np.count_nonzero(is_nan := np.isnan(values)) > column.cells.null_count:
            typed.record(CellReason.MISSING_MARKER, is_nan & column.cells.is_valid().to_numpy())
        _record_possible_thousands(typed, column)
        return typed
    numbers, groups = column.numbers, column.groups
    typed = TypedColumn("number", numbers.to_floats(mark or ".").copy(), mark if numbers.has_marks else None)
    values, formats = typed.values, numbers.formats
    # Without other evidence of a sign convention, a one-digit `4-` is a school grade.
    if not any(f and (f.sign == "leading" or f.unit) for f in formats) and not (np.abs(values) > 15).any():
        values[groups.create_mask(f and f.sign == "trailing" for f in formats) & (values % 1 == 0)] = np.nan
    values[np.isinf(values)] = np.nan
    typed.record(CellReason.UNREADABLE, np.isnan(values) & ~record_missing_markers(typed, column))
    _resolve_units(typed, numbers, name)
    is_read = ~np.isnan(values)
    reasons = [_get_reasons(f, numbers.has_scores, typed.unit) if f else [] for f in formats]
    for reason in dict.fromkeys(reason for shape_reasons in reasons for reason in shape_reasons):
        typed.record(reason, is_read & groups.create_mask(reason in shape_reasons for shape_reasons in reasons))
    _record_possible_thousands(typed, column)
    return typed


def _record_possible_thousands(typed: TypedColumn, column: CellColumn) -> None:
    """Record cells such as `8.500` that fit a column of large integers only if multiplied by 1,000."""
    if not typed.decimal:
        return
    sample = np.abs(typed.values[:: max(len(typed.values) // _SAMPLE_SIZE, 1)])
    references = sample[(sample >= 1000) & (sample % 1 == 0)]
    if not len(references) or 3 * len(references) < np.count_nonzero(~np.isnan(sample)):
        return
    indices = np.flatnonzero(np.abs(typed.values) < min(references.max() / 100, 1000))
    if len(indices):
        pattern = rf"^[^\d.,]*[1-9]\d{{0,2}}[{typed.decimal}]\d{{3}}\D*$"
        is_grouped = pc.match_substring_regex(column.cells.take(indices), pattern).to_numpy()
        typed.add_indices(CellReason.POSSIBLE_THOUSANDS, indices[is_grouped])


def record_missing_markers(typed: TypedColumn, column: CellColumn) -> Mask:
    """Record the cells that mark a missing value, and return a mask of those and the empty cells."""
    groups = column.groups
    words = [shape.strip().lower() if is_missing(shape) else None for shape in groups.shapes]
    zero_words = ZERO_WORDS if typed.kind == "number" else ()
    typed.record(CellReason.MISSING_MARKER, groups.create_mask(word and word not in zero_words for word in words))
    typed.record(CellReason.POSSIBLE_ZERO, groups.create_mask(word in zero_words for word in words))
    return groups.create_mask(word is not None for word in words)


def _get_reasons(number_format: NumberFormat, has_scores: bool, column_unit: str) -> list[CellReason]:
    reasons = []
    if number_format.compound:
        is_fraction = number_format.compound is CellReason.SCORE and not has_scores
        reasons.append(CellReason.FRACTION if is_fraction else number_format.compound)
    if number_format.scale:
        reasons.append(CellReason.STORED_PERCENTAGE if number_format.scale == "%" else CellReason.SCALED)
    if number_format.sign in ("trailing", "parentheses"):
        is_accounting = re.fullmatch(CURRENCY, column_unit)
        reasons.append(CellReason.ACCOUNTING_NEGATIVE if is_accounting else CellReason.NEGATED)
    if number_format.flag:
        reasons.append(CellReason.FLAG_IGNORED)
    return reasons


def _resolve_units(typed: TypedColumn, numbers: NumberCells, name: str) -> None:
    """Set the column's unit, and make the cells in any other unit missing."""
    groups, values = numbers.groups, typed.values
    units = [None if f is None else normalize_unit(f.unit) for f in numbers.formats]
    counts, spellings = Counter[str](), Counter[str]()
    for number_format, unit, count in zip(numbers.formats, units, groups.counts, strict=True):
        if number_format and unit is not None:
            counts[unit] += count
            spellings[number_format.unit] += count
    bare_count = counts.pop("", 0)
    if not counts:
        return
    masks = {unit: groups.create_mask(other == unit for other in units) for unit in ("", *counts)}
    main_unit, main_count = counts.most_common(1)[0]
    is_currency = bool(re.fullmatch(CURRENCY, main_unit))
    if main_count > bare_count or _CURRENCY_OR_PERCENT.fullmatch(main_unit):
        spelling = max((s for s in spellings if normalize_unit(s) == main_unit), key=spellings.__getitem__)
        typed.unit = spelling if spelling[0] not in '"”″' else main_unit
        is_accepted = masks[main_unit] | masks[""]
        if any(f and f.compound and f.unit == main_unit for f in numbers.formats):  # 170 among 5'7" is not in inches
            is_accepted &= masks[main_unit] | _is_plausible(values, values[masks[main_unit]])
    else:
        # A few cells name a unit. It is the column's only if the name agrees, or their values resemble the others.
        named_units = find_units(name)
        is_plausible = _is_plausible(values, values[masks[""]])
        accepted = {unit: masks[unit] & (unit in named_units if named_units else is_plausible) for unit in counts}
        is_accepted = masks[""] | max(accepted.values(), key=np.count_nonzero)
    is_read = ~np.isnan(values)
    typed.record(CellReason.OTHER_UNIT, is_read & ~is_accepted)
    values[~is_accepted] = np.nan
    if typed.unit == "s" and any(f and f.compound is CellReason.MINUTES_AND_SECONDS for f in numbers.formats):
        typed.record(CellReason.DURATION, is_read & is_accepted & masks[""])  # 58.7 among times such as 1:05.0
    elif bare_count and not is_currency:
        typed.record(CellReason.UNIT_ASSUMED, is_read & is_accepted & (masks[""] if typed.unit else ~masks[""]))


def _is_plausible(values: Floats, references: Floats) -> Mask:
    """Return which `values` lie within a factor of two of the range of `references`."""
    low, high = np.fmin.reduce(references, initial=np.inf), np.fmax.reduce(references, initial=-np.inf)
    with np.errstate(all="ignore"):
        mask: Mask = (values >= low - abs(low) / 2) & (values <= high + abs(high))
    return mask


def record_missing_codes(typed: TypedColumn, low: float, high: float) -> None:
    """Record the minimum `low` or the maximum `high` if it is all nines and lies far from the other values."""
    for code in {low, high} if low < high else ():
        if _NINES.fullmatch(f"{code:.15g}") and (code < 0) == (code == low):
            is_code = typed.values == code
            others = typed.values[~is_code & ~np.isnan(typed.values)]
            nearest = others.min() if code < 0 else others.max()
            # 99 is also an ordinary score, so it needs more evidence than 999 or -99.
            is_far = len(others) > 2 and code - nearest > 1.5 * np.ptp(others) if 0 < code < 100 else True
            if nearest / code < 0.5 and is_far and (code < 0 or len(others) > 2):
                typed.record(CellReason.POSSIBLE_MISSING_CODE, is_code)
