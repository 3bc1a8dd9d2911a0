"""Drags a slider or a handle back and forth in Chromium, and counts the display frames that show a new picture."""

import statistics

from core.strings import format_quantity

from .report import Row

DURATION_SECONDS = 2
REFRESH_RATE = 60  # of headless Chromium, in Hz
STEP_COUNT = 40  # display frames from one end of a sweep to the other
CONTROL_SELECTOR = ".slopewise input[type=range]:enabled, .slopewise .handle:not([data-keys^=Enter])"

# The mouse button is down, and the page dispatches one pointer move per display frame. A frame counts if every figure
# that the drag moves was repainted since the previous one. The denominator is the elapsed time, so frames that the
# browser drops count against the result.
_SWEEP_SCRIPT = """async ([x, y, path, seconds, refreshRate]) => {
  const painted = new Set(), frames = [];
  const prototype = CanvasRenderingContext2D.prototype, reset = prototype.reset;
  prototype.reset = function () { painted.add(this.canvas); return reset.call(this); };
  const target = document.elementFromPoint(x, y);
  let start, now;
  for (let i = -10; i < 0 || now - start < 1000 * seconds; i++) {
    now = await new Promise(requestAnimationFrame);
    if (i <= 0) start = now;
    else frames.push([...painted]);
    painted.clear();
    const [clientX, clientY] = path[(i + 10) % path.length];
    target.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, buttons: 1, bubbles: true }));
  }
  prototype.reset = reset;
  const countPaints = (canvas) => frames.filter((frame) => frame.includes(canvas)).length;
  const canvases = [...new Set(frames.flat())], maxPaints = Math.max(...canvases.map(countPaints));
  const moving = canvases.filter((canvas) => countPaints(canvas) > maxPaints / 2);
  const updated = moving.length ? frames.filter((frame) => moving.every((canvas) => frame.includes(canvas))) : [];
  return [updated.length / Math.round((now - start) * refreshRate / 1000), moving.length];
}"""

# Returns a control's position, the two ends of its sweep, and a step count at which every step changes its value.
# A slider sweeps its whole track. A handle sweeps towards the far corner of its plot.
_PATH_SCRIPT = """(node, stepCount) => {
  const getCentre = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  if (node.matches(".handle")) {
    const [x, y] = getCentre(node.getBoundingClientRect()), plot = node.parentNode.getBoundingClientRect();
    const [dx, dy] = getCentre(plot).map((mid, k) => (mid < [x, y][k] ? -0.3 : 0.3) * [plot.width, plot.height][k]);
    return [[x, y], [x + dx / 10, y + dy / 10], [x + dx, y + dy], stepCount];
  }
  const thumb = node.nextSibling.getBoundingClientRect(), track = node.getBoundingClientRect();
  const [x, y] = getCentre(thumb), [min, max, step] = [node.min, node.max, node.step].map(Number);
  const getPosition = (fraction) => [track.left + thumb.width / 2 + fraction * (track.width - thumb.width), y];
  let start = 0;
  if (node.dataset.log) {  // at the low end of a logarithmic scale, one step of the sweep may not change the value
    const getIncrement = (f) => min * (max / min) ** f * ((max / min) ** ((1 - f) / stepCount) - 1);
    while (start < 0.5 && getIncrement(start) < step) start += 0.01;
    while (getIncrement(start) < step) stepCount--;
  }
  return [[x, y], getPosition(start), getPosition(1), Math.min(stepCount, Math.round((max - min) / step))];
}"""


def press_control(lesson, control):
    """Scroll to the locator `control` and press on it. Return its position and the two ends and steps of its sweep."""
    control.evaluate("(node) => node.closest('.screen, section:not(.screen *)').scrollIntoView({block: 'center'})")
    lesson.wait_until_ready().page.wait_for_timeout(600)
    position, start, end, step_count = control.evaluate(_PATH_SCRIPT, STEP_COUNT)
    lesson.page.mouse.move(*position)
    lesson.page.mouse.down()
    return position, start, end, step_count


def measure_sweep(lesson, control):
    """Return the fraction of display frames with a new picture, and the number of figures that moved."""
    position, start, end, step_count = press_control(lesson, control)
    path = [[a + (b - a) * i / step_count for a, b in zip(start, end, strict=True)] for i in range(step_count + 1)]
    arguments = [*position, path + path[-2:0:-1], DURATION_SECONDS, REFRESH_RATE]
    fraction, figure_count = lesson.page.evaluate(_SWEEP_SCRIPT, arguments)
    lesson.end_drag()
    return min(fraction, 1.0), figure_count


def measure_all_sweeps(lesson):
    """Yield the name and the result of `measure_sweep` for each control, each from the page's current state."""
    controls = lesson.page.locator(CONTROL_SELECTOR)
    lesson.expand_sections().page.wait_for_timeout(4000)  # figures outside the viewport are painted one at a time
    for index in range(controls.count()):
        control = controls.nth(index)
        name = control.evaluate("(node) => `${node.ariaLabel} in ${node.closest('section').dataset.section}`")
        yield name, *measure_sweep(lesson, control)
        lesson.page.keyboard.press("Control+z")
        lesson.wait_until_ready().page.wait_for_timeout(100)


def create_sweep_row(label, fraction, figure_count, target=0.9):
    measured = f"{fraction:.0%} of frames, {format_quantity(figure_count, 'figure')}"
    return Row(label, measured, f"≥ {target:.0%}", fraction >= target) if target else Row(label, measured)


def create_summary_row(label, fractions):
    """Return the row for the median and the minimum of `fractions`, a list of (control name, fraction)."""
    name, minimum = min(fractions, key=lambda pair: pair[1])
    median = statistics.median(fraction for _, fraction in fractions)
    measured = f"median {median:.0%} of frames, lowest {minimum:.0%}" + f" ({name})" * (minimum < 0.95)
    return Row(f"{label}: {format_quantity(len(fractions), 'drag')}", measured, "≥ 90%", minimum >= 0.9)
