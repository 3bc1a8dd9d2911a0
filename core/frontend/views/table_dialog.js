// The dialog that shows a figure as a table. Python formats its cells.
import { createElement, showDialog } from "./dom.js";

const createRow = (tag, cells) => createElement("tr", {}, ...cells.map((cell) => createElement(tag, {}, cell)));

/** Opens the table of the figure `itemNode` of the LessonView `view`. */
export async function showTableDialog(view, itemNode) {
  try {
    const { section } = itemNode.closest("section").dataset;
    const request = { kind: "table", section, item: itemNode.dataset.item, masks: view.masks.serialize() };
    const { description, header, rows, note } = await (await view.controller.requestExport(request)).json();
    const head = createElement("thead", {}, createRow("th", header));
    const body = createElement("tbody", {}, ...rows.map((row) => createRow("td", row)));
    showDialog(
      view.root,
      "The figure as a table",
      createElement("p", {}, `${description} ${note}`),
      createElement("div", { className: "scroll", tabIndex: 0 }, createElement("table", {}, head, body)),
    );
  } catch (error) {
    view.showNotice(`The table could not be made. ${error.message}`);
  }
}
