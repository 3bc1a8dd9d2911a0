"""Heuristics that tell measurements from identifiers and choose a dataset's initial x and y."""

import itertools
import re
from collections.abc import Mapping
from enum import IntEnum

import numpy as np

from ..errors import InputError
from ..stats.arrays import Floats
from ..stats.categorical import Categorical
from ..strings import quote_text
from .column import PROBE_ROW_COUNT, DataColumn, find_range_problem

type Columns = Mapping[str, DataColumn]

_MAX_RANKED_COLUMNS = 50
_MAX_PAIRED_COLUMNS = 10
_MIN_SERIAL_START = 1000
_MIN_SERIAL_LENGTH = 5
_YEAR_RANGE = (1500, 2200)
_SECONDS_PER_DAY = 86_400
_INTERVAL_TOLERANCE = 0.1  # relative to the median interval
_MIN_REGULAR_FRACTION = 0.8

_ENTITY = r"student|pupil|participant|subject|respondent|patient|person|employee|customer|candidate|case|record"
_NUMBERED_ENTITY = rf"{_ENTITY}|id|roll|serial|matriculation|registration|account|order|sample|row|observation"
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|identifier|no\.?|nr\.?|#|index|obs\.?|row[\W_]?(names?)?|unnamed: 0"
    rf"|({_ENTITY})(id)?|({_NUMBERED_ENTITY})[\W_]*(number|num|no|nr|code|#)\.?)|.*[a-z]I[dD]"
)
# The names that Google Forms, Microsoft Forms, Qualtrics and SurveyMonkey give to the times of a reply.
_FORM_TIMESTAMP_NAME = re.compile(
    r"(?i)time ?stamp|marca temporal|horodat(eur|age)|zeitstempel|carimbo de data/hora|informazioni cronologiche"
    r"|tijdstempel|(start|completion|last modified) time|(start|end|recorded) ?date"
)
_FORM_METADATA_NAME = re.compile(
    r"(?i)status|progress|finished|duration\W*(in\W*seconds\W*)|location ?(latitude|longitude)|q_\w+score"
)
_YEAR_NAME = re.compile(r"(?i)year|yyyy|yr")
_CALENDAR_PART_NAME = re.compile(r"(?i)month|mon?|mm|day|dd|quarter|week")
_STEP_NAME = re.compile(r"(?i)(x|t|time|age|dose|(second|minute|hour|day|week|month|quarter|year)s?)(?![a-z]).*")


class Rank(IntEnum):
    """How likely a column is to be a measurement. Lower is more likely."""

    MEASUREMENT = 0
    SECONDARY = 1  # a binary code or a second date column
    LABEL = 2  # an identifier, the month or day beside a year, or what a form records about each reply
    UNUSABLE = 3  # constant, empty or outside the supported range
    TEXT = 4


def is_identifier(columns: Columns, name: str) -> bool:
    """Return whether the column `name` is a row counter or an id, by its name and its values."""
    column = columns[name]
    if column.kind == "date":
        return False
    if column.kind == "text":
        return bool(_ID_NAME.fullmatch(name)) or _has_distinct_values(column)
    values = _drop_missing(column.numbers)
    if not len(values) or (values % 1).any():
        return False
    # R and pandas write row labels without a header, which the reader names "Column 1".
    if _ID_NAME.fullmatch(name) or (name == "Column 1" and "Column 2" not in columns):
        return True
    return not _STEP_NAME.fullmatch(name) and (_is_row_counter(values) or _is_serial_number(values))


def rank_column(columns: Columns, name: str) -> Rank:
    """Return the `Rank` of the column `name`."""
    column = columns[name]
    if column.kind == "text":
        return Rank.TEXT
    values = _drop_missing(column.numbers)
    if not len(values) or (low := values.min()) == (high := values.max()) or find_range_problem(values):
        return Rank.UNUSABLE
    if _is_form_metadata(columns, name):
        return Rank.LABEL
    if column.kind == "date":
        if column is not next(other for other in columns.values() if other.kind == "date"):
            return Rank.SECONDARY
    elif is_identifier(columns, name) or _is_calendar_part(columns, name):
        return Rank.LABEL
    is_binary = len(values) > 2 and ((values == low) | (values == high)).all()
    return Rank.SECONDARY if is_binary else Rank.MEASUREMENT


def select_default_pair(columns: Columns, is_typed: bool) -> tuple[str, str]:
    """Return the names of the initial x and y: the best pair that has at least two complete rows.

    The first two columns come first if `is_typed`, then columns named x and y, then pairs by `rank_column`.
    Raises `InputError` if fewer than two columns hold numbers or dates.
    """
    names = [name for name, column in columns.items() if column.kind != "text"]
    if len(names) < 2:
        found = f"only {quote_text(names[0])}" if names else "none"
        raise InputError(f"A line needs two columns of numbers or dates, and this table has {found}.")

    def is_usable(x: str, y: str) -> bool:
        if x not in names or y not in names:
            return False
        return int(np.count_nonzero(np.isfinite(columns[x].numbers) & np.isfinite(columns[y].numbers))) > 1

    first, second = itertools.islice(columns, 2)
    for x, y in [(first, second)] * is_typed + [("x", "y"), ("X", "Y")]:
        if is_usable(x, y):
            return x, y

    ranked = sorted(names[:_MAX_RANKED_COLUMNS], key=lambda name: rank_column(columns, name))
    pairs = itertools.combinations(ranked[:_MAX_PAIRED_COLUMNS], 2)
    for pair in sorted(pairs, key=lambda pair: all(columns[name].kind == "date" for name in pair)):
        if is_usable(*pair):
            # A date column becomes x; otherwise the table's order decides.
            x, y = sorted(pair, key=lambda name: (columns[name].kind != "date", names.index(name)))
            return x, y
    return names[0], names[1]


def _drop_missing(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _is_form_metadata(columns: Columns, name: str) -> bool:
    """Return whether the column `name` was added by a survey tool, and is not an answer."""
    if _is_form_timestamp(columns[name]):
        return True
    return bool(_FORM_METADATA_NAME.fullmatch(name)) and any(map(_is_form_timestamp, columns.values()))


def _is_form_timestamp(column: DataColumn) -> bool:
    """In any language, a form stamps replies to the second at irregular intervals. A data logger's are regular."""
    if column.kind != "date":
        return False
    if _FORM_TIMESTAMP_NAME.fullmatch(column.name):
        return True
    seconds = np.sort(np.round(_drop_missing(column.numbers[:PROBE_ROW_COUNT]) * _SECONDS_PER_DAY))
    if len(seconds) < 3 or np.count_nonzero(seconds % 60) <= len(seconds) / 2:
        return False
    intervals = np.diff(np.unique(seconds))
    median = np.median(intervals) if len(intervals) else 0.0
    regular_count = np.count_nonzero(np.abs(intervals - median) <= _INTERVAL_TOLERANCE * median)
    return bool(regular_count < _MIN_REGULAR_FRACTION * len(intervals))


def _has_distinct_values(column: DataColumn) -> bool:
    if not isinstance(column.values, Categorical):
        return False
    return len(column.values.levels) == int(np.count_nonzero(column.values.codes >= 0)) > 2


def _is_row_counter(values: Floats) -> bool:
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def _is_serial_number(values: Floats) -> bool:
    """Return whether the integers `values` are a run such as 1001 to 1030, in any order, and are not years."""
    low, high = float(values.min()), float(values.max())
    if len(values) < _MIN_SERIAL_LENGTH or low < _MIN_SERIAL_START or high - low != len(values) - 1:
        return False
    return not (_YEAR_RANGE[0] <= low and high <= _YEAR_RANGE[1]) and len(np.unique(values)) == len(values)


def _is_calendar_part(columns: Columns, name: str) -> bool:
    return bool(_CALENDAR_PART_NAME.fullmatch(name)) and any(
        _YEAR_NAME.fullmatch(other.name) for other in columns.values() if other.kind != "text"
    )
