// Python emits only the light theme's colours. The HTML export inlines this module, so it must import nothing.

/** Returns a function that replaces each light rgb() or rgba() in a string. `colours` maps names to [light, dark]. */
export function createDarkConverter(colours) {
  const darkByLight = new Map(Object.values(colours));
  const convertMatch = (_, prefix, light) => prefix + (darkByLight.get(light) ?? light);
  return (text) => text.replace(/(rgba?\()(\d+,\d+,\d+)/g, convertMatch);
}
