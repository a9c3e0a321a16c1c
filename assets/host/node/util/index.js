// https://nodejs.org/api/util.html
const host = require("host");
const { checkType, codedError } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");

/** Options of `inspect` that are simulated only at these, their default values. Colours are left out. */
const FIXED_INSPECT_OPTIONS = {
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

/** @type {(original: Function) => (...args: unknown[]) => Promise<unknown>} */
function promisify(original) {
  checkType(original, "original", "function");
  const custom = original[promisify.custom];
  if (custom) checkType(custom, "util.promisify.custom", "function");
  const promisified = custom || withPropertiesOf(original, callWithPromise);
  return Object.defineProperty(promisified, promisify.custom, { value: promisified, configurable: true });

  function callWithPromise(...args) {
    return new Promise((resolve, reject) => {
      Reflect.apply(original, this, [...args, (error, value) => (error ? reject(error) : resolve(value))]);
    });
  }
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

/** @type {(original: (...args: unknown[]) => Promise<unknown>) => Function} */
function callbackify(original) {
  checkType(original, "original", "function");
  const callbackified = withPropertiesOf(original, function (...args) {
    const callback = args.pop();
    checkType(callback, "last argument", "function");
    // Answering from a tick keeps what the callback throws from becoming a rejection.
    const answer = (...outcome) => host.nextTick(this === undefined ? callback : callback.bind(this), outcome);
    Reflect.apply(original, this, args).then(
      (value) => answer(null, value),
      (reason) => answer(reason || falsyRejection(reason)),
    );
  });
  return Object.defineProperties(callbackified, {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

function falsyRejection(reason) {
  return Object.assign(codedError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value"), {
    reason,
  });
}

/** @type {(original: Function, wrapper: Function) => Function} */
function withPropertiesOf(original, wrapper) {
  Object.defineProperties(wrapper, { name: { value: original.name }, length: { value: original.length } });
  return Object.assign(wrapper, original);
}

/** Takes an options object, or the older `showHidden, depth`. */
function inspect(value, optionsOrShowHidden, legacyDepth) {
  const given = typeof optionsOrShowHidden === "boolean" ? { showHidden: optionsOrShowHidden } : optionsOrShowHidden;
  const options = { ...inspect.defaultOptions, ...(legacyDepth === undefined ? {} : { depth: legacyDepth }), ...given };
  for (const [name, fixed] of Object.entries(FIXED_INSPECT_OPTIONS)) {
    if (options[name] !== undefined && options[name] !== fixed)
      host.unsupported(`util.inspect with the ${name} option`);
  }
  return host.inspect(value, options.depth === null ? Infinity : (options.depth ?? 2), Boolean(options.showHidden));
}
inspect.custom = Symbol.for("nodejs.util.inspect.custom");
inspect.defaultOptions = { showHidden: false, depth: 2, colors: false, ...FIXED_INSPECT_OPTIONS };

/** @type {(Child: Function, Parent: Function) => void} */
function inherits(Child, Parent) {
  checkType(Child, "ctor", "function");
  checkType(Parent, "superCtor", "function");
  Object.defineProperty(Child, "super_", { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  let hasWarned = false;
  function deprecated(...args) {
    if (!hasWarned) require("node/warnings").emitWarning(message, "DeprecationWarning", code);
    hasWarned = true;
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  deprecated.prototype = original.prototype;
  return deprecated;
}

/** @type {(signal: AbortSignal) => Promise<unknown>} */
async function aborted(signal) {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
}

/** Never enabled, since `NODE_DEBUG` is not set. */
function debuglog() {
  return Object.assign(() => {}, { enabled: false });
}

module.exports = {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (...args) => host.format(...args),
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (left, right) => require("node/util/deep-equal").isDeepEqual(left, right, true),
  promisify,
  stripVTControlCharacters: (text) => require("node/util/styles").stripStyles(text),
  styleText: (format, text, options) => require("node/util/styles").styleText(format, text, options),
  toUSVString: (text) => `${text}`.toWellFormed(),
};
defineLazy(module.exports, {
  types: () => require("node/util/types"),
  TextDecoder: () => globalThis.TextDecoder,
  TextEncoder: () => globalThis.TextEncoder,
});
refuseCalls(
  module.exports,
  "util",
  `MIMEParams MIMEType diff formatWithOptions getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName
  parseArgs parseEnv transferableAbortController transferableAbortSignal`,
);
