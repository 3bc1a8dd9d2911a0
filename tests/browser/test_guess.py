import pytest

from core.lessons.guess.rounds import generate_plots
from tests.browser.driver import PHONE_OPTIONS


def test_ten_rounds_by_keyboard(open_lesson):
    lesson, misses = open_lesson("/guess?seed=5"), []
    keys = lesson.page.keyboard
    lesson.get_slider("Your guess").focus()
    for number, plot in enumerate(generate_plots(5), start=1):
        assert lesson.get_value("round") == number
        assert not lesson.get_readout("r").count()
        for key in ["ArrowRight"] * number + ["Tab", "Enter"]:
            keys.press(key)
        assert lesson.wait_until_ready().get_value("r") == plot.r
        misses.append(abs(number / 100 - plot.r))
        assert lesson.get_value("miss") == pytest.approx(misses[-1])
        keys.press("Enter")
        lesson.wait_until_ready()
        keys.press("Shift+Tab")
    assert lesson.get_value("average_miss") == pytest.approx(sum(misses) / 10)
    assert "against the true r" in lesson.page.locator('[data-item="plot"] canvas').get_attribute("aria-label")
    assert lesson.click_button("Play a new game").get_url().endswith("?v=1&seed=6")


def test_two_users_with_one_link_get_the_same_plots(open_lesson):
    first = open_lesson("/guess").click_button("New game")
    second, images = open_lesson(first.get_url().removeprefix(first.base_url)), set()
    for _ in range(3):
        assert first.get_canvas_images()["plot"] == second.get_canvas_images()["plot"]
        images.add(first.get_canvas_images()["plot"])
        first.start_drag("Your guess", 80).end_drag()
        for lesson in (first, second):
            lesson.click_button("Lock in").click_button("Next plot")
    assert len(images) == 3


def test_a_round_by_touch_needs_no_scrolling(open_lesson):
    lesson = open_lesson("/guess", **PHONE_OPTIONS)
    track = lesson.get_slider("Your guess").bounding_box()
    lesson.page.touchscreen.tap(track["x"] + 0.2 * track["width"], track["y"] + track["height"] / 2)
    lesson.page.get_by_role("button", name="Lock in").tap()
    assert lesson.wait_until_ready().get_value("miss") < 0.15
    assert lesson.page.locator('[data-item="plot"]').bounding_box()["y"] > 0
    assert lesson.get_readout("r").bounding_box()["y"] < PHONE_OPTIONS["viewport"]["height"] - 30
