// Congestion control for one drag: how many of its requests may be in flight.

export const MAX_WINDOW_SIZE = 32;
const MIN_WINDOW_SIZE = 2;
const HEADROOM = 3; // requests beyond those that the round trip needs, which absorb jitter
const QUEUEING_THRESHOLD_MS = 40;
const STEP = 0.25; // per response: small, so that one burst of late or early responses barely moves the window

export class DragWindow {
  size = MAX_WINDOW_SIZE;
  #minRoundTripMs = Infinity;

  /**
   * Updates `size` after a response. A round trip well above the minimum means that frames are queueing in the network.
   * @param {number} roundTripMs
   * @param {number} inFlightCount The requests that were in flight when the response arrived.
   */
  recordResponse(roundTripMs, inFlightCount) {
    this.#minRoundTripMs = Math.min(this.#minRoundTripMs, roundTripMs);
    this.size =
      roundTripMs > this.#minRoundTripMs + QUEUEING_THRESHOLD_MS
        ? Math.max(MIN_WINDOW_SIZE, this.size - STEP)
        : Math.min(MAX_WINDOW_SIZE, this.size + STEP, inFlightCount + HEADROOM);
  }
}
