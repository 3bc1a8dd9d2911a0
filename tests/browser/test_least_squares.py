import pytest


@pytest.mark.parametrize(
    ("handle_label", "dx", "dy", "figure_names"),
    [("Right end of your line", 0, -70, ("your_plot", "bars")), ("Dot in the bowl", -60, -30, ("bowl", "bowl_line"))],
)
def test_a_held_drag_updates_figures_and_numbers(open_lesson, handle_label, dx, dy, figure_names):
    lesson = open_lesson("/least-squares")
    readout = "bowl_ss" if "bowl" in figure_names else "your_ss"
    lesson.get_centre(handle_label)
    before, initial_images = lesson.get_value(readout), lesson.get_canvas_images()
    lesson.start_drag(handle_label, dx, dy)
    during, dragged_images = lesson.get_value(readout), lesson.get_canvas_images()
    assert during != before
    assert all(dragged_images[name] != initial_images[name] for name in figure_names)
    assert lesson.end_drag().get_value("your_ss") == during


def test_the_keyboard_moves_a_handle_and_the_best_line_shows_on_request(open_lesson):
    lesson = open_lesson("/least-squares")
    lesson.get_handle("Left end of your line").press("Shift+ArrowDown")
    assert lesson.wait_until_ready().get_value("your_b") > 0
    assert not lesson.get_readout("slope").count()
    assert lesson.click_button("Show the best line").get_value("slope") == pytest.approx(0.7)


def test_finer_sliders_narrow_the_range_and_keep_the_line(open_lesson):
    lesson = open_lesson("/least-squares?noise=0.01&your_height=2.01&your_slope=0.71")
    initial_ss = lesson.get_value("your_ss")
    assert lesson.click_button("Finer sliders").get_value("your_ss") == initial_ss
    assert 0.65 < lesson.start_drag("Your slope", -30).end_drag().get_value("your_b") < 0.71
