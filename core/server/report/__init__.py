"""What the Data page and the Upload dialog show of a user's file. The browser only displays it."""

from typing import Any

import msgspec
from msgspec import Struct

from ...data.file import File
from ...errors import InputError
from ...export.table_page import PageRequest, TablePage
from .changes import Change, apply_change
from .fields import OptionField, create_encoding_choice, create_option_fields
from .summary import Summary, create_summary
from .table import create_file_page

__all__ = ["ChangeResult", "Report", "ReportRequest", "create_report"]


class ReportRequest(Struct, frozen=True):
    change: Change | None = None  # if set, the response is a `ChangeResult`
    page: PageRequest | None = None  # the part of the table to include, if any


class ChangeResult(Struct):
    """The reader's options after a change, or the reason why the change is invalid."""

    options: dict[str, Any] | None = None
    error: str = ""


class Report(Struct):
    summary: Summary
    fields: list[OptionField]
    has_changes: bool  # whether the options differ from the defaults
    page: TablePage | None


def create_report(file: File, request: ReportRequest) -> Report | ChangeResult:
    """Return the report on `file`, which has been read, or else the options after `request.change`."""
    if request.change:
        try:
            return ChangeResult(msgspec.to_builtins(apply_change(file, request.change)))
        except InputError as error:
            return ChangeResult(error=str(error))
    encoding_choice = create_encoding_choice(file)
    return Report(
        create_summary(file, encoding_choice),
        create_option_fields(file, includes_encoding=encoding_choice is None),
        file.options != file.default_options,
        create_file_page(file, request.page) if request.page else None,
    )
