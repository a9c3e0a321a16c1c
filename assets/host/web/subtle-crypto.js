// https://w3c.github.io/webcrypto/#subtlecrypto-interface. Only `digest` is simulated.
const host = require("host");
const { IN_BROWSER, INTERNAL, defineInterface, domError, inMethod, promiseOf, refuseCalls, requireInternal } = require("web/idl");
const { inPool, numberedCard, onThisThread } = require("web/work");

const BYTE_MS = 1e-6;
const WITH_KEYS = "decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey";

class SubtleCrypto {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal("SubtleCrypto", key);
  }

  /** @type {(algorithm: any, data: unknown) => Promise<ArrayBuffer>} */
  digest(algorithm, data) {
    return promiseOf((/** @type {(digest: ArrayBufferLike) => void} */ resolve) => {
      const bytes = copyOf(data);
      const name = `${algorithm?.name ?? algorithm}`.toUpperCase();
      if (!IN_BROWSER && /^(SHA3-|CSHAKE)/.test(name)) host.unsupported(`the hash function "${name}"`);
      if (!/^SHA-(1|256|384|512)$/.test(name)) {
        const reason = IN_BROWSER ? "Algorithm: Unrecognized name" : "Unrecognized algorithm name";
        throw domError("NotSupportedError", inMethod("SubtleCrypto", "digest") + reason);
      }
      const finish = () => resolve(new Uint8Array(host.hash(name.replace("SHA-", "sha"), bytes)).buffer);
      const [api, detail, ms] = ["crypto.subtle.digest", `${name} ${bytes.length} B`, bytes.length * BYTE_MS];
      if (!IN_BROWSER) return inPool(numberedCard(api, detail), ms, finish);
      // Chromium hashes on the page's own thread, however long the input.
      onThisThread(api, ms);
      return finish();
    });
  }
}

/** @param {unknown} data */
function copyOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  const prefix = "Failed to execute 'digest' on 'SubtleCrypto': ";
  if (IN_BROWSER) throw new TypeError(`${prefix}The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.`);
  const error = new TypeError(`${prefix}2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  throw Object.assign(error, { code: "ERR_INVALID_ARG_TYPE" });
}

defineInterface(SubtleCrypto);
refuseCalls(SubtleCrypto.prototype, "crypto.subtle", WITH_KEYS.split(" "));

module.exports = { SubtleCrypto, subtle: new SubtleCrypto(INTERNAL) };
