"""Cards of formulas with matrices of readouts. A large matrix shows its top left corner."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...framework.numbers import Readout, format_number
from ...framework.phrases import Content
from ...framework.text import Text, create_text
from ...stats.arrays import Floats

MAX_MATRIX_SIZE = 5  # rows and columns


class Formula(NamedTuple):
    latex: str
    slots: dict[str, Readout]


def format_matrix(
    values: Floats, scales: Floats | float = 0, digits: int = 3, min_digits: int = 1
) -> list[list[Readout]]:
    """Return the rows of the corner of `values`, a matrix or a column. `scales` is broadcast to its shape."""
    corners = (
        array.reshape(len(values), -1)[:MAX_MATRIX_SIZE, :MAX_MATRIX_SIZE].tolist()
        for array in (values, np.broadcast_to(scales, values.shape))
    )
    return [
        [
            format_number(value, scale, digits, "too large to compute", min_digits=min_digits)
            for value, scale in zip(*rows, strict=True)
        ]
        for rows in zip(*corners, strict=True)
    ]


def create_matrix_formula(
    prefix: str, name: str, rows: Sequence[Sequence[Readout]], shape: tuple[int, int], css_class: str = ""
) -> Formula:
    """Return "`prefix` = matrix" with the slots `name`_i_j. `rows` are the corner of a matrix of `shape`."""
    latex = _create_matrix_latex(name, len(rows), len(rows[0]), shape[0] > len(rows), shape[1] > len(rows[0]))
    slots = {f"{name}_{i}_{j}": readout for i, row in enumerate(rows) for j, readout in enumerate(row)}
    return Formula(rf"{prefix} = \class{{{css_class}}}{{{latex}}}" if css_class else f"{prefix} = {latex}", slots)


@lru_cache(maxsize=256)
def _create_matrix_latex(
    name: str, row_count: int, column_count: int, has_more_rows: bool, has_more_columns: bool
) -> str:
    lines = [
        [f"@{name}_{i}_{j}" for j in range(column_count)] + [r"\cdots"] * has_more_columns for i in range(row_count)
    ]
    lines += [[r"\vdots"] * column_count + [r"\ddots"] * has_more_columns] * has_more_rows
    return r"\begin{bmatrix}" + r" \\ ".join(" & ".join(line) for line in lines) + r"\end{bmatrix}"


def create_formula_card(title: str, explanation: str, *formulas: Formula, **slots: Content) -> Text:
    """Return a heading, a paragraph and `formulas`. `title` and `explanation` are templates that may use `slots`."""
    latex = "".join(f"$${formula.latex}$$" for formula in formulas)
    for formula in formulas:
        slots |= formula.slots
    return create_text(
        f'<h3>{title}</h3><p class="muted">{explanation}</p><div class="formulas">{latex}</div>', **slots
    )
