"""The presets of R². Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from ...components.sliders import with_correlation
from .state import RSquaredState

PRESETS = (
    Preset[RSquaredState](
        title="Halve r",
        premise="At r = 1 the line explains everything.",
        question="How much does a line explain at r = 0.5?",
        answer="A quarter, not a half: R² = 0.5² = 0.25. To explain half, r must be about 0.71.",
        state=with_correlation(RSquaredState(), 1.0),
        reveal=lambda context: with_correlation(context.state, 0.5),
    ),
    Preset[RSquaredState](
        title="A falling line",
        premise="Here r = 0.8 and R² = 0.64.",
        question="Turn the slope over, so that r changes its sign. What happens to R²?",
        answer="Nothing: at r = −0.8 it is still 0.64. Squares have no sign, so R² cannot tell a rising line from a "
        "falling one.",
        state=with_correlation(RSquaredState(), 0.8),
        reveal=lambda context: with_correlation(context.state, -0.8),
    ),
    Preset[RSquaredState](
        title="Right model, low R²",
        premise="The true line here has slope 0.5, and R² is 0.86.",
        question="Add much more noise. Is a line then wrong?",
        answer="No. The line is still exactly right, with slope 0.5, yet R² is 0.10. A low R² can just mean a lot of "
        "noise.",
        state=RSquaredState(slope=0.5, noise=0.2),
        reveal=lambda context: replace(context.state, noise=1.5),
    ),
    Preset[RSquaredState](
        title="Wrong model, high R²",
        premise="A clear curve, yet R² is 0: a line predicts no better than ȳ.",
        question="Tip a curve steeply. How high can R² go?",
        answer="Above 0.9, and a line is still wrong: too low at both ends, too high in the middle. Look at the "
        "residuals.",
        state=RSquaredState(shape="curve", slope=0.0, noise=0.1, reach=3.0, view=(-1.2, 3.2, -3.5, 11.0)),
        reveal=lambda context: replace(context.state, slope=3.0),
    ),
)
