// Renders a Text item. Its HTML comes from a lesson's template, and is parsed only when it changes.
import { renderSlot } from "./cells.js";
import { setAttribute } from "./dom.js";

export class TextView {
  #node;
  #html = null;
  #slots = []; // { node, name, cell }

  constructor(node) {
    this.#node = node;
  }

  render({ html, slots }) {
    const itemNode = this.#node;
    if (html !== this.#html) {
      itemNode.innerHTML = this.#html = html;
      this.#slots = [...itemNode.querySelectorAll("[data-slot]")].map((node) => ({ node, name: node.dataset.slot }));
      // A scroll container must be focusable.
      setAttribute(itemNode, "tabindex", itemNode.querySelector("table, math[display=block]") ? 0 : null);
    }
    for (const slot of this.#slots) {
      const cell = slots[slot.name] ?? "";
      if (cell !== slot.cell) renderSlot(slot.node, cell, itemNode.dataset.item, slot.name);
      slot.cell = cell;
    }
  }

  destroy() {
    this.#node.removeAttribute("tabindex");
  }
}
