"""Present mode, Share and exports."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from core.framework.palette import EXPLAINED, INK, RESIDUAL, THEME_COLOURS
from tests.browser.app_server import REMOTE_HOST
from tests.browser.driver import LessonPage
from tests.browser.view_harness import RECORD_LABELS_SCRIPT, get_label_position, get_label_texts


def test_present_mode_with_a_clicker(open_lesson):
    lesson = open_lesson(viewport={"width": 1920, "height": 1080})
    page, press = lesson.page, lesson.page.keyboard.press
    readout_height = lesson.get_readout("r").bounding_box()["height"]
    press("f")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    assert lesson.wait_until_ready().get_readout("r").bounding_box()["height"] > readout_height
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollHeight") == 1080

    press("PageDown")
    expect(page.locator(".preset-bar")).to_contain_text("Predict.")
    press("h")
    masked_count, slider_count = page.locator(".masked").count(), page.locator(".slider").count()
    expect(page.locator('[data-item="curve"] canvas')).to_be_hidden()
    expect(lesson.get_readout("r")).to_have_css("color", "rgba(0, 0, 0, 0)")
    press("PageDown")
    lesson.get_readout("r").click()
    assert page.locator(".masked").count() == masked_count - slider_count - 1
    press("h")
    press("PageDown")
    expect(page.locator(".preset-bar")).to_contain_text("Answer.")
    assert lesson.get_value("slope") == pytest.approx(1.2)
    press("PageUp")
    assert lesson.wait_until_ready().get_value("slope") == pytest.approx(0.4)

    press("p")
    page.wait_for_function("document.querySelector('[data-readout=r]').dataset.value < 0")
    press("p")
    assert lesson.wait_until_ready().get_value("r") == pytest.approx(
        float(lesson.get_slider("Correlation").input_value())
    )
    press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Page Down")
    press("Escape")
    lesson.click_button("Exit")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_share_explains_how_to_listen_on_all_interfaces(open_lesson):
    page = open_lesson().click_button("Share").page
    expect(page.get_by_role("dialog")).to_contain_text("--server.address 0.0.0.0")
    expect(page.get_by_role("img", name="QR code")).to_be_hidden()


def test_the_qr_code_and_copy_give_a_link_with_the_requested_data(browser, server, tmp_path):
    (tmp_path / "own.csv").write_text("name,x,y\nAda,2,12\nBo,1,10\nCy,4,13\nDi,3,11\n")
    teacher, student = (LessonPage(browser, f"http://{REMOTE_HOST}:{server.port}") for _ in range(2))
    teacher.open_path().upload_file(tmp_path / "own.csv").start_drag("Noise", 30).end_drag().click_button("Share")
    page = teacher.page
    expect(page.get_by_role("dialog")).to_contain_text("lacks your uploaded data")
    page.get_by_role("checkbox", name="Put my data in the link (x, y)").check()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(re.compile("table="))
    link = zxingcpp.read_barcode(Image.open(io.BytesIO(page.get_by_role("img", name="QR code").screenshot()))).text
    teacher.click_button("Copy")
    page.keyboard.press("Escape")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Control+v")
    assert page.locator("textarea").input_value() == link
    student.page.goto(link)
    assert student.wait_until_ready().get_values() == teacher.get_values()
    teacher.close(), student.close()


def count_pixels(image, colour):
    expected = [int(part) for part in re.findall(r"\d+", colour)]
    return int((np.abs(np.asarray(image.convert("RGB"), int) - expected).sum(axis=2) < 70).sum())


def test_exports_contain_the_marks_and_flag_altered_data(open_lesson, tmp_path):
    lesson = open_lesson("/?data=states&noise=1")
    n = int(lesson.get_value("n"))
    image = Image.open(lesson.save_export("PNG", tmp_path))
    scatter = image.crop((200, 330, 1350, image.height - 160))  # inside the largest figure
    assert count_pixels(scatter, INK) > 100 * n
    assert count_pixels(scatter, EXPLAINED) > 5000

    svg = lesson.save_export("SVG", tmp_path).read_text()
    assert svg.count('class="point"') >= 2 * n
    assert svg.count('class="yerror"') == 2 * n
    assert all(f"stroke: {colour.replace(',', ', ')}" in svg for colour in (EXPLAINED, RESIDUAL))
    assert "Altered data" in svg
    assert lesson.get_readout("r").inner_text() in svg

    table = pd.read_csv(lesson.save_export("CSV", tmp_path))
    assert table.iloc[:, 0].corr(table.iloc[:, 1]) == pytest.approx(lesson.get_value("r"))
    assert set(table["note"]) == {"altered data"}


def test_the_exported_page_works_offline(open_lesson, tmp_path):
    html_path = open_lesson("/?data=states").save_export("HTML", tmp_path)
    offline = open_lesson(None, offline=True)
    page = offline.page
    page.goto(html_path.as_uri())
    expect(page.locator("#slide")).to_contain_text("n = 51")
    expect(page.locator("#slide")).not_to_contain_text("Altered")
    point = page.locator(".point").first
    before = point.bounding_box()
    page.mouse.move(before["x"] + before["width"] / 2, before["y"] + before["height"] / 2)
    expect(page.locator(".hovertext")).to_be_visible()
    page.get_by_role("slider", name="Correlation").press("End")
    expect(page.locator("#slide")).to_contain_text("r = 1.000")
    expect(page.locator("#slide")).to_contain_text("Altered data")
    assert point.bounding_box() != before
    assert offline.request_urls == [html_path.as_uri()]


def test_hide_reaches_sentences_legends_labels_and_exports(open_lesson, tmp_path):
    rows = [f"{x},{y}" for x, y in [*zip(range(1, 13), [5, 3, 6, 4] * 3, strict=True), (90, 70)]]
    (tmp_path / "outlier.csv").write_text("\n".join(["x,y", *rows]))
    lesson = open_lesson(None)
    page = lesson.page
    page.add_init_script(RECORD_LABELS_SCRIPT)
    lesson.open_path().upload_file(tmp_path / "outlier.csv")
    assert "row 13" in get_label_texts(page, "scatter")
    page.locator("h1").click()
    page.keyboard.press("h")
    lesson.click_button("Pin")
    for name in "status_warning_0", "residual_sd", "interpretation_change_0", "scatter_legend_1_0", "sliders_noise":
        expect(lesson.get_readout(name)).to_have_css("color", "rgba(0, 0, 0, 0)")
    assert page.locator("[data-readout]:not(.masked)").count() == 0
    label_index = get_label_texts(page, "scatter").index("row ?")

    lesson.get_readout("scatter_legend_1_0").click()
    slope = lesson.get_readout("scatter_legend_1_0").inner_text()
    svg = lesson.save_export("SVG", tmp_path).read_text()
    assert all(text in svg for text in ("Row ? decides", "row ?", f"pinned: ŷ = {slope} x", "r = ?", "Noise ?"))
    assert "row 13" not in svg.lower()
    assert lesson.get_readout("r").inner_text() not in svg
    assert svg.count('class="subplot ') == 1

    page.mouse.click(*get_label_position(page, "scatter", label_index))
    assert "row 13" in get_label_texts(page, "scatter")
    assert "row 13" in lesson.save_export("SVG", tmp_path).read_text()


def test_exports_follow_the_dark_theme(open_lesson, tmp_path):
    lesson = open_lesson(color_scheme="dark")
    dark_stroke = f"stroke: rgb({THEME_COLOURS['explained'][1].replace(',', ', ')})"
    assert dark_stroke in lesson.save_export("SVG", tmp_path).read_text()
    lesson.page.goto(lesson.save_export("HTML", tmp_path).as_uri())
    expect(lesson.page.locator(f'.js-line[style*="{dark_stroke}"]').first).to_be_attached()


def test_the_snippet_dialog_copies_the_code_and_downloads_the_data(open_lesson):
    lesson = open_lesson("/?data=states").click_button("In Python")
    page, dialog = lesson.page, lesson.page.get_by_role("dialog", name="In Python")
    source = dialog.locator("pre").text_content()
    assert 'pd.read_csv("data.csv")' in source
    with page.expect_download() as download:
        dialog.get_by_role("button", name="Download data.csv").click()
    assert download.value.suggested_filename == "data.csv"
    assert len(pd.read_csv(download.value.path())) == 51
    lesson.click_button("Copy")
    page.keyboard.press("Escape")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Control+v")
    assert page.locator("textarea").input_value().strip() == source.strip()
