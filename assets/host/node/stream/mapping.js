// Runs an async function over a stream's chunks, several at a time, and yields the results in order.
const { Queue } = require("node/stream/queue");
const { aborted } = require("node/stream/errors");

/** A result that is left out. */
const SKIP = Symbol("skip");
const END = Symbol("end");

class Mapping {
  /** Promises, and at last `END`. @type {import("./queue").Queue<unknown>} */
  #results = new Queue();
  #running = 0;
  #isStopped = false;
  /** @type {((value?: unknown) => void) | undefined} */
  #wakeFeeder;
  /** @type {((value?: unknown) => void) | undefined} */
  #wakeReader;
  #concurrency;
  #mostResults;
  #signal;

  /** @param {{ concurrency: number, highWaterMark: number, signal?: unknown }} options */
  constructor({ concurrency, highWaterMark, signal }) {
    this.#concurrency = concurrency;
    this.#mostResults = concurrency + highWaterMark;
    this.#signal = require("web/abort").AbortSignal.any(signal ? [signal] : []);
  }

  /**
   * @param {AsyncIterable<unknown>} chunks
   * @param {Function} mapper
   */
  async *run(chunks, mapper) {
    void this.#feed(chunks, mapper);
    try {
      for (;;) {
        while (this.#results.size === 0) await new Promise((resolve) => (this.#wakeReader = resolve));
        const result = await this.#results.first;
        if (result === END) return;
        if (this.#signal.aborted) throw aborted();
        if (result !== SKIP) yield result;
        this.#results.shift();
        this.#feedIfRoom();
      }
    } finally {
      this.#isStopped = true;
      this.#wakeFeeder?.();
    }
  }

  /** @type {(chunks: AsyncIterable<unknown>, mapper: Function) => Promise<void>} */
  async #feed(chunks, mapper) {
    const options = { signal: this.#signal };
    try {
      for await (const chunk of chunks) {
        if (this.#isStopped) return;
        if (this.#signal.aborted) throw aborted();
        this.#track(attempt(mapper, chunk, options));
        if (!this.#isStopped && !this.#hasRoom()) await new Promise((resolve) => (this.#wakeFeeder = resolve));
      }
      this.#results.push(END);
    } catch (error) {
      this.#track(Promise.reject(error));
    } finally {
      this.#isStopped = true;
      this.#wakeReader?.();
    }
  }

  /** @param {Promise<unknown>} result */
  #track(result) {
    this.#running++;
    const onMapped = () => {
      this.#running--;
      this.#feedIfRoom();
    };
    result.then(onMapped, () => (this.#isStopped = true));
    this.#results.push(result);
    this.#wakeReader?.();
  }

  #hasRoom() {
    return this.#running < this.#concurrency && this.#results.size < this.#mostResults;
  }

  #feedIfRoom() {
    if (!this.#isStopped && this.#hasRoom()) this.#wakeFeeder?.();
  }
}

/** @type {(mapper: Function, chunk: unknown, options: object) => Promise<unknown>} */
function attempt(mapper, chunk, options) {
  try {
    return Promise.resolve(mapper(chunk, options));
  } catch (error) {
    return Promise.reject(error);
  }
}

module.exports = { Mapping, SKIP };
