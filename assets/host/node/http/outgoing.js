// https://nodejs.org/api/http.html#class-httpoutgoingmessage
const host = require("host");
const { encode } = require("node/encodings");
const { checkType, codedError, invalidType } = require("node/errors");
const { encodeHead, headersSentError, validateHeaderName, validateHeaderValue, valueIn } = require("node/http/fields");
const { Outbox } = require("node/http/outbox");
const { refuseCalls } = require("node/members");
const { Stream } = require("node/stream/index");

const HIGH_WATER_MARK = 64 * 1024;
const SHOWN_BYTES = 120;
const LINE_END = host.encode("\r\n", "utf8");
const LAST_CHUNK = host.encode("0\r\n\r\n", "utf8");
const OUTBOX = Symbol("outbox");
/** The fields that were set, by lower-case name. */
const FIELDS = Symbol("fields");
/** The method that settles the head, which a subclass calls from its `_implicitHeader`. */
const FIX_HEAD = Symbol("fixHead");

/** @typedef {import("./fields").Field} Field */

class OutgoingMessage extends Stream {
  writable = true;
  destroyed = false;
  closed = false;
  finished = false;
  headersSent = false;
  chunkedEncoding = false;
  writableNeedDrain = false;
  /** @type {Error | null} */
  errored = null;
  /** @type {any} */
  socket = null;
  /** @type {Map<string, Field>} */
  [FIELDS] = new Map();
  [OUTBOX] = new Outbox(() => this.#drain());
  /** @type {Uint8Array | undefined} A head that is settled, and waits for the first write. */
  #head;
  #hasBody = true;
  /** @type {number | undefined} Known if `end` brings the whole body. */
  #bodyLength;

  /** @type {(name: string, value: unknown) => this} */
  setHeader(name, value) {
    if (this.headersSent) throw headersSentError("set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[FIELDS].set(name.toLowerCase(), [name, value]);
    return this;
  }
  /** @param {Map<string, unknown>} headers */
  setHeaders(headers) {
    for (const [name, value] of headers) this.setHeader(name, value);
    return this;
  }
  /** @type {(name: string, value: unknown) => this} */
  appendHeader(name, value) {
    if (this.headersSent) throw headersSentError("append");
    return this.setHeader(name, this.hasHeader(name) ? [this.getHeader(name), value].flat() : value);
  }
  /** @param {string} name */
  getHeader(name) {
    return this[FIELDS].get(keyOf(name))?.[1];
  }
  /** @param {string} name */
  hasHeader(name) {
    return this[FIELDS].has(keyOf(name));
  }
  /** @param {string} name */
  removeHeader(name) {
    if (this.headersSent) throw headersSentError("remove");
    this[FIELDS].delete(keyOf(name));
  }
  getHeaders() {
    return Object.assign(Object.create(null), Object.fromEntries(Array.from(this[FIELDS], ([key, field]) => [key, field[1]])));
  }
  getHeaderNames() {
    return [...this[FIELDS].keys()];
  }
  getRawHeaderNames() {
    return Array.from(this[FIELDS].values(), ([name]) => name);
  }

  /** @type {(startLine: string, fields: Field[], body: { isAllowed: boolean, isFramed: boolean }) => void} */
  [FIX_HEAD](startLine, fields, { isAllowed, isFramed }) {
    if (isFramed && (valueIn(fields, "content-length") ?? valueIn(fields, "transfer-encoding")) === undefined) {
      fields.push(this.#bodyLength === undefined ? ["Transfer-Encoding", "chunked"] : ["Content-Length", this.#bodyLength]);
    }
    this.#hasBody = isAllowed;
    this.chunkedEncoding = isAllowed && /chunked/i.test(valueIn(fields, "transfer-encoding") ?? "");
    this.#head = encodeHead(startLine, fields);
    this.headersSent = true;
  }

  flushHeaders() {
    this.#add(new Uint8Array(0));
    this[OUTBOX].flush();
  }

  /** @type {(chunk: unknown, encoding?: any, callback?: Function) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const bytes = bytesOf(chunk, encoding);
    if (this.finished || this.destroyed) return this.#refuseWrite(callback);
    this.#add(bytes);
    if (callback) this[OUTBOX].whenSent(callback);
    this[OUTBOX].flushSoon();
    const hasRoom = this.writableLength < HIGH_WATER_MARK;
    this.writableNeedDrain ||= !hasRoom;
    return hasRoom;
  }

  /** @type {(chunk?: any, encoding?: any, callback?: Function) => this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === "function") [chunk, callback] = [undefined, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    if (this.finished) {
      if (chunk) this.#refuseWrite(callback);
      else if (callback && !this.writableFinished) this.on("finish", callback);
      else callback?.(codedError(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"));
      return this;
    }
    const bytes = bytesOf(chunk || "", encoding);
    this.#bodyLength = bytes.length;
    this.#add(bytes);
    if (this.chunkedEncoding) this[OUTBOX].add(LAST_CHUNK);
    if (callback) this.once("finish", callback);
    this.finished = true;
    this[OUTBOX].whenSent(() => this.emit("finish"));
    this[OUTBOX].corkCount = 0;
    this[OUTBOX].flush();
    this.emit("prefinish");
    return this;
  }

  /** @param {Uint8Array} bytes */
  #add(bytes) {
    const outbox = this[OUTBOX];
    if (!this.headersSent) this._implicitHeader();
    if (this.#head) outbox.add(this.#head);
    this.#head = undefined;
    if (!this.#hasBody || bytes.length === 0) return;
    outbox.opening ??= bytes.slice(0, SHOWN_BYTES);
    if (this.chunkedEncoding) outbox.add(host.encode(`${bytes.length.toString(16)}\r\n`, "utf8"));
    outbox.add(bytes);
    if (this.chunkedEncoding) outbox.add(LINE_END);
  }

  /** @param {Function | undefined} callback */
  #refuseWrite(callback) {
    const error = this.finished
      ? codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end")
      : codedError(Error, "ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed");
    const emitError = () => {
      callback?.(error);
      this.emit("error", error);
    };
    if (!this.destroyed) host.nextTick(emitError, []);
    else if (callback) host.nextTick(callback, [error]);
    return false;
  }

  #drain() {
    if (!this.writableNeedDrain || this.finished) return;
    this.writableNeedDrain = false;
    this.emit("drain");
  }

  cork() {
    this[OUTBOX].corkCount++;
  }
  uncork() {
    this[OUTBOX].corkCount = Math.max(this[OUTBOX].corkCount - 1, 0);
    this[OUTBOX].flush();
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this.socket?.destroy(error);
    return this;
  }

  get connection() {
    return this.socket;
  }
  get writableEnded() {
    return this.finished;
  }
  get writableFinished() {
    return this.finished && this.writableLength === 0;
  }
  get writableLength() {
    return this[OUTBOX].length;
  }
  get writableCorked() {
    return this[OUTBOX].corkCount;
  }
  get writableHighWaterMark() {
    return HIGH_WATER_MARK;
  }
  get writableObjectMode() {
    return false;
  }
}

refuseCalls(OutgoingMessage.prototype, "http.OutgoingMessage", "addTrailers");

/** @param {string} name */
function keyOf(name) {
  checkType(name, "name", "string");
  return name.toLowerCase();
}

/** @type {(chunk: unknown, encoding?: string) => Uint8Array} */
function bytesOf(chunk, encoding) {
  if (typeof chunk === "string") return encode(chunk, encoding);
  if (chunk instanceof Uint8Array) return new Uint8Array(chunk);
  if (chunk === null) throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  throw invalidType("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
}

/** @param {OutgoingMessage} message */
function emitClose(message) {
  if (message.closed) return;
  message.destroyed = message.closed = true;
  message.emit("close");
}

module.exports = { FIELDS, FIX_HEAD, OUTBOX, OutgoingMessage, emitClose };
