// Plotly draws the axes and handles zoom. This is the only module that uses its private API.

export const plotlyReady = new Promise((resolve, reject) => {
  const src = new URL("../plotly.js", import.meta.url).href;
  document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror: reject }));
});

const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false, showAxisRangeEntryBoxes: false };
const TRANSPARENT = "rgba(0,0,0,0)";
const SPARE_LABEL_WIDTH_PX = 14; // left of an expanding y axis, for tick labels that gain digits
const TICK_LABEL_STANDOFF_PX = 4;
const coarsePointer = matchMedia("(pointer: coarse)");

function applyTheme(axis, theme) {
  const scaleLength = (pixels) => Math.round(pixels * theme.scale);
  return {
    gridcolor: theme.getColour("grid"),
    zerolinecolor: theme.getColour("rule"),
    tickfont: { size: scaleLength(13), color: theme.getColour("muted") },
    exponentformat: "power",
    minexponent: 6,
    automargin: true,
    ticklabelstandoff: TICK_LABEL_STANDOFF_PX,
    ...structuredClone(axis),
    title: { ...axis.title, standoff: scaleLength(5), font: { size: scaleLength(15), color: theme.getColour("ink") } },
  };
}

function createPlotlyLayout(layout, { width, height }, theme) {
  const [xaxis, yaxis] = [applyTheme(layout.xaxis, theme), applyTheme(layout.yaxis, theme)];
  yaxis.title.standoff += TICK_LABEL_STANDOFF_PX + 2; // Plotly positions the title as if the labels had no standoff
  const getMargin = (axis, pixels) =>
    axis.visible === false ? 0 : (pixels - (axis.title.text ? 0 : 20)) * theme.scale;
  const [t, r] = [yaxis.visible === false ? 0 : 4, xaxis.visible === false ? 0 : 6];
  const margin = { l: getMargin(yaxis, 50), b: getMargin(xaxis, 42), t, r };
  const style = { paper_bgcolor: TRANSPARENT, plot_bgcolor: TRANSPARENT, font: { family: theme.fontFamily } };
  return { xaxis, yaxis, margin, width, height, hovermode: false, dragmode: "zoom", ...style };
}

function readTransform(node) {
  const { xaxis: x, yaxis: y } = node._fullLayout;
  return {
    ranges: [...x._rl, ...y._rl],
    bounds: { left: x._offset, top: y._offset, width: x._length, height: y._length },
    x: { origin: x._rl[0], offset: x._offset, scale: x._length / (x._rl[1] - x._rl[0]) },
    y: { origin: y._rl[0], offset: y._offset + y._length, scale: -y._length / (y._rl[1] - y._rl[0]) },
  };
}

export class Axes {
  transform = null; // see geometry.js
  isZoomed = false;
  #node;
  #theme;
  #listeners;
  #layoutKey = null; // everything that was drawn, except the range of an expanding y axis
  #yRangeKey = null;
  #isUpdating = false;
  #needsMarginCheck = false;

  /** `listeners` has `onChange()`, for a transform that changes outside `update`, and `onDoubleClick()`. */
  constructor(node, theme, listeners) {
    this.#node = node;
    this.#theme = theme;
    this.#listeners = listeners;
  }

  /**
   * Draws the axes of the Figure `item` if they have changed, which discards a zoom. A change of an expanding y range
   * alone keeps the zoom and the margins. A margin that clips the tick labels widens once `isDragging` is false.
   */
  update({ layout, expands_y }, size, isDragging) {
    const { range: yRange, ...yAxisWithoutRange } = layout.yaxis;
    const layoutKey = JSON.stringify([
      layout.xaxis,
      expands_y ? yAxisWithoutRange : layout.yaxis,
      size,
      this.#theme.key,
    ]);
    const yRangeKey = String(yRange);
    this.#isUpdating = true;
    if (layoutKey !== this.#layoutKey) this.#draw(layout, size, expands_y);
    else if (!this.isZoomed) {
      if (yRangeKey !== this.#yRangeKey) this.#setYRange(yRange);
      if (this.#needsMarginCheck && !isDragging && this.#isYAxisClipped()) this.#draw(layout, size, expands_y);
      this.#needsMarginCheck &&= isDragging;
    }
    this.#layoutKey = layoutKey;
    this.#yRangeKey = yRangeKey;
    this.#isUpdating = false;
  }

  /** Discards the zoom, and makes the next `update` draw. */
  invalidate() {
    this.#layoutKey = null;
    this.isZoomed = false;
  }

  destroy() {
    if (this.#node._fullLayout) window.Plotly.purge(this.#node);
  }

  #draw(layout, size, expandsY) {
    const node = this.#node;
    const isFirstDraw = !node._fullLayout;
    // With a coarse pointer, a swipe scrolls the page instead of zooming.
    const config = { ...CONFIG, staticPlot: Boolean(coarsePointer.matches || layout.xaxis.fixedrange) };
    window.Plotly.react(node, [], createPlotlyLayout(layout, size, this.#theme), config);
    if (expandsY) {
      const left = node._fullLayout.xaxis._offset + Math.round(SPARE_LABEL_WIDTH_PX * this.#theme.scale);
      const fixedLayout = createPlotlyLayout(layout, size, this.#theme);
      fixedLayout.margin.l = left;
      fixedLayout.yaxis.automargin = false;
      window.Plotly.react(node, [], fixedLayout, config);
    }
    if (isFirstDraw) {
      node.on("plotly_afterplot", () => this.#handleChange(false)); // automargin may apply asynchronously
      // A zoom or pan by the user reports keys such as "xaxis.range[0]".
      node.on("plotly_relayout", (changes) =>
        this.#handleChange(Object.keys(changes).some((key) => key.endsWith("]"))),
      );
      node.on("plotly_doubleclick", this.#listeners.onDoubleClick);
    }
    this.isZoomed = false;
    this.transform = readTransform(node);
  }

  /** Redraws only the ticks and grid lines. */
  #setYRange(range) {
    window.Plotly.relayout(this.#node, { "yaxis.range": [...range] });
    this.transform = readTransform(this.#node);
    this.#needsMarginCheck = true;
  }

  #isYAxisClipped() {
    const { left } = this.#node.getBoundingClientRect();
    return [...this.#node.querySelectorAll(".ytitle, .ytick")].some(
      (node) => node.getBoundingClientRect().left < left - 4,
    );
  }

  #handleChange(isByUser) {
    if (this.#isUpdating || !this.#node._fullLayout) return;
    const transform = readTransform(this.#node);
    if (!isByUser && JSON.stringify(transform) === JSON.stringify(this.transform)) return;
    this.isZoomed ||= isByUser;
    this.transform = transform;
    this.#listeners.onChange();
  }
}
