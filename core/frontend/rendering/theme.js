// The colour scheme, font and scale that CSS gives the lesson's root, for painting on a canvas.
import { createDarkConverter } from "./dark_colours.js";

const BASE_FONT_SIZE_PX = 15;

export class Theme {
  #root;
  #colours;
  #convertToDark;

  /** `colours` is THEME_COLOURS of core/framework/palette.py. */
  constructor(root, colours) {
    this.#root = root;
    this.#colours = colours;
    this.#convertToDark = createDarkConverter(colours);
    this.refresh();
  }

  /** Reads the root's computed style. Returns whether it has changed. */
  refresh() {
    const style = getComputedStyle(this.#root);
    const previousKey = this.key;
    this.isDark = style.colorScheme === "dark";
    this.fontFamily = style.fontFamily;
    this.scale = parseFloat(style.fontSize) / BASE_FONT_SIZE_PX;
    this.key = `${this.isDark} ${this.scale} ${this.fontFamily}`;
    return this.key !== previousKey;
  }

  /** Returns `text` with each light-theme colour in it converted to this theme. */
  convertColours(text) {
    return this.isDark ? this.#convertToDark(text) : text;
  }

  getColour(name) {
    return `rgb(${this.#colours[name][Number(this.isDark)]})`;
  }
}
