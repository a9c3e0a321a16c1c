// PBKDF2 and scrypt, which are slow on purpose, and so the usual way to show the thread pool.
const host = require("host");
const { Buffer } = require("node/buffer");
const { requireAlgorithm, secretBytes } = require("node/crypto/algorithms");
const { checkInteger, checkType } = require("node/errors");
const { inPool, numberedCard, onThisThread } = require("web/work");

const NS_PER_MS = 1e6;
const LARGEST_INT32 = 2 ** 31 - 1;
const SCRYPT_BLOCK_BYTES = 128;
const SCRYPT_BLOCK_NS = 300;
const SCRYPT_USUAL = { N: 16384, r: 8, p: 1, maxmem: 32 * 2 ** 20 };

/** @typedef {{ detail: string, ms: number, compute: () => Uint8Array }} Derivation */

/** @type {(...args: any[]) => Derivation} */
function planPbkdf2(password, salt, rounds, length, digest) {
  checkType(digest, "digest", "string");
  const [secret, saltBytes] = [secretBytes(password, "password"), secretBytes(salt, "salt")];
  checkInteger(rounds, "iterations", 1, LARGEST_INT32);
  checkInteger(length, "keylen", 0, LARGEST_INT32);
  const { name, digestBytes, roundNs } = requireAlgorithm(digest);
  return {
    detail: `${rounds} × ${name}`,
    // All the rounds are run again for each digest's worth of the key.
    ms: (Math.ceil(length / digestBytes) * rounds * roundNs) / NS_PER_MS,
    compute: () => host.pbkdf2(name, secret, saltBytes, rounds, length),
  };
}

/** @type {(...args: any[]) => Derivation} */
function planScrypt(password, salt, length, options) {
  const [secret, saltBytes] = [secretBytes(password, "password"), secretBytes(salt, "salt")];
  checkInteger(length, "keylen", 0, LARGEST_INT32);
  /** @type {(name: keyof SCRYPT_USUAL, alias?: string) => number} */
  const option = (name, alias = name) => checkInteger(options?.[name] ?? options?.[alias] ?? 0, name, 0) || SCRYPT_USUAL[name];
  const [N, r, p] = [option("N", "cost"), option("r", "blockSize"), option("p", "parallelization")];
  const isValid = N > 1 && Number.isInteger(Math.log2(N));
  if (!isValid || Math.log2(N) >= 16 * r || SCRYPT_BLOCK_BYTES * r * (N + 2 + p) > option("maxmem")) {
    const reason = isValid ? ": error:030000AC:digital envelope routines::memory limit exceeded" : "";
    throw Object.assign(new RangeError(`Invalid scrypt params${reason}`), { code: "ERR_CRYPTO_INVALID_SCRYPT_PARAMS" });
  }
  return {
    detail: `N=${N} r=${r} p=${p}`,
    ms: (N * r * p * SCRYPT_BLOCK_NS) / NS_PER_MS,
    compute: () => (length === 0 ? new Uint8Array(0) : host.scrypt(secret, saltBytes, N, r, p, length)),
  };
}

/** @type {(api: string, plan: (...args: any[]) => Derivation, args: any[]) => void} */
function deriveInPool(api, plan, args) {
  const callback = args.findLast((arg) => typeof arg === "function");
  const { detail, ms, compute } = plan(...args.filter((arg) => arg !== callback));
  checkType(callback, "callback", "function");
  inPool(numberedCard(api, detail, callback), ms, () => callback(null, Buffer.from(compute())));
}

/** @type {(api: string, derivation: Derivation) => Uint8Array} */
function deriveNow(api, { ms, compute }) {
  onThisThread(api, ms);
  return Buffer.from(compute());
}

/** @type {Record<string, (...args: unknown[]) => unknown>} */
module.exports = {
  pbkdf2: (...args) => deriveInPool("pbkdf2", planPbkdf2, args),
  pbkdf2Sync: (...args) => deriveNow("pbkdf2Sync", planPbkdf2(...args)),
  scrypt: (...args) => deriveInPool("scrypt", planScrypt, args),
  scryptSync: (...args) => deriveNow("scryptSync", planScrypt(...args)),
};
