// Events as promises: https://nodejs.org/api/events.html#eventsonceemitter-name-options
const host = require("host");
const { AbortError, checkType, invalidType, liveSignalOf } = require("node/errors");

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** Listeners on emitters and event targets, to be removed together. */
class Subscriptions {
  #removers = [];

  /** @type {(source: object, type: string | symbol, listener: Function) => void} */
  add(source, type, listener) {
    if (isEmitter(source)) {
      source.on(type, listener);
      this.#removers.push(() => source.removeListener(type, listener));
    } else if (typeof source?.addEventListener === "function") {
      source.addEventListener(type, listener);
      this.#removers.push(() => source.removeEventListener(type, listener));
    } else {
      throw invalidType("emitter", "an instance of EventEmitter", source);
    }
  }

  /** Listens for what ends a wait for `type` badly: an emitter's error, or an abort. */
  addFailures(source, type, signal, fail) {
    if (type !== "error" && isEmitter(source)) this.add(source, "error", fail);
    if (signal) this.add(signal, "abort", () => fail(new AbortError(signal)));
  }

  removeAll() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

function isEmitter(source) {
  return typeof source?.on === "function";
}

/**
 * Async, as in Node.js, so the result arrives two microtasks after the inner promise's.
 * @returns {Promise<unknown[]>} The event's arguments.
 */
async function once(source, type, options = {}) {
  const signal = liveSignalOf(options);
  const { promise, resolve, reject } = Promise.withResolvers();
  const subscriptions = new Subscriptions();
  subscriptions.add(source, type, (...args) => {
    subscriptions.removeAll();
    resolve(args);
  });
  subscriptions.addFailures(source, type, signal, (error) => {
    subscriptions.removeAll();
    reject(error);
  });
  return promise;
}

/**
 * Written by hand, since an async generator would add microtasks and would listen too late.
 * @param {{ signal?: AbortSignal, close?: string[], highWaterMark?: number, lowWaterMark?: number }} [options]
 * @param {(args: unknown[]) => unknown} [toValue]
 * @returns {AsyncIterableIterator<unknown>}
 */
function on(source, type, options = {}, toValue = (args) => args) {
  const signal = liveSignalOf(options);
  const { highWaterMark = Infinity, lowWaterMark = 1 } = options;
  const subscriptions = new Subscriptions();
  const unreadEvents = new (require("node/stream/queue").Queue)();
  const readers = [];
  const unreadErrors = [];
  let isClosed = false;
  let isPaused = false;

  const close = () => {
    isClosed = true;
    isPaused = false;
    subscriptions.removeAll();
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  };
  const fail = (error) => {
    if (readers.length > 0) readers.shift().reject(error);
    else unreadErrors.push(error);
    close();
  };
  subscriptions.add(source, type, (...args) => {
    if (readers.length > 0) return readers.shift().resolve({ value: toValue(args), done: false });
    unreadEvents.push(toValue(args));
    if (isPaused || unreadEvents.size <= highWaterMark) return;
    isPaused = true;
    source.pause();
  });
  const takeEvent = () => {
    const value = unreadEvents.shift();
    if (isPaused && unreadEvents.size < lowWaterMark) {
      isPaused = false;
      source.resume();
    }
    return value;
  };
  subscriptions.addFailures(source, type, signal, fail);
  for (const closingType of options.close ?? []) subscriptions.add(source, closingType, close);

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (unreadEvents.size > 0) return Promise.resolve({ value: takeEvent(), done: false });
      if (unreadErrors.length > 0) return Promise.reject(unreadErrors.shift());
      if (isClosed) return close();
      readers.push(Promise.withResolvers());
      return readers.at(-1).promise;
    },
    return: close,
    throw: fail,
  };
}

/** @type {(signal: AbortSignal, listener: Function) => Disposable} */
function addAbortListener(signal, listener) {
  checkType(listener, "listener", "function");
  if (signal.aborted) host.microtask({ api: "addAbortListener", detail: "", callback: listener }, () => listener());
  else signal.addEventListener("abort", listener, { once: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
}

module.exports = { once, on, addAbortListener };
