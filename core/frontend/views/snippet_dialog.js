// The "In Python" dialog: source code that reproduces the page's numbers from its CSV export.
import { createButton, createCopyButton, createDiv, createElement, showDialog } from "./dom.js";
import { downloadExport } from "./exports.js";

export async function showSnippetDialog(view) {
  try {
    const source = await (await view.controller.requestExport({ kind: "snippet" })).text();
    const code = createElement("pre", { tabIndex: 0 }, createElement("code", {}, source));
    const copyButton = createCopyButton(() => getSelection().selectAllChildren(code));
    const downloadButton = createButton("Download data.csv", () => downloadExport(view, "csv"));
    const help = createElement("p", {}, "Download the data, then run this beside the file to get the page’s numbers.");
    showDialog(view.root, "In Python", help, code, createDiv("actions", copyButton, downloadButton));
  } catch (error) {
    view.showNotice(`The code could not be made. ${error.message}`);
  }
}
