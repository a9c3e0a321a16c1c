// What every web interface shares: argument checks, each host's error wording, and printing.
const host = require("host");

const IN_BROWSER = host.kind === "browser";
const INSPECT = Symbol.for("nodejs.util.inspect.custom");
/** Passed by the library to constructors that a program may not call. */
const INTERNAL = Symbol("internal");

/** @returns {string} How Chromium begins the message of a method's error; Node.js has no such prefix. */
function inMethod(owner, method) {
  return IN_BROWSER ? `Failed to execute '${method}' on '${owner}': ` : "";
}

/** @returns {string} As `inMethod`, for a constructor. */
function inConstructor(owner) {
  return IN_BROWSER ? `Failed to construct '${owner}': ` : "";
}

/**
 * @param {string} prefix From `inMethod` or `inConstructor`.
 * @param {number} required
 * @param {number} present
 */
function requireArguments(prefix, required, present) {
  if (present >= required) return;
  throw new TypeError(`${prefix}${required} argument${required > 1 ? "s" : ""} required, but only ${present} present.`);
}

/** Throws unless the library itself is constructing `owner`. */
function requireInternal(owner, key) {
  if (key !== INTERNAL) throw new TypeError(`${inConstructor(owner)}Illegal constructor`);
}

/** @returns {Error} A DOMException, whose module loads only when something fails. */
function domError(name, message) {
  const { DOMException } = require("web/dom-exception");
  return new DOMException(message, name);
}

/** @returns {value is object} */
function isObject(value) {
  return Object(value) === value;
}

/** @returns {string} `"Blob"` for a Blob: recognises an interface without loading its module. */
function tagOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * Gives a class its string tag, and names the real members that it lacks.
 * @param {Function} Class
 * @param {string[]} [missing]
 */
function defineInterface(Class, missing = []) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  refuse(Class.prototype, Class.name, missing);
}

/** Makes reading any of `members` stop the run, where `undefined` would send the program astray. */
function refuse(object, owner, members) {
  for (const member of members) {
    Object.defineProperty(object, member, { get: () => host.unsupported(`${owner}.${member}`), configurable: true });
  }
}

/**
 * The one promise that a promise-returning operation makes. Such an operation rejects instead of throwing.
 * @param {(resolve: Function, reject: Function) => void} start
 * @returns {Promise<unknown>}
 */
function promiseOf(start) {
  return new Promise(start);
}

/** @returns {string} `Name { field: value }`, for a custom inspection. */
function show(name, fields, depth) {
  return depth < 0 ? `[${name}]` : `${name} ${host.inspect(fields, depth ?? Infinity)}`;
}

/** @returns {object} A plain copy of the named properties. */
function pick(object, names) {
  return Object.fromEntries(names.map((name) => [name, object[name]]));
}

module.exports = {
  IN_BROWSER,
  INSPECT,
  INTERNAL,
  defineInterface,
  domError,
  inConstructor,
  inMethod,
  isObject,
  pick,
  promiseOf,
  refuse,
  requireArguments,
  requireInternal,
  show,
  tagOf,
};
