from core.scenes.inference import SCENE
from core.scenes.inference.assumptions import FAULTS
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

sample = column("line", "scatter", column("interval", height=2.7), style="card")
test = column("test", "way_back", "tails", column("verdict", height=2.7), style="card")
outcomes = [
    column(row(picture, height=21), column(reading, height=3.2), style="card")
    for picture, reading in (("lines", "spread"), ("slopes", "rejected"), ("intervals", "covered"))
]
faults = [column(row(f"fault_{fault}", height=18), f"rates_{fault}", style="card") for fault in FAULTS]

show_lesson(
    SCENE,
    "Could the slope be chance?",
    Section("stage", column("sliders", row(sample, test))),
    Section(
        "steps",
        column("error_steps", "t_steps", style="card"),
        "From the slope to p",
        "The test sets H₀: <i>β</i> = 0, no slope in the population, against <i>β</i> ≠ 0. The standard error (SE) is "
        "how far a sample’s slope <i>b</i> typically strays from <i>β</i>. <b><i>p</i> is the chance, if H₀ holds, of "
        "a <i>t</i> at least this far from 0.</b> It is not the chance that H₀ is true.",
    ),
    Section(
        "t_curve",
        row(
            column(row("t_curve", height=24), grow=1.7, style="card"),
            column("df_slider", "cut_off_curve", "cut_offs", style="card"),
        ),
        "Why t, and not the normal?",
        "The standard error is itself an estimate, so <i>t</i> lands far out more often than a normal value would. "
        "A line has <i>n</i>&nbsp;−&nbsp;2 degrees of freedom. Drag them to ∞, and the two curves become one.",
    ),
    Section(
        "bands",
        row(
            column(row("bands", height=25), grow=1.7, style="card"), column("band_slider", "band_reading", style="card")
        ),
        "Two bands, two questions",
        "The confidence band asks where the <b>mean</b> of <i>y</i> lies at each <i>x</i>, and more data make it thin. "
        "The prediction band asks where <b>one new point</b> will fall, so the noise keeps it wide. "
        "<i>t</i>* is the cut-off of <i>t</i> at your level.",
    ),
    Section(
        "thousand",
        column("population", row(*outcomes, grow=0)),
        "A thousand samples",
        "Real life gives you one sample. Here you set a population of your own, <i>y</i> = <i>βx</i> + noise, and see "
        "a thousand. Each gives a line, a test and an interval. Watch how often they mislead.",
    ),
    Section(
        "assumptions",
        column("fault_slider", row(*faults, grow=0)),
        "When the assumptions fail",
        "The test and the bands assume <b>a straight-line mean</b>, <b>independent errors</b>, <b>equal spread</b> and "
        "<b>roughly normal errors</b>. Each population below has slope 0 and breaks one of the four. You see one "
        "sample of 40 points with its 95% bands. The tables count false alarms (<i>p</i> &lt; 0.05), and check "
        "the bands at <i>x</i> = 2. Slide to 0% to mend all four.",
    ),
    Section(
        "shuffle",
        column(
            "shuffle_sliders",
            row(
                *(column(row(picture, height=22), style="card") for picture in ("shuffled", "shuffled_slopes")), grow=0
            ),
            column("shuffle_reading", grow=0, style="card"),
        ),
        "Shuffle your own data",
        "If <i>x</i> and <i>y</i> have no link, any <i>y</i> could have come with any <i>x</i>. So pair them at "
        "random, refit, and count how often the slope is as steep as the real one, up or down. This needs "
        "independent points, but no normal curve.",
    ),
)
