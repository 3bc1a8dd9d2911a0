"""The Data page's grid, and its list of the user's datasets."""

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
    wait_for_text,
    wait_for_value,
    wait_until_idle,
)
from tests.browser.driver import PHONE_OPTIONS

KEYSTROKES = "".join(f"{x}\n{y}\n" for x, y in zip(X, Y, strict=True))
PASTE_SCRIPT = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
REFUSE_WRITES_SCRIPT = """IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
  throw new DOMException("full", "QuotaExceededError");
};"""


def get_input(lesson, column_name, row_number):
    return lesson.page.get_by_label(f"{column_name}, row {row_number}", exact=True)


def type_into_grid(lesson, keystrokes, delay_ms=0):
    select_tab(lesson, "Type")
    get_input(lesson, "x", 1).click()
    lesson.page.keyboard.type(keystrokes, delay=delay_ms)


@pytest.mark.parametrize("options", [{}, PHONE_OPTIONS], ids=["desktop", "phone"])
def test_typing_updates_the_picture_and_loses_no_keystroke(open_lesson, options):
    lesson = open_lesson("/data", **options)
    type_into_grid(lesson, KEYSTROKES, delay_ms=120)  # slow enough for frames to arrive between keystrokes
    wait_for_value(lesson, "slope", SLOPE)
    lesson.page.keyboard.type(KEYSTROKES)
    wait_for_value(lesson, "n", 8)
    wait_for_value(lesson, "slope", SLOPE)
    expect(get_input(lesson, "x", 9)).to_be_focused()


def test_tab_and_arrows_move_between_cells(open_lesson):
    lesson = open_lesson("/data")
    type_into_grid(lesson, "12")
    for key, column_name, row_number in [
        ("ArrowLeft", "x", 1),
        ("Tab", "y", 1),
        ("ArrowRight", "group", 1),
        ("ArrowDown", "group", 2),
        ("ArrowLeft", "y", 2),
        ("ArrowUp", "y", 1),
    ]:
        lesson.page.keyboard.press(key)
        expect(get_input(lesson, column_name, row_number)).to_be_focused()


def test_a_pasted_block_fills_the_names_and_cells(open_lesson):
    lesson = open_lesson("/data")
    select_tab(lesson, "Type")
    rows = [f"{x}\t{y}\t{group}" for group in "pq" for x, y in zip(X, Y, strict=True)]
    lesson.page.get_by_label("Name of x").evaluate(PASTE_SCRIPT, "\r\n".join(['size "A"\tmass\tteam', *rows, ""]))
    wait_for_value(lesson, "n", 8)
    expect(lesson.page.get_by_role("combobox", name="x", exact=True)).to_have_value('size "A"')
    expect(lesson.page.get_by_label("Colour by")).to_have_value("team")
    get_input(lesson, "x", 1).evaluate(PASTE_SCRIPT, "1\t2\t3\t4")
    wait_for_text(lesson, "do not fit in the grid")
    get_cell(lesson, 3, 2).click()
    expect(get_input(lesson, "y", 2)).to_be_focused()


def test_groups_typed_after_the_points_colour_them(open_lesson):
    lesson = open_lesson("/data")
    type_into_grid(lesson, KEYSTROKES)
    wait_for_value(lesson, "slope", SLOPE)
    get_input(lesson, "group", 1).evaluate(PASTE_SCRIPT, "p\np\nq\nq")
    expect(lesson.page.get_by_label("Colour by")).to_have_value("group")


def test_a_half_filled_grid_survives_other_sources_a_page_change_and_a_reload(open_lesson):
    lesson = open_lesson("/data")
    type_into_grid(lesson, "1.5\n2\n7")
    upload_bytes(lesson, b"", "empty.csv")
    wait_for_text(lesson, "This file is empty")
    select_tab(lesson, "Paste")
    lesson.page.get_by_label("Cells copied").fill(CLEAN_CSV.decode())
    lesson.click_button("Use these cells")
    wait_for_value(lesson, "slope", SLOPE)
    wait_until_idle(lesson).navigate_to("Explore").navigate_to("Data")
    expect(get_input(lesson, "x", 2)).to_have_value("7")
    lesson.get_url()
    lesson.page.reload()
    expect(get_input(lesson, "x", 2)).to_have_value("7", timeout=30_000)
    wait_for_value(lesson, "slope", SLOPE)


def test_a_cleared_grid_does_not_keep_its_line(open_lesson):
    lesson = open_lesson("/data")
    type_into_grid(lesson, "1\n2\n3\n8")
    wait_for_value(lesson, "slope", 3)
    get_input(lesson, "y", 2).fill("")
    wait_for_text(lesson, "has no line yet")
    expect(lesson.page.locator('[data-item="scatter"]')).to_be_hidden()
    lesson.page.keyboard.type("10")
    wait_for_value(lesson, "slope", 4)
    lesson.click_button("Clear the grid")
    confirm_dialog(lesson, "Clear")
    wait_for_value(lesson, "n", 60)
    expect(get_input(lesson, "x", 1)).to_have_value("")


def test_datasets_are_selected_renamed_and_removed(open_lesson):
    lesson = open_lesson("/data")
    names = lesson.page.locator(".dataset-name")
    upload_bytes(lesson, CLEAN_CSV, "first.csv")
    wait_for_value(lesson, "n", 4)
    upload_bytes(lesson, b"a,b\n1,2\n2,5\n4,6\n", "second.csv")
    wait_for_value(lesson, "n", 3)
    wait_for_text(lesson, "They stay in this browser")
    wait_until_idle(lesson).click_button("first.csv")
    wait_for_value(lesson, "n", 4)
    lesson.click_button("Rename first.csv")
    lesson.page.keyboard.type("Class 7\n")
    expect(lesson.page.locator("select[aria-label=Data] :checked")).to_have_text("Class 7")
    lesson.click_button("Remove second.csv")
    confirm_dialog(lesson, "Remove")
    expect(names).to_have_text(["Class 7"])

    type_into_grid(lesson, "5")
    lesson.click_button("Remove all my data")
    confirm_dialog(lesson, "Cancel")
    expect(names).to_have_count(1)
    lesson.click_button("Remove all my data")
    confirm_dialog(lesson, "Remove all")
    wait_for_value(lesson, "n", 60)
    expect(names).to_have_count(0)
    expect(get_input(lesson, "x", 1)).to_have_value("")
    expect(lesson.page.locator(".data-table")).to_be_hidden()


def test_a_refused_store_is_shown_in_the_dialog(open_lesson):
    lesson = open_lesson(None)
    lesson.page.add_init_script(REFUSE_WRITES_SCRIPT)
    dialog = lesson.open_path("/").click_button("Upload").page.get_by_role("dialog")
    upload_bytes(lesson, CLEAN_CSV, container=dialog)
    wait_for_value(lesson, "slope", SLOPE)
    lesson.wait_for_timers()
    expect(dialog.get_by_text("refused to store")).to_be_visible()
