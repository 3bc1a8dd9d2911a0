"""A table of real data as numpy columns, and the points that a selection of its columns gives."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..stats.arrays import Floats, Indices
from ..stats.categorical import Categorical
from ..strings import pluralize, quote_text
from .cache import LRUCache
from .column import DataColumn, validate_range
from .default_columns import is_identifier, rank_column, select_default_pair
from .metadata import BuiltinMetadata
from .point_model import PointModel, create_point_model
from .selection import TRANSFORMS, ColumnSelection

__all__ = ["MAX_GROUPS", "TRANSFORMS", "ColumnSelection", "DataColumn", "Dataset", "SelectedPoints", "Variable"]

MAX_GROUPS = 8
_MISSING_GROUP_NAME = "(missing)"
_MAX_LISTED_ROWS = 6
_DERIVED_BYTES_PER_ROW = 120  # an allowance for the cached arrays that rendering derives from the columns


class Variable(NamedTuple):
    """The name and unit of a plotted column, after its transform."""

    name: str
    unit: str = ""
    is_date: bool = False

    @property
    def label(self) -> str:
        """The axis label, such as "mass (kg)"."""
        return f"{self.name} ({self.unit})" if self.unit else self.name


class SelectedPoints(NamedTuple):
    """The result of a `ColumnSelection`."""

    point_model: PointModel
    x_variable: Variable
    y_variable: Variable
    missing_count: int = 0
    """The number of rows excluded for a missing x or y."""
    notes: tuple[str, ...] = ()
    """One sentence for each transform that excluded rows."""


class Dataset:
    """An immutable table.

    `columns` have distinct names and `row_count` rows each. `fingerprint` distinguishes datasets in a link without
    revealing their content. `metadata` is set for built-in datasets. `is_typed` marks a table typed into the grid,
    whose columns are x, y and an optional group.
    """

    def __init__(
        self,
        title: str,
        columns: Iterable[DataColumn],
        row_count: int,
        fingerprint: str,
        *,
        metadata: BuiltinMetadata | None = None,
        is_typed: bool = False,
    ) -> None:
        self.title = title
        self.columns: Mapping[str, DataColumn] = {column.name: column for column in columns}
        self.row_count = row_count
        self.fingerprint = fingerprint
        self.metadata = metadata
        self.is_typed = is_typed
        # Built-in datasets are small and shared by all sessions; an upload may have a million rows.
        self.cache = LRUCache(16 if metadata else 3)

    @cached_property
    def numeric_names(self) -> tuple[str, ...]:
        """The names of the number and date columns, which can be x or y."""
        return tuple(name for name, column in self.columns.items() if column.kind != "text")

    @cached_property
    def groupable_names(self) -> tuple[str, ...]:
        """The names of the columns with 2 to `MAX_GROUPS` distinct values."""
        return tuple(
            name
            for name, column in self.columns.items()
            if (groups := column.to_categorical(MAX_GROUPS)) is not None and len(groups.levels) >= 2
        )

    @cached_property
    def size_bytes(self) -> int:
        """The memory held by the columns, plus an allowance for `cache`."""
        return sum(column.size_bytes for column in self.columns.values()) + _DERIVED_BYTES_PER_ROW * self.row_count

    @cached_property
    def default_columns(self) -> ColumnSelection:
        """The initial selection. Raises `InputError` if fewer than two columns hold numbers or dates."""
        if self.metadata:
            return ColumnSelection(self.metadata.x, self.metadata.y, group=self.metadata.group)
        x, y = select_default_pair(self.columns, self.is_typed)
        group = list(self.columns)[2] if self.is_typed and len(self.columns) > 2 else ""
        return ColumnSelection(x, y, group=group if group not in ("", x, y) and group in self.groupable_names else "")

    def get_variable(self, name: str) -> Variable:
        """Return the untransformed `Variable` of the column `name`. Raises `InputError` if there is none."""
        column = self._get_column(name)
        return Variable(name, column.unit, column.kind == "date")

    def get_numbers(self, name: str) -> Floats:
        """Return the column `name` as a read-only array of shape (row_count,): NaN for missing, dates as days.

        Raises `InputError` if `name` is not in `numeric_names`, or the values are too large or too small.
        """
        values = self._get_numeric_column(name).numbers
        validate_range(name, values)
        return values

    def get_categorical(self, name: str) -> Categorical | None:
        """Return the column `name`, of any kind, with sorted text levels, or None above `MAX_LEVELS` levels.

        Raises `InputError` if there is no such column.
        """
        return self._get_column(name).to_categorical()

    def is_identifier(self, name: str) -> bool:
        """Return whether the column `name` is a row counter or an id. Raises `InputError` if there is none."""
        return is_identifier(self.columns, self._get_column(name).name)

    def rank_column(self, name: str) -> int:
        """Return 0 to 4; lower is more likely a measurement. Raises `InputError` if there is no column `name`."""
        return rank_column(self.columns, self._get_column(name).name)

    def get_points(self, selection: ColumnSelection) -> SelectedPoints:
        """Return the transformed points of the rows that have both x and y. The result is cached.

        Raises `InputError` if a column is absent or of the wrong kind, fewer than two rows remain, or the
        transformed values are too large or too small.
        """
        return self.cache.get_or_create(selection, lambda: self._create_points(selection))

    def _get_column(self, name: str) -> DataColumn:
        if name not in self.columns:
            raise InputError(f"These data have no column called {quote_text(name)}.")
        return self.columns[name]

    def _get_numeric_column(self, name: str) -> DataColumn:
        if name not in self.numeric_names:
            raise InputError(f"These data have no column of numbers called {quote_text(name)}.")
        return self.columns[name]

    def _create_points(self, selection: ColumnSelection) -> SelectedPoints:
        x_column, y_column = self._get_numeric_column(selection.x), self._get_numeric_column(selection.y)
        x_variable = self._get_transformed_variable(selection.x, selection.x_as)
        y_variable = self._get_transformed_variable(selection.y, selection.y_as)

        is_included = np.isfinite(x_column.numbers) & np.isfinite(y_column.numbers)
        missing_count = self.row_count - int(np.count_nonzero(is_included))
        notes = []
        for column, transform in ((x_column, selection.x_as), (y_column, selection.y_as)):
            if transform == "none":
                continue
            is_outside_domain = is_included & (column.numbers <= 0 if transform == "log" else column.numbers < 0)
            if is_outside_domain.any():
                notes.append(_format_transform_note(column.name, transform, np.flatnonzero(is_outside_domain)))
                is_included &= ~is_outside_domain
        rows = np.flatnonzero(is_included)
        if len(rows) < 2:
            message = f"Fewer than two rows have both {quote_text(selection.x)} and {quote_text(selection.y)}."
            raise InputError(" ".join([message, *notes]))

        x = _apply_transform(x_column.numbers[rows], selection.x_as)
        y = _apply_transform(y_column.numbers[rows], selection.y_as)
        validate_range(x_variable.name, x)
        validate_range(y_variable.name, y)
        group_codes, group_names = self._encode_groups(selection.group, rows) if selection.group else (None, ())
        point_model = create_point_model(x, y, group_codes, group_names, rows)
        return SelectedPoints(point_model, x_variable, y_variable, missing_count, tuple(notes))

    def _get_transformed_variable(self, name: str, transform: str) -> Variable:
        variable = self.get_variable(name)
        if transform == "none":
            return variable
        if variable.is_date:
            raise InputError(f"{quote_text(name)} holds dates, which have no {TRANSFORMS[transform]}.")
        return Variable(f"{transform}({name})")

    def _encode_groups(self, name: str, rows: Indices) -> tuple[Indices, tuple[str, ...]]:
        """Return the codes and names of the groups that occur in `rows`. Missing values form the last group."""
        if name not in self.groupable_names or (groups := self.get_categorical(name)) is None:
            raise InputError(
                f"Colouring needs a column with 2 to {MAX_GROUPS} values, and {quote_text(name)} is not one."
            )
        names = (*groups.levels, _MISSING_GROUP_NAME)
        codes = groups.codes[rows] % len(names)  # Maps the missing code, -1, to the last name.
        is_used = np.bincount(codes, minlength=len(names)) > 0
        new_codes = np.cumsum(is_used, dtype=np.intp) - 1
        return new_codes[codes], tuple(str(names[code]) for code in np.flatnonzero(is_used))


def _apply_transform(values: Floats, transform: str) -> Floats:
    return np.log(values) if transform == "log" else np.sqrt(values) if transform == "sqrt" else values


def _format_transform_note(name: str, transform: str, rows: Indices) -> str:
    row_list = ", ".join(str(row + 1) for row in rows[:_MAX_LISTED_ROWS])
    if len(rows) > _MAX_LISTED_ROWS:
        row_list += f" and {len(rows) - _MAX_LISTED_ROWS:,} more"
    cause = "zero or negative" if transform == "log" else "negative"
    return (
        f"Left out, as {quote_text(name)} is {cause} and has no {TRANSFORMS[transform]}: "
        f"{pluralize('row', len(rows))} {row_list}."
    )
