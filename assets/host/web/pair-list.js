// The ordered list of name and value pairs behind URLSearchParams and FormData.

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

/**
 * Gives a class `entries`, `keys`, `values`, `forEach` and iteration.
 * @param {Function} Class
 * @param {(instance: object) => Pairs} pairsOf
 */
function definePairIteration(Class, pairsOf) {
  const methods = {
    entries() {
      return pairsOf(this).map(([name, value]) => [name, value]).values();
    },
    keys() {
      return pairsOf(this).map(([name]) => name).values();
    },
    values() {
      return pairsOf(this).map(([, value]) => value).values();
    },
    forEach(callback, thisArg = undefined) {
      for (const [name, value] of pairsOf(this)) Reflect.apply(callback, thisArg, [value, name, this]);
    },
  };
  Object.assign(Class.prototype, methods, { [Symbol.iterator]: methods.entries });
}

module.exports = { definePairIteration, withValue };
