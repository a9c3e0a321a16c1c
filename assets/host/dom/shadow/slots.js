// Assigns a host's children to slots, and draws them there: https://dom.spec.whatwg.org/#shadow-tree-slots
const host = require("host");
const registry = require("dom/registry");

const { dom } = host;
/** @type {typeof import("host").dom} */
const drawn = registry.drawn;
const { ELEMENT, TEXT, hostsByRoot, rootsByHost } = registry;

/** @type {Map<number, Map<string, number>>} For each shadow root, the first slot of each name. */
const slotsByRoot = new Map();
/** @type {Map<number | null, number>} */
const slotsByNode = new Map();

/** Whether it shows assigned nodes, in place of its own children. */
const isFilled = (/** @type {number} */ slot) => slotsByNode.has(drawn.firstChild(slot));
const assignedTo = (/** @type {number} */ slot) => (isFilled(slot) ? drawn.children(slot) : []);
const signal = (/** @type {number} */ slot) => require("dom/mutation-observer").signalSlot(slot);

/** @type {(id: number) => number | undefined} */
function slotFor(id) {
  const type = dom.type(id);
  if (type !== ELEMENT && type !== TEXT) return undefined;
  return slotsByRoot.get(rootsByHost.get(dom.parent(id)))?.get(dom.attribute(id, "slot") ?? "");
}

/** @type {(id: number) => void} */
function assign(id) {
  const slot = slotFor(id);
  if (slot === undefined) return;
  let next = null;
  if (isFilled(slot)) {
    next = dom.next(id);
    while (next !== null && slotsByNode.get(next) !== slot) next = dom.next(next);
  } else {
    for (const fallback of drawn.children(slot)) drawn.detach(fallback);
  }
  drawn.insert(slot, id, next);
  slotsByNode.set(id, slot);
  signal(slot);
}

/** @type {(id: number) => void} */
function unassign(id) {
  const slot = slotsByNode.get(id);
  if (slot === undefined) return;
  slotsByNode.delete(id);
  drawn.detach(id);
  if (!isFilled(slot)) for (const fallback of dom.children(slot)) drawn.insert(slot, fallback, null);
  signal(slot);
}

/** @type {(id: number) => void} */
function reassign(id) {
  if (slotFor(id) === slotsByNode.get(id)) return;
  unassign(id);
  assign(id);
}

/** @type {(root: number) => void} After a slot has come, gone or been renamed. */
function findSlots(root) {
  const slots = dom.select(root, "slot") ?? [];
  slotsByRoot.set(root, new Map(slots.toReversed().map((slot) => [dom.attribute(slot, "name") ?? "", slot])));
  const moving = dom.children(hostsByRoot.get(root)).filter((id) => slotFor(id) !== slotsByNode.get(id));
  // The slots hear of it in their own order, not in that of the nodes.
  const changed = new Set(moving.flatMap((id) => [slotFor(id), slotsByNode.get(id)]));
  slots.filter((slot) => changed.has(slot)).forEach(signal);
  // From the end, so that each node finds its next sibling already there.
  moving.reverse().forEach(reassign);
}

/** @type {(root: number, parent: number, hasSlots: boolean) => void} A node in a shadow tree has gained or lost a subtree. */
function childrenChanged(root, parent, hasSlots) {
  if (dom.tag(parent) === "slot" && !isFilled(parent)) signal(parent);
  if (hasSlots) findSlots(root);
}

module.exports = { assign, assignedTo, childrenChanged, findSlots, isFilled, reassign, slotsByNode, unassign };
