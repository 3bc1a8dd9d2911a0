"""Inference's presets. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from .state import InferenceState

PRESETS = (
    Preset[InferenceState](
        title="A false alarm",
        premise="The true slope is exactly 0, and this sample’s p is large.",
        question="Can a population with no slope give a sample with p below 0.05?",
        answer="Yes, 1 in 20 do, like this one. So p is not the chance that the true slope is 0: here it is 0 for "
        "certain.",
        state=InferenceState(slope=0.0, noise=1.0, n=20, seed=21),
        reveal=lambda context: replace(context.state, seed=22),
    ),
    Preset[InferenceState](
        title="Too few points",
        premise="The true slope is 0.3, yet these 15 points give p above 0.05.",
        question="What will p be with 200 points?",
        answer="p falls below 0.001, as the standard error shrinks. A large p meant too little evidence, not no slope.",
        state=InferenceState(slope=0.3, noise=1.0, n=15, seed=8),
        reveal=lambda context: replace(context.state, n=200),
    ),
    Preset[InferenceState](
        title="Significant but tiny",
        premise="The true slope is a mere 0.05, lost in the noise.",
        question="Can 10,000 points tell a slope of 0.05 from 0?",
        answer="Yes: p is below 0.001, though the line explains under 1% of the variation. A small p is not a large "
        "effect.",
        state=InferenceState(slope=0.05, noise=1.0, n=100, seed=4),
        reveal=lambda context: replace(context.state, n=10_000),
    ),
    Preset[InferenceState](
        title="A hidden curve",
        premise="y follows a curve in x.",
        question="Take away nearly all the noise. Will the test notice a U-shaped link?",
        answer="No: p stays above 0.05, although x all but fixes y. The test looks only for a straight trend.",
        state=InferenceState(shape="curve", slope=0.0, noise=1.0, seed=8),
        reveal=lambda context: replace(context.state, noise=0.1),
    ),
)
