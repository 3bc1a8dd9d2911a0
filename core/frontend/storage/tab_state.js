// What one tab keeps across page changes and reloads: the runtime's saved state, and the undo stack.

const STORAGE_KEY = "slopewise-tab-1";
const MAX_UNDO_COUNT = 100;

/**
 * @typedef {object} UndoEntry The state before a change.
 * @property {string} lesson
 * @property {string} query
 * @property {string | null} datasetId
 * @property {{ before: object | null, after: object | null }} [optionsChange] Of the read options of `datasetId`.
 */

export class TabState {
  #state = { savedState: "", undoStack: [] };

  constructor() {
    this.load();
  }

  /** `SavedState` of core/runtime/session.py as JSON, or "". */
  get savedState() {
    return this.#state.savedState;
  }

  get canUndo() {
    return this.#state.undoStack.length > 0;
  }

  get hasOptionsChange() {
    return this.#state.undoStack.some(({ optionsChange }) => optionsChange);
  }

  load() {
    try {
      this.#state = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? this.#state;
    } catch {
      // The browser blocks storage, so the state lasts until a reload.
    }
  }

  setSavedState(savedState) {
    if (savedState !== this.savedState) this.#write({ savedState });
  }

  /** @param {UndoEntry} entry */
  pushUndoEntry(entry) {
    this.#write({ undoStack: [...this.#state.undoStack, entry].slice(-MAX_UNDO_COUNT) });
  }

  /** @returns {UndoEntry | null} */
  popUndoEntry() {
    const { undoStack } = this.#state;
    this.#write({ undoStack: undoStack.slice(0, -1) });
    return undoStack.at(-1) ?? null;
  }

  removeUndoEntries(datasetId) {
    this.#write({ undoStack: this.#state.undoStack.filter((entry) => entry.datasetId !== datasetId) });
  }

  clear() {
    this.#write({ savedState: "", undoStack: [] });
  }

  #write(fields) {
    this.#state = { ...this.#state, ...fields };
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(this.#state));
    } catch {
      // As in `load`.
    }
  }
}
