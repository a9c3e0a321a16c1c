// https://streams.spec.whatwg.org/#ws-class
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, inConstructor, inMethod, isObject, pick, requireInternal, show } =
  require("web/idl");
const { checkObject, methodOf, notStreamError, rangeError, stateError, strategyOf } = require("web/streams/checks");
const { attempt, outcomeOf } = require("web/streams/promises");
const { Sink } = require("web/streams/sink");
const { RELEASED } = require("web/streams/write-lock");

/** @typedef {import("./sink").Sink} SinkState */

const NAME = "WritableStream";
const WRITER = "WritableStreamDefaultWriter";
const CONTROLLER = "WritableStreamDefaultController";
const NOT_BOUND = "Writer is not bound to a WritableStream";

/** @type {(value: any) => SinkState | undefined} */
let sinkOf;

class WritableStream {
  /** @type {SinkState} */
  #sink;

  static {
    sinkOf = (value) => (isObject(value) && #sink in value ? value.#sink : undefined);
  }

  /**
   * @param {any} underlying
   * @param {any} strategy
   */
  constructor(underlying = {}, strategy = undefined) {
    this.#sink = underlying === INTERNAL ? strategy : startSink(underlying, strategy);
    this.#sink.stream = this;
    this.#sink.show();
  }

  get locked() {
    return this.#sink.lock !== null;
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    return this.#sink.lock ? rejectAsLocked("abort") : this.#sink.abort(reason);
  }

  close() {
    if (this.#sink.lock) return rejectAsLocked("close");
    if (!this.#sink.isClosing) return this.#sink.close();
    const inBrowser = `${inMethod(NAME, "close")}Cannot close a closed or closing stream`;
    return Promise.reject(stateError(inBrowser, "Failure closing WritableStream"));
  }

  getWriter() {
    return new WritableStreamDefaultWriter(INTERNAL, this.#sink.acquire(inMethod(NAME, "getWriter")));
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    const { locked } = this;
    return show(NAME, IN_BROWSER ? { locked } : { locked, state: this.#sink.state }, depth);
  }
}

defineInterface(WritableStream);

/** @param {string} method */
function rejectAsLocked(method) {
  return Promise.reject(stateError(`${inMethod(NAME, method)}Cannot ${method} a locked stream`, "WritableStream is locked"));
}

/** @type {(underlying: any, given: any) => SinkState} */
function startSink(underlying, given) {
  checkObject(NAME, "sink", underlying);
  if (underlying.type !== undefined) throw rangeError(`${inConstructor(NAME)}Invalid type is specified`, "type", underlying.type);
  const strategy = strategyOf(NAME, given, 1);
  const names = ["start", "write", "close", "abort"];
  const [start, write, close, abort] = names.map((name) => methodOf(NAME, "sink", underlying, name));
  /** @type {import("./sink").Consumer} */
  const consumer = {
    write: (chunk) => attempt(write, underlying, [chunk, controller]),
    close: () => attempt(close, underlying, []),
    abort: (reason) => attempt(abort, underlying, [reason]),
  };
  const sink = new Sink({ api: NAME, detail: "" }, strategy, consumer);
  const controller = new WritableStreamDefaultController(INTERNAL, sink);
  return sink.start(outcomeOf(start && Reflect.apply(start, underlying, [controller])));
}

class WritableStreamDefaultWriter {
  /** @type {import("./write-lock").WriteLock} */
  #lock;

  /**
   * @param {unknown} stream
   * @param {any} lock
   */
  constructor(stream, lock = undefined) {
    this.#lock = stream === INTERNAL ? lock : sinkOf(stream)?.acquire(inConstructor(WRITER));
    if (!this.#lock) throw notStreamError(inConstructor(WRITER), "stream", NAME, stream);
  }

  get closed() {
    return this.#lock.closed.promise;
  }
  get ready() {
    return this.#lock.ready.promise;
  }
  get desiredSize() {
    if (this.#lock.isHeld) return this.#lock.sink.desiredSize;
    const failed = `Failed to read the 'desiredSize' property from '${WRITER}'`;
    throw stateError(`${failed}: ${RELEASED} used to get the desiredSize`, NOT_BOUND);
  }

  /** @param {unknown} chunk */
  write(chunk = undefined) {
    return this.#lock.isHeld ? this.#lock.sink.write(chunk) : rejectAsReleased("write", "written to");
  }

  close() {
    if (!this.#lock.isHeld) return rejectAsReleased("close", "closed");
    if (!this.#lock.sink.isClosing) return this.#lock.sink.close();
    const inBrowser = `${inMethod(WRITER, "close")}Cannot close a writable stream that has already been requested to be closed`;
    return Promise.reject(stateError(inBrowser, "Failure to close WritableStream"));
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    return this.#lock.isHeld ? this.#lock.sink.abort(reason) : rejectAsReleased("abort", "aborted");
  }

  releaseLock() {
    this.#lock.release();
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    const { closed, ready } = this;
    const { stream, desiredSize = null } = this.#lock.isHeld ? this.#lock.sink : {};
    return show(WRITER, IN_BROWSER ? { closed, desiredSize, ready } : { stream, close: closed, ready, desiredSize }, depth);
  }
}

defineInterface(WritableStreamDefaultWriter);

/** @type {(method: string, participle: string) => Promise<never>} */
function rejectAsReleased(method, participle) {
  return Promise.reject(stateError(`${inMethod(WRITER, method)}${RELEASED} ${participle}`, NOT_BOUND));
}

class WritableStreamDefaultController {
  #sink;

  /**
   * @param {symbol} key
   * @param {SinkState} sink
   */
  constructor(key, sink) {
    requireInternal(CONTROLLER, key);
    this.#sink = sink;
  }

  get signal() {
    return this.#sink.signal;
  }

  /** @param {unknown} error */
  error(error = undefined) {
    this.#sink.error(error);
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show(CONTROLLER, IN_BROWSER ? pick(this, ["signal"]) : { stream: this.#sink.stream }, depth);
  }
}

defineInterface(WritableStreamDefaultController);

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, sinkOf };
