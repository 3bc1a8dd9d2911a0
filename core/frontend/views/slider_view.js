// A transparent native range input over a custom thumb, which supports a logarithmic scale and values between steps.
import { clamp } from "../rendering/geometry.js";
import { renderReadout } from "./cells.js";
import { createButton, createDiv, createElement, setAttribute, setText } from "./dom.js";

const SWEEP_DURATION_MS = 4000; // playback from one end to the other
const REDUCED_MOTION_STEP_MS = 800;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class SliderView {
  input = createElement("input", { type: "range" });
  #label = createElement("span", { className: "name" });
  #hint = createElement("small");
  #readout = createElement("span", { className: "value" });
  #thumb = createElement("i");
  #track = createDiv("track", this.input, this.#thumb);
  #playButton = createButton("", () => this.togglePlayback(), { className: "play", "aria-pressed": "false" });
  #controller;
  #control;
  #drag = null; // { left, width }: the pointer's range of travel, in client pixels
  #animationId = 0;

  constructor({ controller }) {
    this.#controller = controller;
    const header = createElement("div", {}, this.#label, this.#playButton, this.#hint, this.#readout);
    this.node = createDiv("slider", header, this.#track);

    const { input } = this;
    input.oninput = () => this.#sendValue();
    input.onchange = () => this.#drag || controller.updateDrag(this.#control.action, input.valueAsNumber, false);
    input.onpointerdown = (event) => this.#startDrag(event);
    input.onpointermove = (event) => this.#drag && this.#continueDrag(event);
    input.onlostpointercapture = () => this.#endDrag();
    input.addEventListener("keydown", ({ key }) => key.length > 1 && this.#stopPlayback()); // such as an arrow key
    // The pointer handlers set the value, so native dragging is disabled.
    input.onmousedown = (event) => event.preventDefault();
    input.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }

  get isPlaying() {
    return this.#animationId !== 0;
  }

  render(control, itemName) {
    this.#control = control;
    const { input } = this;
    const { action, label, readout, value } = control;
    setAttribute(input, "min", control.minimum);
    setAttribute(input, "max", control.maximum);
    setAttribute(input, "step", control.step);
    setAttribute(input, "data-log", control.is_logarithmic || null);
    setAttribute(input, "aria-label", label);
    setAttribute(input, "aria-valuetext", `${readout.text} ${readout.reason ?? ""}`.trim());
    setAttribute(this.#playButton, "title", `Play ${label}`);
    input.disabled = this.#playButton.disabled = control.is_disabled;
    setText(this.#label, label);
    setAttribute(this.node, "style", `--label-length:${label.length}`);
    setText(this.#hint, readout.reason || control.hint);
    renderReadout(this.#readout, readout, `${itemName}_${action}`);
    if (!this.#controller.isPending(action)) {
      input.value = value;
      this.#positionThumb(value);
    }
  }

  togglePlayback() {
    if (this.isPlaying) return this.#stopPlayback();
    if (this.input.disabled) return;
    const { action, value } = this.#control;
    const phase = Math.acos(1 - 2 * this.#convertToFraction(value));
    const startTime = performance.now();
    const advance = (time) => {
      if (!this.node.isConnected || this.#controller.isDragInterrupted(action)) return this.#stopPlayback(false);
      let elapsed = time - startTime;
      if (reducedMotion.matches) elapsed -= elapsed % REDUCED_MOTION_STEP_MS;
      this.#animationId = requestAnimationFrame(advance);
      this.#setFraction((1 - Math.cos(phase + (Math.PI * elapsed) / SWEEP_DURATION_MS)) / 2);
    };
    this.#controller.beginDrag();
    this.#playButton.ariaPressed = "true";
    this.#animationId = requestAnimationFrame(advance);
  }

  #stopPlayback(endsDrag = true) {
    if (!this.isPlaying) return;
    cancelAnimationFrame(this.#animationId);
    this.#animationId = 0;
    this.#playButton.ariaPressed = "false";
    if (endsDrag) this.#controller.endDrag();
  }

  #convertToFraction(value) {
    const { minimum, maximum, is_logarithmic } = this.#control;
    const fraction = is_logarithmic
      ? Math.log(value / minimum) / Math.log(maximum / minimum)
      : (value - minimum) / (maximum - minimum);
    return clamp(fraction, 0, 1);
  }

  #positionThumb(value) {
    setAttribute(this.#track, "style", `--fraction:${this.#convertToFraction(value)}`);
  }

  #setFraction(fraction) {
    const { minimum, maximum, is_logarithmic } = this.#control;
    const { input } = this;
    const previousValue = input.value;
    input.value = is_logarithmic ? minimum * (maximum / minimum) ** fraction : minimum + (maximum - minimum) * fraction;
    if (input.value !== previousValue) input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #sendValue() {
    const value = this.input.valueAsNumber;
    this.#positionThumb(value);
    this.#controller.updateDrag(this.#control.action, value, this.#drag !== null || this.isPlaying);
  }

  #startDrag(event) {
    if (event.button || this.input.disabled) return;
    this.#stopPlayback();
    this.#controller.beginDrag();
    const track = this.input.getBoundingClientRect();
    const thumb = this.#thumb.getBoundingClientRect();
    const offset = event.clientX - (thumb.left + thumb.width / 2);
    const isOnThumb = Math.abs(offset) <= thumb.width * 0.7;
    // A press on the thumb must not change the value, so the pointer keeps its `offset`.
    this.#drag = { left: track.left + thumb.width / 2 + (isOnThumb ? offset : 0), width: track.width - thumb.width };
    this.input.setPointerCapture(event.pointerId);
    this.input.focus({ preventScroll: true, focusVisible: false });
    if (!isOnThumb) this.#continueDrag(event);
  }

  #continueDrag(event) {
    if (this.#controller.isDragInterrupted(this.#control.action)) return;
    this.#setFraction(clamp((event.clientX - this.#drag.left) / this.#drag.width, 0, 1));
  }

  #endDrag() {
    this.#drag = null;
    this.#controller.endDrag();
  }
}
