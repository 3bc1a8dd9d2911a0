// Renders a figure's legend: one entry for each trace that has a name.
import { renderParts } from "./cells.js";
import { createElement, resizeChildren, setAttribute } from "./dom.js";

export function renderLegend(node, traces, itemName, theme) {
  const namedTraces = traces.filter(({ name }) => name);
  const entries = resizeChildren(node, namedTraces.length, () => createElement("span"));
  namedTraces.forEach((trace, i) => {
    const errorBars = trace.error_y ?? trace.error_x;
    const symbol = errorBars ? "bars" : trace.fill ? "area" : (trace.line?.dash ?? trace.marker.symbol);
    const { color } = errorBars ?? trace.line ?? trace.marker;
    const opaqueColour = theme.convertColours(color).replace(/rgba\((.*),[\d.]+\)/, "rgb($1)");
    renderParts(entries[i], trace.name, `${itemName}_legend_${i}`);
    setAttribute(entries[i], "data-symbol", symbol);
    setAttribute(entries[i], "style", `--symbol-colour:${opaqueColour}`);
  });
}
