// https://nodejs.org/api/buffer.html#nodebuffer-module-apis
const { bytesOf, decode, encode } = require("node/encodings");
const { defineLazy, refuseCalls } = require("node/members");

exports.Buffer = require("node/buffer").Buffer;
exports.kMaxLength = Number.MAX_SAFE_INTEGER;
exports.constants = { MAX_LENGTH: Number.MAX_SAFE_INTEGER, MAX_STRING_LENGTH: 2 ** 29 - 24 };
exports.isAscii = (input) => bytesOf(input).every((byte) => byte < 0x80);
// Only valid text comes back unchanged.
exports.isUtf8 = (input) => exports.Buffer.compare(encode(decode(bytesOf(input))), bytesOf(input)) === 0;
defineLazy(exports, {
  atob: () => globalThis.atob,
  btoa: () => globalThis.btoa,
  Blob: () => require("web/blob").Blob,
  File: () => require("web/blob").File,
});
refuseCalls(exports, "buffer", "SlowBuffer resolveObjectURL transcode");
