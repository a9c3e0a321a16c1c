// `fs.createWriteStream`: https://nodejs.org/api/fs.html#class-fswritestream
const host = require("host");
const EventEmitter = require("node/events");
const folder = require("node/fs/folder");
const { Buffer } = require("node/buffer");
const { BYTES_OR_TEXT, codedError, invalidType } = require("node/errors");
const { OpenFile, readOptions } = require("node/fs/streams/open-file");
const { refuseCalls, refuseReads } = require("node/members");

const API = "fs.createWriteStream";
const FLAGS = ["w", "w+", "wx", "wx+", "a", "a+", "ax", "ax+", "r+"];

const afterDestroy = (method) =>
  codedError(Error, "ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`);

class WriteStream extends EventEmitter {
  #file;
  #flags;
  #start;
  #encoding;
  #highWaterMark;
  /** @type {{ bytes: Uint8Array, callback?: Function }[]} They go out together, once the file is free. */
  #queued = [];
  #endCallbacks = [];
  #unwrittenLength = 0;
  #isWriting = false;
  #owesDrain = false;
  #isEnding = false;
  #hasFinished = false;

  /**
   * @param {string | URL | Uint8Array} path
   * @param {string | object} [options]
   */
  constructor(path, options) {
    super();
    const { flags, encoding, highWaterMark, start = 0 } = readOptions(API, options, FLAGS);
    this.#file = new OpenFile(this, API, path);
    [this.#flags, this.#start, this.#encoding, this.#highWaterMark] = [flags, start, encoding, highWaterMark];
    this.bytesWritten = 0;
    this.#file.open(
      () => prepareFile(this.#file.path, flags),
      () => {
        this.#flush();
        this.#finishIfDone();
      },
    );
  }

  /** @type {(chunk: string | Uint8Array, encoding?: string | Function, callback?: Function) => boolean} */
  write(chunk, encoding, callback = encoding) {
    const bytes = toBytes(chunk, typeof encoding === "string" ? encoding : this.#encoding);
    const request = { bytes, callback: typeof callback === "function" ? callback : undefined };
    const refusal = this.#refusal();
    if (refusal) {
      if (request.callback) host.nextTick(callback, [refusal]);
      this.destroy(refusal);
      return false;
    }
    this.#queued.push(request);
    this.#unwrittenLength += bytes.length;
    this.#flush();
    const hasRoom = this.#unwrittenLength < this.#highWaterMark;
    this.#owesDrain ||= !hasRoom;
    return hasRoom;
  }

  /** Takes a last chunk, its encoding and a callback, each of which may be left out. */
  end(...args) {
    const callback = args.find((argument) => typeof argument === "function");
    const [chunk, encoding] = args.filter((argument) => typeof argument !== "function");
    const hasChunk = chunk !== undefined && chunk !== null;
    let refusal = hasChunk ? this.#refusal() : undefined;
    if (hasChunk) this.write(chunk, encoding);
    if (this.#hasFinished)
      refusal ??= codedError(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
    if (this.destroyed && (this.errored || this.#isEnding)) refusal ??= afterDestroy("end");
    if (callback && refusal) host.nextTick(callback, [refusal]);
    else if (callback) this.#endCallbacks.push(callback);
    if (refusal || this.#isEnding) return this;
    this.#isEnding = true;
    this.#finishSoonIfDone();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    const hasWaiters = this.#queued.length > 0 || this.#endCallbacks.length > 0;
    if (!this.destroyed && hasWaiters) host.nextTick(() => this.#failWaiters(), []);
    this.#file.destroy(error);
    return this;
  }
  /** @param {() => void} [callback] */
  close(callback) {
    if (callback && this.closed) host.nextTick(callback, []);
    else if (callback) this.on("close", callback);
    this.end();
  }

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this.#encoding = encoding;
    return this;
  }

  get closed() {
    return this.#file.isClosed;
  }
  get destroyed() {
    return this.#file.isDestroyed;
  }
  get errored() {
    return this.#file.error;
  }
  get pending() {
    return this.fd === null;
  }
  get writable() {
    return !this.destroyed && !this.#isEnding;
  }
  get writableEnded() {
    return this.#isEnding;
  }
  get writableFinished() {
    return this.#hasFinished;
  }
  get writableHighWaterMark() {
    return this.#highWaterMark;
  }
  get writableLength() {
    return this.#unwrittenLength;
  }
  get writableNeedDrain() {
    return this.writable && this.#owesDrain;
  }

  /** @returns {Error | undefined} Why nothing more can be written. */
  #refusal() {
    if (this.#isEnding) return codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
    return this.destroyed ? afterDestroy("write") : undefined;
  }

  #flush() {
    if (this.#isWriting || this.#queued.length === 0 || this.destroyed || !this.#file.isUsable) return;
    const requests = this.#queued.splice(0);
    const bytes = Buffer.concat(requests.map((request) => request.bytes));
    const position = this.#flags.startsWith("a") ? undefined : this.#start + this.bytesWritten;
    const perform = () => {
      writeAt(this.#file.path, bytes, position);
      if (this.destroyed) throw afterDestroy("write");
      this.bytesWritten += bytes.length;
    };
    this.#isWriting = true;
    this.#file.transfer("write", perform, (error) => {
      this.#isWriting = false;
      this.#unwrittenLength -= bytes.length;
      this.#flush();
      if (this.writableNeedDrain && this.#unwrittenLength === 0) {
        this.#owesDrain = false;
        this.emit("drain");
      }
      for (const { callback } of requests) callback?.(error);
      if (error) this.#file.error ??= error;
      if (this.destroyed) this.#failWaiters();
      this.#finishSoonIfDone();
    });
  }

  #failWaiters() {
    if (this.#isWriting) return;
    for (const { bytes, callback } of this.#queued.splice(0)) {
      this.#unwrittenLength -= bytes.length;
      callback?.(this.errored ?? afterDestroy("write"));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.errored ?? afterDestroy("end"));
  }

  get #isDone() {
    const isIdle = this.#file.isUsable && !this.#isWriting && this.#queued.length === 0;
    return this.#isEnding && isIdle && !this.destroyed && !this.#hasFinished;
  }

  #finishSoonIfDone() {
    if (this.#isDone) host.nextTick(() => this.#finishIfDone(), []);
  }

  #finishIfDone() {
    if (!this.#isDone) return;
    this.#hasFinished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(null);
    this.emit("finish");
    this.destroy();
  }
}

refuseCalls(WriteStream.prototype, "fs.WriteStream.prototype", "cork destroySoon pipe uncork");
refuseReads(WriteStream.prototype, "fs.WriteStream.prototype", "_writableState writableAborted writableCorked");

/** @type {(chunk: unknown, encoding?: string) => Uint8Array} */
function toBytes(chunk, encoding) {
  if (typeof chunk === "string") return Buffer.from(chunk, encoding);
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (chunk === null) throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  throw invalidType("chunk", BYTES_OR_TEXT, chunk);
}

/** Creates or empties the file, as the flags ask. */
function prepareFile(path, flags) {
  const attempt = { syscall: "open", path };
  const entry = flags === "r+" ? folder.get(path, attempt) : folder.find(path);
  if (entry && flags.includes("x")) throw folder.failure("EEXIST", attempt);
  if (!entry?.bytes || flags.startsWith("w")) folder.put(path, new Uint8Array(0), attempt);
}

/** @type {(path: string, added: Uint8Array, position?: number) => void} Without a position, it appends. */
function writeAt(path, added, position) {
  const kept = folder.find(path)?.bytes ?? host.unsupported(`${API} to a file that was moved or removed while open`);
  const offset = position ?? kept.length;
  const bytes = new Uint8Array(Math.max(kept.length, offset + added.length));
  bytes.set(kept);
  bytes.set(added, offset);
  folder.put(path, bytes, { syscall: "write" });
}

exports.WriteStream = WriteStream;
