// The box for cells copied from a spreadsheet. Its text is a draft until it gives a usable dataset.
import { createButton, createDiv, createElement } from "../dom.js";

const DRAFT_KEY = "paste";

export class PasteForm {
  #datasets;
  #model;
  #refusedId = null;
  #textarea = createElement("textarea", { rows: 5, wrap: "off", spellcheck: false });
  node = createDiv(
    "paste-form",
    createElement("label", {}, "Cells copied from a spreadsheet, names first", this.#textarea),
    createButton("Use these cells", () => this.#submitText(), { className: "primary" }),
  );

  constructor(datasets, model) {
    this.#datasets = datasets;
    this.#model = model;
    this.#textarea.oninput = () => datasets.setDraft(DRAFT_KEY, this.#textarea.value);
  }

  /** Shows the stored draft, unless the user is typing. */
  async restoreDraft() {
    const text = (await this.#datasets.getDraft(DRAFT_KEY)) ?? "";
    if (document.activeElement !== this.#textarea) this.#textarea.value = text;
  }

  clearText() {
    this.#textarea.value = "";
  }

  async #submitText() {
    const [datasets, text] = [this.#datasets, this.#textarea.value];
    // A second attempt supersedes a refused one, whose text is still in the box.
    const refused = datasets.list().find(({ id, isUsable }) => id === this.#refusedId && !isUsable);
    if (refused) await datasets.remove(refused.id);
    const isUsable = await this.#model.addDataset({ name: "Pasted data", kind: "paste", blob: new Blob([text]) });
    this.#refusedId = isUsable || this.#model.error ? null : this.#model.id;
    if (!isUsable || this.#textarea.value !== text) return;
    this.clearText();
    await datasets.setDraft(DRAFT_KEY, "");
  }
}
