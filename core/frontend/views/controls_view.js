// Renders a Controls item. Elements are reused across frames, so that focus and pointer capture persist.
import { createButton, createDiv, createElement, resizeChildren, setAttribute, setText } from "./dom.js";
import { downloadExport } from "./exports.js";
import { SliderView } from "./slider_view.js";

/** Gives `node` the untruncated `fullLabel`, if there is one, for the popover and for screen readers. */
function setFullLabel(node, fullLabel) {
  setAttribute(node, "data-full-text", fullLabel || null);
  setAttribute(node, "aria-description", fullLabel || null);
}

class ButtonView {
  #control;

  constructor(lessonView) {
    this.node = createButton("", () => {
      const { action, value } = this.#control;
      if (action === "open" && value === "upload") lessonView.showUploadDialog();
      else if (action === "open") downloadExport(lessonView, "csv");
      else lessonView.controller.dispatchAction(action, value);
    });
  }

  render(control) {
    this.#control = control;
    setText(this.node, control.label);
    setFullLabel(this.node, control.full_label);
    setAttribute(this.node, "aria-pressed", control.is_pressed);
    setAttribute(this.node, "class", control.is_primary ? "primary" : null);
    this.node.disabled = control.is_disabled;
  }
}

/** An `input` element with a visible label. */
class FieldView {
  #controller;
  #action;
  #label = createElement("span", { "aria-hidden": "true" });

  constructor({ controller }, input) {
    this.#controller = controller;
    this.input = input;
    this.node = createDiv("field", this.#label, input);
    input.onchange = () => controller.dispatchAction(this.#action, input.value);
  }

  render({ action, label, value }) {
    this.#action = action;
    setText(this.#label, label);
    setAttribute(this.input, "aria-label", label);
    if (!this.#controller.isPending(action)) this.input.value = value;
  }
}

class IntegerInputView extends FieldView {
  constructor(lessonView) {
    super(lessonView, createElement("input", { type: "text", inputMode: "numeric", autocomplete: "off" }));
  }
}

class SelectView extends FieldView {
  #optionsKey;

  constructor(lessonView) {
    super(lessonView, createElement("select"));
  }

  render(control) {
    const optionsKey = JSON.stringify(control.options);
    if (optionsKey !== this.#optionsKey) {
      this.#optionsKey = optionsKey;
      const createOption = ({ value, label, full_label }) =>
        createElement("option", { value, ...(full_label && { title: full_label }) }, label);
      this.input.replaceChildren(...control.options.map(createOption));
    }
    super.render(control);
    setFullLabel(this.input, this.input.selectedOptions[0]?.title);
  }
}

class SegmentedView {
  #controller;
  node = createElement("div", { className: "segments", role: "group" });

  constructor({ controller }) {
    this.#controller = controller;
  }

  render({ action, label, options, value }) {
    setAttribute(this.node, "aria-label", label);
    const buttons = resizeChildren(this.node, options.length, () => createButton("", null));
    options.forEach((option, i) => {
      buttons[i].onclick = () => this.#controller.dispatchAction(action, option.value);
      setText(buttons[i], option.label);
      setFullLabel(buttons[i], option.full_label);
      setAttribute(buttons[i], "aria-pressed", option.value === value);
    });
  }
}

function getViewClass({ kind, is_segmented }) {
  if (kind === "choice") return is_segmented ? SegmentedView : SelectView;
  return { slider: SliderView, button: ButtonView, integer_input: IntegerInputView }[kind];
}

export class ControlsView {
  #node;
  #lessonView;
  #views = [];

  constructor(node, lessonView) {
    this.#node = node;
    this.#lessonView = lessonView;
  }

  getSliderViews() {
    return this.#views.filter((view) => view instanceof SliderView);
  }

  render({ controls }) {
    const [node, views] = [this.#node, this.#views];
    const hadFocus = node.contains(document.activeElement);
    for (const surplus of views.splice(controls.length)) surplus.node.remove();
    controls.forEach((control, i) => {
      const ViewClass = getViewClass(control);
      if (!(views[i] instanceof ViewClass)) {
        const view = new ViewClass(this.#lessonView);
        if (views[i]) views[i].node.replaceWith(view.node);
        else node.append(view.node);
        views[i] = view;
      }
      views[i].render(control, node.dataset.item);
    });
    if (hadFocus && !node.contains(document.activeElement)) node.querySelector("button, input, select")?.focus();
  }

  destroy() {
    this.#views = [];
  }
}
