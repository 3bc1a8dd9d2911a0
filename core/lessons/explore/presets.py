"""Explore's presets. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from ...components.sliders import with_correlation
from ...data.sampling import increment_seed
from .state import ExploreState, toggle_pin

PRESETS = (
    Preset[ExploreState](
        title="Same r, other slope",
        premise="Here r = 0.8 and the slope is 0.4.",
        question="Stretch y to three times its height. What happens to r?",
        answer="Nothing: r is still 0.8, while the slope triples to 1.2. r measures how tight the points are, "
        "not how steep.",
        state=with_correlation(ExploreState(), 0.8, sd_y=0.5),
        reveal=lambda context: with_correlation(toggle_pin(context), 0.8, sd_y=1.5),
    ),
    Preset[ExploreState](
        title="Same slope, other r",
        premise="The slope is 0.6 and r is 0.95.",
        question="Add a lot of noise. Does the line tilt?",
        answer="No. The slope is still 0.6, but r falls to 0.45: [SSE] ([explained]) stays, and [SSR] ([residual]) "
        "grows.",
        state=ExploreState(slope=0.6, noise=0.2),
        reveal=lambda context: replace(toggle_pin(context), noise=1.2),
    ),
    Preset[ExploreState](
        title="A perfect curve",
        premise="These points follow a curve loosely, and r is 0.",
        question="Take away all the noise. What will r be?",
        answer="Still 0, although x now gives y exactly. r sees only straight-line patterns, so always look at the "
        "plot.",
        state=ExploreState(shape="curve", slope=0.0, noise=0.6),
        reveal=lambda context: replace(context.state, noise=0.0),
    ),
    Preset[ExploreState](
        title="One far point",
        premise="Twenty points with r = 0.9.",
        question="Move just one point far down and to the right. How low can r go?",
        answer="Below zero. One far point outweighs the other nineteen, and turns the line around. Drag it back and "
        "watch.",
        state=with_correlation(ExploreState(n=20, view=(-2.0, 7.0, -2.0, 7.0)), 0.9),
        reveal=lambda context: replace(toggle_pin(context), shape="outlier"),
    ),
    Preset[ExploreState](
        title="Samples scatter",
        premise="These 50 points have x from N(0, 1) and y = x + N(1, 0.5²), so ρ = 0.894.",
        question="Will another sample give the same r?",
        answer="No: each sample’s r strays from ρ = 0.894, usually by less than 0.06. Press New sample to see more.",
        state=ExploreState(sampling="random", n=50, mean_x=0.0, mean_y=1.0, slope=1.0, noise=0.5),
        reveal=lambda context: replace(toggle_pin(context), seed=increment_seed(context.state.seed)),
    ),
)
