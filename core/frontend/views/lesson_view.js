// The view of one lesson: renders each item of a frame in its slot.
import { Theme } from "../rendering/theme.js";
import { ControlsView } from "./controls_view.js";
import { createButton, createDiv, createElement, setText } from "./dom.js";
import { FigureView } from "./figure_view.js";
import { FullTextPopover } from "./full_text_popover.js";
import { Masks } from "./masks.js";
import { Presenter } from "./presenter.js";
import { SectionTracker } from "./section_tracker.js";
import { buildShell } from "./shell.js";
import { StatusFitter } from "./status_fitter.js";
import { TextView } from "./text_view.js";

const VIEW_CLASSES = { text: TextView, controls: ControlsView, figure: FigureView };
const IDLE_PAINT_DELAY_MS = 150;

export class LessonView {
  isDragging = false; // the last frame was not final
  #slots = new Map(); // item name -> { node, view, item }
  #abortController = new AbortController();
  #shell;
  #statusFitter;
  #popover;
  #idleTimer;
  #datasetViews = import("./datasets/index.js");

  /** Appends the lesson that `layout` describes to `parentElement`. User input goes to `controller`. */
  constructor(parentElement, layout, controller) {
    const { signal } = this.#abortController;
    this.layout = layout;
    this.controller = controller;
    this.root = parentElement.appendChild(createDiv("slopewise"));
    this.root.classList.toggle("fills-screen", layout.fills_screen);
    this.theme = new Theme(this.root, layout.colours);
    this.masks = new Masks(this.root, () => this.#applyMasks());
    this.presenter = new Presenter(this, signal);
    this.#shell = buildShell(this, (name) => this.#createSlot(name));
    this.#statusFitter = new StatusFitter(this.#shell.status);
    this.#popover = new FullTextPopover(this.root, signal);
    this.sections = new SectionTracker(this.root, () => controller.refresh(), signal);
    addEventListener("resize", () => this.refreshTheme(), { signal });
    const { workspace } = this.#shell;
    if (workspace) this.#datasetViews.then(({ mountWorkspace }) => mountWorkspace(this, workspace, signal));
  }

  /** `items` maps names to items, or to null for an empty slot. An item that is already rendered is skipped. */
  renderFrame({ items, isFinal, resetsZoom }) {
    this.isDragging = !isFinal;
    this.#statusFitter.setLocked(!isFinal);
    if (resetsZoom) for (const view of this.getFigureViews()) view.discardZoom();
    for (const [name, item] of Object.entries(items)) this.#renderItem(name, item);
    this.#paintStaleFigures();
    this.#statusFitter.fitText();
    this.#popover.update();
    if (!isFinal) return;
    this.#scheduleIdlePaint();
    this.root.dispatchEvent(new Event("finalframe"));
  }

  /** Returns the controls of the Controls item `name`, or none if its slot is empty. */
  getControls(name) {
    return this.#slots.get(name)?.item?.controls ?? [];
  }

  async showUploadDialog() {
    (await this.#datasetViews).showUploadDialog(this, this.#abortController.signal);
  }

  getVisibleSections() {
    return this.sections.getVisibleNames();
  }

  setBusy(isBusy) {
    this.root.ariaBusy = isBusy;
  }

  setConnectionStatus(text) {
    setText(this.#shell.connectionStatus, text);
  }

  /** Shows `text` above the lesson. An empty `text` removes the notice. */
  showNotice(text) {
    const { notice } = this.#shell;
    if (!text) return notice.replaceChildren();
    const dismissButton = createButton("Dismiss", () => this.showNotice(""));
    notice.replaceChildren(createElement("span", {}, text), dismissButton);
  }

  setCanUndo(canUndo) {
    this.#shell.undoButton.disabled = !canUndo;
  }

  /** Call after a change of colour scheme, window size or Present mode. */
  refreshTheme() {
    this.#statusFitter.fitText(true);
    if (!this.theme.refresh()) return;
    for (const view of this.getFigureViews()) view.render(view.item);
    this.#paintStaleFigures();
    this.#scheduleIdlePaint();
  }

  destroy() {
    this.#abortController.abort();
    clearTimeout(this.#idleTimer);
    for (const { view } of this.#slots.values()) view?.destroy();
    this.root.remove();
  }

  getFigureViews() {
    return this.#getViews(FigureView);
  }

  getSliderViews() {
    return this.#getViews(ControlsView).flatMap((view) => view.getSliderViews());
  }

  #getViews(ViewClass) {
    return [...this.#slots.values()].map(({ view }) => view).filter((view) => view instanceof ViewClass);
  }

  #createSlot(name) {
    const node = createElement("div", { className: "item", "data-item": name });
    this.#slots.set(name, { node, view: null, item: null });
    return node;
  }

  #renderItem(name, item) {
    const slot = this.#slots.get(name);
    if (!slot || slot.item === item) return;
    const { node } = slot;
    if (slot.item?.kind !== item?.kind) {
      slot.view?.destroy();
      node.replaceChildren();
      if (slot.item) node.classList.remove(slot.item.kind);
      if (item) node.classList.add(item.kind);
      slot.view = item && new VIEW_CLASSES[item.kind](node, this);
    }
    slot.item = item;
    slot.view?.render(item);
    if (this.masks.hasItem(name)) this.masks.applyToItem(node);
  }

  /** Call after all DOM writes: setting a canvas font recalculates the document's style if that is out of date. */
  #paintStaleFigures() {
    for (const view of this.getFigureViews()) if (view.isStale) view.paint();
  }

  #applyMasks() {
    for (const { node } of this.#slots.values()) this.masks.applyToItem(node);
    for (const view of this.getFigureViews()) view.paint();
  }

  /** Paints the stale `figureViews`, which are outside the viewport, one per timeout while nothing is dragged. */
  #scheduleIdlePaint(figureViews = this.getFigureViews()) {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      const [next, ...remaining] = figureViews.filter((view) => view.isStale);
      if (!next || this.isDragging) return;
      next.paint(true);
      this.#scheduleIdlePaint(window.Plotly ? remaining : figureViews);
    }, IDLE_PAINT_DELAY_MS);
  }
}
