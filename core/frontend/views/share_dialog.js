// The Share dialog. Python builds the link and its QR code.
import { createCopyButton, createDiv, createElement, showDialog } from "./dom.js";

export function showShareDialog({ root, controller }) {
  const qrCode = createElement("img", { alt: "QR code for the link", hidden: true });
  const linkInput = createElement("input", { type: "text", readOnly: true, "aria-label": "Link" });
  const copyButton = createCopyButton(() => linkInput.select());
  const checkbox = createElement("input", { type: "checkbox", onchange: updateLink });
  const checkboxLabel = createElement("label", { hidden: true });
  const notes = createElement("div", { role: "status" });

  async function updateLink() {
    try {
      const request = { kind: "share", page_url: location.origin + location.pathname, includes_data: checkbox.checked };
      const result = await (await controller.requestExport(request)).json();
      linkInput.value = result.url;
      copyButton.textContent = "Copy";
      qrCode.hidden = !result.qr_code;
      if (result.qr_code) qrCode.src = result.qr_code;
      checkboxLabel.hidden = !result.column_names.length;
      checkboxLabel.replaceChildren(checkbox, ` Put my data in the link (${result.column_names.join(", ")})`);
      notes.replaceChildren(...result.notes.map((note) => createElement("p", {}, note)));
    } catch (error) {
      notes.textContent = `The link could not be made. ${error.message}`;
    }
  }

  const linkRow = createElement("div", {}, linkInput, copyButton);
  showDialog(root, "Share this exact view", createDiv("share", qrCode, linkRow, checkboxLabel, notes));
  updateLink();
}
