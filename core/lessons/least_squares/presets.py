"""The presets of Least squares. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from ...components.sliders import with_correlation
from ...framework.scene import Context
from .state import LeastSquaresState


def _show_best_line(context: Context[LeastSquaresState]) -> LeastSquaresState:
    return replace(context.state, best=True)


PRESETS = (
    Preset[LeastSquaresState](
        title="Residuals that cancel",
        premise="Your line is flat at ȳ, so the residuals above and below it cancel: Σe = 0.",
        question="Does Σe = 0 make a line the best one?",
        answer="No. Every line through the means has Σe = 0. Squares cannot cancel: yours add up to 59.0, the best to "
        "30.1.",
        state=LeastSquaresState(your_height=2.7),
        reveal=_show_best_line,
    ),
    Preset[LeastSquaresState](
        title="Trust your eye?",
        premise="Your line runs along the middle of the cloud, with slope 1.",
        question="Is the best line steeper than yours, flatter or the same?",
        answer="Flatter: its slope is 0.6. The eye judges the shortest way to the line, but least squares uses upright "
        "gaps.",
        state=with_correlation(LeastSquaresState(your_height=1.7, your_slope=1.0), 0.6),
        reveal=_show_best_line,
    ),
    Preset[LeastSquaresState](
        title="One huge square",
        premise="Your line suits nineteen of these twenty points.",
        question="How far can one distant point pull the best line?",
        answer="It turns the line downhill. One square is over 90% of your sum, so shrinking it outweighs the rest.",
        state=with_correlation(
            LeastSquaresState(n=20, shape="outlier", your_height=1.8, your_slope=0.9, view=(-3.0, 8.0, -3.0, 9.0)), 0.9
        ),
        reveal=_show_best_line,
    ),
    Preset[LeastSquaresState](
        title="Swap x and y",
        premise="Your line is the best one for predicting x from y.",
        question="Is the best line for predicting x also the best for predicting y?",
        answer="No. Yours has slope 1.25 and the best has 0.8. One keeps the level gaps small, the other the upright "
        "gaps.",
        state=with_correlation(LeastSquaresState(your_height=1.45, your_slope=1.25), 0.8),
        reveal=_show_best_line,
    ),
)
