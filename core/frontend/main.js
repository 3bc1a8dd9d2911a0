// The entry point under Streamlit, which core/ui/lesson.py loads. One controller and one socket serve every page.
import { AddressWriter } from "./address.js";
import { createController, INITIAL_TRAVERSAL } from "./host.js";
import { FrameDecoder } from "./transport/frame_decoder.js";

const address = new AddressWriter();
let controller;
let mount = null; // { parentElement, lesson, pathname, query }
let historyEntry = readHistoryEntry(INITIAL_TRAVERSAL); // the latest that a load, Back or Forward has reached

const stylesLoaded = new Promise((resolve) => {
  const href = new URL("style.css", import.meta.url).href;
  const properties = { rel: "stylesheet", href, onload: resolve, onerror: resolve };
  document.head.append(Object.assign(document.createElement("link"), properties));
});

const controllerCreated = createController({
  // A lesson can arrive between two pages. Its view stays detached until the next mount closes it.
  getParentElement: () => mount?.parentElement ?? document.createElement("div"),
  onStateChange(lesson, query) {
    if (lesson !== mount?.lesson) return;
    mount.query = query;
    address.writeQuery(mount.pathname, query);
  },
  onTraversal(traversal) {
    address.cancel();
    historyEntry = readHistoryEntry(traversal);
    if (mount?.pathname === location.pathname) openMountedLesson(); // otherwise Streamlit mounts another page
  },
}).then((created) => (controller = created));

/** Resolves when a view can mount. It measures its elements, so it needs the style sheet. */
export const ready = Promise.all([stylesLoaded, controllerCreated]);

function readHistoryEntry(traversal) {
  return { pathname: location.pathname, query: location.search.slice(1), traversal };
}

function openMountedLesson(inlinedFrame = null) {
  const isCurrent = historyEntry?.traversal && historyEntry.pathname === location.pathname;
  const { query, traversal } = isCurrent ? historyEntry : readHistoryEntry("");
  historyEntry = null;
  if (inlinedFrame && controller.isPristine) controller.showInlinedFrame(inlinedFrame);
  else controller.openLesson(mount.lesson, query, traversal);
}

/** `bytes` are the lesson's name and a line feed, followed by a frame on a Streamlit session's first run. */
function parseComponentData(bytes) {
  const nameLength = bytes.indexOf(10);
  const frameBytes = bytes.slice(nameLength + 1); // the copy is aligned
  const frame = frameBytes.length ? new FrameDecoder().decode(frameBytes.buffer) : null;
  return { lesson: new TextDecoder().decode(bytes.subarray(0, nameLength)), frame: frame?.layout ? frame : null };
}

function unmountLesson() {
  address.flush();
  controller.closeView();
  mount = null;
}

/** Streamlit calls this on mounting, and again when the data or the theme change. Returns the unmount callback. */
export function renderComponent({ data, parentElement }) {
  if (mount?.parentElement === parentElement) {
    controller.refreshTheme();
    if (mount.query) address.writeQuery(mount.pathname, mount.query);
  } else {
    const { lesson, frame } = parseComponentData(new Uint8Array(data));
    unmountLesson();
    mount = { parentElement, lesson, pathname: location.pathname, query: "" };
    openMountedLesson(frame);
  }
  return () => mount?.parentElement === parentElement && unmountLesson();
}
