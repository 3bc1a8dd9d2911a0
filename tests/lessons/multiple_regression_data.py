"""Columns and contexts that the tests of Multiple regression share."""

from dataclasses import replace

import numpy as np

from core.lessons.multiple_regression import LESSON
from tests.lessons.helpers import open_on_table

A, B, E = np.random.default_rng(5).normal(size=(3, 40))
GROUP = np.array(["b", "a", "c", "NA"] * 10)


def with_predictors(context, *names):
    return context.with_state(replace(context.state, predictors=names))


def open_full_model(columns):
    """Return the context that regresses the second of `columns` on all the others."""
    first, response, *others = columns
    return with_predictors(open_on_table(LESSON, columns).apply_action("y", response), first, *others)


def get_matrix(values, name, row_count, column_count=1):
    return np.array([[values[f"{name}_{i}_{j}"] for j in range(column_count)] for i in range(row_count)]).squeeze()
