// The Upload dialog of every lesson: a file input, the summary of the reading, and the choice of x and y.
import { ControlsView } from "../controls_view.js";
import { createButton, createDiv, createElement, showDialog } from "../dom.js";
import { acceptDroppedFiles, createFileInput } from "./file_input.js";
import { ReportModel } from "./report_model.js";
import { SummaryView } from "./summary_view.js";

const DATA_PAGE_PATH = "data";

/** Returns a link to the Data page. It uses the host's navigation if there is one, which avoids a page load. */
function createDataPageLink(dialog) {
  const link = createElement("a", { href: DATA_PAGE_PATH }, "Data page");
  link.onclick = (event) => {
    const hostLink = [...document.links].find((other) => other !== link && other.pathname === link.pathname);
    if (!hostLink && link.pathname !== location.pathname) return;
    event.preventDefault();
    dialog.close();
    if (link.pathname !== location.pathname) hostLink.click();
  };
  return link;
}

/**
 * Opens the dialog over the LessonView `view`, whose end aborts `viewSignal`. The dialog closes by itself after a file
 * that leaves nothing to review.
 */
export function showUploadDialog(view, viewSignal) {
  const { datasets } = view.controller;
  const abortController = new AbortController();
  const signal = AbortSignal.any([viewSignal, abortController.signal]);
  const model = new ReportModel(datasets, signal, false);
  const columnsNode = createDiv("controls");
  const columnsView = new ControlsView(columnsNode, view);
  const doneButton = createButton("Done", () => dialog.close(), { className: "primary" });
  const confirmation = createElement("div", { className: "button-row", hidden: true }, columnsNode, doneButton);
  let wasAwaitingAnswer = false;

  function closeUnlessReviewNeeded(isUsable) {
    if (isUsable && model.report?.summary.needs_review === false && model.dataset?.isStored !== false) dialog.close();
  }

  function renderColumns() {
    const isUsable = Boolean(model.dataset?.isUsable);
    confirmation.hidden = !isUsable;
    columnsView.render({ controls: view.getControls("data").filter(({ action }) => ["x", "y"].includes(action)) });
    if (model.isBusy) return;
    if (wasAwaitingAnswer) closeUnlessReviewNeeded(isUsable);
    wasAwaitingAnswer = !isUsable && model.report?.summary.questions.length > 0;
  }

  const fileInput = createFileInput(model, closeUnlessReviewNeeded);
  const dialog = showDialog(view.root, "Upload your data", fileInput, new SummaryView(model).node, confirmation);
  const hint = ["Your data stay in this browser. See every row, correct cells, paste or type on the "];
  dialog.append(createElement("p", { className: "hint" }, ...hint, createDataPageLink(dialog), "."));
  dialog.classList.add("upload-dialog");
  dialog.addEventListener("close", () => {
    abortController.abort();
    if (model.report?.summary.is_rejected) model.dismiss();
  });
  acceptDroppedFiles(dialog, model, closeUnlessReviewNeeded);
  model.addEventListener("change", renderColumns, { signal });
  view.root.addEventListener("finalframe", renderColumns, { signal });
  model.refresh();
}
