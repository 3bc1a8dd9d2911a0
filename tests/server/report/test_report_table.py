"""The pages of a file's table, and the changes to its rows and cells."""

import pytest

from core.data.file import File
from tests.server.report.reports import (
    CLASSROOM_DIRECTORY,
    apply_change,
    get_notes,
    read_classroom_file,
    read_text,
    request_page,
    request_report,
)

ANSWERS = "who,hours,mark\nA,7 1/2,50.0\nB,lots,061\nC,8,70\nD,6,52\n"


@pytest.mark.parametrize("path", sorted(CLASSROOM_DIRECTORY.glob("*.[cx]*")), ids=lambda path: path.name)
def test_every_source_row_has_a_row_number_or_a_reason(path):
    file = File(path.name, path.read_bytes()).read()
    rows = request_page(file)["rows"]
    assert [row["source_row"] for row in rows] == list(range(1, file.reading.source_row_count + 1))
    assert [int(row["label"]) for row in rows if row["label"]] == list(range(1, len(file.reading.table) + 1))
    assert all(row["reason"] for row in rows if not row["label"])


def test_an_excluded_row_is_put_back_and_left_out_again():
    file = read_classroom_file("gradebook-points-possible.csv")
    original_row = request_page(file)["rows"][1]
    assert (original_row["status"], original_row["cells"][0]["text"]) == ("excluded", "Points Possible")
    file = apply_change(file, "row", source_row=2, is_included=True)
    row = request_page(file)["rows"][1]
    assert (row["label"], row["reason"], len(file.reading.table)) == ("1", "put back by you", 5)
    assert "You put back 1 row." in get_notes(file)
    assert request_page(apply_change(file, "row", source_row=2, is_included=False))["rows"][1] == original_row


def test_leaving_out_a_data_row_is_reversible():
    file = apply_change(read_text(ANSWERS), "row", source_row=4, is_included=False)
    assert [row["label"] for row in request_page(file)["rows"]] == ["", "1", "2", "", "3"]
    assert "You left out 1 row." in get_notes(file)
    assert not request_report(apply_change(file, "row", source_row=4, is_included=True))["has_changes"]


def test_cells_show_as_entered_with_their_value_and_reason():
    rows = request_page(read_text(ANSWERS))["rows"]
    assert rows[1]["cells"][1:] == [{"text": "7 1/2", "note": "7.5: fraction read as a decimal"}, {"text": "50.0"}]
    assert rows[2]["cells"][1] == {"text": "lots", "note": "unreadable, so missing"}


@pytest.mark.parametrize("undo_text", [None, "lots"])
def test_a_correction_names_the_original_text_and_can_be_undone(undo_text):
    file = apply_change(read_text(ANSWERS), "cell", source_row=3, source_column=2, text=" 9 ")
    assert file.reading.table["hours"][1] == 9
    expected = {"text": "9", "note": "corrected from “lots”", "is_corrected": True}
    assert request_page(file)["rows"][2]["cells"][1] == expected
    assert apply_change(file, "cell", source_row=3, source_column=2, text=undo_text).options.corrections == ()


def test_a_renamed_column_keeps_its_type():
    file = apply_change(read_text("a,b,c\n1,5,2\n2,7,9\n4,6,3\n"), "type", column_name="c", column_type="text")
    column = request_page(apply_change(file, "cell", source_row=1, source_column=3, text="code"))["columns"][2]
    assert (column["name"], column["column_type"]) == ("code", "text")


@pytest.fixture(scope="module")
def large_file():
    rows = [[str((i * 37 + j * j) % 101) for j in range(70)] for i in range(1200)]
    rows[149][65] = rows[1100][2] = "oops"
    return read_text("\n".join(["Title", *map(",".join, [[f"c{j}" for j in range(70)], *rows])]))


def test_pages_are_bounded_and_indices_are_clamped(large_file):
    page = request_page(large_file, row_index=10**12, column_index=-5)
    assert (page["row_range"]["label"], page["column_range"]["label"]) == (
        "File rows 1,201–1,202 of 1,202",
        "Columns 1–30 of 70",
    )
    assert [(row["label"], len(row["cells"])) for row in page["rows"]] == [("1,199", 30), ("1,200", 30)]


def test_going_to_a_row_uses_the_data_row_number(large_file):
    page = request_page(large_file, row_number=" 1,099")
    assert [row["label"] for row in page["rows"] if row["source_row"] == page["target_row"]] == ["1,099"]


@pytest.mark.parametrize("text", ["", "0", "1201", "abc", "-1", "9" * 5000], ids=lambda text: text[:5])
def test_an_unknown_row_number_keeps_the_page(large_file, text):
    page = request_page(large_file, row_index=100, row_number=text)
    assert "Rows run from 1 to 1,200" in page["error"]
    assert (page["target_row"], page["row_range"]["start"]) == (None, 100)


def test_next_marked_crosses_pages_and_wraps_around(large_file):
    targets = [(0, None)]
    for _ in range(4):
        page = request_page(large_file, marked_after=targets[-1][0])
        targets.append((page["target_row"], page["target_column"]))
        assert page["target_column"] in (None, *(column["source_column"] for column in page["columns"]))
    assert targets[1:] == [(1, None), (152, 66), (1103, 3), (1, None)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "row", "source_row": 99, "is_included": True}, "no file row 99"),
        ({"kind": "cell", "source_row": 2, "source_column": 0, "text": "1"}, "no column 0"),
        ({"kind": "cell", "source_row": 2, "source_column": 1, "text": "a\nb"}, "one line"),
        ({"kind": "type", "column_name": "who", "column_type": "colour"}, "not a choice"),
        ({"kind": "answer", "column_name": "who", "choice": "."}, "no open question"),
        ({"kind": "option", "name": "header_row", "value": "two"}, "The header row is “two”"),
        ({"kind": "option", "name": "transpose", "value": "yes"}, "wrong type"),
        ({"kind": "option", "name": "encoding", "value": "klingon"}, "unknown"),
    ],
)
def test_an_invalid_change_gives_its_cause(change, message):
    result = request_report(read_text(ANSWERS), change=change)
    assert result["options"] is None
    assert message in result["error"]
