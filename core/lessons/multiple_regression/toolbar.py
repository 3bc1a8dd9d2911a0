"""The toolbar, the status line and s, and the markings that tell the generated example from the selected data."""

from msgspec.structs import replace

from ...components.autocorrelation import AUTOCORRELATION_WARNING
from ...components.sample import get_sample
from ...components.status import create_residual_sd_summary, create_status, describe_decisive_row, describe_missing_rows
from ...components.toolbar import create_column_choice, create_data_controls, create_seed_controls
from ...data.dataset import Dataset
from ...data.generator import MAX_POINTS
from ...framework.controls import Choice, Controls, Option
from ...framework.numbers import format_count
from ...framework.phrases import Content, abbreviate_names, join_content
from ...framework.scene import Item, Items
from ...framework.text import Text, create_text
from ...strings import join_quoted
from .coefficients import format_coefficient_value
from .example import EXAMPLE_DESCRIPTION
from .labels import get_column_label, get_response_unit, get_term_label
from .selection import LessonContext, get_fitted_dataset, get_replaced_dataset, get_study
from .study import Study


def render_toolbar(context: LessonContext) -> Items:
    """Return the common items without x, Shape and Sampling, which change nothing in this lesson."""
    dataset, study = get_fitted_dataset(context), get_study(context)
    if not dataset:
        return {"data": _create_example_controls(context), "status": _create_example_status(context)}
    items: dict[str, Item] = {
        "data": create_data_controls(context, create_column_choice(dataset, "y", study.y_name)),
        "status": _create_dataset_status(context, dataset),
    }
    if study.fit:
        items["summary"] = create_residual_sd_summary(study.fit, get_response_unit(study))
    return items


def _create_example_controls(context: LessonContext) -> Controls:
    controls = create_data_controls(context, *create_seed_controls(context.state))
    if not (dataset := get_replaced_dataset(context)):
        return controls
    choice, *others = controls.controls
    assert isinstance(choice, Choice), "the first data control selects the dataset"
    selected = Option(choice.value, f"Generated, not {dataset.title}")
    options = [selected if option.value == choice.value else option for option in choice.options]
    return Controls([replace(choice, options=options), *others])


def _describe_absent_predictors(context: LessonContext) -> str:
    absent = [name for name in context.state.predictors if name not in get_study(context).predictors]
    return f"Not a predictor in these data: {join_quoted(absent)}." if absent else ""


def _create_example_status(context: LessonContext) -> Text:
    description = join_content(" ", [_describe_absent_predictors(context), EXAMPLE_DESCRIPTION])
    if dataset := get_replaced_dataset(context):
        return create_status(description, t"This is not “{dataset.title}”, which has only one predictor.", "Generated")
    return create_status(description)


def _create_dataset_status(context: LessonContext, dataset: Dataset) -> Text:
    state, study = context.state, get_study(context)
    title = abbreviate_names((dataset.title,), 40)[dataset.title]
    notes: list[Content] = [
        t"{title}: predicting {get_column_label(study, study.y_name, 28)}.",
        _describe_absent_predictors(context),
    ]
    if get_sample(context).kind == "altered" or (state.x_as, state.y_as) != ("none", "none"):
        notes.append("These are the original values: what-ifs, edits and transforms do not apply here.")
    notes.append(describe_missing_rows(study.fit.left_out if study.fit else 0))
    if study.fit and study.fit.n > MAX_POINTS:
        notes.append(t"Drawing {format_count(MAX_POINTS)} points; numbers use all {format_count(study.fit.n)}.")
    return create_status(join_content(" ", notes), "" if state.is_question_open else _create_warning(study))


def _create_warning(study: Study) -> Content:
    if not (row := study.decisive_row):
        return AUTOCORRELATION_WARNING if study.has_autocorrelation else ""
    term = study.terms[row.term_index - 1]
    subject = t"the {'slope' if term.level is None else 'coefficient'} of {get_term_label(study, term)}"
    slope = format_coefficient_value(study, row.slope_without)
    return describe_decisive_row(row.index + 1, slope, row.p_without, subject, "unique fit")


def get_example_title(context: LessonContext) -> str:
    """Return the title of a figure that always shows the example. It is empty unless a dataset is selected."""
    return "Generated example" if get_sample(context).dataset else ""


def create_example_badge(context: LessonContext) -> Text:
    """Return the marking for the numbers of a section that always uses the example."""
    if not get_sample(context).dataset:
        return create_text("")
    return create_text(
        '<p><b class="badge">@badge</b> <b class="residual">Not the chosen data</b></p>', badge="Generated"
    )
