// Moves the focus between the cells of the table, and edits a cell in place.
import { createElement } from "../dom.js";

const MAX_CELL_LENGTH = 1000;
const PAGE_STEP = 10;
const KEY_OFFSETS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_STEP, 0],
  PageDown: [PAGE_STEP, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const clampIndex = (index, items) => items[Math.min(Math.max(index, 0), items.length - 1)];

export class CellEditor {
  #table;
  #correctCell;
  #redirectEdit;
  #activeCell = null;

  /**
   * Calls `correctCell(sourceRow, sourceColumn, text)` when an edit ends. `redirectEdit(sourceRow, sourceColumn)`
   * returns true if it has started the edit elsewhere.
   */
  constructor(table, correctCell, redirectEdit) {
    this.#table = table;
    this.#correctCell = correctCell;
    this.#redirectEdit = redirectEdit;
    table.addEventListener("focusin", ({ target }) => target.matches(".cell") && this.#setActiveCell(target));
    table.addEventListener("keydown", (event) => event.target.matches(".cell") && this.#handleKey(event));
    table.addEventListener("click", ({ target }) => {
      if (target.closest(".cell") && !target.closest("button, input")) this.#startEdit(target.closest(".cell"));
    });
  }

  /** Call after rendering, so that exactly one cell is in the tab order. */
  updateTabOrder() {
    this.#setActiveCell(this.#activeCell?.isConnected ? this.#activeCell : this.#table.querySelector(".cell"));
  }

  /** The tab order contains the active cell, its buttons, and the button of its row. */
  #setActiveCell(cell) {
    for (const node of this.#table.querySelectorAll('tbody [tabindex="0"]')) node.tabIndex = -1;
    this.#activeCell = cell;
    if (!cell) return;
    for (const node of [cell, cell.querySelector("button"), cell.parentElement.querySelector(".row-status button")])
      if (node) node.tabIndex = 0;
  }

  #moveFocus(cell, [rowOffset, columnOffset]) {
    const row = clampIndex(cell.parentElement.sectionRowIndex + rowOffset, this.#table.tBodies[0].rows);
    const columnIndex = [...cell.parentElement.querySelectorAll(".cell")].indexOf(cell);
    clampIndex(columnIndex + columnOffset, row.querySelectorAll(".cell")).focus();
  }

  #handleKey(event) {
    const { target: cell, key } = event;
    const hasModifier = event.ctrlKey || event.metaKey;
    const undoButton = cell.querySelector("button");
    if (hasModifier && key === "z" && undoButton) undoButton.click();
    else if (hasModifier || event.altKey) return;
    else if (key in KEY_OFFSETS) this.#moveFocus(cell, KEY_OFFSETS[key]);
    else if (this.#table.ariaReadOnly === "true") return;
    else if (key === "Enter" || key === "F2") this.#startEdit(cell);
    else if (key === "Delete" || key === "Backspace") this.#startEdit(cell, "");
    else if (key.length === 1) this.#startEdit(cell, key);
    else return;
    event.preventDefault();
  }

  /** Opens an input over `cell`, with `initialText` in place of the cell's text if that is given. */
  #startEdit(cell, initialText = null) {
    const position = [cell.parentElement.dataset.sourceRow, cell.dataset.sourceColumn].map(Number);
    if (this.#table.ariaReadOnly === "true" || this.#redirectEdit(...position)) return;
    cell.querySelector("input")?.blur();
    const previousText = cell.firstChild.textContent;
    const input = createElement("input", { type: "text", maxLength: MAX_CELL_LENGTH, "aria-label": "Cell text" });
    Object.assign(input, { value: initialText ?? previousText, autocomplete: "off", autocapitalize: "off" });
    const initialValue = initialText === null ? input.value : previousText; // an input strips line breaks
    input.onblur = () => {
      input.onblur = null;
      input.remove();
      if (input.value === initialValue) return;
      cell.firstChild.textContent = input.value;
      this.#correctCell(...position, input.value);
    };
    input.onkeydown = (event) => {
      const offset = { Enter: [1, 0], Tab: [0, event.shiftKey ? -1 : 1], Escape: [0, 0] }[event.key];
      if (!offset || event.isComposing) return;
      event.preventDefault();
      if (event.key === "Escape") input.value = initialValue;
      this.#moveFocus(cell, offset);
    };
    cell.append(input);
    input.focus();
    if (initialText === null) input.select();
  }
}
