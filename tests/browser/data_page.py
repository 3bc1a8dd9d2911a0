"""Functions that operate the Data page of a `LessonPage`."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.app_server import ROOT

X, Y = [1.5, 2.5, 4.0, 5.5], [2.0, 5.5, 6.0, 9.5]
SLOPE = np.polyfit(X, Y, 1)[0]
CLEAN_CSV = pd.DataFrame({"len": X, "mass": Y}).to_csv(index=False).encode()
CLASSROOM_DIRECTORY = ROOT / "tests" / "data" / "reader" / "classroom"
TIMEOUT_MS = 30_000


def upload_bytes(lesson, content, name="mine.csv", container=None):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    (container or lesson.page).locator("input[type=file]").set_input_files(file)


def upload_classroom_file(lesson, name, container=None):
    upload_bytes(lesson, (CLASSROOM_DIRECTORY / name).read_bytes(), name, container)


def wait_for_value(lesson, name, expected):
    script = "([n, v]) => Math.abs(document.querySelector(`[data-readout=${n}]`)?.dataset.value - v) < 1e-9"
    lesson.page.wait_for_function(script, arg=[name, float(expected)])


def wait_for_text(lesson, text):
    expect(lesson.page.get_by_text(text).filter(visible=True).first).to_be_visible(timeout=TIMEOUT_MS)


def wait_until_idle(lesson):
    lesson.page.wait_for_selector('.workspace[aria-busy="false"]')
    return lesson.wait_until_ready()


def select_tab(lesson, name):
    lesson.page.get_by_role("tab", name=name).click()


def get_row(lesson, source_row):
    return lesson.page.locator(f'.data-table [data-source-row="{source_row}"]')


def get_cell(lesson, source_row, source_column):
    return get_row(lesson, source_row).locator(f'[data-source-column="{source_column}"]')


def confirm_dialog(lesson, label):
    lesson.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
