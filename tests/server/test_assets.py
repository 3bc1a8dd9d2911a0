import re
from pathlib import Path

from core.lessons.registry import LESSONS
from core.server.assets import list_modules, read_asset

ROOT = Path(__file__).resolve().parents[2]


def test_the_style_sheet_has_the_palette_and_every_sheet_in_import_order():
    style = read_asset("style.css")
    names = re.findall(r'@import "(.+)";', read_asset("styles/index.css").decode())
    assert {*names, "index.css"} == {path.name for path in (ROOT / "core/frontend/styles").glob("*.css")}
    offsets = [style.index(read_asset(f"styles/{name}")) for name in names]
    assert offsets == sorted(offsets)
    assert style.startswith(b".slopewise{--paper:light-dark(")


def test_preloads_follow_the_imports_of_one_entry_point():
    modules = list_modules("main.js")
    assert {"main.js", "transport/drag_window.js", "rendering/painter.js"} <= set(modules)
    assert "standalone.js" not in modules


def test_each_lesson_has_one_page_file():
    pages = {path.stem.replace("_", "-"): path.read_text("utf-8") for path in (ROOT / "pages").glob("*.py")}
    assert pages.keys() == LESSONS.keys()
    assert [name for name, source in pages.items() if f'show_lesson(LESSONS["{name}"])' not in source] == []
