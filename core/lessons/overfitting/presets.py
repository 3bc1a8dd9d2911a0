"""Overfitting's presets. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from .state import OverfittingState

PRESETS = (
    Preset[OverfittingState](
        title="Through every point",
        premise="Degree 12 has 13 coefficients, enough to pass through all 13 points.",
        question="Fitted to 13 points, will degree 12 beat degree 4 on new ones?",
        answer="No. Training MSE falls to 0, but test MSE is over ten times that of degree 4. The curve has learnt "
        "the noise.",
        state=OverfittingState(n=13, degree=4),
        reveal=lambda context: replace(context.state, degree=12),
    ),
    Preset[OverfittingState](
        title="More data",
        premise="Degree 12 swings wildly through 15 points.",
        question="At degree 12, go from 15 points to 200. What happens to each error?",
        answer="Training MSE rises and test MSE falls, until both are near σ² = 0.16. More data tame a flexible model.",
        state=OverfittingState(n=15, degree=12),
        reveal=lambda context: replace(context.state, n=200),
    ),
    Preset[OverfittingState](
        title="Too stiff",
        premise="A straight line misses this curve.",
        question="Will 200 points in place of 20 mend a straight line’s test error?",
        answer="No. Test MSE stays over three times σ². The excess is bias: only a more flexible model removes it.",
        state=OverfittingState(n=20, degree=1),
        reveal=lambda context: replace(context.state, n=200),
    ),
    Preset[OverfittingState](
        title="No noise",
        premise="Degree 12 overfits these 15 points.",
        question="Take away all the noise. Is degree 12 then too flexible for 15 points?",
        answer="No: both errors all but vanish. Overfitting is fitting the noise, and now there is none to fit.",
        state=OverfittingState(n=15, degree=12),
        reveal=lambda context: replace(context.state, noise=0.0),
    ),
)
