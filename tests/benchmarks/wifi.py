"""Explore's drags through a loopback proxy with the latency and bandwidth of a classroom network."""

from contextlib import closing

import numpy as np

from tests.browser.app_server import Server, launch_chromium
from tests.browser.driver import LessonPage
from tests.browser.proxy import Proxy

from .report import Row
from .sweep import DURATION_SECONDS, REFRESH_RATE, create_summary_row, measure_all_sweeps, press_control

ROUND_TRIP_MS = 80
BITS_PER_SECOND = 20e6
LONG_DRAG_SECONDS = 20
MAX_MEAN_BYTES = {60: 2000, 1000: None}  # by sample size

_RECORD_SIZES_SCRIPT = """window.frameSizes = [];
window.WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(url, protocols);
    if (this.url.endsWith("/live/socket")) this.addEventListener("message", (e) => frameSizes.push(e.data.byteLength));
  }
};"""

# Returns the display frames per second that an animation gets when it does no work.
_IDLE_RATE_SCRIPT = """async (seconds) => {
  const start = await new Promise(requestAnimationFrame);
  let now = start, count = 0;
  for (; now - start < 1000 * seconds; count++) now = await new Promise(requestAnimationFrame);
  return 1000 * count / (now - start);
}"""

# Returns, for each display frame, the age in ms of the pointer position whose r it shows. The two directions of the
# sweep use different values, so a value identifies its step.
_LAG_SCRIPT = """async (input, [left, right, y, seconds]) => {
  const dispatchTimes = new Map(), lags = [], channel = new MessageChannel();
  const getKey = (value) => Math.round(100 * value);
  const start = await new Promise(requestAnimationFrame);
  for (let i = 0, now = start; now - start < 1000 * seconds; i++) {
    now = await new Promise(requestAnimationFrame);
    const phase = i % 90, fraction = 0.05 + 0.01 * (phase < 45 ? 2 * phase : 179 - 2 * phase);
    const position = { clientX: left + fraction * (right - left), clientY: y };
    input.dispatchEvent(new PointerEvent("pointermove", { ...position, buttons: 1, bubbles: true }));
    dispatchTimes.set(getKey(input.value), now);
    await new Promise((resolve) => { channel.port1.onmessage = resolve; channel.port2.postMessage(0); });  // painted
    const shownKey = getKey(document.querySelector("[data-readout=r]").dataset.value);
    if (now - start > 500) lags.push(now - (dispatchTimes.get(shownKey) ?? start));
  }
  return lags;
}"""


def measure_long_drag(lesson):
    """Drag Correlation for LONG_DRAG_SECONDS. Return the lag of each display frame, and the size of each response."""
    slider = lesson.get_slider("Correlation")
    _, (left, y), (right, _), _ = press_control(lesson, slider)
    lesson.page.evaluate("frameSizes.length = 0")
    lags = slider.evaluate(_LAG_SCRIPT, [left, right, y, LONG_DRAG_SECONDS])
    sizes = lesson.page.evaluate("frameSizes")
    lesson.end_drag()
    return np.array(lags), np.array(sizes)


def measure_sample_size(lesson, n):
    label = f"Wi-Fi, {n:,} points"
    lesson.open_path(f"/?n={n}").wait_for_timers()
    idle_rate = lesson.page.evaluate(_IDLE_RATE_SCRIPT, DURATION_SECONDS)
    fractions = [(name, min(1, value * REFRESH_RATE / idle_rate)) for name, value, _ in measure_all_sweeps(lesson)]
    yield create_summary_row(f"{label}, against {idle_rate:.0f} idle frames a second", fractions)

    lags, sizes = measure_long_drag(lesson)
    limit_ms, percentile = ROUND_TRIP_MS + 3000 / idle_rate, np.percentile(lags, 99)
    first, *_, last = map(np.median, np.array_split(lags, 10))
    measured = (
        f"99th percentile {percentile:.0f} ms, maximum {lags.max():.0f}; "
        f"median {first:.0f} in the first tenth and {last:.0f} in the last"
    )
    yield Row(f"{label}: lag over {LONG_DRAG_SECONDS} s", measured, f"99% ≤ {limit_ms:.0f} ms", percentile <= limit_ms)
    limit_bytes = MAX_MEAN_BYTES[n]
    target = (f"≤ {limit_bytes:,}", sizes.mean() <= limit_bytes) if limit_bytes else ()
    yield Row(f"{label}: mean frame size", f"{sizes.mean():,.0f} bytes", *target)


def run_benchmarks():
    with Server() as server, launch_chromium() as browser, Proxy(server) as proxy:
        proxy.round_trip_seconds, proxy.bits_per_second = ROUND_TRIP_MS / 1000, BITS_PER_SECOND
        for n in MAX_MEAN_BYTES:
            with closing(LessonPage(browser, proxy.url)) as lesson:
                lesson.page.add_init_script(_RECORD_SIZES_SCRIPT)
                yield from measure_sample_size(lesson, n)
