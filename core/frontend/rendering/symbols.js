// Marker symbols. Each function adds a symbol centred on (x, y) to the current path of `context`.

/** `vertices` is a flat list of x and y offsets, in units of `radius`. */
function addPolygon(context, x, y, radius, vertices) {
  for (let i = 0; i < vertices.length; i += 2)
    context[i ? "lineTo" : "moveTo"](x + vertices[i] * radius, y + vertices[i + 1] * radius);
  context.closePath();
}

export const SYMBOLS = {
  circle: (context, x, y, radius) => context.arc(x, y, radius, 0, 2 * Math.PI),
  square: (context, x, y, radius) => context.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius),
  diamond: (context, x, y, radius) => addPolygon(context, x, y, 1.3 * radius, [0, -1, 1, 0, 0, 1, -1, 0]),
  "triangle-up": (context, x, y, radius) => addPolygon(context, x, y, 1.2 * radius, [0, -1, 1, 0.7, -1, 0.7]),
  arrow: (context, x, y, length) => addPolygon(context, x, y, length, [0.25, 0, -0.85, 0.45, -0.85, -0.45]),
};
