"""The download of a Sample, and the Python source that reads it."""

from textwrap import dedent

import numpy as np

from ..data.table import Table, TableColumn, convert_to_table_column, create_table, escape_csv_name
from ..framework.scene import Context
from ..stats.categorical import Categorical
from .sample import Sample, get_sample
from .state import SampleState


def create_sample_table(context: Context[SampleState]) -> Table:
    """Return x, y, the group, the fitted values and the residuals. Altered data are marked in every row."""
    sample = get_sample(context)
    columns: list[tuple[str, TableColumn]] = [
        (sample.x_variable.name, convert_to_table_column(sample.x, sample.x_variable)),
        (sample.y_variable.name, convert_to_table_column(sample.y, sample.y_variable)),
    ]
    if (codes := sample.point_model.group_codes) is not None:
        columns.append((context.state.group or "group", Categorical(codes, sample.point_model.group_names)))
    if sample.has_line:
        columns += [("fitted", sample.model.fitted), ("residual", sample.model.residuals)]
    if sample.kind == "altered":
        columns.append(("note", Categorical(np.zeros(sample.n, np.intp), ("altered data",))))
    return create_table(columns)


def format_column_access(name: str, is_date: bool = False) -> str:
    """Return the expression that reads the column `name` from `data`. repr keeps any name a string literal."""
    expression = f"data[{escape_csv_name(name)!r}]"
    if is_date:
        return f'(pd.to_datetime({expression}, format="ISO8601") - pd.Timestamp(0)) / pd.Timedelta(days=1)'
    return expression


def build_program(imports: str, *blocks: str) -> str:
    """Return `imports`, the statement that reads data.csv, and `blocks` of code, each dedented."""
    statements = {"import pandas as pd", *dedent(imports).strip().splitlines()}
    header = "\n".join(sorted(statements, key=lambda line: (line.startswith("from"), line)))
    return "\n\n".join([header, 'data = pd.read_csv("data.csv")', *(dedent(block).strip() for block in blocks)]) + "\n"


def build_sample_program(sample: Sample, imports: str, body: str) -> str:
    """Return a program whose `body` finds the sample in the variables `x` and `y`."""
    x, y = sample.x_variable, sample.y_variable
    y_name = y.name + "_" * (x.name == y.name)
    assignments = f"x = {format_column_access(x.name, x.is_date)}\ny = {format_column_access(y_name, y.is_date)}"
    return build_program(imports, assignments, body)
