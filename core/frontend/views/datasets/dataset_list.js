// The list of the user's datasets, with select, rename and remove.
import { createButton, createElement } from "../dom.js";
import { confirmAction } from "./confirm_dialog.js";

const MAX_NAME_LENGTH = 120;
const PRIVACY_NOTE = "They stay in this browser. The server only keeps a temporary copy.";

export class DatasetList {
  #datasets;
  #model;
  #onRemoved;
  #renderedKey;
  #isRenaming = false;
  #list = createElement("ul");
  #removeAllButton = createButton("Remove all my data", () => this.#removeAll());
  node = createElement(
    "div",
    { className: "dataset-list" },
    createElement("h2", {}, "Your datasets"),
    this.#list,
    createElement("p", { className: "hint" }, PRIVACY_NOTE),
    this.#removeAllButton,
  );

  /** `onRemoved(dataset)` follows the removal of one dataset. */
  constructor(datasets, model, onRemoved) {
    this.#datasets = datasets;
    this.#model = model;
    this.#onRemoved = onRemoved;
    model.addEventListener("change", () => this.#render());
  }

  #render() {
    const [datasets, { selectedId }] = [this.#datasets.list(), this.#datasets];
    const key = JSON.stringify([datasets.map(({ id, name, isUsable }) => [id, name, isUsable]), selectedId]);
    if (this.#isRenaming || key === this.#renderedKey) return;
    this.#renderedKey = key;
    const focusKey = this.#list.contains(document.activeElement) && document.activeElement.dataset.focusKey;
    this.#list.replaceChildren(...datasets.map((dataset) => this.#createItem(dataset, dataset.id === selectedId)));
    if (focusKey) (this.#list.querySelector(`[data-focus-key="${focusKey}"]`) ?? this.#removeAllButton).focus();
  }

  #createItem(dataset, isSelected) {
    const { id, name, isUsable } = dataset;
    const selectButton = createButton(name, () => this.#model.inspectDataset(id), {
      className: "dataset-name",
      title: name,
      "aria-pressed": isSelected,
      "data-focus-key": `select-${id}`,
    });
    const createAction = (label, onclick) =>
      createButton(label, onclick, {
        className: "quiet",
        "aria-label": `${label} ${name}`,
        "data-focus-key": `${label}-${id}`,
      });
    return createElement(
      "li",
      {},
      selectButton,
      isUsable ? "" : createElement("small", {}, "no line"),
      createAction("Rename", () => this.#startRenaming(dataset, selectButton)),
      createAction("Remove", () => this.#removeDataset(dataset)),
    );
  }

  #startRenaming({ id, name }, selectButton) {
    const input = createElement("input", { type: "text", value: name, maxLength: MAX_NAME_LENGTH });
    input.ariaLabel = "New name";
    const finishRenaming = async (newName, restoresFocus) => {
      input.onblur = null;
      input.replaceWith(selectButton);
      if (restoresFocus) selectButton.focus();
      this.#isRenaming = false;
      if (newName && newName !== name) await this.#datasets.rename(id, newName);
      this.#render();
    };
    input.onblur = () => finishRenaming(input.value.trim(), false);
    input.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      finishRenaming(event.key === "Enter" ? input.value.trim() : name, true);
    };
    this.#isRenaming = true;
    selectButton.replaceWith(input);
    input.focus();
    input.select();
  }

  async #removeDataset(dataset) {
    const message = `“${dataset.name}” and your corrections to it will be removed from this browser.`;
    if (!(await confirmAction(this.node, "Remove this dataset?", message, "Remove"))) return;
    await this.#datasets.remove(dataset.id);
    this.#onRemoved(dataset);
  }

  async #removeAll() {
    const message =
      "Every dataset, correction and unfinished entry will be removed from this browser and from the server. " +
      "Your own files are not touched.";
    if (!(await confirmAction(this.node, "Remove all your data?", message, "Remove all"))) return;
    await this.#datasets.removeAll();
  }
}
