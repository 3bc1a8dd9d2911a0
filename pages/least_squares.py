from core.scenes.least_squares import SCENE
from core.ui.layout import Box, Section, column, row
from core.ui.lesson import show_lesson


def card(*items: Box | str, grow: float = 1) -> Box:
    return column(*items, grow=grow, style="card")


scores = card("scores", "bars", column("verdict", "reveal", height=3.9, style="centred"), grow=0.46)
stage = column("sliders", row(card("your_equation", "your_plot"), scores, card("best_equation", "best_plot")))
bowl = column("bowl_controls", row(card("bowl_line"), card("bowl", grow=1.2), height=25), card("excess", grow=0))
bottom = column(
    "bottom_controls",
    row(card("bottom_line", grow=1.5), card("height_cut"), card("slope_cut"), height=22),
    row(card("normal", grow=1.5), card("gradient", grow=2.1), grow=0),
)
routes = column(*(card(f"by_{route}") for route in ("sums", "covariance", "r", "means")))
three_ways = row(card("ways_slider", "ways_plot", grow=1.45), routes, height=27)
two_lines = column("two_slider", row(card("y_on_x"), card("x_on_y"), height=23), card("two_slopes", grow=0))

show_lesson(
    SCENE,
    "Why this line?",
    Section("stage", stage),
    Section(
        "bowl",
        bowl,
        "Every line is a place in a bowl",
        "Each intercept <i>a</i> and slope <i>b</i> give one sum of squares, <i>S</i>. Seen from above, the sums make "
        "a bowl. Drag the dot: the arrow is the gradient, which points straight uphill.",
    ),
    Section(
        "bottom",
        bottom,
        "At the bottom, the ground is level",
        "Cut through the bowl at your line. Both cuts are level only where Σ<i>e</i> = 0 and Σ<i>xe</i> = 0: the "
        "<b>normal equations</b>, with <i>e</i> for a residual. The first alone puts the line through the means.",
    ),
    Section(
        "three_ways",
        three_ways,
        "One slope, three ways",
        "Solving the normal equations gives the slope. Go one standard deviation (SD) along <i>x</i>, and the best "
        "line goes <i>r</i> standard deviations up <i>y</i>.",
    ),
    Section(
        "two_lines",
        two_lines,
        "Swap x and y, and the line changes",
        "To predict <i>y</i>, make the upright gaps small. To predict <i>x</i>, make the level gaps small. "
        "The two lines cross at the means, and open like scissors as the correlation weakens.",
    ),
)
