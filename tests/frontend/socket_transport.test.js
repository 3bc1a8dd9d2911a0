import assert from "node:assert/strict";
import { test } from "node:test";
import { DISCONNECTED_STATUS } from "../../core/frontend/controller.js";
import { PING_AFTER_MS, PONG_TIMEOUT_MS, SocketTransport } from "../../core/frontend/transport/socket_transport.js";
import { createController, LAYOUT, mockClock } from "./fakes.js";

function createSocketFixture(t) {
  const advance = mockClock(t);
  const sockets = [];
  globalThis.WebSocket = class FakeSocket {
    static OPEN = 1;
    messages = [];
    constructor(url) {
      this.url = String(url);
      sockets.push(this);
    }
    get requests() {
      return this.messages.filter((text) => text.includes('"type"')).map((text) => JSON.parse(text));
    }
    accept() {
      this.readyState = FakeSocket.OPEN;
      this.onopen();
    }
    deliverFrame(header) {
      const json = JSON.stringify(header).padEnd(60);
      this.onmessage({ data: new Uint8Array([60, 0, 0, 0, ...new TextEncoder().encode(json)]).buffer });
    }
    send(text) {
      this.messages.push(text);
    }
    close() {
      this.readyState = 3;
    }
  };
  const requestToken = t.mock.fn();
  const transport = new SocketTransport(new URL("https://school.test/stats/live/"), requestToken);
  const { controller, view } = createController(transport);
  transport.setToken("first");
  sockets[0].accept();
  sockets[0].deliverFrame({ id: 0 });
  return { advance, sockets, requestToken, transport, controller, view };
}

test("a slow request is not repeated while the server answers pings", (t) => {
  const { advance, sockets, controller } = createSocketFixture(t);
  controller.dispatchAction("pin");
  for (let i = 0; i < 10; i++) {
    advance(PING_AFTER_MS);
    assert.equal(sockets[0].messages.at(-1), "ping");
    sockets[0].deliverFrame({ id: 0 });
  }
  assert.deepEqual([sockets.length, sockets[0].requests.length], [1, 1]);
  assert.equal(sockets[0].url, "wss://school.test/stats/live/socket");
});

test("a silent connection is replaced, and the status clears only when the server responds", (t) => {
  const { advance, sockets, controller, view } = createSocketFixture(t);
  controller.dispatchAction("pin");
  advance(PING_AFTER_MS + PONG_TIMEOUT_MS + 1000);
  sockets[1].accept();
  assert.deepEqual([view.status, sockets[1].requests[0].action], [DISCONNECTED_STATUS, "pin"]);
  sockets[1].deliverFrame({ id: 0 });
  assert.equal(view.status, "");
});

test("after a restart, a new token is requested and the state is committed to the new session", (t) => {
  const { sockets, requestToken, transport, controller } = createSocketFixture(t);
  controller.showInlinedFrame({ layout: LAYOUT, query: "start", revision: 3, items: {} });
  sockets[0].onclose({ code: 4401 });
  assert.equal(requestToken.mock.callCount(), 1);
  transport.setToken("second");
  sockets[1].accept();
  assert.equal(JSON.parse(sockets[1].messages[0]).token, "second");
  const [{ type, query, revision }] = sockets[1].requests;
  assert.deepEqual([type, query, revision], ["commit", "start", 0]);
});

test("a request that the server rejects is reported and not repeated", (t) => {
  const { advance, sockets, controller, view } = createSocketFixture(t);
  controller.dispatchAction("pin");
  sockets[0].onclose({ code: 4413 });
  advance(1000);
  sockets[1].accept();
  assert.deepEqual([sockets[1].requests, view.isBusy], [[], false]);
  assert.match(view.notice, /too large/);
});

test("a destroyed controller does not reconnect", (t) => {
  const { advance, sockets, controller } = createSocketFixture(t);
  sockets[0].onclose({ code: 1006 });
  controller.destroy();
  advance(10_000);
  assert.equal(sockets.length, 1);
});
