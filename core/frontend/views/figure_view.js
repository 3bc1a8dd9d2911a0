// Renders a Figure item: Plotly's axes below, and the marks on a canvas above. The canvas also shows the marks at
// rest, so that the start and the end of a drag change no pixel.
import { Axes, plotlyReady } from "../rendering/axes.js";
import { clampPoint, convertToPixel, convertToValue, hasMarkInBounds } from "../rendering/geometry.js";
import { Painter } from "../rendering/painter.js";
import { CanvasLabels } from "./canvas_labels.js";
import { renderParts } from "./cells.js";
import { createButton, createDiv, createElement, setAttribute, setText } from "./dom.js";
import { KeyboardHandles } from "./keyboard_handles.js";
import { renderLegend } from "./legend.js";
import { PointerInput } from "./pointer_input.js";
import { showTableDialog } from "./table_dialog.js";
import { getPointIndex, Tooltip } from "./tooltip.js";

export class FigureView {
  item = null;
  size = { width: 0, height: 0 };
  isStale = false; // the canvas does not show `item` yet
  #node;
  #lessonView;
  #title = createElement("b");
  #legend = createElement("span", { className: "legend" });
  #canvas = createElement("canvas", { role: "img" });
  #emptyZoomNote = createElement("p", { className: "empty-zoom-note", role: "status" });
  #zoomOutButton = createButton("Zoom out", () => this.#zoomOut(), { className: "zoom-out", hidden: true });
  #axes;
  #keyboardHandles;
  #observers;
  #isIntersecting = false;

  constructor(node, lessonView) {
    const { theme, masks, controller } = lessonView;
    this.#node = node;
    this.#lessonView = lessonView;
    this.name = node.dataset.item;
    const axesNode = createElement("div", { className: "axes", "aria-hidden": "true" });
    const tools = createElement(
      "span",
      { className: "tools" },
      createButton("Table", () => showTableDialog(lessonView, node), { title: "Show this figure as a table" }),
      createButton("Hide", () => masks.toggleFigure(node), { className: "mask-toggle presenting-only" }),
    );
    this.plot = createDiv("plot", axesNode, this.#canvas, this.#emptyZoomNote, tools, this.#zoomOutButton);
    node.append(createDiv("caption", this.#title, this.#legend), this.plot);

    this.#axes = new Axes(axesNode, theme, { onChange: () => this.paint(true), onDoubleClick: () => this.#zoomOut() });
    this.labels = new CanvasLabels(this.#canvas, this.name, masks);
    this.painter = new Painter(this.#canvas, theme, (trace, index) => this.labels.getText(trace, index));
    this.tooltip = new Tooltip(this, lessonView);
    this.pointerInput = new PointerInput(this, lessonView);
    this.#keyboardHandles = new KeyboardHandles(this, controller);
    this.#observers = [
      new ResizeObserver(([{ contentRect }]) => {
        this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
        this.paint();
      }),
      new IntersectionObserver((entries) => {
        this.#isIntersecting = entries.at(-1).isIntersecting;
        if (this.isStale) this.paint();
      }),
    ];
    for (const observer of this.#observers) observer.observe(this.plot);
    plotlyReady.then(() => this.paint());
  }

  /** The Transform of rendering/geometry.js, or null before the first paint. */
  get transform() {
    return this.#axes.transform;
  }

  get isZoomed() {
    return this.#axes.isZoomed;
  }

  get isInteractive() {
    return this.transform !== null && !this.#node.classList.contains("masked");
  }

  /** Updates the DOM, and leaves the canvas to `paint`. */
  render(item) {
    this.item = item;
    renderParts(this.#title, item.title, `${this.name}_title`);
    setAttribute(this.#canvas, "aria-label", item.description);
    renderLegend(this.#legend, item.data, this.name, this.#lessonView.theme);
    this.labels.render(item.data);
    this.isStale = true;
  }

  /** Paints the axes and marks. Outside the viewport, it only sets `isStale` unless `isForced`. */
  paint(isForced = false) {
    const { item, size } = this;
    this.isStale = true;
    if (!item || !window.Plotly || size.width <= 20 || size.height <= 10 || !(this.#isIntersecting || isForced)) return;
    this.#axes.update(item, size, this.#lessonView.isDragging);
    const { transform, isZoomed } = this;
    this.painter.paint(item.data, transform, size, isZoomed);
    setAttribute(this.#zoomOutButton, "hidden", isZoomed ? null : "");
    const isEmpty = isZoomed && !hasMarkInBounds(item.data, transform);
    setText(this.#emptyZoomNote, isEmpty ? "No data in this zoomed view. Zoom out to see them." : "");
    this.tooltip.hide();
    this.#keyboardHandles.update();
    this.isStale = false;
  }

  /** Restores the item's own ranges at the next paint. */
  discardZoom() {
    if (!this.isZoomed) return;
    this.#axes.invalidate();
    this.isStale = true;
  }

  /** Returns the pixel of point `index` of `trace`. Without a zoom, a point outside the axes is at their edge. */
  getPointPosition(trace, index) {
    const { x, y, bounds } = this.transform;
    const position = [convertToPixel(x, trace.x[index]), convertToPixel(y, trace.y[index])];
    return this.isZoomed ? position : clampPoint(bounds, ...position);
  }

  /** Returns the data coordinates of the pixel `position`, clamped to the axes. */
  getCoordinates(position) {
    const { x, y, bounds } = this.transform;
    const [pixelX, pixelY] = clampPoint(bounds, ...position);
    return [convertToValue(x, pixelX), convertToValue(y, pixelY)];
  }

  /** Returns [index, x, y] for an action. The point moves to the pixel `target` along the axes in `trace.meta`. */
  createPointValue(trace, index, target = null) {
    const axes = target ? trace.meta.axes : "";
    const [x, y] = target ? this.getCoordinates(target) : [];
    return [
      getPointIndex(trace, index),
      axes.includes("x") ? x : trace.x[index],
      axes.includes("y") ? y : trace.y[index],
    ];
  }

  destroy() {
    for (const observer of this.#observers) observer.disconnect();
    this.item = null;
    this.#axes.destroy();
  }

  #zoomOut() {
    this.discardZoom();
    this.paint();
  }
}
