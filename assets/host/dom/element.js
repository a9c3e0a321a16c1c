// https://dom.spec.whatwg.org/#interface-element
const host = require("host");
const { domError, include, refuse, textOrEmpty, typeError } = require("dom/interfaces");
const { defineLengths, delegate } = require("dom/lazy-members");
const { ChildNode, FindsElements, ParentNode, invalidSelector } = require("dom/mixins");
const mutations = require("dom/mutations");
const { Node } = require("dom/node");
const { reflect } = require("dom/reflection");
const { TEXT, findUpward, idOf, isElement, rootsByHost, steps, tagOf, wrap } = require("dom/registry");
const { matchesSelector } = require("dom/selectors");

const { dom } = host;

class Element extends Node {
  #classList;

  get tagName() {
    return dom.tag(idOf(this)).toUpperCase();
  }
  get localName() {
    return dom.tag(idOf(this));
  }
  get namespaceURI() {
    return "http://www.w3.org/1999/xhtml";
  }
  get shadowRoot() {
    const root = wrap(rootsByHost.get(idOf(this)));
    return root?.mode === "open" ? root : null;
  }
  get assignedSlot() {
    return require("dom/shadow/shadow-root").members.assignedSlot(idOf(this));
  }
  get classList() {
    return (this.#classList ??= require("dom/token-list").classListOf(idOf(this)));
  }
  set classList(text) {
    this.className = text;
  }

  get attributes() {
    return require("dom/attribute-views").attributesOf(idOf(this));
  }
  getAttributeNames() {
    return dom.attributeNames(idOf(this));
  }
  getAttribute(name) {
    return dom.attribute(idOf(this), `${name}`.toLowerCase());
  }
  hasAttribute(name) {
    return dom.attribute(idOf(this), `${name}`.toLowerCase()) !== null;
  }
  hasAttributes() {
    return dom.attributeNames(idOf(this)).length > 0;
  }
  setAttribute(name, value) {
    const operation = "Element.setAttribute";
    if (arguments.length < 2) throw typeError(operation, `2 arguments required, but only ${arguments.length} present.`);
    if (!/^[^\s/>=]+$/.test(name)) {
      throw domError("InvalidCharacterError", operation, `'${name}' is not a valid attribute name.`);
    }
    mutations.setAttribute(idOf(this), `${name}`.toLowerCase(), `${value}`);
  }
  removeAttribute(name) {
    mutations.setAttribute(idOf(this), `${name}`.toLowerCase(), null);
  }
  toggleAttribute(name, force = undefined) {
    const isPresent = dom.attribute(idOf(this), `${name}`.toLowerCase()) !== null;
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted !== isPresent) mutations.setAttribute(idOf(this), `${name}`.toLowerCase(), isWanted ? "" : null);
    return isWanted;
  }

  matches(selector) {
    return matches("Element.matches", idOf(this), `${selector}`);
  }
  closest(selector) {
    return wrap(findUpward(idOf(this), (id) => isElement(id) && matches("Element.closest", id, `${selector}`)));
  }

  get innerHTML() {
    return dom.html(idOf(this), false);
  }
  set innerHTML(markup) {
    const id = idOf(this);
    mutations.replaceAll(id, mutations.parse(textOrEmpty(markup), dom.tag(id), id));
  }
  get outerHTML() {
    return dom.html(idOf(this), true);
  }
  set outerHTML(markup) {
    const parent = dom.parent(idOf(this));
    if (parent !== null) mutations.replace(idOf(this), mutations.parse(textOrEmpty(markup), tagOf(parent) ?? "body", parent));
  }

  insertAdjacentHTML(position, markup) {
    const operation = "Element.insertAdjacentHTML";
    const { parent, before } = adjacentPlace(operation, idOf(this), position);
    if (parent === null) throw domError("NoModificationAllowedError", operation, "The element has no parent.");
    mutations.splice(parent, mutations.parse(`${markup}`, tagOf(parent) ?? "body", parent), before);
  }
  insertAdjacentElement(position, element) {
    const operation = "Element.insertAdjacentElement";
    if (!(element instanceof Element)) throw typeError(operation, "parameter 2 is not of type 'Element'.");
    const { parent, before } = adjacentPlace(operation, idOf(this), position);
    return wrap(parent)?.insertBefore(element, wrap(before)) ?? null;
  }
  insertAdjacentText(position, text) {
    const { parent, before } = adjacentPlace("Element.insertAdjacentText", idOf(this), position);
    if (parent !== null) mutations.splice(parent, [dom.create(TEXT, `${text}`)], before);
  }

  [steps.wrapped]() {
    const id = idOf(this);
    const names = dom.attributeNames(id);
    for (let i = 0; i < names.length; i++) syncHandler(this, names[i]);
    this[steps.show]();
  }
  [steps.attributeChanged](name) {
    syncHandler(this, name);
    if (name === "id" || name === "class") this[steps.show]();
  }
  [steps.show]() {
    const id = idOf(this);
    host.show(this, { id: dom.attribute(id, "id") ?? "", className: dom.attribute(id, "class") ?? "" });
  }
}

include(Element, ParentNode);
include(Element, ChildNode);
include(Element, FindsElements);
reflect(Element, { strings: ["id", "className", "slot"] });

// These names stay out of an inline handler's scope, so `onclick="remove()"` finds the program's function.
Element.prototype[Symbol.unscopables] = {
  __proto__: null,
  after: true,
  append: true,
  before: true,
  prepend: true,
  remove: true,
  replaceChildren: true,
  replaceWith: true,
  slot: true,
};

delegate(Element, "dom/animations", ["animate", "getAnimations"]);
delegate(Element, "dom/shadow/shadow-root", ["attachShadow"]);
delegate(Element, "dom/geometry", ["checkVisibility", "getBoundingClientRect", "getClientRects", "scrollBy", "scrollIntoView", "scrollTo"]);
Element.prototype.scroll = Element.prototype.scrollTo;
for (const kind of ["client", "scroll"]) defineLengths(Element, kind);

refuse(Element, {
  methods: [
    "computedStyleMap",
    "getAttributeNS",
    "getAttributeNode",
    "releasePointerCapture",
    "requestFullscreen",
    "requestPointerLock",
    "setAttributeNS",
    "setAttributeNode",
    "setPointerCapture",
  ],
  properties: ["part"],
});

function matches(operation, id, selector) {
  const isMatch = matchesSelector(id, selector);
  if (isMatch === null) throw invalidSelector(operation, selector);
  return isMatch;
}

/** @returns {{ parent: number | null, before: number | null }} */
function adjacentPlace(operation, id, position) {
  switch (`${position}`.toLowerCase()) {
    case "beforebegin":
      return { parent: dom.parent(id), before: id };
    case "afterbegin":
      return { parent: id, before: dom.firstChild(id) };
    case "beforeend":
      return { parent: id, before: null };
    case "afterend":
      return { parent: dom.parent(id), before: dom.next(id) };
    default: {
      const choices = "'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'";
      throw domError("SyntaxError", operation, `The value provided ('${position}') is not one of ${choices}.`);
    }
  }
}

function syncHandler(element, attribute) {
  if (attribute.startsWith("on")) require("dom/inline-handlers").syncHandler(element, attribute);
}

exports.Element = Element;
