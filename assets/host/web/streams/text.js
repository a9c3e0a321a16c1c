// https://encoding.spec.whatwg.org/#interface-textdecoderstream
const { TextDecoder, TextEncoder, bytesIn } = require("web/encoding");
const { IN_BROWSER, INSPECT, defineInterface, pick, show } = require("web/idl");
const { NOT_BYTES, typeError } = require("web/streams/checks");
const { attempt } = require("web/streams/promises");
const { Transform } = require("web/streams/transform");

class TextDecoderStream {
  #decoder;
  #transform;

  /**
   * @param {string} label
   * @param {object | undefined} options
   */
  constructor(label = "utf-8", options = undefined) {
    this.#decoder = new TextDecoder(label, options);
    const steps = {
      transform: (/** @type {unknown} */ chunk) => attempt(this.#decode, this, [chunk, true]),
      flush: () => attempt(this.#decode, this, [new Uint8Array(), false]),
    };
    this.#transform = new Transform("TextDecoderStream", steps).start();
  }

  get encoding() {
    return this.#decoder.encoding;
  }
  get fatal() {
    return this.#decoder.fatal;
  }
  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
  get readable() {
    return this.#transform.readable;
  }
  get writable() {
    return this.#transform.writable;
  }

  /** @type {(chunk: unknown, stream: boolean) => void} */
  #decode(chunk, stream) {
    if (!bytesIn(chunk)) throw typeError(NOT_BYTES, "input", "an instance of ArrayBuffer or ArrayBufferView", chunk);
    const text = this.#decoder.decode(chunk, { stream });
    if (text) this.#transform.enqueue(text);
    if (!stream && !IN_BROWSER) this.#transform.terminate();
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("TextDecoderStream", pick(this, ["encoding", "fatal", "ignoreBOM", "readable", "writable"]), depth);
  }
}

defineInterface(TextDecoderStream);

class TextEncoderStream {
  #encoder = new TextEncoder();
  #transform;
  /** The first half of a surrogate pair that the last chunk cut off. */
  #leftover = "";

  constructor() {
    const steps = {
      transform: (/** @type {unknown} */ chunk) => attempt(this.#encode, this, [chunk]),
      flush: () => attempt(this.#emit, this, [this.#leftover]),
    };
    this.#transform = new Transform("TextEncoderStream", steps).start();
  }

  get encoding() {
    return "utf-8";
  }
  get readable() {
    return this.#transform.readable;
  }
  get writable() {
    return this.#transform.writable;
  }

  /** @param {unknown} chunk */
  #encode(chunk) {
    const text = `${this.#leftover}${chunk}`;
    this.#leftover = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    this.#emit(this.#leftover ? text.slice(0, -1) : text);
  }

  /** @param {string} text */
  #emit(text) {
    if (text) this.#transform.enqueue(this.#encoder.encode(text));
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("TextEncoderStream", pick(this, ["encoding", "readable", "writable"]), depth);
  }
}

defineInterface(TextEncoderStream);

module.exports = { TextDecoderStream, TextEncoderStream };
