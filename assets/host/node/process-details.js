// The output streams and the high-resolution clock of `process`.
const host = require("host");
const EventEmitter = require("node/events");
const { refuseCalls } = require("node/members");

const NS_PER_SECOND = 1e9;

/** Writes at once, as Node.js does to a file or a pipe. */
class WriteStream extends EventEmitter {
  #name;
  /** Made for the first bytes, since two chunks may share a character. */
  #decoder;

  /**
   * @param {"stdout" | "stderr"} name
   * @param {number} fd
   */
  constructor(name, fd) {
    super();
    this.#name = name;
    this.fd = fd;
    this.writable = true;
    refuseCalls(this, `process.${name}`, "clearLine clearScreenDown cork cursorTo destroy end moveCursor pipe uncork");
  }

  /** @type {(chunk: string | Uint8Array, encoding?: string | Function, callback?: Function) => boolean} */
  write(chunk, encoding, callback = encoding) {
    if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
      const { BYTES_OR_TEXT, codedError, invalidType } = require("node/errors");
      if (chunk === null) throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
      throw invalidType("chunk", BYTES_OR_TEXT, chunk);
    }
    const isEncoded = typeof chunk === "string" && typeof encoding === "string";
    const content = isEncoded ? require("node/encodings").encode(chunk, encoding) : chunk;
    host.write(this.#name, this.#toText(content));
    if (typeof callback === "function") host.nextTick(callback, [null]);
    return true;
  }

  #toText(content) {
    if (typeof content === "string") return (this.#decoder?.end() ?? "") + content;
    return (this.#decoder ??= new (require("node/chunk-decoder").StringDecoder)()).write(content);
  }
}

/**
 * @param {[number, number]} [since] An earlier result.
 * @returns {[number, number]} Seconds and nanoseconds.
 */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw require("node/errors").invalidType("time", "an instance of Array", since);
  const elapsedNs = nowNs() - since[0] * NS_PER_SECOND - since[1];
  const seconds = Math.floor(elapsedNs / NS_PER_SECOND);
  return [seconds, elapsedNs - seconds * NS_PER_SECOND];
}

hrtime.bigint = () => BigInt(nowNs());

function nowNs() {
  return Math.round(host.now() * 1e6);
}

module.exports = { WriteStream, hrtime };
