// Renders the Summary of core/server/report/summary.py, with the progress and errors of a ReportModel.
import { createButton, createDiv, createElement, setText } from "../dom.js";
import { OptionFieldView } from "./option_fields.js";

const NOT_STORED_WARNING = "This browser refused to store it, so it lasts only until you close or reload this tab.";

export class SummaryView {
  #model;
  #showRow;
  #renderedKey;
  #encodingField = null;
  #progress = createElement("p", { className: "progress", role: "status" });
  #error = createElement("div", { role: "alert" });
  #messages = createElement("div", { className: "messages", role: "status" });
  #encodingPreview = createElement("pre", { role: "group", "aria-label": "Preview in this encoding", tabIndex: 0 });
  #encoding = createElement("div", { className: "encoding", hidden: true }, this.#encodingPreview);
  node = createDiv("reading-summary", this.#progress, this.#error, this.#messages, this.#encoding);

  /** If `showRow(sourceRow)` is given, each note that mentions a row gets a button that calls it. */
  constructor(model, showRow = null) {
    this.#model = model;
    this.#showRow = showRow;
    model.addEventListener("change", () => this.#render());
  }

  #render() {
    const { report, error, warning, progressMessage, dataset } = this.#model;
    const summary = report?.summary;
    setText(this.#progress, progressMessage);
    const key = JSON.stringify([summary, error, warning, dataset?.isStored, this.#model.canDismiss]);
    if (key === this.#renderedKey) return;
    this.#renderedKey = key;
    const errorParts = [createElement("p", {}, error), this.#createDismissButton()];
    this.#error.replaceChildren(...(error ? [createDiv("message error", ...errorParts)] : []));
    if (warning) this.#error.append(createDiv("message error", warning));
    this.#messages.replaceChildren(...(summary && dataset ? this.#createMessages(summary, dataset) : []));
    this.#renderEncoding(summary?.encoding_choice);
  }

  #createDismissButton() {
    return createButton("Dismiss", () => this.#model.dismiss(), { className: "quiet" });
  }

  #createMessages({ status, headline, description, questions, notes, preview_lines: lines }, dataset) {
    const text = createElement("p", {}, createElement("b", {}, headline), " ", description);
    const message = createDiv(`message ${status}`, text);
    if (lines.length) {
      const items = lines.map((line) => createElement("li", {}, line));
      const list = createElement("ol", { className: "first-lines", tabIndex: 0 }, ...items);
      message.append(createElement("p", {}, "The file begins:"), list);
    }
    if (this.#model.canDismiss)
      message.append(createElement("p", {}, "The data in use have not changed. ", this.#createDismissButton()));
    const messages = [message, ...questions.map((question) => this.#createQuestion(question))];
    if (dataset.isStored === false && !this.#model.report.summary.is_rejected)
      messages.push(createDiv("message error", NOT_STORED_WARNING));
    if (notes.length) {
      const properties = { className: "message notes", "aria-label": "Notes on the reading", tabIndex: 0 };
      messages.push(createElement("ul", properties, ...notes.map((note) => this.#createNote(note))));
    }
    return messages;
  }

  #createQuestion({ column_name, text, choices }) {
    const buttons = choices.map(([choice, label]) =>
      createButton(label, () => this.#model.applyChange({ kind: "answer", column_name, choice })),
    );
    return createDiv("message question", createElement("p", {}, text), createDiv("button-row", ...buttons));
  }

  #createNote({ text, source_row: sourceRow }) {
    const item = createElement("li", {}, text);
    if (sourceRow && this.#showRow)
      item.append(
        " ",
        createButton("Show", () => this.#showRow(sourceRow), { className: "quiet" }),
      );
    return item;
  }

  #renderEncoding(choice) {
    this.#encoding.hidden = !choice;
    if (!choice) return;
    if (!this.#encodingField) {
      this.#encodingField = new OptionFieldView(choice.field, this.#model);
      this.#encoding.prepend(this.#encodingField.node);
    }
    this.#encodingField.render(choice.field);
    setText(this.#encodingPreview, choice.preview_lines.join("\n"));
  }
}
