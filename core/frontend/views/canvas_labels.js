// The text labels of a figure. Their readouts are mirrored in the canvas's fallback content, where Masks finds them.
import { getParts, getPlainText, isAbbreviation, isReadout, renderParts } from "./cells.js";
import { createElement, resizeChildren } from "./dom.js";

export class CanvasLabels {
  #canvas;
  #itemName;
  #masks;
  #labels = new Map(); // trace -> [{ cell, namePrefix, node }]; only labels that can be masked have the last two

  constructor(canvas, itemName, masks) {
    this.#canvas = canvas;
    this.#itemName = itemName;
    this.#masks = masks;
  }

  render(traces) {
    const textTraces = traces.filter(({ text }) => text);
    this.#labels = new Map(textTraces.map((trace) => [trace, trace.text.map((cell) => ({ cell }))]));
    const maskable = textTraces
      .filter(({ meta }) => !meta?.is_axis)
      .flatMap((trace) => this.#labels.get(trace))
      .filter(({ cell }) => getParts(cell).some(isReadout));
    const nodes = resizeChildren(this.#canvas, maskable.length, () => createElement("span"));
    maskable.forEach((label, i) => {
      Object.assign(label, { namePrefix: `${this.#itemName}_label_${i}`, node: nodes[i] });
      renderParts(label.node, { parts: getParts(label.cell).filter(isReadout) }, label.namePrefix);
    });
  }

  /** Returns the text of label `index` of `trace`, with "?" for each masked number. */
  getText(trace, index, expandsAbbreviations = false) {
    const { cell, namePrefix } = this.#labels.get(trace)[index];
    const isMasked = (k) => namePrefix && this.#masks.isMasked(this.#itemName, `${namePrefix}_${k}`);
    return getPlainText(cell, isMasked, expandsAbbreviations);
  }

  /** Returns the untruncated text of label `index` of `trace`, or "" if nothing in it is truncated. */
  getFullText(trace, index) {
    return getParts(trace.text[index]).some(isAbbreviation) ? this.getText(trace, index, true) : "";
  }

  getReadoutNodes(trace, index) {
    return [...(this.#labels.get(trace)?.[index].node?.children ?? [])];
  }
}
