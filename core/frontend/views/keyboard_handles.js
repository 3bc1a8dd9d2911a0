// Keyboard input on a figure: one focusable element for each draggable trace, and one for a labelled surface.
import { createButton, setAttribute } from "./dom.js";

const ARROW_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SURFACE_STEP_FACTOR = 3;
const NEW_POINT_OFFSET_PX = 20;

export class KeyboardHandles {
  #figure;
  #controller;
  #handles = []; // { node, trace, index, target }; `trace` is null for the surface

  constructor(figure, controller) {
    this.#figure = figure;
    this.#controller = controller;
  }

  /** Call after each paint. */
  update() {
    const { data, surface } = this.#figure.item;
    const traces = data.filter((trace) => trace.meta?.action && trace.x.length);
    if (surface?.label) traces.push(null);
    for (const surplus of this.#handles.splice(traces.length)) surplus.node.remove();
    traces.forEach((trace, i) => {
      const handle = (this.#handles[i] ??= this.#createHandle());
      handle.trace = trace;
      handle.index = trace ? Math.min(handle.index, trace.x.length - 1) : 0;
      this.#renderHandle(handle);
    });
  }

  #createHandle() {
    const figure = this.#figure;
    const node = createButton("", null, { className: "handle", "aria-roledescription": "handle" });
    const handle = { node, trace: null, index: 0, target: null };
    node.addEventListener("keydown", (event) => this.#handleKey(event, handle) && event.preventDefault());
    node.onblur = () => {
      figure.tooltip.hide();
      if (!figure.pointerInput.isDragging) this.#controller.endDrag();
    };
    figure.plot.append(node);
    return handle;
  }

  #renderHandle({ node, trace, index }) {
    const figure = this.#figure;
    const { left, top, width, height } = figure.transform.bounds;
    const [x, y] = trace ? figure.getPointPosition(trace, index) : [left + width / 2, top + height / 2];
    const meta = trace?.meta ?? { ...figure.item.surface, axes: "xy" };
    const hasSeveralPoints = trace?.x.length > 1;
    const hints = [
      meta.axes ? "arrows move" : "Enter chooses",
      hasSeveralPoints && "N and B step through the points",
      meta.add && "A adds",
      meta.delete && "Delete removes",
    ];
    setAttribute(node, "style", `translate:${x}px ${y}px`);
    setAttribute(node, "aria-label", meta.label + (hasSeveralPoints ? `, ${index + 1} of ${trace.x.length}` : ""));
    setAttribute(node, "data-keys", hints.filter(Boolean).join(" · "));
    setAttribute(node, "aria-description", node.dataset.keys);
  }

  /** Moves `handle` to the next point of its trace in order of x, or the previous one if `direction` is -1. */
  #selectAdjacentPoint(handle, direction) {
    const { trace, index } = handle;
    const order = Array.from(trace.x.keys()).sort((a, b) => trace.x[a] - trace.x[b]);
    this.#controller.endDrag();
    handle.target = null;
    handle.index = order.at((order.indexOf(index) + direction) % order.length);
    this.#renderHandle(handle);
    if (trace.meta.hover) this.#figure.tooltip.showForPoint(trace, handle.index);
  }

  /** Returns whether `event` is one of the keys of `handle`. */
  #handleKey(event, handle) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const [figure, controller] = [this.#figure, this.#controller];
    const { trace, index } = handle;
    const { bounds, x: xAxis, y: yAxis } = figure.transform;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const direction = ARROW_DIRECTIONS[key];
    const fraction = event.shiftKey ? 0.05 : 0.01;
    const [dx, dy] = direction ? [direction[0] * fraction * bounds.width, direction[1] * fraction * bounds.height] : [];
    if (!trace) {
      const offset = [dx / xAxis.scale, dy / yAxis.scale].map((value) => SURFACE_STEP_FACTOR * value);
      if (direction) controller.dispatchAction(figure.item.surface.action, [0, ...offset]);
      return Boolean(direction);
    }
    const { action, axes, add: addAction, delete: deleteAction } = trace.meta;
    if (direction && axes) {
      // Key repeats can be faster than frames, so a step starts from the previous `target` while that is pending.
      const [x, y] = (controller.isPending(action) && handle.target) || figure.getPointPosition(trace, index);
      handle.target = [x + dx, y + dy];
      controller.updateDrag(action, figure.createPointValue(trace, index, handle.target), false);
    } else if (direction) this.#selectAdjacentPoint(handle, Math.sign(dx - dy));
    else if (key === "n" || key === "b") this.#selectAdjacentPoint(handle, key === "n" ? 1 : -1);
    else if (deleteAction && (key === "Delete" || key === "Backspace"))
      controller.dispatchAction(deleteAction, figure.createPointValue(trace, index));
    else if (addAction && key === "a") {
      const [x, y] = figure.getPointPosition(trace, index);
      const coordinates = figure.getCoordinates([x + NEW_POINT_OFFSET_PX, y - NEW_POINT_OFFSET_PX]);
      controller.dispatchAction(addAction, [0, ...coordinates]);
      handle.index = Infinity; // `update` clamps it to the last point, which is the new one
    } else if (!axes && (key === "Enter" || key === " "))
      controller.dispatchAction(action, figure.createPointValue(trace, index));
    else return false;
    return true;
  }
}
