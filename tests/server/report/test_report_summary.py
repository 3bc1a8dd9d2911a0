"""The summary of a reading, and the read options."""

import io

import pandas as pd
import pyreadstat

from core.data.file import File, create_typed_file
from core.server.report.summary import Note, create_note
from tests.server.report.reports import (
    apply_change,
    get_fields,
    get_notes,
    read_classroom_file,
    read_text,
    request_page,
    request_report,
)


def get_summary(file):
    return request_report(file)["summary"]


def test_a_clean_file_needs_no_review():
    summary = get_summary(read_text("a;b\n1,5;2\n2,5;7\n4;3\n"))
    assert summary["headline"] == "“mine.csv”: 3 rows, 2 columns."
    assert summary["description"] == "Separator: semicolon; names in file row 1; decimal comma."
    assert (summary["notes"], summary["encoding_choice"], summary["needs_review"]) == ([], None, False)


def test_notes_say_that_their_numbers_are_file_rows():
    assert create_note("Row 1,200 of “row 3” follows row 7.") == Note(
        "File row 1,200 of “row 3” follows file row 7.", 1200
    )
    assert [
        note["source_row"] for note in get_summary(read_classroom_file("gradebook-points-possible.csv"))["notes"]
    ] == [2]


def test_notes_on_typed_data_use_the_row_numbers_of_the_grid():
    file = create_typed_file([["x", "y"], ["1", "2"], ["2", "oops"], ["3", "5"], ["4", "4"]]).read()
    assert "grid row 2" in get_notes(file)[0]


def test_rows_below_the_table_get_a_note():
    assert "Left out 1 row below the table." in get_notes(read_text("a,b\n1,2\n2,7\n4,3\n\nSource: the class\n"))


def test_a_file_wide_option_replaces_an_answer_and_reset_restores_the_question():
    file = read_text("len\tmass\n1,500\t2\n2,500\t7\n4,000\t6\n")
    [question] = get_summary(file)["questions"]
    file = apply_change(file, "answer", column_name=question["column_name"], choice=",")
    assert file.reading.table["len"][0] == 1.5
    file = apply_change(file, "option", name="decimal", value=".")
    assert file.reading.table["len"][0] == 1500
    assert get_summary(apply_change(file, "reset"))["questions"] == [question]


def test_a_legacy_encoding_is_named_with_a_preview():
    file = read_classroom_file("windows-1251.csv")
    assert "Windows-1252" in get_notes(file)[0]
    assert get_summary(file)["encoding_choice"]["field"]["value"] == "cp1252"
    assert "encoding" not in get_fields(file)
    file = apply_change(file, "option", name="encoding", value="cp1251")
    assert get_summary(file)["encoding_choice"]["preview_lines"] == ["Имя,Рост,Вес"]


def test_a_wrong_encoding_can_be_changed_again():
    summary = get_summary(
        apply_change(read_classroom_file("windows-1251.csv"), "option", name="encoding", value="utf-8")
    )
    assert (summary["status"], summary["encoding_choice"]["field"]["value"]) == ("error", "utf-8")


def test_an_unreadable_file_shows_its_first_lines_and_a_rejected_one_has_no_options():
    file = read_text('a,b\n1,"2\n3,4\n')
    assert get_summary(file)["preview_lines"][:2] == ["a,b", '1,"2']
    assert "separator" in get_fields(file)
    report = request_report(File("a.png", b"\x89PNG\r\n").read(), page={})
    assert (report["summary"]["is_rejected"], report["fields"], report["page"]) == (True, [], None)


def test_transpose_warns_before_it_discards_corrections():
    file = read_classroom_file("sideways-with-names.csv")
    assert (get_fields(file)["transpose"]["value"], get_fields(file)["transpose"]["confirmation"]) == (True, "")
    assert apply_change(file, "option", name="header_row", value="1").reading.is_transposed
    file = apply_change(file, "cell", source_row=2, source_column=2, text="5")
    assert "discards 1 change" in get_fields(file)["transpose"]["confirmation"]
    assert apply_change(file, "option", name="transpose", value=False).options.corrections == ()


def test_a_change_pins_the_sheet_and_another_sheet_resets_the_options():
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer) as writer:
        for name in ("May", "June"):
            pd.DataFrame({"a": [1.5, 2, 4], "b": [3, 1, 7]}).to_excel(writer, sheet_name=name, index=False)
    file = apply_change(File("book.xlsx", buffer.getvalue()).read(), "type", column_name="b", column_type="text")
    assert file.reading.sheet == "May"
    assert not {"separator", "encoding"} & set(get_fields(file))
    file = apply_change(file, "option", name="sheet", value="June")
    assert (file.reading.sheet, file.options.types) == ("June", ())


def test_hidden_rows_can_be_read():
    file = read_classroom_file("hidden-row.xlsx")
    assert "keep_hidden" in get_fields(file)
    assert len(apply_change(file, "option", name="keep_hidden", value=True).reading.table) > len(file.reading.table)


def test_an_spss_file_shows_its_labels(tmp_path):
    dataframe = pd.DataFrame({"a": [1.5, 2, 4], "b": [3.0, 1, 7], "sex": [1.0, 2, 1]})
    labels = {"column_labels": {"a": "Arm span"}, "variable_value_labels": {"sex": {1: "girl", 2: "boy"}}}
    pyreadstat.write_sav(dataframe, path := tmp_path / "class.sav", **labels)
    file = File(path.name, path.read_bytes()).read()
    page = request_page(file)
    assert page["columns"][0]["details"] == "Arm span"
    assert page["rows"][1]["cells"][2] == {"text": "1", "note": "girl: code replaced by its label"}
    assert not {"separator", "encoding", "sheet"} & set(get_fields(file))
