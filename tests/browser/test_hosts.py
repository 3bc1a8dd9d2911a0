"""The front end in its two hosts: the standalone page and Streamlit, also behind a proxy that strips a prefix."""

import pytest
from playwright.sync_api import expect

from core.lessons.registry import LESSONS
from tests.browser.app_server import Server
from tests.browser.proxy import Proxy

STANDALONE_PATH = "/live/lesson"


def test_the_standalone_page_shows_the_same_numbers_without_streamlit(open_lesson, tmp_path):
    lesson = open_lesson(f"{STANDALONE_PATH}/explore?data=penguins").start_drag("Noise", 40).end_drag()
    assert lesson.get_values() == open_lesson("/?" + lesson.get_url().split("?")[1]).get_values()
    assert len(lesson.save_export("CSV", tmp_path).read_text().splitlines()) == 343
    assert [url for url in lesson.request_urls if url.startswith("http") and "/live/" not in url] == []
    expect(lesson.page.get_by_role("button", name="Upload")).to_be_visible()


def test_the_standalone_page_paints_figures_in_the_preferred_colour_scheme(open_lesson):
    light, dark = (open_lesson(f"{STANDALONE_PATH}/explore", color_scheme=scheme) for scheme in ("light", "dark"))
    assert light.get_canvas_images()["scatter"] != dark.get_canvas_images()["scatter"]


def test_lessons_switch_without_a_page_load_and_the_state_follows(open_lesson):
    lesson = open_lesson(f"{STANDALONE_PATH}/data?data=penguins").navigate_to("Explore")
    lesson.page.evaluate("window.isSameDocument = true")
    expected_values, expected_url = lesson.start_drag("Noise", 40).end_drag().get_values(), lesson.get_url()
    for name, scene in [*LESSONS.items()][:0:-1]:
        lesson.navigate_to(scene.title)
        expect(lesson.page.get_by_role("heading", level=1)).to_have_text(scene.heading)
        assert f"/{name}?v=1" in lesson.get_url()
    assert lesson.get_value("r") == float(expected_values["r"])
    lesson.page.evaluate(f"history.go({1 - len(LESSONS)})")
    expect(lesson.page.get_by_role("heading", level=1)).to_have_text("Explore")
    assert (lesson.get_url(), lesson.get_values()) == (expected_url, expected_values)
    assert lesson.page.evaluate("window.isSameDocument")


def test_switching_lessons_keeps_full_screen(open_lesson):
    lesson = open_lesson(f"{STANDALONE_PATH}/correlation").navigate_to("Explore").click_button("Present")
    lesson.page.wait_for_function("document.fullscreenElement")
    lesson.page.locator('nav a[href="correlation"]').dispatch_event("click")
    expect(lesson.page.get_by_role("heading", level=1)).to_have_text(LESSONS["correlation"].heading)
    lesson.wait_for_timers().wait_for_timers()
    assert lesson.page.evaluate("Boolean(document.fullscreenElement)")
    lesson.click_button("Exit").page.wait_for_function("!document.fullscreenElement")


def test_the_standalone_page_reports_an_outage_and_recovers_from_a_restart(open_lesson):
    with Server() as own_server:
        lesson = open_lesson(f"{STANDALONE_PATH}/explore?n=9", host=own_server, allows_errors=True)
        own_server.stop()
        expect(lesson.page.get_by_text("Reconnecting")).to_be_visible()
        lesson.page.get_by_role("button", name="New sample").click()
        own_server.start()
        assert "seed=2" in lesson.get_url()
        assert lesson.navigate_to("Data").get_value("n") == 9
        assert "Traceback" not in own_server.read_log()


def test_the_standalone_page_says_so_if_its_socket_never_connects(open_lesson, server):
    with Proxy(server) as proxy:
        proxy.is_blocked = True
        lesson = open_lesson(None, host=proxy, allows_errors=True)
        lesson.page.goto(f"{proxy.url}{STANDALONE_PATH}/explore?n=9")
        expect(lesson.page.get_by_text("Reconnecting")).to_be_visible()
        proxy.is_blocked = False
        assert lesson.wait_until_ready().get_value("n") == 9
        expect(lesson.page.get_by_text("Reconnecting")).to_have_count(0)


@pytest.mark.parametrize("path", ["/", "/correlation", f"{STANDALONE_PATH}/correlation"])
def test_every_url_keeps_a_prefix_that_the_proxy_strips(open_lesson, server, path, tmp_path):
    with Proxy(server, prefix="/user/ada/proxy") as proxy:
        lesson = open_lesson(path, host=proxy).navigate_to("Data").navigate_to("Explore")
        assert lesson.start_drag("Correlation", -150).get_value("r") < 0
        assert lesson.end_drag().save_export("CSV", tmp_path).stat().st_size
        assert [url for url in lesson.request_urls if url.startswith("http") and not url.startswith(proxy.url)] == []
        lesson.page.goto("about:blank")  # before the proxy closes, which would log a socket error
