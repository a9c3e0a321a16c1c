// What a program's own source fills its ReadableStream through: https://streams.spec.whatwg.org/#rs-default-controller-class
const host = require("host");
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, inMethod, pick, requireInternal, show } = require("web/idl");
const { stateError, typeError } = require("web/streams/checks");

/** @typedef {import("./source").Source} Source */

const DEFAULT = "ReadableStreamDefaultController";
const BYTE = "ReadableByteStreamController";

class ReadableStreamDefaultController {
  #source;

  /**
   * @param {symbol} key
   * @param {Source} source
   */
  constructor(key, source) {
    requireInternal(DEFAULT, key);
    this.#source = source;
  }

  get desiredSize() {
    return this.#source.desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk = undefined) {
    if (this.#source.isOpen) return this.#source.enqueue(chunk);
    throw stateError(inMethod(DEFAULT, "enqueue") + whyNotOpen(this.#source), "Controller is already closed");
  }

  close() {
    if (this.#source.isOpen) return this.#source.close();
    const what = this.#source.isCloseRequested
      ? "a readable stream that has already been requested to be closed"
      : "an errored readable stream";
    throw stateError(`${inMethod(DEFAULT, "close")}Cannot close ${what}`, "Controller is already closed");
  }

  /** @param {unknown} error */
  error(error = undefined) {
    this.#source.error(error);
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show(DEFAULT, pick(this, IN_BROWSER ? ["desiredSize"] : []), depth);
  }
}

defineInterface(ReadableStreamDefaultController);

class ReadableByteStreamController {
  #source;
  #allocates;

  /**
   * @param {symbol} key
   * @param {Source} source
   * @param {boolean} allocates
   */
  constructor(key, source, allocates) {
    requireInternal(BYTE, key);
    this.#source = source;
    this.#allocates = allocates;
  }

  get desiredSize() {
    return this.#source.desiredSize;
  }
  get byobRequest() {
    return this.#allocates && this.#source.lock?.requests.length ? host.unsupported("ReadableStreamBYOBRequest") : null;
  }

  /** @param {unknown} chunk Its buffer changes hands, and so is left empty. */
  enqueue(chunk) {
    const prefix = inMethod(BYTE, "enqueue");
    if (!ArrayBuffer.isView(chunk)) {
      const expected = "an instance of Buffer, TypedArray, or DataView";
      throw typeError(`${prefix}parameter 1 is not of type 'ArrayBufferView'.`, "buffer", expected, chunk);
    }
    const { buffer, byteOffset, byteLength } = chunk;
    if (byteLength === 0) throw stateError(`${prefix}chunk is empty`, "chunk ArrayBuffer is zero-length or detached");
    if (!this.#source.isOpen) throw stateError(`${prefix}stream is not readable`, "ReadableStream is already closed");
    this.#source.enqueue(new Uint8Array(/** @type {ArrayBuffer} */ (buffer).transfer(), byteOffset, byteLength));
  }

  close() {
    if (this.#source.isOpen) return this.#source.close();
    const inBrowser = `${inMethod(BYTE, "close")}Cannot close a readable stream that is not readable`;
    throw stateError(inBrowser, "ReadableStream is already closed");
  }

  /** @param {unknown} error */
  error(error = undefined) {
    this.#source.error(error);
  }
}

defineInterface(ReadableByteStreamController);

/** @type {(source: Source) => string} In Chromium's words. */
function whyNotOpen({ isCloseRequested, state }) {
  if (isCloseRequested) return "Cannot enqueue a chunk into a readable stream that is closed or has been requested to be closed";
  return `Cannot enqueue a chunk into ${state === "closed" ? "a closed" : "an errored"} readable stream`;
}

/** @type {(source: Source, allocates: boolean) => object} */
function controllerFor(source, allocates) {
  if (source.isBytes) return new ReadableByteStreamController(INTERNAL, source, allocates);
  return new ReadableStreamDefaultController(INTERNAL, source);
}

module.exports = { ReadableByteStreamController, ReadableStreamDefaultController, controllerFor, whyNotOpen };
