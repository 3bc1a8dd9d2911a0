from core.scenes.overfitting import SCENE
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

fit = column("model", "fit", grow=1.15, style="card")
errors = column("scores", "errors", column("verdict", height=2.7), style="card")

show_lesson(
    SCENE,
    "Is a closer fit a better model?",
    Section("stage", column("sliders", row(fit, errors))),
    Section(
        "formulas",
        column("mse_formulas", "anova", style="card"),
        "Two scores for one fit",
        "The mean squared error (MSE) is the average squared miss. On the training points it can never rise with the "
        "degree, since a higher degree can copy any lower one. So judge a model by points that it has not seen.",
    ),
    Section(
        "parts",
        column(
            "part_sliders",
            row(*(column(row(picture, height=23), style="card") for picture in ("refits", "parts")), grow=0),
            row(column("part_check", style="card"), column("part_sum", style="card"), grow=0),
        ),
        "Where test error comes from",
        "Keep the evenly spaced <i>x</i>, redraw the noise, and refit, a thousand times. A stiff model misses in the "
        "same way every time: <b>bias</b>. A flexible one misses in a new way every time: <b>variance</b>. All test "
        "points lie within the range of <i>x</i>.",
    ),
    Section(
        "junk",
        column(
            "junk_sliders",
            row(*(column(row(picture, height=22), style="card") for picture in ("junk_one", "junk_average")), grow=0),
            column("junk_formulas", grow=0, style="card"),
        ),
        "Predictors of pure noise",
        "A new example: 60 rows with <i>y</i> = 0.5<i>x</i> + noise. Add predictors that are only random numbers. "
        "<i>R</i>² never falls. Adjusted <i>R</i>² charges for each coefficient, and stays level on average. On 200 "
        "new rows, test <i>R</i>² sinks, and can go below 0. MSE and Var(<i>y</i>) both divide by the number of rows.",
    ),
)
