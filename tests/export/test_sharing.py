from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.components.lesson import SampleLesson
from core.components.sample import get_sample
from core.export import sharing
from core.lessons.registry import LESSONS
from tests.lessons.helpers import get_values, open_on_table

PAGE_URL = "http://school.test/stats/"
EXPLORE = LESSONS["explore"]


def create_link(context, includes_data):
    return sharing.create_share_link(context, PAGE_URL, includes_data, "127.0.0.1")


@pytest.mark.parametrize(
    ("page_url", "listen_address", "expected"),
    [
        ("http://localhost:8501/", "127.0.0.1", ""),
        ("http://[::1]:8501/", "localhost", ""),
        ("http://localhost:8501/guess", "0.0.0.0", "http://192.0.2.7:8501/guess"),
        ("http://127.0.0.1:8501/", "192.0.2.9", "http://192.0.2.9:8501/"),
        (PAGE_URL, "127.0.0.1", PAGE_URL),
    ],
)
def test_the_url_is_reachable_from_other_machines(monkeypatch, page_url, listen_address, expected):
    monkeypatch.setattr(sharing, "find_lan_address", lambda: "192.0.2.7")
    assert sharing.get_public_url(page_url, listen_address) == expected


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if isinstance(lesson, SampleLesson)])
def test_data_enter_a_link_only_on_request_and_give_the_same_numbers(name):
    lesson, rng = LESSONS[name], np.random.default_rng(0)
    columns = {"day": pd.date_range("2024-01-01", periods=12), "secret": [f"pupil {i}" for i in range(12)]}
    columns |= {"mark & grade": [*rng.normal(size=11), np.nan], "hours": rng.normal(size=12)}
    context = open_on_table(lesson, columns)
    without_data = create_link(context, includes_data=False)
    assert "table=" not in without_data.url
    assert "lacks your uploaded data" in without_data.notes[0]

    opened = lesson.parse_state(urlsplit(create_link(context, includes_data=True).url).query)
    np.testing.assert_equal(get_values(opened), get_values(context))
    assert "secret" not in get_sample(opened).dataset.columns


def test_large_data_are_omitted_and_truncated_data_are_rejected():
    x, y = np.random.default_rng(0).normal(size=(2, 400))
    link = create_link(open_on_table(EXPLORE, {"x": x, "y": y}), includes_data=True)
    assert "table=" not in link.url
    assert "too large" in link.notes[0]
    query = urlsplit(create_link(open_on_table(EXPLORE, {"x": x[:9], "y": y[:9]}), includes_data=True).url).query
    for removed_length in range(1, 60):
        with pytest.raises(InputError, match="damaged"):
            EXPLORE.parse_state(query[:-removed_length])


def test_private_fields_are_omitted():
    context = LESSONS["guess"].parse_state("seed=5")
    context = context.with_state(replace(context.state, guess=0.5))
    assert urlsplit(create_link(context, includes_data=False).url).query == "v=1&seed=5"
