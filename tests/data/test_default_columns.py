"""Identifier detection and the choice of the initial x and y."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.data.conversion import create_dataset, create_dataset_from_file
from core.data.file import File

A, B, COUNT = [2.5, 1.0, 4.0, 3.5], [7.0, 9.5, 8.0, 6.0], [1.0, 2, 3, 4]
DATES = pd.date_range("2024-01-01", periods=4)
REPLY_TIMES = pd.to_datetime(
    ["2024-09-02 10:00:07", "2024-09-02 10:01:12", "2024-09-02 10:09:45", "2024-09-02 11:30:01"]
)
LOGGER_TIMES = pd.date_range("2024-09-02 10:00:07", periods=4, freq="10s")
RNG = np.random.default_rng(0)
LONG_IDS = RNG.integers(10**7, 10**8, 30)


@pytest.mark.parametrize(
    ("columns", "pair"),
    [
        ({"Column 1": COUNT, "a": A, "b": B}, ("a", "b")),
        ({"n": [0.0, 1, 2, 3], "a": A, "b": B}, ("a", "b")),
        ({"student_id": [107.0, 52, 311, 9], "PatientID": [5.0, 9, 7, 1], "a": A, "b": B}, ("a", "b")),
        ({"acid": [107.0, 52, 311, 9], "a": A, "b": B}, ("acid", "a")),
        ({"Column 1": [3.0, 8, 20, 11], "a": A, "b": B}, ("a", "b")),
        ({"Column 1": [3.0, 8, 20, 11], "Column 2": A, "Column 3": B}, ("Column 1", "Column 2")),
        ({"Timestamp": DATES, "a": A, "b": B}, ("a", "b")),
        ({"Start time": DATES, "Completion time": DATES, "a": A}, ("Start time", "a")),
        ({"Sygnatura czasowa": REPLY_TIMES, "a": A, "b": B}, ("a", "b")),
        ({"Timestamp": REPLY_TIMES, "smoker": [0.0, 1, 1, 0], "a": A}, ("smoker", "a")),
        ({"Id": COUNT, "Startzeit": REPLY_TIMES, "Fertigstellungszeit": REPLY_TIMES, "a": A, "b": B}, ("a", "b")),
        ({"StartDate": DATES, "Progress": B, "LocationLatitude": A, "Q1": A, "Q2": B}, ("Q1", "Q2")),
        ({"Progress": B, "a": A, "b": B}, ("Progress", "a")),
        ({"logged": LOGGER_TIMES, "a": A, "b": B}, ("logged", "a")),
        ({"from": DATES, "to": DATES, "a": A}, ("from", "a")),
        ({"yyyy": [1990.0, 1991, 1992, 1993], "mm": [3.0, 1, 7, 2], "a": A}, ("yyyy", "a")),
        ({"week": COUNT, "a": A, "b": B}, ("week", "a")),
        ({"id": COUNT, "a": A}, ("id", "a")),
        ({"same": [3.0] * 4, "smoker": [0.0, 1, 1, 0], "a": A, "b": B}, ("a", "b")),
        ({"y": A, "z": B, "x": COUNT}, ("x", "y")),
        ({"a": A, "when": DATES}, ("when", "a")),
        ({"early": [1.5, 2, np.nan, np.nan], "late": [np.nan, np.nan, 5, 3], "b": B}, ("early", "b")),
    ],
)
def test_default_columns_prefer_measurements(columns, pair):
    selection = create_dataset("t", pd.DataFrame(columns)).default_columns
    assert (selection.x, selection.y) == pair


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", np.arange(1, 31)),
        ("code", np.arange(1001, 1031)),
        ("code", RNG.permutation(np.arange(1001, 1031))),
        ("Student", np.arange(2001, 2031)),
        ("Subject", np.repeat(np.arange(10), 3)),
        *(
            (name, LONG_IDS)
            for name in ("Student ID", "Student number", "Participant", "student_no", "Roll No.", "studentid")
        ),
        ("name", [f"person {i}" for i in range(30)]),
    ],
)
def test_identifiers_rank_after_measurements(name, values):
    dataset = create_dataset("t", pd.DataFrame({name: values, "a": RNG.normal(size=30), "b": RNG.normal(size=30)}))
    assert dataset.is_identifier(name)
    assert dataset.rank_column(name) > dataset.rank_column("a")
    assert dataset.default_columns[:2] == ("a", "b")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, LONG_IDS) for name in ("population", "Students", "Number of students", "acid", "Atomic number")),
        ("season", np.arange(1991, 2021)),
        ("year", np.arange(1001, 1031)),
        ("week", np.arange(1, 31)),
        ("temperature", np.arange(20, 50)),
        ("index", RNG.normal(size=30)),
        ("date", pd.date_range("2024-01-01", periods=30)),
        ("species", ["a", "b"] * 15),
        ("empty", [np.nan] * 30),
    ],
)
def test_measurements_are_not_identifiers(name, values):
    assert not create_dataset("t", pd.DataFrame({name: values})).is_identifier(name)


@pytest.mark.parametrize(
    ("file_name", "pair"),
    [
        ("form-first-reply-is-a-test.csv", ("Height", "Sleep")),
        ("spanish-form-stamp.csv", ("Altura", "Calzado")),
        ("qualtrics-three-rows.csv", ("Q1", "Q2")),
        ("gradebook-points-possible.csv", ("Quiz", "Exam")),
    ],
)
def test_classroom_files_open_on_their_answers(file_name, pair):
    content = (Path(__file__).parent / "reader" / "classroom" / file_name).read_bytes()
    assert create_dataset_from_file(File(file_name, content).read()).default_columns[:2] == pair


def test_the_third_typed_column_is_the_group_under_any_name():
    dataframe = pd.DataFrame({"a": A, "b": B, "team": list("ppqq")})
    assert create_dataset("t", dataframe, is_typed=True).default_columns.group == "team"
    assert create_dataset("t", dataframe).default_columns.group == ""


def test_a_column_outside_the_supported_range_is_not_a_default():
    dataframe = pd.DataFrame({"huge": [1e308, -1e308, 0, 1], "a": A, "b": B})
    assert create_dataset("t", dataframe).default_columns[:2] == ("a", "b")


def test_fewer_than_two_numeric_columns_raise():
    with pytest.raises(InputError, match=r"two columns.*only “a”"):
        _ = create_dataset("t", pd.DataFrame({"a": A, "b": list("pqrs")})).default_columns
