// https://nodejs.org/api/buffer.html#nodebuffer-module-apis
const { defineLazy, refuseCalls } = require("node/members");

exports.Buffer = require("node/buffer").Buffer;
exports.kMaxLength = Number.MAX_SAFE_INTEGER;
exports.constants = { MAX_LENGTH: Number.MAX_SAFE_INTEGER, MAX_STRING_LENGTH: 2 ** 29 - 24 };
defineLazy(exports, { atob: () => globalThis.atob, btoa: () => globalThis.btoa });
refuseCalls(exports, "buffer", "Blob File SlowBuffer isAscii isUtf8 resolveObjectURL transcode");
