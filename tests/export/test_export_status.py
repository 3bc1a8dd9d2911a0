"""A section that simulates its own data is not exported with the status of the selected data."""

import pytest

from core.export.slides import create_slides
from core.export.snapshot import SectionSnapshot
from core.lessons.registry import LESSONS


def get_header_text(context, section):
    (slide,) = create_slides([context], SectionSnapshot(section.name))
    return " ".join(annotation["text"] for annotation in slide.layout["annotations"]).replace("<br>", "")


@pytest.mark.parametrize(
    ("lesson_name", "query", "section_count", "page_status", "section_status"),
    [
        ("multiple-regression", "data=penguins", 2, "Penguin", "generated random example"),
        ("inference", "sampling=exact", 2, "exact sample", "random samples"),
        ("inference", "data=states&slope=0.1", 2, "Altered", "random samples"),
        ("overfitting", "", 1, "known curve", "y = 0.5 x + noise"),
    ],
)
def test_an_export_names_the_data_in_its_figures(lesson_name, query, section_count, page_status, section_status):
    lesson = LESSONS[lesson_name]
    context = lesson.parse_state(query)
    assert page_status in get_header_text(context, lesson.sections[0])
    headers = [get_header_text(context, section) for section in lesson.sections if section.export_status]
    assert len(headers) == section_count
    for header in headers:
        assert page_status not in header
        assert section_status in header


def test_the_header_has_the_residual_standard_error_of_real_data():
    lesson = LESSONS["explore"]
    assert "residual standard error" in get_header_text(lesson.parse_state("data=states"), lesson.sections[0])
    assert "residual standard error" not in get_header_text(lesson.parse_state(), lesson.sections[0])
