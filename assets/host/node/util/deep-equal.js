// https://nodejs.org/api/assert.html#comparison-details

const { toString, propertyIsEnumerable } = Object.prototype;
const WRAPPERS = [Date, Number, String, Boolean, BigInt, Symbol];

/**
 * @param {unknown} left
 * @param {unknown} right
 * @param {boolean} isStrict Whether types and prototypes count.
 * @returns {boolean}
 */
function isDeepEqual(left, right, isStrict) {
  return new Comparison(isStrict).equal(left, right);
}

class Comparison {
  #isStrict;
  /** Pairs being compared further up, which a cycle may take as equal. */
  #openPairs = [];

  constructor(isStrict) {
    this.#isStrict = isStrict;
  }

  equal(left, right) {
    if (Object.is(left, right)) return true;
    if (!isObject(left) || !isObject(right))
      return !this.#isStrict && !isObject(left) && !isObject(right) && left == right;
    if (toString.call(left) !== toString.call(right)) return false;
    if (this.#isStrict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    if (this.#openPairs.some((pair) => pair[0] === left && pair[1] === right)) return true;
    this.#openPairs.push([left, right]);
    const isEqual = this.#equalContents(left, right) && this.#equalProperties(left, right);
    this.#openPairs.pop();
    return isEqual;
  }

  /** Compares what enumerable properties don't show. */
  #equalContents(left, right) {
    if (Array.isArray(left)) return left.length === right.length;
    if (left instanceof Map || left instanceof Set) return this.#equalInAnyOrder([...left], [...right]);
    if (left instanceof RegExp) return `${left}` === `${right}` && left.lastIndex === right.lastIndex;
    if (left instanceof Error)
      return ["name", "message", "cause", "errors"].every((key) => this.equal(left[key], right[key]));
    if (left instanceof ArrayBuffer || left instanceof DataView) return this.equal(bytesOf(left), bytesOf(right));
    if (left instanceof WeakMap || left instanceof WeakSet || left instanceof Promise) return false;
    if (left[Symbol.toStringTag] === "URL") return left.href === right.href;
    return !WRAPPERS.some((Wrapper) => left instanceof Wrapper) || Object.is(left.valueOf(), right.valueOf());
  }

  #equalInAnyOrder(items, unmatched) {
    if (items.length !== unmatched.length) return false;
    return items.every((item) => {
      const index = unmatched.findIndex((candidate) => this.equal(item, candidate));
      return index >= 0 && unmatched.splice(index, 1);
    });
  }

  #equalProperties(left, right) {
    const keys = this.#keysOf(left);
    if (keys.length !== this.#keysOf(right).length) return false;
    return keys.every((key) => propertyIsEnumerable.call(right, key) && this.equal(left[key], right[key]));
  }

  #keysOf(object) {
    if (!this.#isStrict) return Object.keys(object);
    return Reflect.ownKeys(object).filter((key) => propertyIsEnumerable.call(object, key));
  }
}

function isObject(value) {
  return typeof value === "object" && value !== null;
}

function bytesOf(source) {
  return new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength);
}

exports.isDeepEqual = isDeepEqual;
