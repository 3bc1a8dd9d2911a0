// The IndexedDB database and its schema. tests/browser/storage_v1.json pins the format of version 1.

export const DATABASE_NAME = "slopewise";

/** Entry `i` upgrades version `i` to `i + 1`. Released entries must not change: append one instead. */
const MIGRATIONS = [
  (database) => {
    database.createObjectStore("datasets", { keyPath: "id" }); // DatasetRecords
    database.createObjectStore("contents"); // ArrayBuffers by dataset id; Safari's private mode refuses Blobs
    database.createObjectStore("drafts"); // any value, by the key that a view chooses
  },
];

/** Resolves to the result of the IDBRequest `request`. */
export function getResult(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

export class Database {
  #connection = null; // a promise

  /**
   * Returns `await callback(...stores)` once its transaction on `storeNames` has committed.
   * Throws if the browser blocks storage or the quota is exceeded. Nothing is written then.
   */
  async runTransaction(storeNames, mode, callback) {
    const begin = async () => (await this.#connect()).transaction(storeNames, mode);
    const transaction = await begin().catch(() => {
      this.#connection = null; // the browser closes connections, for example while the device sleeps
      return begin();
    });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const run = async () => {
      try {
        return await callback(...storeNames.map((name) => transaction.objectStore(name)));
      } catch (error) {
        if (!transaction.error) transaction.abort();
        throw error;
      }
    };
    return (await Promise.all([run(), committed]))[0];
  }

  #connect() {
    return (this.#connection ??= (async () => {
      const request = indexedDB.open(DATABASE_NAME, MIGRATIONS.length);
      request.onupgradeneeded = ({ oldVersion }) => {
        for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(request.result, request.transaction);
      };
      const connection = await getResult(request);
      connection.onversionchange = () => connection.close(); // lets a newer release in another tab upgrade
      return connection;
    })());
  }
}
