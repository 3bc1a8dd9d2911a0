"""Sums of squares with enough digits that their displayed quotients give the displayed R²."""

from ...components.readouts import format_correlation, get_min_digits
from ...components.sample import Sample, get_sample
from ...framework.numbers import FormattedSum, Readout, format_sum
from ...framework.operands import compute_operand_digits
from ...framework.scene import Context, cache_per_context
from .state import RSquaredState


def get_ss_scale(sample: Sample, total: float) -> float:
    """Return the scale at which to format the parts of `total`, which the sliders can make arbitrarily small."""
    return min(sample.ss_scale, total) or sample.ss_scale


def format_decomposition(sample: Sample, ratio: Readout, total: float, *terms: float) -> FormattedSum:
    """Format `total` and its `terms` as the operands of `ratio`, which is a term over `total`."""
    scale = get_ss_scale(sample, total)
    digits = compute_operand_digits(scale, ratio, 1 / total if total else 0)
    return format_sum(total, *terms, scale=scale, digits=digits, min_digits=max(get_min_digits(sample), 2))


@cache_per_context
def get_formatted_sums(context: Context[RSquaredState]) -> FormattedSum:
    """Return the total sum of squares, with the explained and residual sums as its terms."""
    sample = get_sample(context)
    model = sample.model
    r_squared = format_correlation(model)[1]
    return format_decomposition(sample, r_squared, model.ss_total, model.ss_explained, model.ss_residual)
