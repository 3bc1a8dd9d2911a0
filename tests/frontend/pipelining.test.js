// Long drags over a simulated network, on a simulated clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createFixture, DISPLAY_FRAME_MS } from "./fakes.js";

const STEP_COUNT = 2000;
const WARM_UP_STEP_COUNT = 200;

/** Drags one step per display frame. Returns the fraction of display frames that paint, and the largest lag in ms. */
function simulateDrag(t, { roundTripMs, jitterMs = 0, transmissionMs = 0 }) {
  const { controller, transport, advance, respond, view } = createFixture(t);
  let [lastArrival, seed] = [0, 1];
  transport.send = (request) => {
    seed = (seed * 16807) % 2147483647;
    lastArrival = Math.max(lastArrival, performance.now() + roundTripMs + (seed % (jitterMs + 1))) + transmissionMs;
    setTimeout(() => respond(request), lastArrival - performance.now());
  };
  let maxLagMs = 0;
  for (let step = 0; step < STEP_COUNT; step++) {
    if (step === WARM_UP_STEP_COUNT) view.frames.splice(0, view.frames.length - 1);
    controller.updateDrag("noise", step);
    advance();
    if (step < WARM_UP_STEP_COUNT) continue;
    maxLagMs = Math.max(maxLagMs, (step + 1 - view.frames.at(-1).items.value) * DISPLAY_FRAME_MS);
  }
  return { paintedFraction: view.frames.length / (STEP_COUNT - WARM_UP_STEP_COUNT), maxLagMs };
}

for (const roundTripMs of [2, 76, 80, 300]) {
  for (const jitterMs of [0, 8]) {
    test(`a ${roundTripMs} ms round trip with ${jitterMs} ms of jitter keeps the frame rate and bounds the lag`, (t) => {
      const { paintedFraction, maxLagMs } = simulateDrag(t, { roundTripMs, jitterMs });
      assert.ok(paintedFraction >= 0.95, `painted ${paintedFraction}`);
      assert.ok(maxLagMs <= roundTripMs + 3 * DISPLAY_FRAME_MS, `lag ${maxLagMs}`);
    });
  }
}

test("frames that exceed the bandwidth lower the frame rate and do not accumulate", (t) => {
  const { paintedFraction, maxLagMs } = simulateDrag(t, { roundTripMs: 80, transmissionMs: 48 });
  assert.ok(paintedFraction >= 0.3, `painted ${paintedFraction}`);
  assert.ok(maxLagMs <= 300, `lag ${maxLagMs}`);
});
