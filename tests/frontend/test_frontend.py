"""Runs the Node tests, and checks the JavaScript decoder against the Python encoder."""

import json
import shutil
import subprocess
from pathlib import Path

import msgspec
import numpy as np
import pytest

from core.components.lesson import SampleLesson
from core.framework.controls import Controls, Slider
from core.framework.figures import Figure
from core.framework.phrases import get_plain_text
from core.lessons.registry import LESSONS
from core.runtime.encoder import FrameEncoder
from core.runtime.protocol import ResponseHeader
from tests.browser.app_server import require_program

DIRECTORY = Path(__file__).parent


def run_node(*arguments):
    require_program(shutil.which("node"), "Node.js")
    result = subprocess.run(["node", *arguments], capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("path", sorted(DIRECTORY.rglob("*.test.js")), ids=lambda path: path.name)
def test_node_suite_passes(path):
    run_node("--test", path)


def iterate_contexts(lesson):
    """Yield states that change numbers, array lengths, the traces in a figure and the items on the page."""
    yield (default := lesson.parse_state())
    groups = [item.controls for item in default.render().values() if isinstance(item, Controls)]
    for slider in [control for group in groups for control in group if isinstance(control, Slider)][:4]:
        yield default.apply_action(slider.action, slider.minimum)
    if isinstance(lesson, SampleLesson):
        yield from map(lesson.parse_state, ["n=2", "data=penguins&group=species"])
    yield from (default, default)


def convert_to_json(item):
    if isinstance(item, Figure):
        item = msgspec.structs.replace(item, description=get_plain_text(item.description))
    return msgspec.json.decode(msgspec.json.encode(item, enc_hook=lambda value: value.tolist()))


def assert_trees_match(actual, expected, path):
    """Lists of floats may be rounded to float32 offsets. Everything else must be equal."""
    if actual == expected:
        return
    if isinstance(expected, dict):
        assert actual.keys() == expected.keys(), path
        for key in expected:
            assert_trees_match(actual[key], expected[key], (*path, key))
        return
    assert isinstance(expected, list), (path, actual, expected)
    if all(value is None or isinstance(value, float) for value in expected):
        values = np.array(expected, float)
        tolerance = 1e-7 * (np.nanmax(values) - np.nanmin(values))
        np.testing.assert_allclose(np.array(actual, float), values, rtol=0, atol=tolerance, err_msg=str(path))
    else:
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_trees_match(*pair, (*path, index))


@pytest.mark.parametrize("name", LESSONS)
def test_the_decoder_reconstructs_every_frame(name, tmp_path):
    encoder, items, expected_frames, paths = FrameEncoder(), {}, [], []
    for index, context in enumerate(iterate_contexts(LESSONS[name])):
        items = dict.fromkeys(items) | context.render()
        expected_frames.append({item_name: convert_to_json(item) for item_name, item in items.items()})
        paths.append(tmp_path / str(index))
        paths[-1].write_bytes(encoder.encode_frame(ResponseHeader(index), items))
    results = json.loads(run_node(DIRECTORY / "decode_frames.js", *paths))
    for result, expected, previous in zip(results, expected_frames, [{}, *expected_frames], strict=False):
        assert_trees_match(result["items"], expected, ())
        assert set(result["unchanged"]) == {key for key in previous if previous[key] == expected[key]}
    assert len(results) == len(expected_frames)
