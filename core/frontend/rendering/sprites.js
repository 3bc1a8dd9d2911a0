// Markers as cached bitmaps. Copying one costs a fraction of filling and stroking its path.
import { SYMBOLS } from "./symbols.js";

const MAX_SPRITE_COUNT = 256;
const SYMBOL_EXTENT = 1.3; // the farthest vertex of any symbol, in radii
const sprites = new Map();

/**
 * Returns a square ImageBitmap of even side, in device pixels, with the marker at its centre.
 * @param {{ symbol: string, size: number, fill: string | null, stroke: string | null, strokeWidth: number }} style
 */
export function getMarkerSprite({ symbol, size, fill, stroke, strokeWidth }) {
  const key = [symbol, size.toFixed(1), fill, stroke, strokeWidth, devicePixelRatio].join();
  if (!sprites.has(key)) {
    if (sprites.size >= MAX_SPRITE_COUNT) sprites.clear();
    const radius = Math.ceil(((SYMBOL_EXTENT * size) / 2 + strokeWidth) * devicePixelRatio);
    const canvas = new OffscreenCanvas(2 * radius, 2 * radius);
    const context = canvas.getContext("2d");
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, radius, radius);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: strokeWidth, lineJoin: "round" });
    SYMBOLS[symbol](context, 0, 0, size / 2);
    if (fill) context.fill();
    if (stroke) context.stroke();
    sprites.set(key, canvas.transferToImageBitmap());
  }
  return sprites.get(key);
}
