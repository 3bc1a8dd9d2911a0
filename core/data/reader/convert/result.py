"""A column after conversion."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..options import Kind, Question
from ..records import CellReason, Indices, Mask


@dataclass
class TypedColumn:
    kind: Kind
    values: Any  # a numpy array of numbers or dates, or pyarrow strings
    decimal: str | None = None
    date_order: str | None = None
    unit: str = ""
    question: Question | None = None
    notes: list[str] = field(default_factory=list)
    cell_reasons: dict[CellReason, Indices] = field(default_factory=dict)  # indices into `values`

    def record(self, reason: CellReason, cells: Mask) -> None:
        """Give `reason` to the `cells` that are True."""
        self.add_indices(reason, np.flatnonzero(cells))

    def add_indices(self, reason: CellReason, indices: Indices) -> None:
        if len(indices):
            previous = self.cell_reasons.get(reason)
            self.cell_reasons[reason] = indices if previous is None else np.union1d(previous, indices)
