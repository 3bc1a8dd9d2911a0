// Renders the cells of a TablePage of core/export/table_page.py. Elements are reused, so that the focus persists.
import { createButton, createElement, resizeChildren, setAttribute, setText } from "../dom.js";

const createSpan = (className) => createElement("span", { className });

export class TableCells {
  #applyChange;
  #head = createElement("tr");
  #body = createElement("tbody");
  #isEditable = null;
  node = createElement("table", { role: "grid" }, createElement("thead", {}, this.#head), this.#body);

  /** Buttons and selects call `applyChange(change)`, with a Change of core/server/report/changes.py. */
  constructor(applyChange) {
    this.#applyChange = applyChange;
  }

  render({ title, columns, rows, column_types: columnTypes }) {
    const isEditable = columnTypes.length > 0;
    if (isEditable !== this.#isEditable) {
      this.#isEditable = isEditable;
      const labels = isEditable ? ["Row", "File row", "Status"] : ["Row"];
      this.#head.replaceChildren(...labels.map((label) => createElement("th", { scope: "col" }, label)));
      this.#body.replaceChildren();
    }
    setAttribute(this.node, "aria-label", title);
    setAttribute(this.node, "aria-readonly", !isEditable);
    const headerCells = this.#resizeCells(this.#head, columns.length, () => this.#createHeaderCell(columnTypes));
    columns.forEach((column, index) => this.#renderHeaderCell(headerCells[index], column));
    const rowNodes = resizeChildren(this.#body, rows.length, () => this.#createRow());
    rows.forEach((row, index) => this.#renderRow(rowNodes[index], row, columns));
  }

  /** Gives `rowNode` `count` cells after its row number and status, and returns those. */
  #resizeCells(rowNode, count, createCell) {
    const offset = this.#isEditable ? 3 : 1;
    return [...resizeChildren(rowNode, offset + count, createCell)].slice(offset);
  }

  #createHeaderCell(columnTypes) {
    const select = createElement("select", { hidden: !this.#isEditable });
    select.append(...columnTypes.map((type) => new Option(type)));
    return createElement("th", { scope: "col" }, createSpan("column-name"), select, createElement("small"));
  }

  #renderHeaderCell(node, { name, column_type: columnType, details }) {
    const [nameNode, select, detailsNode] = node.children;
    setAttribute(node, "data-type", columnType);
    setText(nameNode, name);
    nameNode.title = name;
    setText(detailsNode, details);
    Object.assign(select, { value: columnType, ariaLabel: `Type of ${name}` });
    select.onchange = () => this.#applyChange({ kind: "type", column_name: name, column_type: select.value });
  }

  #createRow() {
    const node = createElement("tr", {}, createElement("th", { scope: "row" }));
    if (!this.#isEditable) return node;
    const toggleRow = () => {
      const { sourceRow, status } = node.dataset;
      this.#applyChange({ kind: "row", source_row: Number(sourceRow), is_included: status !== "data" });
    };
    node.append(
      createElement("td", { className: "source-row" }),
      createElement(
        "td",
        { className: "row-status" },
        createButton("", toggleRow, { tabIndex: -1 }),
        createSpan("reason"),
      ),
    );
    return node;
  }

  #renderRow(node, row, columns) {
    const { source_row: sourceRow, label, source_label: sourceLabel, status, reason } = row;
    Object.assign(node.dataset, { sourceRow, status });
    setText(node.cells[0], label || "–");
    if (this.#isEditable) {
      const [button, reasonNode] = node.cells[2].children;
      const action = status === "data" ? "Leave out" : "Put back";
      setText(node.cells[1], sourceLabel);
      setText(button, action);
      setText(reasonNode, reason);
      button.hidden = status === "header";
      button.className = status === "data" ? "quiet" : "";
      button.ariaLabel = `${action} ${label ? `row ${label}` : `file row ${sourceLabel}`}`;
    }
    const cellNodes = this.#resizeCells(node, columns.length, () =>
      createElement("td", { className: "cell", tabIndex: -1 }, createSpan("cell-text"), createElement("small")),
    );
    row.cells.forEach((cell, index) => this.#renderCell(cellNodes[index], cell, columns[index], sourceRow));
  }

  #renderCell(node, { text, note = "", is_corrected: isCorrected }, column, sourceRow) {
    const [textNode, noteNode] = node.children;
    setAttribute(node, "data-source-column", column.source_column);
    setAttribute(node, "data-type", column.column_type);
    setAttribute(node, "data-mark", isCorrected ? "corrected" : note ? "changed" : null);
    setText(textNode, text);
    setText(noteNode, note);
    let undoButton = node.querySelector("button");
    if (!isCorrected) {
      if (undoButton === document.activeElement) node.focus();
      return undoButton?.remove();
    }
    const properties = { className: "quiet", tabIndex: node.tabIndex, "aria-label": "Undo this correction" };
    undoButton ??= node.appendChild(createButton("Undo", null, properties));
    undoButton.onclick = () =>
      this.#applyChange({ kind: "cell", source_row: sourceRow, source_column: column.source_column, text: null });
  }
}
