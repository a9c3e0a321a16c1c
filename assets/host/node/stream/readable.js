// https://nodejs.org/api/stream.html#class-streamreadable
const { Lifecycle, lifecycleMembers } = require("node/stream/lifecycle");
const { ReadableState } = require("node/stream/readable-state");
const { Stream, adoptMethods, defineKind } = require("node/stream/base");

const { on, removeAllListeners, removeListener } = Stream.prototype;

/**
 * @this {any}
 * @param {any} [options]
 * @returns {any}
 */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  const stream = /** @type {any} */ (this);
  Stream.call(stream, options);
  const life = new Lifecycle(stream, options);
  stream._readableState = life.reading = new ReadableState(life, options, false);
  adoptMethods(stream, options, ["read", "destroy", "construct"]);
  life.begin(options?.signal);
}

defineKind(Readable, Stream, lifecycleMembers);
defineKind(Readable, Stream, {
  _read() {
    throw require("node/stream/errors").notImplemented("_read");
  },
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  push(chunk, encoding) {
    return this._readableState.add(chunk, encoding, false);
  },
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    return this._readableState.add(chunk, encoding, true);
  },
  /** @param {any} [size] */
  read(size) {
    return this._readableState.read(size === undefined ? NaN : Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },

  pause() {
    this._readableState.pause();
    return this;
  },
  resume() {
    this._readableState.resume();
    return this;
  },
  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  /** @type {(type: string | symbol, listener: Function) => unknown} */
  on(type, listener) {
    on.call(this, type, listener);
    if (type === "data") this._readableState.onDataListener();
    else if (type === "readable") this._readableState.onReadableListener();
    return this;
  },
  /** @type {(type: string | symbol, listener: Function) => unknown} */
  removeListener(type, listener) {
    removeListener.call(this, type, listener);
    if (type === "readable") this._readableState.onReadableListenerRemoved();
    else if (type === "data" && this.listenerCount("data") === 0) this._readableState.hasDataListener = false;
    return this;
  },
  /** @param {unknown[]} args */
  removeAllListeners(...args) {
    removeAllListeners.apply(this, args);
    if (args[0] === "readable" || args[0] === undefined) this._readableState.onReadableListenerRemoved();
    return this;
  },

  /** @type {(destination: unknown, options?: object) => unknown} */
  pipe(destination, options) {
    return require("node/stream/piping").pipe(this, destination, options);
  },
  /** @param {unknown} [destination] */
  unpipe(destination) {
    require("node/stream/piping").unpipe(this, destination);
    return this;
  },
  /** @param {unknown} source */
  wrap(source) {
    require("node/stream/from").wrap(this, source);
    return this;
  },
  [Symbol.asyncIterator]() {
    return require("node/stream/iteration").iterate(this);
  },
  /** @param {object} [options] */
  iterator(options) {
    if (options !== undefined) require("node/errors").checkType(options, "options", "object");
    return require("node/stream/iteration").iterate(this, options);
  },
  /** @type {(next: unknown, options?: { signal?: object }) => unknown} */
  compose(next, options) {
    const composed = require("node/stream/compose").compose(this, next);
    return options?.signal ? require("node/stream/finished").addAbortSignal(options.signal, composed) : composed;
  },

  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.isEnabled !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.isEnabled = Boolean(value);
  },
  get readableAborted() {
    const state = this._readableState;
    return state.isEnabled !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted;
  },
  get readableFlowing() {
    return this._readableState?.flowing;
  },
  set readableFlowing(value) {
    this._readableState.flowing = value;
  },
});

const FIELD_OF_PROPERTY = {
  readableBuffer: "buffer",
  readableDidRead: "dataEmitted",
  readableEncoding: "encoding",
  readableEnded: "endEmitted",
  readableHighWaterMark: "highWaterMark",
  readableLength: "length",
  readableObjectMode: "objectMode",
};
for (const [property, field] of Object.entries(FIELD_OF_PROPERTY)) {
  Object.defineProperty(Readable.prototype, property, {
    get() {
      return this._readableState?.[field];
    },
    configurable: true,
  });
}

const members = /** @type {any} */ (Readable.prototype);
members.addListener = members.on;
members.off = members.removeListener;
for (const name of ["drop", "every", "filter", "find", "flatMap", "forEach", "map", "reduce", "some", "take", "toArray"]) {
  members[name] = function (/** @type {unknown[]} */ ...args) {
    return require("node/stream/operators")[name](this, ...args);
  };
}

/** @type {(chunks: unknown, options?: object) => unknown} */
Readable.from = (chunks, options) => require("node/stream/from").from(Readable, chunks, options);
/** @type {(stream: unknown, options?: object) => unknown} */
Readable.fromWeb = (stream, options) => require("node/stream/from-web").readableFromWeb(stream, options);
/** @type {(stream: unknown, options?: object) => unknown} */
Readable.toWeb = (stream, options) => require("node/stream/to-web").readableToWeb(stream, options);

module.exports = { Readable };
