// https://w3c.github.io/IndexedDB/#key-construct: keys, the paths to them and their ranges.
const host = require("host");
const { INSPECT, INTERNAL, defineInterface, domError, inMethod, pick, requireInternal, show } = require("web/idl");

/** @typedef {any} Key A number, date, string, buffer or array of keys. They sort in that order. */
/** @typedef {string | string[]} KeyPath */

const [NUMBER, DATE, STRING, BINARY, ARRAY] = [0, 1, 2, 3, 4];

/** @param {Key} key */
function kindOf(key) {
  if (typeof key === "number") return NUMBER;
  if (typeof key === "string") return STRING;
  return key instanceof Date ? DATE : Array.isArray(key) ? ARRAY : BINARY;
}

/** @type {(value: unknown) => Key} A copy, or undefined if the value can't be a key. */
function toKey(value) {
  if (typeof value === "string" || typeof value === "number") return Number.isNaN(value) ? undefined : value;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? undefined : new Date(value);
  if (value instanceof ArrayBuffer) return value.slice();
  if (ArrayBuffer.isView(value)) return value.buffer.slice(value.byteOffset, value.byteOffset + value.byteLength);
  const keys = Array.isArray(value) ? Array.from(value, toKey) : undefined;
  return keys?.includes(undefined) ? undefined : keys;
}

/** @type {(value: unknown, prefix: string) => Key} */
function requireKey(value, prefix) {
  const key = toKey(value);
  if (key === undefined) throw domError("DataError", `${prefix}The parameter is not a valid key.`);
  return key;
}

/** @type {(left: Key, right: Key) => number} */
function compare(left, right) {
  const kind = kindOf(left);
  if (kind !== kindOf(right)) return Math.sign(kind - kindOf(right));
  if (kind < BINARY) return left < right ? -1 : left > right ? 1 : 0;
  const [ours, theirs] = kind === BINARY ? [new Uint8Array(left), new Uint8Array(right)] : [left, right];
  for (let index = 0; index < Math.min(ours.length, theirs.length); index++) {
    const order = compare(ours[index], theirs[index]);
    if (order !== 0) return order;
  }
  return Math.sign(ours.length - theirs.length);
}

/** @type {(path: unknown) => KeyPath} */
const toKeyPath = (path) => (Array.isArray(path) ? path.map(String) : `${path}`);

/** @type {(value: any, path: KeyPath) => unknown} */
function valueAt(value, path) {
  if (Array.isArray(path)) return path.map((each) => valueAt(value, each));
  return path === "" ? value : path.split(".").reduce((part, name) => part?.[name], value);
}

/** @type {(value: any, path: string, key: Key) => void} */
function injectKey(value, path, key) {
  const names = path.split(".");
  names.slice(0, -1).reduce((part, name) => (part[name] ??= {}), value)[names[names.length - 1]] = key;
}

class IDBKeyRange {
  #bounds;

  /**
   * @param {symbol} token
   * @param {{ lower?: Key, upper?: Key, lowerOpen: boolean, upperOpen: boolean }} bounds
   */
  constructor(token, bounds) {
    requireInternal("IDBKeyRange", token);
    this.#bounds = bounds;
    host.show(this, bounds);
  }

  /** @param {unknown} value */
  static only(value) {
    const key = requireKey(value, inMethod("IDBKeyRange", "only"));
    return new IDBKeyRange(INTERNAL, { lower: key, upper: key, lowerOpen: false, upperOpen: false });
  }
  /** @param {unknown} value */
  static lowerBound(value, isOpen = false) {
    const lower = requireKey(value, inMethod("IDBKeyRange", "lowerBound"));
    return new IDBKeyRange(INTERNAL, { lower, lowerOpen: Boolean(isOpen), upperOpen: true });
  }
  /** @param {unknown} value */
  static upperBound(value, isOpen = false) {
    const upper = requireKey(value, inMethod("IDBKeyRange", "upperBound"));
    return new IDBKeyRange(INTERNAL, { upper, lowerOpen: true, upperOpen: Boolean(isOpen) });
  }
  /** @type {(from: unknown, to: unknown, lowerOpen?: boolean, upperOpen?: boolean) => IDBKeyRange} */
  static bound(from, to, lowerOpen = false, upperOpen = false) {
    const prefix = inMethod("IDBKeyRange", "bound");
    const [lower, upper] = [requireKey(from, prefix), requireKey(to, prefix)];
    const order = compare(lower, upper);
    if (order > 0) throw domError("DataError", `${prefix}The lower key is greater than the upper key.`);
    if (order === 0 && (lowerOpen || upperOpen)) {
      throw domError("DataError", `${prefix}The lower key and upper key are equal and one of the bounds is open.`);
    }
    return new IDBKeyRange(INTERNAL, { lower, upper, lowerOpen: Boolean(lowerOpen), upperOpen: Boolean(upperOpen) });
  }

  get lower() {
    return this.#bounds.lower;
  }
  get upper() {
    return this.#bounds.upper;
  }
  get lowerOpen() {
    return this.#bounds.lowerOpen;
  }
  get upperOpen() {
    return this.#bounds.upperOpen;
  }

  /** @param {unknown} value */
  includes(value) {
    return placeOf(requireKey(value, inMethod("IDBKeyRange", "includes")), this) === 0;
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("IDBKeyRange", pick(this, ["lower", "upper", "lowerOpen", "upperOpen"]), depth);
  }
}

defineInterface(IDBKeyRange);

/** @type {(key: Key, range: IDBKeyRange | null) => number} Below the range, in it or above it: -1, 0 or 1. */
function placeOf(key, range) {
  if (range?.lower !== undefined && compare(key, range.lower) < Number(range.lowerOpen)) return -1;
  return range?.upper !== undefined && compare(range.upper, key) < Number(range.upperOpen) ? 1 : 0;
}

/** @type {(query: unknown, prefix: string) => IDBKeyRange | null} Null takes in every key. */
function toRange(query, prefix) {
  if (query === undefined || query === null) return null;
  return query instanceof IDBKeyRange ? query : IDBKeyRange.only(requireKey(query, prefix));
}

/** @type {typeof toRange} */
function requireRange(query, prefix) {
  const range = toRange(query, prefix);
  if (!range) throw domError("DataError", `${prefix}No key or key range specified.`);
  return range;
}

module.exports = { IDBKeyRange, compare, injectKey, placeOf, requireKey, requireRange, toKey, toKeyPath, toRange, valueAt };
