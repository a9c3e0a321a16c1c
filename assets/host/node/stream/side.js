// What a stream's readable and writable sides have in common: a buffer with a high-water mark, and its card.
const host = require("host");
const { isEncoding } = require("node/encodings");

const MOST_BYTES_BUFFERED = 256 * 1024 * 1024;

/** A stream may have a method of this name, from "readable" or "writable" to that side's card, or to null for none. */
const CARD = Symbol("card");

const defaultMarks = { bytes: 64 * 1024, items: 16 };

class Side {
  /** How much is buffered, in bytes, characters or items. */
  length = 0;
  /** What the program assigned to `stream.readable` or `stream.writable`. @type {boolean | undefined} */
  isEnabled;
  #name;
  /** Undefined until data first moves, and null once the side is done. @type {number | null | undefined} */
  #cardId;
  #shownLength = -1;

  /**
   * @param {import("./lifecycle").Lifecycle} life
   * @param {"readable" | "writable"} name
   * @param {any} options
   * @param {boolean} isDuplex Whether options such as `readableObjectMode` count.
   */
  constructor(life, name, options, isDuplex) {
    this.life = life;
    this.stream = life.stream;
    // A stream that is printed shows its sides, but not these links back.
    Object.defineProperties(this, { life: { enumerable: false }, stream: { enumerable: false } });
    this.#name = name;
    this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.[`${name}ObjectMode`]));
    const markOption = isDuplex && (options?.highWaterMark ?? null) === null ? `${name}HighWaterMark` : "highWaterMark";
    /** @type {number} */
    this.highWaterMark = options?.[markOption] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw require("node/errors").invalidValue(`options.${markOption}`, "is invalid", this.highWaterMark);
    }
    /** @type {string} */
    this.defaultEncoding = checkEncoding(options?.defaultEncoding ?? "utf8");
  }

  /** Call it whenever data has moved. */
  showLength() {
    const { length, objectMode } = this;
    if (length === this.#shownLength) return;
    if (length > MOST_BYTES_BUFFERED) host.exceed("buffered");
    this.#shownLength = length;
    if (this.#cardId === undefined) {
      const card = this.stream[CARD] ? this.stream[CARD](this.#name) : this.#usualCard();
      this.#cardId = card && host.watchBuffer(card, this.highWaterMark, objectMode ? "items" : "bytes", this.stream);
    }
    const isDraining = this.#name === "writable" && (length >= this.highWaterMark || ("needDrain" in this && this.needDrain));
    if (typeof this.#cardId === "number") host.fill(this.#cardId, length, this.highWaterMark, isDraining ? "draining" : this.#name);
  }

  removeCard() {
    if (typeof this.#cardId === "number") host.cancel(this.#cardId);
    this.#cardId = null;
  }

  #usualCard() {
    const isDuplex = this.life.reading && this.life.writing;
    return { api: this.stream.constructor?.name || "Stream", detail: isDuplex ? this.#name : "" };
  }

  // Programs and libraries look for these on `_readableState` and `_writableState`.
  get destroyed() {
    return this.life.destroyed;
  }
  get closed() {
    return this.life.closed;
  }
  get errored() {
    return this.life.errored;
  }
  get errorEmitted() {
    return this.life.errorEmitted;
  }
}

/** @param {boolean} [objectMode] */
function getDefaultHighWaterMark(objectMode) {
  return defaultMarks[objectMode ? "items" : "bytes"];
}

/** @type {(objectMode: boolean, mark: number) => void} */
function setDefaultHighWaterMark(objectMode, mark) {
  const { checkType, outOfRange } = require("node/errors");
  checkType(mark, "value", "number");
  if (!Number.isInteger(mark)) throw outOfRange("value", "an integer", mark);
  if (mark < 0) throw outOfRange("value", `>= 0 && <= ${Number.MAX_SAFE_INTEGER}`, mark);
  defaultMarks[objectMode ? "items" : "bytes"] = mark;
}

/** @param {string} encoding */
function checkEncoding(encoding) {
  if (!isEncoding(encoding)) throw require("node/stream/errors").unknownEncoding(encoding);
  return encoding;
}

/** @type {any} */
let Buffer;

/**
 * @param {unknown} chunk
 * @param {string} [encoding] That of a string.
 * @returns {ArrayBufferView | undefined} A Buffer, unless the chunk is neither text nor bytes.
 */
function toBuffer(chunk, encoding) {
  Buffer ??= require("node/buffer").Buffer;
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (!ArrayBuffer.isView(chunk)) return undefined;
  return chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
}

module.exports = { CARD, Side, checkEncoding, getDefaultHighWaterMark, setDefaultHighWaterMark, toBuffer };
