import numpy as np
import pytest
from scipy.stats import linregress

from core import InputError, fit, read_table
from core.framework.controls import Slider
from core.lessons.data import LESSON
from tests.lessons.helpers import download_csv, get_page_text, get_readouts, get_values, open_on_table

TRANSFORM_FUNCTIONS = {"none": lambda v: v, "log": np.log, "sqrt": np.sqrt}


@pytest.mark.parametrize("seed", range(9))
def test_lines_agree_with_scipy_through_transforms_a_swap_and_the_download(seed):
    rng = np.random.default_rng(seed)
    x, kind = rng.uniform(1, 9, 45), np.array(list("pqr") * 15)
    y = 40 + rng.uniform(-3, 3) * x + rng.normal(size=45)
    x_as, y_as = list(TRANSFORM_FUNCTIONS)[seed % 3], list(TRANSFORM_FUNCTIONS)[seed // 3]
    context = open_on_table(LESSON, {"a": x, "b": y, "kind": kind}).apply_action("group", "kind")
    context = context.apply_action("x_as", x_as).apply_action("y_as", y_as)
    x, y = TRANSFORM_FUNCTIONS[x_as](x), TRANSFORM_FUNCTIONS[y_as](y)
    for state, predictor, response in ((context, x, y), (context.apply_action("swap"), y, x)):
        shown, line = get_values(state), linregress(predictor, response)
        actual = [shown[name] for name in ("slope", "intercept", "r", "r_squared", "line_3_2")]
        assert actual == pytest.approx([line.slope, line.intercept, line.rvalue, line.rvalue**2, line.slope])
        for row, name in enumerate("pqr"):
            group_line = linregress(predictor[kind == name], response[kind == name])
            assert [shown[f"line_{row}_{j}"] for j in (1, 2, 3)] == pytest.approx(
                [15, group_line.slope, group_line.rvalue]
            )
        table = read_table(download_csv(state))
        assert fit(table.iloc[:, 0], table.iloc[:, 1]).slope == pytest.approx(line.slope)


def test_rows_left_out_are_counted_and_named():
    context = open_on_table(LESSON, {"x": [1, 0, 3, -2, 5, np.nan, 8], "y": [2.0, 1, 4, 3, 7, 5, 6]}).apply_action(
        "x_as", "log"
    )
    assert [get_values(context)[name] for name in ("n", "left_out", "rows")] == [4, 3, 7]
    assert "rows 2, 4" in get_page_text(context)
    assert "1 with x or y missing" in get_page_text(context)


def test_values_are_listed_as_entered():
    context = open_on_table(LESSON, {"x": [1851, 1852, 1853], "y": [2.0, 1.5, 4.0]})
    shown = get_readouts(context)
    assert [shown[f"point_{row}_1"].text for row in range(3)] == ["1851", "1852", "1853"]
    assert [shown[f"point_{row}_2"].text for row in range(3)] == ["2", "1.5", "4"]
    assert [line.text for line in LESSON.describe_point(context, 1)[:2]] == ["x: 1852", "y: 1.5"]


def test_a_group_with_one_x_has_no_line():
    context = open_on_table(LESSON, {"x": [1.0, 2, 4, 3], "y": [2.0, 1, 4, 3], "g": list("aaab")}).apply_action(
        "group", "g"
    )
    assert get_readouts(context)["line_1_2"].reason == "one x"
    assert "Simpson" not in get_page_text(context)


def test_a_reversal_is_named_only_where_there_is_one():
    penguins = LESSON.parse_state().apply_action("data", "penguins")
    assert "Simpson" in get_page_text(penguins)
    assert "Simpson" not in get_page_text(penguins.apply_action("y", "body_mass"))


def test_invalid_actions_are_refused():
    with pytest.raises(InputError, match="real data"):
        LESSON.parse_state().apply_action("swap")
    with pytest.raises(InputError, match="dates"):
        LESSON.parse_state().apply_action("data", "co2").apply_action("x_as", "log")


def test_listed_points_have_their_row_numbers_in_the_table():
    values = get_values(open_on_table(LESSON, {"x": [1, np.nan, 3, 4], "y": [2.0, 1, 4, 3]}))
    assert [values[f"point_{index}_0"] for index in range(3)] == [1, 3, 4]


def test_there_is_no_slider_but_a_link_with_noise_keeps_its_numbers():
    context = LESSON.parse_state("v=1&slope=0.6&noise=0.8")
    controls = [control for item in context.render().values() for control in getattr(item, "controls", ())]
    assert not any(isinstance(control, Slider) for control in controls)
    assert get_values(context)["r"] == pytest.approx(0.6)
