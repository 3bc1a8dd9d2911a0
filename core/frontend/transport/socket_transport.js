// The Transport to the server: a WebSocket that reconnects, and the export route. See core/server/socket.py.
import { FrameDecoder } from "./frame_decoder.js";
import { getPreviousToken, saveUploadToken } from "./upload_token.js";

const CLOSE_UNKNOWN_TOKEN = 4401;
const REJECTION_MESSAGES = {
  4400: "The server could not parse the last change. Reload the page.",
  4413: "The last change was not applied, because this view is too large to send to the server.",
};
export const PING_AFTER_MS = 5000;
export const PONG_TIMEOUT_MS = 15_000;
const MIN_RETRY_DELAY_MS = 200;
const MAX_RETRY_DELAY_MS = 3000;

/** @implements {import("../controller.js").Transport} */
export class SocketTransport {
  /** @type {import("../controller.js").TransportListener} */
  listener;
  token = null;
  #baseUrl;
  #requestToken;
  #socket = null;
  #timer = null; // the next ping, timeout or retry
  #retryCount = 0;
  #lastSentId = 0;
  #isClosed = false;

  /**
   * @param {URL} baseUrl The mount point of the server's routes, ending in a slash.
   * @param {() => void} requestToken Called when the server rejects the token. It should lead to `setToken`.
   */
  constructor(baseUrl, requestToken) {
    this.#baseUrl = baseUrl;
    this.#requestToken = requestToken;
  }

  /** Connects to the session `token`, unless that is the current one. */
  setToken(token) {
    if (token === this.token || this.#isClosed) return;
    const isReplacement = this.token !== null;
    this.token = token;
    this.#connect();
    if (isReplacement) this.listener.onSessionReplaced();
  }

  send(request) {
    this.#lastSentId = request.id;
    this.#socket.send(JSON.stringify(request));
    if (this.#timer === null) this.#schedulePing();
  }

  async requestExport(body) {
    const options = { method: "POST", body: JSON.stringify({ token: this.token, ...body }) };
    const response = await fetch(new URL("export", this.#baseUrl), options).catch((cause) => {
      throw new Error("The server cannot be reached.", { cause });
    });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  close() {
    this.#isClosed = true;
    this.#disconnect();
  }

  #connect() {
    this.#disconnect();
    const url = new URL("socket", this.#baseUrl);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    const decoder = new FrameDecoder();
    let lastReceivedId = (this.#lastSentId = 0);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(JSON.stringify({ token: this.token, previous_token: getPreviousToken(this.token) }));
      socket.send("ping"); // its response confirms that the token is valid
      this.listener.onOpen();
    };
    socket.onmessage = ({ data }) => {
      const frame = decoder.decode(data);
      this.#retryCount = 0;
      lastReceivedId = Math.max(lastReceivedId, frame.id);
      if (lastReceivedId < this.#lastSentId) this.#schedulePing();
      else this.#cancelTimer();
      if (frame.query) saveUploadToken(this.token, frame.has_upload);
      this.listener.onFrame(frame);
    };
    socket.onclose = ({ code }) => this.#scheduleReconnect(code);
    this.#setTimer(PONG_TIMEOUT_MS, () => this.#scheduleReconnect());
  }

  /** The server answers a ping even during a slow frame, so only a dead connection times out. */
  #schedulePing() {
    this.#setTimer(PING_AFTER_MS, () => {
      this.#socket.send("ping");
      this.#setTimer(PONG_TIMEOUT_MS, () => this.#scheduleReconnect());
    });
  }

  #scheduleReconnect(closeCode) {
    if (closeCode in REJECTION_MESSAGES) this.listener.onRejected(REJECTION_MESSAGES[closeCode]);
    this.#disconnect();
    this.listener.onConnectionLost();
    this.#setTimer(Math.min(MIN_RETRY_DELAY_MS * 2 ** this.#retryCount++, MAX_RETRY_DELAY_MS), () => this.#connect());
    if (closeCode === CLOSE_UNKNOWN_TOKEN) this.#requestToken();
  }

  #disconnect() {
    this.#cancelTimer();
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = null;
    // Closing a socket that is still connecting logs a console error, so that one is closed when it opens.
    Object.assign(socket, { onmessage: null, onclose: null, onopen: () => socket.close() });
    if (socket.readyState === WebSocket.OPEN) socket.close();
    this.listener.onClose();
  }

  #setTimer(delayMs, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, delayMs);
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}
