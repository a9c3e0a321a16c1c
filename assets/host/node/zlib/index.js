// https://nodejs.org/api/zlib.html: gzip and deflate, with callbacks, at once and as streams.
const host = require("host");
const { Buffer } = require("node/buffer");
const { CODECS, convert, toSettings } = require("node/zlib/codecs");
const { bytesOf } = require("node/encodings");
const { checkType, invalidType } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");
const { inPool, numberedCard, onThisThread } = require("web/work");

const constants = Object.freeze({
  __proto__: null,
  Z_NO_FLUSH: 0, Z_PARTIAL_FLUSH: 1, Z_SYNC_FLUSH: 2, Z_FULL_FLUSH: 3, Z_FINISH: 4, Z_BLOCK: 5,
  Z_OK: 0, Z_STREAM_END: 1, Z_NEED_DICT: 2, Z_ERRNO: -1, Z_STREAM_ERROR: -2, Z_DATA_ERROR: -3, Z_MEM_ERROR: -4, Z_BUF_ERROR: -5,
  Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_STRATEGY: 0, Z_FILTERED: 1, Z_HUFFMAN_ONLY: 2, Z_RLE: 3, Z_FIXED: 4,
  Z_DEFAULT_CHUNK: 16384, Z_DEFAULT_LEVEL: -1, Z_DEFAULT_MEMLEVEL: 8, Z_DEFAULT_WINDOWBITS: 15,
});

/** @type {(name: string, data: unknown, options: unknown, callback: Function) => void} */
function convertInPool(name, data, options, callback) {
  checkType(callback, "callback", "function");
  const [settings, input] = [toSettings(name, options), toInput(data)];
  const { bytes, error, ms } = convert(CODECS[name], input, settings);
  // A trip for each chunk of output, and one to finish, unless the data is found to be damaged first.
  const trips = error?.code === "Z_DATA_ERROR" ? 1 : Math.floor(bytes.length / settings.chunkSize) + 2;
  // The callback listens to a stream, which ends or fails in a tick.
  const answer = () => host.nextTick(callback, error ? [error] : [null, Buffer.from(bytes)]);
  inPool(numberedCard(`zlib.${name}`, `${input.length} B`, callback), ms, answer, trips);
}

/** @type {(name: string, data: unknown, options: unknown) => Uint8Array} */
function convertNow(name, data, options) {
  const { bytes, error, ms } = convert(CODECS[name], toInput(data), toSettings(`${name}Sync`, options));
  onThisThread(`zlib.${name}Sync`, ms);
  if (error) throw error;
  return Buffer.from(bytes);
}

/** @type {(data: unknown) => Uint8Array} */
function toInput(data) {
  if (typeof data === "string" || ArrayBuffer.isView(data) || data instanceof ArrayBuffer) return bytesOf(data);
  throw invalidType("buffer", "of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer", data);
}

/** @type {Record<string, any>} */
const zlib = { constants };
for (const name of Object.keys(CODECS)) {
  const className = name[0].toUpperCase() + name.slice(1);
  /** @type {Record<string, (...args: any[]) => unknown>} */
  const forms = {
    [name](data, options, callback) {
      if (typeof options === "function") convertInPool(name, data, undefined, options);
      else convertInPool(name, data, options, callback);
    },
    [`${name}Sync`]: (data, options) => convertNow(name, data, options),
    [`create${className}`]: (options) => new zlib[className](options),
  };
  Object.assign(zlib, forms);
  defineLazy(zlib, { [className]: () => require("node/zlib/stream").classFor(name, className) });
}
// An older spelling, such as `zlib.Z_BEST_SPEED`.
for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });
refuseCalls(
  zlib,
  "zlib",
  `BrotliCompress BrotliDecompress ZstdCompress ZstdDecompress brotliCompress brotliCompressSync brotliDecompress
  brotliDecompressSync crc32 createBrotliCompress createBrotliDecompress createZstdCompress createZstdDecompress zstdCompress
  zstdCompressSync zstdDecompress zstdDecompressSync`,
);

module.exports = zlib;
