// Paints at most one frame per display frame.
//
// Network jitter delivers two drag frames in one display frame and none in the next. Holding back one of them keeps the
// motion smooth, at the cost of one display frame of latency.

const MAX_DELAYED_PAINTS = 30; // after this many paints in a row with a frame held back, skip to the newest

/** @typedef {{ items: object, isFinal: boolean, resetsZoom: boolean, action?: string }} BufferedFrame */

export class FrameBuffer {
  /** @type {BufferedFrame[]} The frames that are not painted yet, oldest first. */
  frames = [];
  #paint;
  #animationFrameId = null;
  #delayedPaintCount = 0;

  /** @param {(frame: BufferedFrame) => void} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  /** @param {BufferedFrame} frame A final frame replaces all earlier ones. */
  push(frame) {
    this.frames.push(frame);
    this.#dropOldest(frame.isFinal ? 1 : 2);
    this.#schedulePaint();
  }

  clear() {
    this.frames = [];
    if (this.#animationFrameId !== null) cancelAnimationFrame(this.#animationFrameId);
    this.#animationFrameId = null;
  }

  #dropOldest(retainedCount) {
    while (this.frames.length > retainedCount) {
      const { resetsZoom } = this.frames.shift();
      this.frames[0].resetsZoom ||= resetsZoom;
    }
  }

  #schedulePaint() {
    this.#animationFrameId ??= requestAnimationFrame(() => {
      this.#animationFrameId = null;
      if (this.#delayedPaintCount >= MAX_DELAYED_PAINTS) this.#dropOldest(1);
      const frame = this.frames.shift();
      this.#delayedPaintCount = this.frames.length ? this.#delayedPaintCount + 1 : 0;
      if (this.frames.length) this.#schedulePaint();
      this.#paint(frame);
    });
  }
}
