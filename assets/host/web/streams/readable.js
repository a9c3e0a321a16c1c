// https://streams.spec.whatwg.org/#rs-class
const host = require("host");
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, inConstructor, inMethod, isObject, show } = require("web/idl");
const { checkObject, methodOf, notStreamError, rangeError, stateError, strategyOf } = require("web/streams/checks");
const { attempt, handled, outcomeOf, readResult } = require("web/streams/promises");
const { BYTES, RELEASED, Source } = require("web/streams/source");

/** @typedef {import("./source").Source} SourceState */

const NAME = "ReadableStream";
const READER = "ReadableStreamDefaultReader";

/** @type {(value: any) => SourceState | undefined} */
let sourceOf;

class ReadableStream {
  /** @type {SourceState} */
  #source;

  static {
    sourceOf = (value) => (isObject(value) && #source in value ? value.#source : undefined);
  }

  /**
   * @param {any} underlying
   * @param {any} strategy
   */
  constructor(underlying = {}, strategy = undefined) {
    this.#source = underlying === INTERNAL ? strategy : startSource(underlying, strategy);
    this.#source.stream = this;
    this.#source.show();
  }

  get locked() {
    return this.#source.lock !== null;
  }

  /** @param {unknown} reason */
  cancel(reason = undefined) {
    if (!this.#source.lock) return this.#source.cancel(reason);
    return Promise.reject(stateError(`${inMethod(NAME, "cancel")}Cannot cancel a locked stream`, "ReadableStream is locked"));
  }

  /** @param {{ mode?: string } | undefined} options */
  getReader(options = undefined) {
    if (options?.mode !== undefined) host.unsupported("ReadableStreamBYOBReader");
    return new ReadableStreamDefaultReader(INTERNAL, this.#source.acquire(inMethod(NAME, "getReader")));
  }

  /** @type {(pair: any, options?: object) => ReadableStream} */
  pipeThrough(pair, options = undefined) {
    const { readable, writable } = require("web/streams/pipe").checkedPair(pair);
    handled(require("web/streams/pipe").pipe("pipeThrough", this.#source, writable, options));
    return readable;
  }

  /** @type {(destination: unknown, options?: object) => Promise<unknown>} */
  pipeTo(destination, options = undefined) {
    try {
      return require("web/streams/pipe").pipe("pipeTo", this.#source, destination, options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  tee() {
    return require("web/streams/tee").tee(this.#source.acquire(inMethod(NAME, "tee"))).map(streamFor);
  }

  /** @param {{ preventCancel?: boolean } | undefined} options */
  values(options = undefined) {
    const lock = this.#source.acquire(inMethod(NAME, "values"));
    return require("web/streams/iteration").iterate(lock, Boolean(options?.preventCancel));
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    const { locked } = this;
    return show(NAME, IN_BROWSER ? { locked } : { locked, state: this.#source.state, supportsBYOB: this.#source.isBytes }, depth);
  }
}

defineInterface(ReadableStream);
defineMethod(ReadableStream.prototype, Symbol.asyncIterator, ReadableStream.prototype.values);
// Chromium lacks it.
if (!IN_BROWSER) defineMethod(ReadableStream, "from", from);

/** @type {(object: object, key: PropertyKey, value: Function) => void} */
function defineMethod(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

/** @param {unknown} iterable */
function from(iterable) {
  return streamFor(require("web/streams/from").sourceFrom(iterable));
}

/** @type {(source: SourceState) => ReadableStream} */
function streamFor(source) {
  return new ReadableStream(INTERNAL, source);
}

/** @type {(underlying: any, given: any) => SourceState} */
function startSource(underlying, given) {
  checkObject(NAME, "source", underlying);
  const isBytes = isByteSource(underlying, given);
  const strategy = isBytes ? { ...BYTES, mark: strategyOf(NAME, given, 0).mark } : strategyOf(NAME, given, 1);
  const [start, pull, cancel] = ["start", "pull", "cancel"].map((name) => methodOf(NAME, "source", underlying, name));
  /** @type {import("./source").Supplier} */
  const supplier = {
    pull: pull && (() => attempt(pull, underlying, [controller])),
    cancel: (reason) => attempt(cancel, underlying, [reason]),
  };
  const source = new Source({ api: NAME, detail: "" }, strategy, supplier, isBytes);
  const controller = require("web/streams/controllers").controllerFor(source, underlying.autoAllocateChunkSize !== undefined);
  return source.start(outcomeOf(start && Reflect.apply(start, underlying, [controller])));
}

/** @type {(underlying: { type?: unknown }, strategy: any) => boolean} */
function isByteSource({ type }, strategy) {
  if (type === undefined) return false;
  const prefix = inConstructor(NAME);
  if (`${type}` !== "bytes") {
    if (IN_BROWSER) throw new RangeError(`${prefix}Invalid type is specified`);
    throw require("node/errors").invalidValue("source.type", "is invalid", type);
  }
  if (strategy?.size === undefined) return true;
  throw rangeError(`${prefix}Cannot create byte stream with size() defined on the strategy`, "strategy.size", strategy.size);
}

class ReadableStreamDefaultReader {
  /** @type {import("./source").ReadLock} */
  #lock;

  /**
   * @param {unknown} stream
   * @param {any} lock
   */
  constructor(stream, lock = undefined) {
    this.#lock = stream === INTERNAL ? lock : sourceOf(stream)?.acquire(inConstructor(READER));
    if (!this.#lock) throw notStreamError(inConstructor(READER), "stream", NAME, stream);
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  read() {
    if (!this.#lock.isHeld) return rejectAsReleased("read", "read from");
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#lock.source.read({
      onChunk: (chunk) => resolve(readResult(chunk, false)),
      onClose: () => resolve(readResult(undefined, true)),
      onError: reject,
    });
    return promise;
  }

  /** @param {unknown} reason */
  cancel(reason = undefined) {
    return this.#lock.isHeld ? this.#lock.source.cancel(reason) : rejectAsReleased("cancel", "cancel");
  }

  releaseLock() {
    this.#lock.release();
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    const { isHeld, source, requests } = this.#lock;
    const inNode = { stream: isHeld ? source.stream : undefined, readRequests: requests.length, close: this.closed };
    return show(READER, IN_BROWSER ? { closed: this.closed } : inNode, depth);
  }
}

defineInterface(ReadableStreamDefaultReader);

/** @type {(method: string, verb: string) => Promise<never>} */
function rejectAsReleased(method, verb) {
  const inBrowser = `${inMethod(READER, method)}${RELEASED} ${verb} its previous owner stream`;
  return Promise.reject(stateError(inBrowser, "The reader is not attached to a stream"));
}

module.exports = { ReadableStream, ReadableStreamDefaultReader, sourceOf, streamFor };
