"""Cells and rows that lie far from the first lines, or on a boundary of the parser's blocks."""

import random
import sys

import pandas as pd
import pytest

from core import read_table


def create_long_file(row, irregular_row, size=5000, index=3210):
    return "a,b,c\n" + "".join((irregular_row if i == index else row.format(i=i)) + "\n" for i in range(size))


@pytest.mark.parametrize("label", ["Total", "TOTAL:", "subtotal", "Grand Total", "Summe", "Σ", "∑"])
@pytest.mark.parametrize("size", [30, 5000])
def test_a_total_far_from_both_ends_is_found(label, size):
    index = size // 2
    data = create_long_file("north,{i},1", f"{label},{sum(range(index))},{index}", size, index)
    assert read_table(data.encode())["b"].tolist() == [i for i in range(size) if i != index]


@pytest.mark.parametrize("space", [" ", "\t", "\xa0", "\u2003"])
@pytest.mark.parametrize("index", [0, 3210, 4999])
def test_one_padded_label_among_many_is_trimmed(space, index):
    for irregular_row in f"New York{space},1,2", f"{space}New York,1,2":
        assert set(read_table(create_long_file("New York,{i},2", irregular_row, index=index).encode())["a"]) == {
            "New York"
        }


def test_every_kind_of_white_space_is_trimmed():
    for space in filter(str.isspace, map(chr, range(sys.maxunicode))):
        data = create_long_file("Malmö,{i},2", f'"Malmö{space}",1,2', size=40, index=30)
        assert set(read_table(data.encode())["a"]) == {"Malmö"}, repr(space)


@pytest.mark.parametrize("index", range(2495, 2505))
def test_a_cell_of_two_lines_at_a_block_boundary(index):
    table = read_table(create_long_file("ab,1,2", '"two\nlines",3,4', index=index).encode())
    assert len(table) == 5000
    assert table.loc[index].tolist() == ["two\nlines", 3, 4]


@pytest.mark.parametrize("period", [3, 5, 10, 126])
@pytest.mark.parametrize("size", [5000, 5001])
def test_a_word_that_recurs_at_a_fixed_step_does_not_make_a_column_text(period, size):
    cells = [str(i) if i % period else "absent" for i in range(size)]
    table = read_table(("x,y\n" + "".join(f"{i},{cell}\n" for i, cell in enumerate(cells))).encode(), header_row=1)
    assert table["y"].dropna().tolist() == [int(cell) for cell in cells if cell != "absent"]


def test_subtotals_beyond_the_checked_ones_are_excluded():
    groups = "".join(f"male,{i},3\nfemale,{i + 7},4\nTotal,{2 * i + 7},7\n" for i in range(500))
    assert set(read_table(f"sex,a,b\n{groups}".encode())["sex"]) == {"male", "female"}


@pytest.mark.parametrize("labels", [("Poor", "Good", "Average"), ("Low", "Medium", "High"), ("Min", "Ana", "Max")])
def test_a_recurring_category_is_not_a_summary(labels):
    rng = random.Random(0)
    for row_count in [9, 12, 30] * 10 + [6000]:
        rows = "".join(f"{labels[i % 3]},{10 * (i % 3)},{rng.randint(1, 9)}\n" for i in range(row_count))
        table = read_table(f"rating,dose,y\n{rows}".encode())
        assert (len(table), table.attrs) == (row_count, {}), rows


def test_row_numbers_beside_words_keep_their_header_and_lose_its_repeat():
    rows = "0,Ann,red\n1,Bo,blue\n2,Cy,red\n"
    for data in f",name,team\n{rows}", f",name,team\n{rows},name,team\n{rows}":
        table = read_table(data.encode())
        assert list(table) == ["Column 1", "name", "team"]
        assert set(table["team"]) == {"red", "blue"}


def test_a_table_can_be_changed_in_place():
    table = read_table(create_long_file("north,2024-01-31,{i}", "south,,", size=20, index=7).encode())
    table.loc[0] = ["east", pd.Timestamp("2020-02-02"), 0.5]
    assert table.loc[0].tolist() == ["east", pd.Timestamp("2020-02-02"), 0.5]
    assert table.loc[7].isna().tolist() == [False, True, True]
    assert read_table(b"day,x\n" + b"2024-01-31,1\n" * 9).loc[0, "day"] == pd.Timestamp("2024-01-31")
