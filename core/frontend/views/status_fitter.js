// Keeps the status item readable in full, and keeps its height constant during a drag.
import { setAttribute } from "./dom.js";

const INLINE_SIZES = ["normal", "small", "smallest"]; // styles/shell.css gives each the same height

export class StatusFitter {
  #node;
  #textLength = -1;
  #isLocked = false;

  constructor(node) {
    this.#node = node;
  }

  /** Call before rendering a frame. While `isLocked`, a longer text cannot move the figures under the pointer. */
  setLocked(isLocked) {
    if (isLocked === this.#isLocked) return;
    this.#isLocked = isLocked;
    const { style } = this.#node;
    style.height = isLocked ? `${this.#node.getBoundingClientRect().height}px` : "";
    style.overflow = isLocked ? "clip" : "";
    if (!isLocked) this.#textLength = -1;
  }

  /** Selects the largest size at which the text fits beside the heading, or else a row of its own. */
  fitText(isForced = false) {
    const node = this.#node;
    const textLength = node.parentElement.textContent.length;
    if (textLength === this.#textLength && !isForced) return;
    this.#textLength = textLength;
    if (this.#isLocked && node.dataset.size === "own-row") return;
    for (const size of INLINE_SIZES) {
      setAttribute(node, "data-size", size);
      if (node.scrollHeight <= parseFloat(getComputedStyle(node).minHeight) + 1.5) return;
    }
    if (!this.#isLocked) setAttribute(node, "data-size", "own-row");
  }
}
