"""The output of a t-test at ALPHA: its numbers, verdict and plot. Nothing here depends on a lesson's state."""

import math

import numpy as np

from ...framework.axes import create_axis, create_hidden_axis, create_ticks
from ...framework.figures import Figure, create_figure
from ...framework.marks import Trace, create_labels, create_markers, create_path
from ...framework.numbers import (
    ALPHA,
    Readout,
    format_count,
    format_number,
    format_p_value,
    format_percent,
    split_relation,
)
from ...framework.palette import EXPLAINED, MUTED, RESIDUAL, TOTAL
from ...framework.phrases import Content
from ...framework.text import Text, create_text
from ...stats.arrays import Floats
from ...stats.distributions import compute_critical_value, compute_t_density
from ...stats.influence import DecisiveRow
from .marks import create_area_under_curve

ALPHA_READOUT = format_number(ALPHA, digits=1)

_MAX_T = 6.0  # a larger |t| is marked at the end of the axis
_AXIS_END = _MAX_T + 0.3
_T_GRID = np.linspace(-_AXIS_END, _AXIS_END, 127)
_UNIT_GRID = np.linspace(0, 1, 61)
_AXES = (
    create_axis("t: standard errors from 0", (-_AXIS_END, _AXIS_END), create_ticks(*range(-6, 7, 2))),
    create_hidden_axis((-0.006, 0.5)),
)
_ACCEPTANCE_LABEL = t"middle {format_percent(1 - ALPHA)}"
_HEADLINE = (
    '<p class="headline"><span class="explained"><i>t</i> = @t</span>'
    '<span class="residual"><i>p</i> @relation @p</span><small class="muted">@df @df_unit of freedom</small></p>'
)
_VERDICT = (
    "<p><b>@verdict at <i>α</i>&nbsp;=&nbsp;@alpha@qualification.</b> With no true slope, "
    '<b class="residual">@frequency</b> of samples give a <i>t</i> at least this far from 0.</p>'
)
_DECISIVE_VERDICT = (
    "<p><b><i>p</i> is @position <i>α</i>&nbsp;=&nbsp;@alpha@qualification.</b> Without it, @outcome.</p>"
)


def compute_interval_scale(default_scale: float, standard_error: float) -> float:
    """Return the `scale` for an estimate and its interval: at most `default_scale`, and fine enough for the ends."""
    return min(default_scale, 30 * standard_error) if standard_error > 0 else default_scale


def format_t(t: float, reason: str = "", signed: bool = False) -> Readout:
    """Format `t` with two decimals, or with five significant digits from 1,000 on."""
    return format_number(t, max(1.0, abs(t) / 100), reason=reason, signed=signed, min_digits=2)


def create_test_headline(t: float, p: float, df: int, reason: str = "") -> Text:
    """Return the readouts t, p and df. `reason` explains a NaN."""
    relation, p_readout = split_relation(format_p_value(p, reason))
    df_unit = "degree" if df == 1 else "degrees"
    t_readout = format_t(t, reason, signed=True)
    return create_text(_HEADLINE, t=t_readout, relation=relation, p=p_readout, df=format_count(df), df_unit=df_unit)


def create_verdict(p: float, is_conditional: bool = False) -> Text:
    """Return the conclusion from `p` at ALPHA. `is_conditional` marks a test whose assumptions are in doubt."""
    frequency: Content = "under 0.1%"
    if p >= 0.001:  # the digits of the displayed p, so that both lie on the same side of ALPHA
        frequency = format_percent(p, decimals=len(format_p_value(p).text.partition(".")[2]) - 2)
    return create_text(
        _VERDICT,
        verdict="Hard to put down to chance" if p < ALPHA else "It could be chance",
        alpha=ALPHA_READOUT,
        qualification=", if the assumptions held" if is_conditional else "",
        frequency=frequency,
    )


def create_decisive_verdict(row: DecisiveRow, row_label: Content) -> Text:
    """Return the conclusion at ALPHA for a fit that `row` decides. `row_label` names it, such as "row 30"."""
    is_significant = row.p_with < ALPHA
    qualification = t", but {row_label} decides the fit"
    outcome: Content = "there is no test"
    if not math.isnan(row.p_without):
        relation, p = split_relation(format_p_value(row.p_without))
        conclusion = "is hard to put down to chance" if row.p_without < ALPHA else "could be chance"
        outcome = t"p {relation} {p}, and the slope {conclusion}"
        if (row.p_without < ALPHA) != is_significant:
            qualification = t" only because of {row_label}"
    position = "below" if is_significant else "above"
    return create_text(
        _DECISIVE_VERDICT, position=position, alpha=ALPHA_READOUT, qualification=qualification, outcome=outcome
    )


def create_empty_t_plot() -> Figure:
    """Return the axes of `create_t_plot`. The title replaces the legend, so that the plot area keeps its size."""
    marks = [create_labels([0], [0.25], ["nothing to test"], MUTED, size=20)]
    return create_figure("The t distribution", "There is nothing to test.", *_AXES, marks)


def create_t_plot(t: float, p: float, df: int) -> Figure:
    """Return the null distribution with `df` degrees of freedom, its central 1 − ALPHA, and the tails beyond `t`."""
    centre = (2 * _UNIT_GRID - 1) * min(compute_critical_value(1 - ALPHA, df), _AXIS_END)
    tail_start = min(abs(t), _AXIS_END)
    tail = tail_start + (_AXIS_END - tail_start) * _UNIT_GRID
    densities = compute_t_density(np.concatenate([centre, tail, _T_GRID]), df)
    centre_density, tail_density, density = densities[:61], densities[61:122], densities[122:]
    t_readout, (relation, p_readout) = format_t(t), split_relation(format_p_value(p))
    marks = [
        create_area_under_curve(centre, centre_density, TOTAL, _ACCEPTANCE_LABEL, 0.22),
        create_area_under_curve(tail, tail_density, RESIDUAL, "p: both tails beyond t", 0.7),
        create_area_under_curve(-tail, tail_density, RESIDUAL, opacity=0.7),
        create_path(_T_GRID, density, TOTAL, "t if the true slope is 0", 2.5),
        # This line keeps a tail visible when its area is too thin to see.
        create_path([-_AXIS_END, -tail_start, math.nan, tail_start, _AXIS_END], [0] * 5, RESIDUAL, width=5),
        create_path([-t, -t], [0, tail_density[0] + 0.04], RESIDUAL, width=2, dash="dot"),
        *_create_magnified_tails(t, tail, tail_density),
        *_create_t_marker(t_readout),
    ]
    description = (
        t"The t distribution with df = {format_count(df)}. "
        t"Beyond t = {t_readout}, both tails hold p {relation} {p_readout}."
    )
    return create_figure("", description, *_AXES, marks)


def _create_magnified_tails(t: float, tail: Floats, density: Floats) -> list[Trace]:
    """Return a scaled copy of both tails, labelled with the factor, if they are too thin to see."""
    if density[0] > 0.008 or tail[0] > _MAX_T:
        return []
    factor = int(float(f"{0.08 / density[0]:.2g}"))
    labels: list[Content] = ["tails magnified", t"{format_count(factor)} times"]
    label_x, position = (-_MAX_T, "middle right") if t > 0 else (_MAX_T, "middle left")  # opposite the marker of t
    heights, sides = factor * density, (tail, -tail)
    return [
        *(create_area_under_curve(x, heights, RESIDUAL, opacity=0.25) for x in sides),
        *(create_path(x, heights, RESIDUAL, width=1.5, dash="dash") for x in sides),
        create_labels([label_x] * 2, [0.16, 0.12], labels, RESIDUAL, position, 14),
    ]


def _create_t_marker(readout: Readout) -> list[Trace]:
    """Return a labelled line at t. Beyond the axis it is drawn at the end, dotted and with an arrow."""
    t, height = readout.value, 0.425
    x, is_clamped = min(max(t, -_MAX_T), _MAX_T), abs(t) > _MAX_T
    label = t"t = {readout}"
    if is_clamped:
        label = t"{label} →" if t > 0 else t"← {label}"
    return [
        create_path([x, x], [0, height], EXPLAINED, width=3, dash="dot" if is_clamped else "solid"),
        create_markers([x], [height], EXPLAINED, size=12, symbol="circle-open" if is_clamped else "circle"),
        create_labels([x], [height], [label], EXPLAINED, "top center", 17),
    ]
