"""The import rules of docs/architecture.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from core.lessons.registry import LESSONS

ROOT = Path(__file__).resolve().parents[1]
LAYERS = [
    "errors",
    "strings",
    "stats",
    "data",
    "framework",
    "components",
    "lessons",
    "runtime",
    "export",
    "server",
    "ui",
]
PORTABLE_LAYERS = LAYERS[: LAYERS.index("export")]
PORTABLE_LIBRARIES = {"numpy", "msgspec", "latex2mathml", *sys.stdlib_module_names}
WEB_FRAMEWORKS = {"streamlit", "starlette"}
# These import pandas when they load. Portable modules may import them only inside a function.
PANDAS_MODULES = [["core", "data", name] for name in ("reader", "file", "download", "conversion")]


def get_module_path(path):
    return list(path.relative_to(ROOT).with_suffix("").parts)


def uses_pandas(module_path):
    return module_path[:3] in PANDAS_MODULES


def iterate_imports(path, is_module_level_only=False):
    """Yield each imported name of the file `path` as a list of its dotted parts."""
    tree, package = ast.parse(path.read_text("utf-8")), get_module_path(path)[:-1]
    for node in tree.body if is_module_level_only else ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level or node.module.split(".")[0] != "core", f"{path}: installed, core is slopewise.core"
            base = package[: len(package) + 1 - node.level] if node.level else []
            yield from ([*base, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names)


def get_source_files(layer):
    paths = [*(ROOT / "core").glob(f"{layer}.py"), *(ROOT / "core" / layer).rglob("*.py")]
    assert paths
    return paths


def test_every_package_is_a_layer():
    packages = {path.relative_to(ROOT / "core").parts[0] for path in (ROOT / "core").rglob("*.py")}
    assert {name.removesuffix(".py") for name in packages} == {*LAYERS, "__init__", "cli"}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    allowed_layers = LAYERS[: LAYERS.index(layer) + 1]
    for path in get_source_files(layer):
        for top, *rest in iterate_imports(path):
            assert top not in ("pages", "scipy"), f"{path} imports {top}"
            assert top != "core" or rest[0] in allowed_layers, f"{path} imports {rest[0]}"
            assert top not in WEB_FRAMEWORKS or layer in ("server", "ui"), f"{path} imports {top}"


@pytest.mark.parametrize("layer", PORTABLE_LAYERS)
def test_portable_modules_import_only_portable_code(layer):
    for path in get_source_files(layer):
        if not uses_pandas(get_module_path(path)):
            for name in iterate_imports(path, is_module_level_only=True):
                assert name[0] in ("core", *PORTABLE_LIBRARIES), f"{path} imports {name[0]}"
                assert not uses_pandas(name), f"{path} imports {'.'.join(name)}"


def test_lessons_do_not_import_each_other():
    for path in (ROOT / "core" / "lessons").glob("*/*.py"):
        for name in iterate_imports(path):
            assert name[:2] != ["core", "lessons"] or name[2] == path.parent.name, f"{path} imports {name[2]}"


def test_every_lesson_package_is_registered_and_has_a_page():
    expected = {name.replace("-", "_") for name in LESSONS}
    assert {path.parent.name for path in (ROOT / "core" / "lessons").glob("*/__init__.py")} == expected
    assert {path.stem for path in (ROOT / "pages").glob("*.py")} == expected


def test_fitting_and_rendering_load_no_large_library():
    code = """
import sys
from core import InputError, fit
from core.lessons.registry import LESSONS
fit([1, 2, 4], [1, 3, 2]).p_values
for lesson in LESSONS.values():
    lesson.parse_state("data=penguins").render()
print(*sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "numpy" in (modules := set(result.stdout.split()))
    assert not {"pandas", "pyarrow", "scipy", "plotly", *WEB_FRAMEWORKS} & modules
