"""Excludes rows that summarize other rows, and warns where the evidence is insufficient."""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..records import Exclusion, Floats, Indices, Mask, RowWarning
from ..syntax.signature import EMPTY, TEXT, get_signature
from .arithmetic import Series, match_row
from .body import Body
from .evidence import (
    BLOCK_STATISTICS,
    Candidate,
    is_doubtful,
    is_label_confirmed,
    is_set_apart,
    is_summary,
    is_year_row,
    match_candidate,
)
from .labels import SEARCHED_SPELLINGS, Label, parse_label
from .parameters import warn_about_parameters

_LEADING_ROWS, _TRAILING_ROWS = 3, 10
_MAX_LABEL_COLUMNS = 3
_MIN_CHECKED_SUBTOTALS, _MAX_CHECKED_SUBTOTALS = 8, 100  # per keyword
_MAX_GROUPS = 20
_MAX_SET_APART_ROWS = 4
_WARNINGS = {"sum": RowWarning.EQUALS_SUM, "mean": RowWarning.EQUALS_MEAN}


def exclude_summaries(body: Body) -> None:
    with np.errstate(all="ignore"):
        _SummarySearch(body).run()


class _SummarySearch:
    def __init__(self, body: Body) -> None:
        self.body = body
        estimates = (body.columns[j].estimate_numbers() for j in body.profile.value_columns)
        self.values = [values for values in estimates if values is not None]
        self._label_counts: dict[tuple[int, str], int] = {}
        self._group_count = sys.maxsize  # until the subtotals are found, any label may recur

    def run(self) -> None:
        body = self.body
        rows = body.get_data_rows()
        if not self.values or len(rows) < 2:
            return
        keyword_rows = self._find_keyword_rows()
        if keyword_rows:
            self._exclude_subtotals(rows, keyword_rows)
            rows = body.get_data_rows()
        groups = np.split(rows, _find_gaps(rows)[: _MAX_GROUPS + 1])
        self._group_count = len(groups) if len(groups) <= _MAX_GROUPS else 1
        for group in groups if 1 < len(groups) <= _MAX_GROUPS else ():
            if len(group) > 3:
                self._scan_edge(group, is_leading=False)
        for is_leading in False, True:
            rows = body.get_data_rows() if len(groups) > 1 or is_leading else rows
            self._scan_edge(rows[::-1] if is_leading else rows, is_leading)
        self._warn_about_remaining(keyword_rows)
        warn_about_parameters(body, self.values)

    def _select(self, values: Floats, rows: Indices) -> Floats:
        """Return the `values` at ascending or descending `rows`, as a view if they are contiguous."""
        first, last = (int(rows[i]) - self.body.start for i in (0, -1))
        if abs(last - first) + 1 != len(rows):
            return values[rows - self.body.start]
        return values[first : last + 1] if first <= last else values[last : first + 1][::-1]

    def _describe(self, rows: Indices, positions: list[int]) -> list[Candidate]:
        """Describe `rows` at `positions`, which ascend or descend together with `rows`."""
        body, profile = self.body, self.body.profile
        indices = sorted(rows[positions].tolist())
        cells = dict(zip(indices, body.grid.get_rows(indices), strict=True))
        usual_step = np.abs(np.diff(rows[:20])).min()
        result = []
        for position in positions:
            index = int(rows[position])
            signature = get_signature(cells[index][: body.grid.width])
            texts = [j for j, cell_class in enumerate(signature) if cell_class == TEXT][:_MAX_LABEL_COLUMNS]
            column, label = next(((j, label) for j in texts if (label := parse_label(cells[index][j]))), (-1, None))
            label = None if label and self._is_category(column, cells[index][column]) else label
            result.append(
                Candidate(
                    index,
                    [values.item(index - body.start) for values in self.values],
                    label,
                    is_label_misplaced=column in profile.value_columns,
                    has_name=any(j in profile.text_columns for j in texts),
                    has_text_key=bool(body.has_text_key[index]),
                    has_empty_key=signature[profile.key_column : profile.key_column + 1] == EMPTY,
                    is_incomplete=any(signature[j : j + 1] == EMPTY for j in profile.value_columns),
                    follows_gap=position > 0 and bool(abs(index - rows[position - 1]) > usual_step),
                    precedes_summary=index + 1 < body.grid.height
                    and body.get_exclusion(index + 1) is Exclusion.SUMMARY,
                    is_first=index == min(rows[0], rows[-1]),
                )
            )
        return result

    def _is_category(self, column_index: int, cell: str) -> bool:
        """A summary's label occurs once per group of rows. A category such as "High" recurs."""
        if (column_index, cell) not in self._label_counts:
            is_equal = pc.equal(self.body.columns[column_index].cells, cell)
            self._label_counts[column_index, cell] = pc.sum(is_equal).as_py() or 0
        return self._label_counts[column_index, cell] > self._group_count

    def _find_keyword_rows(self) -> dict[str, Indices]:
        """Return the rows that have each keyword for a sum or a mean."""
        body = self.body
        columns = [column for column in body.columns if column.plain_numbers is None and column.iso_dates is None]
        found: dict[str, Indices] = {}
        for column in columns[:_MAX_LABEL_COLUMNS]:
            cells = column.trimmed if column.is_mostly_text else column.cells
            codes = pc.index_in(cells, pa.array(SEARCHED_SPELLINGS))
            if codes.null_count < len(codes):
                rows, codes = np.flatnonzero(codes.is_valid().to_numpy()) + body.start, codes.drop_null().to_numpy()
                for code in np.flatnonzero(np.bincount(codes)).tolist():
                    found.setdefault(SEARCHED_SPELLINGS[code], rows[(codes == code) & (body.codes[rows] == 0)])
        return found

    def _exclude_subtotals(self, rows: Indices, keyword_rows: dict[str, Indices]) -> None:
        """A category such as "Average" matches now and then by chance, so most rows of a keyword must match."""
        is_labelled = np.zeros(self.body.grid.height, bool)
        for indices in keyword_rows.values():
            is_labelled[indices] = True
        for indices in keyword_rows.values():
            for count in _MIN_CHECKED_SUBTOTALS, _MAX_CHECKED_SUBTOTALS:
                scope = rows[: np.searchsorted(rows, indices[count])] if len(indices) > count else rows
                failures = self._find_unconfirmed(scope, is_labelled[scope], indices[:count])
                if 2 * len(failures) > len(indices[:count]):
                    break
                if len(indices) <= count or count == _MAX_CHECKED_SUBTOTALS:
                    self.body.exclude(indices[~np.isin(indices, failures)], Exclusion.SUMMARY)
                    break

    def _find_unconfirmed(self, rows: Indices, is_labelled: Mask, indices: Indices) -> list[int]:
        """Return the `indices` that summarize neither their group nor, at either end of `rows`, all other rows."""
        others = rows[~is_labelled]
        if not len(others):
            return list(map(int, indices))
        columns = [self._select(values, others) for values in self.values]
        # A group starts after any gap, or else after the previous labelled row.
        gaps = np.append(0, _find_gaps(others))
        stops = np.append(0, np.flatnonzero(is_labelled) - np.arange(len(rows) - len(others)))

        def is_confirmed(row: Candidate) -> bool:
            stop = int(np.searchsorted(others, row.index))
            spans = {(int(starts[max(int(np.searchsorted(starts, stop)) - 1, 0)]), stop) for starts in (gaps, stops)}
            for start, end in spans | ({(0, len(others))} if stop in (0, len(others)) else set()):
                series = [Series(values[start:end], end - start) for values in columns]
                if row.is_label_misplaced or is_label_confirmed(row, match_candidate(row, series, end - start)):
                    return True
            return False

        return [
            row.index for row in self._describe(rows, np.searchsorted(rows, indices).tolist()) if not is_confirmed(row)
        ]

    def _scan_edge(self, rows: Indices, is_leading: bool) -> None:
        """Find the block of summaries that ends `rows`. For the leading edge, `rows` are reversed."""
        if len(rows) < 3:
            return
        # A keyword at the opposite edge marks a summary that must not count among the observations.
        opposite = self._describe(rows, [0])[0]
        rows = rows[1:] if opposite.has_keyword and len(rows) > 3 else rows
        min_stop = max(len(rows) - (_LEADING_ROWS if is_leading else _TRAILING_ROWS), 2)
        edge = self._describe(rows, list(range(min_stop, len(rows))))
        columns = [Series(self._select(values, rows), min_stop) for values in self.values]
        for stop, row in enumerate(edge, min_stop):
            block = edge[stop - min_stop :]
            is_certain = is_set_apart(row, block, is_leading) or (is_leading and is_year_row(row, columns, stop))
            match = match_candidate(row, columns, stop)
            if not (match or is_certain):
                continue
            later = [match_row(columns, other.numbers, stop, BLOCK_STATISTICS, False) for other in block[1:]]
            if is_certain or (match and is_summary(block, match, later, stop)):
                self.body.exclude([row.index], Exclusion.SUMMARY)
                is_contiguous = True  # after an observation, only a label marks a further summary
                for other, other_match in zip(block[1:], later, strict=True):
                    has_label = other.has_keyword or other.has_text_key
                    is_marked = has_label or bool(other.label and match_candidate(other, columns, stop))
                    is_contiguous &= is_marked or bool(other_match and other_match.chance < 0.5)
                    if is_marked or is_contiguous:
                        self.body.exclude([other.index], Exclusion.SUMMARY)
                return
            if match and is_doubtful(block, match, later):
                warning = None if row.label else _WARNINGS.get(match.statistic)
                self.body.warn([row.index], warning or RowWarning.POSSIBLE_SUMMARY)

    def _warn_about_remaining(self, keyword_rows: dict[str, Indices]) -> None:
        """Warn about keywords that arithmetic did not confirm, and about rows below the final summary."""
        body, rows = self.body, self.body.get_data_rows()
        for keyword, indices in keyword_rows.items():
            if len(indices) <= self._group_count or parse_label(keyword) == Label(("sum",)):
                body.warn(indices.tolist(), RowWarning.POSSIBLE_SUMMARY)
        if len(rows) < 3:
            return
        for row in self._describe(rows, [0, len(rows) - 2, len(rows) - 1]):
            if row.has_keyword:
                body.warn([row.index], RowWarning.POSSIBLE_SUMMARY)
        summaries = np.flatnonzero(body.create_exclusion_mask(Exclusion.SUMMARY))
        if len(summaries) and summaries[-1] > rows[0]:
            below = rows[np.searchsorted(rows, summaries[-1]) :]
            body.warn(below.tolist() if len(below) < min(4, len(rows) / 2) else [], RowWarning.AFTER_SUMMARY)
        # Results such as `slope,1.7,` stand apart at the end, and fill only some columns.
        tail = rows[-_TRAILING_ROWS:]
        if len(gaps := _find_gaps(tail)) == 1:
            last_group = self._describe(tail, list(range(gaps[0], len(tail))))
            if all(row.is_incomplete and body.has_value[row.index] for row in last_group):
                body.warn((row.index for row in last_group), RowWarning.POSSIBLE_SUMMARY)
            elif len(last_group) <= min(_MAX_SET_APART_ROWS, len(rows) / 3):  # such as the means of subgroups
                gap = range(tail[gaps[0] - 1] + 1, tail[gaps[0]])
                if body.get_exclusion(gap[0]) is body.get_exclusion(gap[-1]) is Exclusion.EMPTY:
                    is_only_gap = len(rows) + len(gap) == rows[-1] - rows[0] + 1
                    body.warn((row.index for row in last_group if is_only_gap), RowWarning.SET_APART)


def _find_gaps(rows: Indices) -> Indices:
    """Return the positions in `rows` that follow a larger step than usual."""
    if len(rows) < 2 or rows[-1] - rows[0] + 1 == len(rows):
        return np.empty(0, np.intp)
    steps = np.diff(rows)
    return np.flatnonzero(steps > steps.min()) + 1
