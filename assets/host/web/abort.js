// https://dom.spec.whatwg.org/#aborting-ongoing-activities
const host = require("host");
const { Event, EventTarget, defineHandlers, fire } = require("web/events");
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, domError, inMethod, isObject, requireInternal, show } =
  require("web/idl");

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let signalAbort;
/** @type {(signal: AbortSignal, step: (reason: unknown) => void) => () => void} Runs `step` before the listeners, unless withdrawn. */
let whenAborted;
/** @type {(value: unknown) => boolean} */
let isSignal;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  #steps = new Set();
  /** The signals that this one follows, if it came from `any`. */
  #sources = null;
  #followers = [];

  static {
    isSignal = (value) => isObject(value) && #aborted in value;
    signalAbort = (signal, reason) => signal.#abort(reason);
    whenAborted = (signal, step) => {
      signal.#steps.add(step);
      return () => signal.#steps.delete(step);
    };
  }

  constructor(key = undefined) {
    requireInternal(new.target.name, key);
    super();
    host.show(this, { aborted: false });
  }

  static abort(reason = undefined) {
    const signal = new AbortSignal(INTERNAL);
    signal.#abort(reason);
    return signal;
  }

  static timeout(delay) {
    const delay_ms = checkedDelay(delay);
    const signal = new AbortSignal(INTERNAL);
    const message = IN_BROWSER ? "signal timed out" : "The operation was aborted due to timeout";
    const timeOut = () => signal.#abort(domError("TimeoutError", message));
    const api = "AbortSignal.timeout";
    if (IN_BROWSER) host.schedule({ api, detail: `${delay_ms} ms` }, "timer", delay_ms, timeOut);
    else host.keepAlive(host.setTimer(api, timeOut, Math.max(delay_ms, 1), [], undefined), false);
    return signal;
  }

  static any(iterable) {
    const signals = [...iterable];
    if (!signals.every(isSignal)) {
      throw new TypeError(`${inMethod("AbortSignal", "any")}Failed to convert value to 'AbortSignal'.`);
    }
    const aborted = signals.find((signal) => signal.#aborted);
    if (aborted) return AbortSignal.abort(aborted.#reason);
    const follower = new AbortSignal(INTERNAL);
    follower.#sources = [...new Set(signals.flatMap((signal) => signal.#sources ?? [signal]))];
    for (const source of follower.#sources) source.#followers.push(follower);
    return follower;
  }

  get aborted() {
    return this.#aborted;
  }
  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** Every follower reads as aborted before the first listener runs. */
  #abort(reason = domError("AbortError", IN_BROWSER ? "signal is aborted without reason" : "This operation was aborted")) {
    if (this.#aborted) return;
    const signals = [this, ...this.#followers.filter((follower) => !follower.#aborted)];
    for (const signal of signals) {
      signal.#aborted = true;
      signal.#reason = reason;
      host.show(signal, { aborted: true, reason });
    }
    for (const signal of signals) {
      for (const step of signal.#steps) step(reason);
      signal.#steps.clear();
      fire(signal, new Event("abort"));
    }
  }

  [INSPECT](depth) {
    return show(this.constructor.name, { aborted: this.#aborted }, depth);
  }
}

defineInterface(AbortSignal);
defineHandlers(AbortSignal.prototype, ["abort"]);

class AbortController {
  #signal;

  constructor(key = undefined, signal = undefined) {
    this.#signal = key === INTERNAL ? signal : new AbortSignal(INTERNAL);
    host.show(this, { signal: this.#signal });
  }

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    // As in `setTimeout(controller.abort, 100)`, where `this` is the window.
    if (IN_BROWSER && !(isObject(this) && #signal in this)) throw new TypeError("Illegal invocation");
    signalAbort(this.#signal, reason);
  }

  [INSPECT](depth) {
    return show(this.constructor.name, { signal: this.#signal }, depth);
  }
}

defineInterface(AbortController);

/** @returns {number} Whole milliseconds. */
function checkedDelay(delay) {
  const delay_ms = Math.trunc(delay);
  if (Number.isFinite(delay_ms) && delay_ms >= 0) return delay_ms;
  if (IN_BROWSER) {
    throw new TypeError(`${inMethod("AbortSignal", "timeout")}Value is outside the 'unsigned long long' value range.`);
  }
  const message = `The value of "delay" is out of range. It must be >= 0 && <= 4294967295. Received ${delay}`;
  throw Object.assign(new RangeError(message), { code: "ERR_OUT_OF_RANGE" });
}

module.exports = { AbortController, AbortSignal, isSignal, whenAborted };
