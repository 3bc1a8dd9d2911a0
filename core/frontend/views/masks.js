// The state of Hide. It is keyed by item and readout name, so it also applies to readouts that later frames add.

const getItemNode = (node) => node.closest("[data-item]");
const isRendered = (node) => (node.closest("canvas") ?? node).checkVisibility();
const getArea = (node) => node.offsetWidth * node.offsetHeight;

export class Masks {
  #root;
  #onChange;
  // Item name -> { isMasked, exceptions, coversPlot }. `isMasked` applies to each readout not named in `exceptions`.
  #masks = new Map();

  /** `onChange()` is called after each change, and must call `applyToItem` for every item. */
  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
  }

  hasItem(itemName) {
    return this.#masks.has(itemName);
  }

  isMasked(itemName, readoutName) {
    const mask = this.#masks.get(itemName);
    return mask !== undefined && mask.isMasked !== mask.exceptions.has(readoutName);
  }

  /** Sets the class "masked" on the readouts of `itemNode`, and on `itemNode` itself if its plot is covered. */
  applyToItem(itemNode) {
    const itemName = itemNode.dataset.item;
    const coversPlot = Boolean(this.#masks.get(itemName)?.coversPlot);
    itemNode.classList.toggle("masked", coversPlot && itemNode.matches(".figure"));
    for (const node of itemNode.querySelectorAll("[data-readout]"))
      node.classList.toggle("masked", this.isMasked(itemName, node.dataset.readout));
  }

  /** Reveals the readout elements `nodes`, all of one item, if any is masked. Otherwise masks them. */
  toggleReadouts(...nodes) {
    const itemName = getItemNode(nodes[0]).dataset.item;
    const isMasked = !nodes.some((node) => this.isMasked(itemName, node.dataset.readout));
    if (!this.hasItem(itemName)) this.#setMask(itemName, false);
    const mask = this.#masks.get(itemName);
    for (const node of nodes) mask.exceptions[isMasked === mask.isMasked ? "delete" : "add"](node.dataset.readout);
    this.#commit();
  }

  /** Covers or reveals the figure `itemNode`, with its numbers. */
  toggleFigure(itemNode) {
    if (itemNode.matches(".masked")) this.#masks.delete(itemNode.dataset.item);
    else this.#setMask(itemNode.dataset.item, true, true);
    this.#commit();
  }

  /** Reveals everything if anything is masked. Otherwise masks the numbers and side figures of `section`. */
  toggleSection(section) {
    if (this.#findMaskedNodes().length) return this.clear();
    const [, ...sideFigures] = [...section.querySelectorAll(".figure")].sort((a, b) => getArea(b) - getArea(a));
    for (const node of (section.closest(".screen") ?? section).querySelectorAll("[data-item]"))
      this.#setMask(node.dataset.item, true, sideFigures.includes(node));
    this.#commit();
  }

  /**
   * Reveals one number of a headline or sum, or else one whole item, so that a sentence, table or figure takes a
   * single step. The sections come before the shell. Returns false if nothing is masked.
   */
  revealNext() {
    const nodes = this.#findMaskedNodes();
    const node = nodes.find((candidate) => candidate.closest("section")) ?? nodes[0];
    if (node?.closest(".headline, .sum")) this.toggleReadouts(node);
    else {
      if (node) this.#masks.delete(getItemNode(node).dataset.item);
      this.#commit();
    }
    return node !== undefined;
  }

  clear() {
    this.#masks.clear();
    this.#onChange();
  }

  /** Returns the masks as core/export/masks.py decodes them. */
  serialize() {
    const serializeEntry = ([name, mask]) => [name, { is_masked: mask.isMasked, exceptions: [...mask.exceptions] }];
    return Object.fromEntries([...this.#masks].map(serializeEntry));
  }

  #setMask(itemName, isMasked, coversPlot = false) {
    this.#masks.set(itemName, { isMasked, coversPlot, exceptions: new Set() });
  }

  #findMaskedNodes() {
    return [...this.#root.querySelectorAll(".masked")].filter(isRendered);
  }

  /** Applies the masks. Once the last visible one is gone, readouts that later frames add are no longer masked. */
  #commit() {
    this.#onChange();
    if (!this.#findMaskedNodes().length) this.clear();
  }
}
