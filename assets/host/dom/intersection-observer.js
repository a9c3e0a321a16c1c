// https://w3c.github.io/IntersectionObserver/
const host = require("host");
const { setStringTag } = require("web/events");
const { inEveryFrame } = require("dom/frame");
const { DOMRectReadOnly } = require("dom/geometry");
const { typeError } = require("dom/interfaces");
const { drawn, idOf, isElement, isNode, tagOf, wrap } = require("dom/registry");

const { dom } = host;

/** @typedef {[left: number, top: number, right: number, bottom: number]} Edges */
/** @type {Set<() => void>} */
const updates = new Set();

/** @type {(box: import("host").Box) => Edges} */
const edgesOf = ([x, y, width, height]) => [x, y, x + width, y + height];
/** @type {(edges: Edges) => object} */
const rectOf = ([left, top, right, bottom]) => new DOMRectReadOnly(left, top, right - left, bottom - top);
/** @type {(a: Edges, b: Edges) => Edges} */
const overlap = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
/** @type {(edges: Edges) => number} */
const areaOf = ([left, top, right, bottom]) => (right - left) * (bottom - top);

/** @type {(id: number) => Edges} Inside its borders. */
function insideOf(id) {
  const { bounding, client } = dom.boxes(id) ?? { bounding: [0, 0], client: [0, 0, 0, 0] };
  return edgesOf([bounding[0] + client[0], bounding[1] + client[1], client[2], client[3]]);
}

class IntersectionObserver {
  #callback;
  /** @type {Map<number, string>} What was last reported of each target. */
  #targets = new Map();
  /** @type {object[]} */
  #entries = [];

  /**
   * @param {Function} callback
   * @param {{ root?: object | null, rootMargin?: string, threshold?: number | number[] }} [options]
   */
  constructor(callback, { root = null, rootMargin = "0px", threshold = 0 } = {}) {
    if (typeof callback !== "function") throw new TypeError("Failed to construct 'IntersectionObserver': parameter 1 is not of type 'Function'.");
    const [top = "0px", right = top, bottom = top, left = right] = rootMargin.split(" ").filter(Boolean);
    this.#callback = callback;
    this.root = root;
    this.rootMargin = [top, right, bottom, left].join(" ");
    this.thresholds = [threshold].flat().sort((a, b) => a - b);
    updates.add(() => this.#update());
  }
  /** @param {object} target */
  observe(target) {
    if (!isNode(target)) throw typeError("IntersectionObserver.observe", "parameter 1 is not of type 'Element'.");
    if (!this.#targets.has(idOf(target))) this.#targets.set(idOf(target), "");
    dom.watchSizes();
    dom.wantFrame(0);
  }
  /** @param {object} target */
  unobserve(target) {
    this.#targets.delete(idOf(target));
  }
  disconnect() {
    this.#targets.clear();
  }
  takeRecords() {
    return this.#entries.splice(0);
  }

  /** @type {(root: number) => Edges} */
  #bounds(root) {
    const [left, top, right, bottom] = isElement(root) ? insideOf(root) : edgesOf([0, 0, ...dom.viewport()]);
    const [up, out, down, back] = this.rootMargin.split(" ").map((margin, side) => {
      return Number.parseFloat(margin) * (margin.endsWith("%") ? (side % 2 ? right - left : bottom - top) / 100 : 1);
    });
    return [left - back, top - up, right + out, bottom + down];
  }

  #update() {
    const root = this.root ? idOf(this.root) : dom.root;
    const [bounds, wasQuiet] = [this.#bounds(root), this.#entries.length === 0];
    for (const [id, reported] of this.#targets) {
      const box = dom.boxes(id)?.bounding;
      const own = edgesOf(box ?? [0, 0, 0, 0]);
      let [seen, holder] = [overlap(own, bounds), drawn.parent(id)];
      for (; holder !== null && holder !== root; holder = drawn.parent(holder)) {
        const clips = !/^(html|body|null)$/.test(`${tagOf(holder)}`) && dom.computedValue(holder, "overflow-y", false) !== "visible";
        if (clips) seen = overlap(seen, insideOf(holder));
      }
      const touches = Boolean(box) && holder === root && seen[2] >= seen[0] && seen[3] >= seen[1];
      const intersectionRatio = touches ? (areaOf(own) > 0 ? areaOf(seen) / areaOf(own) : 1) : 0;
      const passed = touches ? this.thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0;
      if (`${passed}` === reported) continue;
      this.#targets.set(id, `${passed}`);
      const rects = { rootBounds: rectOf(bounds), boundingClientRect: rectOf(own), intersectionRect: rectOf(touches ? seen : [0, 0, 0, 0]) };
      this.#entries.push({ time: dom.animationTime(), ...rects, isIntersecting: passed > 0, intersectionRatio, target: wrap(id) });
    }
    if (!wasQuiet || this.#entries.length === 0) return;
    host.schedule({ api: "IntersectionObserver", callback: this.#callback }, "dom", 0, () => {
      if (this.#entries.length > 0) host.call(this.#callback, this, [this.takeRecords(), this]);
    });
  }
}
setStringTag(IntersectionObserver);

inEveryFrame("IntersectionObserver", () => updates.forEach((update) => update()));

module.exports = { IntersectionObserver };
