"""Missing values and coincidences in a small survey change neither its rows nor its header."""

import random

import numpy as np
import pytest

from core.data.reader import read

NUMBERS = [
    lambda rng: str(rng.randint(0, 1)),
    lambda rng: str(rng.randint(1, 9)),
    lambda rng: str(rng.randint(1990, 2024)),
    lambda rng: f"{rng.uniform(-50, 500):.2f}",
]
OTHERS = [
    lambda rng: f"2024-03-{rng.randint(13, 28)}",
    lambda rng: rng.choice(["Ann", "Bo", "Di Lu", "Max"]),
    lambda rng: rng.choice(["yes", "no"]),
]
NAMES = ["age", "height (cm)", "x", "y", "Group", "n", "total"]


def test_surveys_with_gaps():
    rng = random.Random(0)
    for _ in range(600):
        kinds = rng.sample(NUMBERS, rng.randint(1, 3)) + rng.sample(OTHERS, rng.randint(1, 2))
        rng.shuffle(kinds)
        size, names = rng.choice([6, 12]), rng.sample(NAMES, len(kinds))
        columns = [[kind(rng) for _ in range(size)] for kind in kinds]
        for column in columns[1:] if rng.random() < 0.5 else columns[:-1]:
            for i in rng.sample([0, 1, 2, size - 1], 2):
                column[i] = ""
        text = rng.choice(["", "Survey\n\n"]) + "\n".join(map(",".join, [names, *zip(*columns, strict=True)]))
        table = read(text.encode()).table
        assert (list(table), len(table)) == (names, size), text
        for name, kind, column in zip(names, kinds, columns, strict=True):
            if kind in NUMBERS:
                np.testing.assert_array_equal(table[name], [float(cell or "nan") for cell in column], text)


@pytest.mark.parametrize(
    "text",
    [
        "age,name\n,Ann\n11,Bo\n12,Cy\n13,Di\n",
        "born,member\n,yes\n,yes\n2008,no\n1990,yes\n2003,no\n",
        "name,born,died\nBo,,\nAnn,1900,1983\nCy,1903,\nDi,,1977\n",  # one row has years in order, like a header
        "name,grade,passed\nAnn,5,1\nBo,2,0\nCy,4,1\nMax,5,1\n",
        "name,born,joined\nAnn,2001,2019\nBo,1994,2023\nCy,1998,2016\nMax,1999,2021\n",
        "mass,day,ill\n18.5,2024-01-13,0\n11.0,2024-01-20,1\n26.1,2024-07-14,0\n,2024-08-27,1\n",  # 1 is the sum
        "mass,team,score\n18.5,red,10\n11.0,blue,50\n26.1,red,90\n,blue,50\n",  # 50 is the mean
    ],
)
def test_an_observation_that_looks_like_a_header_or_a_summary(text):
    table = read(text.encode()).table
    assert (",".join(table), len(table)) == (text.split("\n")[0], text.count("\n") - 1)


@pytest.mark.parametrize("summary", ["Max,4.5,9\nMean,2.67,4\n", "Min,1.5,0\nMax,4.5,9\n", "\nMax,4.5,\n", ",8,12\n"])
def test_a_summary_that_is_no_coincidence_is_excluded(summary):
    table = read(f"name,x,y\nAnn,1.5,9\nBo,4.5,3\nCy,2,0\n{summary}".encode()).table
    assert table["name"].tolist() == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("gap", ["", "NA", "-"])
def test_gaps_in_earlier_columns_do_not_hide_a_total(gap):
    text = f"a,b,c,who\n1,2,3,Ann\n2,{gap},5,Bo\n{gap},1,4,Cy\n4,6,{gap},Di\n7,9,12,Total\n"
    assert read(text.encode()).table["who"].tolist() == ["Ann", "Bo", "Cy", "Di"]


def test_a_total_among_the_years_far_from_the_end():
    rows = [f"north,{year},1" for year in range(2000, 2029)]
    rows.insert(12, "north,Total,12")
    assert read("\n".join(["region,year,n", *rows]).encode()).table["n"].tolist() == [1] * 29


def test_dashes_for_units_are_not_a_row():
    reading = read(b"name,day,x,y\n,,-,-\n" + b"Ann,2024-01-15,1.5,2\n" * 5)
    assert (reading.units_row, len(reading.table)) == (2, 5)
