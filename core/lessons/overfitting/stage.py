"""The first screen: one fit, and its training and test error at every degree."""

from numpy.polynomial.legendre import legval

from ...components.toolbar import create_seed_controls
from ...framework.controls import Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_markers, create_path, create_segments
from ...framework.numbers import Readout, format_comparison, format_count
from ...framework.palette import EXPLAINED, INK, MUTED, RESIDUAL, apply_opacity
from ...framework.phrases import Content
from ...framework.scene import Context, Items, Section
from ...framework.text import Text, create_text
from ...stats.arrays import Floats
from .marks import (
    CURVE_AXES,
    DEGREES,
    ERROR_AXES,
    MSE_SCALE,
    TEST_COLOUR,
    TRUE_CURVE,
    create_degree_highlight,
    create_overflow_label,
    format_mse,
)
from .simulation import (
    X_GRID,
    compute_coefficients,
    evaluate_on_grid,
    generate_test_points,
    generate_training_points,
    get_models,
)
from .state import MAX_DEGREE, OverfittingState, create_sliders

_RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE = 0.1, 5e-4  # of a test MSE that counts as close to the minimum
_MODEL = (
    '<p class="headline"><span class="explained">degree @degree</span>'
    "<span>@coefficient_count coefficients for @n points</span></p>"
)
_SCORES = (
    '<p class="headline"><span class="residual">training MSE = @training_mse</span>'
    '<span class="group2">test MSE = @test_mse</span></p>'
)
_NOTE = '<p class="group2">@noise_note</p>'
_VERDICT = f"<p><b>@verdict</b> @explanation Test error is lowest at degree @best_degree.</p>{_NOTE}"
_CONCEALED_VERDICT = f'<p class="muted">The other degrees and the verdict appear with the answer.</p>{_NOTE}'


def render_stage(context: Context[OverfittingState]) -> Items:
    state = context.state
    models, index = get_models(state, 1), state.degree - 1
    training_mse, test_mse = (
        models.compute_training_mse(state.noise)[0, 1:],
        models.compute_test_mse(state.noise)[0, 1:],
    )
    # The note on chance compares the test MSE with σ², so the two must read differently.
    test_readout, noise_variance = format_comparison(test_mse[index], state.noise**2, scale=MSE_SCALE, min_digits=2)
    training_readout = format_mse(training_mse[index])
    degree, n = format_count(state.degree), format_count(state.n)
    description = (
        t"A curve of degree {degree} fitted to {n} points. "
        t"Its MSE is {training_readout} on them, and {test_readout} on the test points."
    )
    return {
        "tools": Controls(create_seed_controls(state)),
        "sliders": Controls(create_sliders(state)),
        "model": create_text(_MODEL, degree=degree, coefficient_count=format_count(state.degree + 1), n=n),
        "fit": _create_fit_plot(state, description),
        "scores": create_text(_SCORES, training_mse=training_readout, test_mse=test_readout),
        "errors": _create_error_plot(state, training_mse, test_mse),
        "verdict": _create_verdict(state, test_mse, noise_variance),
    }


def _create_fit_plot(state: OverfittingState, description: Content) -> Figure:
    (x, y), coefficients = generate_training_points(state), compute_coefficients(state)
    marks = [
        create_markers(*generate_test_points(state), apply_opacity(TEST_COLOUR, 0.5), "test points", 6.5, "square"),
        create_segments(x, y, y - legval(x, coefficients), RESIDUAL),
        TRUE_CURVE,
        create_path(X_GRID, evaluate_on_grid(coefficients), EXPLAINED, "fit", 3.5),
        create_markers(x, y, INK, "training points"),
    ]
    return create_figure("", description, *CURVE_AXES, marks)


def _get_visible_degrees(state: OverfittingState) -> slice:
    """Return the slice of DEGREES to draw. The other degrees would answer an open question."""
    return slice(state.degree - 1, state.degree) if state.is_question_open else slice(None)


def _find_best_degree(test_mse: Floats) -> int:
    return int(test_mse.argmin()) + 1


def _create_error_plot(state: OverfittingState, training_mse: Floats, test_mse: Floats) -> Figure:
    visible = _get_visible_degrees(state)
    degrees, training, test = DEGREES[visible], training_mse[visible], test_mse[visible]
    marks = [
        create_degree_highlight(state.degree, 0.35),
        create_path([0, MAX_DEGREE + 1], [state.noise**2] * 2, MUTED, "noise alone, σ²", 1.5, "dash"),
        create_path(degrees, training, RESIDUAL),
        create_markers(degrees, training, RESIDUAL, "training", 9),
        create_path(degrees, test, TEST_COLOUR),
        create_markers(degrees, test, TEST_COLOUR, "test", 9, "square"),
        create_overflow_label(degrees, test),
    ]
    if state.is_question_open:
        description = t"Training and test MSE at degree {format_count(state.degree)} only."
        return create_figure("", description, *ERROR_AXES, marks)
    best_degree = _find_best_degree(test)
    marks.append(create_labels([best_degree], [test.min() + 0.01], ["lowest"], TEST_COLOUR, "top center", 14))
    description = (
        t"Training MSE falls from {format_mse(training[0])} to {format_mse(training[-1])} as the degree rises. "
        t"Test MSE is lowest at degree {format_count(best_degree)}, and ends at {format_mse(test[-1])}."
    )
    return create_figure("", description, *ERROR_AXES, marks)


def _classify_fit(test_mse: Floats, degree: int) -> tuple[str, str]:
    """Return the verdict on `degree` and its explanation."""
    excess = test_mse[degree - 1] - (1 + _RELATIVE_TOLERANCE) * test_mse.min()
    if excess <= 0:
        return "About right.", "No degree does much better on new points."
    if excess <= _ABSOLUTE_TOLERANCE:
        return "About right.", "Little error is left for another degree to remove."
    if degree < _find_best_degree(test_mse):
        return "Too stiff.", "A higher degree does better on new points."
    return "Overfitted.", "It chases the noise: closer to its own points, further from new ones."


def _describe_low_test_mse(state: OverfittingState, test_mse: Floats, noise_variance: Readout) -> Content:
    """Return a note if a displayed test MSE is below `noise_variance`, the lower bound of its expected value."""
    if test_mse[state.degree - 1] < noise_variance.value:
        return t"Test MSE is below σ² = {noise_variance} by chance: on average, no fit beats it."
    if test_mse[_get_visible_degrees(state)].min() < noise_variance.value:
        return "Where test MSE dips below σ², it does so by chance."
    return ""


def _create_verdict(state: OverfittingState, test_mse: Floats, noise_variance: Readout) -> Text:
    note = _describe_low_test_mse(state, test_mse, noise_variance)
    if state.is_question_open:
        return create_text(_CONCEALED_VERDICT, noise_note=note)
    verdict, explanation = _classify_fit(test_mse, state.degree)
    best_degree = format_count(_find_best_degree(test_mse))
    return create_text(_VERDICT, verdict=verdict, explanation=explanation, best_degree=best_degree, noise_note=note)


_CARDS = create_row(
    create_card("model", "fit", grow=1.15), create_card("scores", "errors", create_column("verdict", height=4))
)
SECTION = Section("stage", render_stage, create_column("sliders", _CARDS))
