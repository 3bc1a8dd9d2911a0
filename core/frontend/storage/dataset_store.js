// The user's datasets. Bytes go to IndexedDB first, and the server reads a copy.
import { addFileKey, createDistinctName, createId } from "./naming.js";
import { Repository } from "./repository.js";

export const MAX_FILE_BYTES = 100 * 2 ** 20; // MAX_BYTES of core/data/reader/limits.py
const LOAD_TIMEOUT_MS = 5000; // an open of IndexedDB can hang; a late result arrives as a "change"

const isUsable = ({ reading }) => reading !== null && !reading.problem;
const isRead = ({ reading, revision }) => reading?.revision === revision;
const isSameOptions = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/** Returns the warning that the dataset `name`, or else a draft, is in memory only. */
export function describeRefusal(name) {
  return (
    `This browser refused to store ${name ? `“${name}”` : "what you entered"}: its storage is full or blocked. ` +
    "You can use it in this tab until you reload or close it."
  );
}

async function readBlob(blob) {
  if (blob.size > MAX_FILE_BYTES)
    throw new Error("This file is larger than 100 MB. Keep only the rows and columns that you need.");
  return blob.arrayBuffer().catch((cause) => {
    throw new Error("The browser cannot open this file. Save a copy of it, and choose the copy.", { cause });
  });
}

/**
 * Events: "change" after any change, also in another tab; "clear" after `removeAll` in any tab; "progress" with the
 * detail { id, message, fraction }, where an empty message ends it; "warning" with the detail { message }; and
 * "draftchange" after another tab has written a draft.
 *
 * Methods wait while the server is unreachable. Their errors have a message for the user.
 */
export class DatasetStore extends EventTarget {
  /** The dataset that the lesson shows, or null for other data. */
  selectedId = null;
  /**
   * Set by the controller. Each method resolves when the lesson has the new state.
   * @type {{ selectFile(fileKey: string): Promise, releaseDataset(id: string): void, waitUntilSettled(): Promise,
   *   getLessonState(): { lesson: string, query: string }, pushUndoEntry(entry: object): void }}
   */
  delegate;
  #client;
  #lastChange = null; // the promise of the last task of `enqueueChange`, until it settles
  #reads = new Map(); // dataset id -> the promise of its last read
  #repository = new Repository({
    onChange: () => this.#dispatch("change"),
    onClear: () => this.#dispatch("clear"),
    onDraftChange: () => this.#dispatch("draftchange"),
    onWriteRefused: (record) => this.#dispatch("warning", { message: describeRefusal(record?.name) }),
  });

  /** @param {import("../transport/dataset_client.js").DatasetClient} client */
  constructor(client) {
    super();
    this.#client = client;
  }

  /** Reads the stored list, and resumes the reads that a reload has interrupted. */
  async load() {
    await Promise.race([this.#repository.load(), new Promise((resolve) => setTimeout(resolve, LOAD_TIMEOUT_MS))]);
    for (const record of this.#getRecords()) if (!isRead(record)) this.#read(record.id).catch(() => {});
  }

  /** Returns a description of each dataset, newest first. */
  list() {
    return this.#getRecords()
      .reverse()
      .map((record) => ({
        id: record.id,
        name: record.name,
        kind: record.kind,
        revision: record.revision,
        options: record.options,
        isUsable: isUsable(record),
        isRead: isRead(record),
        isStored: this.#repository.isStored(record.id),
        problem: record.reading?.problem ?? "",
      }));
  }

  /** Returns the `DatasetEntry` (core/runtime/catalog.py) of each dataset that a link can refer to, oldest first. */
  getCatalog() {
    return this.#getRecords()
      .filter(({ fileKeys }) => fileKeys.length)
      .map(({ id, name, fileKeys, columns, reading: { revision, problem } }) => {
        return { id, revision, name, file_keys: fileKeys, problem, columns };
      });
  }

  /** Stores and reads `blob`, selects it if it is usable, and returns its id. An unchanged duplicate is not added. */
  async add({ name, kind, blob }) {
    const content = await readBlob(blob);
    let id = createId();
    this.#reportProgress(id, "Storing…");
    const identity = { id, name: createDistinctName(name, this.#getRecords()), sourceName: name, kind };
    const version = { createdAt: Date.now(), contentId: createId(), revision: createId() };
    const record = { ...identity, ...version, options: null, columns: "", fileKeys: [], reading: null };
    await this.#repository.addDataset(record, content);
    try {
      const result = await this.#read(id);
      if (result?.duplicateId) id = result.duplicateId;
      else if (result && !result.is_readable && kind !== "typed") await this.#repository.removeDataset(id, content);
    } catch (error) {
      await this.remove(id);
      throw error;
    }
    await this.select(id);
    return id;
  }

  /** Replaces the bytes, the read options or both, and reads the dataset again. Selects it if it becomes usable. */
  async update(id, { blob, options }) {
    const previous = this.#getRecord(id);
    const fields = { revision: createId(), ...(blob && { contentId: createId() }) };
    if (options !== undefined) fields.options = options;
    await this.#repository.updateDataset(id, fields, () => (blob ? readBlob(blob) : null));
    try {
      await this.#read(id, !blob);
    } catch (error) {
      if (!blob && this.#repository.records.get(id)?.revision === fields.revision)
        await this.#repository.updateDataset(id, { revision: previous.revision, options: previous.options });
      throw error;
    }
    if (!isUsable(previous)) await this.select(id);
    await this.delegate.waitUntilSettled();
  }

  get hasPendingChange() {
    return this.#lastChange !== null;
  }

  /** Runs `task` after the earlier ones, so that changes of options and their undos apply in the order of input. */
  enqueueChange(task) {
    const result = Promise.resolve(this.#lastChange).then(task);
    const settled = result.catch(() => {}).then(() => this.#lastChange === settled && (this.#lastChange = null));
    this.#lastChange = settled;
    return result;
  }

  /** Replaces the read options, as `update` does. Adds an undo entry if the dataset `id` was already selected. */
  async changeOptions(id, options) {
    const optionsChange = { before: this.#getRecord(id).options, after: options };
    const entry = { ...this.delegate.getLessonState(), datasetId: id, optionsChange };
    const isUndoable = id === this.selectedId && !isSameOptions(optionsChange.before, options);
    await this.update(id, { options });
    if (isUndoable && this.#repository.records.has(id)) this.delegate.pushUndoEntry(entry);
  }

  /** Restores the read options `before`. Throws if the current ones are not `after`. */
  async revertOptions(id, { before, after }) {
    if (!isSameOptions(this.#getRecord(id).options, after))
      throw new Error("That change was not undone, because the table has changed since, for example in another tab.");
    await this.update(id, { options: before });
  }

  /** Shows the dataset `id` with the columns last chosen for it. Does nothing if it is unusable. */
  async select(id) {
    const record = this.#repository.records.get(id);
    if (record && isUsable(record)) await this.delegate.selectFile(record.fileKeys[0]);
  }

  /** Returns the original bytes. */
  async getBlob(id) {
    const dataset = await this.#repository.getDataset(id);
    if (!dataset) throw new Error("These data have been removed from this browser.");
    return new Blob([dataset.content]);
  }

  async rename(id, name) {
    await this.#repository.updateDataset(id, { name: createDistinctName(name, this.#getRecords(id)) });
  }

  async remove(id) {
    this.delegate.releaseDataset(id);
    await this.#repository.removeDataset(id);
    this.#client.removeDatasets([id]);
  }

  /** Removes every dataset and draft, the server's copies, and every open tab's undo history. */
  async removeAll() {
    const ids = [...this.#repository.records.keys()];
    await this.#repository.clear();
    this.#client.removeDatasets(ids);
  }

  /** Returns the value stored under `key`, or undefined. */
  getDraft(key) {
    return this.#repository.getDraft(key);
  }

  setDraft(key, value) {
    return this.updateDraft(key, () => value);
  }

  /** Atomically replaces the draft `key` with `computeValue(storedValue)`. `computeValue` must be pure. */
  updateDraft(key, computeValue) {
    return this.#repository.updateDraft(key, computeValue);
  }

  /** Returns the JSON of `create_report` in core/server/report. */
  async requestReport(id, request) {
    await this.#reads.get(id);
    return this.retryWithDataset(id, () => this.#client.requestReport(this.#getRecord(id), request));
  }

  /** Returns `await request()`. While that is null, which means a cache miss, sends the dataset `id` and repeats it. */
  async retryWithDataset(id, request) {
    for (;;) {
      const result = await request();
      if (result !== null) return result;
      await this.restore(id);
    }
  }

  /** Sends the dataset `id` to the server, which has asked for it. */
  async restore(id) {
    await (this.#reads.get(id) ?? this.#read(id));
  }

  /** Records which dataset the lesson shows, and the `columns` chosen for it if they have changed. */
  recordSelection(id, columns) {
    if (id && columns !== undefined) this.#repository.updateDataset(id, { columns });
    if (id === this.selectedId) return;
    this.selectedId = id;
    this.#dispatch("change");
  }

  #getRecord(id) {
    if (!this.#repository.records.has(id)) throw new Error("These data have been removed from this browser.");
    return this.#repository.records.get(id);
  }

  /** Returns the records other than `excludedId`, oldest first. */
  #getRecords(excludedId = null) {
    const records = [...this.#repository.records.values()].filter(({ id }) => id !== excludedId);
    return records.sort((first, second) => first.createdAt - second.createdAt);
  }

  /** Reads the newest revision, after any running read of `id`. Resolves to the server's result, or null if removed. */
  #read(id, mayBeCached = false) {
    const previous = this.#reads.get(id)?.catch(() => {});
    const read = Promise.resolve(previous)
      .then(() => this.#sendDataset(id, mayBeCached))
      .finally(() => {
        if (this.#reads.get(id) !== read) return;
        this.#reads.delete(id);
        this.#reportProgress(id, "");
      });
    this.#reads.set(id, read);
    return read;
  }

  async #sendDataset(id, mayBeCached) {
    const onProgress = (message, fraction) => this.#reportProgress(id, message, fraction);
    let record = this.#repository.records.get(id);
    let result = record && mayBeCached ? await this.#client.readDataset(record, null, onProgress) : null;
    if (!result) {
      const dataset = await this.#repository.getDataset(id).catch((cause) => {
        throw new Error("This browser cannot open its stored copy of the data. Reload the page.", { cause });
      });
      if (!dataset) {
        await this.#repository.removeDataset(id); // the browser has cleared its storage
        return null;
      }
      record = dataset.record;
      result = await this.#client.readDataset(record, dataset.content, onProgress);
    }
    return this.#saveReading(record, result);
  }

  async #saveReading({ id, revision, kind, sourceName, reading: previousReading }, result) {
    const { fingerprint, problem, digest } = result;
    const [current, others] = [this.#repository.records.get(id), this.#getRecords(id)];
    const isOriginal = (other) =>
      other.reading?.digest === digest && other.kind === kind && other.sourceName === sourceName && !other.options;
    const duplicateId = previousReading || kind === "typed" ? null : others.find(isOriginal)?.id;
    if (!current || duplicateId) {
      await this.remove(id);
      return duplicateId ? { duplicateId } : null;
    }
    const fileKeys = fingerprint ? addFileKey(current.fileKeys, fingerprint, others) : current.fileKeys;
    await this.#repository.updateDataset(id, { fileKeys, reading: { revision, problem, digest } });
    return result;
  }

  #reportProgress(id, message, fraction) {
    this.#dispatch("progress", { id, message, fraction });
  }

  #dispatch(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
