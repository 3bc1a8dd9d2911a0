"""The latency of the first picture, a page switch, a preset and an export."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import PAGE_PATHS, LessonPage

from . import baseline
from .report import Row

IS_DRAWN_SCRIPT = "document.querySelectorAll('.slopewise canvas[style]').length >= 4"

# Milliseconds from a click to the display frame after every visible figure has been repainted.
_CLICK_LATENCY_SCRIPT = """async (target) => {
  const painted = new Set(), prototype = CanvasRenderingContext2D.prototype, reset = prototype.reset;
  prototype.reset = function () { painted.add(this.canvas); return reset.call(this); };
  const previousRoot = target.matches("a") && document.querySelector(".slopewise");
  const getVisible = () => [...document.querySelectorAll(".slopewise canvas")]
    .filter((canvas) => canvas.checkVisibility() && canvas.getBoundingClientRect().top < innerHeight);
  const isDone = () => painted.size
    && (!previousRoot || (!previousRoot.isConnected && getVisible().every((canvas) => painted.has(canvas))));
  const start = performance.now();
  target.click();
  do await new Promise(requestAnimationFrame); while (!isDone());
  prototype.reset = reset;
  return performance.now() - start;
}"""


def _measure_click(lesson, role, name):
    lesson.wait_until_ready().page.wait_for_timeout(700)
    return lesson.page.get_by_role(role, name=name, exact=True).first.evaluate(_CLICK_LATENCY_SCRIPT) / 1000


def _create_ratio_row(label, seconds, baseline_seconds):
    measured = f"{seconds / baseline_seconds:.2f}× ({1e3 * seconds:,.0f} ms against {1e3 * baseline_seconds:,.0f} ms)"
    return Row(label, measured, "≤ 1×", seconds <= baseline_seconds)


def run_benchmarks():
    with Server() as server, baseline.create_baseline_server() as baseline_server, launch_chromium() as browser:
        for n in (100, 1000, 10_000):
            yield Row(
                f"Baseline drag, {n:,} points",
                f"{baseline.measure_frame_fraction(browser, baseline_server, n):.0%} of frames",
            )
        targets = (
            (f"{server.url}/?n=100", IS_DRAWN_SCRIPT),
            (f"{baseline_server.url}/?n=100", baseline.IS_DRAWN_SCRIPT),
        )
        load_times = [[baseline.measure_first_paint(browser, *target) for target in targets] for _ in range(6)]
        yield _create_ratio_row(
            "First picture on a first visit", *map(statistics.median, zip(*load_times[1:], strict=True))
        )

        update = baseline.measure_update(browser, baseline_server).seconds
        lesson = LessonPage(browser, server.url).open_path("/?n=100")
        order = [*list(PAGE_PATHS)[1:], "Explore"]
        rounds = [[_measure_click(lesson, "link", title) for title in order] for _ in range(3)]
        for title, times in zip(order, zip(*rounds, strict=True), strict=True):
            yield _create_ratio_row(f"Switching to {title}", statistics.median(times), update)
        times = [_measure_click(lesson, "button", "New sample") for _ in range(5)]
        yield _create_ratio_row("A new sample", statistics.median(times), update)
        times = []
        for title in ("Same r, other slope", "A perfect curve", "One far point"):
            times.append(_measure_click(lesson, "button", title))
            lesson.click_button("Close")
        yield _create_ratio_row("A preset", statistics.median(times), update)

        for n in (60, 10_000):
            yield Row(f"Exports at {n:,} points", ", ".join(_measure_exports(lesson.open_path(f"/?n={n}"))))


def _measure_exports(lesson):
    with tempfile.TemporaryDirectory() as output_directory:
        for format_label in ("PNG", "SVG", "CSV", "HTML"):
            start = time.perf_counter()
            size = lesson.save_export(format_label, Path(output_directory)).stat().st_size
            yield f"{format_label} {time.perf_counter() - start:.1f} s ({size / 1e6:.2f} MB)"
