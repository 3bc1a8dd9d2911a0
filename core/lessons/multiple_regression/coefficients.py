"""The table of coefficients and the formats of a model's statistics. Nothing here depends on the lesson's state."""

import math
from collections.abc import Sequence

import numpy as np

from ...framework.numbers import Readout, format_count, format_number, format_p_value, format_ratio
from ...framework.phrases import Cell, Content, join_content
from ...framework.rounding import compute_decimals
from ...framework.text import Text, create_table_text, create_text
from ...stats.fit import Fit
from ...strings import pluralize
from .labels import get_term_label
from .study import Study, Term

CV_REASON = "one point alone sets part of the fit"
_MAX_DIGITS = 12
_SUMMARY_LABEL_LENGTH, _FULL_LABEL_LENGTH = 26, 44
# Minimum widths keep the columns still while their numbers change.
_HEADER = (
    "Term",
    "Estimate",
    "SE",
    '<span style="display:inline-block;min-width:2.8em">$t$</span>',
    '<span style="display:inline-block;min-width:4.6em">$p$</span>',
)


def omit_reason(readout: Readout) -> Cell:
    """Return `readout` for a table cell, which has no space for the reason why it is undefined."""
    return "undefined" if math.isnan(readout.value) else readout


def format_adjusted_r_squared(model: Fit) -> Readout:
    return format_ratio(model.adjusted_r_squared, model.why_undefined("adjusted_r_squared"))


def format_cv_mse(study: Study) -> Readout:
    return format_number(study.cv_mse, 1 if study.is_example else 0, 4, CV_REASON, min_digits=3)


def format_coefficient_value(study: Study, value: float, reason: str = "") -> Readout:
    """Format a standard error or a slope. Only the example's change during a drag, so only they have fixed decimals."""
    return format_number(value, 1, 4, reason, min_digits=2) if study.is_example else format_number(value, reason=reason)


def _compute_coefficient_decimals(study: Study) -> list[int]:
    """Return decimals that resolve each standard error, and keep the rounding error in ŷ small against s."""
    magnitudes = [1.0, *(float(np.abs(column).max()) for column in study.iterate_term_columns())]
    return [
        max(compute_decimals(scale, 2) for scale in (error, study.residual_scale / magnitude) if scale > 0)
        for error, magnitude in zip(study.model.standard_errors.tolist(), magnitudes, strict=True)
    ]


def format_coefficient(study: Study, index: int, value: float | None = None) -> Readout:
    """Format the coefficient at `index`, or a `value` to compare with it, such as an end of its interval."""
    value = float(study.coefficients[index]) if value is None else value
    if study.is_example:
        return format_coefficient_value(study, value)
    decimals = study.cache.get_or_create("decimals", lambda: _compute_coefficient_decimals(study))[index]
    if value:
        decimals = min(max(decimals, compute_decimals(value)), compute_decimals(value, _MAX_DIGITS))
    return format_number(value, 10.0**-decimals, 1)


def _create_row(study: Study, index: int, max_label_length: int) -> list[Content]:
    model = study.model
    statistics = (
        format_coefficient(study, index),
        format_coefficient_value(study, float(model.standard_errors[index])),
        format_number(float(model.t_values[index]), 1),
        format_p_value(float(model.p_values[index])),
    )
    return [
        get_term_label(study, study.terms[index - 1], max_label_length) if index else "Intercept",
        *map(omit_reason, statistics),
    ]


def _append_baselines(table: Text, name: str, study: Study, terms: Sequence[Term]) -> Text:
    """Return `table` with a note that names the baseline of each category in `terms`."""
    categories = dict.fromkeys(term.predictor for term in terms if term.level is not None)
    if not categories:
        return table
    labels = (
        get_term_label(study, Term(category, study.levels[category][0]), _FULL_LABEL_LENGTH) for category in categories
    )
    template = f'<p class="muted">{pluralize("Baseline", len(categories))} <b>@{name}_baselines</b></p>'
    note = create_text(template, **{f"{name}_baselines": join_content("; ", labels)})
    return Text(table.html + note.html, table.slots | note.slots)


def create_summary_table(name: str, study: Study, max_rows: int) -> Text:
    """Return the estimate, SE, t and p of the first coefficients, in at most `max_rows` rows with slots `name`_i_j."""
    total = len(study.coefficients)
    row_count = total if total <= max_rows else max_rows - 1
    rows = [_create_row(study, index, _SUMMARY_LABEL_LENGTH) for index in range(row_count)]
    if row_count < total:
        rows.append([t"{format_count(total - row_count)} more: see below", "", "", "", ""])
    return _append_baselines(create_table_text(name, _HEADER, rows), name, study, study.terms[: row_count - 1])


def create_full_table(name: str, study: Study) -> Text:
    """Return every coefficient with its SE, t, p, 95% interval and VIF, in slots `name`_i_j."""
    rows = []
    for index, interval in enumerate(zip(*study.model.coefficient_intervals(), strict=True)):
        ends = [omit_reason(format_coefficient(study, index, float(end))) for end in interval]
        vif = format_number(float(study.model.vif[index - 1]), 1) if index else ""
        rows.append([*_create_row(study, index, _FULL_LABEL_LENGTH), *ends, vif])
    return _append_baselines(
        create_table_text(name, (*_HEADER, "95% from", "to", "VIF"), rows), name, study, study.terms
    )
