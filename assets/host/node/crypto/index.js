// https://nodejs.org/api/crypto.html: hashes, ciphers, key derivation and random values.
const { defineLazy, refuseCalls, refuseUses } = require("node/members");

const FUNCTIONS = {
  "node/crypto/hashes": "createHash createHmac hash timingSafeEqual",
  "node/crypto/ciphers": "createCipheriv createDecipheriv",
  "node/crypto/derivation": "pbkdf2 pbkdf2Sync scrypt scryptSync",
  "node/crypto/random": "getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID",
};

/** @type {Record<string, unknown>} */
const crypto = {};
for (const [path, names] of Object.entries(FUNCTIONS)) {
  for (const name of names.split(" ")) {
    Object.assign(crypto, { [name]: (/** @type {unknown[]} */ ...args) => require(path)[name](...args) });
  }
}
defineLazy(crypto, {
  Cipheriv: () => require("node/crypto/ciphers").Cipheriv,
  Decipheriv: () => require("node/crypto/ciphers").Decipheriv,
  Hash: () => require("node/crypto/hashes").Hash,
  Hmac: () => require("node/crypto/hashes").Hmac,
  subtle: () => require("web/crypto").crypto.subtle,
  webcrypto: () => require("web/crypto").crypto,
});
refuseCalls(
  crypto,
  "crypto",
  `Certificate DiffieHellman DiffieHellmanGroup ECDH KeyObject Sign Verify X509Certificate argon2 argon2Sync
  checkPrime checkPrimeSync createDiffieHellman createDiffieHellmanGroup createECDH
  createPrivateKey createPublicKey createSecretKey createSign createVerify decapsulate diffieHellman encapsulate generateKey
  generateKeyPair generateKeyPairSync generateKeySync generatePrime generatePrimeSync getCipherInfo getCiphers getCurves
  getDiffieHellman getFips getHashes hkdf hkdfSync privateDecrypt privateEncrypt pseudoRandomBytes publicDecrypt publicEncrypt
  secureHeapUsed setEngine setFips sign verify`,
);
refuseUses(crypto, "crypto", "constants");

module.exports = crypto;
