"""The table of the Data page: its rows, corrections and pages, and the page's accessibility."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.app_server import ROOT, require_program
from tests.browser.data_page import (
    TIMEOUT_MS,
    get_cell,
    get_row,
    select_tab,
    upload_bytes,
    upload_classroom_file,
    wait_for_text,
    wait_for_value,
    wait_until_idle,
)
from tests.browser.driver import PHONE_OPTIONS

ANSWERS_CSV = b"Class survey\n\nwho,hours,mark\nA,7 1/2,50.0\nB,lots,61\nC,8,70\nD,6,52\n"
AXE_PATH = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def go_to_row(lesson, text):
    lesson.page.get_by_label("Go to row").fill(text)
    lesson.page.keyboard.press("Enter")


def test_an_excluded_row_is_put_back_and_left_out_with_one_click(open_lesson):
    lesson = open_lesson("/data")
    upload_classroom_file(lesson, "gradebook-points-possible.csv")
    wait_for_value(lesson, "slope", 1.5)
    expect(lesson.page.get_by_label("Notes on the reading")).to_be_in_viewport(ratio=1)
    lesson.click_button("Show")
    row = get_row(lesson, 2)
    expect(row).to_be_in_viewport()
    expect(row.locator(".reason")).not_to_be_empty()
    row.get_by_role("button", name="Put back").click()
    wait_for_value(lesson, "n", 5)
    expect(row.get_by_role("rowheader")).to_have_text("1")
    expect(row.get_by_role("button", name="Leave out")).to_be_focused()
    lesson.page.keyboard.press("Enter")
    wait_for_value(lesson, "slope", 1.5)


def test_the_decisive_row_has_the_same_number_in_the_table(open_lesson):
    y_values = [3, "", 4, 2, 5, 3, 4, 2, 5, 3, 4, 90]
    rows = [f"{40 if y == 90 else index % 5},{y}" for index, y in enumerate(y_values)]
    lesson = open_lesson("/data")
    upload_bytes(lesson, "\n".join(["Title", "", "a,b", *rows]).encode())
    wait_for_text(lesson, "Row 12 decides this fit")
    go_to_row(lesson, "12")
    expect(lesson.page.locator("tr.target .cell")).to_have_text(["40", "90"])
    lesson.click_button("Leave out row 12")
    wait_for_value(lesson, "n", 10)


def test_cells_are_corrected_and_restored_by_keyboard(open_lesson):
    lesson = open_lesson("/data")
    keyboard, cell = lesson.page.keyboard, get_cell(lesson, 5, 2)
    upload_bytes(lesson, ANSWERS_CSV)
    wait_for_value(lesson, "n", 3)
    expect(get_cell(lesson, 4, 2)).to_have_text("7 1/27.5: fraction read as a decimal")
    expect(get_cell(lesson, 4, 3)).to_have_text("50.0")
    expect(cell).to_contain_text("unreadable, so missing")
    for target in (get_cell(lesson, 1, 1), get_cell(lesson, 4, 2)):
        lesson.page.get_by_role("button", name="Next marked").press("Enter")
        expect(target).to_be_focused()
    keyboard.press("ArrowDown")
    keyboard.type("9\n10\n")  # the second edit starts while the first is being read
    wait_for_value(lesson, "slope", np.polyfit([7.5, 9, 10, 6], [50, 61, 70, 52], 1)[0])
    keyboard.type("123")
    keyboard.press("Escape")
    expect(get_cell(lesson, 7, 2)).to_have_text("6")
    lesson.get_url()
    lesson.page.reload()
    expect(cell).to_contain_text("corrected from “lots”", timeout=TIMEOUT_MS)
    cell.press("Tab")
    keyboard.press("Enter")
    wait_for_value(lesson, "n", 3)
    expect(cell).to_be_focused()


def test_a_refused_correction_gives_its_cause_and_restores_the_cell(open_lesson):
    lesson = open_lesson("/data")
    upload_bytes(lesson, ANSWERS_CSV)
    get_cell(lesson, 6, 2).click()
    lesson.page.get_by_label("Cell text").fill("1\t2")
    lesson.page.keyboard.press("Enter")
    expect(lesson.page.locator(".notice")).to_contain_text("must be one line")
    expect(get_cell(lesson, 6, 2)).to_have_text("8")


def test_a_cell_is_corrected_and_restored_by_touch(open_lesson):
    lesson = open_lesson("/data", **PHONE_OPTIONS)
    upload_bytes(lesson, ANSWERS_CSV)
    get_cell(lesson, 5, 2).tap()
    lesson.page.keyboard.type("9\n")
    wait_for_value(lesson, "n", 4)
    assert lesson.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") == 390
    lesson.page.get_by_role("button", name="Undo this correction").tap()
    wait_for_value(lesson, "n", 3)


def test_the_last_of_a_million_rows_is_reachable(open_lesson, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.integers(100, size=1_000_000), "b": rng.integers(100, size=1_000_000).astype(str)})
    table.loc[765_431, "b"] = "oops"
    table.to_csv(path := tmp_path / "million.csv", index=False)
    lesson = open_lesson("/data")
    lesson.page.locator("input[type=file]").set_input_files(path)
    wait_for_text(lesson, "1,000,000 rows, 2 columns")
    wait_until_idle(lesson).click_button("Next marked")
    expect(lesson.page.locator("tr.target th")).to_have_text("765,432")
    go_to_row(lesson, "1000001")
    wait_for_text(lesson, "Rows run from 1 to 1,000,000")
    go_to_row(lesson, "1,000,000")
    expect(get_row(lesson, 1_000_001)).to_be_in_viewport()
    expect(get_row(lesson, 1_000_001).locator(".cell")).to_have_text([str(value) for value in table.iloc[-1]])


def test_the_last_of_a_thousand_columns_is_reachable(open_lesson):
    table = pd.DataFrame(np.random.default_rng(0).integers(1000, size=(120, 1000))).add_prefix("c")
    lesson = open_lesson("/data")
    upload_bytes(lesson, table.to_csv(index=False).encode())
    lesson.click_button("Last columns")
    wait_for_text(lesson, "Columns 991–1,000 of 1,000")
    lesson.click_button("Next rows")
    expect(get_cell(lesson, 121, 1000)).to_have_text(str(table.iloc[-1, -1]))


def test_a_builtin_table_is_read_only(open_lesson):
    lesson = open_lesson("/data?v=1&data=penguins")
    go_to_row(lesson, "344")
    get_cell(lesson, 344, 1).click()
    expect(lesson.page.locator(".data-table table input")).to_have_count(0)
    lesson.select_option("Data", "Generated")
    expect(lesson.page.locator(".data-table")).to_be_hidden()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_any_tab_or_in_the_dialog(open_lesson, theme):
    require_program(AXE_PATH.exists(), "axe-core (npm install)")
    lesson = open_lesson("/data", color_scheme=theme)
    lesson.page.add_script_tag(path=AXE_PATH)

    def find_violations():
        violations = wait_until_idle(lesson).page.evaluate("axe.run('.slopewise').then((result) => result.violations)")
        return [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]

    upload_bytes(lesson, ANSWERS_CSV.replace(b"who", b"\xe9l\xe8ve"))
    get_cell(lesson, 6, 2).click()
    lesson.page.keyboard.type("9\n")
    wait_for_text(lesson, "You corrected 1 cell")
    for name in ("Upload", "Paste", "Type", "Built-in"):
        select_tab(lesson, name)
        assert find_violations() == []
    upload_bytes(lesson.click_button("Upload"), b'a,b\n1,"2\n3,4\n', container=lesson.page.get_by_role("dialog"))
    wait_for_text(lesson, "The file begins")
    assert find_violations() == []
