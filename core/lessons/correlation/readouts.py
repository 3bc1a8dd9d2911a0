"""The moments of the sample as readouts, with enough digits to recompute r from them."""

from typing import NamedTuple

from ...components.readouts import get_min_digits
from ...components.sample import Sample, get_sample
from ...framework.numbers import Readout, compute_ratio_decimals, format_number, format_ratio
from ...framework.scene import Context, cache_per_context
from ...stats.products import DeviationProducts
from .state import CorrelationState, get_products

DEFAULT_DIGITS = 4


class Precision(NamedTuple):
    """Arguments for the number formats."""

    x_scale: float
    y_scale: float
    digits: int
    min_digits: int


@cache_per_context
def get_precision(context: Context[CorrelationState]) -> Precision:
    """Return the sample's own scales, reduced where a slider or an edit has removed most of the spread."""
    sample, products = get_sample(context), get_products(context)
    x_scale = min(sample.x_scale, 3 * products.x.sd) or sample.x_scale
    y_scale = min(sample.y_scale, 3 * products.y.sd) or sample.y_scale
    return Precision(x_scale, y_scale, DEFAULT_DIGITS, get_min_digits(sample))


def get_operand_precision(context: Context[CorrelationState]) -> Precision:
    """Return the precision for the operands of a formula that holds r. Near ±1 they get one more digit than r."""
    precision, r_digits = get_precision(context), compute_ratio_decimals(get_products(context).r) + 1
    return precision._replace(digits=r_digits + 1) if r_digits > precision.digits else precision


def format_r(products: DeviationProducts, r: float | None = None) -> Readout:
    """Format the r of `products`, or `r` if it was computed from them by another formula."""
    return format_ratio(products.r if r is None else r, products.undefined_reason, signed=True)


def format_covariance(products: DeviationProducts, precision: Precision) -> Readout:
    x_scale, y_scale, digits, min_digits = precision
    return format_number(products.covariance, x_scale * y_scale, digits, signed=True, min_digits=min_digits)


def format_sds(products: DeviationProducts, precision: Precision) -> tuple[Readout, Readout]:
    x_scale, y_scale, digits, _ = precision
    return format_number(products.x.sd, x_scale, digits), format_number(products.y.sd, y_scale, digits)


def format_product_total(products: DeviationProducts, precision: Precision) -> Readout:
    """Format Σ(x - x̄)(y - ȳ)."""
    x_scale, y_scale, digits, min_digits = precision
    scale = (products.n - 1) * x_scale * y_scale
    return format_number(products.total, scale, digits, signed=True, min_digits=min_digits)


def format_square_totals(products: DeviationProducts, precision: Precision) -> tuple[Readout, Readout]:
    """Format Σ(x - x̄)² and Σ(y - ȳ)²."""
    (x_scale, y_scale, digits, _), df = precision, products.n - 1
    return format_number(products.x.ss, df * x_scale**2, digits), format_number(products.y.ss, df * y_scale**2, digits)


def describe_date_unit(sample: Sample) -> str:
    has_dates = sample.x_variable.is_date or sample.y_variable.is_date
    return "Dates count as days since 1 January 1970." if has_dates else ""
