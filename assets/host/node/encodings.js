// https://nodejs.org/api/buffer.html#buffers-and-character-encodings
const host = require("host");

/** @typedef {{ encode: (text: string) => Uint8Array, decode: (bytes: Uint8Array) => string }} Codec */

const codeUnitsOf = (text) => text.split("").map((unit) => unit.charCodeAt(0));
const textOf = (units, mask = 0xffff) => Array.from(units, (unit) => String.fromCharCode(unit & mask)).join("");

const utf8 = { encode: (text) => host.encode(text, "utf8"), decode: (bytes) => host.decode(bytes, "utf8") };
const latin1 = { encode: (text) => new Uint8Array(codeUnitsOf(text)), decode: (bytes) => textOf(bytes) };
const utf16 = {
  encode: (text) => new Uint8Array(new Uint16Array(codeUnitsOf(text)).buffer),
  decode: (bytes) => textOf(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/** @type {Record<string, Codec>} */
const CODECS = {
  __proto__: null,
  utf8,
  "utf-8": utf8,
  latin1,
  binary: latin1,
  ascii: { encode: latin1.encode, decode: (bytes) => textOf(bytes, 0x7f) },
  utf16le: utf16,
  "utf-16le": utf16,
  ucs2: utf16,
  "ucs-2": utf16,
  hex: {
    encode: (text) => Uint8Array.from(/^([\da-f]{2})*/i.exec(text)[0].match(/../g) ?? [], (pair) => parseInt(pair, 16)),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""),
  },
  base64: { encode: readBase64, decode: (bytes) => host.decode(bytes, "base64") },
  base64url: {
    encode: readBase64,
    decode: (bytes) => host.decode(bytes, "base64").replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
  },
};

/** Node.js takes either alphabet, skips other characters and stops at padding. */
function readBase64(text) {
  const digits = text
    .split("=")[0]
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]/g, "");
  const wholeGroups = digits.padEnd(Math.ceil(digits.length / 4) * 4, "A");
  return host.encode(wholeGroups, "base64").slice(0, Math.floor((digits.length * 3) / 4));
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

module.exports = {
  isEncoding,
  encode: (text, encoding) => codecFor(encoding).encode(text),
  decode: (bytes, encoding) => codecFor(encoding).decode(bytes),
};
