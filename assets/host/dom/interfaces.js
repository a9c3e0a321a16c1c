// What the DOM's classes share in how they are declared and how they fail.
const host = require("host");

const inspectCustom = Symbol.for("nodejs.util.inspect.custom");

/** Copies methods and accessors onto a class, as Web IDL's `includes` does. */
function include(Class, mixin) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin));
}

/** Makes using any of these real methods and properties stop the run, naming it. */
function refuse(Class, { methods = [], properties = [] }) {
  const stop = (name) => () => host.unsupported(`${Class.name}.${name}`);
  for (const name of methods) {
    Object.defineProperty(Class.prototype, name, { value: stop(name), writable: true, configurable: true });
  }
  for (const name of properties) {
    Object.defineProperty(Class.prototype, name, { get: stop(name), set: stop(name), configurable: true });
  }
}

/** @param {string} operation Such as `"Node.appendChild"`. */
function failedTo(operation) {
  const [className, method] = operation.split(".");
  return `Failed to execute '${method}' on '${className}'`;
}

/** A TypeError in Chromium's words. */
function typeError(operation, reason) {
  return new TypeError(`${failedTo(operation)}: ${reason}`);
}

/** A DOMException in Chromium's words. */
function domError(name, operation, reason) {
  const { DOMException } = require("web/dom-exception");
  return new DOMException(`${failedTo(operation)}: ${reason}`, name);
}

/** Web IDL's string conversion for properties where null means "". */
function textOrEmpty(value) {
  return value === null ? "" : `${value}`;
}

/** Splits on HTML's whitespace. */
function words(text) {
  return text.match(/[^ \t\n\f\r]+/g) ?? [];
}

/** A CSS selector for an attribute with exactly this value, or for `~=` with this word. */
function attributeSelector(name, value, operator = "=") {
  return `[${name}${operator}${JSON.stringify(value)}]`;
}

/** @param {string | symbol} key */
function isIndex(key) {
  return typeof key === "string" && `${key >>> 0}` === key;
}

const camelCase = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
const kebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

module.exports = {
  attributeSelector,
  camelCase,
  domError,
  include,
  inspectCustom,
  isIndex,
  kebabCase,
  refuse,
  textOrEmpty,
  typeError,
  words,
};
