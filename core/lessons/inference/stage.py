"""The first screen: the sample, the interval for its slope, and its t-test."""

from ...components.readouts import get_min_digits
from ...components.sample import Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_point_markers,
    create_true_line,
    describe_scatter,
)
from ...components.sliders import create_noise_slider, create_size_slider, create_slope_slider
from ...framework.axes import Range
from ...framework.controls import Button, Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace
from ...framework.numbers import ALPHA, Readout, format_count, format_number
from ...framework.palette import EXPLAINED, TOTAL
from ...framework.scene import Context, Item, Items, Section
from ...framework.text import Text, create_text
from ...stats.distributions import compute_critical_value
from .marks import create_slope_wedge
from .sliders import create_level_slider, disable_on_real_data, format_level
from .state import InferenceState
from .t_test import (
    compute_interval_scale,
    create_decisive_verdict,
    create_empty_t_plot,
    create_t_plot,
    create_test_headline,
    create_verdict,
)
from .validity import describe_missing_test, find_decisive_point, get_assumption_warning, get_restore_label

_LINE = '<p class="headline"><span class="explained">slope <i>b</i> = @slope</span>{}<span><i>n</i> = @n</span></p>'
_INTERVAL = (
    '<p>@level interval for the true slope: <b>@slope_low</b> to <b>@slope_high</b>@unit.</p><p class="{}">@note</p>'
)


def render_stage(context: Context[InferenceState]) -> Items:
    sample, state = get_sample(context), context.state
    model, n = sample.model, format_count(sample.n)
    reason = model.why_undefined("t_values")
    has_test = sample.allows_inference and not reason
    sliders = [
        disable_on_real_data(sample, create_slope_slider(context)),
        disable_on_real_data(sample, create_noise_slider(context)),
        create_size_slider(context),
        create_level_slider(state, is_disabled=not sample.allows_inference),
    ]
    slope = _format_slope(sample, model.slope, signed=True)
    items: dict[str, Item] = {
        "sliders": Controls(sliders),
        "scatter": _create_scatter(sample, state, slope, _create_wedges(sample, state) if has_test else []),
        "interval": _create_interval(sample, state) if has_test else create_text(""),
    }
    if not sample.allows_inference:
        verdict = "<p>@reason A p-value or an interval would mean nothing.</p>"
        return items | {
            "line": create_text(_LINE.format(""), slope=slope, n=n),
            "test": create_text('<p class="headline">No test for these points</p>'),
            "way_back": Controls([Button("restore", get_restore_label(sample), is_primary=True)]),
            "tails": create_empty_t_plot(),
            "verdict": create_text(verdict, reason=describe_missing_test(sample)),
        }
    t, p, df = float(model.t_values[1]), float(model.p_values[1]), model.df_residual
    error_reason = model.why_undefined("standard_errors")
    error = format_number(model.standard_errors[1], sample.slope_scale / 10, reason=error_reason, min_digits=3)
    line = _LINE.format("<span>std. error = @standard_error</span>")
    return items | {
        "line": create_text(line, slope=slope, standard_error=error, n=n),
        "test": create_test_headline(t, p, df, reason),
        "way_back": Controls([]),
        "tails": create_t_plot(t, p, df) if has_test else create_empty_t_plot(),
        "verdict": _create_verdict(sample, state)
        if has_test
        else create_text("<p>There is no p-value: <b>@reason</b>.</p>", reason=reason),
    }


def _format_slope(sample: Sample, slope: float, signed: bool = False) -> Readout:
    scale = compute_interval_scale(sample.slope_scale, float(sample.model.standard_errors[1]))
    return format_number(slope, scale, signed=signed, min_digits=get_min_digits(sample))


def _compute_slope_interval(sample: Sample, level: float) -> Range:
    low, high = sample.model.coefficient_intervals(level)
    return float(low[1]), float(high[1])


def _get_warning(sample: Sample, state: InferenceState) -> str:
    """Return the assumption warning, unless it would answer the open question on a curve."""
    return "" if state.is_question_open and sample.shape == "curve" else get_assumption_warning(sample)


def _create_verdict(sample: Sample, state: InferenceState) -> Text:
    if row := find_decisive_point(sample):
        label = t"row {format_count(sample.get_row_number(row.index))}" if sample.dataset else "one far point"
        return create_decisive_verdict(row, label)
    return create_verdict(float(sample.model.p_values[1]), is_conditional=bool(_get_warning(sample, state)))


def _create_interval(sample: Sample, state: InferenceState) -> Text:
    low, high = _compute_slope_interval(sample, state.confidence_level)
    warning = _get_warning(sample, state)
    return create_text(
        _INTERVAL.format("residual" if warning else "muted"),
        level=format_level(state.confidence_level),
        slope_low=_format_slope(sample, low),
        slope_high=_format_slope(sample, high),
        unit=" per day" if sample.x_variable.is_date else "",
        note=warning or "The test and the interval rest on the four assumptions below.",
    )


def _create_wedges(sample: Sample, state: InferenceState) -> list[Trace]:
    """Return the slopes that the test at ALPHA does not reject as chance, and those in the confidence interval."""
    model, x_span, level = sample.model, sample.view[0], state.confidence_level
    critical_slope = compute_critical_value(1 - ALPHA, model.df_residual) * float(model.standard_errors[1])
    null_slopes, interval = (-critical_slope, critical_slope), _compute_slope_interval(sample, level)
    return [
        create_slope_wedge(x_span, sample.centre, null_slopes, TOTAL, "slopes that could be chance", 0.22),
        create_slope_wedge(x_span, sample.centre, interval, EXPLAINED, t"{format_level(level)} interval", 0.18),
    ]


def _create_scatter(sample: Sample, state: InferenceState, slope: Readout, wedges: list[Trace]) -> Figure:
    marks = [
        *wedges,
        *create_point_markers(sample),
        *create_true_line(sample, state),
        create_fitted_line(sample),
        *create_decisive_row_marks(sample),
    ]
    description = t"{describe_scatter(sample)} The fitted line has slope {slope}."
    return create_figure("", description, *sample.create_axes(), marks)


_CARDS = create_row(
    create_card("line", "scatter", create_column("interval", height=2.7)),
    create_card("test", "way_back", "tails", create_column("verdict", height=2.7)),
)
SECTION = Section("stage", render_stage, create_column("sliders", _CARDS))
