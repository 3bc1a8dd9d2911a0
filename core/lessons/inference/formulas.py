"""The formulas from the residuals to the p-value. Each value is computed from the operands shown, not by the Fit."""

import math

from ...components.sample import Sample, get_sample
from ...framework.layout import create_card
from ...framework.numbers import format_count, format_number, format_p_value, format_ratio, split_relation
from ...framework.rounding import compute_decimals
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.distributions import compute_two_sided_p_value
from ...stats.moments import sd
from .state import InferenceState
from .t_test import format_t
from .validity import require_inference

_STANDARD_ERROR_FORMULAS = r"""
<div class="formulas">
$$s = \sqrt{\frac{\class{residual}{\text{[SSR] ([residual])}}}{n - 2}}
= \sqrt{\frac{\class{residual}{@ss_residual}}{@step_df}} = @s$$
$$\text{SE} = \frac{s}{s_x \sqrt{n - 1}} = \frac{@step_s}{@sd_x \sqrt{@step_n}} = @step_error$$
</div>
"""
_T_FORMULAS = r"""
<div class="formulas">
$$t = \frac{b - 0}{\text{SE}} = \frac{@step_slope}{@step_error_again} = \class{explained}{@t_from_slope}$$
$$t = r \sqrt{\frac{n - 2}{1 - r^2}} = @r \sqrt{\frac{@step_df_again}{@unexplained}} = \class{explained}{@t_from_r}$$
$$p = 2 P(T \geq @t_size) \; @step_relation \; \class{residual}{@step_p}$$
</div>
"""


def get_sd_x(sample: Sample) -> float:
    """Return the sample SD of x. For a random sample, `point_model.sd_x` is that of the population."""
    return sample.point_model.cache.get_or_create("sample_sd_x", lambda: sd(sample.x))


def render_formulas(context: Context[InferenceState]) -> Items:
    sample = get_sample(context)
    require_inference(sample, "test", "t_values")
    model, sd_x = sample.model, get_sd_x(sample)
    df, s = model.df_residual, model.residual_sd
    standard_error = s / (sd_x * math.sqrt(sample.n - 1))
    t, unexplained_fraction = model.slope / standard_error, model.ss_residual / model.ss_total
    relation, p = split_relation(format_p_value(compute_two_sided_p_value(t, df)))
    s_readout, error_readout = format_number(s, digits=4), format_number(standard_error, digits=4)
    return {
        "error_steps": create_text(
            context.state.sum_names.substitute(_STANDARD_ERROR_FORMULAS),
            ss_residual=format_number(model.ss_residual, digits=4),
            step_df=format_count(df),
            s=s_readout,
            step_s=s_readout,
            sd_x=format_number(sd_x, digits=4),
            step_n=format_count(sample.n - 1),
            step_error=error_readout,
        ),
        "t_steps": create_text(
            _T_FORMULAS,
            step_slope=format_number(model.slope, sample.slope_scale, digits=4, min_digits=4),
            step_error_again=error_readout,
            t_from_slope=format_t(t),
            r=format_ratio(model.r, decimals=min(compute_decimals(model.r, 4), 10)),
            step_df_again=format_count(df),
            unexplained=format_number(unexplained_fraction, digits=4),
            t_from_r=format_t(model.r * math.sqrt(df / unexplained_fraction)),
            t_size=format_t(abs(t)),
            step_relation=relation,
            step_p=p,
        ),
    }


SECTION = Section(
    "steps",
    render_formulas,
    create_card("error_steps", "t_steps"),
    "From the slope to p",
    "The test sets H₀: <i>β</i> = 0, no slope in the population, against <i>β</i> ≠ 0. The standard error (SE) is "
    "how far a sample’s slope <i>b</i> typically strays from <i>β</i>. <b><i>p</i> is the chance, if H₀ holds, of "
    "a <i>t</i> at least this far from 0.</b> It is not the chance that H₀ is true. The test rejects H₀ when <i>p</i> "
    "is below <i>α</i>, a limit set beforehand. The Confidence slider sets the intervals, and leaves <i>α</i> alone.",
)
