// Keeps the query in the address bar equal to the current state, without adding history entries.

const MIN_INTERVAL_MS = 350; // browsers throttle or reject more frequent calls of replaceState

export class AddressWriter {
  #pending = null; // { pathname, search }
  #writtenAt = -Infinity;
  #timer = null;

  /** Sets the query of the page at `pathname`. Nothing is written once the user has navigated to another path. */
  writeQuery(pathname, query) {
    this.cancel();
    this.#pending = { pathname, search: `?${query}` };
    const delayMs = this.#writtenAt + MIN_INTERVAL_MS - performance.now();
    if (delayMs > 0) this.#timer = setTimeout(() => this.flush(), delayMs);
    else this.flush();
  }

  /** Writes the pending query now. */
  flush() {
    const pending = this.#pending;
    this.cancel();
    if (pending?.pathname !== location.pathname || pending.search === location.search) return;
    history.replaceState(history.state, "", pending.search);
    this.#writtenAt = performance.now();
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#pending = null;
  }
}
