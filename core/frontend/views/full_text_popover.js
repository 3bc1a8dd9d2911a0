// Shows the `data-full-text` of an element on hover, focus and tap. A popover is in the top layer, so nothing clips it.
import { clamp } from "../rendering/geometry.js";
import { createElement, setText } from "./dom.js";

const MARGIN_PX = 6;

export class FullTextPopover {
  #node = createElement("div", { className: "full-text", popover: "manual", role: "tooltip" });
  #anchor = null;

  /** Listens for events under `root` until `signal` aborts. */
  constructor(root, signal) {
    root.append(this.#node);
    const showForTarget = ({ target }) => this.#setAnchor(target.closest("[data-full-text], select"));
    const addListener = (target, type, listener) => target.addEventListener(type, listener, { signal, capture: true });
    addListener(root, "pointerover", (event) => event.buttons || showForTarget(event));
    addListener(root, "focusin", showForTarget);
    addListener(root, "click", showForTarget);
    addListener(root, "focusout", () => this.#setAnchor(null));
    addListener(root, "pointerout", ({ pointerType }) => pointerType === "touch" || this.#setAnchor(null));
    addListener(document, "keydown", ({ key }) => key === "Escape" && this.#setAnchor(null));
    addListener(document, "scroll", () => this.update());
  }

  #setAnchor(anchor) {
    if (anchor === this.#anchor) return;
    this.#anchor = anchor;
    if (anchor) this.update();
    else this.#node.hidePopover();
  }

  /** Follows the anchor's text and position, which a frame may have changed. */
  update() {
    if (!this.#anchor) return;
    const text = this.#anchor.isConnected && this.#anchor.dataset.fullText;
    this.#node.togglePopover(Boolean(text));
    if (!text) return;
    setText(this.#node, text);
    const { left, top, bottom } = this.#anchor.getBoundingClientRect();
    const { width, height } = this.#node.getBoundingClientRect();
    const x = clamp(left, MARGIN_PX, document.documentElement.clientWidth - width - MARGIN_PX);
    // Above where there is room, because a select opens its list below.
    const y = top >= height + 2 * MARGIN_PX ? top - height - MARGIN_PX : bottom + MARGIN_PX;
    this.#node.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
