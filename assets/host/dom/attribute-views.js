// Two views of an element's attributes: `dataset` and `attributes`.
const host = require("host");
const { List, withLiveIndices } = require("dom/collections");
const { camelCase, inspectCustom, kebabCase } = require("dom/interfaces");
const { setAttribute } = require("dom/mutations");
const { wrap } = require("dom/registry");

const { dom } = host;

class DOMStringMap {
  get [Symbol.toStringTag]() {
    return "DOMStringMap";
  }
  [inspectCustom]() {
    return `DOMStringMap ${host.inspect({ ...this }, 1)}`;
  }
}

/** @param {number} id An element. */
function datasetOf(id) {
  const read = (key) => (typeof key === "string" ? dom.attribute(id, `data-${kebabCase(key)}`) : null);
  const write = (key, value) => {
    setAttribute(id, `data-${kebabCase(key)}`, value);
    return true;
  };
  return new Proxy(new DOMStringMap(), {
    get: (target, key) => read(key) ?? target[key],
    has: (target, key) => read(key) !== null || key in target,
    set: (_, key, value) => write(key, `${value}`),
    deleteProperty: (_, key) => write(key, null),
    ownKeys() {
      const names = dom.attributeNames(id).filter((name) => name.startsWith("data-"));
      return names.map((name) => camelCase(name.slice("data-".length)));
    },
    getOwnPropertyDescriptor(_, key) {
      const value = read(key);
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
}

class Attr {
  #owner;
  #name;

  constructor(owner, name) {
    this.#owner = owner;
    this.#name = name;
  }
  get name() {
    return this.#name;
  }
  get nodeName() {
    return this.#name;
  }
  get value() {
    return dom.attribute(this.#owner, this.#name) ?? "";
  }
  set value(text) {
    setAttribute(this.#owner, this.#name, `${text}`);
  }
  get nodeValue() {
    return this.value;
  }
  get ownerElement() {
    return wrap(this.#owner);
  }
  [inspectCustom]() {
    return `${this.name}="${this.value}"`;
  }
}

class NamedNodeMap extends List {
  getNamedItem(name) {
    return Array.from(this).find((attribute) => attribute.name === name) ?? null;
  }
}

/** @param {number} id An element. */
function attributesOf(id) {
  const map = new NamedNodeMap(() => dom.attributeNames(id));
  const namedItem = (name) => (dom.attribute(id, name) === null ? null : new Attr(id, name));
  Object.defineProperty(map, "namedItem", { value: namedItem, configurable: true });
  return withLiveIndices(map, namedItem);
}

module.exports = { DOMStringMap, NamedNodeMap, attributesOf, datasetOf };
