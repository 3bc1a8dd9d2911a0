// Renders the Cells of core/framework/phrases.py, in place and never as markup.
import { createElement, setAttribute, setText } from "./dom.js";

const READOUT_ATTRIBUTES = ["data-readout", "data-value", "data-reason", "style"];

export const isReadout = (part) => part.value !== undefined;
export const isAbbreviation = (part) => part.full_text !== undefined;
export const getParts = (cell) => cell.parts ?? [cell];

/** Returns `cell` as plain text. Its k-th Readout becomes "?" if `isMasked(k)`. */
export function getPlainText(cell, isMasked = () => false, expandsAbbreviations = false) {
  let readoutIndex = 0;
  const getPartText = (part) => {
    if (isReadout(part) && isMasked(readoutIndex++)) return "?";
    return (expandsAbbreviations && part.full_text) || (part.text ?? part);
  };
  return getParts(cell).map(getPartText).join("");
}

/** JSON has no NaN or infinity, so the `value` of such a readout arrives as null. */
function getReadoutValue({ text, value }) {
  if (value !== null) return value;
  if (!text.includes("∞")) return "NaN";
  return text.includes("−") ? "-Infinity" : "Infinity";
}

/** Makes `node` the element of `readout`, with the page-unique `name`. */
export function renderReadout(node, readout, name) {
  if (node.firstElementChild) node.replaceChildren();
  setText(node, readout.text);
  setAttribute(node, "data-readout", name);
  setAttribute(node, "data-value", getReadoutValue(readout));
  setAttribute(node, "data-reason", readout.reason || null);
  setAttribute(node, "style", readout.width ? `--digits:${readout.width}` : null);
}

/** Makes the parts of `cell` the children of `node`. The k-th Readout is named `<namePrefix>_<k>`. */
export function renderParts(node, cell, namePrefix) {
  const parts = getParts(cell).filter((part) => part !== "");
  while (node.childNodes.length > parts.length) node.lastChild.remove();
  let readoutIndex = 0;
  parts.forEach((part, i) => {
    const tag = isReadout(part) ? "span" : isAbbreviation(part) ? "abbr" : undefined;
    let child = node.childNodes[i];
    if (!child || child.localName !== tag) {
      const replacement = tag ? createElement(tag) : new Text();
      if (child) child.replaceWith(replacement);
      else node.append(replacement);
      child = replacement;
    }
    if (tag === "span") renderReadout(child, part, `${namePrefix}_${readoutIndex++}`);
    else if (tag === "abbr") {
      setText(child, part.text);
      setAttribute(child, "data-full-text", part.full_text);
      setAttribute(child, "aria-description", part.full_text);
      setAttribute(child, "tabindex", 0);
    } else if (child.data !== part) child.data = part;
  });
}

/** Renders `cell` in `node`, the slot `slotName` of the item `itemName`. A lone Readout takes the slot's name. */
export function renderSlot(node, cell, itemName, slotName) {
  if (isReadout(cell)) return renderReadout(node, cell, slotName);
  if (node.hasAttribute("data-readout")) {
    for (const name of READOUT_ATTRIBUTES) node.removeAttribute(name);
    node.classList.remove("masked");
  }
  renderParts(node, cell, `${itemName}_${slotName}`);
}
