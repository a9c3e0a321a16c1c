// NodeList and HTMLCollection, and the proxy that keeps a list's indices live.
const host = require("host");
const { checkReceivers, enumerate } = require("web/idl");
const { include, inspectCustom, isIndex } = require("dom/interfaces");
const { wrap } = require("dom/registry");

const { dom } = host;
/** The key of a list's `() => unknown[]`. A private field could not be read through the proxy. */
const ENTRIES = Symbol("entries");
/** The key of the `(index, value)` method of a list whose indices can be assigned to. */
const SET_ITEM = Symbol("setItem");

/** What every array-like class of the DOM has. */
class List {
  constructor(entries) {
    if (typeof entries !== "function") throw new TypeError("Illegal constructor");
    Object.defineProperty(this, ENTRIES, { value: entries, configurable: true });
  }
  get length() {
    return this[ENTRIES]().length;
  }
  item(index) {
    return this[index >>> 0] ?? null;
  }
  get [Symbol.toStringTag]() {
    return this.constructor.name;
  }
  [inspectCustom](depth) {
    if (!this[ENTRIES]) return `${this.constructor.name} {}`;
    return `${this.constructor.name}(${this.length}) ${host.inspect(Array.from(this), depth ?? 2)}`;
  }
}

checkReceivers(List);
List.prototype[Symbol.iterator] = Array.prototype.values;

const { entries, forEach, keys, values } = Array.prototype;
const Iterable = { entries, keys, values, forEach };

class NodeList extends List {}
include(NodeList, Iterable);
enumerate(NodeList, ["length", "item"]);

class HTMLCollection extends List {
  namedItem(name) {
    const isNamed = (id) => dom.attribute(id, "id") === name || dom.attribute(id, "name") === name;
    return wrap(this[ENTRIES]().find(isNamed));
  }
}

enumerate(HTMLCollection, ["length", "item", "namedItem"]);

/**
 * Gives a list indices that follow its entries, and their names too if it has `namedItem`.
 * @param {List} list
 * @param {(entry: unknown) => unknown} [toItem]
 */
function withLiveIndices(list, toItem = (entry) => entry) {
  const current = list[ENTRIES];
  const lookUp = (key) => {
    if (isIndex(key)) return key < current().length ? toItem(current()[key]) : undefined;
    return typeof key === "string" ? (list.namedItem?.(key) ?? undefined) : undefined;
  };
  return new Proxy(list, {
    get: (target, key, receiver) => (key in target ? Reflect.get(target, key, receiver) : lookUp(key)),
    set(target, key, value, receiver) {
      if (!isIndex(key)) return Reflect.set(target, key, value, receiver);
      receiver[SET_ITEM]?.(Number(key), value);
      return SET_ITEM in target;
    },
    has: (target, key) => key in target || lookUp(key) !== undefined,
    ownKeys: (target) => [...Object.keys(current()), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(target, key) {
      const value = isIndex(key) ? lookUp(key) : undefined;
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value, enumerable: true, configurable: true };
    },
  });
}

/**
 * A list of nodes that is searched for again only after the tree has changed.
 * @param {() => number[]} findIds
 * @param {number} [parent] If the list depends only on this node's children.
 */
function liveList(Class, findIds, parent) {
  let ids;
  let version;
  const currentIds = () => {
    const now = parent === undefined ? dom.version() : dom.childVersion(parent);
    if (now !== version) ids = findIds();
    version = now;
    return ids;
  };
  return withLiveIndices(new Class(currentIds), wrap);
}

/** @param {number[]} ids */
function staticNodeList(ids, Class = NodeList) {
  const list = new Class(() => ids);
  for (let i = 0; i < ids.length; i++) list[i] = wrap(ids[i]);
  return list;
}

module.exports = {
  ENTRIES,
  HTMLCollection,
  Iterable,
  List,
  NodeList,
  SET_ITEM,
  liveCollection: (findIds, parent) => liveList(HTMLCollection, findIds, parent),
  liveList,
  liveNodeList: (findIds, parent) => liveList(NodeList, findIds, parent),
  staticNodeList,
  withLiveIndices,
};
