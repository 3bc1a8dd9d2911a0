// Paints thousands of marks without a GPU. Canvas paths are too slow for that, so this accumulates the coverage of
// each pixel and maps it to opacity.

const FULL_COVERAGE = 8; // of a pixel that one mark covers entirely
const MAX_COVERAGE = 2047;
const kernelCache = new Map();
const colourTableCache = new Map();

/** Returns { radius, cells } for the symbol that `addSymbol` draws. `cells` is a flat list of dx, dy and coverage. */
function getKernel(addSymbol, size) {
  const key = `${addSymbol.name} ${size}`;
  if (!kernelCache.has(key)) {
    const radius = Math.ceil(size * 0.75);
    const width = 2 * radius + 1;
    const context = new OffscreenCanvas(width, width).getContext("2d");
    addSymbol(context, radius + 0.5, radius + 0.5, size / 2);
    context.fill();
    const { data } = context.getImageData(0, 0, width, width);
    const cells = [];
    for (let i = 0; i < width * width; i++) {
      const coverage = Math.round((data[4 * i + 3] / 255) * FULL_COVERAGE);
      if (coverage) cells.push((i % width) - radius, Math.floor(i / width) - radius, coverage);
    }
    kernelCache.set(key, { radius, cells });
  }
  return kernelCache.get(key);
}

/** Returns the RGBA pixel for each coverage of marks with `colour` and `opacity`. */
function getColourTable(colour, opacity) {
  const key = `${colour} ${opacity.toFixed(2)}`;
  if (!colourTableCache.has(key)) {
    const [r, g, b, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
    const transparency = 1 - Math.min(alpha * opacity, 0.99);
    const computePixel = (_, coverage) =>
      (Math.round(255 * (1 - transparency ** (coverage / FULL_COVERAGE))) << 24) | (b << 16) | (g << 8) | r;
    colourTableCache.set(key, Uint32Array.from({ length: MAX_COVERAGE + 1 }, computePixel));
  }
  return colourTableCache.get(key);
}

class DirtyRectangle {
  left = 1e9;
  top = 1e9;
  right = 0;
  bottom = 0;

  extend(left, top, right, bottom) {
    if (left < this.left) this.left = left | 0;
    if (top < this.top) this.top = top | 0;
    if (right > this.right) this.right = right | 0;
    if (bottom > this.bottom) this.bottom = bottom | 0;
  }
}

export class Rasterizer {
  /** Paints on `targetContext` within `bounds`. It works in CSS pixels, so its cost is independent of pixel density. */
  constructor(targetContext, bounds) {
    this.targetContext = targetContext;
    this.bounds = bounds;
    this.width = Math.max(1, Math.ceil(bounds.width));
    this.height = Math.max(1, Math.ceil(bounds.height));
    this.coverage = new Int32Array(this.width * (this.height + 1));
    this.image = new ImageData(this.width, this.height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.bufferContext = new OffscreenCanvas(this.width, this.height).getContext("2d");
  }

  paintMarkers(xs, ys, addSymbol, size, colour, opacity) {
    const { width, height, coverage, bounds } = this;
    const { radius, cells } = getKernel(addSymbol, Math.round(size * 4) / 4);
    const offsets = Int32Array.from({ length: cells.length / 3 }, (_, k) => cells[3 * k] + cells[3 * k + 1] * width);
    const weights = Int32Array.from(offsets, (_, k) => cells[3 * k + 2]);
    const dirty = new DirtyRectangle();
    for (let i = 0; i < xs.length; i++) {
      const x = Math.min(Math.max(Math.floor(xs[i] - bounds.left), radius), width - 1 - radius);
      const y = Math.min(Math.max(Math.floor(ys[i] - bounds.top), radius), height - 1 - radius);
      if (!(x >= radius && y >= radius)) continue;
      dirty.extend(x - radius, y - radius, x + radius + 1, y + radius + 1);
      const centre = y * width + x;
      for (let k = 0; k < offsets.length; k++) coverage[centre + offsets[k]] += weights[k];
    }
    this.#flush(dirty, getColourTable(colour, opacity));
  }

  /** Writes the two ends of each segment to a difference array, then takes the prefix sum of each column. */
  paintVerticalSegments(xs, startYs, endYs, colour) {
    const { width, height, coverage, bounds } = this;
    const dirty = new DirtyRectangle();
    for (let i = 0; i < xs.length; i++) {
      const x = Math.floor(xs[i] - bounds.left);
      const start = Math.max(Math.round(Math.min(startYs[i], endYs[i]) - bounds.top), 0);
      const end = Math.min(Math.round(Math.max(startYs[i], endYs[i]) - bounds.top), height);
      if (!(x >= 0 && x < width && start < end)) continue;
      dirty.extend(x, start, x + 1, end);
      coverage[start * width + x] += FULL_COVERAGE;
      coverage[end * width + x] -= FULL_COVERAGE;
    }
    const { left, top, right, bottom } = dirty;
    for (let y = top + 1; y <= bottom; y++) {
      for (let i = y * width + left, end = y * width + right; i < end; i++) coverage[i] += coverage[i - width];
    }
    this.#flush(dirty, getColourTable(colour, 1));
  }

  #flush({ left, top, right, bottom }, colourTable) {
    const { width, coverage, pixels, bounds, bufferContext } = this;
    if (top >= bottom) return;
    for (let y = top; y < bottom; y++) {
      for (let i = y * width + left, end = y * width + right; i < end; i++) {
        pixels[i] = colourTable[coverage[i] < MAX_COVERAGE ? coverage[i] : MAX_COVERAGE];
      }
    }
    coverage.fill(0, top * width, bottom * width);
    const size = [right - left, bottom - top];
    const destination = [Math.round(bounds.left) + left, Math.round(bounds.top) + top];
    bufferContext.putImageData(this.image, 0, 0, left, top, ...size);
    this.targetContext.drawImage(bufferContext.canvas, left, top, ...size, ...destination, ...size);
  }
}
