// Present mode and the keyboard shortcuts. The mode is a class of the document, so it outlives a LessonView.
import { createButton, createElement, showDialog } from "./dom.js";

const SHORTCUTS = [
  ["F", "Start or end Present mode"],
  ["→  Page Down", "Reveal the next hidden number, sentence or panel; then the next answer or question"],
  ["←  Page Up", "Back one question"],
  ["H", "Hide all numbers and side panels, or show them all again"],
  ["Click", "Hide or reveal one number, in Present mode"],
  ["P", "Play or pause the slider in focus, or the first one"],
  ["↑  ↓", "Scroll to the rest of the lesson"],
  ["R", "Reset"],
  ["Ctrl Z", "Undo"],
  ["Tab, arrows", "Reach any slider, point or handle, and move it; Shift takes larger steps"],
  ["N  B  A  Delete", "On the points: next, back, add, remove"],
  ["Drag, double-click", "On an empty part of a plot: zoom in, zoom back out"],
  ["?", "This list"],
];
const EXIT_DELAY_MS = 500; // Present mode ends if no LessonView follows a destroyed one within this time
const { documentElement } = document;

function setDocumentMode(isPresenting) {
  documentElement.classList.toggle("presenting", isPresenting);
  // Where full screen is unavailable, as on a phone, the lesson still fills the window.
  if (isPresenting) documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export class Presenter {
  #view;

  /** Handles input for the LessonView `view` until `signal` aborts. */
  constructor(view, signal) {
    this.#view = view;
    this.button = createButton("", () => this.setPresenting(!this.isPresenting), { className: "primary" });
    this.#updateButton();
    const handleFullscreenChange = () => document.fullscreenElement || this.setPresenting(false);
    document.addEventListener("fullscreenchange", handleFullscreenChange, { signal });
    document.addEventListener("keydown", (event) => this.#handleKey(event) && event.preventDefault(), { signal });
    view.root.addEventListener("click", (event) => this.#handleClick(event));
    signal.addEventListener("abort", () => {
      if (!this.isPresenting) return;
      setTimeout(() => document.querySelector(".slopewise") || setDocumentMode(false), EXIT_DELAY_MS);
    });
  }

  get isPresenting() {
    return documentElement.classList.contains("presenting");
  }

  setPresenting(isPresenting) {
    if (isPresenting === this.isPresenting) return;
    setDocumentMode(isPresenting);
    this.#updateButton();
    if (!isPresenting) this.#view.masks.clear();
    this.#view.refreshTheme();
  }

  toggleMasks() {
    this.#view.masks.toggleSection(this.#view.sections.getDominantSection());
  }

  showShortcuts() {
    const createRow = ([keys, description]) =>
      createElement("tr", {}, createElement("th", { scope: "row" }, keys), createElement("td", {}, description));
    showDialog(
      this.#view.root,
      "Keys",
      createElement("table", { className: "shortcuts" }, ...SHORTCUTS.map(createRow)),
    );
  }

  #updateButton() {
    this.button.textContent = this.isPresenting ? "Exit" : "Present";
  }

  #handleClick({ target }) {
    const { masks } = this.#view;
    const [figure, readout] = [target.closest(".figure.masked"), target.closest("[data-readout]")];
    if (target.closest(".mask-toggle")) return;
    if (figure) masks.toggleFigure(figure);
    else if (readout && (this.isPresenting || readout.matches(".masked"))) masks.toggleReadouts(readout);
  }

  /** Toggles the slider that is playing, or else the focused one, or else the first in the dominant section. */
  #togglePlayback() {
    const section = this.#view.sections.getDominantSection();
    const sliders = this.#view.getSliderViews();
    const slider =
      sliders.find(({ isPlaying }) => isPlaying) ??
      sliders.find(({ node }) => node.contains(document.activeElement)) ??
      sliders.find(({ node, input }) => section.contains(node) && !input.disabled);
    slider?.togglePlayback();
  }

  /** Runs the shortcut for `event`. Returns false if there is none. */
  #handleKey(event) {
    const { target, key } = event;
    const { controller, masks, root } = this.#view;
    if (event.defaultPrevented || event.altKey) return false;
    if (target.closest("input[type=text], textarea, select, dialog, [role=dialog]")) return false;
    if (target !== document.body && !root.contains(target) && !target.contains(root)) return false;
    const stepForward = () => masks.revealNext() || controller.dispatchAction("step", 1);
    const stepBack = () => controller.dispatchAction("step", -1);
    const usesArrows = this.isPresenting && !target.matches("input, .handle");
    const commands =
      event.ctrlKey || event.metaKey
        ? { z: () => controller.undo() }
        : {
            "?": () => this.showShortcuts(),
            f: () => this.setPresenting(!this.isPresenting),
            h: () => this.toggleMasks(),
            p: () => this.#togglePlayback(),
            r: () => controller.dispatchAction("reset", null),
            escape: this.isPresenting && (() => this.setPresenting(false)),
            pagedown: this.isPresenting && stepForward,
            pageup: this.isPresenting && stepBack,
            arrowright: usesArrows && stepForward,
            arrowleft: usesArrows && stepBack,
          };
    const command = commands[key?.toLowerCase()];
    if (command) command();
    return Boolean(command);
  }
}
