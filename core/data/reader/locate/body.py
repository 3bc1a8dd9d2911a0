"""The rows below the header, and the verdict on each row of the grid."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..grid import Grid
from ..records import Exclusion, Indices, Mask, RowWarning
from ..syntax.column import CellColumn, preparse_columns
from ..syntax.signature import TEXT, VALUE, Profile
from .header import Header

EXCLUSIONS = (None, *Exclusion)  # indexed by the codes in `Body.codes`


class Body:
    """Row indices refer to the grid. `columns` start at row `start`."""

    def __init__(self, grid: Grid, header: Header, profile: Profile) -> None:
        self.grid, self.header, self.profile = grid, header, profile
        self.start = header.rows.stop
        self.columns = [CellColumn(cells) for cells in grid.cells.slice(self.start).columns]
        preparse_columns(self.columns)
        self._all_rows = np.arange(self.start, grid.height)
        self.codes = np.zeros(grid.height, np.uint8)  # 0 for data
        self.warnings = dict(header.warnings)
        self.units = [""] * grid.width

    def exclude(self, indices: Indices | Iterable[int], reason: Exclusion) -> None:
        """Exclude the rows at `indices`. A row keeps the first reason that it is given."""
        rows = indices if isinstance(indices, np.ndarray) else np.fromiter(indices, np.intp)
        self.codes[rows[self.codes[rows] == 0]] = EXCLUSIONS.index(reason)

    def get_exclusion(self, index: int) -> Exclusion | None:
        return EXCLUSIONS[int(self.codes[index])]

    def create_exclusion_mask(self, reason: Exclusion) -> Mask:
        mask: Mask = self.codes == EXCLUSIONS.index(reason)
        return mask

    def get_data_rows(self) -> Indices:
        if not self.codes[self.start :].any():
            return self._all_rows
        return np.flatnonzero(self.codes == 0)

    @cached_property
    def has_value(self) -> Mask:
        """Per grid row, whether a value column holds a value."""
        mask = np.zeros(self.grid.height, bool)
        for column_index in self.profile.value_columns:
            mask[self.start :] |= self.columns[column_index].create_class_mask(VALUE)
            if mask[self.start :].all():
                break
        return mask

    @cached_property
    def has_text_key(self) -> Mask:
        """Per grid row, whether the first column is a value column but holds text."""
        mask = np.zeros(self.grid.height, bool)
        if self.profile.key_column in self.profile.value_columns:
            mask[self.start :] = self.columns[self.profile.key_column].create_class_mask(TEXT)
        return mask

    def warn(self, indices: Iterable[int], warning: RowWarning) -> None:
        for index in indices:
            self.warnings.setdefault(index, warning)
