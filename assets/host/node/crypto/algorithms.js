// The hash functions that are simulated, what they cost, and what they take.
const host = require("host");
const { bytesOf } = require("node/encodings");
const { invalidType } = require("node/errors");

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {number} digestBytes
 * @property {number} roundNs One round of PBKDF2.
 * @property {number} byteNs Hashing one byte of a long input.
 */

/** @type {Algorithm[]} */
const ALGORITHMS = [
  { name: "md5", digestBytes: 16, roundNs: 330, byteNs: 1.8 },
  { name: "sha1", digestBytes: 20, roundNs: 220, byteNs: 0.8 },
  { name: "sha224", digestBytes: 28, roundNs: 220, byteNs: 0.8 },
  { name: "sha256", digestBytes: 32, roundNs: 220, byteNs: 0.8 },
  { name: "sha384", digestBytes: 48, roundNs: 480, byteNs: 1.4 },
  { name: "sha512", digestBytes: 64, roundNs: 480, byteNs: 1.4 },
];
const BY_NAME = new Map(ALGORITHMS.map((algorithm) => [algorithm.name, algorithm]));
const OTHER_REAL_NAMES = /^(rsa-|id-|ssl3-)|^(sha3-|sha-?512[-/]|shake|blake2|ripemd|rmd160|sm3|md5-sha1)|withrsa/i;

/** @type {(name: string) => Algorithm | undefined} Undefined if Node.js does not know it either. */
function findAlgorithm(name) {
  const found = BY_NAME.get(name) ?? BY_NAME.get(name.toLowerCase().replace(/^(rsa-)?sha2?-?(?=1$|\d{3}$)/, "sha"));
  if (!found && OTHER_REAL_NAMES.test(name)) host.unsupported(`the hash function "${name}"`);
  return found;
}

/** @type {(name: string) => Algorithm} */
function requireAlgorithm(name) {
  const found = findAlgorithm(name);
  if (!found) throw Object.assign(new TypeError(`Invalid digest: ${name}`), { code: "ERR_CRYPTO_INVALID_DIGEST" });
  return found;
}

/** @type {(value: unknown) => boolean} */
function isBinary(value) {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** @type {(value: unknown, name: string, kinds?: string) => Uint8Array} A copy, which later changes leave alone. */
function secretBytes(value, name, kinds = "ArrayBuffer, Buffer, TypedArray, or DataView") {
  if (typeof value !== "string" && !isBinary(value)) throw invalidType(name, `of type string or an instance of ${kinds}`, value);
  return bytesOf(value).slice();
}

module.exports = { findAlgorithm, isBinary, requireAlgorithm, secretBytes };
