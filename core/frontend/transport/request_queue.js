// Orders the requests of core/runtime/protocol.py, and tracks the state that they refer to.
//
// Drag requests are pipelined, since each starts from the state at the press. An open or a commit returns the state
// that the next request starts from, so nothing else is sent until its response arrives.
import { DragWindow } from "./drag_window.js";

/**
 * @typedef {object} Job
 * @property {"open" | "drag" | "commit" | "render" | "tooltip"} type
 * @property {string} [action]
 * @property {any} [value]
 * @property {boolean} [isAutomatic] A commit that follows a change of the datasets, and comes from no control.
 * @property {boolean} [isPermanent] A commit that Undo cannot reverse.
 * @property {boolean} [isBackground] A commit that only saves the state on screen.
 */

const changesState = (job) => job.type === "open" || job.type === "commit";

function isSuperseded(earlier, later) {
  return !changesState(earlier) && (earlier.type === later.type || later.type === "drag" || changesState(later));
}

export class RequestQueue {
  lesson = "";
  query = "";
  #datasetId = null; // of the user's dataset that `query` selects
  #sectionNames = [];
  #tabState;
  #waiting = [];
  #inFlight = []; // { id, job, sentAt }, oldest first
  #lastId = 0;
  #isConnected = false;
  #isPaused = false;
  #hasSentDragThisFrame = false;
  #window = new DragWindow();
  #gestureId = null;
  #delegate;

  /**
   * @param {object} delegate
   * @param {(request: object) => void} delegate.send
   * @param {() => string[]} delegate.getVisibleSections
   * @param {import("../storage/tab_state.js").TabState} tabState Holds the undo stack.
   */
  constructor(delegate, tabState) {
    this.#delegate = delegate;
    this.#tabState = tabState;
  }

  /** The jobs that are in flight or waiting, oldest first. */
  get jobs() {
    return [...this.#inFlight.map(({ job }) => job), ...this.#waiting];
  }

  /** Whether `query` includes every committed change. */
  get isSettled() {
    return !this.jobs.some(changesState);
  }

  get isOpening() {
    return this.jobs.some(({ type }) => type === "open");
  }

  /**
   * Adds `job`, and drops the waiting jobs that it supersedes. Input that arrives during an open is ignored, because it
   * refers to the view that the open replaces.
   * @param {Job} job
   */
  enqueue(job) {
    if (job.type !== "open" && this.isOpening) return;
    this.#append(job);
    this.#sendWaitingJobs();
  }

  /** Drops every job. Responses to those in flight become stale. */
  clear() {
    this.#waiting = [];
    this.#inFlight = [];
  }

  /** Drops the jobs in flight, so that they are not sent again on the next connection. */
  discardInFlight() {
    this.#inFlight = [];
  }

  /** The requests of a closed connection cannot be answered, so they are repeated on the next one. */
  setConnected(isConnected) {
    this.#isConnected = isConnected;
    if (!isConnected) this.#requeueInFlight();
    this.#sendWaitingJobs();
  }

  /** Sends nothing until `resume` is called. The requests in flight are then repeated. */
  pause() {
    this.#isPaused = true;
    this.#requeueInFlight();
  }

  resume() {
    this.#isPaused = false;
    this.#sendWaitingJobs();
  }

  /** Takes the lesson and the state from `frame`, the response to an open. */
  adoptLesson({ layout, query, dataset_id: datasetId = null }) {
    Object.assign(this, { lesson: layout.name, query });
    this.#datasetId = datasetId;
    this.#sectionNames = layout.sections.map(({ name }) => name);
  }

  isInFlight(requestId) {
    return this.#inFlight.some(({ id }) => id === requestId);
  }

  /** Returns the job that `frame` answers, or null if `frame` is stale. The runtime has skipped any older requests. */
  receiveFrame(frame) {
    const index = this.#inFlight.findIndex(({ id }) => id === frame.id);
    if (index < 0) return null;
    const { job, sentAt } = this.#inFlight[index];
    if (job.type === "drag") this.#window.recordResponse(performance.now() - sentAt, this.#inFlight.length);
    this.#inFlight.splice(0, index + 1);
    if (frame.layout) this.adoptLesson(frame);
    else if (job.type === "commit") this.#completeCommit(job, frame);
    this.#sendWaitingJobs();
    return job;
  }

  #requeueInFlight() {
    const jobs = this.jobs.filter(({ type }) => type !== "tooltip");
    this.clear();
    for (const job of jobs) this.#append(job);
  }

  #append(job) {
    this.#waiting = [...this.#waiting.filter((waiting) => !isSuperseded(waiting, job)), job];
  }

  #completeCommit(job, { query, dataset_id: datasetId = null }) {
    const isLastChange = this.#waiting.every(({ type }) => type === "tooltip");
    if (!query) {
      // The runtime failed. Draw the unchanged state again, since the view may show a step of the drag.
      if (job.action && isLastChange) this.#waiting.unshift({ type: "commit" });
      return;
    }
    if (job.action && !job.isPermanent && query !== this.query)
      this.#tabState.pushUndoEntry({ lesson: this.lesson, query: this.query, datasetId: this.#datasetId });
    [this.query, this.#datasetId] = [query, datasetId];
    if (job.isBackground) return;
    const sections = this.#sectionNames.filter((name) => !job.sections.includes(name));
    if (sections.length && isLastChange) this.#waiting.unshift({ type: "render", sections });
  }

  #sendWaitingJobs() {
    if (this.#isPaused) return;
    while (this.#isConnected && this.#waiting.length && !this.#inFlight.some(({ job }) => changesState(job))) {
      if (this.#waiting[0].type === "drag" && !this.#acquireDragSlot(this.#waiting[0])) return;
      const job = this.#waiting.shift();
      const id = ++this.#lastId;
      this.#inFlight.push({ id, job, sentAt: performance.now() });
      this.#delegate.send({ type: job.type, id, lesson: this.lesson, query: this.query, ...this.#getFields(job) });
    }
  }

  /** Returns whether a drag request may be sent now: one per display frame, within the window. */
  #acquireDragSlot({ gestureId }) {
    if (gestureId !== this.#gestureId) [this.#gestureId, this.#window] = [gestureId, new DragWindow()];
    if (this.#hasSentDragThisFrame || this.#inFlight.length >= this.#window.size) return false;
    this.#hasSentDragThisFrame = true;
    requestAnimationFrame(() => {
      this.#hasSentDragThisFrame = false;
      this.#sendWaitingJobs();
    });
    return true;
  }

  /** Returns the request fields of `job`. A commit records its sections and its undo target in `job`. */
  #getFields(job) {
    const { action, value } = job;
    switch (job.type) {
      case "open":
        return { lesson: job.lesson, query: job.query, traversal: job.traversal };
      case "drag":
        return { action, value, sections: this.#delegate.getVisibleSections(), gesture_id: job.gestureId };
      case "commit": {
        job.sections = job.isBackground ? [] : this.#delegate.getVisibleSections();
        if (job.isUndo) job.undoEntry ??= this.#tabState.popUndoEntry();
        const undoFields = job.undoEntry && { query: job.undoEntry.query, undo_lesson: job.undoEntry.lesson };
        return { action, value, sections: job.sections, ...undoFields };
      }
      case "render":
        return { sections: job.sections };
      case "tooltip":
        return { index: job.index };
    }
  }
}
