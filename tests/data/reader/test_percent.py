"""A workbook's percentages read as they are shown."""

import io
import random
import re

import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument, table, text

from core import read_table
from core.data.reader import read
from tests.data.archives import edit_archive

FILE_FORMATS = ["xlsx", "xls", "ods"]


def parse_input(cell):
    """Return the value that a spreadsheet stores for `cell`, and whether it formats it as a percentage."""
    if re.fullmatch(r"-?[\d.]+%?", cell):
        return float(cell.replace("%", "e-2")), cell.endswith("%")
    return cell, False


def create_workbook(file_format, *sheets, code="0.00%"):
    buffer = io.BytesIO()
    book = {"xlsx": openpyxl.Workbook, "xls": xlwt.Workbook, "ods": opendocument.OpenDocumentSpreadsheet}[file_format]()
    style = xlwt.easyxf(num_format_str=code)
    for number, rows in enumerate(sheets):
        name = f"R&D {number}"
        if file_format == "ods":
            book.spreadsheet.addElement(create_ods_sheet(name, rows))
            continue
        sheet = book.create_sheet(name) if file_format == "xlsx" else book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, (value, percent) in enumerate(map(parse_input, row)):
                if value != "" and file_format == "xlsx":
                    sheet.cell(i + 1, j + 1, value).number_format = code if percent else "General"
                elif value != "":
                    sheet.write(i, j, value, *[style] * percent)
    book.save(buffer)
    return buffer.getvalue()


def create_ods_sheet(name, rows):
    sheet = table.Table(name=name)
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value, percent in map(parse_input, row or [""]):
            if isinstance(value, float):
                cell = table.TableCell(valuetype="percentage" if percent else "float", value=value)
            elif value:
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value))
            else:
                cell = table.TableCell()
            line.addElement(cell)
    return sheet


ROWS = [["x", "rate"], ["1", "9.7%"], ["2", "7%"], ["3", "-0.5%"], ["4", "100%"]]
SHOWN, STORED = [9.7, 7, -0.5, 100], [0.097, 0.07, -0.005, 1]


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_a_workbook_reads_like_its_text(file_format):
    rng = random.Random(0)
    for _ in range(25):
        signs = [rng.choice(["", "%"]) for _ in range(rng.choice([2, 3, 30]))]
        rows = [[f"{rng.uniform(-90, 200):.{rng.choice([0, 1, 2])}f}{sign}" for sign in signs] for _ in range(8)]
        rng.choice(rows)[0] = rng.choice(["", "n/a"])
        rows.insert(0, [f"v{j}" for j in range(len(signs))])
        left, top = [""] * rng.randrange(3), [[]] * rng.randrange(3)
        data = create_workbook(file_format, [["Notes"], ["5%"]], top + [left + row for row in rows])
        reading = read(data)
        expected = read_table("\n".join(map(",".join, rows)).encode())
        pd.testing.assert_frame_equal(reading.table, expected, check_exact=True)
        assert [column.unit for column in reading.columns] == signs
        assert not reading.notes


@pytest.mark.parametrize("file_format", ["xlsx", "xls"])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("0%", SHOWN),
        ("0.0 %;[Red]-0.0 %", SHOWN),
        ('0.0%" a year"', SHOWN),
        ('0.0"%"', STORED),
        (r"0.0\%", STORED),
        ("0.0_%", STORED),
        ("0.0 [$%-409]", STORED),
    ],
)
def test_only_a_sign_that_scales_counts(file_format, code, expected):
    assert read_table(create_workbook(file_format, ROWS, code=code))["rate"].tolist() == expected


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_a_stray_last_bit_is_not_a_digit(file_format):
    # LibreOffice stores 24.6% so in an xls file.
    assert read_table(create_workbook(file_format, [*ROWS, ["5", "24.600000000000002%"]]))["rate"].tolist() == [
        *SHOWN,
        24.6,
    ]


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_a_partly_formatted_column_stays_on_one_scale(file_format):
    reading = read(create_workbook(file_format, [*ROWS, ["5", "0.25"]]))
    assert reading.table["rate"].tolist() == [*STORED, 0.25]
    assert "rate" in reading.notes[0] and "0.097" in reading.notes[0]


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_a_table_that_runs_sideways(file_format):
    assert read_table(create_workbook(file_format, list(zip(*ROWS, strict=True)))).to_dict("list") == {
        "x": [1, 2, 3, 4],
        "rate": SHOWN,
    }


def test_xlsx_cells_without_references():
    data = edit_archive(
        create_workbook("xlsx", ROWS), "xl/worksheets/sheet2.xml", lambda xml: re.sub(rb' r="\w+"', b"", xml)
    )
    assert read_table(data).to_dict("list") == {"x": [1, 2, 3, 4], "rate": SHOWN}


def test_ods_cells_and_rows_that_are_written_once():
    def repeat(xml):
        xml = xml.replace(b'office:value="0.05"', b'office:value="0.05" table:number-columns-repeated="2"')
        return re.sub(rb"<table:table-row(?=><[^>]*percentage)", rb'\g<0> table:number-rows-repeated="3"', xml)

    data = edit_archive(
        create_workbook("ods", [["a", "b", "c"], ["5%", "1"], ["6%", "7%", "2"]]), "content.xml", repeat
    )
    assert read_table(data).to_numpy().tolist() == [[5, 5, 1]] * 3 + [[6, 7, 2]] * 3


@pytest.mark.parametrize("damage", [b"<a>" * 200_000 + b"</a>" * 200_000, b"<a b=c/>"], ids=["deep", "malformed"])
def test_formats_that_cannot_be_read_leave_the_values_and_a_note(damage):
    data = create_workbook("xlsx", ROWS)
    reading = read(edit_archive(data, "xl/styles.xml", lambda xml: xml.replace(b"</cellXfs>", b"</cellXfs>" + damage)))
    assert reading.table["rate"].tolist() == STORED
    assert "formats" in reading.notes[0]
