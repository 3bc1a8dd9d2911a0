// Decodes the frames of one connection. core/runtime/encoder.py defines the format.

const textDecoder = new TextDecoder();

export class FrameDecoder {
  #items = {};
  #paths = [];
  #arrays = [];

  /**
   * Returns the header fields of the frame in `buffer`, and `items`: every item received so far, by name.
   * Items are never mutated: a change copies the objects on its path, and all others keep their identity.
   * @param {ArrayBuffer} buffer
   */
  decode(buffer) {
    const headerLength = new DataView(buffer).getUint32(0, true);
    const json = textDecoder.decode(new Uint8Array(buffer, 4, headerLength));
    const {
      is_keyframe: isKeyframe,
      paths = [],
      changes = [],
      numbers = [],
      arrays = [],
      ...header
    } = JSON.parse(json);
    if (isKeyframe) [this.#items, this.#paths, this.#arrays] = [{}, [], []];
    for (const path of paths) this.#paths.push(path);
    const numberValues = new Float64Array(buffer, 4 + headerLength, numbers.length);
    numbers.forEach((pathIndex, i) => changes.push(pathIndex, numberValues[i]));
    this.#readArrays(buffer, 4 + headerLength + numberValues.byteLength, arrays);
    if (changes.length) this.#applyChanges(changes);
    return { ...header, items: this.#items };
  }

  #readArrays(buffer, byteOffset, descriptors) {
    for (const [index, length, valueSize] of descriptors) {
      if (valueSize === 8) {
        this.#arrays[index] = new Float64Array(buffer, byteOffset, length);
        byteOffset += 8 * length;
      } else {
        const origin = new DataView(buffer).getFloat64(byteOffset, true);
        const values = new Float64Array(new Float32Array(buffer, byteOffset + 8, length));
        for (let i = 0; i < length; i++) values[i] += origin;
        this.#arrays[index] = values;
        byteOffset += 8 + 8 * Math.ceil(length / 2);
      }
    }
  }

  #applyChanges(changes) {
    const copies = new Set();
    this.#items = { ...this.#items };
    for (let i = 0; i < changes.length; i += 2) {
      const path = this.#paths[changes[i]];
      let parent = this.#items;
      for (const key of path.slice(0, -1)) {
        const child = parent[key];
        if (!copies.has(child)) copies.add((parent[key] = Array.isArray(child) ? [...child] : { ...child }));
        parent = parent[key];
      }
      parent[path.at(-1)] = this.#resolveArrays(changes[i + 1]);
    }
  }

  /** Returns `node` with each {"$": index} in it replaced by that array. */
  #resolveArrays(node) {
    if (node === null || typeof node !== "object") return node;
    if ("$" in node) return this.#arrays[node.$];
    for (const key of Object.keys(node)) node[key] = this.#resolveArrays(node[key]);
    return node;
  }
}
