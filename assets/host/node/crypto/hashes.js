// https://nodejs.org/api/crypto.html#class-hash and #class-hmac. They compute on the program's own thread.
const host = require("host");
const { Buffer } = require("node/buffer");
const { findAlgorithm, isBinary, requireAlgorithm, secretBytes } = require("node/crypto/algorithms");
const { bytesOf, decode, isEncoding } = require("node/encodings");
const { BYTES_OR_TEXT, checkType, codedError, invalidType } = require("node/errors");
const { onThisThread } = require("web/work");

/** @typedef {import("./algorithms").Algorithm} Algorithm */

const NS_PER_MS = 1e6;
const CALL_NS = 500;
const MOST_HELD_BYTES = 256 * 2 ** 20;
/** What is looked for on any object, and so is no sign of use as a stream. */
const GENERAL_KEYS = new Set(["then", "toJSON", "href"]);

/** Keeps its input until the digest is asked for. */
class Digester {
  #algorithm;
  #key;
  #options;
  /** @type {Uint8Array[] | null} Null once it is finished. */
  #parts = [];
  #heldBytes = 0;

  static {
    // Loading streams is slow, so an object becomes one only when it is asked for a member that it lacks.
    /** @type {ProxyHandler<object>["get"]} */
    const get = (target, key, receiver) => {
      const isStreamKey = typeof key === "string" ? !(key in target || GENERAL_KEYS.has(key)) : key === Symbol.asyncIterator;
      return isStreamKey && #parts in receiver ? receiver.#becomeStream()[key] : Reflect.get(target, key, receiver);
    };
    Object.setPrototypeOf(this.prototype, new Proxy({}, { get }));
  }

  /**
   * @param {Algorithm} algorithm
   * @param {Uint8Array | null} key
   * @param {object} [options] For the stream.
   */
  constructor(algorithm, key, options) {
    this.#algorithm = algorithm;
    this.#key = key;
    this.#options = options;
    host.show(this, { algorithm: algorithm.name });
  }

  /** @type {(data: unknown, encoding?: string) => this} */
  update(data, encoding) {
    if (!this.#parts) throw finishedError();
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw invalidType("data", BYTES_OR_TEXT, data);
    const bytes = typeof data === "string" ? bytesOf(data, isEncoding(encoding) ? encoding : "utf8") : bytesOf(data).slice();
    if ((this.#heldBytes += bytes.length) > MOST_HELD_BYTES) host.exceed("buffered");
    this.#parts.push(bytes);
    charge(this.#key ? "hmac.update" : "hash.update", this.#algorithm, bytes);
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    if (!this.#parts && !this.#key) throw finishedError();
    const digest = this.#parts ? this.#compute(this.#parts) : new Uint8Array(0);
    this.#parts = null;
    return present(digest, encoding);
  }

  /** @param {Uint8Array[]} parts */
  #compute(parts) {
    const whole = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    return this.#key ? host.hmac(this.#algorithm.name, this.#key, whole) : host.hash(this.#algorithm.name, whole);
  }

  /** @param {object} [options] */
  copy(options) {
    if (!this.#parts) throw finishedError();
    const copy = new Hash(this.#algorithm.name, options);
    copy.#parts = [...this.#parts];
    return copy;
  }

  /** @returns {any} */
  #becomeStream() {
    const { Transform } = require("node/stream/index");
    const { update, digest, copy } = Digester.prototype;
    Object.setPrototypeOf(this, {
      __proto__: Transform.prototype,
      constructor: this.constructor,
      update,
      digest,
      copy,
      /** @type {(chunk: unknown, encoding: string, done: () => void) => void} */
      _transform: (chunk, encoding, done) => {
        this.update(chunk, encoding);
        done();
      },
      /** @param {() => void} done */
      _flush: (done) => {
        // A hash can still be asked for its digest afterwards.
        const result = this.#parts && !this.#key ? Buffer.from(this.#compute(this.#parts)) : this.digest();
        Transform.prototype.push.call(this, result);
        done();
      },
    });
    Transform.call(this, this.#options);
    return this;
  }
}

class Hash extends Digester {
  /**
   * @param {string} name
   * @param {object} [options]
   */
  constructor(name, options) {
    checkType(name, "algorithm", "string");
    const algorithm = findAlgorithm(name);
    if (!algorithm) throw new Error("Digest method not supported");
    super(algorithm, null, options);
  }
}

class Hmac extends Digester {
  /**
   * @param {string} name
   * @param {unknown} key
   * @param {object} [options]
   */
  constructor(name, key, options) {
    checkType(name, "hmac", "string");
    const secret = secretBytes(key, "key", "ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey");
    super(requireAlgorithm(name), secret, options);
  }
}

/** @type {(name: string, input: unknown, options?: any) => unknown} */
function hash(name, input, options) {
  checkType(name, "algorithm", "string");
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) throw invalidType("input", BYTES_OR_TEXT, input);
  const algorithm = findAlgorithm(name);
  if (!algorithm) throw new Error(`Digest method ${name} is not supported`);
  const bytes = bytesOf(input);
  charge("hash", algorithm, bytes);
  return present(host.hash(algorithm.name, bytes), typeof options === "string" ? options : (options?.outputEncoding ?? "hex"));
}

/** @type {(left: any, right: any) => boolean} */
function timingSafeEqual(left, right) {
  for (const [name, value] of Object.entries({ buf1: left, buf2: right })) {
    if (isBinary(value)) continue;
    const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    throw Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
  }
  if (left.byteLength === right.byteLength) return Buffer.compare(bytesOf(left), bytesOf(right)) === 0;
  const error = new RangeError("Input buffers must have the same byte length");
  throw Object.assign(error, { code: "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH" });
}

/** @type {(api: string, algorithm: Algorithm, bytes: Uint8Array) => void} */
function charge(api, algorithm, bytes) {
  onThisThread(api, (CALL_NS + bytes.length * algorithm.byteNs) / NS_PER_MS);
}

/** @type {(digest: Uint8Array, encoding?: string) => unknown} */
function present(digest, encoding) {
  return isEncoding(encoding) ? decode(digest, encoding) : Buffer.from(digest);
}

function finishedError() {
  return codedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
}

module.exports = {
  Hash,
  Hmac,
  /** @type {(name: string, options?: object) => Hash} */
  createHash: (name, options) => new Hash(name, options),
  /** @type {(name: string, key: unknown, options?: object) => Hmac} */
  createHmac: (name, key, options) => new Hmac(name, key, options),
  hash,
  timingSafeEqual,
};
