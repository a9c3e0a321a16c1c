// What a listener may see of an event that crosses shadow roots: https://dom.spec.whatwg.org/#concept-event-dispatch
const { dom } = require("host");
const { pageMethods, setRouter } = require("web/events");
const { hostsByRoot, idOf, isNode, wrap } = require("dom/registry");
const { shadowRootOf } = require("dom/shadow/flat-tree");
const { slotsByNode } = require("dom/shadow/slots");

/** @type {Set<number>} */
const closedRoots = new Set();

/** @type {(id: number) => number[]} The shadow roots that a node is inside, the nearest first. */
function rootsAround(id) {
  const roots = [];
  for (let root = shadowRootOf(id); root !== null; root = shadowRootOf(hostsByRoot.get(root))) roots.push(root);
  return roots;
}

/** @type {(id: number, viewer: number) => number} https://dom.spec.whatwg.org/#retarget */
function retarget(id, viewer) {
  const shared = rootsAround(viewer);
  return hostsByRoot.get(rootsAround(id).findLast((root) => !shared.includes(root))) ?? id;
}

/** @type {(id: number, viewer: number) => boolean} */
function isHiddenFrom(id, viewer) {
  return rootsAround(id).some((root) => closedRoots.has(root) && !rootsAround(viewer).includes(root));
}

/** @type {(start: number, related: number | null, isComposed: boolean) => number[]} */
function pathFrom(start, related, isComposed) {
  const last = isComposed ? null : shadowRootOf(start);
  const path = [];
  for (let id = start; id !== undefined; id = slotsByNode.get(id) ?? dom.parent(id) ?? hostsByRoot.get(id)) {
    // To a host, the pointer or the focus has not moved if it stays inside.
    if (related !== null && related !== start && retarget(related, id) === id && retarget(start, id) === id) break;
    path.push(id);
    if (id === last) break;
  }
  return path;
}

/** @type {(target: object, event: any, state: { composed: boolean, relatedTarget?: object }) => object | null} */
function routeOf(target, event, { composed, relatedTarget }) {
  if (!isNode(target)) return null;
  const [start, related] = [idOf(target), isNode(relatedTarget) ? idOf(relatedTarget) : null];
  const ids = pathFrom(start, related, composed);
  const beyond = ids.at(-1) === dom.root && wrap(dom.root)[pageMethods.parent](event) ? [globalThis] : [];
  const viewerAt = (/** @type {number} */ index) => ids[index] ?? dom.root;
  // Worked out now, since listeners may move the nodes.
  const seen = [...ids, ...beyond].map((_, index) => ({
    target: wrap(retarget(start, viewerAt(index))),
    relatedTarget: related === null ? relatedTarget : wrap(retarget(related, viewerAt(index))),
  }));
  const endsInside = ids.length === 0 || shadowRootOf(ids[ids.length - 1]) !== null;
  return {
    path: [...ids.map(wrap), ...beyond],
    seen,
    seenAfter: endsInside ? { target: null, relatedTarget: null } : seen.at(-1),
    /** @param {number} index */
    visiblePath: (index) => [...ids.filter((id) => !isHiddenFrom(id, viewerAt(index))).map(wrap), ...beyond],
  };
}

setRouter(routeOf);

module.exports = { closedRoots, retarget };
