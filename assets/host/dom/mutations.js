// Every change to the tree passes through here, on ids, so that observers hear of it.
// https://dom.spec.whatwg.org/#mutation-algorithms
const { dom } = require("host");
const { domError } = require("dom/interfaces");
const registry = require("dom/registry");

const { ELEMENT, TEXT, DOCUMENT, FRAGMENT, isElement, rootsByHost, shadowIncludingContains, steps, wrapperIfAny } = registry;

const LONG_TEXT = 1000;

/** Set by the modules that need them, so that other programs pay nothing. */
const watchers = {
  /** @type {((change: object) => void) | null} Queues mutation records. */
  record: null,
  /** @type {(() => void) | null} Starts scripts and style sheets that have entered the page. */
  inserted: null,
  /** @type {((id: number) => void) | null} Takes the focus from a subtree that is about to go, which runs listeners. */
  removing: null,
  /** @type {((id: number) => void) | null} Checks that the focused element can still hold the focus. */
  attributeChanged: null,
  /**
   * Keeps a list's selection. What it returns runs after the change.
   * @type {((parent: number, added: number[], isAppend: boolean) => (() => void) | null) | null}
   */
  splicing: null,
  /** @type {object | null} Follows nodes between documents: `dom/owners`. */
  owners: null,
  /** @type {object | null} Calls custom elements back: `dom/reactions`. */
  reactions: null,
  /** @type {object | null} Draws shadow trees: `dom/shadow/flat-tree`. */
  flatTree: null,
};

/**
 * Throws if `id` may not become a child of `parent`.
 * @param {string} operation For the message, such as `"Node.appendChild"`.
 */
function checkInsertion(operation, parent, id) {
  const reason = whyNotInsertable(parent, id);
  if (reason) throw domError("HierarchyRequestError", operation, reason);
}

function whyNotInsertable(parent, id) {
  const parentType = dom.type(parent);
  if (parentType === DOCUMENT) {
    if (dom.type(id) === TEXT) return "Nodes of type '#text' may not be inserted inside nodes of type '#document'.";
    if (isElement(id) && dom.children(parent).some(isElement)) return "Only one element on document allowed.";
  } else if (parentType !== ELEMENT && parentType !== FRAGMENT) {
    return "This node type does not support this method.";
  }
  const mayBeAncestor = id === parent || dom.firstChild(id) !== null || rootsByHost.has(id);
  return mayBeAncestor && shadowIncludingContains(id, parent) ? "The new child element contains the parent." : null;
}

/** Takes a node from its place, or a fragment's children from the fragment, and returns their ids. */
function take(id) {
  if (dom.type(id) !== FRAGMENT) {
    remove(id, "Node.removeChild", true);
    return [id];
  }
  const children = dom.children(id);
  replaceAll(id, [], true);
  return children;
}

/**
 * Inserts detached nodes, and removes the adjacent `removed` ones, as one change.
 * @param {number} parent
 * @param {number[]} added
 * @param {number | null} before
 * @param {number[]} [removed]
 * @param {boolean} [isMove] The removed nodes are on their way elsewhere, and custom elements hear of it only there.
 */
function splice(parent, added, before, removed = [], isMove = false) {
  // Taking the added nodes from their old place may have run a `blur` listener.
  if (before !== null && dom.parent(before) !== parent) {
    const reason = "The node before which the new node is to be inserted is not a child of this node.";
    throw domError("NotFoundError", "Node.insertBefore", reason);
  }
  const finish = watchers.splicing?.(parent, added, before === null && removed.length === 0);
  for (let i = 0; i < removed.length; i++) dom.detach(removed[i]);
  const previous = watchers.record && (before === null ? dom.lastChild(parent) : dom.previous(before));
  for (let i = 0; i < added.length; i++) dom.insert(parent, added[i], before);
  if (watchers.record && added.length + removed.length > 0) {
    watchers.record({ type: "childList", target: parent, added, removed, previous, next: before });
  }
  watchers.owners?.spliced(parent, added, removed);
  watchers.reactions?.spliced(parent, added, removed);
  finish?.();
  watchers.inserted?.();
  if (!isMove) watchers.reactions?.run();
}

/** @param {string} [operation] For the message, if a `blur` listener gets there first. */
function remove(id, operation = "Node.removeChild", isMove = false) {
  const parent = dom.parent(id);
  if (parent === null) return;
  prepareRemoval(id, operation);
  splice(parent, [], dom.next(id), [id], isMove);
}

/** Chromium fires `blur` while the node is still in place, and fails if a listener moves it. */
function prepareRemoval(id, operation) {
  if (!watchers.removing) return;
  const parent = dom.parent(id);
  watchers.removing(id);
  if (dom.parent(id) === parent) return;
  const reason =
    "The node to be removed is no longer a child of this node. Perhaps it was moved in a 'blur' event handler?";
  throw domError("NotFoundError", operation, reason);
}

/** Puts detached nodes in the place of `id`. */
function replace(id, added) {
  prepareRemoval(id, "Node.replaceChild");
  splice(dom.parent(id), added, dom.next(id), [id]);
}

function replaceAll(parent, added, isMove = false) {
  if (watchers.removing) for (const child of dom.children(parent)) watchers.removing?.(child);
  splice(parent, added, null, dom.children(parent), isMove);
}

function replaceWithText(parent, text) {
  const old = dom.firstChild(parent);
  replaceAll(parent, text === "" ? [] : [dom.create(TEXT, text)]);
  // Nodes are never freed, so `textContent += …` would keep each of its texts.
  const isOutOfReach = old !== null && text.length > LONG_TEXT && !watchers.record && !wrapperIfAny(old);
  if (isOutOfReach && dom.type(old) === TEXT) dom.setData(old, "");
}

function setData(id, text) {
  watchers.record?.({ type: "characterData", target: id, oldValue: dom.data(id) });
  dom.setData(id, text);
}

/** @param {string | null} value Null removes the attribute. */
function setAttribute(id, name, value) {
  const oldValue = dom.attribute(id, name);
  if (oldValue === null && value === null) return;
  watchers.record?.({ type: "attributes", target: id, attributeName: name, oldValue });
  dom.setAttribute(id, name, value);
  wrapperIfAny(id)?.[steps.attributeChanged](name, value, oldValue);
  watchers.attributeChanged?.(id);
  watchers.reactions?.attributeChanged(id, name, oldValue, value);
}

/** Parses markup into detached nodes of the same document as `context`. Their images begin to load at once. */
function parse(markup, contextTag, context) {
  // Counters write plain text through `innerHTML` in tight loops.
  if (markup !== "" && !/[<&\r]/.test(markup)) return [dom.create(TEXT, markup)];
  const ids = dom.parse(markup, contextTag);
  if (watchers.owners) for (const id of ids) watchers.owners.made(id, context);
  if (markup.includes("<style")) ids.forEach(require("dom/idle-sheets").withdrawSheets);
  if (contextTag !== "template" && /<img|<link|<details|\son[a-z]+\s*=/i.test(markup)) {
    ids.filter(isElement).forEach(require("dom/page").wakeElements);
  }
  return ids;
}

module.exports = {
  checkInsertion,
  parse,
  prepareRemoval,
  remove,
  replace,
  replaceAll,
  replaceWithText,
  setAttribute,
  setData,
  splice,
  take,
  watchers,
};
