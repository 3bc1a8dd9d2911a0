// Pointer input on a figure: dragging, clicking and hovering over its marks.
import { containsPoint } from "../rendering/geometry.js";
import { setAttribute } from "./dom.js";

const HIT_RADIUS_PX = { touch: 24, mouse: 13 };
const DRAG_THRESHOLD_PX = 2;

export class PointerInput {
  #figure;
  #lessonView;
  #controller;
  #drag = null; // { hit, surface, origin, hasMoved }
  #isPressHandled = false;

  constructor(figure, lessonView) {
    this.#figure = figure;
    this.#lessonView = lessonView;
    this.#controller = lessonView.controller;
    const { plot } = figure;
    plot.addEventListener("pointerdown", (event) => (this.#isPressHandled = this.#handlePress(event)), true);
    plot.onpointermove = (event) => (this.#drag ? this.#continueDrag(event) : this.#handleHover(event));
    plot.onlostpointercapture = (event) => event.target === plot && this.#endDrag();
    plot.onpointerleave = ({ pointerType }) => pointerType === "touch" || figure.tooltip.hide();
    // A handled press must neither start Plotly's zoom nor scroll the page.
    const suppressEvent = (event) => {
      if (!this.#isPressHandled) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["mousedown", "touchstart"])
      plot.addEventListener(type, suppressEvent, { capture: true, passive: false });
  }

  get isDragging() {
    return this.#drag !== null;
  }

  #getPosition(event) {
    const { left, top } = this.#figure.plot.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Returns the nearest point in the hit radius whose trace has `metaKey`. Single-point traces take priority. */
  #findPoint(event, metaKey) {
    const [pointerX, pointerY] = this.#getPosition(event);
    const radius = (HIT_RADIUS_PX[event.pointerType] ?? HIT_RADIUS_PX.mouse) * this.#lessonView.theme.scale;
    let nearest = null;
    for (const trace of this.#figure.item.data.filter(({ meta }) => meta?.[metaKey])) {
      for (let i = 0; i < trace.x.length; i++) {
        const position = this.#figure.getPointPosition(trace, i);
        const distance = Math.hypot(position[0] - pointerX, position[1] - pointerY);
        const rank = distance - (trace.x.length === 1 ? radius : 0);
        if (distance <= radius && !(rank > nearest?.rank)) nearest = { trace, i, rank, position };
      }
    }
    return nearest;
  }

  /** Returns the readouts that a press on the label under the pointer would toggle, and that label's full text. */
  #inspectLabel(event) {
    const { labels, painter } = this.#figure;
    const position = this.#getPosition(event);
    const label = painter.labelBounds.findLast((bounds) => containsPoint(bounds, ...position));
    if (!label) return { readoutNodes: [], fullText: "" };
    const nodes = labels.getReadoutNodes(label.trace, label.index);
    const isToggleable = this.#lessonView.presenter.isPresenting || nodes.some((node) => node.matches(".masked"));
    return { readoutNodes: isToggleable ? nodes : [], fullText: labels.getFullText(label.trace, label.index) };
  }

  /** Returns whether the press is on a handle, a toggleable label or a surface. */
  #handlePress(event) {
    const figure = this.#figure;
    if (event.button || !figure.isInteractive || event.target.closest("button:not(.handle)")) return false;
    const [hit, { surface }, origin] = [this.#findPoint(event, "action"), figure.item, this.#getPosition(event)];
    const { readoutNodes, fullText } = this.#inspectLabel(event);
    figure.tooltip.hide();
    if (!hit && readoutNodes.length) {
      this.#lessonView.masks.toggleReadouts(...readoutNodes);
      return true;
    }
    if (!hit && fullText) figure.tooltip.showText(fullText, origin);
    if (!hit && !surface) return false;
    if (hit && !hit.trace.meta.axes) {
      this.#controller.dispatchAction(hit.trace.meta.action, figure.createPointValue(hit.trace, hit.i));
      return true;
    }
    this.#controller.beginDrag();
    this.#drag = { hit, surface, origin, hasMoved: false };
    figure.plot.setPointerCapture(event.pointerId);
    if (!hit && surface.mode === "position") this.#continueDrag(event);
    return true;
  }

  #continueDrag(event) {
    const figure = this.#figure;
    const { hit, surface, origin } = this.#drag;
    const { action } = hit?.trace.meta ?? surface;
    if (this.#controller.isDragInterrupted(action)) return;
    const position = this.#getPosition(event);
    const [dx, dy] = [position[0] - origin[0], position[1] - origin[1]];
    if (hit) {
      this.#drag.hasMoved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD_PX;
      const target = [hit.position[0] + dx, hit.position[1] + dy];
      if (this.#drag.hasMoved) this.#controller.updateDrag(action, figure.createPointValue(hit.trace, hit.i, target));
    } else {
      const { x, y } = figure.transform;
      const values = surface.mode === "position" ? figure.getCoordinates(position) : [dx / x.scale, dy / y.scale];
      this.#controller.updateDrag(action, [0, ...values]);
    }
  }

  #endDrag() {
    this.#drag = null;
    this.#controller.endDrag();
  }

  #handleHover(event) {
    const { isInteractive, item, plot, tooltip } = this.#figure;
    if (!isInteractive || event.buttons) return;
    const [handle, point] = [this.#findPoint(event, "action"), this.#findPoint(event, "hover")];
    const { readoutNodes, fullText } = this.#inspectLabel(event);
    let cursor = readoutNodes.length ? "pointer" : (item.surface?.mode ?? null);
    if (handle) cursor = handle.trace.meta.axes ? "grab" : "pointer";
    setAttribute(plot, "data-cursor", cursor);
    if (point) tooltip.showForPoint(point.trace, point.i);
    else if (fullText) tooltip.showText(fullText, this.#getPosition(event));
    else tooltip.hide();
  }
}
