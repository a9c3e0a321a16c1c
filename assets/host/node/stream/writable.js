// https://nodejs.org/api/stream.html#class-streamwritable
const host = require("host");
const { Lifecycle, lifecycleMembers } = require("node/stream/lifecycle");
const { Stream, adoptMethods, defineKind } = require("node/stream/base");
const { WritableState } = require("node/stream/writable-state");
const { checkEncoding, toBuffer } = require("node/stream/side");

const errors = () => require("node/stream/errors");

/**
 * @this {any}
 * @param {any} [options]
 * @returns {any}
 */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  const stream = /** @type {any} */ (this);
  Stream.call(stream, options);
  const life = new Lifecycle(stream, options);
  stream._writableState = life.writing = new WritableState(life, options, false);
  adoptMethods(stream, options, ["write", "writev", "destroy", "final", "construct"]);
  life.begin(options?.signal);
}

/**
 * @param {import("./writable-state").WritableState} state
 * @param {unknown} chunk
 * @param {any} encoding
 * @param {any} callback
 * @returns {boolean | Error} Whether there is room for more, or why the chunk was refused.
 */
function submit(state, chunk, encoding, callback) {
  if (chunk === null) throw errors().nullChunk();
  let content = chunk;
  let contentEncoding = encoding;
  if (!state.objectMode) {
    if (encoding && encoding !== "buffer") checkEncoding(encoding);
    contentEncoding ||= state.defaultEncoding;
    if (typeof chunk !== "string" || state.decodeStrings) {
      content = toBuffer(chunk, contentEncoding);
      if (!content) throw errors().invalidChunk(chunk);
      contentEncoding = "buffer";
    }
  }
  const done = typeof callback === "function" ? callback : undefined;
  if (!state.ending && !state.life.destroyed) return state.add(content, contentEncoding, done);
  const refusal = state.ending ? errors().writeAfterEnd() : errors().afterDestroy("write");
  if (done) host.nextTick(done, [refusal]);
  state.life.fail(refusal, true);
  return refusal;
}

/** Duplex streams have these too. @type {ThisType<any> & object} */
const writableMembers = {
  /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors().notImplemented("_write");
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,

  /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") return submit(this._writableState, chunk, null, encoding) === true;
    return submit(this._writableState, chunk, encoding, callback) === true;
  },

  /** @param {any[]} args A last chunk, its encoding and a callback, each of which may be left out. */
  end(...args) {
    const state = this._writableState;
    const callbackIndex = args.findIndex((argument) => typeof argument === "function");
    const callback = args[callbackIndex];
    if (callback) args[callbackIndex] = null;
    const outcome = (args[0] ?? null) === null || submit(state, args[0], args[1], undefined);
    let refusal = typeof outcome === "boolean" ? undefined : outcome;
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    if (!refusal && !state.ending && !state.errored) {
      state.ending = true;
      state.finishIfDone(true);
      state.ended = true;
    } else if (callback && state.finished) {
      refusal ??= errors().alreadyFinished();
    } else if (callback && state.destroyed) {
      refusal ??= errors().afterDestroy("end");
    }
    refusal ??= state.errored;
    if (callback && refusal) host.nextTick(callback, [refusal]);
    else if (callback) state.endCallbacks.push(callback);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },
  uncork() {
    if (this._writableState.corked === 0) return;
    this._writableState.corked--;
    this._writableState.flush();
  },
  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(typeof encoding === "string" ? encoding.toLowerCase() : encoding);
    return this;
  },

  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.isEnabled !== false && !state.destroyed && !state.errored && !state.ending;
  },
  set writable(value) {
    if (this._writableState) this._writableState.isEnabled = Boolean(value);
  },
  get writableAborted() {
    const state = this._writableState;
    return state.isEnabled !== false && Boolean(state.destroyed || state.errored) && !state.finished;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.destroyed && !state.ending;
  },
};

const FIELD_OF_PROPERTY = {
  writableCorked: "corked",
  writableEnded: "ending",
  writableFinished: "finished",
  writableHighWaterMark: "highWaterMark",
  writableLength: "length",
  writableObjectMode: "objectMode",
};
for (const [property, field] of Object.entries(FIELD_OF_PROPERTY)) {
  Object.defineProperty(writableMembers, property, {
    get() {
      return this._writableState?.[field];
    },
    configurable: true,
  });
}

defineKind(Writable, Stream, lifecycleMembers);
defineKind(Writable, Stream, writableMembers);
defineKind(Writable, Stream, {
  pipe() {
    this._writableState.life.fail(errors().cannotPipe());
  },
});

// A duplex stream inherits from Readable, yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    if (Object.prototype.isPrototypeOf.call(this.prototype, value)) return true;
    return this === Writable && value?._writableState instanceof WritableState;
  },
});

/** @type {(stream: unknown, options?: object) => unknown} */
Writable.fromWeb = (stream, options) => require("node/stream/from-web").writableFromWeb(stream, options);
/** @param {unknown} stream */
Writable.toWeb = (stream) => require("node/stream/to-web").writableToWeb(stream);

module.exports = { Writable, writableMembers };
