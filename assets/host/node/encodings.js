// https://nodejs.org/api/buffer.html#buffers-and-character-encodings
const host = require("host");

/** @typedef {{ encode: (text: string) => Uint8Array, decode: (bytes: Uint8Array) => string }} Codec */

/** How many code units are passed to one call. */
const UNITS_AT_ONCE = 8192;

const utf8 = { encode: (text) => host.encode(text, "utf8"), decode: (bytes) => host.decode(bytes, "utf8") };
const latin1 = { encode: readLatin1, decode: textOf };
const utf16 = {
  encode: (text) => new Uint8Array(codeUnitsOf(text).buffer),
  decode: (bytes) => textOf(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/** @type {Record<string, Codec>} */
const CODECS = {
  __proto__: null,
  utf8,
  "utf-8": utf8,
  latin1,
  binary: latin1,
  ascii: { encode: latin1.encode, decode: writeAscii },
  utf16le: utf16,
  "utf-16le": utf16,
  ucs2: utf16,
  "ucs-2": utf16,
  hex: { encode: readHex, decode: writeHex },
  base64: { encode: readBase64, decode: (bytes) => host.decode(bytes, "base64") },
  base64url: {
    encode: readBase64,
    decode: (bytes) => host.decode(bytes, "base64").replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
  },
};

function codeUnitsOf(text) {
  const units = new Uint16Array(text.length);
  for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
  return units;
}

function textOf(units) {
  const pieces = [];
  for (let start = 0; start < units.length; start += UNITS_AT_ONCE) {
    pieces.push(String.fromCharCode.apply(null, units.subarray(start, start + UNITS_AT_ONCE)));
  }
  return pieces.join("");
}

function readLatin1(text) {
  const bytes = utf8.encode(text);
  return bytes.length === text.length ? bytes : new Uint8Array(codeUnitsOf(text));
}

/** Drops each byte's highest bit. */
function writeAscii(bytes) {
  const text = utf8.decode(bytes);
  return text.length === bytes.length && !text.includes("\ufffd") ? text : textOf(bytes.map((byte) => byte & 0x7f));
}

/** Stops at the first pair that is not two digits. */
function readHex(text) {
  const end = text.search(/[^\da-fA-F]/);
  return host.encode(text.slice(0, (end < 0 ? text.length : end) & ~1), "hex");
}

function writeHex(bytes) {
  return host.decode(bytes, "hex");
}

/** Node.js takes either alphabet, skips other characters and stops at padding. */
function readBase64(text) {
  const digits = text
    .split("=")[0]
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]/g, "");
  // A digit that is left over holds no whole byte.
  return host.encode(digits.length % 4 === 1 ? digits.slice(0, -1) : digits, "base64");
}

/** @type {(encoding: unknown) => boolean} */
function isEncoding(encoding) {
  return typeof encoding === "string" && encoding.toLowerCase() in CODECS;
}

/** @returns {Codec} */
function codecFor(encoding) {
  const codec = CODECS[`${encoding || "utf8"}`.toLowerCase()];
  if (codec) return codec;
  throw require("node/errors").codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);
}

/** @type {(data: string | ArrayBufferView | ArrayBufferLike, encoding?: string) => Uint8Array} Binary data is not copied. */
function bytesOf(data, encoding) {
  if (typeof data === "string") return codecFor(encoding).encode(data);
  return ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
}

module.exports = {
  bytesOf,
  isEncoding,
  encode: (text, encoding) => codecFor(encoding).encode(text),
  decode: (bytes, encoding) => codecFor(encoding).decode(bytes),
};
