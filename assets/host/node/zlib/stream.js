// zlib's streams. Each chunk makes a trip to the pool, but the core converts only whole inputs, so output comes late.
const host = require("host");
const { Buffer } = require("node/buffer");
const { Transform } = require("node/stream/index");
const { CODECS, HEADER_BYTES, convert, toSettings } = require("node/zlib/codecs");
const { refuseCalls } = require("node/members");
const { inPool, numberedCard } = require("web/work");

/** @typedef {import("./codecs").Result} Result */

const MOST_HELD_BYTES = 256 * 2 ** 20;
const NO_OUTPUT = { bytes: new Uint8Array(0), ms: 0 };

class Zlib extends Transform {
  bytesWritten = 0;
  #name;
  #codec;
  #settings;
  /** @type {Uint8Array[]} The input that has not been converted. */
  #held = [];
  #heldBytes = 0;
  /** Unpacking is tried again only when the input has doubled, which keeps it linear. */
  #triedBytes = 0;
  #sentBytes = 0;
  #isComplete = false;
  /** @type {(() => void) | undefined} Sends the next chunk, once the reader wants it. */
  #sendMore;

  /**
   * @param {string} name
   * @param {object} [options]
   */
  constructor(name, options) {
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false });
    this.#name = name;
    this.#codec = CODECS[name];
    this.#settings = toSettings(name, options);
  }

  /** @type {(chunk: Uint8Array, encoding: string, done: () => void) => void} */
  _transform(chunk, _, done) {
    if ((this.#heldBytes += chunk.length) > MOST_HELD_BYTES) host.exceed("buffered");
    this.#held.push(new Uint8Array(chunk));
    // The last chunk is known to be so only if `end` was called while it waited.
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const result = this.#codec.packs ? this.#pack(chunk, isLast) : this.#unpack(isLast);
    this.#send(result, chunk.length, done);
  }

  /** @param {() => void} done */
  _flush(done) {
    this.#send(this.#codec.packs ? this.#pack(NO_OUTPUT.bytes, true) : this.#unpack(true), 0, done);
  }

  /** @param {() => void} done The stream finishes once its input is taken, and flushes afterwards. */
  _final(done) {
    done();
  }

  /** @type {(chunk: Uint8Array, isLast: boolean) => Result} */
  #pack(chunk, isLast) {
    if (this.#isComplete) return NO_OUTPUT;
    // Packing the chunk by itself gives its cost, and the header.
    const alone = convert(this.#codec, chunk, this.#settings);
    const ready = isLast ? this.#packHeld() : alone.bytes.subarray(0, HEADER_BYTES[this.#codec.format]);
    const bytes = ready.subarray(this.#sentBytes);
    this.#sentBytes += bytes.length;
    return { bytes, ms: alone.ms };
  }

  #packHeld() {
    this.#isComplete = true;
    return convert(this.#codec, Buffer.concat(this.#held.splice(0)), this.#settings).bytes;
  }

  /** @type {(isLast: boolean) => Result} */
  #unpack(isLast) {
    if (isLast ? this.#isComplete && this.#heldBytes === 0 : this.#heldBytes < 2 * this.#triedBytes) return NO_OUTPUT;
    this.#held = [Buffer.concat(this.#held)];
    this.#triedBytes = this.#heldBytes;
    const result = convert(this.#codec, this.#held[0], this.#settings);
    if (result.error?.code === "Z_BUF_ERROR" && !isLast) return NO_OUTPUT;
    [this.#held, this.#heldBytes, this.#triedBytes, this.#isComplete] = [[], 0, 0, true];
    return result;
  }

  /**
   * Makes a trip for each chunk of output, and at least one.
   * @type {(result: Result, inputBytes: number, done: () => void) => void}
   */
  #send({ bytes, error, ms }, inputBytes, done) {
    const part = bytes.subarray(0, this.#settings.chunkSize);
    const partMs = part.length < bytes.length ? (ms * part.length) / bytes.length : ms;
    inPool(numberedCard(`zlib.${this.#name}`, `${inputBytes || part.length} B`), partMs, () => {
      if (this.destroyed) return done();
      if (error) return this.destroy(error);
      this.bytesWritten += inputBytes;
      const wantsMore = part.length === 0 || this.push(Buffer.from(part));
      if (part.length < this.#settings.chunkSize) return done();
      const sendMore = () => this.#send({ bytes: bytes.subarray(part.length), ms: ms - partMs }, 0, done);
      if (wantsMore) sendMore();
      else this.#sendMore = sendMore;
    });
  }

  /** @param {number} size */
  _read(size) {
    const sendMore = this.#sendMore;
    this.#sendMore = undefined;
    sendMore?.();
    super._read(size);
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) require("node/stream/index").finished(this, callback);
    this.destroy();
  }
}

refuseCalls(Zlib.prototype, "Zlib", "flush params reset");

/** @type {(name: string, className: string) => Function} */
function classFor(name, className) {
  class Stream extends Zlib {
    /** @param {object} [options] */
    constructor(options) {
      super(name, options);
    }
  }
  return Object.defineProperty(Stream, "name", { value: className });
}

module.exports = { classFor };
