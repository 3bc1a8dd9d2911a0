"""Anscombe's quartet: four datasets with the same statistics."""

from functools import cache

from ...data.builtin import get_builtin_dataset
from ...data.selection import ColumnSelection
from ...framework.axes import create_axis, create_ticks
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_line, create_markers
from ...framework.numbers import format_number, format_ratio
from ...framework.palette import EXPLAINED
from ...framework.phrases import Content
from ...framework.scene import Item, Items, Section
from ...framework.text import create_table_text
from ...stats.fit import fit
from ...stats.products import CentredVariable, DeviationProducts
from .state import CorrelationState

_PATTERNS = {"I": "a plain cloud", "II": "a curve", "III": "a line and an outlier", "IV": "one point decides"}
_HEADER = ("Set", "$r$", r"$\bar{x}$", r"$\bar{y}$", "$s_x$", "$s_y$", "$s_{xy}$", "Slope", "Intercept")
_X_RANGE = (2.0, 20.5)


@cache
def _render_quartet() -> Items:
    items: dict[str, Item] = {}
    rows: list[list[Content]] = []
    x_axis = create_axis("x", _X_RANGE, create_ticks(5, 10, 15, 20))
    y_axis = create_axis("y", (2.0, 14.0), create_ticks(4, 8, 12))
    for number, (numeral, pattern) in enumerate(_PATTERNS.items(), start=1):
        points = get_builtin_dataset(f"anscombe-{number}").get_points(ColumnSelection("x", "y")).point_model
        x, y = CentredVariable(points.x), CentredVariable(points.compute_y(points.slope, points.noise))
        products, model = DeviationProducts(x, y), fit(x.values, y.values)
        r = format_ratio(products.r, decimals=2)
        statistics = (x.mean, y.mean, x.sd, y.sd, products.covariance, model.slope, model.intercept)
        rows.append([numeral, r, *(format_number(value, 1) for value in statistics)])
        marks = [create_line(_X_RANGE, (x.mean, y.mean), model.slope, EXPLAINED), create_markers(x.values, y.values)]
        description = t"Anscombe’s set {numeral}, with r = {r}: {pattern}."
        items[f"anscombe_{number}"] = create_figure(f"{numeral}: {pattern}", description, x_axis, y_axis, marks)
    return items | {"quartet": create_table_text("quartet", _HEADER, rows)}


SECTION = Section[CorrelationState](
    "anscombe",
    lambda _: _render_quartet(),
    create_column(
        create_row(*(create_card(f"anscombe_{number}") for number in range(1, 5)), height=18),
        create_card("quartet", grow=0),
    ),
    "One r, four pictures",
    "Francis Anscombe made these four sets in 1973. Rounded to two decimals, every statistic in the table is the same "
    "for all four, yet a line suits only the first. Always look at the plot. To work on one, choose it under Data at "
    "the top.",
    export_status="Anscombe’s four made-up sets.",
)
