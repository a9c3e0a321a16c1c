// `Array.fromAsync` as V8 has it. Unlike the standard, it also closes an iterator whose `next()` rejects.
const { isObject } = require("web/idl");

/**
 * @this {unknown} A constructor for the result, if it is one.
 * @param {unknown} items
 * @param {(value: unknown, index: number) => unknown} [map]
 * @param {unknown} [thisArg]
 */
async function fromAsync(items, map = undefined, thisArg = undefined) {
  if (map !== undefined && typeof map !== "function") throw new TypeError(`${String(map)} is not a function`);
  const iterator = items[Symbol.asyncIterator]?.() ?? asAsync(items[Symbol.iterator]?.());
  const length = iterator ? Infinity : Math.max(Math.trunc(items.length) || 0, 0);
  const Result = typeof this === "function" && this.prototype ? this : Array;
  const result = iterator ? new Result() : new Result(length);
  let index = 0;
  for (; index < length; index++) {
    const next = iterator ? iterator.next() : items[index];
    try {
      const step = await next;
      if (iterator && checked(step).done) break;
      const value = iterator ? step.value : step;
      result[index] = map ? await Reflect.apply(map, thisArg, [value, index]) : value;
    } catch (error) {
      try {
        if (iterator?.return) await iterator.return();
      } catch {
        // The first error is the one to report.
      }
      throw error;
    }
  }
  result.length = index;
  return result;
}

function checked(step) {
  if (!isObject(step)) throw new TypeError(`Iterator result ${String(step)} is not an object`);
  return step;
}

/**
 * https://tc39.es/ecma262/#sec-createasyncfromsynciterator
 * @param {Iterator<unknown> | undefined} iterator
 */
function asAsync(iterator) {
  const advance = (method) => {
    try {
      const { done, value } = checked(iterator[method]());
      const close = (error) => {
        if (method === "next" && !done) iterator.return?.();
        throw error;
      };
      return Promise.resolve(value).then((settled) => ({ done, value: settled }), close);
    } catch (error) {
      return Promise.reject(error);
    }
  };
  return iterator && { next: () => advance("next"), return: () => iterator.return && advance("return") };
}

module.exports = { "Array.fromAsync": fromAsync };
