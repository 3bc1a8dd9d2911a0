// Requests an export of the dominant section from core/export, and downloads it. `view` is a LessonView.
import { plotlyReady } from "../rendering/axes.js";
import { createButton, createElement, showDialog } from "./dom.js";

const FORMATS = [
  ["png", "PNG", "A picture for slides"],
  ["svg", "SVG", "A picture that scales"],
  ["csv", "CSV", "The data, with fitted values and residuals"],
  ["html", "HTML", "One file that works offline, with hover and a slider"],
];
const OBJECT_URL_TTL_MS = 60_000;

/** Returns the SectionSnapshot of core/export/snapshot.py. Rectangles are in pixels at the base font size. */
function captureSnapshot(view) {
  const section = view.sections.getDominantSection();
  const origin = section.querySelector(".body").getBoundingClientRect();
  const rectangles = {};
  for (const node of section.querySelectorAll(".body :is(.figure, .text):not(.masked)")) {
    const { left, top, width, height } = node.getBoundingClientRect();
    const rectangle = [left - origin.left, top - origin.top, width, height];
    if (height) rectangles[node.dataset.item] = rectangle.map((pixels) => pixels / view.theme.scale);
  }
  const zoomed = view.getFigureViews().filter(({ isZoomed }) => isZoomed);
  return {
    section: section.dataset.section,
    rectangles,
    zooms: Object.fromEntries(zoomed.map(({ name, transform }) => [name, transform.ranges])),
    masks: view.masks.serialize(),
  };
}

/** Returns a URL of the export in `format`. */
async function createExportUrl(view, format) {
  const { controller, theme } = view;
  const requestBlobUrl = async (request) => URL.createObjectURL(await (await controller.requestExport(request)).blob());
  if (format === "csv") return requestBlobUrl({ kind: "csv" });
  const snapshot = captureSnapshot(view);
  if (format === "html")
    return requestBlobUrl({
      kind: "html",
      snapshot,
      is_dark: theme.isDark,
      slider_action: controller.lastAction ?? "",
    });
  const response = await controller.requestExport({ kind: "slide", snapshot });
  const slide = JSON.parse(theme.convertColours(await response.text()));
  const { width, height } = slide.layout;
  await plotlyReady;
  return window.Plotly.toImage(slide, { format, width, height, scale: format === "png" ? 2 : 1 });
}

/** Downloads the export in `format`, or shows a notice if it fails. */
export async function downloadExport(view, format) {
  try {
    const href = await createExportUrl(view, format);
    const download = format === "csv" ? "data.csv" : `slopewise-${view.layout.name}.${format}`;
    createElement("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_TTL_MS);
  } catch (error) {
    view.showNotice(`The export failed. ${error.message}`);
  }
}

export function showExportDialog(view) {
  const rows = FORMATS.map(([format, label, description]) => {
    const button = createButton(label, async () => {
      Object.assign(button, { disabled: true, textContent: "Working…" });
      await downloadExport(view, format);
      dialog.close();
    });
    return createElement("p", { className: "export-format" }, button, description);
  });
  const dialog = showDialog(view.root, "Export what is on screen", ...rows);
}
