"""The fitted rows and columns as a table, and the Python source that refits them."""

from typing import NamedTuple

import numpy as np

from ...components.snippets import build_program, format_column_access
from ...data.table import Table, TableColumn, convert_to_table_column, create_table
from ...stats.categorical import Categorical
from .selection import LessonContext, get_replaced_dataset, get_study
from .study import Study

_FIT_SOURCE = """
    X = sm.add_constant(X, has_constant="add")
    model = sm.OLS(y, X).fit(method="qr")
    coefficients, standard_errors = model.params, model.bse
    t_values, p_values, f_value = model.tvalues, model.pvalues, model.fvalue
    r_squared, adjusted_r_squared = model.rsquared, model.rsquared_adj
    residual_sd = model.scale**0.5  # s
    vif = np.diag(np.linalg.inv(X.iloc[:, 1:].corr()))

    influence = model.get_influence()
    leverage, cooks_distance = influence.hat_matrix_diag, influence.cooks_distance[0]
    cv_mse = np.mean((model.resid / (1 - leverage)) ** 2)  # each row predicted from the others

    print(model.summary())
    print(f"{residual_sd=}, {cv_mse=}, {vif=}")
"""


class ExportedColumn(NamedTuple):
    name: str
    values: TableColumn
    is_term: bool = False
    is_date: bool = False


def _collect_columns(study: Study) -> list[ExportedColumn]:
    """Return y first. A category is followed by its 0/1 columns, which fix its baseline.

    Axis columns that are no predictors are included, since a share link packs the columns of the download.
    """
    exported = []
    for name in dict.fromkeys((study.y_name, *study.predictors, *study.axis_names)):
        column, variable, is_predictor = study.get_column(name), study.variables[name], name in study.predictors
        if not isinstance(column, Categorical):
            exported.append(
                ExportedColumn(name, convert_to_table_column(column, variable), is_predictor, variable.is_date)
            )
            continue
        exported.append(ExportedColumn(name, column))
        for code, index in enumerate(study.get_coefficient_indices(name), 1):
            exported.append(ExportedColumn(study.model.names[index], (column.codes == code).astype(np.intp), True))
    if study.fit:
        exported += [ExportedColumn("fitted", study.fit.fitted), ExportedColumn("residual", study.fit.residuals)]
    return exported


def create_download(context: LessonContext) -> Table:
    """Return the table. Every row is marked if the example replaces the selected dataset."""
    study = get_study(context)
    columns = [(column.name, column.values) for column in _collect_columns(study)]
    if dataset := get_replaced_dataset(context):
        note = f"generated example, not {dataset.title}"
        columns.append(("note", Categorical(np.zeros(len(study.y), np.intp), (note,))))
    return create_table(columns)


def create_snippet(context: LessonContext) -> str:
    study = get_study(context)
    if not study.fit:
        return build_program("", "# These predictors have no fit. Change them on the page, which gives the reason.")
    columns = _collect_columns(study)
    unique_names = create_table((column.name, column.values) for column in columns)
    lines = ["# The data are a generated example."] * study.is_example
    lines += [f"y = {format_column_access(study.y_name, columns[0].is_date)}", "X = pd.DataFrame({"]
    for name, column in zip(unique_names, columns, strict=True):
        if column.is_term:
            lines.append(f"    {name!r}: {format_column_access(name, column.is_date)},")
    return build_program("import numpy as np\nimport statsmodels.api as sm", "\n".join([*lines, "})"]), _FIT_SOURCE)
