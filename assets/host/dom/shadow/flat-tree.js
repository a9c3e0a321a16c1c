// Makes each change twice: to the copies that the program sees, and to the flat tree that is drawn, in which a
// host holds its shadow root's children and a slot holds what is assigned to it.
// https://drafts.csswg.org/css-scoping/#flattening
const host = require("host");
const { withdrawSheets } = require("dom/idle-sheets");
const { watchers } = require("dom/mutations");
const registry = require("dom/registry");
const { copies, copyOf } = require("dom/shadow/logical-tree");
const { MARKS } = require("dom/shadow/scoped-css");
const { drawSheet } = require("dom/shadow/sheets");
const slots = require("dom/shadow/slots");

require("dom/parsed-nodes");

const { dom } = host;
/** @type {typeof import("host").dom} */
const drawn = registry.drawn;
const { FRAGMENT, hostsByRoot, isElement, isUndefined, rootsByHost } = registry;

/** @type {Map<number, number | null>} The shadow root of each element that has been marked, or null for none. */
const trees = new Map();

/** @type {(id: number) => number | null} The shadow root whose tree a node is in. */
function shadowRootOf(id) {
  if (hostsByRoot.has(id)) return id;
  if (isElement(id)) return trees.get(id) ?? null;
  const parent = dom.parent(id);
  return parent === null ? null : shadowRootOf(parent);
}

/** @type {(hostId: number) => number} Returns the new root. */
function attachRoot(hostId) {
  const root = drawn.create(FRAGMENT, "");
  copyOf(root);
  copyOf(hostId);
  for (const child of drawn.children(hostId)) drawn.detach(child);
  drawn.setAttribute(hostId, MARKS.host, `${root}`);
  hostsByRoot.set(root, hostId);
  rootsByHost.set(hostId, root);
  return root;
}

/** @type {typeof dom.insert} */
function insert(parent, id, before) {
  if (!copies.has(parent) && !copies.has(id)) return drawn.insert(parent, id, before);
  detach(id);
  drawn.insert(copyOf(parent), copyOf(id), before === null ? null : copyOf(before));
  const root = shadowRootOf(parent);
  const hasSlots = moveToTree(id, root);
  if (rootsByHost.has(parent)) slots.assign(id);
  else if (drawn.tag(parent) === "style") redrawStyle(parent);
  else if (!slots.isFilled(parent)) drawn.insert(hostsByRoot.get(parent) ?? parent, id, before);
  if (root !== null) slots.childrenChanged(root, parent, hasSlots);
}

/** @type {typeof dom.detach} */
function detach(id) {
  const parent = copies.has(id) ? dom.parent(id) : null;
  if (parent === null) return drawn.detach(id);
  const root = shadowRootOf(parent);
  slots.unassign(id);
  drawn.detach(id);
  drawn.detach(copyOf(id));
  if (drawn.tag(parent) === "style") redrawStyle(parent);
  if (root !== null) slots.childrenChanged(root, parent, moveToTree(id, null));
}

/** @type {typeof dom.setData} */
function setData(id, text) {
  drawn.setData(id, text);
  if (!copies.has(id)) return;
  drawn.setData(copyOf(id), text);
  const parent = dom.parent(id);
  if (parent !== null && drawn.tag(parent) === "style") redrawStyle(parent);
}

/** @type {typeof dom.setAttribute} */
function setAttribute(id, name, value) {
  const root = trees.get(id) ?? null;
  drawn.setAttribute(id, name === "id" && root !== null ? MARKS.id : name, value);
  if (!copies.has(id)) return;
  drawn.setAttribute(copyOf(id), name, value);
  if (name === "slot") slots.reassign(id);
  else if (name === "name" && root !== null && drawn.tag(id) === "slot") slots.findSlots(root);
  else if (drawn.tag(id) === "link") drawSheet(id, root);
}

/** @type {(id: number) => void} */
function redrawStyle(id) {
  withdrawSheets(copyOf(id));
  drawSheet(id, trees.get(id) ?? null);
}

/**
 * Marks a subtree's elements for the style sheets, if it has changed trees, and returns whether it has a slot.
 * @type {(top: number, root: number | null) => boolean}
 */
function moveToTree(top, root) {
  if (trees.get(top) === root || !isElement(top)) return false;
  let hasSlots = false;
  for (const id of [top, ...(dom.select(top, "*") ?? [])]) {
    const tag = drawn.tag(id);
    if (root !== (trees.get(id) ?? null)) markTree(id, root);
    trees.set(id, root);
    if (tag === "style" || tag === "link") drawSheet(id, root);
    else if (tag === "slot") hasSlots = true;
    else if (isUndefined(id)) drawn.setAttribute(id, MARKS.undefined, "");
  }
  return hasSlots;
}

/** @type {(id: number, root: number | null) => void} */
function markTree(id, root) {
  drawn.setAttribute(id, MARKS.tree, root === null ? null : `${root}`);
  // A user's click finds its element by id, and every instance of a component has the same ones.
  const elementId = dom.attribute(id, "id");
  if (elementId === null) return;
  drawn.setAttribute(id, "id", root === null ? elementId : null);
  drawn.setAttribute(id, MARKS.id, root === null ? null : elementId);
}

watchers.flatTree = {
  /** @type {(id: number) => void} */
  markDefined(id) {
    if (trees.has(id)) drawn.setAttribute(id, MARKS.undefined, null);
  },
  /** @type {(ids: number[]) => number[]} The parser attaches nodes to the flat tree alone. Returns those that are new. */
  takeIn(ids) {
    const fresh = ids.filter((id) => !copies.has(id));
    const parents = /** @type {number[]} */ (fresh.map((id) => drawn.parent(id)));
    for (const id of fresh) drawn.detach(id);
    fresh.forEach((id, index) => insert(parents[index], id, null));
    return fresh;
  },
};

Object.assign(dom, { detach, insert, setAttribute, setData });
copyOf(dom.root);
for (const id of dom.children(dom.root)) moveToTree(id, null);

module.exports = { attachRoot, shadowRootOf };
