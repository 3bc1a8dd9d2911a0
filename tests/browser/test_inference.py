def test_the_test_and_the_simulation_follow_a_drag_in_progress(open_lesson):
    lesson = open_lesson("/inference")
    for slider, dx, readout, figures in (
        ("Slope", -30, "p", ("scatter", "tails")),
        ("True slope β", 50, "rejected", ("lines", "slopes", "intervals")),
    ):
        lesson.get_centre(slider)
        lesson.page.locator(f'[data-item="{figures[0]}"]').scroll_into_view_if_needed()
        before, images = lesson.wait_until_ready().get_value(readout), lesson.get_canvas_images()
        after = lesson.start_drag(slider, dx).get_canvas_images()
        assert lesson.get_value(readout) > before
        assert all(after[name] != images[name] for name in figures)
        lesson.end_drag()


def test_one_click_replaces_an_exact_sample_and_the_bands_accept_the_keyboard(open_lesson):
    lesson = open_lesson("/inference?sampling=exact")
    assert not lesson.get_readout("p").count()
    assert 0 < lesson.click_button("Draw a random sample").get_value("p") < 1
    lesson.page.locator('[data-item="bands"]').scroll_into_view_if_needed()
    x, margin = lesson.wait_until_ready().get_value("at_x"), lesson.get_value("mean_margin")
    lesson.get_handle("The x to predict at").press("ArrowRight")
    assert lesson.wait_until_ready().get_value("at_x") > x
    assert lesson.get_value("mean_margin") > margin


def test_confidence_moves_the_interval_and_draw_again_keeps_the_sample(open_lesson):
    lesson = open_lesson("/inference")
    p, low, images = lesson.get_value("p"), lesson.get_value("slope_low"), lesson.get_canvas_images()
    after = lesson.start_drag("Confidence", -100).get_canvas_images()
    assert lesson.get_value("slope_low") > low
    assert after["scatter"] != images["scatter"]
    assert after["tails"] == images["tails"]
    lesson.end_drag().page.locator('[data-item="slopes"]').scroll_into_view_if_needed()
    slope_sd = lesson.wait_until_ready().get_value("slope_spread")
    assert lesson.click_button("Draw again").get_value("slope_spread") != slope_sd
    lesson.page.locator('[data-item="tails"]').scroll_into_view_if_needed()
    assert lesson.wait_for_timers().get_value("p") == p
