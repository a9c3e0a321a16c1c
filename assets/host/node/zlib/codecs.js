// Packing and unpacking whole inputs: the result or zlib's error, and what it costs.
const host = require("host");
const { checkInteger } = require("node/errors");

/** @typedef {{ packs: boolean, format?: import("host").Compression }} Codec Without a format, the header decides. */
/** @typedef {{ ms: number, bytes: Uint8Array, error?: Error & { code: string } }} Result */
/** @typedef {{ level: number, chunkSize: number }} Settings */

/** @type {Record<string, Codec>} */
const CODECS = {
  gzip: { packs: true, format: "gzip" },
  deflate: { packs: true, format: "deflate" },
  deflateRaw: { packs: true, format: "deflate-raw" },
  gunzip: { packs: false, format: "gzip" },
  inflate: { packs: false, format: "deflate" },
  inflateRaw: { packs: false, format: "deflate-raw" },
  unzip: { packs: false },
};

const USUAL_LEVEL = 6;
/** Options that are simulated only at these values. */
const FIXED_OPTIONS = { dictionary: undefined, info: false, maxOutputLength: undefined, flush: 0, finishFlush: 4, strategy: 0 };
const HEADER_BYTES = { gzip: 10, deflate: 2, "deflate-raw": 0 };
const TRAILER_BYTES = { gzip: 8, deflate: 4, "deflate-raw": 0 };
const GZIP_SYSTEM = { offset: 9, unix: 3 };
/** zlib has many more complaints. These are the likeliest for each type of first block. */
const DAMAGE_BY_BLOCK_TYPE = [
  "invalid stored block lengths",
  "invalid distance too far back",
  "invalid code lengths set",
  "invalid block type",
];

const CALL_MS = 0.01;
const BYTES_PER_MB = 1e6;
const UNPACK_MS_PER_MB = 3;
const SCAN_MS_PER_MB = 3;
/** By level: the search for matches in ordinary text, which shrinks to a third. What shrinks more is quicker. */
const SEARCH_MS_PER_MB = [0, 6, 8, 12, 16, 22, 30, 40, 70, 100];
const ORDINARY_RATIO = 0.3;

/** @type {(api: string, options: any) => Settings} */
function toSettings(api, options) {
  for (const [name, fixed] of Object.entries(FIXED_OPTIONS)) {
    if ((options?.[name] ?? fixed) !== fixed) host.unsupported(`zlib.${api} with the ${name} option`);
  }
  const { level = -1, chunkSize = 16384 } = options ?? {};
  if (level < -1 || level > 9) throw require("node/errors").outOfRange("options.level", ">= -1 and <= 9", level);
  checkInteger(level, "options.level");
  return { level: level < 0 ? USUAL_LEVEL : level, chunkSize: checkInteger(chunkSize, "options.chunkSize", 64) };
}

/** @type {(codec: Codec, input: Uint8Array, settings: Settings) => Result} */
function convert({ packs, format }, input, { level }) {
  const known = format ?? (isGzip(input) ? "gzip" : "deflate");
  return packs ? pack(known, input, level) : unpack(known, input);
}

/** @type {(format: import("host").Compression, input: Uint8Array, level: number) => Result} */
function pack(format, input, level) {
  const bytes = host.compress(format, input, level);
  if (format === "gzip") bytes[GZIP_SYSTEM.offset] = GZIP_SYSTEM.unix;
  const difficulty = Math.min(1, bytes.length / input.length / ORDINARY_RATIO);
  return { bytes, ms: CALL_MS + (input.length / BYTES_PER_MB) * (SCAN_MS_PER_MB + difficulty * SEARCH_MS_PER_MB[level]) };
}

/** @type {(format: import("host").Compression, input: Uint8Array) => Result} */
function unpack(format, input) {
  const bytes = hasWrongHeader(format, input) ? "corrupt" : host.decompress(format, input);
  if (typeof bytes !== "string") return { bytes, ms: CALL_MS + (bytes.length / BYTES_PER_MB) * UNPACK_MS_PER_MB };
  const error =
    bytes === "truncated"
      ? Object.assign(new Error("unexpected end of file"), { errno: -5, code: "Z_BUF_ERROR" })
      : Object.assign(new Error(describeDamage(format, input)), { errno: -3, code: "Z_DATA_ERROR" });
  return { error, bytes: new Uint8Array(0), ms: CALL_MS };
}

/** @param {Uint8Array} input */
function isGzip(input) {
  return input[0] === 0x1f && input[1] === 0x8b;
}

/** @type {(format: import("host").Compression, input: Uint8Array) => boolean} */
function hasWrongHeader(format, input) {
  if (format === "deflate-raw" || input.length < 2) return false;
  return format === "gzip" ? !isGzip(input) : (input[0] * 256 + input[1]) % 31 !== 0;
}

/** @type {(format: import("host").Compression, input: Uint8Array) => string} */
function describeDamage(format, input) {
  if (hasWrongHeader(format, input)) return "incorrect header check";
  const body = input.subarray(HEADER_BYTES[format], input.length - TRAILER_BYTES[format]);
  if (typeof host.decompress("deflate-raw", body) !== "string") return "incorrect data check";
  return DAMAGE_BY_BLOCK_TYPE[(body[0] >> 1) & 3];
}

module.exports = { CODECS, HEADER_BYTES, convert, toSettings };
