// The tooltip of a figure's points and truncated labels.
import { getPlainText } from "./cells.js";
import { createElement } from "./dom.js";

/** Returns the index by which Python knows point `i` of `trace`. */
export const getPointIndex = (trace, i) => trace.customdata?.[i] ?? i;

export class Tooltip {
  #node = createElement("div", { className: "tooltip", hidden: true });
  #figure;
  #lessonView;
  #key = null; // the point index or label text that is shown or requested

  constructor(figure, lessonView) {
    this.#figure = figure;
    this.#lessonView = lessonView;
    figure.plot.append(this.#node);
  }

  showForPoint(trace, i) {
    const index = getPointIndex(trace, i);
    if (index === this.#key) return;
    this.#key = index;
    const { controller, masks } = this.#lessonView;
    controller.requestTooltip(index, (cells) => {
      if (index !== this.#key || !cells.length) return;
      const isMasked = () => masks.isMasked(this.#figure.name, "");
      const lines = cells.map((cell) => getPlainText(cell, isMasked, true));
      this.#showLines(lines, this.#figure.getPointPosition(trace, i));
    });
  }

  showText(text, position) {
    if (text !== this.#key) this.#showLines([text], position);
    this.#key = text;
  }

  hide() {
    this.#key = null;
    if (!this.#node.hidden) this.#node.hidden = true;
  }

  /** Shows `lines` beside the pixel (x, y), towards the plot's centre, and shifted to stay in the viewport. */
  #showLines(lines, [x, y]) {
    const node = this.#node;
    node.replaceChildren(...lines.map((line) => createElement("div", {}, line)));
    node.style.cssText = `left:${x}px;top:${y}px;--side:${x > this.#figure.size.width / 2 ? -1 : 1}`;
    node.hidden = false;
    const { left, right, top } = node.getBoundingClientRect();
    const shift = Math.max(0, -left) - Math.max(0, right - document.documentElement.clientWidth);
    node.style.margin = `${Math.max(0, -top)}px 0 0 ${shift}px`;
  }
}
