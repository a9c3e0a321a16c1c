// The ordered list of name and value pairs behind URLSearchParams and FormData.
const { INSPECT } = require("web/idl");

/** @typedef {[name: string, value: unknown][]} Pairs */

/**
 * Replaces the first value of `name` and drops its others, or else appends it.
 * @param {Pairs} pairs
 * @returns {Pairs}
 */
function withValue(pairs, name, value) {
  const first = pairs.findIndex((pair) => pair[0] === name);
  const others = pairs.filter((pair) => pair[0] !== name);
  others.splice(first < 0 ? others.length : first, 0, [name, value]);
  return others;
}

class PairIterator extends Iterator {
  #tag;
  #items;
  #index = 0;

  constructor(tag, items) {
    super();
    this.#tag = tag;
    this.#items = items;
  }
  next() {
    const done = this.#index >= this.#items.length;
    return { value: done ? undefined : this.#items[this.#index++], done };
  }
  get [Symbol.toStringTag]() {
    return this.#tag;
  }
  [INSPECT](depth, _options, inspect) {
    return `${this.#tag} { ${this.#items.slice(this.#index).map((item) => inspect(item, depth)).join(", ")} }`;
  }
}

/**
 * Gives a class `entries`, `keys`, `values`, `forEach` and iteration.
 * @param {Function} Class
 * @param {(instance: object) => Pairs} pairsOf
 */
function definePairIteration(Class, pairsOf) {
  const tag = `${Class.name} Iterator`;
  const methods = {
    entries() {
      return new PairIterator(tag, pairsOf(this).map(([name, value]) => [name, value]));
    },
    keys() {
      return new PairIterator(tag, pairsOf(this).map(([name]) => name));
    },
    values() {
      return new PairIterator(tag, pairsOf(this).map(([, value]) => value));
    },
    forEach(callback, thisArg = undefined) {
      for (const [name, value] of pairsOf(this)) Reflect.apply(callback, thisArg, [value, name, this]);
    },
  };
  Object.assign(Class.prototype, methods, { [Symbol.iterator]: methods.entries });
}

module.exports = { definePairIteration, withValue };
