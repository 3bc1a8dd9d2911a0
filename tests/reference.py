"""The location of the external reference data, which are not part of the repository."""

import os
from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"

# Fail at import: a test parametrised over absent data has no cases, and pytest would skip it whatever its marks.
if os.environ.get("CI") and not REFERENCE.is_dir():
    pytest.fail(f"CI is set, but the reference data directory {REFERENCE} does not exist.", pytrace=False)

needs_reference = pytest.mark.skipif(not REFERENCE.is_dir(), reason="../shared/reference is absent")
