// The parts of the Data page around its picture: the data sources, the user's datasets, and the table.
import { createDiv, createElement } from "../dom.js";
import { BuiltinList } from "./builtin_list.js";
import { DatasetList } from "./dataset_list.js";
import { acceptDroppedFiles, createFileInput } from "./file_input.js";
import { ReadOptionsView } from "./option_fields.js";
import { PasteForm } from "./paste_form.js";
import { ReportModel } from "./report_model.js";
import { SummaryView } from "./summary_view.js";
import { TableView } from "./table_view.js";
import { Tabs } from "./tabs.js";
import { TypedForm } from "./typed_form.js";

const UPLOAD_HELP =
  "Use the file as it is, with one column for each variable, up to 1,000,000 rows and 1,000 columns. " +
  "Titles, notes, decimal commas, dates and gaps are fine: you will see how it was read, and can change that.";

class Workspace {
  #view;
  #model;
  #tabs;
  #pasteForm;
  #typedForm;
  #builtinList;
  #table;
  #uploadHelp = createElement("p", { className: "hint" }, UPLOAD_HELP);
  #selection; // identifies the data of the latest frame
  #readOnlyPage = null; // of built-in or linked data
  #pageRequestCount = 0;

  constructor(view, node, signal) {
    const { controller } = view;
    const { datasets } = controller;
    const model = new ReportModel(datasets, signal, true);
    this.#view = view;
    this.#model = model;
    this.#pasteForm = new PasteForm(datasets, model);
    this.#typedForm = new TypedForm(datasets, model);
    this.#builtinList = new BuiltinList(controller);
    const contents = {
      Upload: createDiv("upload-form", createFileInput(model), this.#uploadHelp),
      Paste: this.#pasteForm.node,
      Type: this.#typedForm.node,
      "Built-in": this.#builtinList.node,
    };
    this.#tabs = new Tabs("Source of the data", contents, (label) => {
      if (label === "Built-in") this.#builtinList.loadEntries();
    });
    this.#tabs.selectTab("Upload");
    this.#table = new TableView({
      requestPage: (request) => (model.report ? model.refresh(request) : this.#loadReadOnlyPage(request)),
      applyChange: (change) => this.#applyTableChange(change),
      redirectEdit: (sourceRow, sourceColumn) => this.#editTypedCell(sourceRow, sourceColumn),
    });
    const summary = new SummaryView(model, (source_row) => model.refresh({ source_row }));
    const list = new DatasetList(datasets, model, ({ kind }) => kind === "typed" && this.#typedForm.clearGrid());
    const settings = createDiv("dataset-settings", list.node, new ReadOptionsView(model).node);
    node.prepend(createDiv("dataset-panel", this.#tabs.node, summary.node, settings));
    node.append(this.#table.node);
    acceptDroppedFiles(node, model, () => this.#tabs.selectTab("Upload")); // a taller tab would hide the notes

    model.addEventListener("change", () => {
      node.ariaBusy = model.isBusy;
      this.#uploadHelp.hidden = Boolean(model.report);
      this.#table.render(model.report ? model.report.page : this.#readOnlyPage);
    });
    datasets.addEventListener("change", () => this.#restoreDrafts(), { signal });
    datasets.addEventListener("draftchange", () => this.#restoreDrafts(), { signal });
    datasets.addEventListener("clear", () => this.#clearDrafts(), { signal });
    addEventListener("focus", () => this.#restoreDrafts(), { signal }); // another tab may have changed them
    view.root.addEventListener("finalframe", () => this.#followSelection(), { signal });
    this.#followSelection();
    model.refresh();
    this.#restoreDrafts().then(() => this.#typedForm.submitUnsavedDraft());
  }

  #restoreDrafts() {
    return Promise.all([this.#pasteForm.restoreDraft(), this.#typedForm.restoreDraft()]);
  }

  #clearDrafts() {
    this.#pasteForm.clearText();
    this.#typedForm.showRows([]);
  }

  /** An error goes to the notice, because the summary may be out of view from the table. */
  async #applyTableChange(change) {
    await this.#model.applyChange(change);
    if (!this.#model.error) return;
    this.#view.showNotice(this.#model.error);
    await this.#model.dismiss();
  }

  /** Typed data are edited in their grid, because a correction would hide later edits there. */
  #editTypedCell(sourceRow, sourceColumn) {
    if (this.#model.dataset?.kind !== "typed") return false;
    this.#tabs.selectTab("Type");
    return this.#typedForm.grid.focusCell(sourceRow - 1, sourceColumn - 1);
  }

  #followSelection() {
    const selection = this.#view.getControls("data").find(({ action }) => action === "data")?.value;
    if (selection === this.#selection) return;
    const { dataset } = this.#model;
    if (dataset && !dataset.isUsable && !this.#model.isBusy) this.#model.dismiss(); // the user has moved on
    this.#selection = selection;
    this.#builtinList.setSelectedKey(selection);
    this.#readOnlyPage = null;
    this.#pageRequestCount++;
    if (!selection?.startsWith("upload")) this.#loadReadOnlyPage({});
    else if (!this.#model.report) this.#table.render(null);
  }

  async #loadReadOnlyPage(request) {
    const requestNumber = ++this.#pageRequestCount;
    const { row_range: rows, column_range: columns } = this.#readOnlyPage ?? {};
    const page = { row_index: rows?.start, column_index: columns?.start, ...request };
    try {
      const result = await (await this.#view.controller.requestExport({ kind: "dataset_page", page })).json();
      if (requestNumber !== this.#pageRequestCount) return;
      this.#readOnlyPage = result;
      if (!this.#model.report) this.#table.render(result);
    } catch (error) {
      if (this.#readOnlyPage) this.#view.showNotice(`The table could not be loaded. ${error.message}`);
    }
  }
}

/** Fills `node`, which holds the first section of the LessonView `view`, and updates it until `signal` aborts. */
export function mountWorkspace(view, node, signal) {
  if (!signal.aborted) new Workspace(view, node, signal);
}
