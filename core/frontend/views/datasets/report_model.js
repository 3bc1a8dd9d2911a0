// The dataset under inspection, and its report from core/server/report. Fires "change" when any member changes.

export class ReportModel extends EventTarget {
  /** The Report of the dataset `id`, or null. */
  report = null;
  id = null;
  /** Why the last operation failed, or "". */
  error = "";
  progressMessage = "";
  /** Set if the browser has refused a write during the running operation. */
  warning = "";
  #datasets;
  #includesPage;
  #pinnedId = null; // inspected instead of the selected dataset
  #selectedId;
  #pageRequest = {};
  #requestCount = 0;
  #operationCount = 0;

  /** Follows `datasets` until `signal` aborts. With `includesPage`, each report has a page of the table. */
  constructor(datasets, signal, includesPage) {
    super();
    this.#datasets = datasets;
    this.#includesPage = includesPage;
    this.#selectedId = datasets.selectedId;
    datasets.addEventListener("change", () => this.refresh(), { signal });
    datasets.addEventListener("progress", ({ detail }) => this.#setMembers({ progressMessage: detail.message }), {
      signal,
    });
    datasets.addEventListener("warning", ({ detail }) => this.isBusy && this.#setMembers({ warning: detail.message }), {
      signal,
    });
  }

  get isBusy() {
    return this.#operationCount > 0;
  }

  /** The entry of `datasets.list()` that the report describes. */
  get dataset() {
    return this.#findDataset(this.id);
  }

  /** Whether the report is of an unusable dataset that the lesson does not show. */
  get canDismiss() {
    return this.dataset?.isUsable === false && this.id !== this.#datasets.selectedId;
  }

  /** Requests the report again. `pageRequest` is a PageRequest of core/export/table_page.py. */
  async refresh(pageRequest = null) {
    const { selectedId } = this.#datasets;
    if (selectedId !== this.#selectedId && (selectedId || this.#findDataset(this.#pinnedId)?.isUsable))
      this.#pinnedId = null;
    this.#selectedId = selectedId;
    const id = this.#findDataset(this.#pinnedId)?.id ?? selectedId;
    if (id !== this.id) this.#pageRequest = {};
    const requestNumber = ++this.#requestCount;
    const page = this.#includesPage ? { ...this.#pageRequest, ...pageRequest } : null;
    await this.#runOperation(async () => {
      let report = null;
      try {
        if (id) report = await this.#datasets.requestReport(id, { page });
      } catch (error) {
        if (requestNumber === this.#requestCount) throw error;
      }
      if (requestNumber !== this.#requestCount) return;
      Object.assign(this, { id, report });
      if (report?.page)
        this.#pageRequest = { row_index: report.page.row_range.start, column_index: report.page.column_range.start };
    });
  }

  /** Shows the report of the dataset `id`, and selects it if it is usable. */
  async inspectDataset(id) {
    this.error = "";
    await this.#runOperation(async () => {
      const isUsable = this.#findDataset(id)?.isUsable;
      this.#pinnedId = isUsable ? null : id;
      if (isUsable && this.#datasets.selectedId !== id) await this.#datasets.select(id);
      if (!isUsable) this.#selectedId = this.#datasets.selectedId;
      await this.refresh();
    });
  }

  /** Adds and inspects a dataset. Returns whether it is usable. */
  async addDataset(source) {
    this.error = "";
    let isUsable = false;
    await this.#runOperation(async () => {
      await this.#removeRejectedDataset();
      const id = await this.#datasets.add(source);
      await this.inspectDataset(id);
      isUsable = Boolean(this.#findDataset(id)?.isUsable);
    });
    return isUsable;
  }

  /** Applies a Change of core/server/report/changes.py. Changes run in order, as each builds on the last one. */
  applyChange(change) {
    const { id } = this;
    this.error = "";
    const task = async () => {
      const { options, error } = await this.#datasets.requestReport(id, { change });
      if (error) {
        await this.refresh(); // a new report restores the text of an edited cell
        throw new Error(error);
      }
      this.#pinnedId = id;
      await this.#datasets.changeOptions(id, options);
      await this.inspectDataset(id);
    };
    return this.#runOperation(() => this.#datasets.enqueueChange(task));
  }

  /** Stops showing the error, or else the report of an unusable dataset. */
  async dismiss() {
    if (this.error) this.error = "";
    else this.#pinnedId = null;
    await this.#runOperation(async () => {
      if (!this.#pinnedId) await this.#removeRejectedDataset();
      await this.refresh();
    });
  }

  #findDataset(id) {
    return this.#datasets.list().find((dataset) => dataset.id === id);
  }

  async #removeRejectedDataset() {
    if (this.report?.summary.is_rejected && this.dataset) await this.#datasets.remove(this.id);
  }

  #setMembers(members) {
    Object.assign(this, members);
    this.dispatchEvent(new Event("change"));
  }

  async #runOperation(operation) {
    this.#operationCount++;
    this.dispatchEvent(new Event("change"));
    try {
      await operation();
    } catch (error) {
      this.error = error.message;
    } finally {
      if (--this.#operationCount === 0) this.warning = "";
      this.dispatchEvent(new Event("change"));
    }
  }
}
