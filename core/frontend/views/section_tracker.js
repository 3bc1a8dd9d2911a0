// Tracks which sections are open and in the viewport.

const isOpen = (section) => !section.querySelector("details:not([open])");

export class SectionTracker {
  #sections;
  #intersecting;

  /** Calls `onReveal()` whenever a section under `root` becomes visible, until `signal` aborts. */
  constructor(root, onReveal, signal) {
    this.#sections = [...root.querySelectorAll("section")];
    this.#intersecting = new Set(this.#sections.slice(0, 1));
    let visibleNames = this.getVisibleNames();
    const detectReveal = () => {
      const previousNames = visibleNames;
      visibleNames = this.getVisibleNames();
      if (visibleNames.some((name) => !previousNames.includes(name))) onReveal();
    };
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) this.#intersecting[isIntersecting ? "add" : "delete"](target);
      detectReveal();
    });
    for (const section of this.#sections) observer.observe(section);
    root.addEventListener("toggle", detectReveal, { signal, capture: true });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  getVisibleNames() {
    const visible = this.#sections.filter((section) => this.#intersecting.has(section) && isOpen(section));
    return visible.map((section) => section.dataset.section);
  }

  /** Returns the open section whose body covers most of the viewport's height. */
  getDominantSection() {
    const getVisibleHeight = (section) => {
      const { top, bottom } = section.querySelector(".body").getBoundingClientRect();
      return isOpen(section) ? Math.min(bottom, innerHeight) - Math.max(top, 0) : -Infinity;
    };
    return this.#sections.reduce((a, b) => (getVisibleHeight(b) > getVisibleHeight(a) ? b : a));
  }
}
