"""Numbers, dates and missing values in their many spellings."""

import numpy as np
import pandas as pd
import pytest

from core import read_table
from core.data.reader import Options, read

NAN = float("nan")


def read_column(*cells, **options):
    lines = "".join(f"{i}\t{cell}\n" for i, cell in enumerate(cells))
    reading = read(f"id\tv\n{lines}".encode(), Options(**options))
    return reading.table["v"], reading.columns[1]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "1.000", "1.000.000"], [1234.5, 1000, 1e6]),
        (["1 234,5", "2\xa0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["$1,200", "-$5", "$-6", "($7)", "$ (8)"], [1200, -5, -6, -7, -8]),
        (["12,50 €", "3 €"], [12.5, 3]),
        (["9.70%", "-3 %"], [9.7, -3]),
        (["−2.5", "(3)", "4-", "+5", "–6"], [-2.5, -3, -4, 5, -6]),
        (["1e3", "2,5E−2", "1D+02", "3×10^4"], [1000, 0.025, 100, 30000]),
        ([".5", "3.", "-.25", " 7 "], [0.5, 3, -0.25, 7]),
        (["１２．５", "3"], [12.5, 3]),
        (["10.5*", "3"], [10.5, 3]),
        (["5 kg", "6kg", "700 g"], [5, 6, NAN]),
        (["1", "", "NA", "n/a", "-", "***", ".", "#DIV/0!", "None", "?"], [1] + [NAN] * 9),
        (["1", "2", "3", "<5", "about 3", "1e999"], [1, 2, 3, NAN, NAN, NAN]),
        (["9007199254740993", "0,1000000000000000055511"], [9007199254740992, 0.1]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(read_column(*cells)[0], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-03"],
        ["2024/1/31", "2024/2/3"],
        ["31/01/2024", "03/02/2024"],
        ["1/31/24", "2/3/24"],
        ["31.01.2024", "3.2.2024"],
        ["31 Jan 2024", "3-Feb-24"],
        ["January 31, 2024", "Sat, Feb 3rd 2024"],
        ["31. Januar 2024", "3 février 2024"],
        ["2024-01-31T01:00:00+01:00", "2024-02-03T00:00:00.000Z"],
        ["1/31/2024 12:00 AM", "2/3/2024 0:00"],
    ],
)
def test_dates(cells):
    values, _ = read_column(*cells, "NA")
    assert values.tolist() == [pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-03"), pd.NaT]


def test_times_months_quarters_and_impossible_days():
    assert read_column("13/1/2024 1:05:06.5 pm")[0][0] == pd.Timestamp("2024-01-13 13:05:06.5")
    assert read_column("2024-04", "Apr 2024", "2024 Q2")[0].tolist() == [pd.Timestamp("2024-04-01")] * 3
    assert read_column("2023-02-28", "2023-02-29", "2024-02-29")[1].unreadable.examples == ((3, "2023-02-29"),)


def test_numbers_as_dates():
    assert read_table(b"date,y\n20240131,1\n20240201,2\n")["date"][1] == pd.Timestamp("2024-02-01")
    assert read_column("20240131", "20240201")[1].kind == "number"
    assert read_column("45322", types={"v": "date"})[0][0] == pd.Timestamp("2024-01-31")


@pytest.mark.parametrize(
    ("cells", "answer", "first"),
    [
        (["1,250", "3"], ",", 1.25),
        (["1,250", "3"], ".", 1250),
        (["1.250", "2.500"], ",", 1250),
        (["1.5", "2,5"], ".", 1.5),
        (["01/02/2024", "03/04/2024"], "dmy", pd.Timestamp("2024-02-01")),
        (["01/02/2024", "03/04/2024"], "mdy", pd.Timestamp("2024-01-02")),
        (["13/02/2024", "02/13/2024"], "dmy", pd.Timestamp("2024-02-13")),
    ],
)
def test_an_ambiguous_column_stays_text_until_answered(cells, answer, first):
    data = f"id\tv\n1\t{cells[0]}\n2\t{cells[1]}\n".encode()
    reading = read(data)
    question = reading.columns[1].question
    assert reading.table["v"].tolist() == cells and reading.table["id"].tolist() == [1, 2]
    assert reading.table.attrs == {"questions": {"v": question.text}}
    assert answer in dict(question.choices)
    assert read(data, Options().answer("v", question, answer)).table["v"][0] == first


def test_other_columns_determine_the_decimal_mark():
    table = read_table(b"0,125;1,250\n0,250;1,500\n0,375;1,750\n")
    assert table.to_numpy().tolist() == [[0.125, 1.25], [0.25, 1.5], [0.375, 1.75]]
    assert read_table(b"x,y\n1.234,1\n2.345,2\n")["x"].tolist() == [1.234, 2.345]
    assert read_table(b'x,y\n"1,234",1.5\n"2,345",2\n')["x"].tolist() == [1234, 2345]
    # Another column does not override the convention for the separator.
    assert "x" in read_table(b"x;version\n1,234;1.5\n2,345;2.1\n").attrs["questions"]


def test_one_late_cell_determines_a_whole_column():
    assert read_column(*["1.250"] * 5000, "1.250.000")[0][0] == 1250
    assert read_column(*["01/02/2024"] * 5000, "01/13/2024")[0][0] == pd.Timestamp("2024-01-02")


def test_labels_stay_text():
    for cells in (["1-105", "18-429"], ["A1", "B2"], ["1a", "2b"], ["None", "Some"], ["1.2.3", "10.0.1"]):
        assert read_column(*cells)[0].tolist() == cells


def test_a_code_for_missing_gets_a_note_and_can_be_declared():
    data = b"x,y\n1,-999\n2,5\n3,6\n"
    assert "-999" in read(data).notes[0]
    np.testing.assert_array_equal(read_table(data, missing=["-999"])["y"], [NAN, 5, 6])


def test_types_can_be_forced():
    assert read_column("007", "12", types={"v": "text"})[0].tolist() == ["007", "12"]
    np.testing.assert_array_equal(read_column("a", "b", "3", types={"v": "number"})[0], [NAN, NAN, 3])
    assert read_column("a", "b", types={"v": "date"})[1].unreadable.count == 2


@pytest.mark.parametrize("seed", range(150))
def test_any_dialect_reads_back_the_values_written(seed):
    rng = np.random.default_rng(seed)

    def choose(*choices):
        return choices[rng.integers(len(choices))]

    size = choose(3, 8, 30, 200, 12_000 if seed % 10 == 0 else 20)
    separator, mark = choose(",", ";", "\t", "|", "   "), choose(".", ",")
    aligned = separator.isspace() and separator != "\t"
    group_mark = choose("", "." if mark == "," else ",", "'", "\xa0")
    positive, negative = choose(("{}", "-{}"), ("${}", "(${})"), ("{}%", "−{}%"), ("{}€", "{}-€"))
    missing, date_format = (
        choose("NA", "?", "--", "NA" if aligned else ""),
        choose("%F", "%d/%m/%Y", "%m-%d-%Y", "%d%b%Y"),
    )

    money = [f"{value:.2f}" for value in rng.normal(size=size) * 10.0 ** rng.integers(0, 7, size)]
    expected = pd.DataFrame(
        {
            "name": rng.choice(["Zoë", "Lee, J", 'a "b"', "x;y"], size),
            "day": np.datetime64("2020-01-25", "us") + (np.arange(size) * 3).astype("m8[D]"),
            "money": [float(text) for text in money],
            "exact": rng.normal(size=size) * 10.0 ** rng.integers(-30, 30, size),
        }
    )
    expected.loc[1:, "money"] = expected["money"][1:].mask(rng.random(size - 1) < 0.2)

    def format_amount(value):
        digits = f"{abs(value):,.2f}".translate({44: group_mark, 46: mark})
        return missing if np.isnan(value) else (negative if value < 0 else positive).format(digits)

    order, quotes_all = rng.permutation(4), choose(True, False, False)

    def format_line(cells):
        special = (separator[0], '"')
        cells = ['"' + c.replace('"', '""') + '"' if quotes_all or any(s in c for s in special) else c for c in cells]
        return separator.join(cells[i] for i in order)

    lines = [
        format_line([name, day.strftime(date_format), format_amount(value), repr(exact).replace(".", mark)])
        for name, day, value, exact in expected.itertuples(index=False)
    ]
    above, below = choose([], ["A survey of 2020", ""], ["# one", "# two"]), choose([], ["", "Source: us"], [""])
    text = choose("\n", "\r\n", "\r").join([*above, format_line(list(expected)), *lines, *below])
    table = read_table(text.encode(choose("utf-8", "utf-8-sig", "utf-16")))
    pd.testing.assert_frame_equal(table, expected.iloc[:, order], check_exact=True)
