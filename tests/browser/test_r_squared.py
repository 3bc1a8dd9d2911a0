import pytest


@pytest.mark.parametrize(
    ("handle_label", "dx", "dy", "readout", "figure_names"),
    [
        ("The chosen point", -40, 50, "point_e", ("point_plot", "point_parts")),
        ("Dot on the curve", -90, 0, "root_of", ("curve", "curve_plot")),
    ],
)
def test_a_held_drag_updates_figures_and_numbers(open_lesson, handle_label, dx, dy, readout, figure_names):
    lesson = open_lesson("/r-squared")
    lesson.get_centre(handle_label)
    before, initial_images = lesson.get_value(readout), lesson.get_canvas_images()
    lesson.start_drag(handle_label, dx, dy)
    during, dragged_images = lesson.get_value(readout), lesson.get_canvas_images()
    assert during < before
    assert all(dragged_images[name] != initial_images[name] for name in figure_names)
    assert lesson.end_drag().get_value(readout) == during


def test_the_keyboard_chooses_a_point_and_tilts_the_line(open_lesson):
    lesson = open_lesson("/r-squared")
    lesson.get_centre("Points to choose from")
    lesson.get_handle("Points to choose from").press("Enter")
    assert lesson.wait_until_ready().get_value("point") == 1
    lesson.get_centre("End of the tilted line")
    lesson.get_handle("End of the tilted line").press("Shift+ArrowUp")
    assert lesson.wait_until_ready().get_value("cross") < -1
