// Builds the elements for the Containers of core/framework/layout.py. `createSlot(name)` returns an item's element.
import { createDiv, createElement } from "./dom.js";

function createContainer(container, createSlot) {
  if (typeof container === "string") return createSlot(container);
  const { direction, children, grow, height, style } = container;
  const node = createDiv(`${direction} ${style}`, ...children.map((child) => createContainer(child, createSlot)));
  node.classList.toggle("grows", grow > 0);
  node.classList.toggle("sized", height > 0);
  node.style.setProperty("--grow", grow);
  if (height) node.style.setProperty("--height", `${height}em`);
  return node;
}

export function createSection({ name, title, introduction_html, layout, is_collapsed }, createSlot) {
  const introduction = createElement("div", { className: "introduction", innerHTML: introduction_html });
  const error = Object.assign(createSlot(`error/${name}`), { role: "status" });
  error.classList.add("section-error");
  const body = createContainer(layout, createSlot);
  body.classList.add("body");
  const heading = title ? [createElement("h2", {}, title)] : [];
  const content = [introduction, error, body];
  const node = createElement("section", { "data-section": name });
  if (is_collapsed) node.append(createElement("details", {}, createElement("summary", {}, ...heading), ...content));
  else node.append(...heading, ...content);
  return node;
}
