// Keeps a controller's runtime session consistent with what the browser stores: the datasets and the tab's state.
import { describeRefusal } from "./storage/dataset_store.js";

export const RESTORING_STATUS = "Loading your data from this browser…";
const UPLOAD_PREFIX = "upload:"; // as in core/components/selection.py

export class DatasetBinding {
  /** RESTORING_STATUS while the runtime waits for a dataset, and otherwise "". */
  status = "";
  #datasets;
  #tabState;
  #queue;
  #delegate;
  #sendsSavedState = true;
  #sendsCatalog = true;
  #catalogSignature = "[]";

  /**
   * @param {import("./storage/dataset_store.js").DatasetStore} datasets
   * @param {import("./storage/tab_state.js").TabState} tabState
   * @param {import("./transport/request_queue.js").RequestQueue} queue
   * @param {object} delegate
   * @param {(job: object) => Promise<void>} delegate.commit Resolves once a commit with these fields is queued.
   * @param {() => Promise<void>} delegate.waitUntilSettled
   * @param {(message: string) => void} delegate.showNotice
   * @param {() => void} delegate.updateStatus
   * @param {() => void} delegate.updateUndoButton
   */
  constructor(datasets, tabState, queue, delegate) {
    this.#datasets = datasets;
    this.#tabState = tabState;
    this.#queue = queue;
    this.#delegate = delegate;
    datasets.delegate = {
      waitUntilSettled: delegate.waitUntilSettled,
      getLessonState: () => ({ lesson: queue.lesson, query: queue.query }),
      pushUndoEntry: (entry) => {
        tabState.pushUndoEntry(entry);
        delegate.updateUndoButton();
      },
      selectFile: async (fileKey) => {
        await delegate.commit({ action: "data", value: UPLOAD_PREFIX + fileKey });
        await delegate.waitUntilSettled();
      },
      releaseDataset: (id) => {
        tabState.removeUndoEntries(id);
        if (id === datasets.selectedId) this.#selectGeneratedData();
      },
    };
    datasets.addEventListener("change", () => this.#handleChange());
    datasets.addEventListener("warning", ({ detail }) => delegate.showNotice(detail.message));
    datasets.addEventListener("clear", () => {
      tabState.clear();
      this.resetSession();
      if (datasets.selectedId) this.#selectGeneratedData();
      else delegate.commit({});
    });
  }

  /** Makes the next SyncRequest replace the whole session, as a new connection needs. */
  resetSession() {
    this.#sendsSavedState = this.#sendsCatalog = true;
  }

  /** Returns the messages that carry `request`: a SyncRequest comes first if the session is out of date. */
  addSyncRequest(request) {
    if (!this.#sendsCatalog) return [request];
    const savedState = this.#sendsSavedState ? this.#tabState.savedState : null;
    this.#sendsSavedState = this.#sendsCatalog = false;
    return [{ type: "sync", datasets: this.#datasets.getCatalog(), saved_state: savedState }, request];
  }

  /** Stores what the response to an open or a commit returns. */
  recordFrame({ saved_state: savedState, dataset_id: datasetId = null, columns }) {
    if (!this.#sendsSavedState) this.#tabState.setSavedState(savedState);
    this.#datasets.recordSelection(datasetId, columns);
  }

  /** Sends the dataset that a response asks for, and then repeats the requests that needed it. */
  async restoreDataset({ id: requestId, required_dataset_id: datasetId }) {
    if (!this.#queue.isInFlight(requestId)) return;
    this.#queue.pause();
    this.status = RESTORING_STATUS;
    this.#delegate.updateStatus();
    const error = await this.#datasets.restore(datasetId).catch((cause) => cause);
    if (error) this.#queue.clear();
    this.status = "";
    this.#queue.resume();
    this.#delegate.updateStatus();
    if (error) this.#delegate.showNotice(error.message);
  }

  /** Reverts the last change, after the pending changes of read options. That change may be one of them. */
  undoAfterPendingChanges() {
    return this.#datasets.enqueueChange(async () => {
      await this.#delegate.waitUntilSettled();
      const undoEntry = this.#tabState.popUndoEntry();
      if (!undoEntry) return;
      try {
        if (undoEntry.optionsChange) {
          await this.#datasets.revertOptions(undoEntry.datasetId, undoEntry.optionsChange);
          this.#delegate.showNotice("");
        }
        await this.#delegate.commit({ isUndo: true, undoEntry });
      } catch (error) {
        this.#delegate.showNotice(error.message);
        this.#delegate.updateUndoButton();
      }
    });
  }

  /** Returns `await sendRequest(entry)` for the selected dataset's entry, and sends the dataset if it is required. */
  requestExport(sendRequest) {
    const id = this.#datasets.selectedId;
    const findEntry = () => this.#datasets.getCatalog().find((entry) => entry.id === id);
    return this.#datasets.retryWithDataset(id, () => sendRequest(findEntry()));
  }

  /** Returns the warning for a selected dataset that is in memory only, or "". */
  getStorageWarning() {
    const selected = this.#datasets.list().find(({ id }) => id === this.#datasets.selectedId);
    return selected?.isStored === false ? describeRefusal(selected.name) : "";
  }

  #selectGeneratedData() {
    this.#delegate.commit({ action: "data", value: "generated", isPermanent: true });
  }

  /** Renders the state again, unless only chosen columns have changed. */
  #handleChange() {
    this.#sendsCatalog = true;
    const signature = JSON.stringify(this.#datasets.getCatalog().map((entry) => ({ ...entry, columns: null })));
    if (signature === this.#catalogSignature) return;
    this.#catalogSignature = signature;
    this.#delegate.commit({});
  }
}
