// Turns chunks of bytes into text, holding back a character that a chunk cuts in two.
const host = require("host");
const { decode } = require("node/encodings");
const { Buffer } = require("node/buffer");

const LONGEST_UTF8_CHARACTER = 4;
const BASE64_GROUP_BYTES = 3;

class ChunkDecoder {
  #held = new Uint8Array(0);

  /** @param {string} [encoding] */
  constructor(encoding) {
    // Throws for an unknown encoding.
    decode(this.#held, encoding);
    this.encoding = (encoding || "utf8").toLowerCase().replace("-", "");
    if (/^(utf16|ucs2)/.test(this.encoding)) host.unsupported(`fs.createReadStream with the encoding "${encoding}"`);
  }

  /** @type {(chunk: Uint8Array) => string} */
  write(chunk) {
    const bytes = Buffer.concat([this.#held, chunk]);
    const wholeLength = bytes.length - this.#unfinishedLength(bytes);
    this.#held = bytes.subarray(wholeLength);
    return decode(bytes.subarray(0, wholeLength), this.encoding);
  }

  /** @returns {string} What was still held back. */
  end() {
    const rest = decode(this.#held, this.encoding);
    this.#held = new Uint8Array(0);
    return rest;
  }

  #unfinishedLength(bytes) {
    if (this.encoding.startsWith("base64")) return bytes.length % BASE64_GROUP_BYTES;
    if (this.encoding !== "utf8") return 0;
    for (let count = 1; count < LONGEST_UTF8_CHARACTER && count <= bytes.length; count++) {
      // A character's first byte has as many leading ones as it has bytes; the others have one.
      const leadingOnes = Math.clz32(~(bytes.at(-count) << 24));
      if (leadingOnes !== 1) return leadingOnes > count && leadingOnes <= LONGEST_UTF8_CHARACTER ? count : 0;
    }
    return 0;
  }
}

exports.ChunkDecoder = ChunkDecoder;
