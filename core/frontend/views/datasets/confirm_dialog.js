// Asks before an action that cannot be undone.
import { createButton, createDiv, createElement, showDialog } from "../dom.js";

/** Opens a dialog over the lesson that contains `node`. Resolves to whether the user chose `confirmLabel`. */
export function confirmAction(node, title, message, confirmLabel) {
  const buttons = createDiv(
    "button-row",
    createButton(confirmLabel, () => dialog.close("confirmed"), { className: "destructive" }),
    createButton("Cancel", () => dialog.close(), { autofocus: true }),
  );
  const dialog = showDialog(node.closest(".slopewise"), title, createElement("p", {}, message), buttons);
  dialog.classList.add("confirmation");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "confirmed")));
}
