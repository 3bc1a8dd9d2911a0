// The list of built-in datasets with their credits, from core/export/datasets.py.
import { createButton, createElement, setAttribute } from "../dom.js";

export class BuiltinList {
  #controller;
  #buttons = new Map();
  #selectedKey = null;
  node = createElement("ul", { className: "builtin-list" });

  constructor(controller) {
    this.#controller = controller;
  }

  /** Requests the list, unless it is loaded. */
  async loadEntries() {
    if (this.#buttons.size) return;
    try {
      // The default state has no dataset, so the list also loads while the selected one is missing.
      const entries = await (await this.#controller.requestExport({ kind: "builtin_datasets" }, "")).json();
      this.node.replaceChildren(...entries.map((entry) => this.#createItem(entry)));
      this.setSelectedKey(this.#selectedKey);
    } catch (error) {
      this.node.replaceChildren(createElement("li", {}, `The list could not be loaded. ${error.message}`));
    }
  }

  setSelectedKey(selectedKey) {
    this.#selectedKey = selectedKey;
    for (const [key, button] of this.#buttons) setAttribute(button, "aria-pressed", key === selectedKey);
  }

  #createItem({ key, title, caption, credit }) {
    const button = createButton(title, () => this.#controller.dispatchAction("data", key));
    this.#buttons.set(key, button);
    const paragraphs = [createElement("p", {}, caption), createElement("p", { className: "hint" }, credit)];
    return createElement("li", {}, button, ...paragraphs);
  }
}
