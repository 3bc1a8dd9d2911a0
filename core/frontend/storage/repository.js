// Persists datasets and drafts, and mirrors the dataset records in memory. What IndexedDB refuses stays in memory.
import { Database, getResult } from "./database.js";

/**
 * @typedef {object} DatasetRecord
 * @property {string} id Secret: it gives access to the server's copy.
 * @property {string} name
 * @property {string} sourceName The name before any rename.
 * @property {"file" | "paste" | "typed"} kind
 * @property {number} createdAt Milliseconds since 1970.
 * @property {string} contentId Changes with the bytes.
 * @property {string} revision Changes with the bytes and with `options`.
 * @property {object | null} options The reader's options, including corrections; null for the defaults.
 * @property {string} columns `DatasetEntry.columns` of core/runtime/catalog.py.
 * @property {string[]} fileKeys `DatasetEntry.file_keys`; empty until a revision is usable.
 * @property {{ revision: string, problem: string, digest: string } | null} reading The server's latest result.
 *
 * @typedef {object} RepositoryListener
 * @property {() => void} onChange
 * @property {() => void} onClear
 * @property {() => void} onDraftChange Another tab has written a draft.
 * @property {(record?: DatasetRecord) => void} onWriteRefused Gets no record for a draft.
 */

const CHANNEL_NAME = "slopewise-datasets";

export class Repository {
  /** @type {Map<string, DatasetRecord>} */
  records = new Map();
  #unstoredContents = new Map(); // by the id of each unstored record; null if IndexedDB has the current bytes
  #unstoredDrafts = new Map();
  #database = new Database();
  #channel = new BroadcastChannel(CHANNEL_NAME);
  #lastTask = Promise.resolve();
  #listener;

  /** @param {RepositoryListener} listener Is also told of changes in other tabs. */
  constructor(listener) {
    this.#listener = listener;
    this.#channel.onmessage = ({ data }) => {
      if (data === "clear") this.#enqueue(() => this.#clearMemory());
      else if (data === "draft") listener.onDraftChange();
      else this.load();
    };
  }

  isStored(id) {
    return !this.#unstoredContents.has(id);
  }

  /** Reads the records again. They are left as they are if the browser blocks storage. */
  load() {
    return this.#enqueue(async () => {
      const stored = await this.#database
        .runTransaction(["datasets"], "readonly", (datasets) => getResult(datasets.getAll()))
        .catch(() => null);
      if (!stored) return;
      const unstored = [...this.records.values()].filter(({ id }) => !this.isStored(id));
      this.records = new Map([...stored, ...unstored].map((record) => [record.id, record]));
      this.#listener.onChange();
    });
  }

  /** Returns { record, content } of one revision, or null if there is no dataset `id`. `content` is an ArrayBuffer. */
  getDataset(id) {
    return this.#enqueue(async () => {
      const [unstoredRecord, unstoredContent] = [this.records.get(id), this.#unstoredContents.get(id)];
      if (unstoredContent) return { record: unstoredRecord, content: unstoredContent };
      const [record, content] = await this.#database.runTransaction(["datasets", "contents"], "readonly", (...stores) =>
        Promise.all(stores.map((store) => getResult(store.get(id)))),
      );
      return record && content ? { record: this.isStored(id) ? record : unstoredRecord, content } : null;
    });
  }

  /** Stores a new `record` with its `content`. */
  addDataset(record, content) {
    return this.#enqueue(() => this.#writeRecord(record, record, content));
  }

  /**
   * Sets `fields` of the dataset `id`. A removed dataset stays removed.
   * `loadContent` resolves to new bytes. It is called in turn, so overlapping updates keep their order.
   */
  updateDataset(id, fields, loadContent = () => null) {
    return this.#enqueue(async () => {
      const content = await loadContent();
      if (!this.records.has(id)) return;
      const record = { ...this.records.get(id), ...fields };
      if (this.isStored(id)) return this.#writeRecord(record, fields, content);
      if ("revision" in fields) return this.#writeRecord(record, record, content ?? this.#unstoredContents.get(id));
      this.records.set(id, record);
      this.#listener.onChange();
    });
  }

  /** Deletes the dataset `id` from IndexedDB. With `retainedContent`, it stays in this tab's memory. */
  removeDataset(id, retainedContent = null) {
    return this.#enqueue(async () => {
      await this.#deleteStored(!this.isStored(id), ["datasets", "contents"], (store) => store.delete(id));
      if (retainedContent) this.#unstoredContents.set(id, retainedContent);
      else for (const map of [this.records, this.#unstoredContents]) map.delete(id);
      this.#publishChange();
    });
  }

  /** Deletes every dataset and draft, in every tab. */
  clear() {
    return this.#enqueue(async () => {
      const isUnstored = [...this.records.keys()].every((id) => !this.isStored(id));
      await this.#deleteStored(isUnstored, ["datasets", "contents", "drafts"], (store) => store.clear());
      this.#channel.postMessage("clear");
      this.#clearMemory();
    });
  }

  getDraft(key) {
    return this.#enqueue(() => {
      if (this.#unstoredDrafts.has(key)) return this.#unstoredDrafts.get(key);
      const reading = this.#database.runTransaction(["drafts"], "readonly", (drafts) => getResult(drafts.get(key)));
      return reading.catch(() => undefined);
    });
  }

  /** Replaces the draft `key` with `computeValue(storedValue)` in one transaction. */
  updateDraft(key, computeValue) {
    return this.#enqueue(async () => {
      let value = this.#unstoredDrafts.get(key);
      try {
        await this.#database.runTransaction(["drafts"], "readwrite", async (drafts) => {
          value ??= await getResult(drafts.get(key));
          drafts.put(computeValue(value), key);
        });
        this.#unstoredDrafts.delete(key);
        this.#channel.postMessage("draft");
      } catch {
        if (!this.#unstoredDrafts.size) this.#listener.onWriteRefused();
        this.#unstoredDrafts.set(key, computeValue(value));
      }
    });
  }

  /** Runs tasks one at a time, so that `records` always reflects the writes in order. */
  #enqueue(task) {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => {});
    return result;
  }

  /** Merges `fields` into the stored record, which another tab may have changed. `record` is the fallback in memory. */
  async #writeRecord(record, fields, content) {
    const { id } = record;
    try {
      const merged = await this.#database.runTransaction(
        ["datasets", "contents"],
        "readwrite",
        async (datasets, contents) => {
          const base = fields === record ? record : await getResult(datasets.get(id));
          if (!base) return null;
          datasets.put({ ...base, ...fields });
          if (content) contents.put(content, id);
          return { ...base, ...fields };
        },
      );
      this.#unstoredContents.delete(id);
      if (merged) this.records.set(id, merged);
      else this.records.delete(id);
      this.#publishChange();
    } catch {
      const isFirstRefusal = this.isStored(id);
      this.records.set(id, record);
      this.#unstoredContents.set(id, content);
      if (isFirstRefusal) this.#listener.onWriteRefused(record);
      this.#listener.onChange();
    }
  }

  /** Calls `deleteFrom(store)` on each store. A failure throws an Error for the user, unless `ignoresFailure`. */
  async #deleteStored(ignoresFailure, storeNames, deleteFrom) {
    try {
      await this.#database.runTransaction(storeNames, "readwrite", (...stores) => stores.forEach(deleteFrom));
    } catch (cause) {
      if (ignoresFailure) return;
      throw new Error("This browser did not remove the data. Clear this site's data in its settings.", { cause });
    }
  }

  #clearMemory() {
    for (const map of [this.records, this.#unstoredContents, this.#unstoredDrafts]) map.clear();
    this.#listener.onClear();
    this.#listener.onChange();
  }

  #publishChange() {
    this.#channel.postMessage("change");
    this.#listener.onChange();
  }
}
