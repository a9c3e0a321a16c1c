// https://nodejs.org/api/fs.html#class-filehandle
const host = require("host");
const EventEmitter = require("node/events");
const { promised } = require("node/fs/promised");
const { refuseCalls } = require("node/members");

const CLOSED = -1;

/** The operation behind each method, and the names of its two results if it has two. */
const METHODS = {
  appendFile: ["appendFile"],
  chmod: ["fchmod"],
  datasync: ["fdatasync"],
  read: ["read", "bytesRead", "buffer"],
  readFile: ["readFile"],
  readv: ["readv", "bytesRead", "buffers"],
  stat: ["fstat"],
  sync: ["fsync"],
  truncate: ["ftruncate"],
  utimes: ["futimes"],
  write: ["write", "bytesWritten", "buffer"],
  writeFile: ["writeFile"],
  writev: ["writev", "bytesWritten", "buffers"],
};

class FileHandle extends EventEmitter {
  #descriptor;
  #unfinished = 0;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {(() => void) | undefined} */
  #closeWhenIdle;

  static {
    for (const [method, names] of Object.entries(METHODS)) {
      Object.assign(this.prototype, {
        /** @type {(this: FileHandle, ...args: unknown[]) => Promise<unknown>} */
        [method](...args) {
          return this.#perform(method, names, args);
        },
      });
    }
  }

  /** @param {number} descriptor */
  constructor(descriptor) {
    super();
    this.#descriptor = descriptor;
    host.show(this, { fd: descriptor });
  }

  get fd() {
    return this.#descriptor;
  }

  /** @type {(method: string, names: string[], args: unknown[]) => Promise<unknown>} */
  async #perform(method, [name, countName, bufferName], args) {
    if (this.#descriptor === CLOSED) {
      throw Object.assign(new Error("file closed"), { code: "EBADF", syscall: name === "appendFile" ? "writeFile" : name });
    }
    /** @type {(result: unknown, buffer: unknown) => unknown} */
    const present = (result, buffer) => (countName ? { __proto__: null, [countName]: result, [bufferName]: buffer } : result);
    this.#unfinished++;
    try {
      return await promised(`filehandle.${method}`, name, [this.#descriptor, ...args], present);
    } finally {
      if (--this.#unfinished === 0) this.#closeWhenIdle?.();
    }
  }

  /** Waits for the operations that have begun. It is bound, as Node's is. */
  close = () => {
    if (this.#descriptor === CLOSED) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve, reject) => {
      this.#closeWhenIdle = () => {
        promised("filehandle.close", "close", [this.#descriptor]).then(resolve, reject);
        this.#descriptor = CLOSED;
        host.show(this, { fd: CLOSED });
      };
      if (this.#unfinished === 0) this.#closeWhenIdle();
    });
    this.emit("close");
    return this.#closing;
  };

  /** @param {object} [options] */
  createReadStream(options) {
    return host.builtin("fs").createReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return host.builtin("fs").createWriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return host.builtin("readline").createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  /** @param {number | null} depth */
  [Symbol.for("nodejs.util.inspect.custom")](depth) {
    const isOpen = this.#descriptor !== CLOSED;
    const fields = {
      ...this,
      [Symbol("kHandle")]: new (class FileHandle {})(),
      [Symbol("kFd")]: this.#descriptor,
      [Symbol("kRefs")]: this.#unfinished + (this.#closing ? 0 : 1),
      [Symbol("kClosePromise")]: isOpen ? (this.#closing ?? null) : undefined,
    };
    return require("web/idl").show("FileHandle", fields, depth);
  }
}

refuseCalls(FileHandle.prototype, "FileHandle", "chown readableWebStream");

module.exports = { FileHandle };
