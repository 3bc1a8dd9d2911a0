import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from pytest import approx


def test_drags_move_the_plane_before_release(open_lesson):
    lesson = open_lesson("/multiple-regression")
    pictures, error = lesson.get_canvas_images(), lesson.get_value("b_1_2")
    lesson.start_drag("Cor(x1, x2)", 85)
    assert lesson.get_value("b_1_2") > 1.5 * error
    assert all(lesson.get_canvas_images()[name] != pictures[name] for name in ("plane", "slopes"))

    plane, error = lesson.end_drag().get_canvas_images()["plane"], lesson.get_value("b_1_2")
    lesson.start_drag("Turn the box", 80, 20)
    assert lesson.get_canvas_images()["plane"] != plane
    assert lesson.get_value("b_1_2") == error

    turn = float(lesson.end_drag().get_slider("Turn").input_value())
    lesson.get_handle("Turn the box").press("ArrowLeft")
    assert float(lesson.wait_until_ready().get_slider("Turn").input_value()) < turn


def test_several_predictors_from_an_uploaded_file(open_lesson, tmp_path):
    rng = np.random.default_rng(3)
    homes = pd.DataFrame(rng.normal(50, 10, (45, 4)).round(1), columns=["area", "price", "age", "garden"])
    homes["town"] = ["north", "south", "west"] * 15
    homes["price"] += 2 * homes["area"] - homes["age"] + 20 * (homes["town"] == "west")
    homes.to_csv(tmp_path / "homes.csv", index=False)

    lesson = open_lesson("/multiple-regression").upload_file(tmp_path / "homes.csv")
    lesson.click_button("garden").click_button("town")
    model = smf.ols("price ~ area + age + garden + town", homes).fit()
    terms = ["Intercept", "area", "age", "garden", "town[T.south]", "town[T.west]"]
    assert [lesson.get_value(f"b_{i}_1") for i in range(6)] == approx(list(model.params[terms]))
    assert lesson.get_value("r_squared") == approx(model.rsquared)


def test_the_answer_survives_turning_the_box(open_lesson):
    lesson = open_lesson("/multiple-regression").click_button("A sign that flips").click_button("Show answer")
    lesson.start_drag("Turn the box", 80, 20)
    assert "It flips to 0.200" in lesson.end_drag().page.locator('[data-item="prompt"]').inner_text()
    assert "Baseline species: Adelie" in lesson.page.locator('[data-item="coefficients"]').inner_text()
