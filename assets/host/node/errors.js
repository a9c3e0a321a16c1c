// Node's coded errors: https://nodejs.org/api/errors.html#nodejs-error-codes
const host = require("host");

class AbortError extends Error {
  /** @param {AbortSignal} [signal] */
  constructor(signal) {
    super("The operation was aborted", signal && { cause: signal.reason });
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

/**
 * @param {ErrorConstructor} Kind
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function codedError(Kind, code, message) {
  const error = new Kind(message);
  error.code = code;
  addCodeToStack(error);
  return Object.defineProperty(error, "toString", { value: toStringWithCode, writable: true, configurable: true });
}

/** @param {Error & { code: string }} error */
function addCodeToStack(error) {
  error.stack = error.stack?.replace(error.name, `$& [${error.code}]`);
}

function toStringWithCode() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * @param {string} name An argument, or a dotted path to an option.
 * @param {string} expected Such as "of type function".
 * @param {unknown} value
 */
function invalidType(name, expected, value) {
  const subject = name.endsWith(" argument") ? name : `"${name}" ${kindOfName(name)}`;
  return codedError(
    TypeError,
    "ERR_INVALID_ARG_TYPE",
    `The ${subject} must be ${expected}. Received ${describe(value)}`,
  );
}

/** @type {(name: string, complaint: string, value: unknown) => TypeError} */
function invalidValue(name, complaint, value) {
  const message = `The ${kindOfName(name)} '${name}' ${complaint}. Received ${host.inspect(value, 2)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", message);
}

/** @type {(name: string, range: string, value: unknown) => RangeError} */
function outOfRange(name, range, value) {
  const shown = host.inspect(value, 2);
  const isLong = (Number.isInteger(value) || typeof value === "bigint") && Math.abs(Number(value)) > 2 ** 32;
  const received = isLong ? shown.replace(/\B(?=(\d{3})+n?$)/g, "_") : shown;
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, "ERR_OUT_OF_RANGE", message);
}

/** @param {{ code: string, message: string, path: string, syscall: string, errno: number }} info What the system said. */
function systemError(code, summary, info) {
  const { errno, syscall, path } = info;
  const error = codedError(Error, code, `${summary}: ${syscall} returned ${info.code} (${info.message}) ${path}`);
  error.stack = `System${error.stack}`;
  Object.defineProperty(error, "name", { value: "SystemError", writable: true, configurable: true });
  return Object.assign(error, { info, errno, syscall, path });
}

function kindOfName(name) {
  return name.includes(".") ? "property" : "argument";
}

/** @returns {string} What follows "Received" in a type error. */
function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : host.inspect(value, -1);
  }
  const shown = typeof value === "string" && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${host.inspect(shown, 0)})`;
}

/** @type {(value: unknown, name: string, type: string) => void} */
function checkType(value, name, type) {
  const isNotPlain = type === "object" && (value === null || Array.isArray(value));
  if (typeof value !== type || isNotPlain) throw invalidType(name, `of type ${type}`, value);
}

/** @type {(value: unknown, name: string, lowest?: number, highest?: number) => number} */
function checkInteger(value, name, lowest = Number.MIN_SAFE_INTEGER, highest = Number.MAX_SAFE_INTEGER) {
  checkType(value, name, "number");
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < lowest || value > highest) throw outOfRange(name, `>= ${lowest} && <= ${highest}`, value);
  return value;
}

/**
 * Checks an options object, and throws if its signal is already aborted.
 * @param {{ signal?: AbortSignal }} options
 * @returns {AbortSignal | undefined}
 */
function liveSignalOf(options) {
  checkType(options, "options", "object");
  const { signal } = options;
  if (signal === undefined) return undefined;
  if (Object(signal) !== signal || !("aborted" in signal)) {
    throw invalidType("options.signal", "an instance of AbortSignal", signal);
  }
  if (signal.aborted) throw new AbortError(signal);
  return signal;
}

/** What Node.js throws for an unhandled rejection whose reason is not an error. */
function unhandledRejection(reason) {
  const isPlainObject = typeof reason === "object" && reason !== null && !Array.isArray(reason);
  const shown = isPlainObject ? `#<${reason.constructor?.name ?? "Object"}>` : String(reason);
  const error = new Error(
    "This error originated either by throwing inside of an async function without a catch block, or by " +
      `rejecting a promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`,
  );
  return Object.assign(error, { code: "ERR_UNHANDLED_REJECTION", name: "UnhandledPromiseRejection" });
}

module.exports = {
  AbortError,
  BYTES_OR_TEXT: "of type string or an instance of Buffer, TypedArray, or DataView",
  addCodeToStack,
  checkInteger,
  checkType,
  codedError,
  describe,
  invalidType,
  invalidValue,
  liveSignalOf,
  outOfRange,
  systemError,
  unhandledRejection,
};
