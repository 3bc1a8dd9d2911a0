"""Which table is fitted, which of its columns are available as predictors, and which are selected."""

from itertools import chain, islice

import numpy as np

from ...components.sample import get_sample
from ...data.cache import LRUCache
from ...data.column import DataColumn, find_range_problem
from ...data.dataset import Dataset
from ...data.default_columns import Rank
from ...data.generator import MAX_POINTS
from ...framework.scene import Context, cache_per_context
from ...stats.categorical import MAX_LEVELS, Categorical
from .example import CORRELATED_PAIR, TRUE_SLOPES, get_example
from .state import MultipleRegressionState
from .study import Names, Study

type LessonContext = Context[MultipleRegressionState]


class _TableCache:
    """One entry of `Dataset.cache`, so that trying many models evicts nothing that other lessons use."""

    def __init__(self, dataset: Dataset) -> None:
        self.usable_names = tuple(name for name, column in dataset.columns.items() if _is_usable(column))
        self.variables = {name: dataset.get_variable(name) for name in dataset.columns}
        self.default_eligibility: dict[str, bool] = {}
        self.studies = LRUCache(2 if dataset.row_count > MAX_POINTS else 12)


def _get_table_cache(dataset: Dataset) -> _TableCache:
    return dataset.cache.get_or_create("multiple regression", lambda: _TableCache(dataset))


def _is_usable(column: DataColumn) -> bool:
    values = column.values
    if isinstance(values, Categorical):  # with more levels, the column holds names
        return 2 <= len(values.levels) <= min(MAX_LEVELS, int(np.count_nonzero(values.codes >= 0)) // 2)
    if values is None or find_range_problem(values):
        return False
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))


def _is_eligible_default(dataset: Dataset, name: str) -> bool:
    """Return False for an id, a calendar label, a form's timestamp and a second date column."""
    eligibility = _get_table_cache(dataset).default_eligibility
    if name not in eligibility:
        match dataset.columns[name].kind:
            case "text":
                eligibility[name] = not dataset.is_identifier(name)
            case "date":
                eligibility[name] = dataset.rank_column(name) == Rank.MEASUREMENT
            case "number":
                eligibility[name] = dataset.rank_column(name) < Rank.LABEL
    return eligibility[name]


@cache_per_context
def _get_table_predictors(context: LessonContext) -> Names:
    sample = get_sample(context)
    usable_names = _get_table_cache(sample.dataset).usable_names if sample.dataset else ()
    return tuple(name for name in usable_names if name != sample.selection.y)


def get_fitted_dataset(context: LessonContext) -> Dataset | None:
    """Return the selected dataset, or None if the example is fitted. A user's own table is never replaced.

    A built-in dataset with one predictor gives the example, as links of format 1 require.
    """
    dataset = get_sample(context).dataset
    return None if dataset and dataset.metadata and len(_get_table_predictors(context)) < 2 else dataset


def get_replaced_dataset(context: LessonContext) -> Dataset | None:
    """Return the selected dataset if the example is fitted in its place."""
    return None if get_fitted_dataset(context) else get_sample(context).dataset


def get_available_predictors(context: LessonContext) -> Names:
    return _get_table_predictors(context) if get_fitted_dataset(context) else tuple(TRUE_SLOPES)


def _extend_with_defaults(context: LessonContext, dataset: Dataset, names: Names, *preferred: str) -> Names:
    """Return `names` extended to two with eligible columns: `preferred` first, then numbers, then categories."""
    available = dict.fromkeys(get_available_predictors(context))
    ordered = dict.fromkeys(chain(preferred, dataset.numeric_names, available))
    extra = (
        name for name in ordered if name in available and name not in names and _is_eligible_default(dataset, name)
    )
    return (*names, *islice(extra, max(2 - len(names), 0)))


@cache_per_context
def get_predictors(context: LessonContext) -> Names:
    """Return the predictors in order of entry. The defaults include the selected x, and may be empty."""
    available, dataset = get_available_predictors(context), get_fitted_dataset(context)
    if requested := tuple(dict.fromkeys(name for name in context.state.predictors if name in available)):
        return requested
    if not dataset:
        return CORRELATED_PAIR
    suggested = dict.fromkeys(
        (get_sample(context).selection.x, *(dataset.metadata.predictors if dataset.metadata else ()))
    )
    names = tuple(name for name in suggested if name in available and _is_eligible_default(dataset, name))
    return _extend_with_defaults(context, dataset, names)


def _select_axis_names(context: LessonContext, dataset: Dataset) -> Names:
    """Return up to two columns for the horizontal axes, numbers before categories."""
    available = get_available_predictors(context)

    def is_text(name: str) -> bool:
        return dataset.columns[name].kind == "text"

    predictors = tuple(sorted(get_predictors(context), key=is_text))
    names = _extend_with_defaults(context, dataset, predictors, context.state.group)[:2] or available[:1]
    return tuple(sorted(names, key=lambda name: (is_text(name), available.index(name))))


@cache_per_context
def get_study(context: LessonContext) -> Study:
    predictors, dataset = get_predictors(context), get_fitted_dataset(context)
    if not dataset:
        return get_example(context.state, predictors)
    y_name, axis_names = get_sample(context).selection.y, _select_axis_names(context, dataset)
    table_cache = _get_table_cache(dataset)

    def create_study() -> Study:
        names = (y_name, *predictors, *axis_names)
        columns = {name: values for name in names if (values := dataset.columns[name].values) is not None}
        return Study(columns, table_cache.variables, y_name, predictors, axis_names)

    return table_cache.studies.get_or_create((y_name, predictors, axis_names), create_study)
