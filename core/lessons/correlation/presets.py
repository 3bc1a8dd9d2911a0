"""Correlation's presets. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from ...components.sliders import with_correlation
from .state import CorrelationState, move_and_select_point

PRESETS = (
    Preset[CorrelationState](
        title="Down to zero",
        premise="With r = 0.9, nearly all of the area is positive.",
        question="Take r down to 0. Do the rectangles vanish?",
        answer="No. There is plenty of area left, but the positive and negative areas are equal, so they cancel.",
        state=with_correlation(CorrelationState(), 0.9),
        reveal=lambda context: with_correlation(context.state, 0.0),
    ),
    Preset[CorrelationState](
        title="Twice as tall",
        premise="The covariance is 0.42 and r is 0.6.",
        question="Put every point twice as far from the mean of y. Does the covariance double? Does r?",
        answer="Only the covariance, to 0.84. Each area doubles, but so does the most that the spreads allow: "
        "r stays 0.6.",
        state=with_correlation(CorrelationState(), 0.6, sd_y=0.7),
        reveal=lambda context: with_correlation(context.state, 0.6, sd_y=1.4),
    ),
    Preset[CorrelationState](
        title="Tight but curved",
        premise="These points follow a tilted U, and r is above 0.5.",
        question="Make the curve a perfect, level U. Will r reach 1?",
        answer="No, r is 0: each rectangle on the left cancels its twin on the right. r sees only straight-line "
        "trends.",
        state=CorrelationState(shape="curve", slope=0.7, noise=0.3),
        reveal=lambda context: replace(context.state, slope=0.0, noise=0.0),
    ),
    Preset[CorrelationState](
        title="One giant rectangle",
        premise="In Anscombe’s fourth set r is 0.82.",
        question="Pull the far point straight down, to y = 5. What is left of r?",
        answer="It turns negative, to −0.46. That one rectangle outweighs the other ten, so one point sets r.",
        state=CorrelationState(data="anscombe-4", x="x", y="y", point=8),
        reveal=lambda context: move_and_select_point(context, (7, 19.0, 5.0)),
    ),
)
