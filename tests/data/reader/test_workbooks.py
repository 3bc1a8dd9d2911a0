"""Hidden rows, columns and sheets, formulas, durations and index sheets."""

import datetime
import io

import numpy as np
import openpyxl
import pytest
import xlwt

from core import InputError, read_table
from core.data.reader import CellReason, Exclusion, Options, read
from tests.data.archives import edit_archive
from tests.data.reader.tables import create_workbook

ROWS = [["x", "secret", "y"], [1, 9, 2], [2, 8, 4], [3, 7, 60], [4, 5, 8]]


def save_book(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def create_book(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def create_file_with_hidden_cells(file_format):
    """Return ROWS with row 4 and column 2 hidden."""
    if file_format == "xlsx":
        book = create_book(a=ROWS)
        book["a"].row_dimensions[4].hidden = book["a"].column_dimensions["B"].hidden = True
        return save_book(book)
    if file_format == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("a")
        for i, j in np.ndindex(5, 3):
            sheet.write(i, j, ROWS[i][j])
        sheet.row(3).hidden = sheet.col(1).hidden = True
        return save_book(book)

    def hide(xml):
        parts = xml.split(b"<table:table-row>")
        columns = b'<table:table-column/><table:table-column table:visibility="collapse"/>'
        head = b"<table:table-row>".join([parts[0] + columns, *parts[1:4]])
        return head + b'<table:table-row table:visibility="filter">' + b"<table:table-row>".join(parts[4:])

    return edit_archive(create_workbook("ods", {"a": ROWS}), "content.xml", hide)


@pytest.mark.parametrize("file_format", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_columns_are_excluded_until_kept(file_format):
    data = create_file_with_hidden_cells(file_format)
    reading = read(data)
    assert reading.table.to_dict("list") == {"x": [1, 2, 4], "y": [2, 4, 8]}
    assert (reading.find_rows(Exclusion.HIDDEN).tolist(), reading.has_hidden_cells) == ([4], True)
    assert "“secret”" in reading.notes[0] and "row 4" in reading.notes[1]
    assert read_table(data, keep_rows=[4]).shape == (4, 2)
    assert read_table(data, keep_hidden=True).to_numpy().tolist() == ROWS[1:]


@pytest.mark.parametrize("total", [["Total", 10, 74], ["Total", 7, 14]], ids=["SUM", "SUBTOTAL"])
def test_a_total_is_found_with_or_without_the_hidden_rows(total):
    book = create_book(a=[["who", "x", "y"], ["a", 1, 2], ["b", 2, 4], ["c", 3, 60], ["d", 4, 8], total])
    book["a"].row_dimensions[4].hidden = True
    reading = read(save_book(book))
    assert (reading.table["x"].tolist(), len(reading.notes)) == ([1, 2, 4], 2)


def test_a_hidden_sheet_is_read_last_and_with_a_note():
    book = create_book(old=ROWS, new=[["u", "v"], [1, 2], [3, 5]])
    book["old"].sheet_state = "hidden"
    assert read(save_book(book)).sheet == "new"
    assert "hidden" in read(save_book(book), Options(sheet="old")).notes[0]


def test_an_index_sheet_is_skipped():
    index = [["no", "sheet", "rows"], [1, "Spring", 4], [2, "Autumn", 40]]
    assert read(save_book(create_book(Contents=index, Spring=ROWS, Autumn=ROWS))).sheet == "Spring"


def test_formulas_without_a_stored_value_get_a_record():
    reading = read(save_book(create_book(a=[["x", "y", "z"], [1, 2, "=A2"], [2, "=A3*2", "=A3"], [3, 7, "=A4"]])))
    records = [record for record in reading.records if record.reason is CellReason.NO_STORED_VALUE]
    assert [(record.column, record.rows.tolist()) for record in records] == [(2, [3]), (3, [2, 3, 4])]
    assert "formula" in reading.notes[0]
    with pytest.raises(InputError, match="formulas"):
        read(save_book(create_book(a=[["who", "y"], ["Ana", "=1+1"], ["Ben", "=2+2"]])))
    with pytest.raises(InputError, match="formulas"):
        read(save_book(create_book(a=[["x", "y"], ["=1", "=1+1"], ["=2", "=2+2"]])))


def test_a_final_row_of_formulas_without_stored_values_is_harmless():
    assert len(read_table(save_book(create_book(a=[*ROWS, ["=SUM(A2:A5)", None, "=SUM(C2:C5)"]])))) == 4


def test_durations_are_read_in_seconds():
    durations = [datetime.timedelta(seconds=270.5), datetime.timedelta(hours=26), datetime.time(0, 14, 20)]
    reading = read(save_book(create_book(a=[["km", "time"], *enumerate(durations)])))
    assert (reading.table["time"].tolist(), reading.columns[1].unit) == ([270.5, 93_600, 860], "s")


def test_stored_dates_that_cannot_be_swapped_get_no_note():
    rows = [["day", "y"], [datetime.date(2024, 3, 14), 1], ["15/03/2024", 2], ["22/03/2024", 4]]
    assert not read(save_book(create_book(a=rows))).notes


def test_hours_and_minutes_are_read_like_the_same_text():
    times = [datetime.time(8, 30), datetime.time(7, 0), datetime.timedelta(hours=25, minutes=10)]
    reading = read(save_book(create_book(a=[["age", "mile"], *zip([12, 15, 11], times, strict=True)])))
    expected = read(b"age,mile\n12,8:30\n15,7:00\n11,25:10\n")
    assert (reading.table["mile"].tolist(), reading.notes) == ([510, 420, 1510], expected.notes)
