// Conversions between data and pixels.
//
// A Transform is { ranges: [xMin, xMax, yMin, yMax], bounds: { left, top, width, height }, x, y }. Along each of its
// axes x and y, pixel = offset + (value - origin) * scale.

export const clamp = (value, minimum, maximum) => Math.min(Math.max(value, minimum), maximum);

/** JSON encodes NaN as null, so a null `value` gives NaN. */
export const convertToPixel = (axis, value) => axis.offset + ((value ?? NaN) - axis.origin) * axis.scale;
export const convertToValue = (axis, pixel) => axis.origin + (pixel - axis.offset) / axis.scale;

/** Returns the pixels of `values`, from each of which the element of `subtrahends`, if given, is subtracted. */
export function convertToPixels(axis, values, subtrahends) {
  const pixels = new Float64Array(values.length);
  for (let i = 0; i < pixels.length; i++)
    pixels[i] = convertToPixel(axis, subtrahends ? values[i] - subtrahends[i] : values[i]);
  return pixels;
}

export const containsPoint = ({ left, top, width, height }, x, y) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

export const clampPoint = ({ left, top, width, height }, x, y) => [
  clamp(x, left, left + width),
  clamp(y, top, top + height),
];

/** Separating axis test of the segment (x0, y0) to (x1, y1) against a rectangle. False if a coordinate is NaN. */
function intersectsSegment({ left, top, width, height }, x0, y0, x1, y1) {
  const [halfX, halfY] = [(x1 - x0) / 2, (y1 - y0) / 2];
  const [dx, dy] = [x0 + halfX - left - width / 2, y0 + halfY - top - height / 2];
  return (
    Math.abs(dx) <= width / 2 + Math.abs(halfX) &&
    Math.abs(dy) <= height / 2 + Math.abs(halfY) &&
    Math.abs(dx * halfY - dy * halfX) <= (width * Math.abs(halfY) + height * Math.abs(halfX)) / 2
  );
}

/** Returns whether any data point of `traces` is in the axes. In a figure without data points, any mark counts. */
export function hasMarkInBounds(traces, { x, y, bounds }) {
  const dataTraces = traces.filter(({ meta }) => meta?.hover);
  return (dataTraces.length ? dataTraces : traces).some((trace) => {
    const [xs, ys] = [convertToPixels(x, trace.x), convertToPixels(y, trace.y)];
    const isPath = trace.mode.includes("lines");
    const endXs = isPath ? xs.subarray(1) : convertToPixels(x, trace.x, trace.error_x?.arrayminus);
    const endYs = isPath ? ys.subarray(1) : convertToPixels(y, trace.y, trace.error_y?.arrayminus);
    return xs.some((_, i) => intersectsSegment(bounds, xs[i], ys[i], endXs[i], endYs[i]));
  });
}
