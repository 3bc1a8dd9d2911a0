// DOM helpers.

/** Returns a new element. Strings in `children` become text nodes and are never parsed as markup. */
export function createElement(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name in node) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const createButton = (label, onclick, properties = {}) =>
  createElement("button", { type: "button", onclick, ...properties }, label);

export const createDiv = (className, ...children) => createElement("div", { className }, ...children);

/** Sets the text of `node`, which has no child elements. An equal value is not written, as a write forces a layout. */
export function setText(node, text) {
  if (node.textContent === text) return;
  if (node.firstChild && text) node.firstChild.data = text;
  else node.textContent = text;
}

/** Sets the attribute `name` if it differs from `value`, or removes it if `value` is null. */
export function setAttribute(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

/** Gives `parent` exactly `count` child elements, and returns them. Missing ones come from `createChild()`. */
export function resizeChildren(parent, count, createChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(createChild());
  return parent.children;
}

/** Opens a modal dialog under `root`, and returns it. It is removed when it closes. */
export function showDialog(root, title, ...children) {
  const closeButton = createButton("Close", () => dialog.close());
  const dialog = createElement("dialog", { "aria-label": title, closedBy: "any", onclose: () => dialog.remove() });
  dialog.append(createElement("header", {}, createElement("h2", {}, title), closeButton), ...children);
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Returns a button that calls `selectText()` and copies the selection. */
export function createCopyButton(selectText) {
  const button = createButton("Copy", copySelection, { className: "primary" });
  function copySelection() {
    selectText();
    // navigator.clipboard is undefined over plain HTTP, which is not a secure context.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl C";
  }
  return button;
}
