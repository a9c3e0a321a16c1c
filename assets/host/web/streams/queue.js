// A stream's queues, and the card that shows one filling.
const host = require("host");
const { rangeError } = require("web/streams/checks");

const MOST_BUFFERED_BYTES = 256 * 2 ** 20;

/**
 * First in, first out, at the same cost however long it is.
 * @template T
 */
class Queue {
  /** @type {{ item: T, next: any } | null} */
  #head = null;
  /** @type {{ item: T, next: any } | null} */
  #tail = null;
  length = 0;

  /** @param {T} item */
  push(item) {
    const link = { item, next: null };
    if (this.#tail) this.#tail.next = link;
    else this.#head = link;
    this.#tail = link;
    this.length++;
  }

  peek() {
    return /** @type {T} */ (this.#head?.item);
  }

  shift() {
    const item = this.peek();
    this.#head = this.#head?.next;
    if (--this.length === 0) this.#tail = null;
    return item;
  }
}

/** https://streams.spec.whatwg.org/#queue-with-sizes */
class ChunkQueue {
  /** @type {Queue<{ chunk: unknown, size: number, bytes: number }>} */
  #entries = new Queue();
  #total = 0;
  #bytes = 0;
  #strategy;
  #card;
  /** @type {number | undefined} */
  #cardId;

  /**
   * @param {import("./checks").Strategy} strategy
   * @param {import("host").Card} card
   */
  constructor(strategy, card) {
    this.#strategy = strategy;
    this.#card = card;
  }

  get isEmpty() {
    return this.#entries.length === 0;
  }
  get room() {
    return this.#strategy.mark - this.#total;
  }

  /** @param {unknown} chunk */
  measure(chunk) {
    const { size } = this.#strategy;
    return size ? Number(size(chunk)) : 1;
  }

  /** @type {(chunk: unknown, size: number, prefix: string) => void} */
  push(chunk, size, prefix) {
    if (!(size >= 0 && size < Infinity)) {
      const rule = "The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number";
      throw rangeError(prefix + rule, "size", size);
    }
    const bytes = typeof chunk === "string" ? chunk.length : ArrayBuffer.isView(chunk) ? chunk.byteLength : 0;
    this.#entries.push({ chunk, size, bytes });
    this.#total += size;
    this.#bytes += bytes;
    if (this.#bytes > MOST_BUFFERED_BYTES) host.exceed("buffered");
    this.show();
  }

  peek() {
    return this.#entries.peek().chunk;
  }

  shift() {
    const { chunk, size, bytes } = this.#entries.shift();
    this.#total = Math.max(0, this.#total - size);
    this.#bytes -= bytes;
    this.show();
    return chunk;
  }

  /** The card appears when data first moves. */
  show() {
    const [held, mark] = this.#strategy.gauge?.() ?? [this.#total, this.#strategy.mark];
    this.#cardId ??= host.watchBuffer(this.#card, mark, this.#strategy.unit);
    host.fill(this.#cardId, held, mark);
  }

  /** Drops what is left, and the card. */
  end() {
    this.#entries = new Queue();
    this.#total = this.#bytes = 0;
    if (this.#cardId !== undefined) host.cancel(this.#cardId);
  }
}

module.exports = { ChunkQueue, MOST_BUFFERED_BYTES, Queue };
