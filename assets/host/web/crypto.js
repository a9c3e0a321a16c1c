// https://w3c.github.io/webcrypto/#crypto-interface. It draws on the seeded `Math.random`, so that a run repeats.
const host = require("host");
const { defineInterface, domError, inMethod, tagOf } = require("web/idl");

const MOST_RANDOM_BYTES = 65536;
const randomBelow = (limit) => Math.floor(Math.random() * limit);
const hexDigits = (count) => randomBelow(16 ** count).toString(16).padStart(count, "0");

class Crypto {
  /** @returns {string} A version 4 UUID. */
  randomUUID() {
    const variant = "89ab"[randomBelow(4)];
    return `${hexDigits(8)}-${hexDigits(4)}-4${hexDigits(3)}-${variant}${hexDigits(3)}-${hexDigits(12)}`;
  }

  getRandomValues(array) {
    const prefix = inMethod("Crypto", "getRandomValues");
    if (!ArrayBuffer.isView(array)) throw new TypeError(`${prefix}parameter 1 is not of type 'ArrayBufferView'.`);
    const type = tagOf(array).replace("Array", "");
    if (!/int/i.test(type)) {
      const reason = `The provided ArrayBufferView is of type '${type}', which is not an integer array type.`;
      throw domError("TypeMismatchError", prefix + reason);
    }
    if (array.byteLength > MOST_RANDOM_BYTES) {
      throw domError("QuotaExceededError", `${prefix}The requested length exceeds 65,536 bytes`);
    }
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(drawBytes(array.byteLength));
    return array;
  }

  get subtle() {
    return require("web/subtle-crypto").subtle;
  }
}

/** @returns {Uint8Array} Two draws are stretched to any length, far quicker than a draw for each byte. */
function drawBytes(length) {
  const seed = new Uint8Array(Float64Array.of(Math.random(), Math.random()).buffer);
  return host.pbkdf2("sha256", seed, seed, 1, length);
}

defineInterface(Crypto);

module.exports = { crypto: new Crypto(), drawBytes };
