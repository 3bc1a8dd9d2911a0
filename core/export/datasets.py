"""The list of built-in datasets, and the read-only table of built-in or linked data."""

import math

from msgspec import Struct

from ..data.builtin import BUILTIN_METADATA
from ..data.column import DataColumn, format_timestamp
from ..data.dataset import ColumnSelection, Dataset
from ..stats.categorical import Categorical
from ..strings import quote_text
from .table_page import (
    PageRequest,
    TableCell,
    TableColumn,
    TablePage,
    TableRow,
    create_page_range,
    format_value,
    parse_row_number,
)


class BuiltinEntry(Struct):
    key: str
    title: str
    caption: str
    credit: str


def list_builtin_datasets() -> list[BuiltinEntry]:
    """Return each built-in dataset with its units, source and licence."""
    entries = []
    for key, metadata in BUILTIN_METADATA.items():
        units = ", ".join(f"{name} ({unit})" for name, unit in metadata.units.items())
        credit = f"Units: {units}. " * bool(units) + f"Source: {metadata.source}. Licence: {metadata.licence}."
        caption = metadata.get_caption(ColumnSelection(metadata.x, metadata.y))
        entries.append(BuiltinEntry(key, metadata.title, caption, credit))
    return entries


def create_dataset_page(dataset: Dataset, request: PageRequest) -> TablePage:
    """Return the page of `dataset` that `request` selects."""
    target_index, error = None, ""
    if request.row_number is not None:
        target_index, error = parse_row_number(request.row_number, dataset.row_count)
    row_index = request.row_index if target_index is None else target_index
    rows = create_page_range("rows", row_index, dataset.row_count, "Rows")
    column_range = create_page_range("columns", request.column_index, len(dataset.columns), "Columns")
    columns = list(dataset.columns.values())[column_range.start : column_range.stop]
    return TablePage(
        f"The table of {quote_text(dataset.title)}",
        [TableColumn(n, c.name, c.kind, c.unit) for n, c in enumerate(columns, column_range.start + 1)],
        [
            TableRow(index + 1, f"{index + 1:,}", [TableCell(_format_cell(column, index)) for column in columns])
            for index in range(rows.start, rows.stop)
        ],
        rows,
        column_range,
        target_row=None if target_index is None else target_index + 1,
        error=error,
    )


def _format_cell(column: DataColumn, index: int) -> str:
    if column.values is None:
        return ""
    if isinstance(column.values, Categorical):
        code = column.values.codes[index]
        return "" if code < 0 else str(column.values.levels[code])
    if math.isnan(value := float(column.values[index])):
        return ""
    return format_timestamp(value).removesuffix(" 00:00:00") if column.kind == "date" else format_value(value)
