"""Multiple regression's presets. Tests check every claim in their text."""

from dataclasses import replace

from ...components.presets import Preset
from .controls import toggle_predictor
from .state import MultipleRegressionState

PRESETS = (
    Preset[MultipleRegressionState](
        title="A sign that flips",
        premise="Across all penguins, longer bills are shallower: the slope is −0.085.",
        question="Switch species on. What happens to the slope of bill length?",
        answer="It flips to 0.200: within a species, longer bills are deeper. Species is a confounder, tied to both "
        "length and depth, and leaving it out misleads.",
        state=MultipleRegressionState(
            data="penguins", x="bill_length", y="bill_depth", group="species", predictors=("bill_length",)
        ),
        reveal=lambda context: toggle_predictor(context, "species"),
    ),
    Preset[MultipleRegressionState](
        title="Significant but small",
        premise="With 240 points, x1 and x2 give R² = 0.70. x3 will be clearly significant, with p below 0.01.",
        question="Switch x3 on. How far will it lift R²?",
        answer="Only to 0.71. Significant does not mean large. Dropping x3 would cost predictions little, but it may "
        "still matter in itself, or as a confounder.",
        state=MultipleRegressionState(n=240, seed=259),
        reveal=lambda context: toggle_predictor(context, "x3"),
    ),
    Preset[MultipleRegressionState](
        title="Twin predictors",
        premise="x1 and x2 both have tiny p-values.",
        question="Raise the correlation of x1 and x2 to 0.99, and keep their true effects. What happens to their "
        "p-values?",
        answer="Both rise above 0.05, yet the F-test is overwhelming: each twin hides the other. Dropping every "
        "predictor with a high p would lose both. Judge by cross-validated error.",
        state=MultipleRegressionState(rho=0.0),
        reveal=lambda context: replace(context.state, rho=0.99),
    ),
    Preset[MultipleRegressionState](
        title="A useless predictor",
        premise="x4 is pure noise, unrelated to y.",
        question="Switch x4 on. Which way will R², adjusted R² and the cross-validated MSE move?",
        answer="R² creeps up, since it can never fall. Here adjusted R² falls and the cross-validated MSE rises: "
        "the closer fit predicts worse.",
        state=MultipleRegressionState(n=20, seed=2),
        reveal=lambda context: toggle_predictor(context, "x4"),
    ),
)
