"""Absent reference data skip a local run and fail a CI run."""

import os
import shutil
import subprocess
import sys

import pytest

from tests import reference


@pytest.mark.parametrize(("ci", "expected_output"), [("", "1 skipped"), ("true", "does not exist")])
def test_absent_reference_data(tmp_path, ci, expected_output):
    test_directory = tmp_path / "clone" / "tests"
    test_directory.mkdir(parents=True)
    shutil.copy(reference.__file__, test_directory)
    (test_directory / "test_example.py").write_text(
        "from reference import needs_reference\n@needs_reference\ndef test_example(): pass\n"
    )
    environment = os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=test_directory, env=environment, capture_output=True, text=True
    )
    assert expected_output in result.stdout
    assert bool(result.returncode) == bool(ci)
