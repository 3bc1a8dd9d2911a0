"""200 users on one server process, compared with the baseline under the same load."""

import asyncio
import statistics

import psutil

from tests.browser.app_server import Server

from .baseline import create_baseline_server, get_cpu_seconds
from .clients import SimulatedUser
from .report import Row

USER_COUNT, DRAGGING_USER_COUNT, DURATION_SECONDS = 200, 40, 15


def get_rss_megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def _measure_cpu_per_update(server):
    user = await SimulatedUser(server).open_page()
    start = get_cpu_seconds(server)
    await user.drag_correlation(8)
    cpu = (get_cpu_seconds(server) - start) / user.update_count
    user.disconnect()
    return cpu


async def _measure_load(server):
    cpu, before = await _measure_cpu_per_update(server), get_rss_megabytes(server)
    users = [await SimulatedUser(server, f"n=100&seed={i}").open_page() for i in range(USER_COUNT)]
    await asyncio.gather(*(user.drag_correlation(DURATION_SECONDS) for user in users[:DRAGGING_USER_COUNT]))
    memory = (get_rss_megabytes(server) - before) / USER_COUNT
    for user in users:
        user.disconnect()
    return cpu, [user.update_count / DURATION_SECONDS for user in users[:DRAGGING_USER_COUNT]], memory


def run_benchmarks():
    with Server() as server:
        cpu, rates, memory = asyncio.run(_measure_load(server))
        has_no_errors = "Traceback" not in server.read_log()
    with create_baseline_server() as server:
        base_cpu, base_rates, _ = asyncio.run(_measure_load(server))
    measured = f"1/{base_cpu / cpu:.0f} ({1e3 * cpu:.2f} ms against {1e3 * base_cpu:.0f} ms)"
    yield Row("Server CPU per update, 100 points", measured, "≤ 1/100", 100 * cpu <= base_cpu)
    ratio = sum(rates) / sum(base_rates)
    measured = f"{ratio:.0f}× ({sum(rates):,.0f} updates a second against {sum(base_rates):.1f})"
    yield Row(
        f"{USER_COUNT} users, {DRAGGING_USER_COUNT} dragging",
        measured,
        "≥ 100×, no error",
        ratio >= 100 and has_no_errors,
    )
    slowest = min(rates) / statistics.median(rates)
    yield Row("The slowest of those users", f"{slowest:.0%} of the median rate", "≥ 50%", slowest >= 0.5)
    yield Row("Memory per user, without an upload", f"{memory:.2f} MB")
