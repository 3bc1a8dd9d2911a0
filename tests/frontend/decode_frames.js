// Decodes the frame files named in the arguments, in order. Prints each frame's items, and those that kept their
// identity, as JSON.
import { readFileSync } from "node:fs";
import { FrameDecoder } from "../../core/frontend/transport/frame_decoder.js";

const decoder = new FrameDecoder();
const frames = process.argv.slice(2).map((path) => decoder.decode(new Uint8Array(readFileSync(path)).buffer).items);
// Serialized after the last frame, so that a mutation of an earlier frame shows.
const results = frames.map((items, index) => ({
  items,
  unchanged: Object.keys(items).filter((name) => items[name] === frames[index - 1]?.[name]),
}));
process.stdout.write(JSON.stringify(results, (_, value) => (value instanceof Float64Array ? [...value] : value)));
