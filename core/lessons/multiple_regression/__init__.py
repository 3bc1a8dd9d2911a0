"""Multiple regression: a plane through the points, its coefficients, its algebra and its diagnostics."""

from ...components.lesson import SampleLesson
from ...components.state import SAMPLE_SIZE_FIELD
from ...framework.fields import POINT, StringField
from ...framework.scene import Action
from . import algebra, checks, collinearity, comparison, curvature, errors, stage, terms, user_coefficients
from .controls import set_sample_size, toggle_predictor
from .download import create_download, create_snippet
from .plane import orbit_camera
from .presets import PRESETS
from .state import MultipleRegressionState
from .toolbar import render_toolbar

LESSON = SampleLesson[MultipleRegressionState](
    name="multiple-regression",
    title="Multiple regression",
    heading="What changes with more predictors?",
    state_type=MultipleRegressionState,
    sections=[
        stage.SECTION,
        comparison.SECTION,
        collinearity.SECTION,
        user_coefficients.SECTION,
        terms.SECTION,
        algebra.SECTION,
        curvature.SECTION,
        errors.SECTION,
        checks.SECTION,
    ],
    actions={
        "switch": Action(toggle_predictor, StringField(), resets_zoom=True),
        "size": Action(set_sample_size, SAMPLE_SIZE_FIELD),
        "orbit": Action(orbit_camera, POINT),
        "best": Action(user_coefficients.reset_slope_offsets),
    },
    render_toolbar=render_toolbar,
    presets=PRESETS,
    create_download=create_download,
    create_snippet=create_snippet,
)
