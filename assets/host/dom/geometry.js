// Sizes, places and scrolling: https://drafts.csswg.org/cssom-view/
const host = require("host");
const { Event, fire, setStringTag } = require("web/events");
const { inEveryFrame } = require("dom/frame");
const { drawn, hostsByRoot, isElement, rootOf, shadowIncludingContains, tagOf, wrap } = require("dom/registry");

const { dom } = host;
/** @type {import("host").Box} */
const NO_BOX = [0, 0, 0, 0];

class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    Object.assign(this, { x, y, width, height, top: y, right: x + width, bottom: y + height, left: x });
  }
  toJSON() {
    return { ...this };
  }
}
class DOMRect extends DOMRectReadOnly {}
[DOMRectReadOnly, DOMRect].forEach(setStringTag);

/** @type {(id: number, kind: keyof import("host").Boxes) => import("host").Box} */
const boxOf = (id, kind) => dom.boxes(id)?.[kind] ?? NO_BOX;
const rootElement = () => /** @type {number} */ (dom.children(dom.root).find(isElement));

/** @type {Set<number>} Those that have moved since the last frame. */
const scrolled = new Set();
/** @type {Map<number, { from: number[], to: number[], startMs: number }>} */
const gliding = new Map();
/** About what Chromium takes. */
const GLIDE_MS = 400;

inEveryFrame("scroll", () => {
  for (const [id, { from, to, startMs }] of gliding) {
    const time = Math.min((dom.animationTime() - startMs) / GLIDE_MS, 1);
    const [left, top] = from.map((start, axis) => start + (to[axis] - start) * time * time * (3 - 2 * time));
    if (time === 1) gliding.delete(id);
    if (dom.scroll(id, left, top) || time === 1) scrolled.add(id);
    dom.wantFrame(0);
  }
  const ids = [...scrolled];
  scrolled.clear();
  for (const id of ids) {
    const isPage = tagOf(id) === "html";
    for (const type of gliding.has(id) ? ["scroll"] : ["scroll", "scrollend"]) {
      fire(wrap(isPage ? dom.root : id), new Event(type, { bubbles: isPage }));
    }
  }
});

/** @type {(id: number, left: number, top: number, behavior?: string) => void} */
function moveTo(id, left, top, behavior = "auto") {
  const [[x, y, width, height], [, , across, down]] = [boxOf(id, "scroll"), boxOf(id, "client")];
  const to = [Math.max(Math.min(left || 0, width - across), 0), Math.max(Math.min(top || 0, height - down), 0)];
  gliding.delete(id);
  if ((behavior === "auto" ? dom.computedValue(id, "scroll-behavior", false) : behavior) === "smooth") {
    if (to[0] !== x || to[1] !== y) gliding.set(id, { from: [x, y], to, startMs: dom.animationTime() });
  } else if (dom.scroll(id, left || 0, top || 0)) {
    scrolled.add(id);
  }
  if (gliding.has(id) || scrolled.has(id)) dom.wantFrame(0);
}

/** @typedef {[number | { left?: number, top?: number, behavior?: string } | undefined, number?]} ScrollArguments */

/** @type {(id: number, given: ScrollArguments, isRelative: boolean) => void} */
function scroll(id, [first, second], isRelative) {
  const { left, top, behavior } = typeof first === "object" && first !== null ? first : { left: first, top: second, behavior: "auto" };
  const [x, y] = boxOf(id, "scroll");
  /** @type {(given: number | undefined, now: number) => number} */
  const target = (given, now) => (given === undefined ? now : Number(given) + (isRelative ? now : 0));
  moveTo(id, target(left, x), target(top, y), behavior);
}

/** @type {(id: number, options?: boolean | { block?: string, behavior?: string }) => void} */
function scrollIntoView(id, options = true) {
  const block = typeof options === "object" ? (options?.block ?? "start") : options ? "start" : "end";
  for (let holder = drawn.parent(id); holder !== null && isElement(holder); holder = drawn.parent(holder)) {
    const isPage = tagOf(holder) === "html";
    if (!isPage && /visible|clip/.test(dom.computedValue(holder, "overflow-y", false))) continue;
    const [[, top, , height], [, border, , room], [x, y]] = [boxOf(id, "bounding"), boxOf(holder, "client"), boxOf(holder, "scroll")];
    const margin = Number.parseFloat(dom.computedValue(id, "scroll-margin-top", false)) || 0;
    const toStart = top - margin - (isPage ? 0 : boxOf(holder, "bounding")[1] + border);
    const toEnd = toStart + margin + height - room;
    const nearest = toStart < 0 ? toStart : Math.min(toStart, Math.max(toEnd, 0));
    moveTo(holder, x, y + ({ start: toStart, end: toEnd, center: (toStart + toEnd) / 2 }[block] ?? nearest), typeof options === "object" ? options?.behavior : "auto");
  }
}

/** What an element's members do, given its id. */
const members = {
  /** @type {(id: number, kind: keyof import("host").Boxes, index: number) => number} */
  length: (id, kind, index) => Math.round(boxOf(id, kind)[index]) + 0,
  /** @param {number} id */
  offsetParent(id) {
    // A box inside a component is hidden from what is slotted into it.
    const isHidden = (/** @type {number} */ box) => hostsByRoot.has(rootOf(box)) && !shadowIncludingContains(rootOf(box), id);
    let parent = dom.offsetParent(id);
    while (parent !== null && isHidden(parent)) parent = dom.offsetParent(parent);
    return wrap(parent);
  },
  getBoundingClientRect: (/** @type {number} */ id) => new DOMRect(...boxOf(id, "bounding")),
  getClientRects: (/** @type {number} */ id) => (dom.hasBox(id) ? [new DOMRect(...boxOf(id, "bounding"))] : []),
  checkVisibility: dom.hasBox,
  /** @type {(id: number, ...given: ScrollArguments) => void} */
  scrollTo: (id, ...given) => scroll(id, given, false),
  /** @type {(id: number, ...given: ScrollArguments) => void} */
  scrollBy: (id, ...given) => scroll(id, given, true),
  scrollIntoView,
};

module.exports = {
  DOMRect,
  DOMRectReadOnly,
  members,
  /** @type {(...given: ScrollArguments) => void} */
  scrollTo: (...given) => scroll(rootElement(), given, false),
  /** @type {(...given: ScrollArguments) => void} */
  scroll: (...given) => scroll(rootElement(), given, false),
  /** @type {(...given: ScrollArguments) => void} */
  scrollBy: (...given) => scroll(rootElement(), given, true),
  get scrollX() {
    return boxOf(rootElement(), "scroll")[0];
  },
  get scrollY() {
    return boxOf(rootElement(), "scroll")[1];
  },
  get pageXOffset() {
    return boxOf(rootElement(), "scroll")[0];
  },
  get pageYOffset() {
    return boxOf(rootElement(), "scroll")[1];
  },
};
