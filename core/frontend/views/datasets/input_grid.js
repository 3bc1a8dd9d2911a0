// A table of text inputs: a row of names, then rows of x, y and group. It always ends in an empty row.
import { createElement, resizeChildren } from "../dom.js";

export const DEFAULT_NAMES = ["x", "y", "group"];
const MIN_ROW_COUNT = 6;
const MAX_ROW_COUNT = 2000;
const MAX_NAME_LENGTH = 60;
const [X_INDEX, Y_INDEX, GROUP_INDEX] = DEFAULT_NAMES.keys();

export class InputGrid {
  #onInput;
  #onOverflow;
  #body = createElement("tbody");
  #table = createElement("table", { "aria-label": "A grid to type x and y into" });
  node = createElement("div", { className: "typed-grid" }, this.#table);

  /** Calls `onInput()` after each edit, and `onOverflow()` instead for a pasted block that does not fit. */
  constructor(onInput, onOverflow) {
    this.#onInput = onInput;
    this.#onOverflow = onOverflow;
    const names = DEFAULT_NAMES.map((name, index) => {
      const input = createInput(`Name of ${name}`);
      Object.assign(input, { maxLength: MAX_NAME_LENGTH, placeholder: index === GROUP_INDEX ? "(group)" : name });
      return createElement("td", {}, input);
    });
    const head = createElement("thead", {}, createElement("tr", {}, createElement("td"), ...names));
    this.#table.append(head, this.#body);
    this.node.oninput = () => this.#handleInput();
    this.node.onkeydown = (event) => this.#handleKey(event);
    this.node.onpaste = (event) => this.#handlePaste(event);
    this.setRows([]);
  }

  /** Returns the text of the names and of each row, up to the last row that has any. */
  getRows() {
    const rows = [...this.#table.rows].map((row) => [...row.querySelectorAll("input")].map(({ value }) => value));
    return trimRows(rows);
  }

  /** Shows `rows`, as `getRows` returns them. The focused cell keeps its focus and selection range. */
  setRows(rows) {
    const focusedInput = this.#table.contains(document.activeElement) ? document.activeElement : null;
    this.#setRowCount(Math.max(rows.length, focusedInput ? getPosition(focusedInput)[0] : 0));
    [...this.#table.rows].forEach((row, rowIndex) => {
      row.querySelectorAll("input").forEach((input, index) => setInputValue(input, rows[rowIndex]?.[index] ?? ""));
    });
  }

  /** Focuses a cell and selects its text. Row 0 holds the names. Returns whether the cell exists. */
  focusCell(rowIndex, columnIndex) {
    const input = this.#getInput(rowIndex, columnIndex);
    input?.focus();
    input?.select();
    return Boolean(input);
  }

  #getInput(rowIndex, columnIndex) {
    return this.#table.rows[rowIndex]?.querySelectorAll("input")[columnIndex];
  }

  #setRowCount(rowCount) {
    resizeChildren(this.#body, Math.max(rowCount, MIN_ROW_COUNT), () => {
      const number = this.#body.children.length + 1;
      const cells = DEFAULT_NAMES.map((name) => createElement("td", {}, createInput(`${name}, row ${number}`)));
      return createElement("tr", {}, createElement("th", { scope: "row" }, number), ...cells);
    });
  }

  #handleInput() {
    this.#setRowCount(Math.max(this.#body.children.length, this.getRows().length));
    this.#onInput();
  }

  #handleKey(event) {
    const { target, key, shiftKey } = event;
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || (shiftKey && key !== "Enter")) return;
    const [row, column] = getPosition(target);
    const { selectionStart, selectionEnd, value } = target;
    // Enter follows the order of entry, so that a phone's keyboard, which has no Tab, reaches every cell.
    const lastColumn = this.#getInput(Math.max(row - 1, 0), GROUP_INDEX).value ? GROUP_INDEX : Y_INDEX;
    const nextCell = column < lastColumn ? [row, column + 1] : [row + 1, X_INDEX];
    const destination = {
      Enter: shiftKey ? [row - 1, column] : nextCell,
      ArrowDown: [row + 1, column],
      ArrowUp: [row - 1, column],
      ArrowLeft: selectionStart === 0 && (selectionEnd === 0 || selectionEnd === value.length) && [row, column - 1],
      ArrowRight: selectionEnd === value.length &&
        (selectionStart === 0 || selectionStart === value.length) && [row, column + 1],
    }[key];
    if (destination && this.focusCell(...destination)) event.preventDefault();
  }

  #handlePaste(event) {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const block = text.split(/\r\n|\r|\n/).map((line) => line.split("\t"));
    const [firstRow, firstColumn] = getPosition(event.target);
    const isTooWide = block.some((cells) => cells.slice(DEFAULT_NAMES.length - firstColumn).some(Boolean));
    if (isTooWide || firstRow + block.length > MAX_ROW_COUNT) return this.#onOverflow();
    this.#setRowCount(Math.max(this.#body.children.length, firstRow + block.length));
    block.forEach((cells, rowOffset) => {
      const inputs = [...this.#table.rows[firstRow + rowOffset].querySelectorAll("input")].slice(firstColumn);
      inputs.slice(0, cells.length).forEach((input, index) => (input.value = cells[index]));
    });
    this.#handleInput();
  }
}

/** Returns `storedRows` with each cell that differs between `baseRows` and `editedRows` set to its edited text. */
export function mergeRows(storedRows, baseRows, editedRows) {
  const mergeRow = (_, rowIndex) =>
    DEFAULT_NAMES.map((_, index) => {
      const [stored, base, edited] = [storedRows, baseRows, editedRows].map((rows) => rows[rowIndex]?.[index] ?? "");
      return edited === base ? stored : edited;
    });
  return trimRows(Array.from({ length: Math.max(storedRows.length, editedRows.length) }, mergeRow));
}

/** Returns `rows` without trailing blank rows. Row 0 is always kept. */
function trimRows(rows) {
  const lastIndex = rows.findLastIndex((row) => row.some((text) => text.trim()));
  return rows.slice(0, Math.max(lastIndex, 0) + 1);
}

function setInputValue(input, value) {
  if (input.value === value) return;
  const { selectionStart, selectionEnd } = input;
  input.value = value;
  if (input === document.activeElement) input.setSelectionRange(selectionStart, selectionEnd);
}

function createInput(label) {
  const input = createElement("input", { type: "text", autocomplete: "off", spellcheck: false, "aria-label": label });
  return Object.assign(input, { autocapitalize: "off", enterKeyHint: "next" });
}

/** Returns the row and column index of `input`. The first cell of each row is its number. */
function getPosition(input) {
  return [input.closest("tr").rowIndex, input.closest("td").cellIndex - 1];
}
