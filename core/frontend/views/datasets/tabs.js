// A tab list. Every panel stays in the document, so that a hidden one keeps its input.
import { createButton, createElement } from "../dom.js";

export class Tabs {
  #tabs = new Map(); // label -> { button, panel }
  #onSelect;

  /** `contents` maps each tab's label to its element. `onSelect(label)` follows each selection. */
  constructor(label, contents, onSelect) {
    this.#onSelect = onSelect;
    const list = createElement("div", { role: "tablist", "aria-label": label, onkeydown: (e) => this.#handleKey(e) });
    this.node = createElement("div", { className: "tabs" }, list);
    for (const [name, content] of Object.entries(contents)) {
      const button = createButton(name, () => this.selectTab(name), { role: "tab", id: `tab-${name}` });
      const panel = createElement("div", { role: "tabpanel", id: `panel-${name}` }, content);
      button.setAttribute("aria-controls", panel.id);
      panel.setAttribute("aria-labelledby", button.id);
      this.#tabs.set(name, { button, panel });
      list.append(button);
      this.node.append(panel);
    }
  }

  selectTab(selectedLabel) {
    for (const [label, { button, panel }] of this.#tabs) {
      const isSelected = label === selectedLabel;
      Object.assign(button, { ariaSelected: isSelected, tabIndex: isSelected ? 0 : -1 });
      panel.hidden = !isSelected;
    }
    this.#onSelect(selectedLabel);
  }

  #handleKey(event) {
    const labels = [...this.#tabs.keys()];
    const index = labels.indexOf(event.target.textContent);
    const newIndex = { ArrowLeft: index - 1, ArrowRight: (index + 1) % labels.length, Home: 0, End: -1 }[event.key];
    if (newIndex === undefined) return;
    event.preventDefault();
    this.selectTab(labels.at(newIndex));
    this.#tabs.get(labels.at(newIndex)).button.focus();
  }
}
