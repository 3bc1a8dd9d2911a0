"""Inference: the t-test of a slope, its intervals and bands, their assumptions, and a permutation test."""

from ...components.lesson import SampleLesson
from ...components.prediction import get_prediction_x, set_prediction_x
from ...components.sample import get_sample
from ...components.snippets import build_sample_program
from ...framework.fields import POINT
from ...framework.scene import Action, Context
from . import assumptions, bands, formulas, permutation, sampling_distribution, stage, t_distribution
from .presets import PRESETS
from .state import InferenceState, increment_simulation_seed, restore_sample
from .validity import describe_missing_test


def create_snippet(context: Context[InferenceState]) -> str:
    sample = get_sample(context)
    if not sample.allows_inference:
        body = f"""
            # {describe_missing_test(sample)}
            intercept, slope = sm.OLS(y, sm.add_constant(x)).fit().params
            print(f"{{slope=}}")
        """
    else:
        body = f"""
            level = {context.state.confidence_level:.12g}  # the confidence of the intervals
            centre = x.mean()  # centring x keeps the slope, and helps with dates
            model = sm.OLS(y, sm.add_constant(x - centre)).fit()
            slope, standard_error = model.params.iloc[1], model.bse.iloc[1]
            t, p = model.tvalues.iloc[1], model.pvalues.iloc[1]
            slope_low, slope_high = model.conf_int(1 - level).iloc[1]

            prediction = model.get_prediction([1, {get_prediction_x(context)!r} - centre])
            mean_low, mean_high = prediction.conf_int(alpha=1 - level)[0]  # the confidence band
            new_low, new_high = prediction.conf_int(obs=True, alpha=1 - level)[0]  # the prediction band

            print(f"{{slope=}}, {{standard_error=}}, {{t=}}, {{p=}}")
            print(f"{{slope_low=}}, {{slope_high=}}")
            print(f"{{mean_low=}}, {{mean_high=}}, {{new_low=}}, {{new_high=}}")
        """
    return build_sample_program(sample, "import statsmodels.api as sm", body)


LESSON = SampleLesson[InferenceState](
    name="inference",
    title="Inference",
    heading="Could the slope be chance?",
    state_type=InferenceState,
    sections=[
        stage.SECTION,
        formulas.SECTION,
        t_distribution.SECTION,
        bands.SECTION,
        sampling_distribution.SECTION,
        assumptions.SECTION,
        permutation.SECTION,
    ],
    actions={
        "restore": Action(restore_sample, resets_zoom=True),
        "predict": Action(set_prediction_x, POINT),
        "redraw_simulations": Action(increment_simulation_seed),
    },
    presets=PRESETS,
    create_snippet=create_snippet,
)
