"""Links are stored data. The examples in links_v1.json were made by format 1, and must never be regenerated."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from core import InputError
from core.lessons.registry import LESSONS
from tests.lessons.helpers import get_values

EXAMPLES = json.loads(Path(__file__).with_name("links_v1.json").read_text("utf-8"))


def pack_columns(x, y):
    columns = [["x", "number", "", x], ["y", "number", "", y]]
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(columns).encode())).decode().rstrip("=")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: f"{example['page']}?{example['query'][:40]}")
def test_a_stored_link_gives_its_numbers(example):
    values = get_values(LESSONS[example["page"]].parse_state(example["query"]))
    assert {name: values[name] for name in example["numbers"]} == pytest.approx(example["numbers"], rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("n=1", "from 2 to 10,000"),
        ("n=ten", "whole number"),
        ("noise=nan", "a number"),
        ("slope=40", "beyond the end"),
        ("shape=blob", "one of line"),
        ("view=1_2_3", "list of 4"),
        ("view=2_1_0_1", "x axis as 2.0 to 1.0"),
        ("view=0_1e-320_0_1", "x axis as 0.0 to 1e-320"),
        ("view=0_1_0_1e-200", "y axis"),
        ("edits=x1_2_3", "edits"),
        ("edits=m1_2", "a number"),
        ("data=penguins&x=wings", "no column of numbers called “wings”"),
        ("data=co2&x_as=log", "dates"),
        ("data=link&table=abc", "damaged"),
        (f"data=link&table={pack_columns([1e308, -1e308, 0], [1, 2, 4])}", "“x”.*too large"),
        (f"data=link&table={pack_columns([1, 2, 4], [1e308, -1e308, 0])}", "“y”.*too large"),
        (f"data=link&table={pack_columns([1e-320, 2e-320, 0], [1, 2, 4])}", "“x”.*too small"),
        ("data=upload&file=abc123", "uploaded file"),
        ("v=2", "format"),
        ("preset=9", "from 0 to 5"),
    ],
)
def test_an_invalid_link_names_its_fault(query, cause):
    with pytest.raises(InputError, match=cause):
        LESSONS["explore"].parse_state(query)


@pytest.mark.parametrize("name", LESSONS)
def test_unknown_parameters_are_ignored(name):
    assert LESSONS[name].parse_state("mc_cid=1&seed=9&utm_source=mail&si=x&fbclid").query == "v=1&seed=9"
