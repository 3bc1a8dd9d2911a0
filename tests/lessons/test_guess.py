"""The game: its plots, its score, and that no answer shows early."""

import numpy as np
import pytest

from core import InputError
from core.export.sharing import create_share_link
from core.framework.phrases import get_plain_text
from core.lessons.guess import LESSON, figures, rounds
from core.lessons.guess.rounds import generate_plots
from core.runtime.encoder import FrameEncoder
from core.runtime.protocol import ResponseHeader
from tests.lessons.helpers import download_csv, get_page_text, get_readouts, get_values, run_snippet

GUESSES = [0.5, -0.2, 0.9, 0.0, -1.0, 0.3, 1.0, -0.8, 0.25, 0.4]


def play_rounds(guesses, query=""):
    context = LESSON.parse_state(query)
    for value in guesses:
        context = context.apply_action("guess", value).apply_action("lock").apply_action("next")
    return context


def compute_drawn_r(context):
    points = context.render()["plot"].data[0]
    return np.corrcoef(points["x"], points["y"])[0, 1]


@pytest.mark.parametrize("seed", range(5))
def test_each_answer_is_the_r_of_the_drawn_points(seed):
    context, true_values = LESSON.parse_state(f"seed={seed}"), []
    for number, value in enumerate(GUESSES, start=1):
        true_values.append(compute_drawn_r(context))
        context = context.apply_action("guess", value).apply_action("lock")
        values = get_values(context)
        assert (values["round"], compute_drawn_r(context)) == (number, true_values[-1])
        assert [values["r"], values["miss"]] == pytest.approx([true_values[-1], abs(value - true_values[-1])])
        assert values["r"] == round(values["r"], 2)  # so that a guess can be exactly right
        context = context.apply_action("next")
    misses = np.abs(np.subtract(GUESSES, true_values)).round(9)
    assert [get_values(context)[name] for name in ("average_miss", "close")] == pytest.approx(
        [misses.mean(), (misses <= 0.1).sum()]
    )
    (final,) = (trace for trace in context.render()["plot"].data if trace["name"] == "your guesses")
    assert (list(final["x"]), list(final["y"])) == (pytest.approx(true_values), GUESSES)


def test_links_keep_their_games():
    assert [plot.r for plot in generate_plots(1)] == [-0.68, 0.69, -0.31, 0.04, -0.8, 0.45, -0.55, 0.74, -0.26, -0.9]


@pytest.mark.parametrize("round_count", [0, 4, 9])
def test_no_output_depends_on_an_r_that_is_still_to_be_guessed(round_count, monkeypatch):
    def collect_outputs():
        figures.create_scatter.cache_clear()
        context = play_rounds(GUESSES[:round_count]).apply_action("guess", 0.3)
        frame = FrameEncoder().encode_frame(ResponseHeader(1), context.render())
        return context.query, frame, download_csv(context), LESSON.create_snippet(context)

    expected = collect_outputs()
    plots = tuple(plot._replace(r=0.123) if i >= round_count else plot for i, plot in enumerate(generate_plots(1)))
    monkeypatch.setattr(rounds, "generate_plots", lambda seed: plots)
    assert collect_outputs() == expected
    assert set(LESSON.create_download(play_rounds(GUESSES[:round_count]))["round"]) == set(range(1, round_count + 1))


def test_no_order_of_actions_skips_or_repeats_a_round():
    assert "r" not in get_values(LESSON.parse_state("reveal=1"))
    assert LESSON.parse_state().apply_action("next").query == LESSON.parse_state().query
    assert LESSON.parse_state().apply_action("guess", 0.4).apply_action("lock").apply_action("guess", 0.9).apply_action(
        "lock"
    ).state.guesses == (0.4,)
    assert play_rounds(GUESSES).apply_action("lock").state.guesses == tuple(GUESSES)
    assert (
        get_values(LESSON.parse_state().apply_action("step", 1).apply_action("step", 1).apply_action("step", -1))[
            "round"
        ]
        == 2
    )
    for invalid_query in ("guesses=2", "guesses=" + "_".join("0" * 11), "guess=x"):
        with pytest.raises(InputError):
            LESSON.parse_state(invalid_query)


def test_new_game_reset_and_share_drop_the_guesses():
    context = play_rounds(GUESSES[:3], "seed=42").apply_action("guess", 0.2).apply_action("lock")
    assert context.apply_action("reset").query == "v=1&seed=42"
    assert context.apply_action("new_game").query == "v=1&seed=43"
    assert context.apply_action("new_sample").query == "v=1&seed=43"
    assert context.apply_action("seed", "7").query == "v=1&seed=7"
    link = create_share_link(context, "https://example.org/guess", False, None)
    assert link.url == "https://example.org/guess?v=1&seed=42"
    assert compute_drawn_r(context.apply_action("new_game")) != compute_drawn_r(context.apply_action("reset"))


@pytest.mark.parametrize(
    ("value", "expected"), [(-0.68, "Spot on"), (-0.4, "stronger than"), (-0.9, "weaker than"), (0.3, "points fall")]
)
def test_the_feedback_names_the_direction_of_the_error(value, expected):
    assert expected in get_page_text(LESSON.parse_state().apply_action("guess", value).apply_action("lock"))


def test_the_summary_reports_the_bias():
    true_values = np.array([plot.r for plot in generate_plots(1)])
    for guesses, expected in (
        (true_values, "neither"),
        (true_values / 2, "stronger than"),
        (np.sign(true_values), "weaker than"),
    ):
        assert expected in get_page_text(play_rounds(guesses.tolist()))


def test_the_snippet_gives_the_score(tmp_path):
    context = play_rounds(GUESSES[:6])
    assert run_snippet(context, tmp_path)["average_miss"] == pytest.approx(get_values(context)["average_miss"])
    assert run_snippet(LESSON.parse_state(), tmp_path)["misses"] == []


def test_only_an_exact_guess_is_spot_on():
    assert "Very close" in get_page_text(LESSON.parse_state("guesses=-0.66&reveal=1"))


def test_a_wrong_sign_is_not_reported_as_a_weak_guess():
    text = get_page_text(play_rounds([-float(np.sign(plot.r)) for plot in generate_plots(1)]))
    assert "weaker than you thought" in text
    assert "The sign was wrong in 10 rounds." in text
    assert "sign was wrong" not in get_page_text(play_rounds([plot.r for plot in generate_plots(1)]))


def test_an_error_just_above_the_threshold_reads_above_it():
    assert get_readouts(LESSON.parse_state("guesses=-0.576&reveal=1"))["miss"].text == "0.104"


def test_the_axes_contain_every_point():
    radii = []
    for seed in range(100):
        figure = LESSON.parse_state(f"seed={seed}").render()["plot"]
        radii.append(np.abs([figure.data[0]["x"], figure.data[0]["y"]]).max())
        assert all(radii[-1] < axis["range"][1] == -axis["range"][0] for axis in figure.layout.values())
    assert max(radii) > 3.7


def test_the_status_shows_the_seed_as_typed():
    status = LESSON.parse_state("seed=123456").render([])["status"]
    assert get_plain_text(status.slots["status"]).startswith("Game 123456:")
