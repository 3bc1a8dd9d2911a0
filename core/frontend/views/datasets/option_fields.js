// The form controls for the OptionFields of core/server/report/fields.py.
import { createButton, createDiv, createElement } from "../dom.js";
import { confirmAction } from "./confirm_dialog.js";

export class OptionFieldView {
  #field;
  #input;
  #choicesKey;
  #isEdited = false; // the user has typed text that is not submitted yet

  /** Sends each change of the OptionField `field` to the ReportModel `model`. */
  constructor(field, model) {
    const { kind, label, name, placeholder } = field;
    const input = createElement(kind === "select" ? "select" : "input", { "aria-label": label });
    if (kind !== "select") Object.assign(input, { type: kind, placeholder, autocomplete: "off" });
    this.#input = input;
    this.node = createElement("label", { className: `option ${kind}-option`, "data-option": name }, label, input);
    input.oninput = () => (this.#isEdited = true);
    input.onchange = async () => {
      const [value, { confirmation }] = [kind === "checkbox" ? input.checked : input.value, this.#field];
      if (!confirmation || (await confirmAction(input, "Read it another way?", confirmation, "Discard and continue")))
        await model.applyChange({ kind: "option", name, value });
      this.#isEdited = false;
      this.render(this.#field);
    };
  }

  render(field) {
    this.#field = field;
    const choicesKey = JSON.stringify(field.choices);
    if (field.kind === "select" && choicesKey !== this.#choicesKey)
      this.#input.replaceChildren(...field.choices.map(([value, label]) => new Option(label, value)));
    this.#choicesKey = choicesKey;
    if (!this.#isEdited) this.#input[field.kind === "checkbox" ? "checked" : "value"] = field.value;
  }
}

/** All read options of the dataset under inspection. */
export class ReadOptionsView {
  #model;
  #fieldViews = new Map();
  #fields = createDiv("option-fields");
  #resetButton = createButton("Undo my answers and changes", () => this.#model.applyChange({ kind: "reset" }));
  node = createElement(
    "div",
    { className: "read-options", hidden: true },
    createElement("h2", {}, "Change how it is read"),
    this.#fields,
    this.#resetButton,
  );

  constructor(model) {
    this.#model = model;
    model.addEventListener("change", () => this.#render());
  }

  #render() {
    const { fields = [], has_changes: hasChanges } = this.#model.report ?? {};
    this.node.hidden = !fields.length;
    this.#resetButton.hidden = !hasChanges;
    for (const [name, view] of this.#fieldViews) if (!fields.some((field) => field.name === name)) view.node.remove();
    fields.forEach((field, index) => {
      if (!this.#fieldViews.has(field.name)) this.#fieldViews.set(field.name, new OptionFieldView(field, this.#model));
      const view = this.#fieldViews.get(field.name);
      const current = this.#fields.children[index] ?? null;
      if (current !== view.node) this.#fields.insertBefore(view.node, current); // a move would remove the focus
      view.render(field);
    });
  }
}
