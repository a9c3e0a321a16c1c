// `for await` over a stream: https://streams.spec.whatwg.org/#rs-asynciterator
// Chromium goes through Web IDL's iterator, which takes more microtasks than Node's own.
const { IN_BROWSER } = require("web/idl");
const { readResult } = require("web/streams/promises");

class Iteration {
  #lock;
  #preventsCancel;
  #isFinished = false;
  #hasBegun = false;
  /** @type {Promise<any> | undefined} The last call, which the next waits for. */
  #ongoing;

  /**
   * @param {import("./source").ReadLock} lock
   * @param {boolean} preventsCancel
   */
  constructor(lock, preventsCancel) {
    this.#lock = lock;
    this.#preventsCancel = preventsCancel;
  }

  next() {
    // Node.js lets the stream start first.
    if (!IN_BROWSER && !this.#hasBegun) this.#ongoing = Promise.resolve();
    return this.#inTurn(() => this.#nextStep());
  }

  /** @param {unknown} value */
  return(value) {
    const left = this.#inTurn(() => this.#leave(value));
    return IN_BROWSER ? left.then(() => ({ done: true, value })) : left;
  }

  /** @param {() => Promise<any>} step */
  #inTurn(step) {
    this.#hasBegun = true;
    return (this.#ongoing = this.#ongoing ? this.#ongoing.then(step, step) : step());
  }

  #nextStep() {
    if (this.#isFinished) return Promise.resolve({ done: true, value: undefined });
    if (!IN_BROWSER) return this.#read((isLast) => this.#endStep(isLast));
    /** @param {{ done: boolean }} result */
    const passResult = (result) => {
      this.#endStep(result.done);
      return result;
    };
    return this.#read().then(passResult, (error) => {
      this.#endStep(true);
      throw error;
    });
  }

  /** @type {(onRead?: (isLast: boolean) => void) => Promise<any>} */
  #read(onRead) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const finish = () => {
      onRead?.(true);
      this.#lock.release();
    };
    this.#lock.source.read({
      onChunk(chunk) {
        onRead?.(false);
        resolve(readResult(chunk, false));
      },
      onClose() {
        finish();
        resolve({ done: true, value: undefined });
      },
      onError(error) {
        finish();
        reject(error);
      },
    });
    return promise;
  }

  /** @param {boolean} isLast */
  #endStep(isLast) {
    this.#ongoing = undefined;
    this.#isFinished ||= isLast;
  }

  /** @param {unknown} value */
  #leave(value) {
    const result = { done: true, value };
    if (this.#isFinished) return Promise.resolve(result);
    this.#isFinished = true;
    const cancelled = this.#preventsCancel ? undefined : this.#lock.source.cancel(value);
    this.#lock.release();
    if (IN_BROWSER) return new Promise((resolve) => resolve(cancelled));
    return cancelled?.then(() => result) ?? Promise.resolve(result);
  }
}

/** @type {(lock: import("./source").ReadLock, preventsCancel: boolean) => AsyncIterableIterator<unknown>} */
function iterate(lock, preventsCancel) {
  const iteration = new Iteration(lock, preventsCancel);
  return {
    next: () => iteration.next(),
    return: (value) => iteration.return(value),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { iterate };
