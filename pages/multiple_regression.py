from core.scenes.multiple_regression import SCENE
from core.ui.layout import Box, Section, column, row
from core.ui.lesson import show_lesson


def card(*children: Box | str, grow: float = 1) -> Box:
    return column(*children, grow=grow, style="card")


numbers = card("switches", "coefficients", "scores", "slopes", column("reading", height=2.7))

show_lesson(
    SCENE,
    "What changes with more predictors?",
    Section("stage", column("sliders", row(card("equation", "plane", grow=1.15), numbers))),
    Section(
        "compare",
        row(card(column("ladder", height=20)), card("compare_switches", "ladder_table", "ladder_formulas")),
        "Does each predictor earn its place?",
        "Switch predictors on and off; they enter in that order. On the same rows, $R^2$ never falls when one is "
        "added. Adjusted $R^2$ charges for each, and cross-validation tests the model on rows it has not seen.",
    ),
    Section(
        "valley",
        row(
            card("valley_floor", grow=0.75),
            card("bowl", grow=1.25),
            card("valley_slider", column("valley_numbers"), "valley_curvature"),
            height=23,
        ),
        "When predictors move together",
        "The sum of squared residuals $S(b)$ is a bowl over the two slopes. Correlate the predictors and it becomes a "
        "valley: many pairs of slopes fit almost equally well, so standard errors grow by the root of the variance "
        "inflation factor, VIF. This always uses the generated example, with x1 and x2.",
    ),
    Section(
        "mix",
        row(card("mix_cloud"), card("mix_curve"), card("nudge1", "nudge2", "mix_button", "mix_numbers"), height=23),
        "Can you beat least squares?",
        "Mix the predictors your own way, and try to raise the correlation of $y$ with your $\\hat{y}$. Doubling or "
        "halving every slope ties with least squares, but nothing beats it. The best correlation, squared, is $R^2$.",
    ),
    Section(
        "terms",
        column(card("all_terms", grow=0), card("f_test", grow=0)),
        "Every coefficient, and the F-test",
        "Each $t$ is an estimate over its standard error, SE, and tests that term with all the others kept in. "
        "A category gets a 0/1 term for each level but its first, which is the baseline.",
        collapsed=True,
    ),
    Section(
        "algebra",
        column(
            row(card("step_data"), card("step_products"), grow=0),
            row(card("step_solve", grow=2), card("step_fitted", grow=2), card("step_check"), grow=0),
        ),
        "The algebra, step by step",
        "Matrices say it once for any number of predictors. A prime, as in $X'$, swaps rows and columns.",
        collapsed=True,
    ),
    Section(
        "curvature",
        column(row(card("gradient"), card("hessian"), grow=0), card("covariances", grow=0)),
        "Why this is the minimum",
        "$S(b) = e'e$ is the sum of squared residuals. Its first derivatives are the gradient, and its second the "
        "Hessian.",
        collapsed=True,
    ),
    Section(
        "errors",
        row(
            card("error_bars"),
            card("error_bell"),
            card("error_controls", "error_formula", "error_table", "error_verdict"),
            height=22,
        ),
        "Errors you never see",
        "Nature makes $y = X\\beta + ε$. We see only the residuals $e$, which are close to the errors $ε$ but not "
        "the same. This always uses the generated example, where $\\beta$ is known.",
        collapsed=True,
    ),
    Section(
        "checks",
        row(
            card("check_fitted", column("fitted_note", height=4)),
            card("check_quantiles", column("quantiles_note", height=4)),
            card("check_influence", column("influence_note", height=4)),
            height=26,
        ),
        "Check the model",
        "The tests assume a linear mean and independent, roughly normal errors of equal spread. Leverage says how "
        "unusual a row’s predictors are; Cook’s distance, how far the fit would move without that row.",
        collapsed=True,
    ),
)
