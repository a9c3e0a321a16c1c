// `node:string_decoder`, which holds back a character that a chunk cuts in two: https://nodejs.org/api/string_decoder.html
const { decode } = require("node/encodings");

const LONGEST_UTF8_CHARACTER = 4;
const BASE64_GROUP_BYTES = 3;
const NO_BYTES = new Uint8Array(0);
const HELD = Symbol("held");

/** @type {Record<string, string>} */
const USUAL_NAMES = { ucs2: "utf16le", binary: "latin1" };

/**
 * Not a class, since older programs inherit with `StringDecoder.call(this)`.
 * @this {any}
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  // Throws for an unknown encoding.
  decode(NO_BYTES, encoding);
  const name = (encoding || "utf8").toLowerCase().replace("-", "");
  this.encoding = USUAL_NAMES[name] ?? name;
  this[HELD] = NO_BYTES;
}

/** @type {ThisType<any> & object} */
const methods = {
  /** @param {string | ArrayBufferView} chunk */
  write(chunk) {
    if (typeof chunk === "string") return chunk;
    if (!ArrayBuffer.isView(chunk)) {
      throw require("node/errors").invalidType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
    }
    const bytes = join(this[HELD], new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength));
    const wholeLength = bytes.length - unfinishedLength(bytes, this.encoding);
    this[HELD] = bytes.slice(wholeLength);
    return decode(bytes.subarray(0, wholeLength), this.encoding);
  },

  /** @param {string | ArrayBufferView} [chunk] */
  end(chunk) {
    const text = (chunk === undefined ? "" : this.write(chunk)) + decode(this[HELD], this.encoding);
    this[HELD] = NO_BYTES;
    return text;
  },
};
Object.assign(StringDecoder.prototype, methods);

/** @type {(held: Uint8Array, added: Uint8Array) => Uint8Array} */
function join(held, added) {
  if (held.length === 0) return added;
  const bytes = new Uint8Array(held.length + added.length);
  bytes.set(held);
  bytes.set(added, held.length);
  return bytes;
}

/** @type {(bytes: Uint8Array, encoding: string) => number} */
function unfinishedLength(bytes, encoding) {
  if (encoding.startsWith("base64")) return bytes.length % BASE64_GROUP_BYTES;
  if (encoding === "utf16le") {
    const odd = bytes.length % 2;
    const endsInFirstOfPair = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
    return endsInFirstOfPair ? odd + 2 : odd;
  }
  if (encoding !== "utf8") return 0;
  for (let count = 1; count < LONGEST_UTF8_CHARACTER && count <= bytes.length; count++) {
    // A character's first byte has as many leading ones as it has bytes; the others have one.
    const leadingOnes = Math.clz32(~(bytes[bytes.length - count] << 24));
    if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= LONGEST_UTF8_CHARACTER ? count : 0;
  }
  return 0;
}

exports.StringDecoder = StringDecoder;
