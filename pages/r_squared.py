from core.scenes.r_squared import SCENE
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

panels = [column(f"{part}_head", f"{part}_plot", style="card") for part in ("total", "explained", "residual")]
share = row(column("share", style="centred"), column(row("bar", height=3.6), grow=2.05), grow=0, style="card")
stage = column("sliders", row(*panels), share)
split = column(*(column(f"split_{part}", style="card") for part in ("sum", "total", "explained", "residual")))
one_point = row(
    column("point_slider", "point_plot", grow=1.6, style="card"),
    column("point_parts", grow=0.65, style="card"),
    split,
    height=25,
)
tilt = column(
    "tilt_controls",
    row(column("tilt_plot", grow=1.3, style="card"), column("tilt_bars", style="card"), height=22),
    row(column("tilt_identity", grow=1.3, style="card"), column("tilt_shares", style="card"), grow=0),
)
ways = column(*(column(f"way_{way}", style="card") for way in ("explained", "residual", "mse", "r", "fitted")))
five_ways = row(column("five_slider", "five_plot", grow=1.3, style="card"), ways, height=31)
curve = column(
    "curve_controls",
    row(column("curve", style="card"), column("curve_plot", style="card"), height=22),
    column("root", grow=0, style="card"),
)

show_lesson(
    SCENE,
    "How much is explained?",
    Section("stage", stage),
    Section(
        "one_point",
        one_point,
        "Where the squares come from: one point",
        "A point’s distance from the mean has two parts: what the line explains, and the residual. Square each of the "
        "three for every point, and you have the pictures above. Drag the chosen point, or click another.",
    ),
    Section(
        "tilt",
        tilt,
        "Why the squares add up",
        "Squaring two parts gives a third, the cross term. Over all the points it cancels for the best line. "
        "Tilt the line about the means and it appears, except when the line is flat and explains nothing.",
    ),
    Section(
        "five_ways",
        five_ways,
        "One R², five ways",
        "All five agree, and lie between 0 and 1, for the least-squares line with an intercept on its own data. On new "
        "data R² can be negative. Without an intercept, R and statsmodels report an uncentred R², measured from 0 "
        "and not from <i>ȳ</i>.",
    ),
    Section(
        "curve",
        curve,
        "From r to R², and back",
        "Drag the dot: <i>r</i> = 0.5 explains only a quarter, and so does <i>r</i> = −0.5. An R² near 0 says that the "
        "line predicts hardly better than <i>ȳ</i>. A strong curve may still be there.",
    ),
)
