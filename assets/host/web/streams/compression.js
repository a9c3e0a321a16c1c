// https://compression.spec.whatwg.org/. The primitives take whole inputs, so the output waits for the last chunk.
const host = require("host");
const { bytesIn, joinBytes } = require("web/encoding");
const { IN_BROWSER, INSPECT, defineInterface, show } = require("web/idl");
const { NOT_BYTES } = require("web/streams/checks");
const { attempt } = require("web/streams/promises");
const { MOST_BUFFERED_BYTES } = require("web/streams/queue");

/** By format: the size of its header, and the makers of the zlib streams that Node.js wraps. */
const FORMATS = new Map([
  ["gzip", { headerBytes: 10, packer: "createGzip", unpacker: "createGunzip" }],
  ["deflate", { headerBytes: 2, packer: "createDeflate", unpacker: "createInflate" }],
  ["deflate-raw", { headerBytes: 0, packer: "createDeflateRaw", unpacker: "createInflateRaw" }],
]);
const LEVEL = 6;
const CHUNK_BYTES = 65536;
const GZIP_MAGIC = 0x1f8b;
const GZIP_SYSTEM = { offset: 9, unix: 3 };

/** @typedef {import("host").Compression} Format */

/** Chromium does the work inside each write and the close. */
class Codec {
  /** @type {Uint8Array[]} */
  #input = [];
  #inputBytes = 0;
  #triedBytes = 0;
  #sentBytes = 0;
  #isComplete = false;
  #format;

  /**
   * @param {string} api
   * @param {Format} format
   * @param {boolean} packs
   */
  constructor(api, format, packs) {
    const { Transform } = require("web/streams/transform");
    this.#format = format;
    const steps = {
      transform: (/** @type {unknown} */ chunk) => attempt(this.#write, this, [chunk, packs]),
      flush: () => attempt(packs ? this.#pack : this.#unpack, this, [true]),
    };
    this.transform = new Transform(api, steps).start();
  }

  /** @type {(chunk: unknown, packs: boolean) => void} */
  #write(chunk, packs) {
    const bytes = bytesIn(chunk);
    if (!bytes) throw new TypeError(NOT_BYTES);
    if (this.#isComplete && bytes.length > 0) throw new TypeError("Junk found after end of compressed data.");
    this.#input.push(bytes.slice());
    this.#inputBytes += bytes.length;
    if (this.#inputBytes > MOST_BUFFERED_BYTES) host.exceed("buffered");
    if (packs && this.#input.length === 1) this.#pack(false);
    // Trying again only when the input has doubled keeps the whole cost linear.
    else if (!packs && this.#inputBytes >= 2 * this.#triedBytes) this.#unpack(false);
  }

  /** @param {boolean} isEnd Before the end, only the header is known. */
  #pack(isEnd) {
    const packed = host.compress(this.#format, joinBytes(isEnd ? this.#input : []), LEVEL);
    if (this.#format === "gzip") packed[GZIP_SYSTEM.offset] = GZIP_SYSTEM.unix;
    this.#send(isEnd ? packed : packed.subarray(0, FORMATS.get(this.#format)?.headerBytes));
  }

  /** @param {boolean} isEnd */
  #unpack(isEnd) {
    if (this.#isComplete) return;
    this.#triedBytes = this.#inputBytes;
    const input = joinBytes(this.#input);
    if (hasWrongHeader(this.#format, input)) throw new TypeError("The compressed data was not valid: incorrect header check.");
    const result = input.length === 0 ? "truncated" : host.decompress(this.#format, input);
    if (result === "corrupt") throw new TypeError("The compressed data was not valid: incorrect data check.");
    if (result === "truncated" && isEnd) throw new TypeError("Compressed input was truncated.");
    if (result === "truncated") return;
    this.#isComplete = true;
    this.#send(result);
  }

  /** @param {Uint8Array} output All of it so far. */
  #send(output) {
    for (let start = this.#sentBytes; start < output.length; start += CHUNK_BYTES) {
      this.transform.enqueue(output.slice(start, start + CHUNK_BYTES));
    }
    this.#sentBytes = output.length;
  }
}

/** @type {(format: Format, input: Uint8Array) => boolean} */
function hasWrongHeader(format, input) {
  if (format === "deflate-raw" || input.length < 2) return false;
  const start = input[0] * 256 + input[1];
  return format === "gzip" ? start !== GZIP_MAGIC : start % 31 !== 0;
}

/** @param {string} maker */
function wrapZlib(maker) {
  const stream = host.builtin("zlib")[maker]();
  const { destroy, write } = stream;
  /** @param {unknown} chunk */
  stream.write = (chunk) => {
    try {
      return Reflect.apply(write, stream, [bytesIn(chunk) ?? chunk]);
    } catch (error) {
      stream.destroy(error);
      throw error;
    }
  };
  /** @param {any} cause */
  stream.destroy = (cause) => {
    const isDamage = cause?.code?.startsWith?.("Z_");
    return Reflect.apply(destroy, stream, [isDamage ? Object.assign(new TypeError("", { cause }), { code: cause.code }) : cause]);
  };
  return require("node/stream/to-web").duplexToWeb(stream);
}

/** @type {(name: string, format: string) => Error} */
function formatError(name, format) {
  const failed = `Failed to construct '${name}':`;
  if (IN_BROWSER) return new TypeError(`${failed} Unsupported compression format: '${format}'`);
  if (format === "brotli") host.unsupported(`${name}("brotli")`);
  const message = `${failed} 1st argument value '${format}' is not a valid enum value of type CompressionFormat.`;
  return Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_VALUE" });
}

/** @type {(name: string, packs: boolean) => Function} */
function defineCodecStream(name, packs) {
  class CodecStream {
    #sides;

    /** @param {Format} format */
    constructor(format) {
      const known = FORMATS.get(format);
      if (!known) throw formatError(name, format);
      this.#sides = IN_BROWSER ? new Codec(name, format, packs).transform : wrapZlib(packs ? known.packer : known.unpacker);
    }

    get readable() {
      return this.#sides.readable;
    }
    get writable() {
      return this.#sides.writable;
    }

    /** @param {number} depth */
    [INSPECT](depth) {
      return show(name, { readable: this.readable, writable: this.writable }, depth);
    }
  }
  Object.defineProperty(CodecStream, "name", { value: name });
  defineInterface(CodecStream);
  return CodecStream;
}

module.exports = {
  CompressionStream: defineCodecStream("CompressionStream", true),
  DecompressionStream: defineCodecStream("DecompressionStream", false),
};
