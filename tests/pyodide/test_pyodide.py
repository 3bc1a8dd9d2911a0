"""The portable packages give the same pages under Pyodide, which has no pandas, pyarrow or scipy here."""

import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core.lessons.registry import LESSONS
from tests.browser.app_server import ROOT, require_program
from tests.pyodide.scenarios import summarise_lessons
from tests.rounding import parse_number

PORTABLE_REQUIREMENTS = ("numpy", "msgspec", "latex2mathml")


@pytest.fixture(scope="module")
def summaries(tmp_path_factory):
    """The (CPython, Pyodide) results of `summarise_lessons`."""
    lock_file = ROOT / "node_modules" / "pyodide" / "pyodide-lock.json"
    require_program(shutil.which("node") and lock_file.exists(), "Node.js and the npm package pyodide")
    runtime = json.loads(lock_file.read_text("utf-8"))["info"]
    wheel_directory, output_file = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("out") / "summary.json"
    target = ["--platform", f"pyemscripten_{runtime['abi_version']}_wasm32", "--python-version", runtime["python"]]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:", "--dest", wheel_directory]
    subprocess.run([*download, *target, *PORTABLE_REQUIREMENTS], check=True)
    subprocess.run(["node", Path(__file__).with_name("run.js"), ROOT, wheel_directory, output_file], check=True)
    return json.loads(summarise_lessons()), json.loads(output_file.read_text("utf-8"))


def is_displayed_as_zero(text):
    return set(text) <= set("0.%()") and parse_number(text)[0] == 0


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_agrees_with_cpython(summaries, name):
    expected_pages, actual_pages = (summary[name].values() for summary in summaries)
    assert len(expected_pages) > 1
    for query, expected, actual in zip(summaries[0][name], expected_pages, actual_pages, strict=True):
        assert actual["texts"] == expected["texts"], query
        assert actual["values"].keys() == expected["values"].keys(), query
        for key, (value, text) in expected["values"].items():
            actual_value, actual_text = actual["values"][key]
            if is_displayed_as_zero(text):  # the value is floating-point error, which differs between platforms
                assert is_displayed_as_zero(actual_text), (query, key)
            elif name == "overfitting" and abs(value) < 1e-9:  # a noiseless fit's error: a difference of sums near 1
                assert actual_value == pytest.approx(value, abs=1e-13), (query, key)
            else:
                assert actual_value == pytest.approx(value, rel=1e-9, abs=0, nan_ok=math.isnan(value)), (query, key)
        assert actual["coordinates"].keys() == expected["coordinates"].keys(), query
        for key, sums in expected["coordinates"].items():
            assert actual["coordinates"][key] == pytest.approx(sums, rel=1e-9, abs=1e-9), (query, key)
