"""Rows and cells with more than one plausible reading."""

import pytest

from core.data.reader import CellReason, RowWarning, read

HEADER = "pupil,test,final\n"
PUPILS = "Ida,13,57\nJon,18,74\nKai,11,49\nLea,21,73\nMia,9,62\n"


@pytest.mark.parametrize(
    ("rows", "expected_row"),
    [
        ("Possible,20,80\n", 2),
        ("Erreichbar,20,80\n", 2),
        (",24,75\n", 2),
        ("Due,12-Sep-26,19-Sep-26\nPoints,25,80\nClass average,14.4,63\n", 3),
    ],
)
def test_maximum_points_get_a_warning(rows, expected_row):
    reading = read((HEADER + rows + PUPILS).encode())
    assert reading.find_rows(RowWarning.POSSIBLE_PARAMETER).tolist() == [expected_row]
    assert expected_row in reading.row_numbers


@pytest.mark.parametrize("row", ["Abe,22,81\n", "Abe,10,60\n", ",12,60\n", "Points,88,92\n"])
def test_an_ordinary_first_row_gets_no_note(row):
    assert not read((HEADER + row + PUPILS).encode()).notes


@pytest.mark.parametrize(
    ("footer", "warning", "expected_rows"),
    [
        ("Gewicht,40,60\nBestanden,50,50\n", RowWarning.POSSIBLE_PARAMETER, [7, 8]),
        ("Pass mark,10,45\n", RowWarning.POSSIBLE_PARAMETER, [7]),
        ("\nBoys,14.5,61.5\nGirls,14.3,64\n", RowWarning.SET_APART, [8, 9]),
    ],
)
def test_footer_rows_get_a_warning(footer, warning, expected_rows):
    reading = read((HEADER + PUPILS + footer).encode())
    assert reading.find_rows(warning).tolist() == expected_rows
    assert len(reading.table) == 5 + len(expected_rows)


@pytest.mark.parametrize("footer", ["Ned,10,60\n", "\nNed,12,61\nOz,15,66\nPia,8,51\nRay,17,70\n"])
def test_ordinary_last_rows_get_no_note(footer):
    assert not read((HEADER + PUPILS + footer).encode()).notes


@pytest.mark.parametrize(
    ("cells", "expected_rows"),
    [
        (["7.250", "9100", "11400", "6800"], [2]),
        (["9k", "7.250", "11 400", "6800"], [3]),
        (["7.25", "9100", "11400", "6800"], []),
        (["7.250", "9.125", "11.4", "6"], []),
    ],
)
def test_a_decimal_point_among_thousands_is_recorded(cells, expected_rows):
    reading = read(("sleep,steps\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(cells))).encode())
    assert reading.find_rows(CellReason.POSSIBLE_THOUSANDS).tolist() == expected_rows
    assert ("thousands" in " ".join(reading.notes)) == bool(expected_rows)


def test_rows_under_reordered_names_get_a_warning():
    text = HEADER + PUPILS + "pupil,final,test\nNed,61,12\nOz,66,15\n" + HEADER + "Pia,8,51\n"
    reading = read(text.encode())
    assert reading.find_rows(RowWarning.REORDERED_COLUMNS).tolist() == [8, 9]
    assert (len(reading.table), "wrong columns" in " ".join(reading.notes)) == (8, True)


def test_a_pupil_named_max_who_ties_the_top_marks_stays_with_a_warning():
    reading = read((HEADER + PUPILS + "Max,21,74\n").encode())
    assert (len(reading.table), reading.find_rows(RowWarning.POSSIBLE_SUMMARY).tolist()) == (6, [7])


@pytest.mark.parametrize(("name", "cells"), [("Date", ["2/11", "6/11", "14/11"]), ("sown", ["27/4", "30/4", "3/5"])])
def test_dates_without_a_year_stay_text_with_a_note(name, cells):
    reading = read((f"{name},height\n" + "".join(f"{cell},{i}.5\n" for i, cell in enumerate(cells))).encode())
    assert reading.table[name].tolist() == cells
    assert len(reading.notes) == 1 and "Dates need a year" in reading.notes[0]


def test_scores_under_a_numbered_day_are_not_dates():
    assert read(b"Day 1,age\n7/10,12\n9/10,14\n4/10,11\n").table["Day 1"].tolist() == [7, 9, 4]


def test_a_sum_in_proportional_columns_gets_no_note():
    assert not read(b"mass,extension\n5,2\n10,4\n15,6\n30,12\n").notes
    assert read(b"mass,length\n5,3\n10,5\n15,7\n30,15\n").find_rows(RowWarning.EQUALS_SUM).tolist() == [5]


def test_plain_seconds_among_minutes_and_seconds_get_no_unit_note():
    reading = read(b"age,time\n12,1:10.5\n15,57.2\n13,1:03.0\n14,1:01.5\n")
    assert reading.table["time"].tolist() == [70.5, 57.2, 63, 61.5]
    assert len(reading.notes) == 1 and "minutes and seconds" in reading.notes[0]


def test_pounds_among_sterling_amounts_are_the_currency():
    reading = read("age,money\n11,£4\n12,2 pounds\n14,£7.50\n".encode())
    assert (reading.table["money"].tolist(), reading.columns[1].unit, reading.notes) == ([4, 2, 7.5], "£", ())
