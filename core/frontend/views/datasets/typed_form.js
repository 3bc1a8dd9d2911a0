// Keeps the grid's draft and the typed dataset in step with what the user types.
import { createButton, createDiv, createElement, setText } from "../dom.js";
import { confirmAction } from "./confirm_dialog.js";
import { DEFAULT_NAMES, InputGrid, mergeRows } from "./input_grid.js";

const DRAFT_KEY = "grid";
const SUBMIT_DELAY_MS = 200;
const HINT = "The picture appears once there are two points. Write decimals with a point.";
const OVERFLOW_MESSAGE = "Those cells do not fit in the grid. Paste them in the Paste tab.";

const isFilled = (text) => Boolean(text.trim());
const quoteCell = (text) => (/["\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** Returns the grid's `rows` as tab-separated text. Empty rows stay, so that a grid row is a file row. */
function serializeRows([names, ...rows]) {
  const columnCount = rows.some(([, , group]) => isFilled(group)) ? 3 : 2;
  const header = names.map((name, index) => name.trim() || DEFAULT_NAMES[index]);
  return [header, ...rows].map((row) => `${row.slice(0, columnCount).map(quoteCell).join("\t")}\n`).join("");
}

export class TypedForm {
  #datasets;
  #model;
  #timer = null;
  #baseRows = []; // the grid's rows after the last input or restore
  #inputCount = 0;
  #isSubmitting = false;
  #isStale = false; // the grid has changed since its rows were last submitted
  #hint = createElement("p", { className: "hint", role: "status" }, HINT);
  grid = new InputGrid(
    () => this.#handleInput(),
    () => setText(this.#hint, OVERFLOW_MESSAGE),
  );
  node = createDiv(
    "typed-form",
    this.grid.node,
    createDiv(
      "button-row",
      this.#hint,
      createButton("Clear", () => this.#confirmClear(), { "aria-label": "Clear the grid" }),
    ),
  );

  constructor(datasets, model) {
    this.#datasets = datasets;
    this.#model = model;
  }

  /** Shows the stored draft. Input during the read cancels this, and the submission of that input repeats it. */
  async restoreDraft() {
    const inputCount = this.#inputCount;
    const rows = (await this.#datasets.getDraft(DRAFT_KEY)) ?? [];
    if (inputCount === this.#inputCount && JSON.stringify(rows) !== JSON.stringify(this.#baseRows)) this.showRows(rows);
  }

  /** Shows `rows` without writing the draft. */
  showRows(rows) {
    this.grid.setRows(rows);
    this.#baseRows = this.grid.getRows();
  }

  /** Submits the draft if the page closed before its last edit reached the dataset. */
  async submitUnsavedDraft() {
    const [dataset, rows] = [this.#findDataset(), this.grid.getRows()];
    const savedText = dataset ? await (await this.#datasets.getBlob(dataset.id)).text() : null;
    if (savedText === null ? hasTwoPoints(rows) : rows.length > 1 && savedText !== serializeRows(rows))
      this.#handleInput();
  }

  /** Empties the grid and its draft. */
  async clearGrid() {
    this.showRows([]);
    await this.#datasets.setDraft(DRAFT_KEY, []);
  }

  #findDataset() {
    return this.#datasets.list().find(({ kind }) => kind === "typed");
  }

  async #confirmClear() {
    if (!(await confirmAction(this.node, "Clear the grid?", "Everything typed in it will be removed.", "Clear")))
      return;
    this.grid.setRows([]);
    this.#handleInput();
  }

  #handleInput() {
    setText(this.#hint, HINT);
    // Only the edited cells are written, because another tab may have changed the others.
    const [baseRows, rows] = [this.#baseRows, this.grid.getRows()];
    this.#datasets.updateDraft(DRAFT_KEY, (storedRows) => mergeRows(storedRows ?? baseRows, baseRows, rows));
    this.#baseRows = rows;
    this.#inputCount++;
    this.#isStale = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#submitWhileStale(), SUBMIT_DELAY_MS);
  }

  async #submitWhileStale() {
    if (this.#isSubmitting) return;
    this.#isSubmitting = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        await this.restoreDraft();
        await this.#submitRows(this.grid.getRows());
      }
    } catch (error) {
      setText(this.#hint, error.message);
    } finally {
      this.#isSubmitting = false;
    }
  }

  async #submitRows(rows) {
    const [datasets, dataset] = [this.#datasets, this.#findDataset()];
    const blob = new Blob([serializeRows(rows)]);
    if (!dataset) {
      if (hasTwoPoints(rows)) await this.#model.addDataset({ name: "Typed data", kind: "typed", blob });
    } else if (rows.length === 1) await datasets.remove(dataset.id);
    else {
      await datasets.update(dataset.id, { blob });
      await this.#model.inspectDataset(dataset.id);
    }
  }
}

function hasTwoPoints([, ...rows]) {
  return rows.filter(([x, y]) => isFilled(x) && isFilled(y)).length >= 2;
}
