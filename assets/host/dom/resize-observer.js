// https://drafts.csswg.org/resize-observer/
const host = require("host");
const { ErrorEvent, fire, setStringTag } = require("web/events");
const { inEveryFrame } = require("dom/frame");
const { DOMRectReadOnly } = require("dom/geometry");
const { typeError } = require("dom/interfaces");
const { drawn, idOf, isNode, wrap } = require("dom/registry");

const { dom } = host;

/** @typedef {{ isBorderBox: boolean, reported: string }} Observation */
/** @type {Map<ResizeObserver, { callback: Function, targets: Map<number, Observation> }>} */
const observers = new Map();

class ResizeObserver {
  #targets = new Map();
  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== "function") throw new TypeError("Failed to construct 'ResizeObserver': parameter 1 is not of type 'Function'.");
    observers.set(this, { callback, targets: this.#targets });
  }
  /** @type {(target: object, options?: { box?: string }) => void} */
  observe(target, options = undefined) {
    if (!isNode(target)) throw typeError("ResizeObserver.observe", "parameter 1 is not of type 'Element'.");
    if (!this.#targets.has(idOf(target))) this.#targets.set(idOf(target), { isBorderBox: options?.box === "border-box", reported: "" });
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
}
setStringTag(ResizeObserver);

/** @type {(id: number | null) => number} */
const depthOf = (id) => (id === null ? 0 : 1 + depthOf(drawn.parent(id)));

/** @type {(id: number, observation: Observation) => { size: string, entry: object }} */
function measure(id, { isBorderBox }) {
  const { content, offset } = dom.boxes(id) ?? { content: [0, 0, 0, 0], offset: [0, 0, 0, 0] };
  const sizes = (/** @type {number[]} */ box) => [{ inlineSize: box[2], blockSize: box[3] }];
  const entry = { target: wrap(id), contentRect: new DOMRectReadOnly(...content), contentBoxSize: sizes(content), borderBoxSize: sizes(offset) };
  return { size: `${(isBorderBox ? offset : content).slice(2)}`, entry };
}

/** Those of each observer's targets whose size is not the one last reported. */
function changes() {
  return [...observers].map(([observer, { callback, targets }]) => {
    const measured = [...targets].map(([id, observation]) => ({ depth: depthOf(id), observation, ...measure(id, observation) }));
    return { observer, callback, changed: measured.filter(({ size, observation }) => size !== observation.reported) };
  });
}

// Each round tells only of elements below those of the last, so that it ends.
inEveryFrame("ResizeObserver", () => {
  for (let told = 0; ; ) {
    const all = changes();
    const depths = all.flatMap(({ changed }) => changed.map(({ depth }) => depth));
    if (depths.length === 0) return;
    if (depths.every((depth) => depth <= told)) break;
    for (const { observer, callback, changed } of all) {
      const due = changed.filter(({ depth }) => depth > told);
      for (const { observation, size } of due) observation.reported = size;
      if (due.length > 0) host.call(callback, observer, [due.map(({ entry }) => entry), observer]);
    }
    told = Math.min(...depths.filter((depth) => depth > told));
  }
  fire(globalThis, new ErrorEvent("error", { cancelable: true, message: "ResizeObserver loop completed with undelivered notifications." }));
  dom.wantFrame(0);
});

module.exports = { ResizeObserver };
