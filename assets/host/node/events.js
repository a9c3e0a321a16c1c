// https://nodejs.org/api/events.html
// An emitter's state is in public fields, shaped as in Node.js, because printing an emitter shows them.
const host = require("host");

const SHAPE_MODE = Symbol("shapeMode");
const CAPTURES_REJECTIONS = Symbol("kCapture");
const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");

/**
 * Not a class, since older programs inherit with `EventEmitter.call(this)`.
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  // An object that inherits from two kinds of emitter comes here twice, and keeps its listeners.
  if (!Object.hasOwn(this, "_events")) {
    this._events = { __proto__: null };
    this._eventsCount = 0;
    this._maxListeners = undefined;
  }
  this[SHAPE_MODE] = false;
  this[CAPTURES_REJECTIONS] = Boolean(options?.captureRejections || EventEmitter.captureRejections);
  EventEmitter.init?.call(this);
}

const methods = Object.assign(EventEmitter.prototype, {
  emit(type, ...args) {
    if (type === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = listenersOf(this, type);
    if (listeners.length === 0 && type === "error") throw toUnhandledError(args[0]);
    for (let i = 0; i < listeners.length; i++) {
      const result = Reflect.apply(listeners[i], this, args);
      if (this[CAPTURES_REJECTIONS]) captureRejection(this, result, type, args);
    }
    return listeners.length > 0;
  },

  addListener(type, listener) {
    return add(this, type, listener, false);
  },
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },
  once(type, listener) {
    this.on(type, selfRemoving(this, type, listener));
    return this;
  },
  prependOnceListener(type, listener) {
    this.prependListener(type, selfRemoving(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const listeners = listenersOf(this, type);
    const index = listeners.findLastIndex((added) => added === listener || added.listener === listener);
    if (index < 0) return this;
    setListeners(this, type, listeners.toSpliced(index, 1));
    if (this._events.removeListener) this.emit("removeListener", type, unwrap(listener));
    return this;
  },
  removeAllListeners(type) {
    if (!this._events?.removeListener) {
      for (const name of arguments.length === 0 ? this.eventNames() : [type]) setListeners(this, name, []);
      return this;
    }
    if (arguments.length === 0) {
      // Listeners for removal go last, so that they hear of all the others.
      for (const name of this.eventNames()) if (name !== "removeListener") this.removeAllListeners(name);
      return this.removeAllListeners("removeListener");
    }
    for (const listener of listenersOf(this, type).toReversed()) this.removeListener(type, listener);
    return this;
  },

  listeners(type) {
    return listenersOf(this, type).map(unwrap);
  },
  rawListeners(type) {
    return listenersOf(this, type).slice();
  },
  listenerCount(type, listener) {
    const listeners = listenersOf(this, type);
    return (listener ? listeners.filter((added) => added === listener || added.listener === listener) : listeners).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
  setMaxListeners(limit) {
    if (typeof limit !== "number") throw require("node/errors").invalidType("setMaxListeners", "of type number", limit);
    if (!(limit >= 0)) throw require("node/errors").outOfRange("setMaxListeners", ">= 0", limit);
    this._maxListeners = limit;
    return this;
  },
});
methods.on = methods.addListener;
methods.off = methods.removeListener;

/** @returns {Function[]} A list that is replaced, never changed, so an `emit` in progress is unaffected. */
function listenersOf(emitter, type) {
  const stored = emitter._events?.[type];
  return typeof stored === "function" ? [stored] : (stored ?? []);
}

/** @param {Function[]} listeners */
function setListeners(emitter, type, listeners) {
  const events = (emitter._events ??= { __proto__: null });
  if (events[type]?.warned && listeners.length > 1) listeners.warned = true;
  emitter._eventsCount = (emitter._eventsCount ?? 0) + Number(listeners.length > 0) - Number(type in events);
  if (listeners.length === 0) delete events[type];
  else events[type] = listeners.length === 1 ? listeners[0] : listeners;
}

function add(emitter, type, listener, goesFirst) {
  checkListener(listener);
  if (emitter._events?.newListener) emitter.emit("newListener", type, unwrap(listener));
  const earlier = listenersOf(emitter, type);
  const listeners = goesFirst ? [listener].concat(earlier) : earlier.concat(listener);
  setListeners(emitter, type, listeners);
  const limit = emitter.getMaxListeners();
  if (limit > 0 && listeners.length > limit && !listeners.warned) {
    listeners.warned = true;
    require("node/warnings").warnOfListenerLeak(emitter, type, listeners.length);
  }
  return emitter;
}

/** @returns {Function} A listener that removes itself, then calls `listener`. */
function selfRemoving(emitter, type, listener) {
  checkListener(listener);
  let hasRun = false;
  function onceWrapper(...args) {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(type, onceWrapper);
    return Reflect.apply(listener, emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function unwrap(listener) {
  return listener.listener ?? listener;
}

function checkListener(listener) {
  if (typeof listener !== "function")
    throw require("node/errors").invalidType("listener", "of type function", listener);
}

/** Turns the rejection of an async listener into an `error` event, a tick later. */
function captureRejection(emitter, result, type, args) {
  if (typeof result?.then !== "function") return;
  const emitRejection = (error) => {
    if (typeof emitter[captureRejectionSymbol] === "function") {
      emitter[captureRejectionSymbol](error, type, ...args);
      return;
    }
    // An `error` listener that rejects must not be captured in turn, for ever.
    emitter[CAPTURES_REJECTIONS] = false;
    try {
      emitter.emit("error", error);
    } finally {
      emitter[CAPTURES_REJECTIONS] = true;
    }
  };
  result.then(undefined, (error) => host.nextTick(emitRejection, [error]));
}

function toUnhandledError(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${host.inspect(value, 2)})`;
  return Object.assign(require("node/errors").codedError(Error, "ERR_UNHANDLED_ERROR", message), { context: value });
}

const waiting = () => require("node/events-waiting");

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  captureRejections: false,
  defaultMaxListeners: 10,
  once: (emitter, type, options) => waiting().once(emitter, type, options),
  on: (emitter, type, options) => waiting().on(emitter, type, options),
  addAbortListener: (signal, listener) => waiting().addAbortListener(signal, listener),
  listenerCount: (emitter, type) => EventEmitter.getEventListeners(emitter, type).length,
  getEventListeners: (emitter, type) =>
    emitter.listeners?.(type) ?? host.unsupported("events.getEventListeners on an EventTarget"),
  getMaxListeners: (emitter) => emitter.getMaxListeners?.() ?? EventEmitter.defaultMaxListeners,
  setMaxListeners(limit, ...emitters) {
    if (emitters.length === 0) EventEmitter.defaultMaxListeners = limit;
    for (const emitter of emitters) emitter.setMaxListeners?.(limit);
  },
  EventEmitterAsyncResource: function () {
    host.unsupported("events.EventEmitterAsyncResource");
  },
});
