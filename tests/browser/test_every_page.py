"""Invariants of every page, in Chromium."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.app_server import ROOT, Server, require_program
from tests.browser.driver import PAGE_PATHS, PHONE_OPTIONS

every_page = pytest.mark.parametrize("path", PAGE_PATHS.values())
AXE_PATH = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def get_enabled_sliders(lesson):
    return lesson.expand_sections().page.locator(".slopewise input[type=range]:enabled:visible")


@every_page
def test_sliders_at_their_ends_show_no_error_and_no_request_leaves_the_host(open_lesson, path):
    lesson = open_lesson(path)
    if path != "/data":
        assert lesson.page.locator(".screen").evaluate("(node) => node.getBoundingClientRect().bottom") <= 720
    sliders = get_enabled_sliders(lesson)
    for key in ("End", "Home"):
        for i in reversed(range(sliders.count())):
            if i < sliders.count():  # one slider's end can disable another
                sliders.nth(i).press(key)
                tokens = lesson.wait_until_ready().page.locator(".slopewise").inner_text().split()
                assert not {"nan", "NaN", "null", "None", "inf"} & set(tokens)
    expect(lesson.page.locator(".notice")).to_be_empty()
    assert [url for url in lesson.request_urls if not url.startswith((lesson.base_url, "blob:", "data:"))] == []


@every_page
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(open_lesson, path, theme):
    require_program(AXE_PATH.exists(), "axe-core (npm install)")
    page = open_lesson(path, color_scheme=theme).expand_sections().page
    page.add_script_tag(path=AXE_PATH)
    violations = page.evaluate("axe.run('.slopewise').then((result) => result.violations)")
    serious = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    assert [(violation["id"], [node["html"][:150] for node in violation["nodes"][:3]]) for violation in serious] == []


@every_page
def test_the_page_does_not_overflow_on_a_phone(open_lesson, path):
    page = open_lesson(path, **PHONE_OPTIONS).expand_sections().page
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") == 390


def test_every_pages_link_gives_the_same_numbers_after_a_restart(open_lesson):
    with Server() as restartable_server:
        values_by_link = {}
        for path in PAGE_PATHS.values():
            lesson = open_lesson(path, host=restartable_server)
            initial_url = lesson.get_url()
            for label in ("New sample", "New game"):
                if lesson.page.get_by_role("button", name=label).count():
                    lesson.click_button(label)
            sliders = get_enabled_sliders(lesson)
            for i in reversed(range(sliders.count())):
                sliders.nth(min(i, sliders.count() - 1)).press("PageDown")  # one slider can disable another
                lesson.wait_until_ready()
            lesson.wait_for_timers()  # a keyboard change is committed after a timeout
            assert lesson.get_url() != initial_url
            values_by_link[lesson.get_url().removeprefix(restartable_server.url)] = lesson.get_values()
            lesson.close()
        restartable_server.restart()
        for link, values in values_by_link.items():
            lesson = open_lesson(link, host=restartable_server)
            assert lesson.get_values() == values, link
            expect(lesson.page.locator(".notice")).to_be_empty()
            lesson.close()


def test_an_upload_persists_across_pages_and_its_text_is_escaped(open_lesson, tmp_path):
    markup = "<img src=x onerror=ran=1><b>x</b> $a$"  # short enough for an untruncated axis title
    x, e = np.random.default_rng(0).normal(size=(2, 24))
    table = pd.DataFrame({markup: x, "=1+1 </script> ٤٢ 名": x + e, "kind": [markup, "@SUM(1)"] * 12})
    table.to_csv(tmp_path / "<b>odd.csv", index=False)
    lesson = open_lesson().upload_file(tmp_path / "<b>odd.csv")
    for title in list(PAGE_PATHS)[1:-2]:
        lesson.navigate_to(title)
        picker = lesson.page.get_by_role("combobox", name="Data", exact=True)
        expect(picker.locator(":checked")).to_have_text("<b>odd.csv")
        assert lesson.page.locator("img[src=x]").count() == 0
    lesson.navigate_to("Explore")
    assert lesson.get_value("n") == 24
    expect(lesson.page.locator(".xtitle").first).to_have_text(markup)
    assert not [name for name in pd.read_csv(lesson.save_export("CSV", tmp_path)) if name.startswith("=")]
    lesson.page.goto(lesson.save_export("HTML", tmp_path).as_uri())
    expect(lesson.page.locator(".xtitle")).to_have_text(markup)
    assert lesson.page.evaluate("window.ran") is None


@pytest.mark.parametrize("path", [path for path in PAGE_PATHS.values() if path != "/guess"])
def test_each_page_exports_its_figures(open_lesson, path, tmp_path):
    lesson = open_lesson(path)
    figure_count = lesson.page.locator(".screen .figure:visible").count()
    assert lesson.save_export("SVG", tmp_path).read_text().count('class="subplot ') == figure_count
