// The checks on a stream's arguments, and each host's wording for what fails them.
const { IN_BROWSER, inConstructor, isObject } = require("web/idl");

const NOT_BYTES = "The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.";

const nodeErrors = () => require("node/errors");

/** @type {(inBrowser: string, inNode: string) => TypeError} */
function stateError(inBrowser, inNode) {
  if (IN_BROWSER) return new TypeError(inBrowser);
  return nodeErrors().codedError(TypeError, "ERR_INVALID_STATE", `Invalid state: ${inNode}`);
}

/** @type {(inBrowser: string, name: string, expected: string, value: unknown) => TypeError} */
function typeError(inBrowser, name, expected, value) {
  return IN_BROWSER ? new TypeError(inBrowser) : nodeErrors().invalidType(name, expected, value);
}

/** @type {(inBrowser: string, name: string, value: unknown) => RangeError} */
function rangeError(inBrowser, name, value) {
  if (IN_BROWSER) return new RangeError(inBrowser);
  const { code, message } = nodeErrors().invalidValue(name, "is invalid", value);
  return nodeErrors().codedError(RangeError, code, message);
}

/** @type {(prefix: string, name: string, className: string, value: unknown) => TypeError} */
function notStreamError(prefix, name, className, value) {
  return typeError(`${prefix}parameter 1 is not of type '${className}'.`, name, `an instance of ${className}`, value);
}

/** @type {(owner: string, name: string, value: unknown) => void} */
function checkObject(owner, name, value) {
  if (IN_BROWSER ? value !== null : isObject(value)) return;
  throw typeError(`${inConstructor(owner)}Cannot convert undefined or null to object`, name, "of type object", value);
}

const BROWSER_NAMES = { source: "underlyingSource", sink: "underlyingSink", transformer: "transformer" };

/**
 * @param {string} owner The class being constructed.
 * @param {keyof typeof BROWSER_NAMES} role
 * @param {any} object
 * @param {string} name
 * @returns {Function | undefined}
 */
function methodOf(owner, role, object, name) {
  const method = object[name];
  if (method === undefined || typeof method === "function") return method;
  const inBrowser = `${inConstructor(owner)}${BROWSER_NAMES[role]}.${name} must be a function or undefined`;
  throw typeError(inBrowser, `${role}.${name}`, "of type function", method);
}

/**
 * @typedef {object} Strategy
 * @property {number} mark
 * @property {(chunk: any) => number} [size]
 * @property {"bytes" | "items"} unit
 * @property {() => [held: number, mark: number]} [gauge] What the card shows, if the chunks wait elsewhere.
 */

/** @type {(owner: string, strategy: any, defaultMark: number) => Strategy} */
function strategyOf(owner, strategy, defaultMark) {
  const { size, highWaterMark = defaultMark } = strategy ?? {};
  const complaint = `${inConstructor(owner)}A queuing strategy's`;
  if (size !== undefined && typeof size !== "function") {
    throw typeError(`${complaint} size property must be a function`, "strategy.size", "of type function", size);
  }
  const mark = Number(highWaterMark);
  if (mark >= 0) return { mark, size, unit: strategy?.[Symbol.toStringTag] === "ByteLengthQueuingStrategy" ? "bytes" : "items" };
  throw rangeError(`${complaint} highWaterMark property must be a nonnegative, non-NaN number`, "strategy.highWaterMark", mark);
}

module.exports = { NOT_BYTES, checkObject, methodOf, notStreamError, rangeError, stateError, strategyOf, typeError };
