// Pairs the ids of the tree's nodes with the objects that programs see, which are made on first use.
const { dom } = require("host");
const { EventTarget } = require("web/events");

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const DOCTYPE = 10;
const FRAGMENT = 11;

/** The owner of every template's content. */
const TEMPLATES = -1;
const RESERVED_NAME = /^(annotation-xml|color-profile|font-face(-format|-name|-src|-uri)?|missing-glyph)$/;

/** The first argument of a node's constructor, which programs lack. */
const INTERNAL = Symbol("internal");

/** Methods by which the library tells an element what has happened to it. */
const steps = {
  /** `()`: its object was made. */
  wrapped: Symbol("wrapped"),
  /** `()`: the fields that the window shows of it may have changed. */
  show: Symbol("show"),
  /** `(name, value, oldValue)` */
  attributeChanged: Symbol("attributeChanged"),
  /** `(copy)`: it was cloned, and may hand on its state. */
  cloned: Symbol("cloned"),
  /** `()`: it has moved to another document. */
  adopted: Symbol("adopted"),
  /** `(click) => ((canceled: boolean) => void) | null`: a click is on its way to it or to a descendant. */
  activation: Symbol("activation"),
  /** `()`: its form was reset. */
  reset: Symbol("reset"),
};

const nodesById = new Map();
const classesByTag = new Map();
const hostsByRoot = new Map();
const rootsByHost = new Map();
/** The definition of each custom element that has been constructed. */
const customized = new Map();
/** By its root, the document of each tree that is not the page's own. `DOMParser`'s documents own themselves. */
const owners = new Map();

/** The primitives of the tree as it is drawn. Once there is a shadow root, those of `dom` answer for the program's. */
const drawn = Object.create(null, Object.getOwnPropertyDescriptors(dom));

/** @type {(node: object) => number} */
let idOf;
/** @type {(value: unknown) => boolean} */
let isNode;

/** The part of Node that ties it to the tree. */
class TreeNode extends EventTarget {
  #id;

  static {
    idOf = (node) => {
      try {
        return node.#id;
      } catch {
        // Arguments are checked before they get here, so this is a method's `this`.
        throw new TypeError("Illegal invocation");
      }
    };
    isNode = (value) => Object(value) === value && #id in value;
  }

  constructor(token, id) {
    super();
    if (token !== INTERNAL) throw new TypeError(`Failed to construct '${new.target.name}': Illegal constructor`);
    this.#id = id;
    nodesById.set(id, this);
  }
}

/** @param {number | null | undefined} id */
function wrap(id) {
  if (id === null || id === undefined) return null;
  const known = nodesById.get(id);
  if (known) return known;
  if (id === dom.root) return require("dom/document").document;
  const node = new (classOf(id))(INTERNAL, id);
  node[steps.wrapped]?.();
  return node;
}

function classOf(id) {
  const type = dom.type(id);
  if (type !== ELEMENT) return require("dom/other-nodes").classesByType[type];
  const tag = dom.tag(id);
  if (!classesByTag.has(tag)) classesByTag.set(tag, require("dom/tags").classForTag(tag));
  return classesByTag.get(tag);
}

/** The node's object, if anything has asked for it yet. */
const wrapperIfAny = (id) => nodesById.get(id);
const isElement = (id) => dom.type(id) === ELEMENT;
/** The tag, or null if `id` is no element. */
const tagOf = (id) => (id !== null && isElement(id) ? dom.tag(id) : null);

/** The nearest of a node and its ancestors that passes `test`, or null. */
function findUpward(id, test, parentOf = dom.parent) {
  while (id !== null && !test(id)) id = parentOf(id);
  return id;
}

/** The same among the boxes that it is drawn in: slots and hosts count. */
const findAround = (id, test) => findUpward(id, test, drawn.parent);
const parentOrHost = (id) => dom.parent(id) ?? hostsByRoot.get(id) ?? null;

/** The root of a node's tree, or of its outermost host's. */
function outermostRoot(id) {
  for (let above = id; above !== undefined; above = dom.parent(id) ?? hostsByRoot.get(id)) id = above;
  return id;
}

const contains = (ancestor, id) => findUpward(id, (each) => each === ancestor) !== null;
const surrounds = (ancestor, id) => findAround(id, (each) => each === ancestor) !== null;
const shadowIncludingContains = (ancestor, id) => findUpward(id, (each) => each === ancestor, parentOrHost) !== null;
/** Whether it is in the page. */
const isConnected = (id) => outermostRoot(id) === dom.root;
const isDocument = (id) => id === dom.root || owners.get(id) === id;
const ownerOf = (id) => (owners.size === 0 ? dom.root : (owners.get(outermostRoot(id)) ?? dom.root));
const documentFor = (owner) => wrap(owner === TEMPLATES ? dom.root : owner);
const isCustomName = (name) => name.includes("-") && /^[a-z][^\sA-Z/>]*$/.test(name) && !RESERVED_NAME.test(name);
const isUndefined = (id) => !customized.has(id) && (isCustomName(dom.tag(id)) || dom.attribute(id, "is") !== null);
const rootOf = (id) => findUpward(id, (each) => dom.parent(each) === null);

/** Like `dom.select`, but `id` itself may match too. */
function selectInclusive(id, selector) {
  if (!isElement(id)) return dom.select(id, selector);
  return (dom.matches(id, selector) ? [id] : []).concat(dom.select(id, selector));
}

/** The elements of a subtree in order, each followed by those of its shadow tree. */
function shadowIncludingElements(root) {
  const ids = selectInclusive(root, "*");
  if (rootsByHost.size === 0) return ids;
  return ids.flatMap((id) => (rootsByHost.has(id) ? [id, ...shadowIncludingElements(rootsByHost.get(id))] : id));
}

/** What the document may see of a node: itself, or its outermost host. */
function seenFromPage(id) {
  return id === null || hostsByRoot.size === 0 ? id : require("dom/shadow/retargeting").retarget(id, dom.root);
}

module.exports = {
  ELEMENT,
  TEXT,
  COMMENT,
  DOCUMENT,
  DOCTYPE,
  FRAGMENT,
  INTERNAL,
  TEMPLATES,
  TreeNode,
  classOf,
  contains,
  customized,
  documentFor,
  drawn,
  findAround,
  findUpward,
  hostsByRoot,
  idOf,
  isConnected,
  isCustomName,
  isDocument,
  isElement,
  isNode,
  isUndefined,
  outermostRoot,
  ownerOf,
  owners,
  rootOf,
  rootsByHost,
  seenFromPage,
  selectInclusive,
  shadowIncludingContains,
  shadowIncludingElements,
  steps,
  surrounds,
  tagOf,
  wrap,
  wrapperIfAny,
};
