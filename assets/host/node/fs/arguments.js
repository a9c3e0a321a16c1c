// Checks and converts the arguments that file operations share.
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } = require("node/fs/constants");
const { bytesOf, decode, isEncoding } = require("node/encodings");
const { BYTES_OR_TEXT, checkInteger, invalidType, invalidValue } = require("node/errors");

/** @type {(path: any, name?: string) => string} */
function toPath(path, name = "path") {
  if (typeof path === "string") return path;
  if (path instanceof Uint8Array) return decode(path, "utf8");
  if (path?.href && path.protocol) return require("node/url").fileURLToPath(path.href);
  throw invalidType(name, "of type string or an instance of Buffer or URL", path);
}

/** @param {any} options An encoding stands for `{ encoding }`. */
function toOptions(options) {
  const given = typeof options === "string" ? { encoding: options } : (options ?? {});
  if (typeof given !== "object") throw invalidType("options", "one of type string or object", options);
  if (given.encoding && !isEncoding(given.encoding)) throw invalidValue("encoding", "is invalid encoding", given.encoding);
  return given;
}

/** @type {(flags: any) => number} */
function toFlags(flags) {
  if (typeof flags === "number") return flags;
  const letters = flags ?? "r";
  if (!/^(rs?|sr|[wa]x?|x[wa]|as|sa)\+?$/.test(letters)) throw invalidValue("flags", "is invalid", flags);
  /** @type {(letter: string, bits: number) => number} */
  const bitsFor = (letter, bits) => (letters.includes(letter) ? bits : 0);
  const access = bitsFor("+", O_RDWR) || (letters.includes("r") ? O_RDONLY : O_WRONLY);
  return access | bitsFor("w", O_CREAT | O_TRUNC) | bitsFor("a", O_CREAT | O_APPEND) | bitsFor("x", O_EXCL);
}

/** @type {(mode: unknown, usual?: number) => number} */
function toMode(mode, usual) {
  if (typeof mode !== "string") return checkInteger(mode ?? usual, "mode", 0, 2 ** 32 - 1) & 0o7777;
  if (!/^[0-7]+$/.test(mode)) throw invalidValue("mode", "must be a 32-bit unsigned integer or an octal string", mode);
  return parseInt(mode, 8) & 0o7777;
}

/** @type {(length: unknown) => number} */
function toLength(length = 0) {
  return Math.max(0, checkInteger(length, "len"));
}

/** @param {unknown} time A date, or seconds. */
function toTimeMs(time) {
  if (time instanceof Date) return time.getTime();
  if ((typeof time === "number" || typeof time === "string") && Number.isFinite(Number(time))) return Number(time) * 1000;
  throw invalidType("time", "an instance of Date or an Time in seconds", time);
}

/** @type {(data: unknown, encoding?: string, name?: string) => Uint8Array} */
function toBytes(data, encoding, name = "data") {
  if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw invalidType(name, BYTES_OR_TEXT, data);
  return bytesOf(data, encoding);
}

module.exports = { toBytes, toFlags, toLength, toMode, toOptions, toPath, toTimeMs };
