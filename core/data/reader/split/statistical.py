"""An SPSS or Stata file to a grid. pyreadstat is native code, so it runs in a child process with a timeout."""

import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pyarrow as pa

from ....errors import InputError
from .. import limits
from ..grid import Grid, Variable, create_table
from ..options import Options
from ..records import CellReason, create_record

WORKER_PATH = Path(__file__).with_name("statistical_worker.py")
TIMEOUT_SECONDS = 20
_TIMEOUT_SECONDS_PER_MB = 2
_SIGNATURES = {"sav": re.compile(rb"\$FL[23]@\(#\)"), "dta": re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01")}


class _Metadata(msgspec.Struct):
    row_count: int
    column_count: int
    variables: tuple[Variable, ...] = ()
    missing_rows: tuple[list[int], ...] = ()  # per column, the grid rows that hold a declared missing code


def detect_statistical_format(data: bytes) -> str | None:
    """Return "sav", "dta" or None."""
    return next((name for name, signature in _SIGNATURES.items() if signature.match(data)), None)


def split_statistical_file(data: bytes, file_format: str, options: Options) -> Grid:
    """Return a grid whose first row holds the variable names."""
    maximums = map(str, (limits.MAX_ROWS, limits.MAX_COLUMNS, limits.MAX_SHEET_CELLS))
    command = [sys.executable, "-P", str(WORKER_PATH), file_format, options.encoding or "", *maximums]
    timeout = TIMEOUT_SECONDS + _TIMEOUT_SECONDS_PER_MB * len(data) / 2**20
    try:
        result = subprocess.run(
            command, input=data, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=timeout, check=True
        )
        table = pa.ipc.open_stream(result.stdout).read_all()
        table.validate(full=True)
        metadata = msgspec.json.decode(table.schema.metadata[b"metadata"], type=_Metadata)
    except subprocess.SubprocessError, OSError, ValueError:
        program = "SPSS" if file_format == "sav" else "Stata"
        raise InputError(
            f"This {program} file cannot be opened. It may be damaged, or use another encoding. "
            f"Open it in {program} and save it again, or export it as CSV."
        ) from None
    limits.check_row_count(metadata.row_count)
    limits.check_column_count(metadata.column_count)
    limits.check_cell_count(metadata.row_count, metadata.column_count, limits.MAX_SHEET_CELLS)
    records = (
        create_record(CellReason.DECLARED_MISSING, rows, j) for j, rows in enumerate(metadata.missing_rows) if rows
    )
    return Grid(create_table(table.columns), 1, variables=metadata.variables, records=tuple(records))
