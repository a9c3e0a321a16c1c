// The state behind a WritableStream, its controller and its writer: https://streams.spec.whatwg.org/#ws-all-abstract-ops
const host = require("host");
const { stateError } = require("web/streams/checks");
const { Condition, whenSettled } = require("web/streams/promises");
const { ChunkQueue, Queue } = require("web/streams/queue");
const { WriteLock } = require("web/streams/write-lock");

/** @typedef {import("./promises").Outcome} Outcome */
/** @typedef {PromiseWithResolvers<void>} Request */
/** @typedef {{ write(chunk: any): Outcome, close(): Outcome, abort(reason: unknown): Outcome }} Consumer */

class Sink {
  /** @type {"writable" | "erroring" | "errored" | "closed"} */
  state = "writable";
  /** @type {unknown} */
  storedError;
  /** @type {import("./write-lock").WriteLock | null} */
  lock = null;
  /** @type {object | undefined} What the program holds. */
  stream;
  #consumer;
  #hasStarted = false;
  /** The consumer is at a write or at the close. */
  #isBusy = false;
  /** @type {Queue<Request>} */
  #writes = new Queue();
  /** @type {Request | null} */
  #closing = null;
  /** @type {Request & { reason: unknown, wasErroring: boolean } | null} */
  #aborting = null;
  /** @type {{ signal: object, abort(reason: unknown): void } | undefined} */
  #abortController;
  /** @type {{ reason: unknown } | undefined} */
  #firstAbort;

  /**
   * @param {import("host").Card} card
   * @param {import("./checks").Strategy} strategy
   * @param {Consumer} consumer
   */
  constructor(card, strategy, consumer) {
    this.card = card;
    this.queue = new ChunkQueue(strategy, card);
    this.#consumer = consumer;
    this.hasBackpressure = this.queue.room <= 0;
  }

  /** @param {Outcome} [outcome] */
  start(outcome = undefined) {
    const streamStarted = () => {
      this.#hasStarted = true;
      this.#advance();
    };
    this.#after("start", outcome, streamStarted, (error) => {
      this.#hasStarted = true;
      this.#fail(error);
    });
    return this;
  }

  get isClosing() {
    return this.#closing !== null;
  }
  get isOpen() {
    return this.state === "writable" && !this.#closing;
  }
  get desiredSize() {
    if (this.state === "writable") return this.queue.room;
    return this.state === "closed" ? 0 : null;
  }
  get signal() {
    const controller = (this.#abortController ??= new (require("web/abort").AbortController)());
    if (this.#firstAbort) controller.abort(this.#firstAbort.reason);
    return controller.signal;
  }

  /** @type {(chunk: unknown) => Promise<void>} */
  write(chunk) {
    let size = 1;
    try {
      if (this.state === "writable" || this.state === "erroring") size = this.queue.measure(chunk);
    } catch (error) {
      this.error(error);
    }
    if (this.state === "errored") return Promise.reject(this.storedError);
    if (this.#closing || this.state === "closed") return Promise.reject(this.#closedError("write to"));
    if (this.state === "erroring") return Promise.reject(this.storedError);
    /** @type {Request} */
    const request = Promise.withResolvers();
    this.#writes.push(request);
    try {
      this.queue.push(chunk, size, "");
    } catch (error) {
      this.error(error);
      return request.promise;
    }
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.state === "closed" || this.state === "errored") return Promise.reject(this.#closedError("close"));
    /** @type {Request} */
    const request = (this.#closing = Promise.withResolvers());
    if (this.state === "writable") this.lock?.ready.meet();
    this.#advance();
    return request.promise;
  }

  /** @type {(reason: unknown) => Promise<void>} */
  abort(reason) {
    if (this.state === "closed" || this.state === "errored") return Promise.resolve();
    this.#firstAbort ??= { reason };
    this.#abortController?.abort(reason);
    if (this.#aborting) return this.#aborting.promise;
    const request = (this.#aborting = { ...Promise.withResolvers(), reason, wasErroring: this.state === "erroring" });
    this.error(reason);
    return request.promise;
  }

  /** @param {unknown} error */
  error(error) {
    if (this.state !== "writable") return;
    this.storedError = error;
    this.#enter("erroring");
    if (this.lock) this.lock.ready = this.lock.ready.fail(error);
    this.#advance();
  }

  /** @param {string} prefix How an error's message begins. */
  acquire(prefix) {
    if (!this.lock) return new WriteLock(this);
    throw stateError(`${prefix}Cannot create writer when WritableStream is locked`, "WritableStream is locked");
  }

  show() {
    if (this.stream) host.show(this.stream, { state: this.state, locked: this.lock !== null });
  }

  /** @type {(step: string, outcome: Outcome, onDone: () => void, onError: (error: unknown) => void) => void} */
  #after(step, outcome, onDone, onError) {
    whenSettled({ api: this.card.api, detail: step }, outcome, onDone, onError);
  }

  #advance() {
    if (!this.#hasStarted || this.#isBusy) return;
    if (this.state === "erroring") this.#finishErroring();
    else if (!this.queue.isEmpty) this.#writeNext();
    else if (this.#closing) this.#closeNow(this.#closing);
  }

  #writeNext() {
    const request = this.#writes.shift();
    const writeEnded = () => {
      this.#isBusy = false;
      request.resolve();
      this.queue.shift();
      this.#updateBackpressure();
      this.#advance();
    };
    this.#isBusy = true;
    this.#after("write", this.#consumer.write(this.queue.peek()), writeEnded, (error) => {
      this.#isBusy = false;
      request.reject(error);
      this.#fail(error);
    });
  }

  /** @param {Request} request */
  #closeNow(request) {
    const closeEnded = () => {
      request.resolve();
      this.#aborting?.resolve();
      this.#closing = this.#aborting = null;
      this.#enter("closed");
      this.lock?.closed.meet();
    };
    this.#isBusy = true;
    this.#after("close", this.#consumer.close(), closeEnded, (error) => {
      this.#isBusy = false;
      request.reject(error);
      this.#aborting?.reject(error);
      this.#closing = this.#aborting = null;
      this.#fail(error);
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.state === "writable") this.error(error);
    else this.#finishErroring();
  }

  #finishErroring() {
    const { storedError } = this;
    this.#enter("errored");
    while (this.#writes.length > 0) this.#writes.shift().reject(storedError);
    const request = this.#aborting;
    this.#aborting = null;
    if (!request || request.wasErroring) {
      request?.reject(storedError);
      return this.#rejectClosing();
    }
    const abortEnded = () => {
      request.resolve();
      this.#rejectClosing();
    };
    this.#after("abort", this.#consumer.abort(request.reason), abortEnded, (error) => {
      request.reject(error);
      this.#rejectClosing();
    });
  }

  #rejectClosing() {
    this.#closing?.reject(this.storedError);
    this.#closing = null;
    this.lock?.closed.fail(this.storedError);
  }

  #updateBackpressure() {
    if (!this.isOpen || this.hasBackpressure === this.queue.room <= 0) return;
    this.hasBackpressure = !this.hasBackpressure;
    if (this.lock && this.hasBackpressure) this.lock.ready = new Condition(false);
    else this.lock?.ready.meet();
  }

  /** @param {"erroring" | "errored" | "closed"} state */
  #enter(state) {
    this.state = state;
    if (state !== "erroring") this.queue.end();
    this.show();
  }

  /** @param {string} verb */
  #closedError(verb) {
    const state = this.#closing && verb !== "close" ? "closing" : this.state.toUpperCase();
    return stateError(`Cannot ${verb} a ${state} writable stream`, "WritableStream is closed");
  }
}

module.exports = { Sink };
