// Paints Plotly scatter traces on a canvas: the subset that core/framework/marks.py creates.
import { clamp, containsPoint, convertToPixels } from "./geometry.js";
import { Rasterizer } from "./rasterizer.js";
import { getMarkerSprite } from "./sprites.js";
import { SYMBOLS } from "./symbols.js";

const RASTERIZER_MIN_COUNT = 400; // from this many marks, the Rasterizer is faster than canvas paths
const DASH_PATTERNS = { solid: [], dash: [3, 2], dot: [1, 1.6] };

/** Returns whether the five vertices from `start` form an axis-aligned rectangle. */
const isRectangle = (xs, ys, start) =>
  [0, 2].every((k) => ys[start + k] === ys[start + k + 1] && xs[start + k + 1] === xs[start + k + 2]) &&
  xs[start] === xs[start + 3];

export class Painter {
  labelBounds = []; // { left, top, width, height, trace, index } of each label in the last paint
  #canvas;
  #context;
  #theme;
  #getLabelText;
  #bounds;
  #isZoomed;
  #rasterizer = null;

  /** `getLabelText(trace, index)` returns the text to paint for a label. */
  constructor(canvas, theme, getLabelText) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
    this.#theme = theme;
    this.#getLabelText = getLabelText;
  }

  /** Paints `traces` in order. Points and labels outside the axes move to their edge, unless `isZoomed`. */
  paint(traces, { x, y, bounds }, { width, height }, isZoomed) {
    const [canvas, context] = [this.#canvas, this.#context];
    const [pixelWidth, pixelHeight] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) {
      Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
      canvas.style.cssText = `width:${width}px;height:${height}px`;
    }
    if (Object.keys(bounds).some((key) => bounds[key] !== this.#bounds?.[key])) this.#rasterizer = null;
    this.#bounds = bounds;
    this.#isZoomed = isZoomed;
    this.labelBounds = [];
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.rect(...[bounds.left, bounds.top, bounds.width, bounds.height].map(Math.round));
    context.clip();
    context.lineJoin = "round";
    for (const trace of traces) {
      const { error_x, error_y, marker } = trace;
      const [xs, ys] = [convertToPixels(x, trace.x), convertToPixels(y, trace.y)];
      if (error_y) this.#paintSegments(error_y, xs, ys, xs, convertToPixels(y, trace.y, error_y.arrayminus));
      if (error_x) this.#paintSegments(error_x, xs, ys, convertToPixels(x, trace.x, error_x.arrayminus), ys);
      if (trace.mode.includes("lines")) this.#paintPaths(trace, xs, ys);
      if (marker?.symbol === "arrow") this.#paintArrowhead(marker, xs, ys);
      else if (marker) this.#paintMarkers(marker, xs, ys);
      if (trace.text) this.#paintLabels(trace, xs, ys);
    }
  }

  #getRasterizer() {
    return (this.#rasterizer ??= new Rasterizer(this.#context, this.#bounds));
  }

  #setStroke(colour, width, dash = "solid") {
    const context = this.#context;
    context.strokeStyle = this.#theme.convertColours(colour);
    context.lineWidth = width * this.#theme.scale;
    context.setLineDash(DASH_PATTERNS[dash].map((length) => length * Math.max(context.lineWidth, 2.5)));
  }

  #paintSegments({ color, thickness }, xs, ys, endXs, endYs) {
    const context = this.#context;
    if (xs.length >= RASTERIZER_MIN_COUNT && xs === endXs)
      return this.#getRasterizer().paintVerticalSegments(xs, ys, endYs, this.#theme.convertColours(color));
    // Rectangles on whole device pixels are much cheaper than strokes.
    const ratio = devicePixelRatio; // a slow getter
    const snap = (pixels) => Math.round(pixels * ratio) / ratio;
    const width = Math.max(snap(thickness * this.#theme.scale), 1 / ratio);
    context.fillStyle = this.#theme.convertColours(color);
    for (let i = 0; i < xs.length; i++) {
      if (xs === endXs) context.fillRect(snap(xs[i] - width / 2), snap(ys[i]), width, snap(endYs[i] - ys[i]));
      else context.fillRect(snap(xs[i]), snap(ys[i] - width / 2), snap(endXs[i] - xs[i]), width);
    }
  }

  /** Paints each run between NaNs as its own path, so that overlaps darken. Small paths are also much faster. */
  #paintPaths({ line, fill, fillcolor }, xs, ys) {
    const context = this.#context;
    this.#setStroke(line.color, line.width, line.dash);
    if (fill) context.fillStyle = this.#theme.convertColours(fillcolor);
    for (let start = 0, end = 0; start < xs.length; start = ++end) {
      while (end < xs.length && Number.isFinite(xs[end] + ys[end])) end++;
      if (end - start < 2) continue;
      if (fill && end - start === 5 && isRectangle(xs, ys, start)) {
        const rectangle = [xs[start], ys[start], xs[start + 2] - xs[start], ys[start + 2] - ys[start]];
        context.fillRect(...rectangle);
        if (line.width) context.strokeRect(...rectangle);
        continue;
      }
      context.beginPath();
      for (let i = start; i < end; i++) context.lineTo(xs[i], ys[i]);
      if (fill) {
        context.closePath();
        context.fill();
      }
      if (line.width) context.stroke();
    }
  }

  #paintMarkers(marker, xs, ys) {
    const [context, theme, bounds] = [this.#context, this.#theme, this.#bounds];
    const symbol = marker.symbol.replace("-open", "");
    const [size, colour, opacity] = [
      marker.size * theme.scale,
      theme.convertColours(marker.color),
      marker.opacity ?? 1,
    ];
    if (this.#isZoomed) xs = xs.map((x, i) => (containsPoint(bounds, x, ys[i]) ? x : NaN));
    if (xs.length >= RASTERIZER_MIN_COUNT)
      return this.#getRasterizer().paintMarkers(xs, ys, SYMBOLS[symbol], size, colour, opacity);
    const getSprite = (fill, stroke, width) =>
      getMarkerSprite({ symbol, size, fill, stroke, strokeWidth: width * theme.scale });
    const outline = marker.line ? theme.convertColours(marker.line.color) : null;
    const hollowSprite = getSprite(null, colour, 1.6);
    const sprite = marker.symbol.endsWith("-open") ? hollowSprite : getSprite(colour, outline, marker.line?.width ?? 0);
    const ratio = devicePixelRatio;
    const [spriteRadius, hollowRadius] = [sprite.width / 2, hollowSprite.width / 2];
    context.save();
    context.resetTransform(); // a copy to whole device pixels needs no resampling
    context.globalAlpha = opacity;
    for (let i = 0; i < xs.length; i++) {
      if (Number.isNaN(xs[i] + ys[i])) continue;
      const isInside = containsPoint(bounds, xs[i], ys[i]);
      const inset = isInside ? 0 : size / 2 + 1;
      const radius = isInside ? spriteRadius : hollowRadius;
      const x = clamp(xs[i], bounds.left + inset, bounds.left + bounds.width - inset);
      const y = clamp(ys[i], bounds.top + inset, bounds.top + bounds.height - inset);
      context.drawImage(
        isInside ? sprite : hollowSprite,
        Math.round(x * ratio) - radius,
        Math.round(y * ratio) - radius,
      );
    }
    context.restore();
  }

  #paintArrowhead(marker, [x0, x1], [y0, y1]) {
    const context = this.#context;
    context.save();
    context.translate(x1, y1);
    context.rotate(Math.atan2(y1 - y0, x1 - x0));
    context.beginPath();
    SYMBOLS.arrow(context, 0, 0, Math.min(marker.size[1] * this.#theme.scale, Math.hypot(x1 - x0, y1 - y0)));
    context.fillStyle = this.#theme.convertColours(marker.color);
    context.fill();
    context.restore();
  }

  #paintLabels(trace, xs, ys) {
    const [context, theme, bounds] = [this.#context, this.#theme, this.#bounds];
    const { textposition, textfont } = trace;
    const [vertical, horizontal] = textposition.split(" ");
    const [height, gap] = [textfont.size * theme.scale, 6 * theme.scale];
    const colour = theme.convertColours(textfont.color);
    context.font = `${textfont.weight} ${height}px ${theme.fontFamily}`;
    context.fillStyle = colour;
    context.textBaseline = "middle";
    // An outline in the card's colour keeps text legible over marks. Text in the paper's colour is on a solid mark.
    const hasOutline = colour !== theme.getColour("paper");
    this.#setStroke(theme.getColour("card"), 3.5);
    for (let index = 0; index < trace.text.length; index++) {
      const text = this.#getLabelText(trace, index);
      const { width } = context.measureText(text);
      let x = xs[index] + { left: -width - gap, center: -width / 2, right: gap }[horizontal];
      let y = ys[index] + { top: -1, middle: 0, bottom: 1 }[vertical] * (height / 2 + gap);
      if (!this.#isZoomed) {
        x = clamp(x, bounds.left, bounds.left + bounds.width - width);
        y = clamp(y, bounds.top + height / 2, bounds.top + bounds.height - height / 2);
      }
      if (hasOutline) context.strokeText(text, x, y);
      context.fillText(text, x, y);
      this.labelBounds.push({ left: x - gap, top: y - height / 2, width: width + 2 * gap, height, trace, index });
    }
  }
}
