// https://nodejs.org/api/timers.html
const host = require("host");

const LONGEST_DELAY_MS = 2 ** 31 - 1;
const PROMISIFY = Symbol.for("nodejs.util.promisify.custom");
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** Timers that the program has turned into numbers, by which it may clear them. */
const timersByNumber = new Map();
let lastNumber = 1;

const REFED = Symbol("refed");
/** It stands for the list that Node.js keeps of the timers of one length. */
const TIMERS_LIST = new (class TimersList {
  msecs = 0;
})();

class Timeout {
  #api;
  #callback;
  #delayMs;
  #args;
  #id;
  #startedMs;
  #number = ++lastNumber;
  #isReferenced = true;
  #isCleared = false;
  #hasPrimitive = false;

  /**
   * @param {"setTimeout" | "setInterval"} api
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   */
  constructor(api, callback, delay, args) {
    checkCallback(callback);
    this.#api = api;
    this.#callback = callback;
    this.#delayMs = toDelayMs(delay);
    this.#args = args;
    host.show(this, { delay: this.#delayMs, callback });
    this.#start();
  }

  #start() {
    this.#startedMs = host.time();
    this.#id = host.setTimer(this.#api, this.#callback, Math.trunc(this.#delayMs), this.#args, this);
    if (!this.#isReferenced) host.keepAlive(this.#id, false);
  }

  /** Restarts the countdown, even of a timer that has fired. */
  refresh() {
    if (this.#isCleared) return this;
    host.cancel(this.#id);
    this.#start();
    return this;
  }
  ref() {
    host.keepAlive(this.#id, (this.#isReferenced = true));
    return this;
  }
  unref() {
    host.keepAlive(this.#id, (this.#isReferenced = false));
    return this;
  }
  hasRef() {
    return this.#isReferenced;
  }
  close() {
    this.#isCleared = true;
    timersByNumber.delete(`${this.#number}`);
    host.cancel(this.#id);
    return this;
  }
  get _idleTimeout() {
    return this.#isCleared ? -1 : this.#delayMs;
  }

  [Symbol.toPrimitive]() {
    this.#hasPrimitive = true;
    if (!this.#isCleared) timersByNumber.set(`${this.#number}`, this);
    return this.#number;
  }
  /** Node's own fields, which it shows at any depth. */
  [INSPECT]() {
    const repeats = this.#api === "setInterval";
    const state = this.#isCleared ? "over" : host.stateOf(this.#id);
    const fields = {
      _idleTimeout: this._idleTimeout,
      _idlePrev: state === "waiting" ? TIMERS_LIST : null,
      _idleNext: state === "waiting" ? TIMERS_LIST : null,
      _idleStart: Math.trunc(this.#startedMs),
      _onTimeout: this.#isCleared ? null : this.#callback,
      _timerArgs: this.#args.length > 0 ? this.#args : undefined,
      _repeat: repeats ? this.#delayMs : null,
      _destroyed: state === "over",
      [REFED]: this.#isReferenced,
      [Symbol("kHasPrimitive")]: this.#hasPrimitive,
    };
    return show("Timeout", 0, fields, this.#number);
  }
}

/** @type {(immediate: Immediate) => void} */
let cancelImmediate;

class Immediate {
  #callback;
  #args;
  #id;
  #number = ++lastNumber;
  #isReferenced = true;
  #isCleared = false;

  static {
    cancelImmediate = (immediate) => {
      immediate.#isReferenced = false;
      immediate.#isCleared = true;
      host.cancel(immediate.#id);
    };
  }

  /**
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(callback, args) {
    checkCallback(callback);
    this.#callback = callback;
    this.#args = args;
    this.#id = host.setImmediate(callback, args, this);
  }

  ref() {
    host.keepAlive(this.#id, (this.#isReferenced = true));
    return this;
  }
  unref() {
    host.keepAlive(this.#id, (this.#isReferenced = false));
    return this;
  }
  hasRef() {
    return this.#isReferenced;
  }

  [INSPECT](depth) {
    const isWaiting = host.stateOf(this.#id) === "waiting";
    const fields = {
      _idleNext: null,
      _idlePrev: null,
      _onImmediate: this.#isCleared ? null : this.#callback,
      _argv: this.#args.length > 0 ? this.#args : undefined,
      _destroyed: !isWaiting,
      [REFED]: isWaiting ? this.#isReferenced : null,
    };
    return show("Immediate", depth, fields, this.#number);
  }
}

/** @returns {Timeout} */
function setTimeout(callback, delay, ...args) {
  return new Timeout("setTimeout", callback, delay, args);
}

/** @returns {Timeout} */
function setInterval(callback, delay, ...args) {
  return new Timeout("setInterval", callback, delay, args);
}

/** @returns {Immediate} */
function setImmediate(callback, ...args) {
  return new Immediate(callback, args);
}

/** @param {Timeout | number | string | undefined} timer */
function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else if (typeof timer === "number" || typeof timer === "string") timersByNumber.get(`${timer}`)?.close();
}

/** @param {Timeout | number | string | undefined} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/** @param {Immediate | undefined} immediate */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) cancelImmediate(immediate);
}

/** @returns {number} At least 1, and perhaps fractional. */
function toDelayMs(delay = 1) {
  const delayMs = delay * 1;
  if (delayMs >= 1 && delayMs <= LONGEST_DELAY_MS) return delayMs;
  if (!(delayMs >= 0 && delayMs < 1)) require("node/warnings").warnOfDelay(delayMs);
  return 1;
}

function checkCallback(callback) {
  if (typeof callback !== "function")
    throw require("node/errors").invalidType("callback", "of type function", callback);
}

function show(className, depth, fields, number) {
  const context = { [Symbol("asyncId")]: number, [Symbol("triggerId")]: 1, [Symbol("kAsyncContextFrame")]: undefined };
  return depth < 0 ? `[${className}]` : `${className} ${host.inspect({ ...fields, ...context }, depth ?? 2)}`;
}

const promises = () => require("node/timers-promises");
Object.defineProperty(setTimeout, PROMISIFY, { get: () => promises().setTimeout, enumerable: true });
Object.defineProperty(setImmediate, PROMISIFY, { get: () => promises().setImmediate, enumerable: true });
if (Symbol.dispose) {
  Timeout.prototype[Symbol.dispose] = Timeout.prototype.close;
  Immediate.prototype[Symbol.dispose] = function () {
    cancelImmediate(this);
  };
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return promises();
  },
};
