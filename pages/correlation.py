from core.scenes.correlation import SCENE
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

rectangles = column("headline", "rectangles", grow=1.35, style="card")
balance = column(column("areas", "balance", style="card"), column("meaning", grow=0, style="card"))
WAYS = ("from_covariance", "from_sums", "from_z", "from_r_squared")
STEPS = (("means", 0.95), ("variances", 1.45), ("sds", 0.85), ("covariance", 0.95))

show_lesson(
    SCENE,
    "What does r measure?",
    Section("stage", column("sliders", row(rectangles, balance))),
    Section(
        "table",
        column(
            "table_sliders",
            row(
                column("one_point", grow=0.75, style="card"),
                column("table", "table_note", style="card"),
                height=23,
            ),
            row(*(column(name, grow=grow, style="card") for name, grow in STEPS), grow=0),
        ),
        "Build it from a table",
        "Each row is one rectangle: its width, its height and its signed area. The sums in the last row give "
        "everything else. The averages of squares and areas divide by $n - 1$ because the deviations add up to 0, "
        "which leaves only $n - 1$ of them free.",
    ),
    Section(
        "three_ways",
        row(
            column("ways_sliders", "frame", grow=0.8, style="card"),
            column(*(column(way, grow=0, style="card") for way in WAYS)),
            grow=0,
        ),
        "Three ways to r",
        "The covariance is the average rectangle. It can never outgrow a frame of one standard deviation (SD) each "
        "way, and the share that it fills is the size of <i>r</i>. Each formula is worked on its own.",
    ),
    Section(
        "units",
        row(
            column("moved", grow=1.35, style="card"),
            column("shifts", "stretches", "changes", "units_note", style="card"),
            height=25,
        ),
        "Change the units, and r stays",
        "Going from °C to °F, or from metres to feet, only shifts and stretches a variable. Shift the points, or "
        "stretch them about their mean.",
    ),
    Section(
        "standardise",
        row(
            column("standard", grow=1.35, style="card"),
            column(
                column("standard_slider", "standard_slope", "standard_table", grow=0, style="card"),
                column("standard_formula", style="card centred"),
                column("standard_others", grow=0, style="card"),
            ),
            height=24,
        ),
        "Standardise, and the slope is r",
        "Start from the points as stretched above. Subtract the means and divide by the SDs to get z-scores. One SD "
        "further along $x$, the line is $r$ SDs further along $y$.",
    ),
    Section(
        "anscombe",
        column(
            row(*(column(f"anscombe_{i}", style="card") for i in range(1, 5)), height=18),
            column("quartet", grow=0, style="card"),
        ),
        "One r, four pictures",
        "Francis Anscombe made these four sets in 1973. Their statistics agree to two decimals, yet a line suits only "
        "the first. Always look at the plot. To work on one, choose it under Data at the top.",
    ),
)
