"""The first section: the total, explained and residual squares of all points."""

from ...components.charts import create_sums_bar
from ...components.readouts import format_correlation
from ...components.sample import get_sample
from ...components.sample_marks import create_decisive_row_marks, create_fitted_line, create_mean_line
from ...components.sliders import create_correlation_slider, create_noise_slider, create_size_slider
from ...components.squares import create_square_figure, create_squares, get_centred_points
from ...framework.controls import Controls
from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import format_count
from ...framework.palette import EXPLAINED, RESIDUAL, TOTAL
from ...framework.scene import Context, Item, Items, Section
from ...framework.text import ROUNDED_MARK, create_text
from .state import RSquaredState
from .sums import get_formatted_sums

_ASPECT_RATIO = 1.25
_SLIDERS = (create_correlation_slider, create_noise_slider, create_size_slider)

# Every heading reserves the strip of the mark, so that the three plots have the same scale.
_HEADINGS = {
    "total": f'<p class="headline total">[SST] [total]<span>@ss_total</span>{ROUNDED_MARK}</p>',
    "explained": f'<p class="headline explained">= [SSE] [explained]<span>@ss_explained</span>{ROUNDED_MARK}</p>',
    "residual": f'<p class="headline residual">+ [SSR] [residual]<span>@ss_residual</span>{ROUNDED_MARK}</p>',
}
_R_SQUARED = (
    r"$$R^2 = \frac{\class{explained}{\text{[SSE] [explained]}}}{\class{total}{\text{[SST] [total]}}}"
    r" = \frac{\class{explained}{@share_explained}}{\class{total}{@share_total}} = @r_squared$$"
)


def render_stage(context: Context[RSquaredState]) -> Items:
    sample, points, names = get_sample(context), get_centred_points(context), context.state.sum_names
    model, sums = sample.model, get_formatted_sums(context)
    explained = model.slope * points.dx
    mean_line, fitted_line = create_mean_line(sample), create_fitted_line(sample, "line")
    panels = (  # the arguments of create_squares, then the other marks
        (sample.y, points.dy, TOTAL, "point to mean", [mean_line]),
        (sample.centre[1] + explained, explained, EXPLAINED, "line to mean", [mean_line | {"name": ""}, fitted_line]),
        (sample.y, model.residuals, RESIDUAL, "point to line", [fitted_line, *create_decisive_row_marks(sample)]),
    )
    items: dict[str, Item] = {}
    for (part, heading), ss, panel in zip(_HEADINGS.items(), (sums.total, *sums.terms), panels, strict=True):
        ends, deviations, colour, name, other_marks = panel
        marks = [*create_squares(sample, ends, deviations, colour, name, _ASPECT_RATIO), *other_marks]
        description = t"Squares on the gaps from {name}. Over all {format_count(sample.n)} points they add up to {ss}."
        mark = sums.mark if part == "residual" else ""
        items[f"{part}_head"] = create_text(names.substitute(heading), rounded=mark, **{f"ss_{part}": ss})
        items[f"{part}_plot"] = create_square_figure(sample, description, marks, _ASPECT_RATIO)
    return items | {
        "sliders": Controls([create_slider(context) for create_slider in _SLIDERS]),
        "share": create_text(
            names.substitute(_R_SQUARED),
            share_explained=sums.terms[0],
            share_total=sums.total,
            r_squared=format_correlation(model)[1],
        ),
        "bar": create_sums_bar(sample, names, sums),
    }


SECTION = Section(
    "stage",
    render_stage,
    create_column(
        "sliders",
        create_row(*(create_card(f"{part}_head", f"{part}_plot") for part in _HEADINGS)),
        create_row(
            create_column("share", style="centred"),
            create_column(create_row("bar", height=3.6), grow=2.05),
            grow=0,
            style="card",
        ),
    ),
)
