def test_the_fit_and_its_errors_follow_a_drag_in_progress_and_the_keyboard(open_lesson):
    lesson = open_lesson("/overfitting")
    training_mse, test_mse, images = (
        lesson.get_value("training_mse"),
        lesson.get_value("test_mse"),
        lesson.get_canvas_images(),
    )
    after = lesson.start_drag("Degree", -200).get_canvas_images()
    assert lesson.get_value("training_mse") > training_mse
    assert lesson.get_value("test_mse") < test_mse
    assert all(after[name] != images[name] for name in ("fit", "errors"))
    degree = lesson.end_drag().get_value("degree")
    lesson.get_slider("Degree").press("ArrowRight")
    assert lesson.wait_until_ready().get_value("degree") == degree + 1
    test_mse = lesson.get_value("test_mse")
    assert lesson.click_button("New sample").get_value("test_mse") != test_mse
