// https://nodejs.org/api/crypto.html#class-cipheriv and #class-decipheriv: AES, on the program's own thread.
const host = require("host");
const { Buffer } = require("node/buffer");
const { secretBytes } = require("node/crypto/algorithms");
const ccm = require("node/crypto/ccm");
const { bytesOf, isEncoding } = require("node/encodings");
const { BYTES_OR_TEXT, checkType, invalidType } = require("node/errors");
const { Transform } = require("node/stream/index");
const { StringDecoder } = require("node/chunk-decoder");
const { onThisThread } = require("web/work");

const BLOCK = 16;
const MS_PER_BYTE = 1e-6;
const NAME = /^aes-?(128|192|256)(?:-(cbc|ecb|ctr|gcm|ccm))?$/i;
const OTHER_REAL_NAMES = /^(aes-?\d+-|id-|aria|camellia|chacha|des|sm4|bf|blowfish|rc[24]|cast|seed|idea)/i;
const KEY_KINDS = "ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey";
const NOTHING = Buffer.alloc(0);
/** The shortest and longest, where it is not one block. @type {Record<string, number[]>} */
const IV_LENGTHS = { ecb: [0, 0], gcm: [1, Infinity], ccm: [7, 13] };
const GCM_TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];
const CCM_TAG_LENGTHS = [4, 6, 8, 10, 12, 14, 16];

/** @type {(kind: ErrorConstructor, code: string, message: string) => Error} */
const failure = (kind, code, message) => Object.assign(new kind(message), { code });

/** @type {(reason: string, number: string) => Error} */
function providerError(reason, number) {
  const code = `ERR_OSSL_${reason.toUpperCase().replaceAll(" ", "_")}`;
  return Object.assign(new Error(`error:${number}:Provider routines::${reason}`), { library: "Provider routines", reason, code });
}

/** @type {(operation: string) => Error} */
const invalidState = (operation) => failure(Error, "ERR_CRYPTO_INVALID_STATE", `Invalid state for operation ${operation}`);
const invalidTag = (/** @type {string} */ message) => failure(TypeError, "ERR_CRYPTO_INVALID_AUTH_TAG", message);
const invalidTagLength = (/** @type {number} */ length) => invalidTag(`Invalid authentication tag length: ${length}`);

class Aes extends Transform {
  #direction;
  #mode;
  #key;
  /** In CBC, the last block of cipher text so far. */
  #iv;
  /** What is short of a block, or in GCM and CCM all the plain text so far. */
  #held = NOTHING;
  #offset = 0;
  #pads = true;
  #isFinished = false;
  #associated = NOTHING;
  /** @type {Uint8Array | undefined} */
  #tag;
  #tagLength;
  /** @type {{ write(bytes: Uint8Array): string, end(bytes: Uint8Array): string } | undefined} */
  #decoder;

  /**
   * @param {"encrypt" | "decrypt"} direction
   * @param {string} name
   * @param {unknown} key
   * @param {unknown} iv
   * @param {{ authTagLength?: number }} [options]
   */
  constructor(direction, name, key, iv, options) {
    super(options);
    checkType(name, "cipher", "string");
    this.#key = secretBytes(key, "key", KEY_KINDS);
    this.#iv = iv === null ? NOTHING : secretBytes(iv, "iv");
    const [, bits, mode = "cbc"] = NAME.exec(name) ?? [];
    if (!bits && OTHER_REAL_NAMES.test(name)) host.unsupported(`the cipher "${name}"`);
    if (!bits) throw failure(Error, "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
    this.#direction = direction;
    this.#mode = mode.toLowerCase();
    this.#tagLength = options?.authTagLength ?? BLOCK;
    const [shortest, longest] = IV_LENGTHS[this.#mode] ?? [BLOCK, BLOCK];
    if (this.#iv.length < shortest || this.#iv.length > longest) {
      throw failure(TypeError, "ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
    }
    if (this.#mode === "ccm" && options?.authTagLength === undefined) throw invalidTag(`authTagLength required for ${name}`);
    if (this.#mode === "ccm" && !CCM_TAG_LENGTHS.includes(this.#tagLength)) throw invalidTagLength(this.#tagLength);
    if (this.#key.length * 8 !== Number(bits)) throw failure(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    if (this.#mode === "gcm" && this.#iv.length !== 12 && this.#iv.length !== BLOCK) {
      host.unsupported(`GCM with an IV of ${this.#iv.length} bytes`);
    }
  }

  /** @type {(data: unknown, inputEncoding?: string, outputEncoding?: string) => unknown} */
  update(data, inputEncoding, outputEncoding) {
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw invalidType("data", BYTES_OR_TEXT, data);
    const takesNoMore = this.#isFinished || (this.#mode === "ccm" && this.#offset > 0);
    if (takesNoMore) throw new Error("Trying to add data in unsupported state");
    const bytes = bytesOf(data, isEncoding(inputEncoding) ? inputEncoding : "utf8");
    onThisThread("cipher.update", bytes.length * MS_PER_BYTE);
    const output = this.#usesBlocks() ? this.#takeBlocks(bytes) : this.#takeBytes(bytes);
    return this.#decoderFor(outputEncoding)?.write(output) ?? output;
  }

  /** @param {string} [outputEncoding] */
  final(outputEncoding) {
    if (this.#isFinished) throw failure(Error, "ERR_CRYPTO_INVALID_STATE", "Invalid state");
    this.#isFinished = true;
    if (this.#hasTag()) this.#authenticate();
    const output = this.#usesBlocks() ? this.#lastBlock() : Buffer.alloc(0);
    return this.#decoderFor(outputEncoding)?.end(output) ?? output;
  }

  setAutoPadding(pads = true) {
    if (this.#isFinished) throw invalidState("setAutoPadding");
    this.#pads = Boolean(pads);
    return this;
  }

  /** @type {(data: unknown, options?: { plaintextLength?: number }) => this} */
  setAAD(data, options) {
    if (!this.#hasTag() || this.#isFinished) throw invalidState("setAAD");
    if (this.#mode === "ccm" && options?.plaintextLength === undefined) {
      throw failure(TypeError, "ERR_MISSING_ARGS", "options.plaintextLength required for CCM mode with AAD");
    }
    this.#associated = Buffer.concat([this.#associated, secretBytes(data, "buffer")]);
    return this;
  }

  getAuthTag() {
    if (this.#direction === "decrypt" || !this.#tag) throw invalidState("getAuthTag");
    return Buffer.from(this.#tag);
  }

  /** @type {(tag: unknown, encoding?: string) => this} */
  setAuthTag(tag, encoding) {
    const bytes = typeof tag === "string" ? bytesOf(tag, encoding ?? "utf8") : secretBytes(tag, "buffer");
    if (!this.#hasTag() || this.#direction === "encrypt" || this.#isFinished || this.#tag) throw invalidState("setAuthTag");
    if (!(this.#mode === "ccm" ? [this.#tagLength] : GCM_TAG_LENGTHS).includes(bytes.length))
      throw invalidTagLength(bytes.length);
    this.#tag = bytes;
    return this;
  }

  /** @type {(chunk: unknown, encoding: string, done: () => void) => void} */
  _transform(chunk, encoding, done) {
    this.push(this.update(chunk, encoding));
    done();
  }

  /** @param {(error?: unknown) => void} done */
  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    done();
  }

  #hasTag() {
    return this.#mode === "gcm" || this.#mode === "ccm";
  }

  #usesBlocks() {
    return this.#mode === "cbc" || this.#mode === "ecb";
  }

  /** @param {string} [encoding] */
  #decoderFor(encoding) {
    return encoding && encoding !== "buffer" ? (this.#decoder ??= new StringDecoder(encoding)) : undefined;
  }

  /** @param {Uint8Array} bytes */
  #takeBytes(bytes) {
    const [mode, key, iv] = [this.#mode, this.#key, this.#iv];
    const output = Buffer.from(mode === "ccm" ? ccm.convert(key, iv, bytes) : host.aesStream(mode, key, iv, bytes, this.#offset));
    this.#offset += bytes.length;
    if (this.#hasTag()) this.#held = Buffer.concat([this.#held, this.#direction === "encrypt" ? bytes : output]);
    // CCM has the whole message at once, and gives out none of a forged one.
    return mode === "ccm" && this.#direction === "decrypt" && !this.#isAuthentic() ? Buffer.alloc(0) : output;
  }

  /** @param {Uint8Array} bytes */
  #takeBlocks(bytes) {
    const all = Buffer.concat([this.#held, bytes]);
    // Any whole block may turn out to be the last, which holds the padding.
    const keepsBlock = this.#direction === "decrypt" && this.#pads;
    const end = Math.max(0, all.length - (all.length % BLOCK || (keepsBlock ? BLOCK : 0)));
    this.#held = all.subarray(end);
    return this.#convert(all.subarray(0, end));
  }

  /** @param {Uint8Array} blocks */
  #convert(blocks) {
    const output = Buffer.from(host.aesBlocks(this.#direction, this.#key, this.#iv, blocks));
    if (this.#mode === "cbc" && blocks.length)
      this.#iv = Buffer.from((this.#direction === "encrypt" ? output : blocks).subarray(-BLOCK));
    return output;
  }

  #lastBlock() {
    const missing = BLOCK - this.#held.length;
    if (this.#pads && this.#direction === "encrypt")
      return this.#convert(Buffer.concat([this.#held, Buffer.alloc(missing, missing)]));
    if (this.#held.length !== (this.#pads ? BLOCK : 0)) throw providerError("wrong final block length", "1C80006B");
    const block = this.#convert(this.#held);
    if (!this.#pads) return block;
    const count = block[BLOCK - 1];
    const isPadded = count > 0 && count <= BLOCK && block.subarray(-count).every((/** @type {number} */ byte) => byte === count);
    if (!isPadded) throw providerError("bad decrypt", "1C800064");
    return block.subarray(0, -count);
  }

  /** @returns {Uint8Array} */
  #computeTag() {
    if (this.#mode === "ccm") return ccm.tag(this.#key, this.#iv, this.#held, this.#associated, this.#tagLength);
    return host.aesTag(this.#key, this.#iv, this.#held, this.#associated);
  }

  #isAuthentic() {
    const tag = this.#computeTag();
    return this.#tag?.every((byte, index) => byte === tag[index]);
  }

  #authenticate() {
    if (this.#direction === "encrypt") this.#tag = this.#computeTag().subarray(0, this.#tagLength);
    else if (!this.#isAuthentic()) throw new Error("Unsupported state or unable to authenticate data");
  }
}

class Cipheriv extends Aes {
  /** @param {[name: string, key: unknown, iv: unknown, options?: object]} args */
  constructor(...args) {
    super("encrypt", ...args);
  }
}

class Decipheriv extends Aes {
  /** @param {[name: string, key: unknown, iv: unknown, options?: object]} args */
  constructor(...args) {
    super("decrypt", ...args);
  }
}

module.exports = {
  Cipheriv,
  Decipheriv,
  /** @param {ConstructorParameters<typeof Cipheriv>} args */
  createCipheriv: (...args) => new Cipheriv(...args),
  /** @param {ConstructorParameters<typeof Decipheriv>} args */
  createDecipheriv: (...args) => new Decipheriv(...args),
};
