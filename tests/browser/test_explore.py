"""Explore in Chromium: drags, edits, zoom, keyboard and touch input, and uploads."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import PHONE_OPTIONS
from tests.reference import REFERENCE, needs_reference

FIGURES = {"scatter", "bar", "residuals", "curve"}


def capture_figures(lesson):
    """Return a screenshot of the figures and their numbers, as an array."""
    box = lesson.page.locator("section .body > .row").bounding_box()
    return np.asarray(Image.open(io.BytesIO(lesson.page.screenshot(clip=box))))


def get_changed_names(before, after):
    return {name for name in before if before[name] != after[name]}


@pytest.mark.parametrize("n", [60, 10_000])
def test_the_start_and_end_of_a_drag_change_no_pixel(open_lesson, n):
    lesson = open_lesson(f"/?n={n}")
    at_rest = capture_figures(lesson)
    lesson.start_drag("Correlation")
    assert np.array_equal(capture_figures(lesson), at_rest)
    lesson.end_drag().start_drag("Correlation", -90)
    during_drag = capture_figures(lesson)
    assert not np.array_equal(during_drag, at_rest)

    # A flicker could occur between two screenshots, so every display frame is recorded too.
    lesson.page.evaluate("""() => {
      const getState = (canvas) =>
        [canvas.toDataURL(), JSON.stringify(canvas.getBoundingClientRect()), canvas.checkVisibility()];
      window.states = [];
      (function recordFrame() {
        states.push([...document.querySelectorAll(".slopewise canvas")].map(getState).join());
        requestAnimationFrame(recordFrame);
      })();
    }""")
    lesson.end_drag().page.wait_for_function("states.length > 20")
    assert lesson.page.evaluate("new Set(states).size") == 1
    assert np.array_equal(capture_figures(lesson), during_drag)


@pytest.mark.parametrize(
    ("slider", "dx", "fixed_name"), [("Correlation", -170, "ss_total"), ("Noise", 70, "ss_explained")]
)
def test_everything_moves_while_the_mouse_is_down(open_lesson, slider, dx, fixed_name):
    lesson = open_lesson()
    images, before = lesson.get_canvas_images(), {name: lesson.get_value(name) for name in (fixed_name, "r", "slope")}
    history = lesson.page.evaluate("history.length")
    lesson.start_drag(slider, dx)
    assert get_changed_names(images, lesson.get_canvas_images()) == FIGURES
    assert lesson.get_value("r") < before["r"] - 0.1
    assert lesson.get_value(fixed_name) == pytest.approx(before[fixed_name], rel=1e-12)
    assert lesson.get_value("ss_total") == pytest.approx(
        lesson.get_value("ss_explained") + lesson.get_value("ss_residual")
    )
    assert lesson.get_value("r_squared") == pytest.approx(lesson.get_value("r") ** 2)
    assert float(lesson.get_slider("Slope").input_value()) == pytest.approx(lesson.get_value("slope"), abs=0.006)
    during_drag = lesson.get_values()
    assert lesson.end_drag().get_values() == during_drag
    assert "noise=" in lesson.get_url()
    assert lesson.page.evaluate("history.length") == history


@pytest.mark.parametrize("path", ["/", "/?sampling=random&shape=groups&preset=2", "/?data=penguins&noise=1"])
def test_the_page_fits_a_projector_without_scrolling(open_lesson, path):
    page = open_lesson(path).page
    assert page.get_by_test_id("stMain").evaluate("(m) => [m.scrollWidth, m.scrollHeight]") == [1280, 720]
    assert page.locator('[data-item="scatter"] canvas').bounding_box()["height"] > 330


def test_points_are_dragged_added_deleted_and_restored(open_lesson):
    lesson = open_lesson()
    initial_values = lesson.get_values()
    lesson.start_drag("Points", -150, -60)
    assert lesson.get_values()["slope"] != initial_values["slope"]
    dragged = lesson.end_drag().get_values()
    expect(lesson.page.locator(".badge")).to_have_text("Altered")

    lesson.click_button("Add").page.mouse.click(150, 330)
    assert lesson.wait_until_ready().get_value("n") == 61
    lesson.click_button("Delete").page.mouse.click(150, 330)
    assert lesson.wait_until_ready().get_value("n") == 60
    assert lesson.get_value("slope") == pytest.approx(float(dragged["slope"]))
    assert lesson.click_button("Undo").get_value("n") == 61
    assert lesson.click_button("Reset").get_values() == initial_values


def test_pin_prediction_hover_and_names(open_lesson):
    lesson = open_lesson().click_button("Pin")
    lesson.start_drag("Slope", -60).end_drag()
    expect(lesson.page.locator(".legend").first).to_contain_text("pinned: ŷ = 0.70 x + 2.00, r = 0.700")
    lesson.start_drag("The x to predict at", 170)
    expected = lesson.get_value("intercept") + lesson.get_value("slope") * lesson.get_value("predict_x")
    assert lesson.get_value("prediction") == pytest.approx(expected)
    expect(lesson.page.get_by_text("Extrapolation")).to_be_visible()
    lesson.end_drag().page.mouse.move(*lesson.get_centre("Points"))
    expect(lesson.page.locator(".tooltip:visible")).to_contain_text("residual:")
    lesson.click_button("Names").page.get_by_role("combobox", name="Sums of squares").select_option("tss")
    expect(lesson.page.locator(".sum")).to_contain_text("RSS residual")


def test_zooming_moves_the_marks_with_the_axes(open_lesson):
    lesson = open_lesson()
    mouse, position = lesson.page.mouse, lesson.get_centre("Points")
    mouse.move(200, 270)
    mouse.down()
    mouse.move(660, 570, steps=4)
    mouse.up()
    assert lesson.wait_for_timers().get_centre("Points") != pytest.approx(position, abs=20)
    mouse.dblclick(150, 280, delay=30)
    assert lesson.wait_for_timers().get_centre("Points") == pytest.approx(position, abs=1)
    expect(lesson.page.get_by_role("button", name="Zoom out")).to_have_count(0)


def test_keyboard_input(open_lesson):
    lesson = open_lesson()
    keyboard = lesson.page.keyboard

    def press_tab_until_focused(target):
        for _ in range(60):
            keyboard.press("Tab")
            if target.evaluate("(node) => node === document.activeElement"):
                return
        pytest.fail("60 presses of Tab did not focus the target")

    press_tab_until_focused(lesson.get_slider("Correlation"))
    for _ in range(5):
        keyboard.press("ArrowRight")
    assert lesson.wait_until_ready().get_value("r") == pytest.approx(0.75)
    expect(lesson.get_slider("Correlation")).to_have_attribute("aria-valuetext", "0.75")
    press_tab_until_focused(lesson.get_handle("Points"))
    keyboard.press("n")
    keyboard.press("Shift+ArrowUp")
    assert lesson.wait_until_ready().get_value("r") != pytest.approx(0.75)
    keyboard.press("a")
    assert lesson.wait_until_ready().get_value("n") == 61
    for key, n in (("Delete", 60), ("Delete", 59), ("Control+z", 60)):
        keyboard.press(key)
        assert lesson.wait_until_ready().get_value("n") == n
    press_tab_until_focused(lesson.page.get_by_role("button", name="Table").first)
    keyboard.press("Enter")
    expect(lesson.page.get_by_role("dialog").get_by_role("cell", name="Points", exact=True)).to_have_count(60)


def test_touch_input_on_a_phone(open_lesson):
    lesson = open_lesson(**PHONE_OPTIONS)
    touch = lesson.context.new_cdp_session(lesson.page)
    assert lesson.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") == 390
    for name, dx, dy in (("Correlation", -50, 0), ("Points", -40, -50)):
        x, y = lesson.get_centre(name)
        before = lesson.get_value("r")
        for kind, fraction in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + fraction * dx, "y": y + fraction * dy}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            lesson.wait_until_ready()
        assert abs(lesson.get_value("r") - before) > 0.005
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "edits=m" in lesson.get_url()


@needs_reference
def test_cars_give_the_textbook_line(open_lesson):
    lesson = open_lesson().upload_file(REFERENCE / "textbook" / "cars.csv")
    assert [lesson.get_readout(name).inner_text() for name in ("slope", "r_squared")] == ["3.932", "0.651"]
    assert lesson.get_value("slope") == pytest.approx(3.9324, abs=5e-5)
    assert lesson.get_value("r_squared") == pytest.approx(0.6511, abs=5e-5)


def test_an_upload_is_altered_restored_and_outlives_a_bad_file_and_a_reload(open_lesson, tmp_path):
    (tmp_path / "own.csv").write_text("a,b,c\n2,12,3\n1,10,4\n4,13,0\n3,11,1\n")
    (tmp_path / "empty.csv").write_text("\n")
    lesson = open_lesson().upload_file(tmp_path / "own.csv")
    original_values = lesson.get_values()
    assert lesson.get_value("r_squared") == pytest.approx(0.64)
    lesson.start_drag("Noise", 60)
    assert lesson.get_value("r_squared") < 0.6
    expect(lesson.page.locator(".badge")).to_have_text("Altered")
    assert lesson.end_drag().click_button("Reset").get_values() == original_values

    lesson.click_button("Upload").page.locator("input[type=file]").set_input_files(tmp_path / "empty.csv")
    expect(lesson.page.get_by_role("dialog")).to_contain_text("This file is empty")
    lesson.page.keyboard.press("Escape")
    assert lesson.wait_until_ready().get_values() == original_values
    assert lesson.select_option("y", "c").get_value("slope") == pytest.approx(-1.4)
    lesson.get_url()
    lesson.page.reload()
    assert lesson.wait_until_ready().get_value("slope") == pytest.approx(-1.4)
    assert lesson.open_path("/correlation").get_value("n") == 4
    assert lesson.open_path("/?v=1").get_value("n") == 60
    assert lesson.select_option("Data", "own.csv").get_value("n") == 4


def zoom_into_empty_corner(lesson):
    box = lesson.page.locator('[data-item="scatter"] canvas').bounding_box()
    mouse = lesson.page.mouse
    mouse.move(box["x"] + 70, box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + 120, box["y"] + 50, steps=4)
    mouse.up()
    expect(lesson.page.get_by_text("No data in this zoomed view")).to_be_visible()


@pytest.mark.parametrize("label", ["Reset", "Same r, other slope", "New sample"])
def test_an_action_that_replaces_the_picture_discards_the_zoom(open_lesson, label):
    expected_images = open_lesson().click_button(label).wait_for_timers().get_canvas_images()
    lesson = open_lesson()
    zoom_into_empty_corner(lesson)
    lesson.start_drag("Noise").end_drag()
    expect(lesson.page.get_by_role("button", name="Zoom out")).to_be_visible()
    assert lesson.click_button(label).wait_for_timers().get_canvas_images() == expected_images
    expect(lesson.page.get_by_role("button", name="Zoom out")).to_have_count(0)
    expect(lesson.page.get_by_text("No data in this zoomed view")).to_have_count(0)


def test_the_residual_axis_widens_during_a_drag_without_moving_the_plot(open_lesson):
    lesson = open_lesson("/?data=food")
    figure = lesson.page.locator('[data-item="residuals"]')
    plot_box, ticks = figure.locator(".nsewdrag").bounding_box(), figure.locator(".ytick").all_text_contents()
    lesson.start_drag("Noise", 200)
    assert figure.locator(".ytick").all_text_contents() != ticks
    assert figure.locator(".nsewdrag").bounding_box() == plot_box
    lesson.end_drag()
    assert figure.locator(".nsewdrag").bounding_box() == plot_box


def test_long_names_stay_distinct_and_the_toolbar_keeps_one_row(open_lesson, tmp_path):
    names = [
        f"How satisfied are you with the quality of the {subject} this term?" for subject in ("teaching", "library")
    ]
    path = tmp_path / "student survey export.csv"
    path.write_text(",".join(names) + "\n2,12\n1,10\n4,13\n3,11\n")
    page = open_lesson().upload_file(path).page
    assert page.locator(".toolbar").bounding_box()["height"] < 40
    assert page.get_by_test_id("stMain").evaluate("(m) => [m.scrollWidth, m.scrollHeight]") == [1280, 720]
    for label, name in zip("xy", names, strict=True):
        select = page.get_by_role("combobox", name=label, exact=True)
        assert select.evaluate("(select) => select.scrollWidth <= select.clientWidth")
        assert name.split()[-3] in select.locator(":checked").text_content()
        select.hover()
        expect(page.get_by_role("tooltip")).to_have_text(name)
    page.locator('[data-item="interpretation"] abbr').first.focus()
    expect(page.get_by_role("tooltip")).to_have_text(names[0])
