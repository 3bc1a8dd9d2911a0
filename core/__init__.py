"""The public API of Slopewise. Importing it loads numpy only; `read_table` loads the reader on first access."""

from typing import TYPE_CHECKING

from .errors import InputError
from .stats.fit import fit

__all__ = ["InputError", "fit", "read_table"]

if TYPE_CHECKING:
    from .data.reader import read_table
else:
    # `lazy import` would need Python 3.15, and this module also runs on Pyodide's 3.14.
    def __getattr__(name: str) -> object:
        if name == "read_table":
            from .data.reader import read_table

            return read_table
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
