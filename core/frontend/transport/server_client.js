// The session token, and POST requests to the routes that core/server/guards.py protects.

const DATASET_REQUIRED_STATUS = 204;
const TRANSIENT_STATUSES = [408, 502, 503, 504];
const TOKEN_TIMEOUT_MS = 15_000;
const SEND_TIMEOUT_MS = 30_000; // without progress
const RESPONSE_TIMEOUT_MS = 180_000;

/** The request may succeed later. */
export class UnavailableError extends Error {
  constructor(message = "The server cannot be reached.", options = {}) {
    super(message, options);
  }
}

export class ServerClient {
  #baseUrl;
  #token = null;
  #tokenRequest = null;

  /** @param {URL} baseUrl The mount point of the server's routes, ending in a slash. */
  constructor(baseUrl) {
    this.#baseUrl = baseUrl;
  }

  /** Returns the session token. Creates a session if there is none, or if the server has refused `expiredToken`. */
  async getToken(expiredToken = null) {
    if (this.#token !== null && this.#token !== expiredToken) return this.#token;
    this.#tokenRequest ??= this.#requestToken().finally(() => (this.#tokenRequest = null));
    return (this.#token = await this.#tokenRequest);
  }

  /**
   * Returns the Response to `body`, or null if the server first needs the dataset that `body` refers to.
   * Calls `onProgress(fraction)` while sending. Throws UnavailableError, or an Error with the server's message.
   */
  async post(path, body, onProgress = () => {}) {
    const token = await this.getToken();
    let request = await this.#send(path, body, token, onProgress);
    if (request.status === 403) request = await this.#send(path, body, await this.getToken(token), onProgress);
    const { status, response: blob } = request;
    if (status === DATASET_REQUIRED_STATUS) return null;
    if (status === 200) return new Response(blob, { headers: { "Content-Type": blob.type } });
    const message = blob.type.startsWith("text/plain") ? await blob.text() : undefined; // a proxy's errors are HTML
    if (TRANSIENT_STATUSES.includes(status)) throw new UnavailableError(message);
    throw new Error(message ?? `The server refused the request with status ${status}.`);
  }

  async #requestToken() {
    try {
      const options = { method: "POST", signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS) };
      return (await (await fetch(new URL("session", this.#baseUrl), options)).json()).token;
    } catch (cause) {
      throw new UnavailableError(undefined, { cause });
    }
  }

  /** Uses XMLHttpRequest, because fetch reports no progress while sending, and so cannot detect a stalled transfer. */
  #send(path, body, token, onProgress) {
    return new Promise((resolve, reject) => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
      let timer;
      const restartTimer = (timeoutMs) => {
        clearTimeout(timer);
        timer = setTimeout(() => request.abort(), timeoutMs);
      };
      request.upload.onprogress = ({ loaded, total }) => {
        restartTimer(loaded < total ? SEND_TIMEOUT_MS : RESPONSE_TIMEOUT_MS);
        onProgress(loaded / total);
      };
      request.onprogress = () => restartTimer(RESPONSE_TIMEOUT_MS);
      request.onloadend = () => {
        clearTimeout(timer);
        if (request.status) resolve(request);
        else reject(new UnavailableError());
      };
      request.open("POST", new URL(path, this.#baseUrl));
      request.setRequestHeader("X-Session-Token", token);
      request.send(body);
      restartTimer(SEND_TIMEOUT_MS);
    });
  }
}
