"""Decides whether a row is a summary. The more it resembles an observation, the less likely a coincidence must be."""

import math
from dataclasses import dataclass

import numpy as np

from .arithmetic import Match, Series, is_round, match_row
from .header import are_years
from .labels import Label, Statistic

_STATISTICS: tuple[Statistic, ...] = ("sum", "mean", "min", "max", "count")
BLOCK_STATISTICS: tuple[Statistic, ...] = (*_STATISTICS, "median", "sd", "variance", "range")
# The largest probability of a coincidence at which a row is excluded, by what else distinguishes it.
_MAX_CHANCE_LABELLED = 0.08  # a label such as Max, which may be a name
_MAX_CHANCE_SEPARATED = 0.05  # an empty row before it, or text in a numeric first column
_MAX_CHANCE_UNLABELLED = 2e-3  # an empty first cell
_MAX_CHANCE_PLAIN = 1e-5  # nothing
_MAX_CHANCE_WARNING = 2e-4


@dataclass(frozen=True)
class Candidate:
    """What distinguishes a candidate row from an observation."""

    index: int
    numbers: list[float]
    label: Label | None
    is_label_misplaced: bool  # the label stands in a value column
    has_name: bool  # a text column is filled
    has_text_key: bool
    has_empty_key: bool
    is_incomplete: bool
    follows_gap: bool
    precedes_summary: bool
    is_first: bool

    @property
    def has_keyword(self) -> bool:
        return self.label is not None and not self.label.is_ambiguous


def is_set_apart(row: Candidate, block: list[Candidate], is_leading: bool) -> bool:
    """Return whether label and position suffice: the label cannot name an observation, or follows a gap."""
    if row.label and row.is_label_misplaced:
        return True
    ends_table = not is_leading and all(other.label or other.has_text_key for other in block)
    return row.follows_gap and ends_table and (row.has_keyword or row.has_text_key)


def match_candidate(row: Candidate, columns: list[Series], stop: int) -> Match | None:
    if row.label:
        statistics = [s for s in row.label.statistics if s != "bound" or row.is_first or row.has_keyword]
        return match_row(columns, row.numbers, stop, statistics, is_labelled=True)
    match = match_row(columns, row.numbers, stop, _STATISTICS, is_labelled=False)
    could_be_bound = row.is_first and row.has_name and all(is_round(v) or math.isnan(v) for v in row.numbers)
    if could_be_bound and not match and not any(_is_descending(series, stop) for series in columns):
        return match_row(columns, row.numbers, stop, ["bound"], is_labelled=False)
    return match


def _is_descending(reversed_series: Series, stop: int) -> bool:
    return bool((np.diff(reversed_series.get_sample(stop)) >= 0).all())


def is_year_row(row: Candidate, columns: list[Series], stop: int) -> bool:
    """Return whether `row` holds years in several columns whose other values are far smaller."""
    years = [(series, value) for series, value in zip(columns, row.numbers, strict=True) if not math.isnan(value)]
    if not (row.has_name or row.has_empty_key) or len(years) < 2:
        return False
    return all(are_years([value]) and series.exceeds(value / 3, stop) for series, value in years)


def is_label_confirmed(row: Candidate, match: Match | None) -> bool:
    if not match:
        return False
    if row.has_keyword:  # a total may have rates beside its sums, so one column suffices
        is_sum = match.statistic == "sum" and match.chance < 1
        return is_sum or match.share == 1 or (match.share >= 0.5 and match.chance < _MAX_CHANCE_LABELLED)
    if match.statistic == "sum":
        return match.share > 0.5 and match.outlier_count > 0
    if match.statistic == "mean":
        return match.share > 0.6 and match.chance < 2 * _MAX_CHANCE_LABELLED
    max_chance = _MAX_CHANCE_UNLABELLED if row.is_first else _MAX_CHANCE_LABELLED  # extremes seldom precede the data
    return match.share == 1 and (row.follows_gap or (match.column_count > 1 and match.chance < max_chance))


def _compute_block_chance(block: list[Candidate], match: Match, later: list[Match | None]) -> float:
    """Return the joint chance if every row of `block` matches a different statistic, or else 1."""
    matches = [other for other in (match, *later) if other]
    if not later or len({other.statistic for other in matches}) < len(block) or match.share < 1:
        return 1.0
    # A row with a keyword is expected to match, so it says nothing about the rows before it.
    return math.prod(other.chance for row, other in zip(block, matches, strict=True) if not row.has_keyword)


def is_summary(block: list[Candidate], match: Match, later: list[Match | None], stop: int) -> bool:
    """Return whether the first row of `block` is a summary. `later` has the matches of the other rows."""
    row = block[0]
    block_chance = _compute_block_chance(block, match, later)
    if row.label:
        is_isolated = len(block) == 1 and not (row.has_keyword or row.follows_gap or row.precedes_summary)
        if is_isolated and match.statistic in ("min", "max"):  # a pupil named Max may tie the top marks
            return is_label_confirmed(row, match) and match.chance < _MAX_CHANCE_PLAIN
        return is_label_confirmed(row, match) or (block_chance < 1 and all(other.label for other in block))
    if stop < 3:
        return False
    if match.chance < 0.1 and block_chance < 10 * _MAX_CHANCE_PLAIN:
        return True
    if any(not (other_match or other.label) for other, other_match in zip(block[1:], later, strict=True)):
        return False  # observations follow it
    is_sum = match.statistic == "sum" and match.outlier_count > 0
    if match.statistic not in ("sum", "mean"):
        is_marked = row.is_incomplete if match.statistic == "bound" else row.follows_gap or row.has_text_key
        return is_marked and match.column_count > 1 and match.chance < _MAX_CHANCE_UNLABELLED
    if row.follows_gap or row.has_text_key:
        return is_sum or match.chance < _MAX_CHANCE_SEPARATED
    if row.has_empty_key:
        return match.chance < (0.1 if is_sum else _MAX_CHANCE_UNLABELLED)
    # Among rows of numbers alone, a designed center point equals the mean.
    return match.chance < (10 * _MAX_CHANCE_PLAIN if is_sum else _MAX_CHANCE_PLAIN if row.has_name else 0)


def is_doubtful(block: list[Candidate], match: Match, later: list[Match | None]) -> bool:
    row = block[0]
    if row.label:
        return match.share == 1 and (len(block) == 1 or row.has_keyword or all(later))
    if not all(later):
        return False
    if match.statistic == "sum":
        is_marked = row.has_empty_key and match.outlier_count > 0
        has_independent_sums = match.outlier_count > 1 and not match.is_proportional
        return is_marked or (has_independent_sums and not later) or match.chance < _MAX_CHANCE_WARNING
    if match.statistic == "bound":
        return match.outlier_count > 0 and match.chance < 5 * _MAX_CHANCE_WARNING
    if match.statistic in ("mean", "count") and match.column_count > 1 and match.chance < _MAX_CHANCE_WARNING:
        return True
    return _compute_block_chance(block, match, later) < 5 * _MAX_CHANCE_WARNING
