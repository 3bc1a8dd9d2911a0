// A simulated clock, display and view, for tests of the controller and the transport.
import { LessonController } from "../../core/frontend/controller.js";
import { DatasetStore } from "../../core/frontend/storage/dataset_store.js";
import { TabState } from "../../core/frontend/storage/tab_state.js";

export const DISPLAY_FRAME_MS = 16;
export const LAYOUT = { name: "explore", sections: [{ name: "stage" }, { name: "details" }] };

/** Mocks the timers, `performance.now` and the display for the test `t`. Returns `advance(ms)`. */
export function mockClock(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const callbacks = new Map();
  let [now, lastId] = [0, 0];
  t.mock.method(performance, "now", () => now);
  globalThis.requestAnimationFrame = (callback) => (callbacks.set(++lastId, callback), lastId);
  globalThis.cancelAnimationFrame = (id) => callbacks.delete(id);
  return (durationMs = DISPLAY_FRAME_MS) => {
    for (const end = now + durationMs; now < end;) {
      now++;
      t.mock.timers.tick(1);
      if (now % DISPLAY_FRAME_MS) continue;
      for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
    }
  };
}

/** Has the members of a DatasetStore that a controller uses. `restores` holds the resolvers of each `restore` call. */
class FakeDatasets extends EventTarget {
  selectedId = null;
  catalog = [];
  restores = [];
  list = () => [];
  getCatalog = () => this.catalog;
  recordSelection = (id) => (this.selectedId = id);
  restore = () => this.restores[this.restores.push(Promise.withResolvers()) - 1].promise;
  retryWithDataset = DatasetStore.prototype.retryWithDataset;
}

/** Resolves after the pending promise callbacks have run. */
export const flushPromises = () => new Promise(setImmediate);

/** Returns a controller on `transport` that shows LAYOUT in the state "start", and its view, which records calls. */
export function createController(transport) {
  Object.defineProperty(globalThis, "sessionStorage", { value: null, configurable: true }); // as if blocked
  const view = {
    frames: [],
    visibleSections: ["stage", "details"],
    renderFrame: (frame) => view.frames.push(frame),
    getVisibleSections: () => view.visibleSections,
    setBusy: (isBusy) => (view.isBusy = isBusy),
    setConnectionStatus: (status) => (view.status = status),
    showNotice: (notice) => (view.notice = notice),
    setCanUndo: (canUndo) => (view.canUndo = canUndo),
    destroy() {},
  };
  const host = { createView: () => view, showPlaceholder() {}, onStateChange: (_, query) => (view.query = query) };
  const controller = new LessonController(transport, host, new FakeDatasets(), new TabState());
  const { send } = transport;
  transport.send = () => {};
  transport.listener.onOpen();
  controller.openLesson(LAYOUT.name);
  transport.listener.onFrame({ id: 1, layout: LAYOUT, query: "start", saved_state: "saved", items: {} });
  transport.listener.onClose();
  transport.send = send;
  view.frames = [];
  return { controller, view };
}

/** Returns a connected controller that records `requests` and `syncRequests`. `respond(request, fields)` answers. */
export function createFixture(t) {
  const advance = mockClock(t);
  const [requests, syncRequests] = [[], []];
  const send = (request) => (request.type === "sync" ? syncRequests : requests).push(request);
  const transport = { send, requestExport: async (body) => body };
  const { controller, view } = createController(transport);
  transport.listener.onOpen();
  const respond = ({ id, value }, fields) => transport.listener.onFrame({ id, items: { value }, ...fields });
  return { advance, requests, syncRequests, transport, controller, view, respond };
}
