"""The Python examples in the user docs run from a clone, and the docs' relative links resolve."""

import re
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[1]
DOCUMENTS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{path.name}:{index}")
    for path in DOCUMENTS
    if path.name != "architecture.md"
    for index, code in enumerate(re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_shows_the_installed_import_path(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"speed": [4.5, 7, 8, 9], "dist": [2, 4, 16, 10]})
    table.to_csv("cars.csv", index=False)
    table.to_csv("plants.csv", index=False, sep=";", decimal=",")
    table.to_excel("plants.xlsx", index=False, sheet_name="May")
    exec(code, {})
    assert "slopewise.core" in code


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)
def test_relative_links_resolve(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
