import assert from "node:assert/strict";
import { test } from "node:test";
import { addFileKey, createDistinctName, createId } from "../../core/frontend/storage/naming.js";

test("an id is 128 random bits", () => {
  assert.match(createId(), /^[0-9a-f]{32}$/);
  assert.notEqual(createId(), createId());
});

test("a name that is taken gets a suffix", () => {
  const others = [{ name: "a.csv" }, { name: "a.csv (2)" }];
  assert.deepEqual([createDistinctName("a.csv", others), createDistinctName(" ", others)], ["a.csv (3)", "Untitled"]);
});

test("a file key belongs to one dataset, and returns when a correction is reversed", () => {
  const others = [{ fileKeys: ["bbbbbb", "aaaaaa"] }];
  const corrected = addFileKey(addFileKey([], "aaaaaa", others), "cccccc", others);
  assert.deepEqual(corrected, ["cccccc", "aaaaaa-2"]);
  assert.deepEqual(addFileKey(corrected, "aaaaaa", others), ["aaaaaa-2", "cccccc"]);
});

test("the number of file keys is bounded, and the original key is kept", () => {
  let keys = [];
  for (let number = 100_000; number < 101_100; number++) keys = addFileKey(keys, String(number), []);
  assert.deepEqual([keys.length, keys[0], keys.at(-1)], [1000, "101099", "100000"]);
});
