// The table of the Data page: one page of cells, and the controls that select the page.
import { createButton, createDiv, createElement, setText } from "../dom.js";
import { CellEditor } from "./cell_editor.js";
import { TableCells } from "./table_cells.js";

const EDIT_HINT = "Select a cell to correct it. “Row” is the number that the lessons use.";

/** Buttons that step through the pages of rows or of columns. */
class Pager {
  #range;
  #label = createElement("span");
  #buttons;

  /** `noun` names the axis. The buttons call `showIndex(index)`. */
  constructor(noun, showIndex) {
    const createStepButton = (symbol, label, getIndex) =>
      createButton(symbol, () => showIndex(getIndex(this.#range)), { "aria-label": `${label} ${noun}` });
    this.#buttons = [
      createStepButton("«", "First", () => 0),
      createStepButton("‹", "Previous", ({ start }) => start - 1),
      createStepButton("›", "Next", ({ stop }) => stop),
      createStepButton("»", "Last", ({ count }) => count - 1),
    ];
    this.node = createDiv("pager", ...this.#buttons.toSpliced(2, 0, this.#label));
  }

  render(range) {
    this.#range = range;
    const [isFirst, isLast] = [range.start === 0, range.stop === range.count];
    this.node.hidden = isFirst && isLast;
    setText(this.#label, range.label);
    // Not `disabled`, which would remove the focus from the button that has just been pressed.
    this.#buttons.forEach((button, index) => (button.ariaDisabled = index < 2 ? isFirst : isLast));
  }
}

export class TableView {
  #page = null;
  #currentRow = 0; // the source row after which "Next marked" searches
  #cells;
  #editor;
  #scroller;
  #rowPager;
  #columnPager;
  #nextMarkedButton;
  #title = createElement("h2");
  #hint = createElement("p", { className: "hint", role: "status" });

  /**
   * `requestPage(pageRequest)` leads to a call of `render`. `applyChange` takes a Change of
   * core/server/report/changes.py. `redirectEdit` is that of CellEditor.
   */
  constructor({ requestPage, applyChange, redirectEdit }) {
    const correctCell = (source_row, source_column, text) =>
      applyChange({ kind: "cell", source_row, source_column, text });
    this.#cells = new TableCells(applyChange);
    this.#editor = new CellEditor(this.#cells.node, correctCell, redirectEdit);
    this.#scroller = createDiv("table-scroller", this.#cells.node);
    this.#scroller.addEventListener("focusin", ({ target }) => {
      this.#currentRow = Number(target.closest("tr").dataset.sourceRow ?? this.#currentRow);
    });
    this.#rowPager = new Pager("rows", (row_index) => requestPage({ row_index }));
    this.#columnPager = new Pager("columns", (column_index) => requestPage({ column_index }));
    this.#nextMarkedButton = createButton("Next marked", () => requestPage({ marked_after: this.#currentRow }));
    const input = createElement("input", { type: "text", placeholder: "Go to row", "aria-label": "Go to row" });
    Object.assign(input, { inputMode: "numeric", autocomplete: "off" });
    const form = createElement("form", {}, input, createElement("button", {}, "Go"));
    form.onsubmit = (event) => {
      event.preventDefault();
      requestPage({ row_number: input.value });
    };
    this.node = createElement(
      "div",
      { className: "data-table", hidden: true },
      createDiv("table-toolbar", this.#title, this.#nextMarkedButton, form),
      createDiv("table-toolbar", this.#hint, this.#rowPager.node, this.#columnPager.node),
      this.#scroller,
    );
  }

  /** Shows the TablePage `page`, or nothing for null. */
  render(page) {
    const previous = this.#page;
    if (page === previous) return;
    this.#page = page;
    this.node.hidden = !page;
    if (!page) return;
    setText(this.#title, page.title);
    setText(this.#hint, page.error || (page.column_types.length ? EDIT_HINT : ""));
    this.#hint.classList.toggle("invalid", Boolean(page.error));
    this.#nextMarkedButton.hidden = !page.has_marks;
    this.#rowPager.render(page.row_range);
    this.#columnPager.render(page.column_range);
    this.#cells.render(page);
    this.#editor.updateTabOrder();
    const isOtherTable = page.title !== previous?.title;
    const isOtherRows = isOtherTable || page.row_range.start !== previous.row_range.start;
    if (isOtherRows) [this.#scroller.scrollTop, this.#currentRow] = [0, page.row_range.start];
    if (isOtherTable || page.column_range.start !== previous.column_range.start) this.#scroller.scrollLeft = 0;
    if (isOtherRows || page.target_row) this.#scroller.querySelector(".target")?.classList.remove("target");
    if (page.target_row) this.#showTarget(page);
  }

  #showTarget({ target_row: sourceRow, target_column: sourceColumn }) {
    const row = this.#scroller.querySelector(`[data-source-row="${sourceRow}"]`);
    const cell = row.querySelector(sourceColumn ? `[data-source-column="${sourceColumn}"]` : ".cell");
    row.classList.add("target");
    this.#currentRow = sourceRow;
    this.#scroller.scrollTop = row.offsetTop - this.#scroller.clientHeight / 2;
    if (!sourceColumn) this.#scroller.scrollLeft = 0;
    this.node.scrollIntoView({ block: "nearest" });
    if (sourceColumn) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    cell.focus({ preventScroll: true });
  }
}
