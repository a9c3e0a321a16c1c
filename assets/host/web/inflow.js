// A response's body that is still arriving. It holds the chunks that nobody has taken yet.
const host = require("host");

const MOST_BUFFERED_BYTES = 256 * 2 ** 20;

/**
 * The sender's side, whose three callbacks are called from network tasks.
 * @typedef {object} Feed
 * @property {(onChunk: (bytes: Uint8Array) => void, onEnd: () => void, onError: (error: unknown) => void) => void} start
 * @property {() => void} cancel
 */

class Inflow {
  /** @type {Uint8Array[]} */
  #chunks = [];
  #feed;
  /** This body and its clones, for as long as they want more. */
  #receivers;
  byteLength = 0;
  /** @type {"open" | "ended" | "failed"} */
  state = "open";
  /** @type {unknown} */
  error;
  /** Called after a chunk, the end or a failure. */
  onChange = () => {};

  /**
   * @param {Feed} feed
   * @param {Set<Inflow>} receivers
   */
  constructor(feed, receivers) {
    this.#feed = feed;
    this.#receivers = receivers.add(this);
  }

  /**
   * @param {Feed} feed
   * @param {object} [signal] The request's, which cuts the body off.
   */
  static start(feed, signal) {
    /** @type {Set<Inflow>} */
    const receivers = new Set();
    const inflow = new Inflow(feed, receivers);
    /** @type {(state: "ended" | "failed", error?: unknown) => void} */
    const finish = (state, error) => {
      stopWatching?.();
      for (const receiver of receivers) receiver.#finish(state, error);
    };
    /** @param {unknown} reason */
    const abort = (reason) => {
      finish("failed", reason);
      feed.cancel();
    };
    const stopWatching = signal && require("web/abort").whenAborted(signal, abort);
    /** @param {Uint8Array} bytes */
    const share = (bytes) => {
      for (const receiver of receivers) receiver.#add(bytes);
    };
    feed.start(share, () => finish("ended"), (error) => finish("failed", error));
    return inflow;
  }

  clone() {
    const copy = new Inflow(this.#feed, this.#receivers);
    copy.#chunks = [...this.#chunks];
    return Object.assign(copy, { byteLength: this.byteLength, state: this.state, error: this.error });
  }

  /** @returns {Uint8Array} All that has come since the last call. */
  take() {
    const bytes = require("web/encoding").joinBytes(this.#chunks);
    this.#chunks = [];
    this.byteLength = 0;
    return bytes;
  }

  /** The sender is stopped once no clone wants the rest either. */
  cancel() {
    if (this.state === "open" && this.#receivers.delete(this) && this.#receivers.size === 0) this.#feed.cancel();
  }

  /** @param {Uint8Array} bytes */
  #add(bytes) {
    if (bytes.length === 0) return;
    this.#chunks.push(bytes);
    this.byteLength += bytes.length;
    if (this.byteLength > MOST_BUFFERED_BYTES) host.exceed("buffered");
    this.onChange();
  }

  /** @type {(state: "ended" | "failed", error: unknown) => void} */
  #finish(state, error) {
    this.#receivers.delete(this);
    if (this.state !== "open") return;
    this.state = state;
    this.error = error;
    this.onChange();
  }
}

module.exports = { Inflow };
