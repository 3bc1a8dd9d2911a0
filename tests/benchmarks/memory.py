"""The server's memory: by rows uploaded, over ten minutes of dragging, and after users leave."""

import asyncio
import tempfile
import time

from core.server.sessions import SESSION_TTL_SECONDS
from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import LessonPage

from .clients import SimulatedUser
from .large import write_csv
from .report import Row
from .server_load import get_rss_megabytes

DURATION_MINUTES, USER_COUNT = 10, 6


def _measure_upload_memory(browser, path, delay_seconds):
    """Return the megabytes per user who uploads `path`, and the fraction freed `delay_seconds` after they leave."""
    with Server() as server:

        def upload_and_drag():
            return LessonPage(browser, server.url).open_path().upload_file(path).start_drag("Noise", 40).end_drag()

        lessons = [upload_and_drag()]  # the first upload also loads code and starts threads
        start = get_rss_megabytes(server)
        lessons += [upload_and_drag() for _ in range(USER_COUNT)]
        peak = get_rss_megabytes(server)
        for lesson in lessons[1:]:
            lesson.close()
        time.sleep(delay_seconds)
        freed = (peak - get_rss_megabytes(server)) / (peak - start)
        lessons[0].close()
        return (peak - start) / USER_COUNT, freed


def _run_upload_benchmarks():
    with launch_chromium() as browser, tempfile.TemporaryDirectory() as output_directory:
        small_megabytes, _ = _measure_upload_memory(browser, write_csv(output_directory, 250_000), delay_seconds=0)
        large_megabytes, freed = _measure_upload_memory(
            browser, write_csv(output_directory, 1_000_000), delay_seconds=SESSION_TTL_SECONDS + 15
        )
    measured = f"{small_megabytes:.0f} MB at 250,000 rows, {large_megabytes:.0f} MB at 1,000,000"
    yield Row(
        "Memory per user with an upload", measured, "≤ 5× for 4× the rows", large_megabytes <= 5 * small_megabytes
    )
    yield Row("Of that, returned to the system after they leave", f"{min(freed, 1):.0%}", "≥ 80%", freed >= 0.8)


async def _measure_drag_memory(server):
    users = [await SimulatedUser(server, f"n={n}").open_page() for n in (100, 1000, 10_000)]
    samples = []
    for _ in range(DURATION_MINUTES + 1):
        await asyncio.gather(*(user.drag_correlation(60 if samples else 10) for user in users))
        samples.append(get_rss_megabytes(server))
    return samples, sum(user.update_count for user in users)


def run_benchmarks():
    yield from _run_upload_benchmarks()
    with Server() as server:
        samples, updates = asyncio.run(_measure_drag_memory(server))
    measured = f"{samples[0]:.0f} MB, then {samples[-1]:.0f} MB after {updates:,} updates"
    yield Row(
        f"Memory over {DURATION_MINUTES} minutes of dragging", measured, "within 3%", max(samples) <= 1.03 * samples[0]
    )
