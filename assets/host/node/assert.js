// https://nodejs.org/api/assert.html
const host = require("host");
const { addCodeToStack, checkType, codedError, describe, invalidType } = require("node/errors");
const { refuseCalls } = require("node/members");

const NOTHING_THROWN = Symbol("nothing thrown");

const isDeepEqual = (left, right, isStrict) => require("node/util/deep-equal").isDeepEqual(left, right, isStrict);
const messages = () => require("node/assert-messages");

class AssertionError extends Error {
  /** @param {{ message?: string, actual?: unknown, expected?: unknown, operator?: string }} options */
  constructor({ message, actual, expected, operator }) {
    super(messages().explain(operator, actual, expected, message));
    Object.defineProperty(this, "name", { value: "AssertionError", writable: true, configurable: true });
    Object.assign(this, {
      generatedMessage: !message,
      code: "ERR_ASSERTION",
      actual,
      expected,
      operator,
      diff: "simple",
    });
    addCodeToStack(this);
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

/**
 * @param {{ message?: string | Error, actual?: unknown, expected?: unknown, operator: string }} details
 * @param {string} [fallback] The message if the program gave none.
 * @returns {never}
 */
function raise(details, fallback) {
  if (details.message instanceof Error) throw details.message;
  const error = new AssertionError({ ...details, message: details.message ?? fallback });
  error.generatedMessage = !details.message;
  throw error;
}

/** @type {(value: unknown, message?: string | Error) => void} */
function ok(actual, message) {
  if (actual) return;
  const fallback = arguments.length > 0 ? messages().explainFalsy(actual) : "No value argument passed to `assert.ok()`";
  raise({ message, actual, expected: true, operator: "==" }, fallback);
}

/** @type {(operator: string, holds: (actual: unknown, expected: unknown) => boolean) => Function} */
function comparison(operator, holds) {
  return (actual, expected, message) => {
    if (!holds(actual, expected)) raise({ message, actual, expected, operator });
  };
}

/** @type {(operator: string, mustMatch: boolean, complaint: string) => Function} */
function patternCheck(operator, mustMatch, complaint) {
  return (actual, expected, message) => {
    if (!(expected instanceof RegExp)) throw invalidType("regexp", "an instance of RegExp", expected);
    const details = { message, actual, expected, operator };
    if (typeof actual !== "string") {
      raise(details, `The "string" argument must be of type string. Received type ${typeof actual} (${show(actual)})`);
    }
    if (expected.test(actual) !== mustMatch) raise(details, aboutPattern(complaint, expected, actual));
  };
}

function aboutPattern(complaint, pattern, text) {
  return `The input ${complaint} the regular expression ${pattern}. Input:\n\n${show(text)}\n`;
}

function show(value) {
  return host.inspect(value, 2);
}

/** @returns {unknown} What `action` throws, or NOTHING_THROWN. */
function thrownBy(action) {
  checkType(action, "fn", "function");
  try {
    action();
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

/** @returns {Promise<unknown>} The reason of a promise, or of the one that a function returns, or NOTHING_THROWN. */
async function rejectionOf(source) {
  const promise = typeof source === "function" ? source() : source;
  if (typeof promise?.then !== "function") {
    if (promise === source) throw invalidType("promiseFn", "of type function or an instance of Promise", source);
    const complaint = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(promise)}.`;
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", complaint);
  }
  try {
    await promise;
    return NOTHING_THROWN;
  } catch (error) {
    return error;
  }
}

/** @param {"exception" | "rejection"} noun */
function expectFailure(operator, noun, actual, expected, message) {
  if (typeof expected === "string") return expectFailure(operator, noun, actual, undefined, expected);
  if (actual === NOTHING_THROWN) {
    const kind = expected?.name ? ` (${expected.name})` : "";
    raise({ message: `Missing expected ${noun}${kind}${message ? `: ${message}` : "."}`, expected, operator });
  }
  const complaint = expected && findMismatch(actual, expected);
  if (complaint) raise({ message, actual, expected, operator }, complaint);
}

/** @type {typeof expectFailure} */
function expectSuccess(operator, noun, actual, expected, message) {
  if (actual === NOTHING_THROWN) return;
  if (typeof expected === "string") return expectSuccess(operator, noun, actual, undefined, expected);
  if (expected && findMismatch(actual, expected)) throw actual;
  const complaint = `Got unwanted ${noun}${message ? `: ${message}` : "."}\nActual message: "${actual?.message}"`;
  raise({ message: complaint, actual, expected, operator });
}

/**
 * @param {unknown} error
 * @param {RegExp | Function | object} expected A pattern, a class, a predicate or the fields to find.
 * @returns {string | undefined} How `error` falls short.
 */
function findMismatch(error, expected) {
  if (expected instanceof RegExp) {
    return expected.test(String(error)) ? undefined : aboutPattern("did not match", expected, String(error));
  }
  if (typeof expected !== "function") return findFieldMismatch(error, expected);
  if (expected.prototype && error instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) {
    const received = error instanceof Error ? error.constructor.name : show(error);
    const detail = error?.message ? `\n\nError message:\n\n${error.message}` : "";
    return `The error is expected to be an instance of "${expected.name}". Received "${received}"${detail}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : "";
  const detail = error instanceof Error ? `\n\nCaught error:\n\n${error}` : "";
  return `The ${name}validation function is expected to return "true". Received ${show(verdict)}${detail}`;
}

function findFieldMismatch(error, expected) {
  class Comparison {}
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])]) {
    if (key in Object(error)) found[key] = error[key];
    const fitsPattern =
      expected[key] instanceof RegExp && typeof found[key] === "string" && expected[key].test(found[key]);
    wanted[key] = fitsPattern ? found[key] : expected[key];
  }
  return isDeepEqual(found, wanted, true) ? undefined : messages().explain("deepStrictEqual", found, wanted);
}

const isLooselyEqual = (left, right) => left == right || Object.is(left, right);

const checks = {
  AssertionError,
  ok,
  fail: (message) => raise({ message, operator: "fail" }, "Failed"),
  equal: comparison("==", isLooselyEqual),
  notEqual: comparison("!=", (left, right) => !isLooselyEqual(left, right)),
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", (left, right) => !Object.is(left, right)),
  deepEqual: comparison("deepEqual", (left, right) => isDeepEqual(left, right, false)),
  notDeepEqual: comparison("notDeepEqual", (left, right) => !isDeepEqual(left, right, false)),
  deepStrictEqual: comparison("deepStrictEqual", (left, right) => isDeepEqual(left, right, true)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (left, right) => !isDeepEqual(left, right, true)),
  match: patternCheck("match", true, "did not match"),
  doesNotMatch: patternCheck("doesNotMatch", false, "was expected to not match"),
  throws: (action, ...rest) => expectFailure("throws", "exception", thrownBy(action), ...rest),
  doesNotThrow: (action, ...rest) => expectSuccess("doesNotThrow", "exception", thrownBy(action), ...rest),
  rejects: async (source, ...rest) => expectFailure("rejects", "rejection", await rejectionOf(source), ...rest),
  doesNotReject: async (source, ...rest) =>
    expectSuccess("doesNotReject", "rejection", await rejectionOf(source), ...rest),
  ifError(actual) {
    if (actual === null || actual === undefined) return;
    const shown = typeof actual.message === "string" ? actual.message || actual.constructor.name : show(actual);
    raise({ message: `ifError got unwanted exception: ${shown}`, actual, expected: null, operator: "ifError" });
  },
};
refuseCalls(checks, "assert", "Assert CallTracker partialDeepStrictEqual");

const strict = (...args) => ok(...args);
Object.assign(strict, checks, {
  strict,
  equal: checks.strictEqual,
  notEqual: checks.notStrictEqual,
  deepEqual: checks.deepStrictEqual,
  notDeepEqual: checks.notDeepStrictEqual,
});

module.exports = Object.assign(ok, checks, { strict });
