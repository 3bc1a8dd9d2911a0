"""The Data lesson's one section."""

import math

from ...components.charts import create_equation
from ...components.readouts import format_correlation, format_fit, format_points, format_slope
from ...components.sample import CONSTANT_X, Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_group_lines,
    create_point_markers,
    describe_scatter,
    fit_groups,
    get_group_labels,
)
from ...components.state import SampleState
from ...data.selection import TRANSFORMS
from ...framework.controls import Button, Choice, Control, Controls, Option, create_name_options, create_options
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import Readout, format_count
from ...framework.phrases import Content, join_content
from ...framework.scene import Context, Items, Section
from ...framework.text import Text, create_table_text, create_text
from ...stats.arrays import Floats
from ...stats.fit import Fit

_PREVIEW_ROW_COUNT = 8
_SIMPSON_NOTE = "Every group slopes one way, and all the points together the other: Simpson’s paradox."


def render_stage(context: Context[SampleState]) -> Items:
    sample = get_sample(context)
    groups = fit_groups(sample)
    marks = [*create_point_markers(sample), *create_group_lines(groups)]
    description = t"{describe_scatter(sample)} There is no line, since {CONSTANT_X}."
    if sample.has_line:
        slots = format_fit(sample)
        marks += [create_fitted_line(sample, "all points" if groups else "fitted line")]
        marks += create_decisive_row_marks(sample)
        description = t"{describe_scatter(sample)} The fitted line has slope {slots['slope']}, and r is {slots['r']}."
    return {
        "choices": _create_choices(context),
        "download": Controls([Button("open", "Download CSV", "download", is_primary=True)]),
        "equation": create_equation(sample),
        "scatter": create_figure("", description, *sample.create_axes(), marks),
        **(_render_groups(sample, groups) if groups else {"table": _create_preview(sample, context.state)}),
        "rows": _create_row_report(sample),
        "about": _create_credits(sample),
    }


def _create_choices(context: Context[SampleState]) -> Controls | Text:
    sample, state = get_sample(context), context.state
    if not (dataset := sample.dataset):
        return create_text('<p class="muted">Choose real data to swap x and y, take a log or colour by a group.</p>')
    controls: list[Control] = [Button("swap", "Swap x and y")]
    for letter, variable, transform in (("x", sample.x_variable, state.x_as), ("y", sample.y_variable, state.y_as)):
        options = [Option("none", "dates")] if variable.is_date else create_options(TRANSFORMS.items())
        controls.append(Choice(f"{letter}_as", f"Take {letter}", options, transform))
    names = [name for name in dataset.groupable_names if name not in sample.selection[:2] or name == state.group]
    group_options = [Option("", "nothing"), *create_name_options(names)]
    return Controls([*controls, Choice("group", "Colour by", group_options, state.group)])


def _format_group_fit(sample: Sample, model: Fit | None) -> list[Readout]:
    if model is None:
        return [Readout("none", math.nan, "one x")] * 2
    return [format_slope(sample, model.slope), format_correlation(model)[0]]


def _render_groups(sample: Sample, groups: list[tuple[Floats, Fit | None]]) -> Items:
    """Return a table of each group's line, and a note if all groups slope against the line for all points."""
    rows: list[list[Content]] = [
        [label, format_count(len(x)), *_format_group_fit(sample, model)]
        for label, (x, model) in zip(get_group_labels(sample, 14), groups, strict=True)
    ]
    rows.append(["All", format_count(sample.n), *_format_group_fit(sample, sample.model if sample.has_line else None)])
    is_reversed = all(model and model.r * sample.model.r < -1e-12 for _, model in groups)
    return {
        "table": create_table_text("line", ["", "<i>n</i>", "slope", "<i>r</i>"], rows, footer_count=1),
        "reversal": create_text("<p><b>@reversal</b></p>", reversal=_SIMPSON_NOTE if is_reversed else ""),
    }


def _create_preview(sample: Sample, state: SampleState) -> Text:
    """Return the first points as plotted. They have the table's row numbers, unless edits have added or removed any."""
    indices = list(range(min(sample.n, _PREVIEW_ROW_COUNT)))
    has_rows = bool(sample.dataset) and not state.edits
    numbers = [sample.get_row_number(i) if has_rows else i + 1 for i in indices]
    rows = [[format_count(n), x, y] for n, x, y in zip(numbers, *format_points(sample, indices), strict=True)]
    return create_table_text("point", ["row" if has_rows else "point", "<i>x</i>", "<i>y</i>"], rows)


def _create_row_report(sample: Sample) -> Text:
    if not sample.dataset:
        return create_text("")
    missing_count = sample.points.missing_count
    missing_note = t"{format_count(missing_count)} with x or y missing." if missing_count else ""
    return create_text(
        "<h3>Rows not plotted: @left_out of @rows</h3><p>@reasons</p>",
        left_out=format_count(sample.dataset.row_count - len(sample.original.x)),
        rows=format_count(sample.dataset.row_count),
        reasons=join_content(" ", [missing_note, *sample.points.notes]),
    )


def _create_credits(sample: Sample) -> Text:
    if sample.dataset and (metadata := sample.dataset.metadata):
        template = '<p class="muted"><b>Source:</b> @source.<br><b>Licence:</b> @licence.</p>'
        return create_text(template, source=metadata.source, licence=metadata.licence)
    return create_text('<p class="muted">These data follow you to every lesson. The download has residuals too.</p>')


_CARDS = create_card("equation", "scatter", grow=2.2), create_card("table", "rows", "about", "reversal")
SECTION = Section(
    "stage",
    render_stage,
    create_column(
        create_row("choices", "download", grow=0, style="spread"),
        create_row(*_CARDS, height=27),
        grow=0,
        style="with-datasets",
    ),
)
