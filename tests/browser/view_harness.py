"""Mounts a LessonView with a stub controller, so that a test can render any item without a server."""

import json
from urllib.parse import urlsplit

import msgspec

from core.framework.palette import THEME_COLOURS
from core.framework.phrases import get_plain_text
from core.server.assets import read_asset
from tests.browser.driver import PROJECTOR_VIEWPORT

RECORD_LABELS_SCRIPT = """{
  const { fillText, reset } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.reset = function () {
    this.canvas.labels = [];
    reset.call(this);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    this.canvas.labels?.push({ text: text.trim(), x: x + this.measureText(text).width / 2, y });
    fillText.call(this, text, x, y);
  };
}"""
"""Stores the text and centre of each label that a canvas shows in its property `labels`."""

_PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css"><body style="font-family: sans-serif">"""
_MOUNT_SCRIPT = """async (layout) => {
  const { LessonView } = await import("./views/lesson_view.js");
  await (await import("./rendering/axes.js")).plotlyReady;
  window.actions ??= [];
  const dispatchAction = (action) => actions.push(action);
  const controller = new Proxy({ dispatchAction }, { get: (stub, key) => stub[key] ?? (() => false) });
  window.view?.destroy();
  window.view = new LessonView(document.body, layout, controller);
}"""
_RENDER_SCRIPT = """async (frame) => {
  view.renderFrame(frame);
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
}"""


def get_canvas_labels(page, item_name):
    """Return the painted labels of a figure, on a page that runs RECORD_LABELS_SCRIPT."""
    return page.locator(f'[data-item="{item_name}"] canvas').evaluate("(canvas) => canvas.labels")


def get_label_texts(page, item_name):
    return [label["text"] for label in get_canvas_labels(page, item_name)]


def get_label_position(page, item_name, index):
    box = page.locator(f'[data-item="{item_name}"] canvas').bounding_box()
    label = get_canvas_labels(page, item_name)[index]
    return box["x"] + label["x"], box["y"] + label["y"]


def _serve_asset(route):
    if not (path := urlsplit(route.request.url).path.lstrip("/")):
        return route.fulfill(body=_PAGE, content_type="text/html")
    return route.fulfill(body=read_asset(path), content_type="text/css" if path.endswith("css") else "text/javascript")


def _convert_item(item):
    if item is None:
        return None
    converted = json.loads(msgspec.json.encode(item, enc_hook=lambda array: array.tolist()))
    return converted | {"description": get_plain_text(item.description)} if "description" in converted else converted


class ViewHarness:
    """`options` go to Playwright's context. Playwright answers every request, so none reaches the network."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": PROJECTOR_VIEWPORT, **options})
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(RECORD_LABELS_SCRIPT)
        self.page.route("**/*", _serve_asset)
        self.page.goto("http://localhost/")

    def mount_view(self, container, heading="Heading"):
        """Replace the current view, if any, with one whose only section has the layout `container`."""
        section = {"name": "main", "title": "", "introduction_html": "", "is_collapsed": False, "layout": container}
        layout = {"name": "test", "heading": heading, "fills_screen": True, "has_snippet": False}
        layout |= {"colours": THEME_COLOURS, "sections": [section]}
        self.page.evaluate(_MOUNT_SCRIPT, json.loads(msgspec.json.encode(layout)))
        return self

    def render_frame(self, is_final=True, resets_zoom=False, **items):
        converted = {name: _convert_item(item) for name, item in items.items()}
        self.page.evaluate(_RENDER_SCRIPT, {"items": converted, "isFinal": is_final, "resetsZoom": resets_zoom})
        return self

    def get_item(self, name):
        return self.page.locator(f'[data-item="{name}"]')

    def get_masked_names(self):
        script = "(nodes) => nodes.map((node) => node.dataset.readout ?? node.dataset.item)"
        return set(self.page.eval_on_selector_all(".masked", script))
