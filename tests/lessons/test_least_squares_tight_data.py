"""On tight data, the user's line can be adjusted and read finely enough to compare it with the best."""

import numpy as np
import pytest
from pytest import approx

from core.lessons.least_squares import LESSON
from tests.lessons.helpers import (
    get_controls,
    get_enabled_sliders,
    get_readouts,
    get_values,
    open_on_table,
)
from tests.lessons.tables import ERRORS


def open_on_tight_table(noise, x_offset=0):
    x = np.arange(30.0)
    return open_on_table(LESSON, {"x": x + x_offset, "y": 2 * x + noise * ERRORS}).apply_action("best", True)


def test_tight_data_show_the_difference_that_the_verdict_states():
    minimum = open_on_tight_table(0.2).apply_action("bottom")
    context = minimum.apply_action("your_height", minimum.state.your_height + 0.06)
    readouts, items = get_readouts(context), context.render(["stage"])
    percentage = items["verdict"].slots["verdict"].parts[1]
    assert float(readouts["your_ss"].text) / float(readouts["ss_residual"].text) - 1 == approx(
        percentage.value, abs=0.01
    )
    assert readouts["your_a"].text != readouts["intercept"].text
    assert np.nanmax(items["bars"].data[1]["y"]) > 0.1


@pytest.mark.parametrize("noise", [2, 0.2, 1e-3, 1e-5])
@pytest.mark.parametrize("x_offset", [0, 2000])
def test_on_tight_data_a_pointer_gets_within_one_percent(noise, x_offset):
    """Set each slider, 150 pixels long, to the pixel nearest the best line, and press Finer sliders in between."""
    context = open_on_tight_table(noise, x_offset)
    best = context.apply_action("bottom").state
    for _ in range(4):
        context = context.apply_action("narrow_ranges")
        for action, target in (("your_height", best.your_height), ("your_slope", best.your_slope)):
            slider = get_enabled_sliders(context)[action]
            assert slider.minimum <= target <= slider.maximum
            pixels = np.round(np.linspace(slider.minimum, slider.maximum, 150) / slider.step) * slider.step
            context = context.apply_action(action, pixels[abs(pixels - target).argmin()])
    values = get_values(context)
    assert values["your_ss"] < 1.01 * values["ss_residual"]


def test_narrowed_ranges_survive_a_link_and_yield_to_a_handle_or_other_data():
    def get_span(context):
        return get_enabled_sliders(context)["your_slope"].maximum - get_enabled_sliders(context)["your_slope"].minimum

    start = LESSON.parse_state("noise=0.01&your_height=2.01&your_slope=0.71")
    narrowed = start.apply_action("narrow_ranges")
    assert get_span(LESSON.parse_state(narrowed.query)) == get_span(narrowed) < get_span(start) / 20
    assert get_values(narrowed) == approx(get_values(start))
    for action, value in (("restore_ranges", None), ("left_end", [0, 0, 3]), ("correlation", -0.99)):
        assert get_span(narrowed.apply_action(action, value)) == get_span(start)
    assert "Finer sliders" not in [control.label for control in get_controls(LESSON.parse_state())]
