// What every web interface shares: argument checks, each host's error wording, and printing.
const host = require("host");

const IN_BROWSER = host.kind === "browser";
const INSPECT = Symbol.for("nodejs.util.inspect.custom");
/** Passed by the library to constructors that a program may not call. */
const INTERNAL = Symbol("internal");
/** These methods reject where others throw. */
const RETURNS_PROMISE = /^(Blob|Request|Response)\.(arrayBuffer|blob|bytes|formData|json|text)$|^Scheduler\./;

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
  checkReceivers(Class);
  refuse(Class.prototype, Class.name, missing);
}

/** In the browser, makes the methods that a class has so far refuse a `this` of another kind. */
function checkReceivers(Class) {
  if (!IN_BROWSER) return;
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    const { value: method } = Object.getOwnPropertyDescriptor(prototype, name);
    if (typeof method !== "function" || name === "constructor" || method === Array.prototype[name]) continue;
    const { [name]: checked } = {
      [name](...args) {
        if (this instanceof Class) return Reflect.apply(method, this, args);
        if (!RETURNS_PROMISE.test(`${Class.name}.${name}`)) throw new TypeError("Illegal invocation");
        return Promise.reject(new TypeError(`${inMethod(Class.name, name)}Illegal invocation`));
      },
    };
    prototype[name] = Object.defineProperty(checked, "length", { value: method.length });
  }
}

/** @returns {boolean} Whether a method of the window may be called on `receiver`. Node.js does not mind. */
function suitsWindow(receiver) {
  return !IN_BROWSER || (receiver ?? globalThis) === globalThis;
}

function requireWindow(receiver) {
  if (!suitsWindow(receiver)) throw new TypeError("Illegal invocation");
}

/** Makes members, inherited ones too, show up in `for…in` in this order, as Web IDL's do. */
function enumerate(Class, names) {
  for (const name of names) {
    let owner = Class.prototype;
    while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
    const descriptor = Object.getOwnPropertyDescriptor(owner, name);
    delete Class.prototype[name];
    Object.defineProperty(Class.prototype, name, { ...descriptor, enumerable: true });
  }
}

/** Makes reading any of `members` stop the run, where `undefined` would send the program astray. */
function refuse(object, owner, members) {
  for (const member of members) {
    Object.defineProperty(object, member, { get: () => host.unsupported(`${owner}.${member}`), configurable: true });
  }
}

/** Adds methods or classes that pass a test for them, and stop the run when they are called. */
function refuseCalls(object, owner, members) {
  for (const member of members) {
    const value = function () {
      host.unsupported(`${owner}.${member}`);
    };
    Object.defineProperty(object, member, { value, writable: true, configurable: true });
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
  checkReceivers,
  defineInterface,
  domError,
  enumerate,
  inConstructor,
  inMethod,
  isObject,
  pick,
  promiseOf,
  refuse,
  refuseCalls,
  requireArguments,
  requireInternal,
  requireWindow,
  show,
  suitsWindow,
  tagOf,
};
