"""The status line and the residual standard error, which stand beside every heading. Exports carry both."""

import math

from ..framework.numbers import Readout, format_count, format_number, format_p_value, split_relation
from ..framework.phrases import Content, abbreviate_names, join_content
from ..framework.text import Text, create_text
from ..stats.fit import Fit
from ..strings import pluralize
from .readouts import format_slope
from .sample import Sample
from .state import SampleState
from .units import get_difference_unit


def create_status(description: Content, warning: Content = "", badge: str = "") -> Text:
    """Return the item "status". `badge` marks data that are not the user's own, such as "Altered"."""
    template = '<b class="badge">@badge</b> <b class="residual">@warning</b> @status'
    return create_text(template, badge=badge, warning=warning, status=description)


def create_residual_sd_summary(model: Fit, unit: str) -> Text:
    """Return the item "summary": s, labelled, for a y in `unit`."""
    s = format_number(model.residual_sd, reason=model.why_undefined("residual_sd"), digits=4)
    template = '<span class="muted">residual standard error</span> <b><i>s</i>&nbsp;=&nbsp;@residual_sd @unit</b>'
    return create_text(template, residual_sd=s, unit="" if s.reason else get_difference_unit(unit))


def describe_missing_rows(count: int) -> Content:
    return t"{format_count(count)} {pluralize('row', count)} left out for a missing value." if count else ""


def create_sample_status(sample: Sample, state: SampleState) -> Text:
    notes: list[Content] = [describe_missing_rows(sample.points.missing_count), *sample.points.notes]
    if (drawn := sample.drawn_indices) is not None:
        counts = format_count(len(drawn)), format_count(sample.n)
        notes.insert(0, t"Drawing {counts[0]} points, extremes included; numbers use all {counts[1]}.")
    if sample.kind == "altered":
        return create_status(join_content(" ", [_describe_points(sample, state), *notes]), badge="Altered")
    warning = "" if state.is_question_open else _describe_decisive_row(sample)
    return create_status(join_content(" ", [*notes, _describe_points(sample, state)]), warning)


def _describe_points(sample: Sample, state: SampleState) -> Content:
    if dataset := sample.dataset:
        title = abbreviate_names((dataset.title,), 40)[dataset.title]
        if sample.kind == "altered":
            return t"Not the real values of “{title}”: Reset restores them."
        if not dataset.metadata:
            return t"{title}."
        return (
            dataset.metadata.description if state.is_question_open else dataset.metadata.get_caption(sample.selection)
        )
    if sample.kind == "altered":
        return "Edited by hand."
    if not sample.has_linear_mean:
        return "The chosen r belongs to the underlying cloud. The shape is added afterwards, and can change r."
    if sample.kind == "random":
        return "A random sample: the chosen r, slope and noise are the population’s, and the sample strays."
    if sample.n == 2:
        return "Two points always lie on a line: they have no noise" + (", and r is ±1." if sample.slope else ".")
    return "An exact sample: built to have exactly the chosen r, slope and noise."


def _describe_decisive_row(sample: Sample) -> Content:
    if not (row := sample.decisive_row):
        return ""
    p = row.p_without if sample.allows_inference else math.nan
    return describe_decisive_row(sample.get_row_number(row.index), format_slope(sample, row.slope_without), p)


def describe_decisive_row(
    row_number: int, slope: Readout, p: float, subject: Content = "the slope", model_noun: str = "line"
) -> Content:
    """Return the warning for a decisive row. `slope` and `p` are those of `subject` without it, and may be NaN."""
    lead = t"Row {format_count(row_number)} decides this fit. Without it,"
    if math.isnan(slope.value):
        return t"{lead} there is no {model_noun}."
    if math.isnan(p):
        return t"{lead} {subject} is {slope}."
    relation, p_readout = split_relation(format_p_value(p))
    return t"{lead} {subject} is {slope} and p {relation} {p_readout}."
