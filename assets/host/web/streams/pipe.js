// https://streams.spec.whatwg.org/#readable-stream-pipe-to, which leaves the timing to each host.
const host = require("host");
const { IN_BROWSER, inMethod } = require("web/idl");
const { notStreamError, stateError, typeError } = require("web/streams/checks");
const { handled, ignore } = require("web/streams/promises");
const { sourceOf } = require("web/streams/readable");
const { sinkOf } = require("web/streams/writable");

const CARD = { api: "ReadableStream", detail: "pipeTo" };

/** @typedef {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: any }} Options */
/** @typedef {{ error: unknown } | null} Failure */

class Pipe {
  #source;
  #sink;
  #readLock;
  #writeLock;
  #options;
  #result = Promise.withResolvers();
  #isEnding = false;
  #isReading = false;
  /** @type {Promise<void> | undefined} */
  #lastWrite;
  #stopWatching = ignore;

  /**
   * @param {import("./source").Source} source
   * @param {import("./sink").Sink} sink
   * @param {Options} options
   */
  constructor(source, sink, options) {
    this.#source = source;
    this.#sink = sink;
    this.#readLock = source.acquire("");
    this.#writeLock = sink.acquire("");
    this.#options = options;
    source.isDisturbed = true;
  }

  start() {
    const { signal } = this.#options;
    if (signal?.aborted) this.#abort(signal.reason);
    else {
      if (signal) this.#stopWatching = require("web/abort").whenAborted(signal, this.#abort);
      if (!IN_BROWSER) handled(this.#runInNode());
      this.#watchEnds();
      if (IN_BROWSER) this.#stepInBrowser();
    }
    return this.#result.promise;
  }

  #watchEnds() {
    const [source, sink] = [this.#source, this.#sink];
    if (source.state === "errored") this.sourceFailed(source.storedError);
    else if (sink.state === "errored") this.sinkFailed(sink.storedError);
    else if (source.state === "closed") this.#sourceClosed();
    else if (sink.isClosing || sink.state === "closed") {
      this.sinkFailed(stateError("Destination stream closed", "Destination WritableStream is closed"));
    }
    if (this.#isEnding) return;
    const sourceClosed = () => this.#isReading || this.#sourceClosed();
    this.#readLock.closed.promise.then(sourceClosed, this.sourceFailed);
    this.#writeLock.closed.promise.then(undefined, this.sinkFailed);
  }

  /** Chromium moves a chunk in each microtask, while there is room. */
  #stepInBrowser() {
    const room = this.#sink.desiredSize;
    if (this.#isEnding || room === null) return;
    if (room <= 0) {
      const resumePipe = () => this.#stepInBrowser();
      this.#writeLock.ready.promise.then(resumePipe, this.sinkFailed);
      return;
    }
    /** @param {unknown} chunk */
    const forward = (chunk) => {
      this.#isReading = false;
      if (this.#isEnding) return;
      this.#lastWrite = this.#sink.write(chunk);
      this.#lastWrite.then(undefined, this.sinkFailed);
      this.#stepInBrowser();
    };
    this.#isReading = true;
    this.#source.read({
      onChunk: (chunk) => host.microtask(CARD, () => forward(chunk)),
      onClose: () => this.#sourceClosed(),
      onError: this.sourceFailed,
    });
  }

  async #runInNode() {
    let isDone = false;
    while (!isDone) isDone = await this.#stepInNode();
  }

  /** Node.js moves at once as many queued chunks as there is room for. */
  async #stepInNode() {
    if (!this.#isEnding && this.#sink.hasBackpressure) await this.#writeLock.ready.promise;
    if (this.#isEnding) return true;
    if (this.#source.isBytes || this.#source.queue.isEmpty) return this.#moveNextChunk();
    this.#source.drain((chunk) => {
      this.#lastWrite = handled(this.#sink.write(chunk));
      return this.#sink.isOpen && !this.#sink.hasBackpressure && !this.#isEnding;
    });
    return this.#source.state === "closed";
  }

  /** @returns {Promise<boolean>} Whether the source had none left. */
  #moveNextChunk() {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {unknown} chunk */
    const forward = (chunk) => {
      if (this.#writeLock.isHeld) this.#lastWrite = handled(this.#sink.write(chunk));
      resolve(false);
    };
    this.#source.read({
      onChunk: (chunk) => host.microtask(CARD, () => forward(chunk)),
      onClose: () => resolve(true),
      onError: reject,
    });
    return promise;
  }

  /** @param {unknown} error These two are public so that the diagram shows their names without a `#`. */
  sourceFailed = (error) => this.#end(this.#options.preventAbort ? null : () => this.#sink.abort(error), { error });

  /** @param {unknown} error */
  sinkFailed = (error) => this.#end(this.#options.preventCancel ? null : () => this.#source.cancel(error), { error });

  #sourceClosed() {
    const sink = this.#sink;
    const close = () => {
      if (sink.isClosing || sink.state === "closed") return Promise.resolve();
      return sink.state === "errored" ? Promise.reject(sink.storedError) : sink.close();
    };
    this.#end(this.#options.preventClose ? null : close, null);
  }

  /** @param {unknown} error */
  #abort = (error) => {
    const { preventAbort, preventCancel } = this.#options;
    const stopBoth = () => {
      const actions = [];
      if (!preventAbort) actions.push(this.#sink.state === "writable" ? this.#sink.abort(error) : Promise.resolve());
      if (!preventCancel) actions.push(this.#source.state === "readable" ? this.#source.cancel(error) : Promise.resolve());
      // Node.js takes a microtask more for each, and another for the whole.
      return IN_BROWSER ? Promise.all(actions) : Promise.all(actions.map((action) => action.then())).then();
    };
    this.#end(stopBoth, { error });
  };

  /** @type {(action: (() => Promise<unknown>) | null, failure: Failure) => void} Acts once the last write has ended. */
  #end(action, failure) {
    if (this.#isEnding) return;
    this.#isEnding = true;
    const finish = () => this.#finish(failure);
    const fail = (/** @type {unknown} */ error) => this.#finish({ error });
    const act = () => void (action ? action().then(finish, fail) : finish());
    if (!this.#sink.isOpen) act();
    else if (!IN_BROWSER) this.#lastWriteInNode().then(act, fail);
    else {
      const written = this.#lastWrite?.then(ignore, ignore) ?? Promise.resolve();
      (action ? written.then(action) : written).then(finish, fail);
    }
  }

  async #lastWriteInNode() {
    const write = this.#lastWrite;
    await write;
    if (write !== this.#lastWrite) await this.#lastWriteInNode();
  }

  /** @param {Failure} failure */
  #finish(failure) {
    this.#writeLock.release();
    this.#readLock.release();
    this.#stopWatching();
    if (failure) this.#result.reject(failure.error);
    else this.#result.resolve(undefined);
  }
}

/**
 * @param {"pipeTo" | "pipeThrough"} method
 * @param {import("./source").Source} source
 * @param {unknown} destination
 * @param {Options | undefined} options
 */
function pipe(method, source, destination, options) {
  const prefix = inMethod("ReadableStream", method);
  const sink = sinkOf(destination);
  if (!sink) throw notStreamError(prefix, "transform.writable", "WritableStream", destination);
  const { preventAbort, preventCancel, preventClose, signal } = options ?? {};
  if (signal !== undefined && !require("web/abort").isSignal(signal)) {
    const reason = "Failed to read the 'signal' property from 'StreamPipeOptions': Failed to convert value to 'AbortSignal'.";
    throw typeError(prefix + reason, "options.signal", "an instance of AbortSignal", signal);
  }
  if (source.lock) throw stateError(`${prefix}Cannot pipe a locked stream`, "The ReadableStream is locked");
  if (sink.lock) {
    const reason = method === "pipeTo" ? "Cannot pipe to a locked stream" : "parameter 1's 'writable' is locked";
    throw stateError(prefix + reason, "The WritableStream is locked");
  }
  return new Pipe(source, sink, { preventAbort, preventCancel, preventClose, signal }).start();
}

/** @param {any} pair The argument of `pipeThrough`. */
function checkedPair(pair) {
  const { readable, writable } = pair ?? {};
  if (!sourceOf(readable)) throw sideError("readable", "ReadableStream", readable);
  if (!sinkOf(writable)) throw sideError("writable", "WritableStream", writable);
  return { readable, writable };
}

/** @type {(side: string, className: string, value: unknown) => TypeError} */
function sideError(side, className, value) {
  const failed = `${inMethod("ReadableStream", "pipeThrough")}Failed to read the '${side}' property from 'ReadableWritablePair'`;
  const reason = value === undefined ? "Required member is undefined." : `Failed to convert value to '${className}'.`;
  return typeError(`${failed}: ${reason}`, `transform.${side}`, `an instance of ${className}`, value);
}

module.exports = { checkedPair, pipe };
