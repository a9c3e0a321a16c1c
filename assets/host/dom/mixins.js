// The methods that several kinds of node share.
const host = require("host");
const { attributeSelector, domError, words } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { TEXT, FRAGMENT, idOf, isDocument, isElement, isNode, wrap } = require("dom/registry");
const { selectAll } = require("dom/selectors");

const { dom } = host;
const CHILDREN = Symbol("children");

/** https://dom.spec.whatwg.org/#interface-parentnode */
const ParentNode = {
  get children() {
    if (!this[CHILDREN]) {
      const id = idOf(this);
      Object.defineProperty(this, CHILDREN, { value: liveCollection(() => dom.childElements(id), id) });
    }
    return this[CHILDREN];
  },
  get childElementCount() {
    return dom.childElements(idOf(this)).length;
  },
  get firstElementChild() {
    return elementFrom(dom.firstChild(idOf(this)), dom.next);
  },
  get lastElementChild() {
    return elementFrom(dom.lastChild(idOf(this)), dom.previous);
  },
  append(...nodes) {
    mutations.splice(idOf(this), takeAll("append", idOf(this), nodes), null);
  },
  prepend(...nodes) {
    const added = takeAll("prepend", idOf(this), nodes);
    mutations.splice(idOf(this), added, dom.firstChild(idOf(this)));
  },
  replaceChildren(...nodes) {
    mutations.replaceAll(idOf(this), takeAll("replaceChildren", idOf(this), nodes));
  },
  querySelector(selector) {
    return firstOrNotice(select("querySelector", idOf(this), `${selector}`), `${selector}`);
  },
  querySelectorAll(selector) {
    return require("dom/collections").staticNodeList(select("querySelectorAll", idOf(this), `${selector}`));
  },
};

/** https://dom.spec.whatwg.org/#interface-childnode, with the element siblings. */
const ChildNode = {
  get nextElementSibling() {
    return elementFrom(dom.next(idOf(this)), dom.next);
  },
  get previousElementSibling() {
    return elementFrom(dom.previous(idOf(this)), dom.previous);
  },
  before(...nodes) {
    const parent = dom.parent(idOf(this));
    if (parent === null) return;
    const previous = siblingOutside(nodes, this, dom.previous);
    const added = takeAll("before", parent, nodes);
    mutations.splice(parent, added, previous === null ? dom.firstChild(parent) : dom.next(previous));
  },
  after(...nodes) {
    const parent = dom.parent(idOf(this));
    if (parent === null) return;
    const next = siblingOutside(nodes, this, dom.next);
    mutations.splice(parent, takeAll("after", parent, nodes), next);
  },
  replaceWith(...nodes) {
    const parent = dom.parent(idOf(this));
    if (parent === null) return;
    mutations.prepareRemoval(idOf(this), "Element.replaceWith");
    const next = siblingOutside(nodes, this, dom.next);
    const added = takeAll("replaceWith", parent, nodes);
    mutations.splice(parent, added, next, nodes.includes(this) ? [] : [idOf(this)]);
  },
  remove() {
    mutations.remove(idOf(this), "Element.remove");
  },
};

/** What Document and Element share. */
const FindsElements = {
  getElementsByTagName(tag) {
    return liveSelection(idOf(this), /^(\*|[\w-]+)$/.test(tag) ? `${tag}` : null);
  },
  getElementsByClassName(names) {
    const selectors = words(`${names}`).map((name) => attributeSelector("class", name, "~="));
    return liveSelection(idOf(this), selectors.join(""));
  },
};

/** What Document and DocumentFragment share. */
const FindsById = {
  getElementById(elementId) {
    const found = elementId === "" ? [] : dom.select(idOf(this), attributeSelector("id", `${elementId}`));
    return firstOrNotice(found ?? [], `#${elementId}`);
  },
};

function liveCollection(findIds, parent) {
  return require("dom/collections").liveCollection(findIds, parent);
}

/** The live collection of the descendants that match; empty without a selector. */
function liveSelection(id, selector) {
  return liveCollection(() => (selector && dom.select(id, selector)) || []);
}

function elementFrom(id, step) {
  while (id !== null && !isElement(id)) id = step(id);
  return wrap(id);
}

/** The nearest sibling that is not about to be moved. */
function siblingOutside(moving, node, step) {
  let id = step(idOf(node));
  while (id !== null && moving.includes(wrap(id))) id = step(id);
  return id;
}

function operationOn(id, method) {
  return `${isDocument(id) ? "Document" : dom.type(id) === FRAGMENT ? "DocumentFragment" : "Element"}.${method}`;
}

/** Turns nodes and strings into the ids of detached nodes that `parent` can take. */
function takeAll(method, parent, nodes) {
  const ids = nodes.map((node) => (isNode(node) ? idOf(node) : dom.create(TEXT, `${node}`)));
  const operation = operationOn(parent, method);
  for (const id of ids) mutations.checkInsertion(operation, parent, id);
  if (ids.length === 1) return mutations.take(ids[0]);
  // A node that is listed twice ends up in its last place.
  return [...new Set(ids.flatMap(mutations.take).reverse())].reverse();
}

function select(method, id, selector) {
  const found = selectAll(id, selector);
  if (!found) throw invalidSelector(operationOn(id, method), selector);
  return found;
}

function invalidSelector(operation, selector) {
  const reason = selector === "" ? "The provided selector is empty." : `'${selector}' is not a valid selector.`;
  return domError("SyntaxError", operation, reason);
}

function firstOrNotice(ids, selector) {
  if (ids.length === 0) host.notice("missing-element", selector);
  return wrap(ids[0]);
}

module.exports = { ChildNode, FindsById, FindsElements, ParentNode, invalidSelector, liveSelection };
