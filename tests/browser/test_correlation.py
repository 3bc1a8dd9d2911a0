import pytest


def test_pictures_and_numbers_move_before_release(open_lesson):
    lesson = open_lesson("/correlation")
    before = lesson.get_canvas_images()
    lesson.start_drag("Correlation", -250)
    assert lesson.get_value("r") < 0
    assert lesson.get_value("negative") > lesson.get_value("positive")
    assert all(lesson.get_canvas_images()[name] != before[name] for name in ("rectangles", "balance"))
    r = lesson.end_drag().get_value("r")

    before = lesson.start_drag("Standardise").get_canvas_images()
    assert lesson.get_value("standard_slope") == pytest.approx(2 * r)
    lesson.page.mouse.move(1279, 400, steps=4)
    assert lesson.wait_until_ready().get_value("standard_slope") == pytest.approx(r)
    assert lesson.get_canvas_images()["standard"] != before["standard"]


def test_points_are_moved_and_chosen_by_keyboard(open_lesson):
    lesson = open_lesson("/correlation")
    lesson.get_handle("Points").press("Shift+ArrowDown")
    lesson.page.wait_for_url("**/*edits=*")
    assert lesson.wait_until_ready().get_value("r") != pytest.approx(0.7)
    assert lesson.get_slider("Point").input_value() == "1"

    lesson.get_slider("Point").fill("8")
    lesson.get_centre("Chosen point")
    lesson.get_handle("Chosen point").press("ArrowLeft")
    lesson.page.wait_for_url("**/*~m7_*")
