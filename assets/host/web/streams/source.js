// The state behind a ReadableStream, its controller and its reader: https://streams.spec.whatwg.org/#rs-all-abstract-ops
const host = require("host");
const { inMethod } = require("web/idl");
const { stateError } = require("web/streams/checks");
const { Condition, ignore, whenSettled } = require("web/streams/promises");
const { ChunkQueue, Queue } = require("web/streams/queue");

const IN_ENQUEUE = inMethod("ReadableStreamDefaultController", "enqueue");
const RELEASED = "This readable stream reader has been released and cannot be used to";
/** @type {import("./checks").Strategy} */
const BYTES = { mark: 0, size: (chunk) => chunk.byteLength, unit: "bytes" };

/** @typedef {import("./promises").Outcome} Outcome */
/** @typedef {{ onChunk(chunk: any): void, onClose(): void, onError(error: unknown): void }} ReadRequest */
/** @typedef {{ pull?(): Outcome | void, cancel?(reason: unknown): Outcome | void }} Supplier */

class Source {
  /** @type {"readable" | "closed" | "errored"} */
  state = "readable";
  /** @type {unknown} */
  storedError;
  /** @type {ReadLock | null} */
  lock = null;
  isDisturbed = false;
  isCloseRequested = false;
  /** @type {object | undefined} What the program holds. */
  stream;
  #supplier;
  #hasStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  /**
   * @param {import("host").Card} card
   * @param {import("./checks").Strategy} strategy
   * @param {Supplier} supplier
   * @param {boolean} [isBytes]
   */
  constructor(card, strategy, supplier, isBytes = false) {
    this.card = card;
    this.queue = new ChunkQueue(strategy, card);
    this.#supplier = supplier;
    this.isBytes = isBytes;
  }

  /** @param {Outcome} [outcome] */
  start(outcome = undefined) {
    const streamStarted = () => {
      this.#hasStarted = true;
      this.#pullIfNeeded();
    };
    this.#after("start", outcome, streamStarted, (error) => this.error(error));
    return this;
  }

  /** For a stream that the real runtime made well before the program asked for it. */
  startAtOnce() {
    this.#hasStarted = true;
    return this;
  }

  get isOpen() {
    return this.state === "readable" && !this.isCloseRequested;
  }
  get desiredSize() {
    if (this.state === "readable") return this.queue.room;
    return this.state === "closed" ? 0 : null;
  }
  get wantsMore() {
    return this.isOpen && this.#hasStarted && (Boolean(this.lock?.requests.length) || this.queue.room > 0);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.lock?.requests.length) {
      this.queue.show();
      this.lock.requests.shift().onChunk(chunk);
    } else {
      try {
        this.queue.push(chunk, this.queue.measure(chunk), IN_ENQUEUE);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.#pullIfNeeded();
  }

  close() {
    if (!this.isOpen) return;
    this.isCloseRequested = true;
    if (this.queue.isEmpty) this.#finish();
  }

  /** @param {unknown} error */
  error(error) {
    if (this.state !== "readable") return;
    this.storedError = error;
    this.#enter("errored");
    this.lock?.closed.fail(error);
    this.lock?.failRequests(error);
  }

  /** @type {(reason: unknown) => Promise<unknown>} */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "closed") return Promise.resolve();
    if (this.state === "errored") return Promise.reject(this.storedError);
    this.#finish();
    return Promise.resolve(this.#supplier.cancel?.(reason)).then(ignore);
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.isDisturbed = true;
    if (this.state === "closed") return request.onClose();
    if (this.state === "errored") return request.onError(this.storedError);
    if (this.queue.isEmpty) {
      this.lock?.requests.push(request);
      return this.#pullIfNeeded();
    }
    const chunk = this.queue.shift();
    if (this.isCloseRequested && this.queue.isEmpty) this.#finish();
    else this.#pullIfNeeded();
    request.onChunk(chunk);
  }

  /** @param {(chunk: unknown) => boolean} take Gets the queued chunks for as long as it returns true; only then comes a pull. */
  drain(take) {
    let wantsNext = true;
    while (wantsNext && !this.queue.isEmpty) {
      const chunk = this.queue.shift();
      if (this.isCloseRequested && this.queue.isEmpty) this.#finish();
      wantsNext = take(chunk);
    }
    this.#pullIfNeeded();
  }

  /** @param {string} prefix How an error's message begins. */
  acquire(prefix) {
    if (!this.lock) return new ReadLock(this);
    const rule = "ReadableStreamDefaultReader constructor can only accept readable streams that are not yet locked to a reader";
    throw stateError(prefix + rule, "ReadableStream is locked");
  }

  show() {
    if (this.stream) host.show(this.stream, { state: this.state, locked: this.lock !== null });
  }

  /** @type {(step: string, outcome: Outcome, onDone: () => void, onError: (error: unknown) => void) => void} */
  #after(step, outcome, onDone, onError) {
    whenSettled({ api: this.card.api, detail: step }, outcome, onDone, onError);
  }

  #pullIfNeeded() {
    if (!this.#supplier.pull || !this.wantsMore) return;
    this.#pullsAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    const pullEnded = () => {
      this.#isPulling = false;
      if (!this.#pullsAgain) return;
      this.#pullsAgain = false;
      this.#pullIfNeeded();
    };
    const outcome = this.#supplier.pull() ?? undefined;
    this.#after("pull", outcome, pullEnded, (error) => this.error(error));
  }

  #finish() {
    this.#enter("closed");
    if (!this.lock) return;
    const { closed, requests } = this.lock;
    closed.meet();
    while (requests.length > 0) requests.shift().onClose();
  }

  /** @param {"closed" | "errored"} state */
  #enter(state) {
    this.state = state;
    this.queue.end();
    this.show();
  }
}

/** The sole right to read a stream, held by a reader, an iterator, a tee or a pipe. */
class ReadLock {
  /** @type {Queue<ReadRequest>} */
  requests = new Queue();

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    this.closed = new Condition(source.state === "closed");
    if (source.state === "errored") this.closed.fail(source.storedError);
    source.lock = this;
    source.show();
  }

  get isHeld() {
    return this.source.lock === this;
  }

  release() {
    if (!this.isHeld) return;
    this.closed = this.closed.fail(stateError(`${RELEASED} monitor the stream's state`, "Reader released"));
    this.source.lock = null;
    this.source.show();
    if (this.requests.length > 0) this.failRequests(stateError("Releasing Default reader", "Releasing reader"));
  }

  /** @param {unknown} error */
  failRequests(error) {
    while (this.requests.length > 0) this.requests.shift().onError(error);
  }
}

module.exports = { BYTES, RELEASED, ReadLock, Source };
