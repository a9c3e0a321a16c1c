// `process.stdout` and `process.stderr`. They write at once, as Node.js does to a file.
// Most programs only call `write`, so `node:stream` loads when something first treats one as a stream.
const host = require("host");
const EventEmitter = require("node/events");
const { refuseCalls } = require("node/members");

const STREAM_MEMBERS = `closed destroy destroyed end errored pipe setDefaultEncoding writableAborted writableBuffer writableCorked
  writableEnded writableFinished writableHighWaterMark writableLength writableNeedDrain writableObjectMode`;

const writable = () => require("node/stream/writable").Writable.prototype;

class WriteStream extends EventEmitter {
  _isStdio = true;
  #name;
  /** Made for the first bytes, since two chunks may share a character. @type {any} */
  #decoder;
  /** @type {any} */
  #state;

  /**
   * @param {"stdout" | "stderr"} name
   * @param {number} fd
   */
  constructor(name, fd) {
    super();
    this.#name = name;
    this.fd = fd;
  }

  /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    const isPlain = !this.#state && typeof chunk === "string" && encoding === undefined && callback === undefined;
    if (!isPlain) return writable().write.call(this, chunk, encoding, callback);
    this.#print(chunk);
    return true;
  }

  get writable() {
    return !this.#state || Reflect.get(writable(), "writable", this);
  }

  get _writableState() {
    if (this.#state) return this.#state;
    const life = new (require("node/stream/lifecycle").Lifecycle)(this);
    this.#state = life.writing = new (require("node/stream/writable-state").WritableState)(life, undefined, false);
    // Its buffer is always empty, and it is never done.
    this.#state.removeCard();
    return this.#state;
  }

  /** @type {(chunk: Uint8Array, encoding: string, callback: Function) => void} */
  _write(chunk, _encoding, callback) {
    host.write(this.#name, (this.#decoder ??= new (require("node/chunk-decoder").StringDecoder)()).write(chunk));
    callback();
  }

  /** @type {(error: unknown, callback: Function) => void} It cannot be closed, so it starts afresh. */
  _destroy(error, callback) {
    callback(error);
    this.#state = undefined;
  }

  /** @param {string} text */
  #print(text) {
    host.write(this.#name, this.#decoder ? this.#decoder.end() + text : text);
  }
}

for (const name of STREAM_MEMBERS.split(/\s+/)) {
  Object.defineProperty(WriteStream.prototype, name, {
    get() {
      return Reflect.get(writable(), name, this);
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  });
}
// A pipe lacks these, but programs are written for a terminal.
for (const name of ["clearLine", "clearScreenDown", "cursorTo", "moveCursor"]) {
  WriteStream.prototype[name] = function (/** @type {unknown[]} */ ...args) {
    return require("node/readline-cursor")[name](this, ...args);
  };
}
// `console.log` would overtake what they hold back.
refuseCalls(WriteStream.prototype, "process.stdout", "cork uncork");

module.exports = { WriteStream };
