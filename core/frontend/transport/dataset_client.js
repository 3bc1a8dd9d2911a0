// The requests of core/server/datasets.py. They are idempotent, so each is repeated until the server is reachable.
import { UnavailableError } from "./server_client.js";

const MIN_RETRY_DELAY_MS = 250;
const MAX_RETRY_DELAY_MS = 3000;

export class DatasetClient {
  #server;

  /** @param {import("./server_client.js").ServerClient} server */
  constructor(server) {
    this.#server = server;
  }

  /**
   * Returns the ReadResult of `record`. Without `content`, returns null unless the server has the bytes.
   * Calls `onProgress(message, fraction)` at each stage.
   */
  async readDataset({ id, revision, contentId, name, kind, options }, content, onProgress) {
    const header = { id, revision, content_id: contentId, name, is_typed: kind === "typed", options };
    const body = new Blob([JSON.stringify({ ...header, has_content: content !== null }), "\n", content ?? ""]);
    const response = await this.#postUntilAnswered("datasets/read", body, onProgress);
    return response && response.json();
  }

  /** Returns the report, or null if the server lacks this revision. */
  async requestReport({ id, revision, name }, request) {
    const response = await this.#postUntilAnswered("datasets/report", JSON.stringify({ id, revision, name, request }));
    return response && response.json();
  }

  /** Removes the server's copies. A failure is ignored, since they also expire with their sessions. */
  removeDatasets(ids) {
    this.#postUntilAnswered("datasets/remove", JSON.stringify({ ids })).catch(() => {});
  }

  async #postUntilAnswered(path, body, onProgress = () => {}) {
    const reportFraction = (fraction) => (fraction < 1 ? onProgress("Sending…", fraction) : onProgress("Reading…"));
    for (let retryCount = 0; ; retryCount++) {
      try {
        if (!retryCount) reportFraction(0);
        return await this.#server.post(path, body, reportFraction);
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
        onProgress("Waiting for the server…");
        const delayMs = Math.min(MIN_RETRY_DELAY_MS * 2 ** retryCount, MAX_RETRY_DELAY_MS);
        await new Promise((resolve) => setTimeout(resolve, delayMs));
      }
    }
  }
}
