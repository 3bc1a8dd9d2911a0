import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app_server import Server
from tests.browser.proxy import Proxy


@pytest.fixture
def proxy(server):
    with Proxy(server) as running_proxy:
        yield running_proxy


def assert_matches_own_link(lesson, open_lesson):
    """Assert that a new user, without any fault, gets the same numbers and canvases at the URL of `lesson`."""
    fresh = open_lesson("/" + lesson.get_url().split("/", 3)[3])
    assert lesson.get_values() == fresh.get_values()
    expected = fresh.get_canvas_images()
    assert [name for name, image in lesson.get_canvas_images().items() if image != expected[name]] == []


def assert_shows_newest_value(lesson):
    assert lesson.get_value("r") == pytest.approx(float(lesson.get_slider("Correlation").input_value()))
    assert lesson.get_value("r") < 0


def wait_until_connected(lesson):
    expect(lesson.page.locator(".slopewise .connection-status")).to_be_empty(timeout=30_000)


def test_the_socket_drops_mid_drag(open_lesson, proxy):
    lesson = open_lesson(host=proxy, allows_errors=True)
    _, y = lesson.get_centre("Correlation")
    lesson.start_drag("Correlation", -40)
    proxy.cut_sockets()
    lesson.page.mouse.move(90, y, steps=6)
    wait_until_connected(lesson.wait_until_ready())
    assert_shows_newest_value(lesson)  # with the mouse still down
    assert_matches_own_link(lesson.end_drag(), open_lesson)


def test_input_during_an_outage_is_kept_and_applied_on_reconnection(open_lesson, proxy):
    proxy.is_blocked = True
    lesson = open_lesson(host=proxy, allows_errors=True)
    expect(lesson.page.get_by_text("pictures update when the connection is back")).to_be_visible()
    expected = lesson.get_values()
    x, y = lesson.get_centre("Correlation")
    lesson.start_drag("Correlation").page.mouse.move(x - 150, y, steps=3)
    lesson.page.mouse.up()
    lesson.page.get_by_role("button", name="New sample").click()
    expect(lesson.page.locator(".slopewise")).to_have_attribute("aria-busy", "true")
    assert lesson.get_values() == expected
    proxy.is_blocked = False
    wait_until_connected(lesson)
    assert_shows_newest_value(lesson.wait_until_ready())
    assert "seed=2" in lesson.get_url()
    assert_matches_own_link(lesson, open_lesson)
    assert lesson.start_drag("Correlation", 120).get_value("r") > 0
    assert_matches_own_link(lesson.end_drag(), open_lesson)


def test_a_release_updates_sections_outside_the_viewport_before_busy_clears(open_lesson, proxy):
    lesson = open_lesson("/correlation", host=proxy)
    proxy.round_trip_seconds = 0.2
    before = lesson.get_values()
    during_drag = lesson.start_drag("Correlation", -150).get_values()
    lesson.page.mouse.up()
    lesson.page.wait_for_selector('.slopewise[aria-busy="false"]')
    after = lesson.get_values()
    assert any(before[name] == during_drag[name] != after[name] for name in before)
    assert after == open_lesson("/" + lesson.get_url().split("/", 3)[3]).get_values()


def test_a_slow_socket_ends_on_the_newest_value(open_lesson, proxy):
    lesson = open_lesson(host=proxy)
    proxy.round_trip_seconds = 0.2
    x, y = lesson.get_centre("Correlation")
    lesson.start_drag("Correlation")
    for step in range(1, 16):
        lesson.page.mouse.move(x - 10 * step, y)
        shown = {name: float(value) for name, value in lesson.get_values().items()}
        assert shown["r"] ** 2 == pytest.approx(shown["ss_explained"] / shown["ss_total"])
    lesson.page.mouse.up()
    for label in ("New sample", "Pin", "New sample"):
        lesson.page.get_by_role("button", name=label).click()
    assert_shows_newest_value(lesson.wait_until_ready())
    assert "seed=3" in lesson.get_url()
    assert_matches_own_link(lesson, open_lesson)


def test_a_restart_keeps_the_state_and_reports_that_an_upload_is_lost(open_lesson, tmp_path):
    (tmp_path / "own.csv").write_text("x,y\n2,12\n1,10\n4,13\n")
    with Server() as own_server:
        lesson = open_lesson(host=own_server, allows_errors=True).start_drag("Noise", 50).end_drag()
        uploader = open_lesson(host=own_server, allows_errors=True).upload_file(tmp_path / "own.csv")
        before, token = lesson.get_values(), lesson.get_token()
        own_server.restart()
        lesson.page.wait_for_function("(old) => window.token !== old", arg=token, timeout=60_000)
        wait_until_connected(lesson)
        assert lesson.wait_until_ready().get_values() == before
        assert_shows_newest_value(lesson.start_drag("Correlation", -150))
        expect(uploader.page.locator(".notice")).to_contain_text("Upload that file again", timeout=60_000)
        assert "Traceback" not in own_server.read_log()


@pytest.mark.parametrize("interruption", ["preset", "data", "page"])
def test_a_change_during_a_drag_leaves_no_stale_frame(open_lesson, proxy, interruption):
    lesson = open_lesson(host=proxy)
    proxy.round_trip_seconds = 0.1
    x, y = lesson.get_centre("Noise")
    lesson.start_drag("Noise").page.mouse.move(x + 60, y, steps=5)
    if interruption == "preset":
        lesson.page.get_by_role("button", name="One far point").dispatch_event("click")
    elif interruption == "data":
        lesson.page.get_by_role("combobox", name="Data").select_option("states")
    else:
        for title in ("Correlation", "R²", "Explore"):
            lesson.page.get_by_role("link", name=title, exact=True).dispatch_event("click")
            lesson.page.wait_for_timeout(150)
        lesson.page.wait_for_timeout(1500)
    lesson.page.mouse.move(x + 90, y, steps=3)
    lesson.end_drag()
    assert "noise=1." not in lesson.get_url() or interruption == "page"  # the interrupted drag is over
    assert_matches_own_link(lesson, open_lesson)


def test_users_keep_their_own_data_and_drags_continue_during_an_upload(open_lesson, tmp_path):
    np.savetxt(tmp_path / "private.csv", np.random.default_rng(0).normal(size=(300_000, 2)), "%.5f", ",", header="a,b")
    uploader, other = open_lesson(), open_lesson()
    uploader.click_button("Upload").page.locator("input[type=file]").set_input_files(tmp_path / "private.csv")
    assert_shows_newest_value(other.start_drag("Correlation", -150))
    uploader.page.wait_for_function("location.search.includes('data=upload')")
    assert uploader.wait_until_ready().get_value("n") == 300_000
    assert other.end_drag().get_value("n") == 60

    other.open_path("/?" + uploader.get_url().split("?")[1])
    expect(other.page.locator(".notice")).to_contain_text("uploaded file, which is not here")
    assert other.get_value("n") == 60
    assert "private" not in other.page.content()


@pytest.mark.parametrize(
    ("query", "cause"),
    [("n=10001", "from 2 to 10,000"), ("v=2", "format"), ("edits=m99_1_1", "no point 100")],
)
def test_an_invalid_link_names_the_cause(open_lesson, query, cause):
    lesson = open_lesson(f"/?{query}")
    expect(lesson.page.locator(".notice")).to_contain_text(cause)
    assert lesson.get_value("n") == 60


def test_unknown_link_parameters_are_ignored(open_lesson):
    lesson = open_lesson("/?n=7&mc_cid=a1&noi")
    expect(lesson.page.locator(".notice")).to_be_empty()
    assert lesson.get_value("n") == 7


def test_a_drag_and_a_click_cause_no_streamlit_rerun(open_lesson):
    lesson, sent_messages = open_lesson(None), []

    def record_messages(socket):
        if "/_stcore/" in socket.url:
            socket.on("framesent", lambda message: sent_messages.append(message))

    lesson.page.on("websocket", record_messages)
    lesson.open_path().wait_for_timers()
    message_count = len(sent_messages)
    lesson.start_drag("Noise", 40).end_drag().click_button("New sample").wait_for_timers()
    assert len(sent_messages) == message_count > 0
