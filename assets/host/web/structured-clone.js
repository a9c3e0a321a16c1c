// https://html.spec.whatwg.org/#safe-passing-of-structured-data
const host = require("host");
const { IN_BROWSER, domError, inMethod, isObject, requireArguments, tagOf } = require("web/idl");

const ERROR_TYPES = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const OPAQUE_BUILT_INS = ["Promise", "WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry", "Generator", "AsyncGenerator"];

/** @param {{ transfer?: Iterable<object> }} [options] */
function structuredClone(value, options = undefined) {
  const prefix = inMethod("Window", "structuredClone");
  requireArguments(prefix, 1, arguments.length);
  return cloneMessage(value, options?.transfer, prefix).data;
}

/**
 * @param {unknown} value
 * @param {Iterable<object> | undefined} transfer Ports change hands as they are; buffers are emptied.
 * @param {string} prefix How an error's message begins.
 * @returns {{ data: unknown, ports: readonly MessagePort[] }}
 */
function cloneMessage(value, transfer, prefix) {
  const transferred = [...(transfer ?? [])];
  const stray = transferred.findIndex((item) => !["ArrayBuffer", "MessagePort"].includes(tagOf(item)));
  if (stray >= 0) throw domError("DataCloneError", `${prefix}Value at index ${stray} does not have a transferable type.`);
  const ports = transferred.filter((item) => tagOf(item) === "MessagePort");
  const data = new Cloner(ports, prefix).clone(value);
  for (const item of transferred) if (item instanceof ArrayBuffer) detach(item);
  return { data, ports: Object.freeze(ports) };
}

function detach(buffer) {
  if (buffer.transfer) buffer.transfer();
  else host.unsupported("transferring an ArrayBuffer");
}

class Cloner {
  /** Each object's copy, which keeps cycles and shared parts as they were. */
  #copies;
  #prefix;

  constructor(ports, prefix) {
    this.#copies = new Map(ports.map((port) => [port, port]));
    this.#prefix = prefix;
  }

  clone(value) {
    if (typeof value === "function" || typeof value === "symbol") throw this.#refusal(String(value));
    if (!isObject(value)) return value;
    if (this.#copies.has(value)) return this.#copies.get(value);
    // `process.env` is a proxy only here.
    if (host.isProxy(value) && (IN_BROWSER || value !== require("node/process").process.env)) throw this.#refusal("#<Object>");
    const whole = this.#copyWhole(value);
    const copy = whole ?? this.#emptyLike(value);
    this.#copies.set(value, copy);
    if (!whole) this.#fill(copy, value);
    return copy;
  }

  /** @returns {object | undefined} The copy of something that holds no values of the program's. */
  #copyWhole(value) {
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value.source, value.flags);
    if (value instanceof ArrayBuffer) return value.slice(0);
    const tag = tagOf(value);
    if (ArrayBuffer.isView(value)) {
      return new globalThis[tag](this.clone(value.buffer), value.byteOffset, value.length ?? value.byteLength);
    }
    if (["Boolean", "Number", "String", "BigInt"].includes(tag)) return Object(value.valueOf());
    if (tag === "DOMException") return domError(value.name, value.message);
    if (tag === "Blob") return value.slice(0, value.size, value.type);
    if (tag === "File") return new value.constructor([value], value.name, value);
  }

  #emptyLike(value) {
    if (Array.isArray(value)) return Object.assign([], { length: value.length });
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Error) return new (ERROR_TYPES[value.name] ?? Error)(value.message);
    const tag = tagOf(value);
    if (OPAQUE_BUILT_INS.includes(tag)) throw this.#refusal(`#<${tag}>`);
    const isPlatformObject = tag !== "Object" && (tag in globalThis || tag.endsWith("Element"));
    if (!isPlatformObject) return {};
    throw IN_BROWSER ? this.#refusal(`${tag} object`) : domError("DataCloneError", "Cannot clone object of unsupported type.");
  }

  #fill(copy, value) {
    if (copy instanceof Map) {
      for (const [key, item] of value) copy.set(this.clone(key), this.clone(item));
    } else if (copy instanceof Set) {
      for (const item of value) copy.add(this.clone(item));
    } else if (copy instanceof Error) {
      for (const key of ["stack", "cause"]) if (key in value) define(copy, key, this.clone(value[key]), false);
    } else {
      for (const key of Object.keys(value)) define(copy, key, this.clone(value[key]), true);
    }
  }

  #refusal(subject) {
    return domError("DataCloneError", `${this.#prefix}${subject} could not be cloned.`);
  }
}

/** Not an assignment, which a key such as `__proto__` would divert. */
function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

module.exports = { structuredClone, cloneMessage };
