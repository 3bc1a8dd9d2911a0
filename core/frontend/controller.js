// Connects a lesson's view to a transport: input becomes requests, and frames go to the view.
import { DatasetBinding } from "./dataset_binding.js";
import { FrameBuffer } from "./transport/frame_buffer.js";
import { RequestQueue } from "./transport/request_queue.js";

/**
 * @typedef {object} Transport Carries requests to a runtime, and decoded frames back in the same order.
 * @property {TransportListener} listener Set by the controller.
 * @property {(request: object) => void} send Valid between `onOpen` and `onClose`.
 * @property {(body: object) => Promise<Response | null>} requestExport Null if the runtime lacks `body.dataset`.
 *
 * @typedef {object} TransportListener
 * @property {() => void} onOpen
 * @property {(frame: object) => void} onFrame
 * @property {() => void} onClose Requests in flight will get no response.
 * @property {() => void} onConnectionLost Follows an `onClose` that was not intended.
 * @property {(message: string) => void} onRejected The requests in flight must not be repeated.
 *
 * @typedef {object} Host The page around the lesson.
 * @property {(layout: object) => object} createView Returns a LessonView.
 * @property {(message: string) => void} showPlaceholder Shows `message`, or nothing for "", while there is no view.
 * @property {(lesson: string, query: string) => void} onStateChange
 * @property {(frame: object) => void} [onLessonOpened]
 */

export const DISCONNECTED_STATUS = "Reconnecting: pictures update when the connection is back";
const KEYBOARD_DRAG_TIMEOUT_MS = 250; // a drag without a pointer ends after this long without a step

export class LessonController {
  /** The most recently requested action, or null at the start of a drag. */
  lastAction = null;
  /** @type {import("./storage/dataset_store.js").DatasetStore} */
  datasets;
  #tabState;
  #binding;
  #transport;
  #host;
  #view = null;
  #viewName = null;
  #queue;
  #buffer = new FrameBuffer((frame) => this.#paintFrame(frame));
  #drag = null; // { action, value, gestureId } of the latest step of the current drag
  #gestureCount = 0;
  #dragTimer = null;
  #isDisconnected = false;
  #isDataMissing = false;
  #status = null; // on screen
  #isBusy = null;
  #settledCallbacks = [];

  /**
   * @param {Transport} transport
   * @param {Host} host
   * @param {import("./storage/dataset_store.js").DatasetStore} datasets
   * @param {import("./storage/tab_state.js").TabState} tabState
   */
  constructor(transport, host, datasets, tabState) {
    this.#transport = transport;
    this.#host = host;
    this.datasets = datasets;
    this.#tabState = tabState;
    const send = (request) => this.#binding.addSyncRequest(request).forEach((message) => transport.send(message));
    this.#queue = new RequestQueue(
      { send, getVisibleSections: () => this.#view?.getVisibleSections() ?? [] },
      tabState,
    );
    this.#binding = new DatasetBinding(datasets, tabState, this.#queue, {
      commit: (job) => this.#commitDataChange(job),
      waitUntilSettled: () => this.#waitUntilSettled(),
      showNotice: (message) => this.#showNotice(message),
      updateStatus: () => this.#updateStatus(),
      updateUndoButton: () => this.#view?.setCanUndo(tabState.canUndo),
    });
    transport.listener = {
      onOpen: () => {
        this.#binding.resetSession();
        this.#queue.setConnected(true);
      },
      onFrame: (frame) => this.#receiveFrame(frame),
      onClose: () => this.#queue.setConnected(false),
      onConnectionLost: () => this.#setDisconnected(true),
      onRejected: (message) => {
        this.#queue.discardInFlight();
        this.#showNotice(message);
        this.#updateStatus();
      },
    };
  }

  /** Whether this browser has nothing that would change a frame rendered from the address alone. */
  get isPristine() {
    return !this.#queue.lesson && !this.#tabState.savedState && !this.datasets.list().length;
  }

  /** Shows `lesson` after the pending changes are committed. `query` and `traversal` are as in OpenRequest. */
  openLesson(lesson, query = "", traversal = "") {
    this.endDrag();
    this.#enqueue({ type: "open", lesson, query, traversal });
  }

  /** Shows `frame`, the response to an open that the host has inlined in the page. Requires `isPristine`. */
  showInlinedFrame(frame) {
    this.#queue.adoptLesson(frame);
    this.#showLesson(frame);
    this.#enqueue({ type: "commit", isBackground: true });
  }

  /** Removes the view. Pending changes are still committed. */
  closeView() {
    this.endDrag();
    this.#buffer.clear();
    this.#destroyView();
    this.#host.showPlaceholder("");
  }

  beginDrag() {
    this.endDrag();
    this.lastAction = null;
  }

  /** Requests a step of a drag. Without `isPointerDown`, the drag ends by itself shortly after its last step. */
  updateDrag(action, value, isPointerDown = true) {
    if (this.#drag?.action !== action) this.endDrag();
    this.#drag = { action, value, gestureId: this.#drag?.gestureId ?? ++this.#gestureCount };
    this.lastAction = action;
    this.#enqueue({ type: "drag", ...this.#drag });
    clearTimeout(this.#dragTimer);
    if (!isPointerDown) this.#dragTimer = setTimeout(() => this.endDrag(), KEYBOARD_DRAG_TIMEOUT_MS);
  }

  /** Commits the last step of the current drag, if there is one. */
  endDrag() {
    const drag = this.#drag;
    this.#drag = null;
    if (drag) this.#enqueue({ type: "commit", action: drag.action, value: drag.value });
  }

  /** Returns whether another action, such as a preset, has been requested since the drag of `action` began. */
  isDragInterrupted(action) {
    return (this.lastAction ?? action) !== action;
  }

  dispatchAction(action, value = null) {
    this.endDrag();
    this.lastAction = action;
    this.#enqueue({ type: "commit", action, value });
  }

  undo() {
    this.endDrag();
    this.lastAction = "undo";
    if (this.datasets.hasPendingChange || this.#tabState.hasOptionsChange) this.#binding.undoAfterPendingChanges();
    else this.#enqueue({ type: "commit", isUndo: true });
  }

  /** Returns whether the newest value that a control has sent for `action` has yet to reach the view. */
  isPending(action) {
    const jobs = this.#queue.jobs.filter(({ isAutomatic }) => !isAutomatic);
    return [...jobs, ...this.#buffer.frames].some((pending) => pending.action === action);
  }

  /** Renders a section that has become visible during a drag. Outside a drag, every section is kept up to date. */
  refresh() {
    if (this.#drag) this.#enqueue({ type: "drag", ...this.#drag });
  }

  refreshTheme() {
    this.#view?.refreshTheme();
  }

  /** Calls `callback(cells)` with the tooltip of point `index`, unless later input supersedes the request. */
  requestTooltip(index, callback) {
    if (!this.#drag && !this.#isDisconnected) this.#enqueue({ type: "tooltip", index, callback });
  }

  /** Returns the Response to the export `request` once all changes are committed. Throws the server's message. */
  async requestExport(request, queryOverride = null) {
    this.endDrag();
    await this.#waitUntilSettled();
    const [lesson, query] = [this.#queue.lesson, queryOverride ?? this.#queue.query];
    return this.#binding.requestExport((dataset) => this.#transport.requestExport({ lesson, query, request, dataset }));
  }

  async #waitUntilSettled() {
    while (!this.#queue.isSettled) await new Promise((resolve) => this.#settledCallbacks.push(resolve));
  }

  /** Commits `job`, which follows a change of the datasets, after any open. One with an action interrupts a drag. */
  async #commitDataChange(job) {
    while (this.#queue.isOpening) await this.#waitUntilSettled();
    if (!this.#queue.lesson) return;
    if (job.action) [this.#drag, this.lastAction] = [null, job.action];
    if (this.#drag) this.refresh();
    else this.#enqueue({ type: "commit", isAutomatic: true, ...job });
  }

  #enqueue(job) {
    this.#queue.enqueue(job);
    this.#updateStatus();
  }

  #receiveFrame(frame) {
    this.#setDisconnected(false);
    if (frame.required_dataset_id) return this.#binding.restoreDataset(frame);
    const job = this.#queue.receiveFrame(frame);
    if (!job) return;
    if (frame.query) this.#binding.recordFrame(frame);
    if (frame.layout) {
      if (!this.#queue.isOpening) this.#showLesson(frame);
    } else if (job.type === "tooltip") job.callback(frame.tooltip ?? []);
    else if (this.#view) {
      const isDataRestored = frame.query && this.#isDataMissing && !frame.is_data_missing;
      if (frame.notice || isDataRestored || (job.type === "commit" && job.action)) this.#showFrameNotice(frame, job);
      if (frame.query) this.#publishState(frame);
      const [isFinal, resetsZoom] = [job.type !== "drag", Boolean(frame.resets_zoom || isDataRestored)];
      this.#buffer.push({ items: frame.items, isFinal, resetsZoom, action: job.isAutomatic ? null : job.action });
    }
    this.#updateStatus();
  }

  #showLesson(frame) {
    this.#drag = null;
    this.#buffer.clear();
    if (!this.#view || frame.layout.name !== this.#viewName) {
      this.#destroyView();
      this.#host.showPlaceholder("");
      this.lastAction = this.#isBusy = this.#status = null;
      this.#viewName = frame.layout.name;
      this.#view = this.#host.createView(frame.layout);
    }
    this.#showFrameNotice(frame, { action: "data" });
    this.#view.renderFrame({ items: frame.items, isFinal: true, resetsZoom: true });
    this.#host.onLessonOpened?.(frame);
    this.#publishState(frame);
  }

  #showFrameNotice(frame, { action }) {
    this.#showNotice(frame.notice ?? (action === "data" ? this.#binding.getStorageWarning() : ""));
  }

  #destroyView() {
    const view = this.#view;
    this.#view = this.#status = null;
    view?.destroy();
  }

  #paintFrame({ items, isFinal, resetsZoom }) {
    try {
      this.#view.renderFrame({ items, isFinal, resetsZoom });
    } finally {
      this.#updateStatus();
    }
  }

  #publishState(frame) {
    this.#isDataMissing = Boolean(frame.is_data_missing);
    this.#view.setCanUndo(this.#tabState.canUndo);
    this.#host.onStateChange(this.#queue.lesson, this.#queue.query);
  }

  #showNotice(message) {
    if (this.#view) this.#view.showNotice(message);
    else this.#host.showPlaceholder(message);
  }

  #setDisconnected(isDisconnected) {
    if (isDisconnected === this.#isDisconnected) return;
    this.#isDisconnected = isDisconnected;
    this.#updateStatus();
  }

  #updateStatus() {
    const status = this.#isDisconnected ? DISCONNECTED_STATUS : this.#binding.status;
    if (status !== (this.#status ?? "")) {
      if (this.#view) this.#view.setConnectionStatus(status);
      else this.#host.showPlaceholder(status);
    }
    this.#status = status;
    const isBusy = this.#queue.jobs.some((job) => !job.isBackground) || this.#buffer.frames.length > 0;
    if (isBusy !== this.#isBusy) this.#view?.setBusy((this.#isBusy = isBusy));
    if (this.#queue.isSettled) for (const resolve of this.#settledCallbacks.splice(0)) resolve();
  }
}
