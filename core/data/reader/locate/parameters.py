"""Warns about edge rows that may hold a column's parameters: maximum points, weights or pass marks."""

import math
import re

import numpy as np

from ..records import Floats, RowWarning
from .arithmetic import is_round
from .body import Body

_SAMPLE_SIZE = 200
_EDGE_ROW_COUNT = 3
_MIN_OBSERVATION_COUNT = 3
_MIN_ROUND_SHARE = 0.1
_MAX_EXTRA_CREDIT = 1.1  # the largest ratio of a score to its maximum
_MAX_CHANCE_MAXIMUM = 2e-3
_MAX_CHANCE_FOOTER = 5e-4
_PARAMETER_LABEL = re.compile(
    r"(?i)weight(ing)?s?|pass(ing)?( (mark|grade|score))?|target|goal|threshold|cut.?off|possible|points|pts|marks"
)


def warn_about_parameters(body: Body, columns: list[Floats]) -> None:
    """`columns` has the numbers of each value column from `body.start` on. Only the edge rows are examined."""
    rows = body.get_data_rows()
    if len(rows) <= _MIN_OBSERVATION_COUNT or not body.profile.text_columns:
        return
    head = rows[:_SAMPLE_SIZE]
    numbers = np.column_stack([values[head - body.start] for values in columns])
    first = int(np.argmax(~np.isnan(numbers).all(axis=1)))  # a row of due dates may precede the maximum points
    if first < _EDGE_ROW_COUNT and _is_maximum_row(body, head[first:].tolist(), numbers[first:]):
        body.warn([int(head[first])], RowWarning.POSSIBLE_PARAMETER)
    tail = rows[-_SAMPLE_SIZE:]
    numbers = np.column_stack([values[tail - body.start] for values in columns])
    body.warn(_find_footer_parameters(body, tail.tolist(), numbers), RowWarning.POSSIBLE_PARAMETER)


def _find_footer_parameters(body: Body, indices: list[int], numbers: Floats) -> list[int]:
    """Return the last `indices` if their `numbers` are round, and a label or a low chance marks them as parameters."""
    for count in range(min(_EDGE_ROW_COUNT, len(indices) - _MIN_OBSERVATION_COUNT), 0, -1):
        footer, is_known = numbers[-count:], ~np.isnan(numbers[-count:])
        if not is_known.any(axis=1).all() or (footer[is_known] % 5).any():
            continue
        if _PARAMETER_LABEL.fullmatch(_get_labels(body, indices[-count:])[0]):
            return indices[-count:]
        if count > 1 and all(map(is_round, footer[is_known].tolist())):
            chances = np.array([_estimate_round_chance(column) for column in numbers[:-count].T])
            if np.prod(chances ** is_known.sum(axis=0)) < _MAX_CHANCE_FOOTER:
                return indices[-count:]
    return []


def _get_labels(body: Body, indices: list[int]) -> list[str]:
    """Return the first non-empty text cell of each row at `indices`, or an empty string."""
    return [
        next((label for j in body.profile.text_columns if j < len(row) and (label := row[j].strip(" :"))), "")
        for row in body.grid.get_rows(indices)
    ]


def _estimate_round_chance(values: Floats) -> float:
    """Estimate the probability that a further value of the column `values` is round."""
    known = values[~np.isnan(values)].tolist()
    return max(sum(map(is_round, known)) / len(known), _MIN_ROUND_SHARE) if known else 1.0


def _is_maximum_row(body: Body, indices: list[int], numbers: Floats) -> bool:
    """Return whether `numbers[0]` bounds the other rows, apart from extra credit. `indices` are their grid rows."""
    pairs = [(float(column[0]), column[1:]) for column in numbers.T if not math.isnan(column[0])]
    if len(numbers) <= _MIN_OBSERVATION_COUNT or not pairs:
        return False
    if any(bound <= 0 or (others > _MAX_EXTRA_CREDIT * bound).any() for bound, others in pairs):
        return False
    label, *other_labels = _get_labels(body, indices[:20])
    if _PARAMETER_LABEL.fullmatch(label):
        return all(bound % 5 == 0 for bound, _ in pairs)
    if not label and all(other_labels):
        return len(pairs) > 1 or is_round(pairs[0][0])
    if len(pairs) < 2 or not all(is_round(bound) for bound, _ in pairs):
        return False
    if any((np.diff(column) <= 0).all() for column in numbers.T):  # a ranking starts with its maximum
        return False
    chance = math.prod(
        _estimate_round_chance(others) * (1 + np.count_nonzero(others >= bound)) / len(numbers)
        for bound, others in pairs
    )
    return bool(chance < _MAX_CHANCE_MAXIMUM)
