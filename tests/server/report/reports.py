"""Calls `create_report` through JSON, as the route and the browser do."""

from pathlib import Path

import msgspec

from core.data.file import File
from core.data.reader import Options
from core.server.report import ReportRequest, create_report

CLASSROOM_DIRECTORY = Path(__file__).parents[2] / "data" / "reader" / "classroom"


def read_text(text):
    return File("mine.csv", text.encode()).read()


def read_classroom_file(name):
    return File(name, (CLASSROOM_DIRECTORY / name).read_bytes()).read()


def request_report(file, **request):
    return msgspec.json.decode(msgspec.json.encode(create_report(file, msgspec.convert(request, ReportRequest))))


def request_page(file, **page):
    return request_report(file, page=page)["page"]


def apply_change(file, kind, **change):
    """Return `file` read with the options that result from the change."""
    result = request_report(file, change={"kind": kind, **change})
    assert not result["error"]
    return file.with_options(msgspec.convert(result["options"], Options)).read()


def get_fields(file):
    return {field["name"]: field for field in request_report(file)["fields"]}


def get_notes(file):
    return [note["text"] for note in request_report(file)["summary"]["notes"]]
