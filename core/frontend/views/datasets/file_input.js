// The file input, and the drop target around it.
import { createElement } from "../dom.js";

const addFile = (model, file) => model.addDataset({ name: file.name, kind: "file", blob: file });

/** Returns a labelled file input that adds its file to the ReportModel `model`, and then calls `onAdded(isUsable)`. */
export function createFileInput(model, onAdded = () => {}) {
  // There is no `accept`: the reader goes by content, and a filter would hide files such as .dat or .prn.
  const input = createElement("input", { type: "file" });
  input.onchange = async () => {
    const [file] = input.files;
    input.value = ""; // so that choosing the same file again fires another event
    if (file) onAdded(await addFile(model, file));
  };
  return createElement(
    "label",
    { className: "file-input" },
    input,
    createElement("span", {}, createElement("b", {}, "Choose a file"), " or drop it here"),
    createElement("small", {}, "CSV, text, xlsx, xls, ods, SPSS .sav or Stata .dta"),
  );
}

/** Adds a file that is dropped on `node` to `model`, and then calls `onAdded(isUsable)`. */
export function acceptDroppedFiles(node, model, onAdded = () => {}) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  node.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    node.classList.add("drag-over");
  });
  node.addEventListener("dragleave", () => node.classList.remove("drag-over"));
  node.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation(); // the dialog and the page are both drop targets
    node.classList.remove("drag-over");
    const [file] = event.dataTransfer.files;
    if (file) onAdded(await addFile(model, file));
  });
}
