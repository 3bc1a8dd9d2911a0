"""Every row is data or has a record, and every record can be reversed through `Options`."""

import contextlib
import random

import msgspec
import numpy as np
import pandas as pd
import pytest

from core import InputError, read_table
from core.data.builtin import BUILTIN_METADATA, load
from core.data.reader import CellReason, Exclusion, Options, RowWarning, read
from tests.data.reader.tables import create_clean_table, format_table

NAN = float("nan")
GRADES = (
    b"Class 7\n\nname;quiz;exam\n;points;%\nAna;6,5;64\nBen;none;70\n\nCy;5;oops\nDi;8;71\nTotal;19,5;205\nNote: new\n"
)


def create_untidy_rows(rng):
    """Return the rows of a clean table, with rows that are not data and irregular cells inserted at random."""
    header, rows = create_clean_table(rng)
    rows = rows[:12]
    sums = []
    for column in zip(*rows, strict=True):
        with contextlib.suppress(ValueError):
            sums.append(f"{sum(float(cell) for cell in column if cell not in ('', 'NA')):.2f}")
            continue
        sums.append("Total")
    for _ in range(rng.randrange(3)):
        rng.choice(rows)[-1] = rng.choice(["absent", "none", "(4)", "2k", "7 1/2", "-", "3 kg", "12*"])
    for extra in rng.sample([[""], [""] * len(header), ["# checked"], header], rng.randrange(3)):
        rows.insert(rng.randint(1, len(rows)), extra)
    above = rng.choice([[], [["Survey"], [""]], [["# one"], ["# two"]]])
    units = rng.choice([[], [], [["cm"] * len(header)]])
    below = rng.choice([[], [sums], [[""], sums], [[""], ["Source: us"]], [[""], ["u", "v"], ["1", "2"], ["3", "4"]]])
    return [*above, header, *units, *rows, *below]


def assert_accounted(reading, row_count):
    excluded = [row for record in reading.records if isinstance(record.reason, Exclusion) for row in record.rows]
    assert sorted([*excluded, *reading.row_numbers]) == list(range(1, row_count + 1))
    assert len(reading.table) == len(reading.row_numbers)


@pytest.mark.parametrize("seed", range(40))
def test_every_row_is_data_or_has_a_reason_and_keeping_it_restores_it(seed):
    rng = random.Random(seed)
    rows = create_untidy_rows(rng)
    data = format_table(rows, rng.choice(",;\t"))
    reading = read(data)
    assert_accounted(reading, len(rows))
    for source, cells in zip(reading.get_source_rows(), rows, strict=True):
        assert list(source.cells[: len(cells)]) == cells
        assert (source.exclusion is None) != (source.table_index is None)
        if source.exclusion:
            kept = read(data, Options().keep_row(source.number))
            assert_accounted(kept, len(rows))
            assert kept.row_numbers.tolist() == sorted([*reading.row_numbers, source.number])
            assert [(c.name, c.kind) for c in kept.columns] == [(c.name, c.kind) for c in reading.columns]
            assert_cells_accounted(kept)


def assert_cells_accounted(reading):
    """Assert that each numeric cell equals its text, or has a record."""
    for source in reading.get_source_rows():
        for column in reading.columns if source.table_index is not None else ():
            text, value = source.cells[column.number - 1], reading.table[column.name][source.table_index]
            if column.kind == "number" and column.number not in source.cell_reasons:
                np.testing.assert_equal(value, float(text or "nan"))


@pytest.mark.parametrize("seed", range(40))
def test_every_cell_is_read_at_face_value_or_has_a_reason_and_can_be_corrected(seed):
    rng = random.Random(seed)
    data = format_table(create_untidy_rows(rng))
    reading = read(data)
    assert_cells_accounted(reading)
    column = rng.choice([column for column in reading.columns if column.kind == "number"])
    index = rng.randrange(len(reading.table))
    corrected = read(data, Options().correct_cell(reading.row_numbers[index], column.number, "12.75"))
    assert corrected.table[column.name][index] == 12.75
    assert corrected.find_rows(CellReason.CORRECTED).tolist() == [reading.row_numbers[index]]
    assert corrected.row_numbers.tolist() == reading.row_numbers.tolist()


def test_random_clean_tables_keep_every_row_and_get_no_note():
    rng = random.Random(0)
    for _ in range(300):
        header, rows = create_clean_table(rng)
        data = format_table([header, *rows], rng.choice(",,;\t"))
        table = read_table(data)
        assert (list(table), len(table), table.attrs) == (header, len(rows), {}), data


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_built_in_sets_get_no_note(key):
    assert load(key).attrs == {}


def test_source_rows_have_their_text_and_reasons():
    reading = read(GRADES)
    rows = reading.get_source_rows()
    assert [row.exclusion and row.exclusion.name for row in rows] == [
        *("TITLE", "EMPTY", "HEADER", "UNITS", None, None, "EMPTY", None, None, "SUMMARY", "FOOTER")
    ]
    assert (reading.source_row_count, reading.row_numbers.tolist()) == (11, [5, 6, 8, 9])
    assert (rows[7].cells, rows[7].table_index) == (("Cy", "5", "oops"), 2)
    assert (rows[5].cell_reasons, rows[7].cell_reasons) == (
        {2: (CellReason.POSSIBLE_ZERO,)},
        {3: (CellReason.UNREADABLE,)},
    )
    assert [row.number for row in reading.get_source_rows(10, 50)] == [10, 11]
    assert reading.get_source_rows(12) == []


def test_corrections_change_only_their_cells():
    options = Options().correct_cell(6, 2, "0.5").correct_cell(8, 3, "68").correct_cell(5, 3, "")
    reading = read(GRADES, options.correct_cell(3, 2, "test").correct_cell(4, 2, "marks").correct_cell(9, 1, "No. 2.5"))
    assert reading.table["test"].tolist() == [6.5, 0.5, 5, 8]
    np.testing.assert_array_equal(reading.table["exam"], [NAN, 70, 68, 71])
    assert (reading.table["name"][3], reading.columns[1].unit) == ("No. 2.5", "marks")
    assert reading.find_rows(Exclusion.SUMMARY).tolist() == [10]
    assert len(reading.notes) == 1
    assert options.correct_cell(6, 2, None).correct_cell(8, 3, None).correct_cell(5, 3, None) == Options()


def test_a_correction_resolves_an_ambiguous_column():
    data = b"x;y\n1;1,5\n2;2.5\n3;4,5\n"
    assert "questions" in read_table(data).attrs
    assert read_table(data, corrections=[(3, 2, "2,5")])["y"].tolist() == [1.5, 2.5, 4.5]


def test_positions_beyond_the_file_are_ignored():
    table = read_table(GRADES, keep_rows=[10**30], drop_rows=[99], corrections=[(10**30, 2, "1"), (5, 99, "1")])
    pd.testing.assert_frame_equal(table, read_table(GRADES))


def test_a_doubtful_row_can_be_dropped():
    data = b"x,y\n1,2\n2,5\n3,5\n6,12\n"
    assert read(data).get_source_rows(5)[0].warnings == (RowWarning.EQUALS_SUM,)
    reading = read(data, Options().keep_row(5).drop_row(5))
    assert (len(reading.table), reading.notes, reading.left_out.examples) == (3, (), ((5, "6  12"),))


def test_a_row_that_cannot_be_placed_can_be_dropped():
    assert read_table(b"x,y\n1,2\n3,4,5\n6,7\n8,9\n", drop_rows=[3])["x"].tolist() == [1, 6, 8]


def test_many_cells_share_one_record():
    reading = read(b"x,y\n" + b"1,2\n3,4\n5,absent\n\n" * 20_000)
    assert [(record.reason.name, len(record.rows)) for record in reading.records] == [
        *(("HEADER", 1), ("EMPTY", 20_000), ("UNREADABLE", 20_000))
    ]
    assert reading.get_source_rows(79_996, 1)[0].cell_reasons == {2: (CellReason.UNREADABLE,)}


def test_notes_on_many_columns_are_summarized():
    reading = read(format_table([[f"v{i}" for i in range(30)], ["900"] * 30, ["1.5k"] * 30]))
    assert len(reading.records) == 31
    assert len(reading.notes) == 6 and "25 more columns" in reading.notes[-1]


def test_options_round_trip_through_json():
    options = Options(
        *("May", ";", 2, ",", "dmy"),
        types={"x": "text"},
        decimals={"y": "."},
        date_orders={"d": "mdy"},
        missing="-999",
        keep_totals=True,
        encoding="gbk",
        transpose=False,
        keep_hidden=True,
    )
    options = options.keep_row(np.int64(7)).drop_row(3).correct_cell(np.int64(4), 2, "é")
    for expected in options, Options():
        actual = msgspec.json.decode(msgspec.json.encode(expected), type=Options)
        assert (actual, hash(actual)) == (expected, hash(expected))
    with pytest.raises(msgspec.ValidationError, match="decimal"):
        msgspec.json.decode(b'{"decimal": "!"}', type=Options)


@pytest.mark.parametrize(
    "fields",
    [
        {"encoding": "klingon"},
        {"encoding": "hex"},
        {"keep_rows": [0]},
        {"corrections": [(1, 0, "")]},
        {"corrections": [(1, 1, "\0")]},
    ],
)
def test_an_invalid_option_is_named(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        Options(**fields)
