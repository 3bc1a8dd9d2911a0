"""Every slider and handle of every lesson, at three sizes, and on real data. For a row per drag, pass links:

python -m tests.benchmarks.drags "/r-squared?n=5000"
"""

import sys
import tempfile
from contextlib import closing

from core.components.lesson import SampleLesson
from core.lessons.registry import LESSONS
from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import PAGE_PATHS, LessonPage

from .large import write_csv
from .report import print_table
from .sweep import create_summary_row, create_sweep_row, measure_all_sweeps, measure_sweep

SAMPLE_SIZES = (100, 1000, 10_000)
LESSONS_WITHOUT_DRAGS = {"guess"}  # no figure follows its slider
UPLOAD_ROW_COUNT = 300


def measure_link(browser, server, link):
    with closing(LessonPage(browser, server.url)) as lesson:
        yield from measure_all_sweeps(lesson.open_path(link))


def measure_real_data(browser, server):
    """Yield rows for Explore's Correlation and Noise on log GDP and on an upload, where the residual axis can widen."""
    with closing(LessonPage(browser, server.url)) as lesson, tempfile.TemporaryDirectory() as directory:
        for name in ("Correlation", "Noise"):
            lesson.open_path("/?data=economy&y_as=log")
            yield create_sweep_row(f"Log GDP, {name}", *measure_sweep(lesson, lesson.get_slider(name)))
        lesson.upload_file(write_csv(directory, UPLOAD_ROW_COUNT))
        for name in ("Correlation", "Noise"):
            label = f"{UPLOAD_ROW_COUNT} uploaded rows, {name}"
            yield create_sweep_row(label, *measure_sweep(lesson, lesson.get_slider(name)))
            lesson.click_button("Reset")


def run_benchmarks():
    with Server() as server, launch_chromium() as browser:
        yield from measure_real_data(browser, server)
        for name, scene in LESSONS.items():
            if name in LESSONS_WITHOUT_DRAGS:
                continue
            sized_cases = {f"{scene.title}, {n:,} points": f"?n={n}" for n in SAMPLE_SIZES}
            for label, query in (sized_cases if isinstance(scene, SampleLesson) else {scene.title: ""}).items():
                results = measure_link(browser, server, PAGE_PATHS[scene.title] + query)
                yield create_summary_row(label, [result[:2] for result in results])


def main(links):
    with Server() as server, launch_chromium() as browser:
        for link in links:
            results = measure_link(browser, server, link)
            print_table(create_sweep_row(f"`{link}` {name}", *result) for name, *result in results)


if __name__ == "__main__":
    main(sys.argv[1:])
