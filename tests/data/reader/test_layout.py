"""Finding the table in a text file, and accounting for every row."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, read_table
from core.data.reader import NO_HEADER, Options, read

NAN = float("nan")
XY = {"x": [1, 2, 4], "y": [2.5, 4, 9]}
BODY = "1,2.5\n2,4\n4,9\n"
NAMED = "name,x,y\nAnn,1,2.5\nBo,2,4\nCy,4,9\n"


def assert_columns(table, expected):
    for name, values in expected.items():
        np.testing.assert_array_equal(table[name].to_numpy(), values, err_msg=name)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\r1,2.5\r2,4\r4,9",
        "x,y\r\r\n1,2.5\r\r\n2,4\n4,9\r\n",
        "sep=:\nx:y\n1:2.5\n2:4\n4:9\n",
        "x;y\n1;2,5\n2;4\n4;9\n",
        "x y\n1 2,5\n2 4\n4 9\n",
        'x, y\n1, "2.5"\n2, "4"\n4, "9"\n',
        "  x    y\n  1  2.5\n  2    4  \n  4    9\n",
        "| x | y |\n|---|---|\n| 1 | 2.5 |\n| 2 | 4 |\n| 4 | 9 |\n",
        "```csv\nx,y\n" + BODY + "```\n",
        "Results, spring 2024\n\nx,y\n" + BODY,
        "Station,Oxford\nYear,2020\n\nx,y\n" + BODY,
        "Year,2020\nRuns,3\nx,y\n" + BODY,
        "# made in 2020\n# 1 2\n# x y\n1 2.5\n2 4\n4 9\n",
        "# samples,200\n# rate,50\nx y\n1 2.5\n2 4\n4 9\n",
        "# a comment\n" * 400 + "x,y\n" + BODY,
        "x,y\ncm,kg\n" + BODY,
        "x,y\n(per head),(a year)\n" + BODY,
        "x,y\n-,-\n" + BODY,
        "Inputs,\nx,y\n" + BODY,
        ",,,\n,x,y,\n,1,2.5,\n,,,\n,2,4,\n,4,9,\n,,,\n",
        "x,y\n1,2.5,\n2,4,\n4,9,\n",
        "x,y\n1,2.5\n   \n# checked, twice, 2020\n2,4\nx,y\n4,9\n",
        "x,y\n" + BODY + "\nSource: a survey of 2020, page 4, table 2\n",
        "x,y\n" + BODY + "Source: a survey,\n",
        "x,y\n" + BODY + "Total,15.5\n",
        "x,y\n" + BODY + ",15.5\n",
        "x,y\n" + BODY + "\na,b\n100,200\n300,400\n",
        "x,y\n" + BODY + "\na,b,c\n100,200,1\n300,400,2\n",
        NAMED + "Total,7,15.5\nMean,2.33,5.17\n",
        NAMED + "Average,2.3,5.2\n",
        NAMED + "Class average,2.33,5.17\n",
        NAMED + "Σ,7,15.5\n",
        NAMED + ",2.33,5.17\n",
        "x,y\n" + BODY + ",\n2.33,5.17\n",
        "Name,Jo\nDate,2024-03-14\nClass,7B\nx,y\n" + BODY,
        "x\t1\t2\t4\ny\t2.5\t4\t9\n",
        "x;1;2;4\ny;2,5;4;9\n",
        "x,y\n1,2.5 p\n2[a],4\n4,9[12]\n",
        NAMED + "Totals (3),7,15.5\n",
        "x,y\n" + BODY + "\n7,15.5\n",
        "id,x,y\n1,1,2.5\n2,2,4\n3,4,9\nAll,7,15.5\n",
        NAMED + "Total for all,7,15.5\n",
        "name,x,y\nTotal,7,15.5\nAnn,1,2.5\nBo,2,4\nCy,4,9\n",
        "name,x,y\nAnn,1,2.5\nBo,2,4\nSubtotal,3,6.5\nCy,4,9\nTotal,7,15.5\n",
        '"x" "y"\n"1" 1 2.5\n"2" 2 4\n"3" 4 9\n',
        "city x y\nParis 1 2.5\nNew York 2 4\nRome 4 9\n",
        "home town   x    y\nSan Jose    1  2.5\nNew York    2    4\nRome        4    9\n",
        "name\t\tx\ty\nAnn\t\t1\t2.5\nBartholomew\t2\t4\nCy\t\t4\t9\n",
        'note,x,y\n"two\nlines",1,2.5\n"a ""b"", c",2,4\n5" nail,4,9\n',
    ],
    ids=lambda text: text[:60],
)
def test_the_same_table_however_it_is_laid_out(text):
    assert_columns(read_table(text.encode()), XY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    table = read_table("Größe;Preis €\n1;2\n3;4\n".encode(encoding))
    assert list(table) == ["Größe", "Preis €"]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["Column 1", "Column 2"], 3),
        ("Ann,1,2\nBo,2,5\n", ["Column 1", "Column 2", "Column 3"], 2),
        ('x,,x,x (2)," a\nb "\n1,2,3,4,5\n', ["x", "Column 2", "x (3)", "x (2)", "a b"], 1),
        ("Country,1990,2000\nPeru,3.9,2.8\nChad,7.3,7.4\n", ["Country", "1990", "2000"], 2),
        ("Births\nyear,1,2\n1990,3.9,2.8\n1991,7.3,7.4\n", ["year", "1", "2"], 2),
        ("name,score\nAnn,absent\nBo,3\nCy,4\n", ["name", "score"], 3),
        ("name,a,b\nAnn,,\nBo,3,1\nCy,4,2\nDi,,\n", ["name", "a", "b"], 4),
        ("name,score\nAnn,absent\nBo,absent\nCy,4\nDi,5\nEd,6\n", ["name", "score"], 5),
        ("Author,Smith\nyear,sales\n2001,5\n2002,7\n", ["year", "sales"], 2),
        ("Author,Smith\nname,score\nAnn,5\nBo,7\n", ["name", "score"], 2),
        ("1850,2100\n1500,1700\n2400,2900\n", ["Column 1", "Column 2"], 3),
        ("Year,2019,2020,2021\nSales,52,60,61\n", ["Year", "Sales"], 3),
        ("Country,1990,2000,2010,2020\nPeru,4,3,2,2\nChad,7,7,6,6\n", ["Country", "1990", "2000", "2010", "2020"], 2),
        ("m,s\n1,2\n3,4\n", ["m", "s"], 2),
        ("height\n1,5\n2,25\n", ["height"], 2),
        ("rating,x\nPoor,1\nGood,2\nAverage,8\n", ["rating", "x"], 3),
    ],
)
def test_names(text, names, rows):
    table = read_table(text.encode())
    assert (list(table), len(table)) == (names, rows)


def test_the_reading_accounts_for_every_line():
    reading = read(b"Growth\n\nname;x;y\n;cm;kg\nAnn;1;2,5\n\nBo;2;oops\nname;x;y\nCy;4;9\nTotal;7;11,5\nNote: new\n")
    assert (reading.separator, reading.header_row, reading.units_row, reading.empty_rows) == (";", 3, 4, 1)
    assert reading.above.examples == ((1, "Growth"),)
    assert reading.below.examples == ((11, "Note: new"),)
    assert [row for row, _ in reading.left_out.examples] == [8, 10]
    y = reading.columns[2]
    assert (y.kind, y.decimal, y.unit, y.missing) == ("number", ",", "kg", 1)
    assert y.unreadable.examples == ((7, "oops"),)
    assert reading.table.attrs["notes"] == list(reading.notes)


def test_a_short_row_is_padded_and_noted():
    reading = read(b"x,y,z\n1,2,3\n4,5\n6,7,8\n")
    assert_columns(reading.table, {"y": [2, 5, 7], "z": [3, NAN, 8]})
    assert "row 3" in reading.notes[0]


def test_a_blank_in_aligned_text_stays_in_its_column():
    table = read_table(b"  x     y     z\n  1    20   300\n  2         400\n  3    40   500\n  4    50   600\n")
    assert_columns(table, {"y": [20, NAN, 40, 50], "z": [300, 400, 500, 600]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        ("x,y\n1,2\n6,7\n3,4,5\n", "Row 4 has 3 cells"),
        ("x,y,colour\n1,2,red\n1,2,5,red\n6,7,blue\n", "Row 3 has 4 cells"),
        ("name,x,y\nAnn,1,2\n3,4\nBo,5,6\n", "Row 3 has 2 cells"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", "Row 3 has 2 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "2 names"),
        ('x,note\n1,a\n2,"b\n3,c\n4,d\n', "row 3 is not closed"),
        ('note,x\na,1\n"b,2\nc,3\nd,4\n', "row 3 is not closed"),
        ('note,x\na,1\n"b,2\nc,3\n"d,4\ne,5\n', "row 3 is not closed"),
    ],
)
def test_rows_that_cannot_be_placed_are_rejected_by_number(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())


def test_a_total_that_does_not_add_up_stays_with_a_note():
    reading = read(b"firm,x,y\nShell,1,2\nTotal,30,50\nBP,4,9\n")
    assert len(reading.table) == 3
    assert "row 3" in reading.notes[0]


def test_an_ordinary_last_row_that_happens_to_be_a_sum_stays_with_a_note():
    reading = read(b"x,y\n1,2\n2,5\n3,5\n6,12\n")
    assert len(reading.table) == 4
    assert "Row 5" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        (NAMED + "Mean,2.33,5.17\nCorrelation,0.99,\n", 4, "Row 6 comes after a summary"),
        (NAMED + "Mean,3,6\n", 4, "totals or averages (first: row 5)"),
        ("name,grade\nAnn,5\nBo,2\nMax,5\n", 3, "totals or averages (first: row 4)"),
        ("x,y\n" + BODY + "2.33,5.17\n", 4, "Row 5 is the mean"),
        ("date,y\n45306,1\n45342,2\n", 2, "“date” may hold dates"),
        (",5\n1,2\n3,7\n", 2, "Row 1 holds only numbers"),
        ("0,1\n" + BODY, 4, "Row 1 counts up from 0"),
        ("x,y\n170,1\n1.8m,2\n165,4\n", 3, "Only some cells of “x” are in “m”"),
    ],
)
def test_what_may_have_been_misread_gets_a_note(text, rows, note):
    reading = read(text.encode())
    assert len(reading.table) == rows
    assert note in " ".join(reading.notes)


def test_overrides():
    assert len(read_table((NAMED + "Total,7,15.5\n").encode(), keep_totals=True)) == 4
    assert_columns(read_table(b"10,20\n1,2\n3,4\n", header_row=1), {"10": [1, 3], "20": [2, 4]})
    assert_columns(read_table(b"x,y\n1,2\n3,4\n", header_row=NO_HEADER), {"Column 1": [NAN, 1, 3]})
    assert_columns(read_table(b"x~y\n1~2\n", separator="~"), {"y": [2]})
    assert_columns(read_table(b"x,y\n1,2\n\na,b\n5,6\n7,8\n", header_row=4), {"a": [5, 7]})
    assert hash(Options(types={"x": "text"})) == hash(Options(types=(("x", "text"),)))
    for invalid in ({"separator": "ab"}, {"decimal": "!"}, {"types": {"x": "float"}}, {"header_row": 99}):
        with pytest.raises(InputError):
            read_table(NAMED.encode(), **invalid)


@pytest.mark.parametrize(
    ("line", "value", "unreadable"),
    [("oops,7", NAN, 1), ('"1,234.5",7', 1234.5, 0), ("inf,7", NAN, 1), ("-,7", NAN, 0), ("5.5", 5.5, 0)],
)
def test_an_irregular_row_deep_in_a_large_file(line, value, unreadable):
    lines = [f"{i}.25,{i}" for i in range(40_000)]
    lines[31_111] = line
    reading = read("\n".join(["x,y", *lines]).encode())
    expected = np.arange(40_000) + 0.25
    expected[31_111] = value
    assert_columns(reading.table, {"x": expected})
    assert [row for row, _ in reading.columns[0].unreadable.examples] == [31_113] * unreadable


def test_long_reads_report_progress_and_repeat_exactly():
    data = b"x,y\n" + b"1.5,22222\n2.5,33333\n" * 60_000
    fractions = []
    first = read(data, progress=lambda fraction, words: fractions.append(fraction))
    assert fractions == sorted(fractions) and len(fractions) > 2 and fractions[-1] == 1
    pd.testing.assert_frame_equal(first.table, read_table(data))


@pytest.mark.parametrize("units", [",,-,$,-", "-,-,-,$,-", ",,,$,", "–,–,–,$,–", ",,—,$,—"])
def test_names_that_could_be_units_stay_the_names_above_a_row_with_few_units(units):
    rows = "".join(f"north,2024-01-1{i},{i},{i}.5,0.{i}\n" for i in range(6))
    reading = read(f"site,day,count,price,share\n{units}\n{rows}".encode())
    assert list(reading.table) == ["site", "day", "count", "price", "share"]
    assert [column.unit for column in reading.columns] == ["", "", "", "$", ""]
    assert reading.table["count"].tolist() == list(range(6))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Class of 2024\n#,who\n1,Ann\n2,Bo\n4,Cy\n", ["#", "who"]),
        ("Class of 2024\n% done,who\n1,Ann\n2,Bo\n4,Cy\n", ["% done", "who"]),
        ("#,mass,length\n,kg,cm\n1,2,3\n2,4,5\n4,5,9\n", ["#", "mass", "length"]),
        ("# of trips,mass,length\n,kg,cm\n1,2,3\n2,4,5\n4,5,9\n", ["# of trips", "mass", "length"]),
        ("age,who\nyears,\n,Ann\n2,Bo\n4,Cy\n", ["age", "who"]),
        ("who,born,died,mass\n,,,kg\nAnn,1900,1983,\nBo,1903,,70\nCy,,1977,82\n", ["who", "born", "died", "mass"]),
        ("plot    mass  age\nPlot 1  2.5   3\nPlot 2  3.5   4\nPlot 3  4.5   7\n", ["plot", "mass", "age"]),
        ("who      dry mass\nAnn Lee  2.5\nBo Chen  3.5\nCy Hill  4.5\n", ["who", "dry mass"]),
        ("Results for 2024\nx  who  team\n1  Ann  red\n2  Bo   red\n4  Cy   blue\n", ["x", "who", "team"]),
        # Here a single space does separate two columns.
        ("year month   y\n2020 March   2\n2020 April   4\n2021 April   9\n", ["year", "month", "y"]),
        ("who x   y\nAnn 1   2\nBob 2   4\nCyd 4   9\n", ["who", "x", "y"]),
        ("Results for 2024\n\nx who    y\nF Ann    2\nM Cy     4\nF Robert 9\n", ["x", "who", "y"]),
        ("     who   y\ns1   Ann   2\ns2    Bo   4\ns3 Cyril 900\n", ["Column 1", "who", "y"]),  # as R prints it
    ],
)
def test_names_that_could_be_taken_for_something_else(text, names):
    table = read_table(text.encode())
    assert (list(table), len(table)) == (names, 3)
