"""Drives the baseline page, under Streamlit's default settings."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.browser.app_server import Server
from tests.browser.driver import LessonPage

IS_DRAWN_SCRIPT = "document.querySelectorAll('.js-plotly-plot .scatterlayer .point').length >= 200"
# Counts, for each display frame, the charts whose marks have moved.
_COUNT_DRAWS_SCRIPT = """() => {
  window.drawCount = 0;
  const readMarks = () => [...document.querySelectorAll(".js-plotly-plot")]
    .map((plot) => [...plot.querySelectorAll(".trace")].map((trace) => trace.querySelector("path")?.outerHTML).join());
  let previous = readMarks();
  (function watch() {
    readMarks().forEach((mark, i) => { if (mark && mark !== previous[i]) { previous[i] = mark; drawCount++; } });
    requestAnimationFrame(watch);
  })();
}"""


def create_baseline_server():
    return Server(Path(__file__).with_name("baseline_app.py"), "--server.address", "127.0.0.1", *_BASELINE_FLAGS)


_BASELINE_FLAGS = ("--browser.gatherUsageStats", "false", "--server.fileWatcherType", "none")


def get_cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def measure_first_paint(browser, url, is_drawn_script):
    """Return the seconds from opening `url` with an empty cache until `is_drawn_script` is true."""
    tab = LessonPage(browser, url)
    tab.page.goto(url, wait_until="commit")
    seconds = tab.page.wait_for_function(f"({is_drawn_script}) && performance.now()").json_value() / 1000
    tab.close()
    return seconds


@dataclass
class UpdateCost:
    seconds: float  # from a key press on the slider to four redrawn charts
    cpu_seconds: float  # of the server


def measure_update(browser, server, repeats=12):
    page = _open_baseline_page(browser, server, 100)
    slider, times = page.get_by_role("slider"), []
    start = get_cpu_seconds(server)
    for i in range(repeats):
        page.evaluate("drawCount = 0; addEventListener('keyup', () => window.startTime = performance.now(), true)")
        slider.press("PageDown" if i % 2 else "PageUp")
        times.append(page.wait_for_function("drawCount >= 4 && performance.now() - startTime").json_value() / 1000)
        time.sleep(0.4)  # lets the rerun finish
    cpu = (get_cpu_seconds(server) - start) / repeats
    page.context.close()
    return UpdateCost(statistics.median(times), cpu)


def measure_frame_fraction(browser, server, n, seconds=2):
    """Return the fraction of display frames that show new charts while the slider is dragged."""
    page = _open_baseline_page(browser, server, n)
    slider = page.get_by_role("slider")
    box, before = slider.locator("xpath=../..").bounding_box(), slider.input_value()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        page.mouse.move(x - 300 * elapsed, y)
    assert slider.input_value() != before, "the sweep missed the baseline's slider"
    draw_count = page.evaluate("drawCount")
    page.mouse.up()
    page.wait_for_function(f"drawCount > {draw_count}", timeout=120_000)  # verifies that the counter detects a redraw
    page.context.close()
    return draw_count / 4 / (60 * seconds)


def _open_baseline_page(browser, server, n):
    page = LessonPage(browser, server.url).page
    page.goto(f"{server.url}/?n={n}")
    page.wait_for_function(IS_DRAWN_SCRIPT, timeout=120_000)
    page.wait_for_timeout(1500)
    page.evaluate(_COUNT_DRAWS_SCRIPT)
    return page
