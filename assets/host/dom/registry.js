// Pairs the ids of the tree's nodes with the objects that programs see, which are made on first use.
const { dom } = require("host");
const { EventTarget } = require("web/events");

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const DOCTYPE = 10;
const FRAGMENT = 11;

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
  /** `(click) => ((canceled: boolean) => void) | null`: a click is on its way to it or to a descendant. */
  activation: Symbol("activation"),
  /** `()`: its form was reset. */
  reset: Symbol("reset"),
};

const nodesById = new Map();
const classesByTag = new Map();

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
function findUpward(id, test) {
  while (id !== null && !test(id)) id = dom.parent(id);
  return id;
}

const contains = (ancestor, id) => findUpward(id, (each) => each === ancestor) !== null;
const isConnected = (id) => contains(dom.root, id);
const rootOf = (id) => findUpward(id, (each) => dom.parent(each) === null);

/** Like `dom.select`, but `id` itself may match too. */
function selectInclusive(id, selector) {
  if (!isElement(id)) return dom.select(id, selector);
  return (dom.matches(id, selector) ? [id] : []).concat(dom.select(id, selector));
}

module.exports = {
  ELEMENT,
  TEXT,
  COMMENT,
  DOCUMENT,
  DOCTYPE,
  FRAGMENT,
  INTERNAL,
  TreeNode,
  contains,
  findUpward,
  idOf,
  isConnected,
  isElement,
  isNode,
  rootOf,
  selectInclusive,
  steps,
  tagOf,
  wrap,
  wrapperIfAny,
};
