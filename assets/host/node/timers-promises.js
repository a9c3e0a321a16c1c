// https://nodejs.org/api/timers.html#timers-promises-api
const timers = require("node/timers");
const { AbortError, checkType, liveSignalOf } = require("node/errors");

/** @typedef {{ signal?: AbortSignal, ref?: boolean }} Options */

/** @type {<T>(delay?: number, value?: T, options?: Options) => Promise<T>} */
function setTimeout(delay, value, options = {}) {
  const start = (resolve) => timers.setTimeout(resolve, delay, value);
  return waitFor(start, timers.clearTimeout, delay, options);
}

/** @type {<T>(value?: T, options?: Options) => Promise<T>} */
function setImmediate(value, options = {}) {
  const start = (resolve) => timers.setImmediate(resolve, value);
  return waitFor(start, timers.clearImmediate, undefined, options);
}

/**
 * Beats that pass while the consumer is busy are kept, and yielded without waiting.
 * @type {<T>(delay?: number, value?: T, options?: Options) => AsyncGenerator<T>}
 */
async function* setInterval(delay, value, options = {}) {
  const signal = checkArguments(delay, options);
  let owedBeats = 0;
  let wake = null;
  const wakeWith = (makeOutcome) => {
    wake?.(makeOutcome?.());
    wake = null;
  };
  const interval = timers.setInterval(() => {
    owedBeats++;
    wakeWith();
  }, delay);
  const abort = () => {
    interval.close();
    wakeWith(() => Promise.reject(new AbortError(signal)));
  };
  if (options.ref === false) interval.unref();
  signal?.addEventListener("abort", abort);
  try {
    while (!signal?.aborted) {
      if (owedBeats === 0) await new Promise((resolve) => (wake = resolve));
      while (owedBeats > 0) {
        yield value;
        owedBeats--;
      }
    }
    throw new AbortError(signal);
  } finally {
    interval.close();
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * @param {(resolve: Function) => object} start Sets the timer or immediate.
 * @param {(handle: object) => void} clear
 * @param {number | undefined} delay
 * @param {Options} options
 */
function waitFor(start, clear, delay, options) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let signal;
  try {
    signal = checkArguments(delay, options);
  } catch (error) {
    reject(error);
    return promise;
  }
  const handle = start(resolve);
  if (options.ref === false) handle.unref();
  if (!signal) return promise;

  const abort = () => {
    clear(handle);
    reject(new AbortError(signal));
  };
  signal.addEventListener("abort", abort);
  const stopListening = () => signal.removeEventListener("abort", abort);
  // Node's tamper-proof `finally` costs a microtask on each side of the ordinary one.
  return promise.then().finally(stopListening).then();
}

/** @returns {AbortSignal | undefined} */
function checkArguments(delay, options) {
  if (delay !== undefined) checkType(delay, "delay", "number");
  if (options?.ref !== undefined) checkType(options.ref, "options.ref", "boolean");
  return liveSignalOf(options);
}

class Scheduler {
  yield() {
    return setImmediate();
  }
  wait(delay, options) {
    return setTimeout(delay, undefined, options);
  }
}

module.exports = { setTimeout, setImmediate, setInterval, scheduler: new Scheduler() };
