// Builds the elements around a lesson's first section: the heading, the toolbar and the preset bar.
import { createButton, createDiv, createElement, showDialog } from "./dom.js";
import { showExportDialog } from "./exports.js";
import { createSection } from "./layout.js";
import { showShareDialog } from "./share_dialog.js";
import { showSnippetDialog } from "./snippet_dialog.js";

const NOT_PRESENTING = { className: "hidden-when-presenting" };

function createPageActions(view, settingsSlot) {
  const { root, presenter } = view;
  return createDiv(
    "actions page-actions",
    createButton("Names", () => showDialog(root, "Names for the sums of squares", settingsSlot), NOT_PRESENTING),
    createButton("Export", () => showExportDialog(view), NOT_PRESENTING),
    createButton("Share", () => showShareDialog(view)),
    createButton("Hide", () => presenter.toggleMasks(), { className: "presenting-only" }),
    createButton("?", () => presenter.showShortcuts(), { "aria-label": "Keys" }),
    presenter.button,
  );
}

/** Fills the root of the LessonView `view`, and returns the elements that it updates. */
export function buildShell(view, createSlot) {
  const { layout, controller } = view;
  const notice = createElement("div", { className: "notice", role: "alert" });
  const connectionStatus = createElement("span", { className: "connection-status", role: "status" });
  const undoButton = createButton("Undo", () => controller.undo(), { disabled: true });
  const resetButton = createButton("Reset", () => controller.dispatchAction("reset", null));
  const status = createSlot("status");
  const [firstSection, ...laterSections] = layout.sections.map((section) => createSection(section, createSlot));

  const heading = createDiv(
    "heading",
    createElement("h1", {}, layout.heading),
    status,
    createSlot("summary"),
    connectionStatus,
    createPageActions(view, createSlot("settings")),
  );
  const actions = createDiv("actions", createSlot("tools"), undoButton, resetButton);
  const toolbar = createDiv("toolbar", createSlot("data"), actions);
  const prompt = Object.assign(createSlot("prompt"), { ariaLive: "polite" });
  const presetBar = createDiv("preset-bar", prompt, createSlot("presets"));
  if (layout.has_snippet) presetBar.append(createButton("In Python", () => showSnippetDialog(view), NOT_PRESENTING));
  // The first section fills the window, so this button is the only sign of the later ones.
  if (laterSections.length) presetBar.append(createButton("More ↓", () => laterSections[0].scrollIntoView()));

  const hasDatasets = layout.sections[0].layout.style === "with-datasets";
  const workspace = hasDatasets ? createDiv("workspace", firstSection) : null;
  view.root.append(
    notice,
    createDiv("screen", heading, toolbar, workspace ?? firstSection, presetBar),
    ...laterSections,
  );
  return { notice, connectionStatus, undoButton, status, workspace };
}
