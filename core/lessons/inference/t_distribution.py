"""The t distribution beside the normal distribution."""

import math
from functools import lru_cache

import numpy as np

from ...components.sample import get_sample
from ...framework.axes import create_axis, create_ticks
from ...framework.controls import Controls, Slider
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_row
from ...framework.marks import create_markers, create_path
from ...framework.numbers import Readout, format_count, format_number, format_percent
from ...framework.palette import RESIDUAL, TOTAL, YOURS
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import create_table_text
from ...stats.distributions import compute_critical_value, compute_t_density, compute_two_sided_p_value
from .marks import create_area_under_curve
from .state import MAX_DF, InferenceState

_LEVEL = 0.95  # fixed, since the labels name it and its normal quantile 1.96
_NORMAL_QUANTILE = compute_critical_value(_LEVEL, math.inf)
_T_GRID, _TAIL_GRID = np.linspace(-5, 5, 121), np.linspace(_NORMAL_QUANTILE, 5, 40)
_DENSITY_AXES = create_axis("t", (-5, 5), create_ticks(*range(-4, 5))), create_axis("density", (0, 0.42))
_NORMAL_CURVE = create_path(_T_GRID, compute_t_density(_T_GRID, math.inf), TOTAL, "normal", 2.5, "dash")

_DF_GRID = np.geomspace(1, MAX_DF, 50)
_DF_TICKS = (*((math.log(df), str(df)) for df in (1, 2, 5, 10, 30)), (math.log(MAX_DF), "∞"))
_CRITICAL_VALUE_AXES = (
    create_axis("degrees of freedom", (-0.2, math.log(MAX_DF) + 0.2), _DF_TICKS),
    create_axis("t*", (0, 7), create_ticks(0, 2, 4, 6)),
)
_CRITICAL_VALUE_CURVES = (
    create_path(np.log(_DF_GRID), [compute_critical_value(_LEVEL, df) for df in _DF_GRID], YOURS, "t", 2.5),
    create_path([-1, 6], [_NORMAL_QUANTILE] * 2, TOTAL, "normal", 2, "dash"),
)


@lru_cache(maxsize=16)
def _format_statistics(df: float) -> tuple[Readout, Readout]:
    """Return the probability beyond the normal quantile, and the critical value, for `df` degrees of freedom."""
    probability = format_percent(compute_two_sided_p_value(_NORMAL_QUANTILE, df), decimals=1)
    return probability, format_number(compute_critical_value(_LEVEL, df), 1, 4)


_NORMAL_ROW = ("Normal", *_format_statistics(math.inf))


def render_t_distribution(context: Context[InferenceState]) -> Items:
    slider_value = context.state.df
    df = math.inf if slider_value == MAX_DF else slider_value
    df_readout, (probability, critical_value) = format_number(df, 10), _format_statistics(df)
    tail_density = compute_t_density(_TAIL_GRID, df)
    marks = [
        create_path(_T_GRID, compute_t_density(_T_GRID, df), YOURS, "t", 3.5),
        _NORMAL_CURVE,
        create_area_under_curve(_TAIL_GRID, tail_density, RESIDUAL, "t beyond ±1.96", 0.6),
        create_area_under_curve(-_TAIL_GRID, tail_density, RESIDUAL, opacity=0.6),
    ]
    rows: list[tuple[Content, ...]] = [(t"t with {df_readout}", probability, critical_value), _NORMAL_ROW]
    if (sample_df := get_sample(context).n - 2) > 0:
        rows.append((t"Your data: t with {format_count(sample_df)}", *_format_statistics(sample_df)))
    description = (
        t"With {df_readout} degrees of freedom, {probability} of t lies beyond ±1.96, against 5% of the normal."
    )
    slider = Slider("df", "Degrees of freedom", 1, MAX_DF, 0.1, slider_value, df_readout, is_logarithmic=True)
    return {
        "df_slider": Controls([slider]),
        "t_curve": create_figure("", description, *_DENSITY_AXES, marks),
        "cut_off_curve": _create_critical_value_plot(slider_value, critical_value),
        "cut_offs": create_table_text("cut", ("Curve", "Beyond ±1.96", "95% within ±"), rows),
    }


def _create_critical_value_plot(slider_value: float, critical_value: Readout) -> Figure:
    marks = [*_CRITICAL_VALUE_CURVES, create_markers([math.log(slider_value)], [critical_value.value], YOURS, size=14)]
    description = t"The 95% cut-off is {critical_value}. It falls to 1.96 as the degrees of freedom grow."
    return create_figure("The 95% cut-off", description, *_CRITICAL_VALUE_AXES, marks)


SECTION = Section(
    "t_curve",
    render_t_distribution,
    create_row(
        create_card(create_row("t_curve", height=24), grow=1.7), create_card("df_slider", "cut_off_curve", "cut_offs")
    ),
    "Why t, and not the normal?",
    "The standard error is itself an estimate, so <i>t</i> lands far out more often than a normal value would. "
    "A line has <i>n</i>&nbsp;−&nbsp;2 degrees of freedom. Drag them to ∞, and the two curves become one.",
)
