"""Variations on each kind of misreading in classroom/, with other words, languages, separators and sizes."""

import numpy as np
import pandas as pd
import pytest

from core.data.reader import read

NAN = float("nan")
PUPILS = "Ida,13,57\nJon,18,84\nKai,11,49\nLea,16,73\nMia,9,62\n"
HEADER = "pupil,test,final\n"
SCORES = {"test": [13, 18, 11, 16, 9], "final": [57, 84, 49, 73, 62]}
NUMBERS = "13,57\n18,84\n11,49\n16,73\n9,62\n"


def assert_columns(table, expected):
    for name, values in expected.items():
        np.testing.assert_array_equal(table[name].to_numpy(), values, err_msg=name)


def read_column(*cells, name="v"):
    reading = read("".join(f"{a}\t{b}\n" for a, b in [("i", name), *enumerate(cells)]).encode())
    return reading.table[name].tolist(), reading.columns[1], " ".join(reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + PUPILS + "Top mark,18,84\nBottom mark,9,49\nTypical,13.4,65\n",
        HEADER + PUPILS + "Keskiarvo,13.4,65\nYhteensä,67,325\n",
        HEADER + PUPILS + "Итого,67,325\n",
        HEADER + PUPILS + "Best,18,84\nWorst,9,49\n",
        HEADER + PUPILS + "Mean,13.4,65\nSD,3.65,13.73\nMedian,13,62\nn,5,5\n",
        HEADER + PUPILS + "Max,18,84\nMin,9,49\nAverage,13.4,65\n",
        HEADER + PUPILS + ",,\n,67,325\n,13.4,65\n",
        HEADER + PUPILS + "Out of,20,100\n",
        HEADER + PUPILS + "Average score,13.4,65.0\n",
        HEADER + "Out of,20,100\n" + PUPILS,
        HEADER + "Max,20,100\n" + PUPILS,
        HEADER + "Maximum marks,20,100\n" + PUPILS,
        HEADER + "Whole class,67,325\n" + PUPILS,
        HEADER + "Year,2023,2023\n" + PUPILS,
        HEADER + "Count,5,5\n" + PUPILS,
        HEADER + "Out of,20,100\n" + PUPILS + "Average,13.4,65\n",
        HEADER + "Ida,13,57\nJon,18,84\nKai,11,49\nMean,14,63.33\n\nLea,16,73\nMia,9,62\nMean,12.5,67.5\n",
        "test,final\n" + NUMBERS + "67,325\n13.4,65\n",
        "test,final\n" + NUMBERS + "67,325\n",
        "test,final\n" + NUMBERS + "\n13.4,65\n",
        HEADER + ",2019,2021\n" + PUPILS,
        "test,final\n" + NUMBERS + "\nslope,3.3\nintercept,20.4\n",
        "no,test,final\nyear,2021,2022\nn,500,480\n1,13,57\n2,18,84\n3,11,49\n4,16,73\n5,9,62\n",
        "test,final\nnumeric,numeric\n" + NUMBERS,
        "test,final,z\nScore in the test,Score in the final,Other\n" + NUMBERS.replace("\n", ",1\n"),
        'id,test,final\nResponse ID,What did you score?,And in the final?\n"{""a"":1}","{""a"":2}","{""a"":3}"\n'
        + PUPILS,
        "Set A,test,final\nIda,13,57\nJon,18,84\nKai,11,49\n\nSet B,Test,Final\nLea,16,73\nMia,9,62\n",
        "Set A,test,final\nIda,13,57\nJon,18,84\nSet B,test,final\nKai,11,49\nLea,16,73\nMia,9,62\n",
    ],
)
def test_summary_and_metadata_rows_are_excluded_with_a_note(text):
    reading = read(text.encode())
    assert_columns(reading.table, SCORES)
    assert reading.notes and reading.left_out.count


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Abe,krank,krank\n" + PUPILS,
        HEADER + "Abe,absent,ill\n" + PUPILS,
        HEADER + "Abe,abs,abs\nBea,away,away\n" + PUPILS,
        HEADER + "Abe,left,moved\n" + PUPILS,
        HEADER + PUPILS + "\nAbe,absent,absent\n",
        HEADER + "Abe,12,60\n\nBea,krank,krank\n" + PUPILS,
        "pupil,test\nAbe,12\n\nBea,absent\nCal,14\nDan,15\nEve,9\n",
        "when,test,final\n2025-02-03 09:00:01,asdf,qwer\n"
        + "".join(f"2025-02-04 10:00:0{i},{i},7{i}\n" for i in range(5)),
        HEADER + PUPILS + "Max,18,71\n",
        HEADER + PUPILS + "\nMin,12,66\n",
        HEADER + PUPILS + "Mean Girls,17,55\n",
        HEADER + PUPILS + "Sum 41,12,80\n",
        HEADER + PUPILS + "Total Eclipse,67,70\n",
        HEADER + "Max,17,80\n" + PUPILS,
        HEADER + "Ida,13,57\n\n\nJon,18,84\nKai,11,49\n\nLea,16,73\nMia,9,62\n",
        "dose,a,b\ncontrol,5,5\n1,5,7\n2,6,3\n5,7,7\n",
        "rating,x,y\nGood,1,2\nAverage,2,3\nPoor,3,4\nAverage,5,1\nGood,4,5\nAverage,3,3\n",
        HEADER + PUPILS + "\nAbe,-,n/a\n",
        "mode,y1990,y2020\n% bus,31,22\n% car,44,58\n% walk,25,19\n",
        "mode;town;city\ncycle;3;9\n% bus;31;22\ntram;4;12\n",
        "run\tmass\tlength\n# 1\t5\t2.5\n# 2\t9\t3.5\n# 3\t14\t6\n",
        "run,mass,length\nfirst,5,2.5\n# 2,9,3.5\nlast,14,6\n",
    ],
)
def test_observations_stay_under_the_first_row(text):
    table = read(text.encode()).table
    lines = [line for line in text.splitlines() if line]
    assert (len(table), next(iter(table))) == (
        len(lines) - 1,
        lines[0].replace(";", ",").replace("\t", ",").split(",")[0],
    )


@pytest.mark.parametrize(
    ("text", "names", "row_count"),
    [
        (
            "pupil;1;2;3;4\nIda;13;57;2;8\nJon;18;84;5;1\nKai;11;49;9;3\nLea;16;73;4;4\n",
            ["pupil", "1", "2", "3", "4"],
            4,
        ),
        ("pupil,1,2\n" + PUPILS, ["pupil", "1", "2"], 5),
        ("plant,10,20,30\nA,1.5,2.5,4.1\nB,1.1,2.9,3.8\nC,1.2,2.2,4.4\nD,1,3,4\n", ["plant", "10", "20", "30"], 4),
        ("swimmer,50m,400m\n" + PUPILS, ["swimmer", "50m", "400m"], 5),
        ("mass,Trial,,\n,1,2,3\n10,3.5,3.6,3.4\n20,4.5,4.7,4.4\n", ["mass", "Trial 1", "Trial 2", "Trial 3"], 2),
        ("who,Before,,After\n,a,b,a\nA,1,2,3\nB,2,5,1\nC,8,2,2\n", ["who", "Before a", "Before b", "After a"], 3),
        ("Survey 2024\nhours  cost\n54  3\n118  3\n92  4\n", ["hours", "cost"], 3),
        ("points,hours\ncm,s\n" + NUMBERS, ["points", "hours"], 5),
        ("5km,10km\n" + NUMBERS, ["5km", "10km"], 5),
        ("dish,24 hours,48 hours\n" + PUPILS, ["dish", "24 hours", "48 hours"], 5),
        ("shop,Jan-24,Feb-24\n" + PUPILS, ["shop", "Jan-24", "Feb-24"], 5),
        ("test;final\n" + PUPILS.replace(",", ";"), ["Column 1", "test", "final"], 5),
        ("test\tfinal\n3\t13\t57\n7\t18\t84\n8\t11\t49\n", ["Column 1", "test", "final"], 3),
        ("week weight\n1 250\n2 310\n3 395\n10 800\n", ["week", "weight"], 4),
        ("born;died\n21.03.1685;28.07.1750\n27.01.1756;05.12.1791\n17.12.1770;26.03.1827\n", ["born", "died"], 3),
        ("Results\n\ntime;0;5;10;15;20;25\ntemp;90;71;58;49;42;38\n", ["time", "temp"], 6),
        ("pupil,Ida,Jon,Kai,Lea,Mia\ntest,13,18,11,16,9\nfinal,57,84,49,73,62\n", ["pupil", "test", "final"], 5),
        (
            "day,1,2,3,4,5,6\nmass,120,135,150,170,195,210\nheight,3.1,3.4,4,4.4,5,5.2\nleaves,20,22,25,31,33,40\n",
            ["day", "mass", "height", "leaves"],
            6,
        ),
        ("\n".join(f"{name}," + ",".join(map(str, range(5, 3005))) for name in "xy"), ["x", "y"], 3000),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_names_and_layout(text, names, row_count):
    table = read(text.encode()).table
    assert (list(table), len(table)) == (names, row_count)


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1.2M", "850k", "3.4 million", "900"], [1.2e6, 850e3, 3.4e6, 900], ""),
        (["$45k", "$52,500", "$1.1m"], [45e3, 52_500, 1.1e6], "$"),
        (["12K", "9500", "30K"], [12e3, 9500, 30e3], ""),
        (["273 K", "300 K", "350 K"], [273, 300, 350], "K"),
        (["75p", "£1.10", "£2"], [0.75, 1.1, 2], "£"),
        (["20 mins", "35 minutes", "15min", "40 Minutes", "10 mins"], [20, 35, 15, 40, 10], "mins"),
        (["7", "8 hrs", "6.5", "9 Hours", "7"], [7, 8, 6.5, 9, 7], ""),
        (["64", "60 inches", "71", '68"', "66"], [64, 60, 71, 68, 66], ""),
        (["1.5", "45 minutes", "2", "3"], [1.5, NAN, 2, 3], ""),
        (["5 ft 6 in", "6'", "5’ 10”", "5'2", "66"], [66, 72, 70, 62, 66], "in"),
        (["5'6\"", "5'9\"", "172", "6'1\""], [66, 69, NAN, 73], "in"),
        (["64", "5'6\"", "70", "68"], [64, 66, 70, 68], ""),
        (["8", "9 1/2", "10½", "6 3/4"], [8, 9.5, 10.5, 6.75], ""),
        (["1/2", "1", "2", "3/4"], [0.5, 1, 2, 0.75], ""),
        (["17/20", "12/20", "19.5/20"], [17, 12, 19.5], ""),
        (["8 out of 10", "6", "7/10"], [8, 6, 7], ""),
        (["1:02:03", "58:10", "0:45:00"], [3723, 3490, 2700], "s"),
        (["-0:30", "−1:00:00,5", "90:00", "1:75", "1:60:00"], [-30, -3600.5, 5400, NAN, NAN], "s"),
        (["58.9", "1:01.25", "59.4"], [58.9, 61.25, 59.4], ""),
        (["1h 30min", "2h 05min", "0h 45min"], [5400, 7500, 2700], "s"),
        (["2019/20", "2020/21", "2021/22"], [2019, 2020, 2021], ""),
        (["1999-2000", "2000-2001"], [1999, 2000], ""),
    ],
)
def test_typed_answers(cells, values, unit):
    actual, column, _ = read_column(*cells)
    np.testing.assert_array_equal(actual, values)
    assert column.unit == unit


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("no,test,final\nweight,0.3,0.7\n1,13,57\n2,18,84\n3,11,49\n4,16,73\n", "weight"),
        (HEADER + "Punkte,20,100\n" + PUPILS, "Punkte"),
        (HEADER + PUPILS + "Class average,15,70\n", "Class average"),
        (HEADER + PUPILS + "\nr,0.87,\nslope,3.3,\n", "0.87"),
        ("town,people\nAx,5\nBy,7\nCe,4\n\nmonth,rain\nMay,30\nJune,45\n", "month"),
    ],
)
def test_a_doubtful_row_stays_and_is_named(text, row):
    reading = read(text.encode())
    assert len(reading.table) == len(text.split("\n")) - 2 - text.count("\n\n")
    assert row in reading.notes[0]


def test_a_unit_in_the_name_rules_out_other_units():
    np.testing.assert_array_equal(read_column("2", "4min", "3", "5 hrs", "1", name="hours")[0], [2, NAN, 3, 5, 1])


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        (["2", "3-", "1", "2+"], "3-"),
        (["120", "340-", "95"], "340-"),
        (["12.5", "(13)", "14.1"], "(13)"),
        (["1", "None", "3"], "None"),
        (["1", "nil", "3"], "nil"),
        (["34", "999", "51", "28"], "999"),
        (["3", "1", "99", "5", "4"], "99"),
        (["1.5", "2.5", "999.9", "3.5"], "999.9"),
        (["Oct-23", "Nov-23", "Dec-23"], "Oct-23"),
    ],
)
def test_a_doubtful_cell_is_quoted_in_a_note(cells, text):
    assert f"“{text}”" in read_column(*cells)[2]


@pytest.mark.parametrize(
    "cells",
    [
        ["9B", "10B", "11B"],
        ["7A", "7B", "8C"],
        ["10A", "11A", "12A"],
        ["APAC", "NA", "EMEA"],
        ["ZA", "NA", "BW"],
        ["120/80", "135/85", "110/70"],
        ["3/14", "3/15", "4/1"],
    ],
)
def test_labels_stay_text(cells):
    assert read_column(*cells)[0] == cells


def test_months_are_not_school_years():
    assert read_column("2008-09", "2008-10", "2008-11")[0][0] == pd.Timestamp("2008-09-01")
    assert read_column("Mar '21", "Apr '21")[0][0] == pd.Timestamp("2021-03-01")


def test_na_is_missing_among_words_and_single_letters():
    assert read_column("male", "NA", "female")[1].missing == read_column("M", "NA", "F")[1].missing == 1
