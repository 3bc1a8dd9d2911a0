import base64
import json
import re

import msgspec
import numpy as np
import pytest

from core import InputError
from core.export.plotly_json import encode_slide
from core.export.requests import ExportRequest, ExportResources, create_export
from core.export.slides import Slide
from core.framework.figures import Figure
from core.lessons.registry import LESSONS
from tests.lessons.helpers import open_on_table
from tests.rounding import parse_number

EXPLORE = LESSONS["explore"]
SECTION = EXPLORE.sections[0].name
RESOURCES = ExportResources(lambda _: b"", "127.0.0.1")


def request_export(context, **request):
    return create_export(context, msgspec.convert(request, ExportRequest), RESOURCES).content


def request_table(context, item, section=SECTION, **request):
    return json.loads(request_export(context, kind="table", section=section, item=item, **request))


def create_snapshot(*item_names, section=SECTION, **fields):
    rectangles = {name: [0, 300 * i, 600, 300] for i, name in enumerate(item_names)}
    return {"section": section, "rectangles": rectangles, **fields}


def parse_offline_slides(page):
    return json.loads(re.search(rb'id="slides">(.*?)</script>', page, re.DOTALL)[1])


def test_a_table_shows_data_as_entered_and_residuals_correctly_rounded():
    x, y = [199.4, 1234.5678, 0.001, 90_000, 7], [52.25, 55, 61.125, 60, 72]
    context = open_on_table(EXPLORE, {"x": x, "y": y})
    points = [row[1:3] for row in request_table(context, "scatter")["rows"] if row[0] == "Points"]
    assert points == [["199.4", "52.25"], ["1234.5678", "55"], ["0.001", "61.125"], ["90,000", "60"], ["7", "72"]]
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    for row, residual in zip(request_table(context, "residuals")["rows"][:5], residuals, strict=True):
        shown, unit = parse_number(row[2])
        assert abs(shown - residual) <= unit / 2 <= 0.005


def test_masks_apply_to_tables_and_to_every_offline_slide():
    context = EXPLORE.parse_state("pinned=2_0.7_0.7")
    masks = {"scatter": {"is_masked": True, "exceptions": ["scatter_legend_1_0"]}, "equation": {"exceptions": ["r"]}}
    table = request_table(context, "scatter", masks=masks)
    assert "has slope ?" in table["description"]
    assert any(re.fullmatch(r"pinned: ŷ = 0\.70* x \+ \?, r = \?, R² = \?", row[0]) for row in table["rows"])
    page = request_export(context, kind="html", snapshot=create_snapshot("scatter", "equation", masks=masks))
    for slide in parse_offline_slides(page)["slides"]:
        text = re.sub("<.*?>", "", " ".join(annotation["text"] for annotation in slide["layout"]["annotations"]))
        assert text.count("r = ?") == 2
        assert "n = 60" in text


def test_an_offline_page_stores_each_array_once():
    page = request_export(EXPLORE.parse_state("n=10000"), kind="html", snapshot=create_snapshot("scatter", "residuals"))
    content = parse_offline_slides(page)
    assert len(content["slides"]) >= 21
    assert len({json.dumps(slide["data"][0]["x"]) for slide in content["slides"]}) == 1
    assert len(page) < 2.2 * len(content["slides"]) * 10_000 * 4 * 4 / 3  # y and the residuals, as float32 in base64


@pytest.mark.parametrize("offset", [0, 1e9])
def test_long_arrays_keep_their_resolution(offset):
    values = offset + np.linspace(0, 1, 2000)
    array = json.loads(encode_slide(Slide([{"x": values}], {})))["data"][0]["x"]
    np.testing.assert_allclose(np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]), values, 0, 1e-5)


@pytest.mark.parametrize("name", LESSONS)
def test_every_section_exports_and_every_figure_has_a_table(name):
    context = LESSONS[name].parse_state()
    for section in context.scene.sections:
        items = context.render([section.name])
        snapshot = create_snapshot(*section.layout.iterate_slots(), section=section.name)
        slide = json.loads(request_export(context, kind="slide", snapshot=snapshot))
        figure_names = [name for name, item in items.items() if isinstance(item, Figure)]
        assert sum(key.startswith("xaxis") for key in slide["layout"]) == len(figure_names)
        for figure_name in figure_names:
            assert request_table(context, figure_name, section.name)["description"]


def test_an_unknown_section_or_figure_is_rejected():
    with pytest.raises(InputError, match="no section “missing”"):
        request_export(EXPLORE.parse_state(), kind="slide", snapshot={"section": "missing"})
    with pytest.raises(InputError, match="no figure “sums”"):
        request_table(EXPLORE.parse_state(), "sums")
