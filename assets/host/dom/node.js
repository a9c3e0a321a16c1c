// https://dom.spec.whatwg.org/#interface-node
const { dom } = require("host");
const { EventTarget, pageMethods } = require("web/events");
const { domError, inspectCustom, textOrEmpty, typeError } = require("dom/interfaces");
const mutations = require("dom/mutations");
const registry = require("dom/registry");

const { ELEMENT, TEXT, COMMENT, DOCUMENT, DOCTYPE, FRAGMENT, idOf, isNode, steps, wrap } = registry;

const NAMES_BY_TYPE = {
  [TEXT]: "#text",
  [COMMENT]: "#comment",
  [DOCUMENT]: "#document",
  [DOCTYPE]: "html",
  [FRAGMENT]: "#document-fragment",
};

const CONSTANTS = {
  ELEMENT_NODE: ELEMENT,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: TEXT,
  COMMENT_NODE: COMMENT,
  DOCUMENT_NODE: DOCUMENT,
  DOCUMENT_TYPE_NODE: DOCTYPE,
  DOCUMENT_FRAGMENT_NODE: FRAGMENT,
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
};

class Node extends registry.TreeNode {
  #childNodes;

  get nodeType() {
    return dom.type(idOf(this));
  }
  get nodeName() {
    return NAMES_BY_TYPE[dom.type(idOf(this))] ?? dom.tag(idOf(this)).toUpperCase();
  }
  get nodeValue() {
    return hasData(idOf(this)) ? dom.data(idOf(this)) : null;
  }
  set nodeValue(value) {
    if (hasData(idOf(this))) mutations.setData(idOf(this), textOrEmpty(value ?? null));
  }
  get textContent() {
    const id = idOf(this);
    return hasTextChildren(id) ? dom.text(id) : hasData(id) ? dom.data(id) : null;
  }
  set textContent(value) {
    const id = idOf(this);
    if (hasTextChildren(id)) mutations.replaceWithText(id, `${value ?? ""}`);
    else this.nodeValue = value;
  }

  get ownerDocument() {
    return registry.isDocument(idOf(this)) ? null : registry.documentFor(registry.ownerOf(idOf(this)));
  }
  get isConnected() {
    return registry.isDocument(registry.outermostRoot(idOf(this)));
  }
  get parentNode() {
    return wrap(dom.parent(idOf(this)));
  }
  get parentElement() {
    const parent = dom.parent(idOf(this));
    return registry.tagOf(parent) === null ? null : wrap(parent);
  }
  get firstChild() {
    return wrap(dom.firstChild(idOf(this)));
  }
  get lastChild() {
    return wrap(dom.lastChild(idOf(this)));
  }
  get nextSibling() {
    return wrap(dom.next(idOf(this)));
  }
  get previousSibling() {
    return wrap(dom.previous(idOf(this)));
  }
  get childNodes() {
    return (this.#childNodes ??= require("dom/collections").liveNodeList(() => dom.children(idOf(this)), idOf(this)));
  }

  hasChildNodes() {
    return dom.firstChild(idOf(this)) !== null;
  }
  getRootNode(options = undefined) {
    return wrap(options?.composed ? registry.outermostRoot(idOf(this)) : registry.rootOf(idOf(this)));
  }
  contains(other) {
    if (other === null || other === undefined) return false;
    return registry.contains(idOf(this), nodeArgument("Node.contains", other));
  }
  isSameNode(other) {
    return this === other;
  }
  isEqualNode(other) {
    return isNode(other) && areEqual(idOf(this), idOf(other));
  }
  compareDocumentPosition(other) {
    return comparePosition(idOf(this), nodeArgument("Node.compareDocumentPosition", other));
  }

  appendChild(node) {
    const id = nodeArgument("Node.appendChild", node);
    mutations.checkInsertion("Node.appendChild", idOf(this), id);
    mutations.splice(idOf(this), mutations.take(id), null);
    return node;
  }

  insertBefore(node, child) {
    const operation = "Node.insertBefore";
    if (arguments.length < 2) throw typeError(operation, `2 arguments required, but only ${arguments.length} present.`);
    const id = nodeArgument(operation, node);
    let before = child === null || child === undefined ? null : nodeArgument(operation, child, 2);
    mutations.checkInsertion(operation, idOf(this), id);
    if (before !== null) checkChild(operation, this, before, "before which the new node is to be inserted");
    if (before === id) before = dom.next(id);
    mutations.splice(idOf(this), mutations.take(id), before);
    return node;
  }

  replaceChild(node, child) {
    const operation = "Node.replaceChild";
    const id = nodeArgument(operation, node);
    const replaced = nodeArgument(operation, child, 2);
    mutations.checkInsertion(operation, idOf(this), id);
    checkChild(operation, this, replaced, "to be replaced");
    if (id !== replaced) mutations.replace(replaced, mutations.take(id));
    return child;
  }

  removeChild(child) {
    const id = nodeArgument("Node.removeChild", child);
    checkChild("Node.removeChild", this, id, "to be removed");
    mutations.remove(id);
    return child;
  }

  cloneNode(deep = false) {
    return cloneFor(idOf(this), idOf(this), deep);
  }

  normalize() {
    normalize(idOf(this));
  }

  get [Symbol.toStringTag]() {
    return isNode(this) && registry.customized.has(idOf(this)) ? registry.classOf(idOf(this)).name : this.constructor.name;
  }
  [inspectCustom]() {
    return isNode(this) ? describe(idOf(this)) : `${this.constructor.name} {}`;
  }
  [pageMethods.parent]() {
    return wrap(dom.parent(idOf(this)));
  }
  [pageMethods.label]() {
    return labelOf(idOf(this));
  }
  [pageMethods.activate](click) {
    if (!(click instanceof require("dom/ui-events").MouseEvent)) return null;
    if (!click.bubbles) return this[steps.activation]?.(click);
    const id = registry.findAround(idOf(this), (each) => wrap(each)[steps.activation]);
    return wrap(id)?.[steps.activation](click);
  }
}

// Programs see Node directly below EventTarget.
Object.setPrototypeOf(Node.prototype, EventTarget.prototype);
Object.assign(Node, CONSTANTS);
Object.assign(Node.prototype, CONSTANTS);

function hasData(id) {
  const type = dom.type(id);
  return type === TEXT || type === COMMENT;
}

function hasTextChildren(id) {
  const type = dom.type(id);
  return type === ELEMENT || type === FRAGMENT;
}

/** The id of an argument that must be a node. */
function nodeArgument(operation, value, position = 1) {
  if (!isNode(value)) throw typeError(operation, `parameter ${position} is not of type 'Node'.`);
  return idOf(value);
}

function checkChild(operation, parent, id, role) {
  if (dom.parent(id) === idOf(parent)) return;
  throw domError("NotFoundError", operation, `The node ${role} is not a child of this node.`);
}

/** A copy of `id` that belongs to the same document as `context`. */
function cloneFor(context, id, deep) {
  const copy = clone(id, deep);
  mutations.watchers.owners?.made(copy, context);
  if (hasTextChildren(copy)) require("dom/page").wakeElements(copy);
  mutations.watchers.reactions?.run();
  return wrap(copy);
}

function clone(id, deep) {
  const type = dom.type(id);
  if (type === DOCUMENT || type === DOCTYPE) require("host").unsupported("Document.cloneNode");
  const copy = dom.create(type, type === ELEMENT ? dom.tag(id) : type === FRAGMENT ? "" : dom.data(id));
  if (type === ELEMENT) {
    for (const name of dom.attributeNames(id)) dom.setAttribute(copy, name, dom.attribute(id, name));
  }
  if (deep) for (const child of dom.children(id)) dom.insert(copy, clone(child, true), null);
  const original = registry.tagOf(id) === "template" ? wrap(id) : registry.wrapperIfAny(id);
  original?.[steps.cloned]?.(wrap(copy), deep);
  return copy;
}

function normalize(parent) {
  for (const id of dom.children(parent)) {
    if (dom.type(id) !== TEXT) {
      normalize(id);
      continue;
    }
    const previous = dom.previous(id);
    const followsText = previous !== null && dom.type(previous) === TEXT;
    if (followsText) mutations.setData(previous, dom.data(previous) + dom.data(id));
    if (followsText || dom.data(id) === "") mutations.remove(id);
  }
}

function areEqual(a, b) {
  if (dom.type(a) !== dom.type(b) || registry.tagOf(a) !== registry.tagOf(b)) return false;
  if (hasData(a)) return dom.data(a) === dom.data(b);
  if (registry.isElement(a)) {
    const names = [...dom.attributeNames(a), ...dom.attributeNames(b)];
    if (names.some((name) => dom.attribute(a, name) !== dom.attribute(b, name))) return false;
  }
  const [ours, theirs] = [dom.children(a), dom.children(b)];
  return ours.length === theirs.length && ours.every((child, i) => areEqual(child, theirs[i]));
}

/** Where `other` lies, seen from `id`. */
function comparePosition(id, other) {
  const position = (...names) => names.reduce((sum, name) => sum + CONSTANTS[`DOCUMENT_POSITION_${name}`], 0);
  if (id === other) return 0;
  if (registry.contains(other, id)) return position("CONTAINS", "PRECEDING");
  if (registry.contains(id, other)) return position("CONTAINED_BY", "FOLLOWING");
  const common = registry.findUpward(id, (each) => registry.contains(each, other));
  if (common === null)
    return position("DISCONNECTED", "IMPLEMENTATION_SPECIFIC", other < id ? "PRECEDING" : "FOLLOWING");
  const branchOf = (leaf) =>
    dom.children(common).indexOf(registry.findUpward(leaf, (each) => dom.parent(each) === common));
  return position(branchOf(other) < branchOf(id) ? "PRECEDING" : "FOLLOWING");
}

/** How the console prints a node: an element as its start tag. */
function describe(id) {
  if (hasData(id)) return `${NAMES_BY_TYPE[dom.type(id)]} ${JSON.stringify(dom.data(id))}`;
  if (!registry.isElement(id)) return NAMES_BY_TYPE[dom.type(id)];
  const attributes = dom.attributeNames(id).map((name) => ` ${name}="${dom.attribute(id, name)}"`);
  return `<${dom.tag(id)}${attributes.join("")}>`;
}

/** How a card names a node: `button#buy`, `li.done` or `document`. */
function labelOf(id) {
  if (id === dom.root) return "document";
  if (!registry.isElement(id)) return NAMES_BY_TYPE[dom.type(id)];
  const elementId = dom.attribute(id, "id");
  const firstClass = dom.attribute(id, "class")?.trim().split(" ")[0];
  return dom.tag(id) + (elementId ? `#${elementId}` : firstClass ? `.${firstClass}` : "");
}

module.exports = { Node, cloneFor, labelOf, nodeArgument };
