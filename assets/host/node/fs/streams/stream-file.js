// The file behind a stream: opened by path, or lent as a descriptor or a FileHandle.
const host = require("host");
const { CARD } = require("node/stream/side");
const { checkInteger, invalidType } = require("node/errors");
const { toPath } = require("node/fs/arguments");

const FILE = Symbol("file");
const USUAL_MODE = 0o666;

class StreamFile {
  /** Whether to wait for the disk before closing. */
  flushes = false;
  #stream;
  /** `node:fs`, or what stands for it. */
  #calls;
  #isBusy = false;
  /** A close that waits for a read or write. @type {((error: unknown) => void) | undefined} */
  #postponedClose;

  /**
   * Gives the stream its `fd`, and the fields that say how to open it.
   * @param {any} stream
   * @param {unknown} path
   * @param {any} options
   * @param {string} usualFlags
   */
  constructor(stream, path, options, usualFlags) {
    const { fd = null, flags = usualFlags, mode = USUAL_MODE } = options;
    this.#stream = stream;
    this.#calls = options.fs ?? require("node/fs/callbacks");
    if (fd === null) {
      Object.assign(stream, { fd, path: path instanceof Uint8Array ? path : toPath(path), flags, mode });
    } else if (typeof fd === "number") {
      stream.fd = checkInteger(fd, "fd", 0, 2 ** 31 - 1);
    } else if (typeof fd.createReadStream === "function") {
      stream.fd = fd.fd;
      this.#calls = callsOn(fd, stream);
    } else {
      throw invalidType("options.fd", "of type number or an instance of FileHandle", fd);
    }
  }

  /** @param {(error?: unknown) => void} callback */
  open(callback) {
    const stream = this.#stream;
    if (stream.fd !== null) return callback();
    /** @type {(error: unknown, descriptor: number) => void} */
    const afterOpen = (error, descriptor) => {
      if (error) return callback(error);
      stream.fd = descriptor;
      callback();
      stream.emit("open", descriptor);
      stream.emit("ready");
    };
    this.#calls.open(stream.path, stream.flags, stream.mode, afterOpen);
  }

  /** @type {(call: "read" | "write" | "writev", args: unknown[], done: (error: any, count: number) => void) => void} */
  transfer(call, args, done) {
    /** @type {typeof done} */
    const afterTransfer = (error, count) => {
      const postponedClose = this.#postponedClose;
      this.#isBusy = false;
      done(error, count);
      postponedClose?.(error ?? (call === "read" ? null : require("node/stream/errors").afterDestroy(call)));
    };
    // The name is what its card shows.
    Object.defineProperty(afterTransfer, "name", { value: call === "read" ? "afterRead" : "afterWrite" });
    this.#isBusy = true;
    this.#calls[call](this.#stream.fd, ...args, afterTransfer);
  }

  /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
  close(error, callback) {
    const stream = this.#stream;
    /** @param {unknown} earlierError */
    const closeNow = (earlierError) => {
      const afterClose = (/** @type {unknown} */ closeError) => callback(closeError || earlierError);
      this.#calls.close(stream.fd, afterClose);
      stream.fd = null;
    };
    const afterFlush = (/** @type {unknown} */ flushError) => closeNow(error || flushError);
    if (this.#isBusy) this.#postponedClose = (lateError) => this.close(error || lateError, callback);
    else if (stream.fd === null) callback(error);
    else if (this.flushes) this.#calls.fsync(stream.fd, afterFlush);
    else closeNow(error);
  }
}

/**
 * A FileHandle's methods in the shape of those of `node:fs`.
 * @param {any} handle
 * @param {any} stream
 */
function callsOn(handle, stream) {
  /** @param {string} method */
  const withCallback = (method) => (/** @type {any[]} */ ...args) => {
    const callback = args.pop();
    /** @param {any} result */
    const succeed = (result) => callback(null, result?.bytesRead ?? result?.bytesWritten);
    handle[method](...args.slice(1)).then(succeed, callback);
  };
  // The program's own `close` waits until the stream has written what it holds.
  const { close: closeNow } = handle;
  const closed = Promise.withResolvers();
  handle.close = () => {
    stream.close();
    return closed.promise;
  };
  /** @type {(descriptor: number, callback: Function) => void} */
  const close = (descriptor, callback) => {
    handle.close = closeNow;
    withCallback("close")(descriptor, (/** @type {unknown} */ error) => {
      const settleClose = () => closed.resolve(undefined);
      callback(error);
      host.nextTick(settleClose, []);
    });
  };
  const [read, write, writev, fsync] = ["read", "write", "writev", "sync"].map(withCallback);
  return { close, fsync, read, write, writev };
}

/** The members that both kinds of file stream have. @type {ThisType<any> & object} */
const fileMembers = {
  /** @param {Function} callback */
  _construct(callback) {
    this[FILE].open(callback);
  },
  /** @type {(error: unknown, callback: Function) => void} */
  _destroy(error, callback) {
    this[FILE].close(error, callback);
  },
  /** @param {"readable" | "writable"} side */
  [CARD](side) {
    return { api: side === "readable" ? "fs.ReadStream" : "fs.WriteStream", detail: `${this.path ?? `fd ${this.fd}`}` };
  },
  get autoClose() {
    return (this._readableState ?? this._writableState).life.autoDestroy;
  },
  set autoClose(value) {
    (this._readableState ?? this._writableState).life.autoDestroy = value;
  },
  get pending() {
    return this.fd === null;
  },
};

module.exports = { FILE, StreamFile, fileMembers };
