"""The points on screen: the selected data, after the sliders and edits."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..data.dataset import Dataset, SelectedPoints, Variable
from ..data.edits import apply_edits
from ..data.generator import MAX_POINTS, generate_points
from ..data.point_model import PointModel, compute_correlation
from ..data.sampling import find_extreme_rows, select_rows
from ..data.selection import ColumnSelection
from ..errors import InputError
from ..framework.axes import Axis, Range, create_axis, pad_range
from ..framework.phrases import Abbreviation, abbreviate_names, get_plain_text
from ..framework.scene import Context, cache_per_context
from ..stats.arrays import Floats, Indices
from ..stats.fit import Fit, fit
from ..stats.influence import DecisiveRow, find_decisive_row
from ..stats.moments import mean
from .selection import get_dataset
from .state import SampleState

type SampleKind = Literal["exact", "random", "real", "altered"]

CONSTANT_X, CONSTANT_Y = "all x are equal", "all y are equal"
_MIN_VIEW_FRACTION = 1e-9  # of the default axis range


class Sample:
    """Raises InputError if the fields of `state` are inconsistent, or its dataset is missing."""

    def __init__(self, state: SampleState, upload: Dataset | None) -> None:
        self._state = state
        self.dataset = get_dataset(state, upload)
        if self.dataset:
            default = self.dataset.default_columns
            x, y = state.x or default.x, state.y or default.y
            self.selection = ColumnSelection(x, y, state.x_as, state.y_as, state.group)
            self.points = self.dataset.get_points(self.selection)
        else:
            self.selection = ColumnSelection("x", "y")
            is_exact = state.sampling == "exact"
            generated = generate_points(state.n, state.seed, state.shape, is_exact, state.mean_x, state.mean_y)
            self.points = SelectedPoints(generated, Variable("x"), Variable("y"))
        self.original: PointModel = self.points.point_model
        """The points before any edit."""
        self.x_variable, self.y_variable = self.points.x_variable, self.points.y_variable
        self.is_editable = len(self.original.x) <= MAX_POINTS
        if state.edits and not self.is_editable:
            raise InputError(f"Points can be edited in data of up to {MAX_POINTS:,} rows.")
        self.point_model = apply_edits(self.original, state.edits)
        self.x, self.n = self.point_model.x, len(self.point_model.x)
        self.has_line = bool(self.point_model.sd_x)

        # Typical magnitudes, which are constant during a drag. Pass them to the number formats as `scale`.
        self.x_scale = self.original.sd_x or 1.0
        self.y_scale = self.original.sd_y or 1.0
        self.slope_scale = self.y_scale / self.x_scale
        self.ss_scale = (self.n - 1) * self.y_scale * self.y_scale

        self.slope = self.point_model.slope if state.slope is None else state.slope
        self.noise = self.point_model.noise if state.noise is None else state.noise
        is_moved = (self.slope, self.noise) != (self.point_model.slope, self.point_model.noise)
        self.kind: SampleKind = "real" if self.dataset else "exact" if state.sampling == "exact" else "random"
        """The kind "altered" stands for edited points, and for real data after a slider has moved."""
        if state.edits or (self.dataset and is_moved):
            self.kind = "altered"
        if self.n == 2 and self.kind != "random":
            self.noise = 0.0
        self._validate_ranges()

    def _validate_ranges(self) -> None:
        state = self._state
        if self.compute_reach(state.slope or 0, state.noise or 0) > 1.1 * state.reach:
            raise InputError("“slope” or “noise” lies beyond the end of its slider.")
        for name, (low, high), (default_low, default_high) in zip("xy", self.view, self._default_view, strict=True):
            if not high - low > _MIN_VIEW_FRACTION * (default_high - default_low):
                raise InputError(
                    f"“view” gives the {name} axis as {low!r} to {high!r}. It must run from low to high, "
                    "and be wide enough to show the data."
                )

    def compute_reach(self, slope: float, noise: float) -> float:
        """Return the slider range, in standard deviations, that holds `slope` and `noise`."""
        return max(abs(slope) / self.slope_scale, noise / self.y_scale)

    @property
    def is_constructed(self) -> bool:
        """True for Anscombe's sets, whose points were chosen to give one line and one r."""
        return self._state.data.startswith("anscombe")

    @property
    def allows_inference(self) -> bool:
        """A sample constructed to have its r says nothing about chance, so it gets no p-value or interval."""
        return self.kind in ("random", "real") and not self.is_constructed

    @property
    def shape(self) -> str:
        return self._state.shape if self.kind in ("exact", "random") else "line"

    @property
    def has_linear_mean(self) -> bool:
        """False where the shape adds to y, so that the sliders describe only the underlying cloud."""
        return self.shape in ("line", "fan")

    @property
    def correlation(self) -> float:
        """The value of the Correlation slider: that of the population or underlying cloud, where there is one."""
        return compute_correlation(self.slope, self.noise, self.point_model.sd_x)

    @cached_property
    def y(self) -> Floats:
        return self.point_model.compute_y(self.slope, self.noise)

    @cached_property
    def model(self) -> Fit:
        """Raises InputError unless `has_line`."""
        if self.kind == "real":  # may have a million rows, and is the same in every frame
            return self.original.cache.get_or_create("model", lambda: fit(self.x, self.y))
        return fit(self.x, self.y)

    @cached_property
    def centre(self) -> tuple[float, float]:
        """(x̄, ȳ)."""
        return self.point_model.cache.get_or_create("mean_x", lambda: mean(self.x)), mean(self.y)

    @property
    def x_extent(self) -> Range:
        return self.point_model.cache.get_or_create("x_extent", lambda: (float(self.x.min()), float(self.x.max())))

    @property
    def decisive_row(self) -> DecisiveRow | None:
        """The point of real data that determines the fit on its own, if there is one."""
        if self.kind != "real" or not self.has_line:
            return None
        return self.original.cache.get_or_create("decisive_row", lambda: find_decisive_row(self.model, self.x, self.y))

    def get_row_number(self, index: int) -> int:
        """Return the table row, from 1, of the unedited point `index`."""
        row_indices = self.point_model.row_indices
        return 1 + int(index if row_indices is None else row_indices[index])

    @property
    def drawn_indices(self) -> Indices | None:
        """The points to draw if there are too many to draw all: the extremes, and a seeded sample of the rest."""
        if self.is_editable:
            return None
        return self.point_model.cache.get_or_create("drawn_indices", self._select_drawn_indices)

    def _select_drawn_indices(self) -> Indices:
        model = self.point_model
        columns = (model.x, model.errors, model.compute_y(model.slope, model.noise))
        return select_rows(self.n, MAX_POINTS, find_extreme_rows(columns, 50))

    def select_drawn[T: np.generic](self, values: NDArray[T]) -> NDArray[T]:
        """Return those of `values`, of shape (n,), that belong to drawn points."""
        return values if self.drawn_indices is None else values[self.drawn_indices]

    def get_point_index(self, drawn_index: int) -> int:
        """Return the index in `x` and `y` of the drawn point `drawn_index`, which is clamped to the valid range."""
        indices = self.drawn_indices
        drawn_index = min(max(drawn_index, 0), (self.n if indices is None else len(indices)) - 1)
        return drawn_index if indices is None else int(indices[drawn_index])

    @cached_property
    def view(self) -> tuple[Range, Range]:
        """The ranges of the x and y axes. No slider or edit changes them."""
        if not self._state.view:
            return self._default_view
        x_low, x_high, y_low, y_high = self._state.view
        return (x_low, x_high), (y_low, y_high)

    @property
    def _default_view(self) -> tuple[Range, Range]:
        model = self.original
        return model.cache.get_or_create("view", lambda: self.compute_view(model, model.slope, model.noise))

    def compute_view(self, point_model: PointModel, slope: float, noise: float) -> tuple[Range, Range]:
        """Return axis ranges that hold `point_model` at `slope` and `noise`, with a margin for drags."""
        y = point_model.compute_y(slope, noise)
        x_low, x_high, y_low, y_high = point_model.x.min(), point_model.x.max(), y.min(), y.max()
        if self.dataset:
            return pad_range(x_low, x_high), pad_range(y_low, y_high, 0.3)
        mean_x, mean_y = self._state.mean_x, self._state.mean_y
        x_radius = 1.9 if self._state.shape in ("curve", "fan") else 3.0
        y_radius = max(3.6, 1.2 * max(y_high - mean_y, mean_y - y_low))
        x_span = pad_range(min(x_low, mean_x - x_radius), max(x_high, mean_x + x_radius), 0.04)
        return x_span, pad_range(mean_y - y_radius, mean_y + y_radius, 0.04)

    def abbreviate_names(self, max_length: int = 28) -> tuple[str | Abbreviation, str | Abbreviation]:
        """Return the names of x and y for a sentence. Truncated names stay distinct."""
        x, y = self.x_variable.name, self.y_variable.name
        labels = abbreviate_names((x, y), max_length)
        return labels[x], labels[y]

    def create_axes(
        self, x_span: Range | None = None, y_span: Range | None = None, max_title_length: int = 40
    ) -> tuple[Axis, Axis]:
        """Return the titled x and y axes, by default over `view`."""
        x_axis, y_axis = (
            create_axis(variable._replace(name=get_plain_text(name)).label, span, is_date=variable.is_date)
            for variable, name, span in zip(
                (self.x_variable, self.y_variable),
                self.abbreviate_names(max_title_length),
                (x_span or self.view[0], y_span or self.view[1]),
                strict=True,
            )
        )
        return x_axis, y_axis


@cache_per_context
def get_sample(context: Context[SampleState]) -> Sample:
    return Sample(context.state, context.upload)
