// https://w3c.github.io/FileAPI/#APIASynch. As in Chromium, one task starts a read and a second brings all of it.
const host = require("host");
const { READ_MS, bytesOf } = require("web/blob");
const { TextDecoder } = require("web/encoding");
const { EventTarget, ProgressEvent, defineHandlers, fire } = require("web/events");
const { INSPECT, defineInterface, domError, inMethod, pick, requireArguments, show } = require("web/idl");

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };
const { EMPTY, LOADING, DONE } = STATES;
const ARGUMENTS_PER_CALL = 4096;

/** @typedef {{ size: number, loaded?: number, task?: number }} Read A listener may abort it or begin another. */

class FileReader extends EventTarget {
  #state = EMPTY;
  /** @type {unknown} */
  #result = null;
  /** @type {unknown} */
  #error = null;
  /** @type {Read | null} */
  #read = null;

  constructor() {
    super();
    this.#enter(EMPTY, null);
  }

  get readyState() {
    return this.#state;
  }
  get result() {
    return this.#result;
  }
  get error() {
    return this.#error;
  }

  /** @type {(blob: unknown, encoding?: string) => void} */
  readAsText(blob, encoding = undefined) {
    this.#start("readAsText", arguments.length, blob, (bytes) => new TextDecoder(encoding || undefined).decode(bytes));
  }
  /** @param {{ type: string }} blob */
  readAsDataURL(blob) {
    const type = blob?.type || "application/octet-stream";
    this.#start("readAsDataURL", arguments.length, blob, (bytes) => `data:${type};base64,${host.decode(bytes, "base64")}`);
  }
  /** @param {unknown} blob */
  readAsArrayBuffer(blob) {
    this.#start("readAsArrayBuffer", arguments.length, blob, (bytes) => bytes.slice().buffer);
  }
  /** @param {unknown} blob */
  readAsBinaryString(blob) {
    this.#start("readAsBinaryString", arguments.length, blob, binaryString);
  }

  abort() {
    const read = this.#read;
    if (!read) return;
    host.cancel(read.task);
    this.#error = domError("AbortError", "An ongoing operation was aborted, typically with a call to abort().");
    this.#finish("abort", read, null);
  }

  /** @type {(method: string, argumentCount: number, blob: unknown, convert: (bytes: Uint8Array) => unknown) => void} */
  #start(method, argumentCount, blob, convert) {
    const prefix = inMethod("FileReader", method);
    requireArguments(prefix, 1, argumentCount);
    const bytes = bytesOf(blob);
    if (!bytes) throw new TypeError(`${prefix}parameter 1 is not of type 'Blob'.`);
    if (this.#read) throw domError("InvalidStateError", `${prefix}The object is already busy reading Blobs.`);
    /** @type {Read} */
    const read = (this.#read = { size: bytes.length });
    this.#error = null;
    this.#enter(LOADING, null);
    /** @type {(type: string, run: () => void) => void} */
    const schedule = (type, run) => {
      const card = { api: `FileReader.${method}`, detail: type, callback: Reflect.get(this, `on${type}`) ?? undefined };
      read.task = host.schedule(card, "network", READ_MS, run);
    };
    const load = () => {
      read.loaded = read.size;
      if (read.size > 0) this.#announce("progress", read);
      if (this.#read === read) this.#finish("load", read, convert(bytes));
    };
    schedule("loadstart", () => {
      read.loaded = 0;
      this.#announce("loadstart", read);
      if (this.#read === read) schedule("load", load);
    });
  }

  /** @type {(type: "load" | "abort", read: Read, result: unknown) => void} */
  #finish(type, read, result) {
    this.#read = null;
    this.#enter(DONE, result);
    this.#announce(type, read);
    if (!this.#read) this.#announce("loadend", read);
  }

  /** @type {(type: string, read: Read) => void} The size is unknown until the read has started. */
  #announce(type, { size, loaded }) {
    fire(this, new ProgressEvent(type, loaded === undefined ? {} : { lengthComputable: true, loaded, total: size }));
  }

  /** @type {(state: number, result: unknown) => void} */
  #enter(state, result) {
    this.#state = state;
    this.#result = result;
    host.show(this, { readyState: state, result });
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("FileReader", pick(this, ["readyState", "result", "error"]), depth);
  }
}

Object.assign(FileReader, STATES);
Object.assign(FileReader.prototype, STATES);
defineInterface(FileReader);
defineHandlers(FileReader.prototype, ["loadstart", "progress", "load", "abort", "error", "loadend"]);

/** @param {Uint8Array} bytes */
function binaryString(bytes) {
  const pieces = [];
  for (let start = 0; start < bytes.length; start += ARGUMENTS_PER_CALL) {
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + ARGUMENTS_PER_CALL)));
  }
  return pieces.join("");
}

module.exports = { FileReader };
