"""Uploading and pasting data, and changing how they are read."""

import io

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from playwright.sync_api import expect

from tests.browser.data_page import (
    CLEAN_CSV,
    SLOPE,
    X,
    Y,
    confirm_dialog,
    get_cell,
    select_tab,
    upload_bytes,
    upload_classroom_file,
    wait_for_text,
    wait_for_value,
    wait_until_idle,
)

AMBIGUOUS_DATES_CSV = b"day,mass\n01/02/2024,1.5\n02/02/2024,3.5\n03/02/2024,5.5\n"


def assert_noise_changes_r_on_explore(lesson):
    lesson.navigate_to("Explore")
    values, images = lesson.get_values(), lesson.get_canvas_images()
    lesson.start_drag("Noise", 50)
    assert abs(lesson.get_value("r")) < abs(float(values["r"]))
    assert lesson.get_value("slope") == pytest.approx(float(values["slope"]))
    assert lesson.get_canvas_images()["scatter"] != images["scatter"]
    lesson.end_drag()


def submit_text(lesson, label, text):
    lesson.page.get_by_label(label).fill(text)
    lesson.page.keyboard.press("Enter")


def test_upload_change_the_reading_and_drag_noise_on_explore(open_lesson):
    lesson = open_lesson("/data")
    expect(lesson.page.get_by_role("slider")).to_have_count(0)
    upload_bytes(lesson, b"len,mass\n1.500,2\n2.500,5.5\n4.000,6\n5.500,9.5\n7.000,-999\n", "<b>a :smile: $x$.csv")
    wait_for_value(lesson, "n", 5)
    expect(lesson.page.get_by_text("“<b>a :smile: $x$.csv”: 5 rows, 2 columns")).to_be_in_viewport(ratio=1)
    expect(lesson.page.locator('[data-item="scatter"]')).to_be_in_viewport(ratio=1)
    submit_text(lesson, "More marks for a missing value", "-999")
    wait_for_value(lesson, "slope", SLOPE)
    assert lesson.get_value("left_out") == 1
    lesson.select_option("Type of len", "text")
    wait_for_text(lesson, "cannot be used")
    lesson.select_option("Type of len", "number")
    wait_for_text(lesson, "5 rows, 2 columns")
    submit_text(lesson, "Header row", "two")
    wait_for_text(lesson, "The header row is “two”")
    submit_text(lesson, "Header row", "2")
    wait_for_value(lesson, "n", 3)
    assert lesson.get_value("slope") == pytest.approx(np.polyfit(X[1:], Y[1:], 1)[0])
    lesson.click_button("Undo my answers and changes")
    wait_for_value(lesson, "n", 5)
    assert_noise_changes_r_on_explore(wait_until_idle(lesson))


def test_paste_answer_the_question_and_change_the_answer(open_lesson):
    lesson = open_lesson("/data")
    select_tab(lesson, "Paste")
    lesson.page.get_by_label("Cells copied").fill("len\tmass\n1,500\t2\n2,500\t7\n4,000\t6\n")
    lesson.click_button("Use these cells")
    wait_for_text(lesson, "needs an answer")
    assert lesson.get_value("n") == 60
    lesson.page.get_by_role("button", name="Decimal comma").click()
    slope = np.polyfit(X[:3], [2, 7, 6], 1)[0]
    wait_for_value(lesson, "slope", slope)
    lesson.select_option("Decimal mark", "decimal point")
    wait_for_value(lesson, "slope", slope / 1000)
    assert_noise_changes_r_on_explore(wait_until_idle(lesson))


def test_a_refused_paste_keeps_its_text_through_a_reload(open_lesson):
    lesson = open_lesson("/data")
    textarea, text = lesson.page.get_by_label("Cells copied"), "a\tb\nred\thot\nblue\tcold"
    select_tab(lesson, "Paste")
    textarea.fill(text)
    lesson.click_button("Use these cells")
    wait_for_text(lesson, "cannot be used")
    expect(textarea).to_have_value(text)
    lesson.page.reload()
    select_tab(lesson, "Paste")
    expect(textarea).to_have_value(text)
    textarea.fill(CLEAN_CSV.decode())
    lesson.click_button("Use these cells")
    wait_for_value(lesson, "slope", SLOPE)
    expect(textarea).to_have_value("")


def test_bad_files_give_their_cause_and_leave_the_data(open_lesson):
    lesson = open_lesson("/data")
    upload_bytes(lesson, CLEAN_CSV)
    wait_for_value(lesson, "slope", SLOPE)
    for content, message in [
        (b"", "This file is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "is a picture, not a table"),
        (b"PK\x03\x04" + bytes(40), "This workbook cannot be opened"),
        (b"a,b\nred,hot\nblue,cold\n", "No column of this table holds numbers"),
        (b'a,b\n1,"2\n3,4\n', "The file begins"),
    ]:
        upload_bytes(lesson, content, "bad.csv")
        wait_for_text(lesson, message)
        assert wait_until_idle(lesson).get_value("slope") == pytest.approx(SLOPE)
    lesson.click_button("Dismiss")
    wait_for_text(lesson, "4 rows, 2 columns")
    upload_bytes(lesson, b"who:a:b\np:1:2\nq:2:5\nr:4:6\n")
    wait_for_text(lesson, "who:a:b")
    lesson.select_option("Separator", "colon")
    wait_for_value(lesson, "n", 3)


def test_a_workbooks_percentages_are_fitted_as_shown(open_lesson):
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer) as writer:
        pd.DataFrame({"len": X, "gain": np.divide(Y, 100)}).to_excel(writer, index=False)
        for cell in writer.book.active["B"]:
            cell.number_format = "0.0%"
    lesson = open_lesson("/data")
    upload_bytes(lesson, buffer.getvalue(), "book.xlsx")
    wait_for_value(lesson, "slope", SLOPE)
    wait_for_text(lesson, "gain (%)")


def test_a_sheet_a_builtin_dataset_and_the_download(open_lesson):
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer) as writer:
        for name, row_count in (("May", 3), ("June", 4)):
            pd.DataFrame({"len": X, "mass": Y})[:row_count].to_excel(writer, sheet_name=name, index=False)
    lesson = open_lesson("/data")
    upload_bytes(lesson, buffer.getvalue(), "book.xlsx")
    wait_for_value(lesson, "n", 3)
    lesson.select_option("Sheet", "June")
    wait_for_value(lesson, "slope", SLOPE)
    wait_until_idle(lesson).select_option("Data", "Generated")
    expect(lesson.page.get_by_text("4 rows, 2 columns")).to_be_hidden()
    lesson.select_option("Data", "book.xlsx")
    wait_for_text(lesson, "4 rows, 2 columns")
    select_tab(lesson, "Built-in")
    wait_for_text(lesson, "Licence: CC0")
    lesson.click_button("Penguin bills")
    wait_for_value(lesson, "n", 342)
    lesson.click_button("Swap x and y")
    assert "x=bill_depth&y=bill_length" in lesson.get_url()
    lesson.click_button("book.xlsx")
    wait_for_value(lesson, "slope", SLOPE)
    with lesson.page.expect_download() as download:
        lesson.click_button("Download CSV")
    table = pd.read_csv(download.value.path())
    assert (table["len"].tolist(), table["mass"].tolist()) == (X, Y)
    assert table["fitted"].tolist() == pytest.approx(np.polyval(np.polyfit(X, Y, 1), X))


@pytest.mark.parametrize("path", ["/", "/live/lesson/explore"])
def test_the_upload_dialog_asks_confirms_and_leads_to_the_data_page(open_lesson, path):
    lesson = open_lesson(path)
    dialog = lesson.page.get_by_role("dialog")
    upload_bytes(lesson.click_button("Upload"), AMBIGUOUS_DATES_CSV, container=dialog)
    wait_for_text(lesson, "needs an answer")
    dialog.get_by_role("button", name="Day first").click()
    wait_for_value(lesson, "slope", 2)
    expect(dialog).to_have_count(0)

    upload_bytes(lesson.click_button("Upload"), b"id,a,b,c\n1,1.5,3,-3\n2,2.5,5,-5\n3,4.5,9,-9\n", "three.csv", dialog)
    wait_for_text(lesson, "3 rows, 4 columns")
    dialog.get_by_role("combobox", name="y", exact=True).select_option("c")
    wait_for_value(lesson, "slope", -2)
    confirm_dialog(lesson, "Done")
    expect(dialog).to_have_count(0)
    lesson.click_button("Upload").page.get_by_role("link", name="Data page").click()
    wait_for_text(lesson, "as it was read")
    wait_for_value(lesson, "slope", -2)
    lesson.get_url()
    lesson.page.reload()
    wait_for_text(lesson, "3 rows, 4 columns")


def test_the_dialog_shows_notes_and_opens_a_survey_on_its_answers(open_lesson):
    lesson = open_lesson("/")
    dialog = lesson.click_button("Upload").page.get_by_role("dialog")
    upload_classroom_file(lesson, "gradebook-points-possible.csv", dialog)
    expect(dialog.get_by_text("Points Possible")).to_be_in_viewport(ratio=1)
    upload_classroom_file(lesson, "qualtrics-three-rows.csv", dialog)
    expect(dialog.get_by_role("combobox", name="x", exact=True)).to_have_value("Q1")
    expect(dialog.get_by_role("combobox", name="y", exact=True)).to_have_value("Q2")


def test_a_legacy_encoding_is_named_and_changed_beside_a_preview(open_lesson):
    lesson = open_lesson("/data")
    upload_classroom_file(lesson, "windows-1251.csv")
    expect(lesson.page.get_by_text("assumed to be Western European")).to_be_in_viewport(ratio=1)
    lesson.select_option("Encoding", "Cyrillic (Windows-1251)")
    expect(lesson.page.get_by_label("Preview in this encoding")).to_have_text("Имя,Рост,Вес")
    expect(lesson.page.get_by_role("combobox", name="x", exact=True)).to_have_value("Рост")


def test_transpose_asks_before_it_discards_a_correction(open_lesson):
    lesson = open_lesson("/data")
    upload_bytes(lesson, b"name,p,q,r\na,1,2,4\nb,3,5,6\nc,2,9,4\nd,7,1,3\n")
    wait_for_value(lesson, "n", 4)
    get_cell(lesson, 2, 2).click()
    submit_text(lesson, "Cell text", "8")
    wait_for_text(lesson, "You corrected 1 cell")
    checkbox = lesson.page.get_by_label("Transpose")
    checkbox.click()
    confirm_dialog(lesson, "Cancel")
    expect(checkbox).not_to_be_checked()
    checkbox.click()
    confirm_dialog(lesson, "Discard and continue")
    wait_for_value(lesson, "n", 3)
    expect(checkbox).to_be_checked()


@pytest.mark.parametrize("extension", ["sav", "dta"])
def test_a_statistical_file_is_read(open_lesson, tmp_path, extension):
    getattr(pyreadstat, f"write_{extension}")(pd.DataFrame({"len": X, "mass": Y}), path := tmp_path / f"a.{extension}")
    lesson = open_lesson("/data")
    lesson.page.locator("input[type=file]").set_input_files(path)
    wait_for_value(lesson, "slope", SLOPE)


def test_builtin_datasets_are_listed_while_a_links_file_is_missing(open_lesson):
    lesson = open_lesson("/data?v=1&data=upload&file=abcdef&x=a&y=b")
    select_tab(lesson, "Built-in")
    lesson.click_button("Penguin bills")
    wait_for_value(lesson, "n", 342)


def test_a_file_dropped_on_the_panel_is_read(open_lesson):
    lesson = open_lesson("/data")
    script = "(text) => { const t = new DataTransfer(); t.items.add(new File([text], 'dropped.csv')); return t; }"
    data_transfer = lesson.page.evaluate_handle(script, CLEAN_CSV.decode())
    lesson.page.get_by_text("Your datasets").dispatch_event("drop", {"dataTransfer": data_transfer})
    wait_for_value(lesson, "slope", SLOPE)
