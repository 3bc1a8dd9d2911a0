"""Points, groups and range validation of a `Dataset`."""

import itertools

import numpy as np
import pandas as pd
import pytest

from core import InputError, fit
from core.data.column import MAX_MAGNITUDE, MIN_MAGNITUDE
from core.data.conversion import create_dataset
from core.data.dataset import ColumnSelection, Variable

X, Y = np.array([1.0, 2, 4, 7]), np.array([-3.0, 1, 2, 8])
DATASET = create_dataset(
    "t",
    pd.DataFrame(
        {
            "x": [1, np.nan, 3, 4, 5, 6],
            "y": [0.0, 2, -1, 4, 9, 16],
            "text": ["b", "a", None, "B", "b", "B"],
            "level": [10, 10, 2.5, np.nan, -0.0, 0.0],
            "date": pd.to_datetime(["2024-01-02", "2024-01-01"] * 3),
        }
    ),
    {"y": "kg"},
)


def create_pair(x, y):
    return create_dataset("t", pd.DataFrame({"a": x, "b": y}))


def test_points_keep_their_table_rows():
    points = DATASET.get_points(ColumnSelection("x", "y"))
    assert points.point_model.row_indices.tolist() == [0, 2, 3, 4, 5]
    assert (points.missing_count, points.notes, points.y_variable.label) == (1, (), "y (kg)")
    assert DATASET.get_points(ColumnSelection("x", "y")) is points


@pytest.mark.parametrize(
    ("transform", "rows", "note"),
    [
        ("log", [3, 4, 5], "Left out, as “y” is zero or negative and has no natural log: rows 1, 3."),
        ("sqrt", [0, 3, 4, 5], "Left out, as “y” is negative and has no square root: row 3."),
    ],
)
def test_a_transform_excludes_rows_outside_its_domain(transform, rows, note):
    points = DATASET.get_points(ColumnSelection("x", "y", y_as=transform))
    assert points.point_model.row_indices.tolist() == rows
    assert np.array_equal(points.point_model.observed_y, getattr(np, transform)(DATASET.get_numbers("y")[rows]))
    assert (points.y_variable, points.notes) == (Variable(f"{transform}(y)"), (note,))


@pytest.mark.parametrize(
    ("group", "names", "codes"),
    [
        ("text", ("B", "b", "(missing)"), [1, 2, 0, 1, 0]),
        ("level", ("0", "2.5", "10", "(missing)"), [2, 1, 3, 0, 0]),
        ("date", ("2024-01-01", "2024-01-02"), [1, 1, 0, 1, 0]),
    ],
)
def test_groups_are_the_sorted_levels_of_the_included_rows(group, names, codes):
    model = DATASET.get_points(ColumnSelection("x", "y", group=group)).point_model
    assert (model.group_names, model.group_codes.tolist()) == (names, codes)


def test_levels_have_the_same_order_as_in_fit():
    text, y = ["b", "É", "a", "B", "10", "9"] * 2, np.arange(12.0) ** 2
    categorical = create_pair(text, y).get_categorical("a")
    assert fit({"a": categorical}, y).names == fit({"a": pd.Series(text)}, y).names


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        (ColumnSelection("x", "absent"), "no column of numbers called “absent”"),
        (ColumnSelection("text", "y"), "no column of numbers called “text”"),
        (ColumnSelection("date", "y", x_as="log"), "holds dates"),
        (ColumnSelection("x", "y", group="absent"), "2 to 8 values"),
        (ColumnSelection("level", "y", "log", "log"), "Fewer than two rows.*Left out"),
    ],
)
def test_invalid_selections_raise(selection, message):
    with pytest.raises(InputError, match=message):
        DATASET.get_points(selection)


def test_columns_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        DATASET.get_numbers("x")[0] = 0


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1e308, -1e308, 0, 1], "too large"),
        ([-1e308] * 4, "too large"),
        (X * 1e160, "too large"),
        (X * 1e-320, "too small"),
        (X * 1e-200, "too small"),
        ([1e-320] * 4, "too small"),
        (1e-55 + X * 1e-65, "too small"),
    ],
)
def test_values_outside_the_supported_range_raise(values, message):
    dataset = create_pair(values, Y)
    for selection in (ColumnSelection("a", "b"), ColumnSelection("b", "a")):
        with pytest.raises(InputError, match=f"“a”.*{message}"):
            dataset.get_points(selection)
    with pytest.raises(InputError, match=f"“a”.*{message}"):
        dataset.get_numbers("a")


def test_the_range_is_validated_for_the_included_rows_after_the_transform():
    with pytest.raises(InputError, match=r"“a”.*too small"):
        create_pair([1e-200, 2e-200, 0, 1], [1, 2, 4, np.nan]).get_points(ColumnSelection("a", "b"))
    points = create_pair(X * 1e-200, Y).get_points(ColumnSelection("a", "b", x_as="log"))
    assert points.point_model.slope == pytest.approx(np.polyfit(np.log(X), Y, 1)[0])


@pytest.mark.parametrize(
    ("x_scale", "y_scale"), list(itertools.product([MIN_MAGNITUDE, 1e-30, 1, 1e30, MAX_MAGNITUDE / 10], repeat=2))
)
def test_supported_scales_give_finite_statistics(x_scale, y_scale):
    model = create_pair(X * x_scale, Y * y_scale).get_points(ColumnSelection("a", "b")).point_model
    assert model.slope * x_scale / y_scale == pytest.approx(np.polyfit(X, Y, 1)[0])
    assert 1e15 * model.sd_y / model.sd_x < 1e150
    assert 1e-300 < np.var(model.x) * np.var(model.observed_y) < 1e300
