"""A million uploaded rows, Present mode on a large screen, and sample sizes between those of the other parts."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from core.data.download import to_csv
from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import LessonPage

from .clients import SimulatedUser
from .report import Row
from .sweep import create_sweep_row, measure_sweep


def write_csv(output_directory, row_count, seed=0):
    x, e = np.random.default_rng(seed).normal(size=(2, row_count))
    path = Path(output_directory) / f"rows-{row_count}.csv"
    path.write_bytes(to_csv(pd.DataFrame({"x": x, "y": 0.7 * (x + e)}).round(6)))
    return path


def _measure_drag_during_upload(server, lesson, path, seconds=10):
    """Return the row for one user's drag while `lesson` uploads `path` and opens two lessons."""

    async def run_drag():
        user = await SimulatedUser(server).open_page()
        await user.drag_correlation(seconds)
        user.disconnect()
        return user

    with ThreadPoolExecutor() as pool:
        future = pool.submit(asyncio.run, run_drag())
        lesson.upload_file(path).navigate_to("Least squares").navigate_to("Inference").close()
        user = future.result()
    measured = f"{user.update_count / seconds:.0f} updates a second, longest wait {1e3 * user.max_latency:.0f} ms"
    return Row("A drag while another user uploads 1,000,000 rows", measured)


def run_benchmarks():
    with Server() as server, launch_chromium() as browser, tempfile.TemporaryDirectory() as output_directory:
        lesson = LessonPage(browser, server.url)
        for link in ("/?n=7", "/?n=399", "/?n=3217&shape=groups&sampling=random", "/?n=8888&shape=fan", "/?data=co2"):
            yield create_sweep_row(
                f"`{link}` Correlation", *measure_sweep(lesson.open_path(link), lesson.get_slider("Correlation"))
            )
        for size, target in ((10_000, 0.9), (100_000, 0.25), (1_000_000, 0.25)):
            lesson.open_path().upload_file(write_csv(output_directory, size))
            assert lesson.get_value("n") == size
            yield create_sweep_row(
                f"{size:,} uploaded rows, Noise", *measure_sweep(lesson, lesson.get_slider("Noise")), target
            )
        lesson.close()
        yield _measure_drag_during_upload(
            server, LessonPage(browser, server.url).open_path(), write_csv(output_directory, 1_000_000, seed=1)
        )

        lesson = LessonPage(browser, server.url, viewport={"width": 1920, "height": 1080})
        for n, target in ((100, 0.9), (1000, 0.9), (10_000, None)):
            lesson.open_path(f"/?n={n}").click_button("Present")
            yield create_sweep_row(
                f"Present mode at 1920×1080, {n:,} points",
                *measure_sweep(lesson, lesson.get_slider("Correlation")),
                target,
            )
