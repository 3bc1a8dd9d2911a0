"""A page object for a lesson in Chromium. The browser tests and the benchmarks share it."""

from pathlib import Path

from core.lessons.registry import LESSONS

PAGE_PATHS = {lesson.title: f"/{name}" if index else "/" for index, (name, lesson) in enumerate(LESSONS.items())}
"""The URL path of each lesson, by its title in the navigation."""
PROJECTOR_VIEWPORT = {"width": 1280, "height": 720}
PHONE_OPTIONS = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_RECORD_TOKEN_SCRIPT = """{ const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (typeof data === "string" && data.includes('"token"')) window.token = JSON.parse(data).token;
    send.call(this, data);
  } }"""


class LessonPage:
    """One user's tab. `options` go to Playwright's context: viewport, color_scheme, or **PHONE_OPTIONS."""

    def __init__(self, browser, base_url, **options):
        self.base_url = base_url
        self.context = browser.new_context(**{"viewport": PROJECTOR_VIEWPORT, **options})
        self.page = self.context.new_page()
        self.page.add_init_script(_RECORD_TOKEN_SCRIPT)
        self.page.set_default_timeout(30_000)
        self.errors, self.request_urls = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._record_console_error)
        self.page.on("request", lambda request: self.request_urls.append(request.url))

    def _record_console_error(self, message):
        # On a deep link, Streamlit's front end also requests its routes under the page's path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.errors.append(message.text)

    def open_path(self, path="/"):
        self.page.goto(self.base_url + path)
        return self.wait_until_ready()

    def wait_until_ready(self):
        """Wait until the visible figures are painted and no request is pending."""
        self.page.wait_for_selector('.slopewise canvas[style], .slopewise [data-item^="error/"] span:not(:empty)')
        self.page.wait_for_selector('.slopewise:not([aria-busy="true"])')
        self.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
        return self

    def wait_for_timers(self):
        """Wait until the page's debounce timers have fired. The delay runs on the page's clock, so they fire first."""
        self.wait_until_ready().page.evaluate("new Promise((resolve) => setTimeout(resolve, 400))")
        return self.wait_until_ready()

    def expand_sections(self):
        self.page.evaluate("document.querySelectorAll('.slopewise details').forEach((node) => (node.open = true))")
        return self.wait_until_ready()

    def navigate_to(self, title):
        """Switch to the lesson `title` through the navigation."""
        self.page.evaluate("document.querySelector('.slopewise').dataset.previous = ''")
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.wait_for_selector(".slopewise[data-previous]", state="detached")
        return self.wait_until_ready()

    def get_readout(self, name):
        return self.page.locator(f'[data-readout="{name}"]')

    def get_value(self, name):
        return float(self.get_readout(name).get_attribute("data-value"))

    def get_values(self):
        """Return the unrounded value of every readout, as text."""
        script = "(nodes) => Object.fromEntries(nodes.map((node) => [node.dataset.readout, node.dataset.value]))"
        return self.page.eval_on_selector_all("[data-readout]", script)

    def get_canvas_images(self):
        """Return each figure's canvas as a data URL, by item name."""
        script = "(all) => Object.fromEntries(all.map((c) => [c.closest('[data-item]').dataset.item, c.toDataURL()]))"
        return self.page.eval_on_selector_all(".slopewise canvas", script)

    def get_slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True).first

    def get_handle(self, label_prefix):
        return self.page.locator(f'[aria-roledescription="handle"][aria-label^="{label_prefix}"]').first

    def get_centre(self, name):
        """Scroll the thumb of the slider `name`, or else that handle, into view, and return its (x, y)."""
        target = self.get_slider(name).locator("+ i") if self.get_slider(name).count() else self.get_handle(name)
        target.evaluate("(node) => node.closest('[data-item]').scrollIntoView({block: 'nearest'})")
        self.wait_until_ready()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def start_drag(self, name, dx=0, dy=0):
        """Press on the slider or handle `name` and move by (`dx`, `dy`) pixels. The mouse button stays down."""
        x, y = self.get_centre(name)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        if dx or dy:
            self.page.mouse.move(x + dx, y + dy, steps=4)
        return self.wait_until_ready()

    def end_drag(self):
        self.page.mouse.up()
        return self.wait_until_ready()

    def click_button(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()
        return self.wait_until_ready()

    def select_option(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        return self.wait_until_ready()

    def upload_file(self, path):
        """Upload `path` through the toolbar's dialog."""
        self.click_button("Upload").page.get_by_role("dialog").locator("input[type=file]").set_input_files(path)
        is_selected = "(name) => document.querySelector('select[aria-label=Data] :checked').text === name"
        self.page.wait_for_function(is_selected, arg=Path(path).name, timeout=120_000)
        self.wait_for_timers()  # the dialog closes by itself unless it has a question or a choice of columns
        if self.page.get_by_role("dialog").count():
            self.page.keyboard.press("Escape")
        self.page.get_by_role("dialog").wait_for(state="detached")
        return self.wait_until_ready()

    def save_export(self, format_label, output_directory):
        """Download the export `format_label`, such as "PNG", and return its path."""
        with self.click_button("Export").page.expect_download(timeout=120_000) as download:
            self.page.get_by_role("dialog").get_by_role("button", name=format_label).click()
        download.value.save_as(path := output_directory / download.value.suggested_filename)
        return path

    def get_token(self):
        """Return the session token that the page sent on its newest socket."""
        return self.page.wait_for_function("window.token").json_value()

    def get_url(self):
        """Return the page's URL once it reflects the current state."""
        return self.wait_for_timers().page.evaluate("location.href")

    def close(self):
        self.context.close()
