"""The child process of `statistical.py`. Reads a file from stdin, and writes its cells to stdout as an Arrow stream.

Arguments: the format, the encoding or "", and the maximum numbers of rows, columns and cells. It runs as a script and
imports nothing from the package, so that it starts quickly.
"""

import io
import json
import sys
import unicodedata
from typing import Any

import pyarrow as pa
import pyreadstat

_MAX_MEMORY_BYTES = 3 * 2**30


def format_value(value: Any) -> str | None:
    if isinstance(value, float):
        return None if value != value else repr(float(value)).removesuffix(".0")
    return None if value is None else unicodedata.normalize("NFC", str(value)).replace("\0", "") or None


def convert_variable(name: str, values: list[Any], metadata: Any) -> tuple[list[str | None], dict[str, Any], list[int]]:
    """Return the cells with `name` first, the fields of `Variable`, and the indices of declared missing codes."""
    is_text = metadata.readstat_variable_types[name] == "string"
    ranges, codes = metadata.missing_ranges.get(name, []), metadata.missing_user_values.get(name, [])
    cells = [name, *map(format_value, values)]
    missing_rows = [
        i
        for i, value in enumerate(values if ranges or codes else (), 1)
        if cells[i] and (value in codes or any(_is_in_range(value, bounds) for bounds in ranges))
    ]
    for i in missing_rows if codes else ():
        cells[i] = f".{cells[i]}"  # Stata's extended missing values, .a to .z
    labels = {format_value(code): str(label) for code, label in metadata.variable_value_labels.get(name, {}).items()}
    labels.pop(None, None)
    is_categorical = False
    if labels and metadata.variable_measure.get(name) not in ("scale", "ordinal"):
        observed = set(cells[1:]) - {cells[i] for i in missing_rows} - {None}
        is_categorical = bool(observed) and observed <= labels.keys()
    label = metadata.column_names_to_labels.get(name) or ""
    variable = {"label": label, "is_text": is_text, "value_labels": labels, "is_categorical": is_categorical}
    return cells, variable, missing_rows


def _is_in_range(value: Any, bounds: dict[str, Any]) -> bool:
    return isinstance(value, (str if isinstance(bounds["lo"], str) else int | float)) and (
        bool(bounds["lo"] <= value <= bounds["hi"])
    )


def main() -> None:
    if sys.platform == "linux":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
        if soft_limit == resource.RLIM_INFINITY or soft_limit > _MAX_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, hard_limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    file_format, encoding = sys.argv[1:3]
    max_rows, max_columns, max_cells = map(int, sys.argv[3:])
    data = sys.stdin.buffer.read()
    read: Any = pyreadstat.read_sav if file_format == "sav" else pyreadstat.read_dta
    options = {"encoding": encoding or None, "output_format": "dict", "user_missing": True}

    _, metadata = read(io.BytesIO(data), metadataonly=True, **options)
    row_count, column_count = metadata.number_rows or 0, metadata.number_columns
    row_limit = min(max_rows, max_cells // column_count)
    columns, variables, missing_rows = [], [], []
    if row_count <= row_limit and column_count <= max_columns:  # otherwise the parent reports the limit
        values, metadata = read(io.BytesIO(data), row_limit=row_limit + 1, **options)
        for name in metadata.column_names:
            cells, variable, rows = convert_variable(name, list(values.pop(name)), metadata)
            row_count = len(cells) - 1
            columns.append(pa.array(cells, pa.string()))
            variables.append(variable)
            missing_rows.append(rows)
    summary = {"row_count": row_count, "column_count": column_count, "variables": variables}
    table = pa.table(columns, list(map(str, range(len(columns)))))
    table = table.replace_schema_metadata({"metadata": json.dumps(summary | {"missing_rows": missing_rows})})
    with pa.ipc.new_stream(sys.stdout.buffer, table.schema) as writer:
        writer.write_table(table)


if __name__ == "__main__":
    main()
