// Constructs custom elements, and runs their callbacks as the DOM call that caused them ends.
// https://html.spec.whatwg.org/#custom-element-reactions
const host = require("host");
const { HTMLElement } = require("dom/html-element");
const { domError, typeError } = require("dom/interfaces");
const { watchers } = require("dom/mutations");
const registry = require("dom/registry");

require("dom/owners");
require("dom/parsed-nodes");

const { dom } = host;
const { ELEMENT, customized, idOf, isDocument, outermostRoot, shadowIncludingElements, steps, wrap } = registry;
const CREATE = "Document.createElement";

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} tag The same as the name, unless it customises a built-in element.
 * @property {new () => object} Class
 * @property {Record<string, Function | undefined>} callbacks
 * @property {Set<string>} observed
 * @property {(number | null)[]} upgrading The elements that `super()` is to return, each null once it has.
 */

/** @type {Map<string, Definition>} */
const definitionsByName = new Map();
/** @type {Map<Function, Definition>} */
const definitionsByClass = new Map();
/** @type {Set<number>} An element gets one try at an upgrade. */
const tried = new Set();
/** @type {Map<number, (() => void)[]>} By element. */
const queues = new Map();
/** @type {number[]} The elements that the present DOM call has given something to do. */
let due = [];

/** @type {(id: number, reaction: () => void) => void} */
function enqueue(id, reaction) {
  if (!queues.get(id)?.push(reaction)) queues.set(id, [reaction]);
  due.push(id);
}

/** A callback that changes its own element works off the rest of that element's queue, so the order is kept. */
function run() {
  const ids = due;
  due = [];
  for (const id of ids) {
    for (let reaction; (reaction = queues.get(id)?.shift()); ) reaction();
    queues.delete(id);
  }
}

/** @type {(id: number, definition: Definition | undefined, name: string, args?: unknown[]) => void} */
function queueCallback(id, definition, name, args = []) {
  const callback = definition?.callbacks[name];
  if (callback) enqueue(id, () => host.call(callback, wrap(id), args));
}

/** @type {(id: number, definition: Definition | undefined, name: string, old: string | null, value: string | null) => void} */
function queueAttribute(id, definition, name, old, value) {
  if (definition?.observed.has(name)) queueCallback(id, definition, "attributeChangedCallback", [name, old, value, null]);
}

/** @type {(id: number) => Definition | undefined} */
function definitionFor(id) {
  const tag = dom.tag(id);
  const definition = definitionsByName.get(tag) ?? definitionsByName.get(dom.attribute(id, "is") ?? "");
  return definition?.tag === tag ? definition : undefined;
}

/** @type {(id: number, only?: Definition) => void} */
function queueUpgrade(id, only) {
  const definition = definitionFor(id);
  if (definition && definition === (only ?? definition)) enqueue(id, () => upgrade(id, definition));
}

/** @type {(root: number, only?: Definition) => void} */
function queueUpgrades(root, only) {
  for (const id of shadowIncludingElements(root)) queueUpgrade(id, only);
}

/** @type {(id: number, definition: Definition) => void} https://html.spec.whatwg.org/#concept-upgrade-an-element */
function upgrade(id, definition) {
  if (tried.has(id)) return;
  const outer = due;
  due = [];
  for (const name of dom.attributeNames(id)) queueAttribute(id, definition, name, null, dom.attribute(id, name));
  if (isDocument(outermostRoot(id))) queueCallback(id, definition, "connectedCallback");
  // These follow in the element's own queue, which is being worked off.
  due = outer;
  if (!constructOver(id, definition)) queues.delete(id);
}

/**
 * Runs the constructor on an element that exists, and reports what it throws.
 * @type {(id: number, definition: Definition, check?: (element: object) => void) => boolean}
 */
function constructOver(id, definition, check) {
  tried.add(id);
  definition.upgrading.push(id);
  const build = () => {
    const element = new definition.Class();
    if (element !== wrap(id)) {
      throw new TypeError("custom element constructors must call super() first and must not return a different object");
    }
    check?.(element);
    customized.set(id, definition);
    watchers.flatTree?.markDefined(id);
  };
  host.call(build, undefined, []);
  definition.upgrading.pop();
  return customized.has(id);
}

/** @type {(Class: Function) => object} What `super()` does: https://html.spec.whatwg.org/#html-element-constructors */
function construct(Class) {
  const definition = definitionsByClass.get(Class);
  if (!definition) {
    const builtIn = /^HTML\w+Element$/.test(Class.name) ? Class.name : "HTMLElement";
    throw new TypeError(`Failed to construct '${builtIn}': Illegal constructor`);
  }
  const { upgrading } = definition;
  let id = upgrading.at(-1);
  if (id === null) throw new TypeError("Failed to construct 'HTMLElement': This instance is already constructed");
  if (id === undefined) {
    id = createPlain(definition);
    tried.add(id);
    customized.set(id, definition);
  } else {
    upgrading[upgrading.length - 1] = null;
  }
  return Object.setPrototypeOf(wrap(id), Class.prototype);
}

/** @type {(definition: Definition) => number} */
function createPlain({ name, tag }) {
  const id = dom.create(ELEMENT, tag);
  if (tag !== name) dom.setAttribute(id, "is", name);
  return id;
}

/** @type {(element: object) => void} */
function checkIsBare(element) {
  if (!(element instanceof HTMLElement)) throw typeError(CREATE, "The result must implement HTMLElement interface");
  const id = idOf(element);
  const extra = dom.attributeNames(id).length > 0 ? "attributes" : dom.firstChild(id) !== null && "children";
  if (extra) throw domError("NotSupportedError", CREATE, `The result must not have ${extra}`);
}

/** @type {(id: number) => number} The element that `createElement` gives in place of this plain one. */
function created(id) {
  const definition = definitionFor(id);
  if (!definition) return id;
  if (definition.tag !== definition.name) {
    queueUpgrade(id);
    run();
    return id;
  }
  const build = () => {
    const element = new definition.Class();
    checkIsBare(element);
    id = idOf(element);
  };
  host.call(build, undefined, []);
  tried.add(id);
  return id;
}

/** @type {(id: number) => void} Takes a detached, childless element through the parser's steps: it gets its attributes late. */
function constructParsed(id) {
  const definition = definitionFor(id);
  if (!definition) return;
  const attributes = dom.attributeNames(id).map((name) => ({ name, value: dom.attribute(id, name) }));
  const strip = () => dom.attributeNames(id).forEach((name) => dom.setAttribute(id, name, null));
  strip();
  // The parser lets waiting microtasks run first.
  host.call(() => {}, undefined, []);
  const plain = Object.getPrototypeOf(wrap(id));
  if (!constructOver(id, definition, definition.tag === definition.name ? checkIsBare : undefined)) {
    Object.setPrototypeOf(wrap(id), plain);
    strip();
    for (const child of dom.children(id)) dom.detach(child);
  }
  for (const { name, value } of attributes) {
    dom.setAttribute(id, name, value);
    wrap(id)[steps.attributeChanged](name, value, null);
    queueAttribute(id, customized.get(id), name, null, value);
  }
  run();
}

/** @type {(parent: number, added: number[], removed: number[]) => void} */
function spliced(parent, added, removed) {
  const root = outermostRoot(parent);
  if (!isDocument(root)) return;
  for (const id of removed.flatMap(shadowIncludingElements)) queueCallback(id, customized.get(id), "disconnectedCallback");
  for (const id of added.flatMap(shadowIncludingElements)) {
    if (customized.has(id)) queueCallback(id, customized.get(id), "connectedCallback");
    else if (root === dom.root) queueUpgrade(id);
  }
}

watchers.reactions = {
  /** @type {(id: number, from: object, to: object) => void} */
  adopted: (id, from, to) => queueCallback(id, customized.get(id), "adoptedCallback", [from, to]),
  /** @type {(id: number, name: string, old: string | null, value: string | null) => void} */
  attributeChanged(id, name, old, value) {
    queueAttribute(id, customized.get(id), name, old, value);
    run();
  },
  /** @type {(root: number) => boolean} */
  holdsDefined: (root) => shadowIncludingElements(root).some(definitionFor),
  constructParsed,
  created,
  queueUpgrades,
  run,
  spliced,
};

module.exports = { construct, definitionsByClass, definitionsByName, queueUpgrades, run };
