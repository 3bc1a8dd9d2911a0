// The order of requests and frames, through the controller's public methods.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_WINDOW_SIZE } from "../../core/frontend/transport/drag_window.js";
import { createFixture, flushPromises, LAYOUT } from "./fakes.js";

const getField = (requests, name) => requests.map((request) => request[name]);

test("a drag sends one request per display frame, with the newest value, without awaiting responses", (t) => {
  const { controller, requests, advance } = createFixture(t);
  for (const value of [1, 2, 3]) controller.updateDrag("noise", value);
  advance();
  for (const value of [4, 5]) controller.updateDrag("noise", value);
  advance(100);
  assert.deepEqual(getField(requests, "value"), [1, 3, 5]);
  assert.deepEqual(new Set(getField(requests, "query")), new Set(["start"]));
});

test("the window bounds the requests in flight, and a response acknowledges the skipped ones", (t) => {
  const { controller, requests, advance, respond } = createFixture(t);
  for (let value = 1; value <= 100; value++) {
    controller.updateDrag("noise", value);
    advance();
  }
  assert.equal(requests.length, MAX_WINDOW_SIZE);
  respond(requests.at(-1));
  assert.deepEqual(getField(requests.slice(MAX_WINDOW_SIZE), "value"), [100]);
});

test("a running request is never sent again", (t) => {
  const { controller, requests, advance, view } = createFixture(t);
  controller.dispatchAction("new_sample");
  advance(120_000);
  assert.deepEqual([requests.length, view.isBusy], [1, true]);
});

test("commits keep their order, and each starts from the result of the previous one", (t) => {
  const { controller, requests, respond, view } = createFixture(t);
  controller.updateDrag("noise", 1);
  controller.updateDrag("noise", 2);
  controller.dispatchAction("pin");
  controller.undo();
  assert.deepEqual(getField(requests, "type"), ["drag", "commit"]);
  respond(requests[1], { query: "noisy" });
  respond(requests[2], { query: "pinned" });
  assert.deepEqual(
    requests.slice(1).map(({ action, value, query, undo_lesson }) => [action, value, query, undo_lesson]),
    [
      ["noise", 2, "start", undefined],
      ["pin", null, "noisy", undefined],
      [undefined, undefined, "noisy", "explore"],
    ],
  );
  respond(requests[3], { query: "noisy" });
  assert.deepEqual([view.query, view.canUndo], ["noisy", true]);
});

test("a release renders the visible sections first, and stays busy until the others are painted", (t) => {
  const { controller, requests, advance, respond, view } = createFixture(t);
  view.visibleSections = ["details"];
  controller.updateDrag("noise", 1);
  controller.endDrag();
  respond(requests[1], { query: "noisy" });
  advance();
  assert.deepEqual(getField(requests, "sections"), [["details"], ["details"], ["stage"]]);
  assert.deepEqual([requests[2].type, requests[2].query, view.isBusy], ["render", "noisy", true]);
  respond(requests[2]);
  assert.equal(view.isBusy, true);
  advance();
  assert.deepEqual([view.isBusy, view.frames.length], [false, 2]);
});

test("a burst of frames paints once per display frame, ends on the newest, and keeps a zoom reset", (t) => {
  const { controller, requests, advance, respond, view } = createFixture(t);
  for (const value of [1, 2, 3, 4]) {
    controller.updateDrag("noise", value);
    advance();
  }
  requests.forEach((request, index) => respond(request, { resets_zoom: index === 0 }));
  advance();
  assert.deepEqual(view.frames, [{ items: { value: 3 }, isFinal: false, resetsZoom: true }]);
  assert.equal(controller.isPending("noise"), true);
  advance();
  assert.deepEqual([view.frames[1].items.value, controller.isPending("noise"), view.isBusy], [4, false, false]);
});

test("new data interrupt a drag", async (t) => {
  const { controller, requests, respond } = createFixture(t);
  controller.updateDrag("noise", 1);
  const selected = controller.datasets.delegate.selectFile("abc123");
  assert.equal(controller.isPending("data"), false); // the picker must follow every frame meanwhile
  respond(requests[1], { query: "upload" });
  await selected;
  assert.equal(controller.isDragInterrupted("noise"), true);
  controller.endDrag();
  assert.deepEqual(getField(requests, "value"), [1, "upload:abc123"]);
});

test("requests that need a dataset are repeated in order once it is sent, and paint nothing before", async (t) => {
  const { controller, requests, advance, respond, view } = createFixture(t);
  controller.updateDrag("noise", 1);
  controller.endDrag();
  controller.dispatchAction("pin");
  for (const request of requests.splice(0)) respond(request, { required_dataset_id: "id" });
  advance(1000);
  assert.deepEqual([requests, view.frames, view.isBusy, controller.datasets.restores.length], [[], [], true, 1]);
  controller.datasets.restores[0].resolve();
  await flushPromises();
  respond(requests[0], { query: "noisy" });
  assert.deepEqual([getField(requests, "action"), view.status], [["noise", "pin"], ""]);
});

test("a dataset that cannot be sent gives a notice, and the request is not repeated", async (t) => {
  const { controller, requests, respond, view } = createFixture(t);
  controller.dispatchAction("pin");
  respond(requests[0], { required_dataset_id: "id" });
  controller.datasets.restores[0].reject(new Error("too large"));
  await flushPromises();
  assert.deepEqual([requests.length, view.notice, view.isBusy], [1, "too large", false]);
});

test("each connection gets the newest saved state, and a change of the datasets is sent once", (t) => {
  const { controller, requests, syncRequests, respond, transport } = createFixture(t);
  controller.dispatchAction("pin");
  respond(requests[0], { query: "pinned", saved_state: "newer" });
  controller.datasets.catalog = [{ id: "id" }];
  controller.datasets.dispatchEvent(new Event("change"));
  transport.listener.onClose();
  transport.listener.onOpen();
  respond(requests.at(-1), { query: "pinned" });
  controller.dispatchAction("pin");
  assert.deepEqual(getField(syncRequests, "saved_state"), ["saved", null, "newer"]);
  assert.deepEqual(syncRequests[1].datasets, [{ id: "id" }]);
});

test("the undo stack outlives a change of lesson", (t) => {
  const { controller, requests, respond, view } = createFixture(t);
  controller.dispatchAction("pin");
  respond(requests[0], { query: "pinned" });
  controller.openLesson("other");
  respond(requests[1], { layout: { ...LAYOUT, name: "other" }, query: "other" });
  assert.equal(view.canUndo, true);
  controller.undo();
  assert.deepEqual([requests[2].lesson, requests[2].undo_lesson, requests[2].query], ["other", "explore", "start"]);
});

test("while disconnected, commits and the newest drag value are kept", (t) => {
  const { controller, requests, advance, respond, transport } = createFixture(t);
  controller.dispatchAction("pin");
  transport.listener.onClose();
  for (const value of [1, 2, 3]) controller.updateDrag("noise", value);
  advance(1000);
  assert.equal(requests.splice(0).length, 1);
  transport.listener.onOpen();
  respond(requests[0], { query: "pinned" });
  assert.deepEqual(
    requests.map(({ action, value, query }) => [action, value, query]),
    [
      ["pin", null, "start"],
      ["noise", 3, "pinned"],
    ],
  );
});

test("an undo that is repeated after a reconnection pops the stack once", (t) => {
  const { controller, requests, respond, transport } = createFixture(t);
  for (const query of ["first", "second"]) {
    controller.dispatchAction("new_sample");
    respond(requests.at(-1), { query });
  }
  controller.undo();
  transport.listener.onClose();
  transport.listener.onOpen();
  assert.deepEqual(getField(requests.slice(2), "query"), ["first", "first"]);
});

test("keyboard steps form one drag, which ends after a pause", (t) => {
  const { controller, requests, advance } = createFixture(t);
  for (const value of [1, 2]) {
    controller.updateDrag("noise", value, false);
    advance(200);
  }
  advance(100);
  assert.deepEqual(getField(requests, "type"), ["drag", "drag", "commit"]);
  assert.equal(requests[0].gesture_id, requests[1].gesture_id);
});

test("a failed commit restores the previous state on screen, once", (t) => {
  const { controller, requests, respond, view } = createFixture(t);
  controller.dispatchAction("pin");
  respond(requests[0], { notice: "internal error" });
  respond(requests[1], { notice: "internal error" });
  assert.deepEqual(getField(requests, "action"), ["pin", undefined]);
  assert.deepEqual([view.query, view.notice, view.canUndo], ["start", "internal error", false]);
});

test("a tooltip goes to its callback and paints nothing", (t) => {
  const { controller, requests, advance, respond, view } = createFixture(t);
  const callback = t.mock.fn();
  controller.requestTooltip(3, callback);
  respond(requests[0], { tooltip: ["x = 1"] });
  advance();
  assert.deepEqual([requests[0].index, callback.mock.calls[0].arguments, view.frames], [3, [["x = 1"]], []]);
});

test("an export waits for the state that includes the current drag", async (t) => {
  const { controller, requests, respond } = createFixture(t);
  controller.updateDrag("noise", 1);
  const result = controller.requestExport({ kind: "csv" });
  respond(requests[1], { query: "noisy" });
  assert.deepEqual(await result, { lesson: "explore", query: "noisy", request: { kind: "csv" }, dataset: undefined });
});
