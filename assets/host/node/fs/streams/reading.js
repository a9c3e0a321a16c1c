// `fs.createReadStream`: https://nodejs.org/api/fs.html#class-fsreadstream
const host = require("host");
const EventEmitter = require("node/events");
const folder = require("node/fs/folder");
const { Buffer } = require("node/buffer");
const { OpenFile, readOptions } = require("node/fs/streams/open-file");
const { refuseCalls, refuseReads } = require("node/members");

const API = "fs.createReadStream";

const piping = () => require("node/fs/streams/piping");
const waiting = () => require("node/fs/streams/waiting");

class ReadStream extends EventEmitter {
  #file;
  #bytes;
  #start;
  #end;
  #highWaterMark;
  #decoder;
  /** Chunks that were read from the file but not yet by the program. */
  #chunks = [];
  /** Null until the program chooses. */
  #isFlowing = null;
  #isFetching = false;
  #hasFetchedAll = false;
  #hasEnded = false;
  /** Whether the program has run dry, and so should hear of the next chunk. */
  #isStarved = false;
  #isReadableQueued = false;
  #isResumeQueued = false;

  /**
   * @param {string | URL | Uint8Array} path
   * @param {string | object} [options]
   */
  constructor(path, options) {
    super();
    const { encoding, highWaterMark, start = 0, end = Infinity } = readOptions(API, options, ["r", "r+"]);
    this.#file = new OpenFile(this, API, path);
    [this.#start, this.#end, this.#highWaterMark] = [start, end, highWaterMark];
    this.bytesRead = 0;
    if (encoding) this.setEncoding(encoding);
    const attempt = { syscall: "open", path: this.#file.path };
    this.#file.open(
      () => (this.#bytes = folder.get(attempt.path, attempt).bytes),
      () => this.#isStarved && this.#fetchSoon(),
    );
  }

  on(type, listener) {
    const wasPulled = this.#isPulled;
    super.on(type, listener);
    if (type === "data" && this.#isFlowing !== false) this.resume();
    if (type === "readable" && !wasPulled && !this.#hasEnded) this.#startPulling();
    return this;
  }
  removeListener(type, listener) {
    super.removeListener(type, listener);
    if (type === "readable") host.nextTick(() => this.#stopPulling(), []);
    return this;
  }

  /** @type {(size?: number) => Buffer | string | null} */
  read(size) {
    if (size > this.#highWaterMark) this.#highWaterMark = 2 ** Math.ceil(Math.log2(size));
    if (size !== 0) this.#isReadableQueued = false;
    const length = this.#lengthToGive(size);
    const isPastEnd = this.#hasFetchedAll && length === 0;
    if (this.#isStarved || this.readableLength - length < this.#highWaterMark) this.#fetch();
    const chunk = length > 0 ? this.#take(length) : null;
    if (chunk === null && this.readableLength <= this.#highWaterMark) this.#isStarved = true;
    if (this.#chunks.length === 0) {
      if (!this.#hasFetchedAll) this.#isStarved = true;
      else if (isPastEnd || length !== size) host.nextTick(() => this.#emitEnd(), []);
    }
    if (chunk !== null && !this.#file.isClosed) this.emit("data", chunk);
    return chunk;
  }

  pause() {
    if (this.#isFlowing === false || this.destroyed) return this;
    this.#isFlowing = false;
    this.emit("pause");
    return this;
  }
  resume() {
    if (this.#isFlowing || this.destroyed) return this;
    this.#isFlowing = !this.#isPulled;
    if (this.#isResumeQueued) return this;
    this.#isResumeQueued = true;
    host.nextTick(() => this.#emitResume(), []);
    return this;
  }
  isPaused() {
    return this.#isFlowing === false;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.#decoder = new (require("node/chunk-decoder").StringDecoder)(encoding);
    const text = this.#chunks.map((chunk) => (typeof chunk === "string" ? chunk : this.#decoder.write(chunk))).join("");
    this.#chunks = text ? [text] : [];
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    this.#file.destroy(error);
    return this;
  }
  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    if (typeof callback === "function") waiting().whenOver(this, callback);
    this.destroy();
  }

  pipe(destination, options) {
    return piping().pipe(this, destination, options);
  }
  unpipe(destination) {
    piping().unpipe(this, destination);
    return this;
  }
  [Symbol.asyncIterator]() {
    return waiting().chunksOf(this);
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
  get readable() {
    return !this.destroyed && !this.#hasEnded;
  }
  get readableEncoding() {
    return this.#decoder?.encoding ?? null;
  }
  get readableEnded() {
    return this.#hasEnded;
  }
  get readableFlowing() {
    return this.#isFlowing;
  }
  get readableHighWaterMark() {
    return this.#highWaterMark;
  }
  get readableLength() {
    return this.#chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  }

  /** Whether the program calls `read` itself, which keeps the stream from flowing. */
  get #isPulled() {
    return this.listenerCount("readable") > 0;
  }

  #startPulling() {
    [this.#isFlowing, this.#isStarved, this.#isReadableQueued] = [false, true, false];
    if (this.#chunks.length > 0) this.#queueReadable();
    else if (!this.#isFetching) host.nextTick(() => this.read(0), []);
  }

  #stopPulling() {
    if (this.listenerCount("data") > 0) this.resume();
    else if (!this.#isPulled) this.#isFlowing = null;
  }

  #lengthToGive(size) {
    const available = this.readableLength;
    if (size === undefined || size === null) return this.#isFlowing ? (this.#chunks[0]?.length ?? 0) : available;
    return size <= available || this.#hasFetchedAll ? Math.min(size, available) : 0;
  }

  #take(length) {
    if (length === this.#chunks[0].length) return this.#chunks.shift();
    const all = this.#decoder ? this.#chunks.join("") : Buffer.concat(this.#chunks);
    // What is left keeps its own boundaries, for when the stream flows.
    let unskipped = length;
    while (unskipped >= this.#chunks[0]?.length) unskipped -= this.#chunks.shift().length;
    if (unskipped > 0) this.#chunks[0] = this.#chunks[0].slice(unskipped);
    return all.slice(0, length);
  }

  /** Reads ahead in a tick, unless the buffer is full by then. */
  #fetchSoon() {
    if (!this.#isFetching) host.nextTick(() => this.readableLength < this.#highWaterMark && this.read(0), []);
  }

  #fetch() {
    if (this.#isFetching || this.#hasFetchedAll || this.destroyed || !this.#file.isUsable) return;
    const from = this.#start + this.bytesRead;
    const to = Math.min(from + this.#highWaterMark, this.#end + 1);
    if (to <= from) {
      this.#receiveEnd();
      this.#queueReadable();
      return;
    }
    this.#isFetching = true;
    const perform = () => {
      if (!this.#bytes) throw folder.failure("EISDIR", { syscall: "read" });
      // A file that is removed while open can still be read.
      this.#bytes = folder.find(this.#file.path)?.bytes ?? this.#bytes;
      return Buffer.from(this.#bytes.subarray(from, to));
    };
    this.#file.transfer("read", perform, (error, bytes) => {
      if (error || this.destroyed) return this.destroy(error);
      this.#isFetching = false;
      if (bytes.length > 0) return this.#receive(bytes);
      this.#receiveEnd();
      [this.#isStarved, this.#isReadableQueued] = [false, true];
      return this.#emitReadable();
    });
  }

  #receive(bytes) {
    this.bytesRead += bytes.length;
    const chunk = this.#decoder?.write(bytes) ?? bytes;
    if (chunk.length > 0 && this.#isFlowing && this.#chunks.length === 0 && this.listenerCount("data") > 0) {
      this.emit("data", chunk);
    } else if (chunk.length > 0) {
      this.#chunks.push(chunk);
      if (this.#isStarved) this.#queueReadable();
    }
    this.#fetchSoon();
  }

  #receiveEnd() {
    const rest = this.#decoder?.end();
    if (rest) this.#chunks.push(rest);
    this.#hasFetchedAll = true;
  }

  #queueReadable() {
    this.#isStarved = false;
    if (!this.#isReadableQueued) host.nextTick(() => this.#emitReadable(), []);
    this.#isReadableQueued = true;
  }

  #emitReadable() {
    if (!this.destroyed && (this.#chunks.length > 0 || this.#hasFetchedAll)) {
      this.emit("readable");
      this.#isReadableQueued = false;
    }
    this.#isStarved ||= !this.#isFlowing && !this.#hasFetchedAll && this.readableLength <= this.#highWaterMark;
    this.#flow();
  }

  #emitResume() {
    if (!this.#isFetching) this.read(0);
    this.#isResumeQueued = false;
    this.emit("resume");
    this.#flow();
  }

  #flow() {
    while (this.#isFlowing && this.read() !== null);
  }

  #emitEnd() {
    if (this.#hasEnded || this.errored || this.closed) return;
    this.#hasEnded = true;
    this.emit("end");
    this.destroy();
  }
}
ReadStream.prototype.addListener = ReadStream.prototype.on;
ReadStream.prototype.off = ReadStream.prototype.removeListener;

refuseCalls(
  ReadStream.prototype,
  "fs.ReadStream.prototype",
  "compose drop every filter find flatMap forEach iterator map push reduce some take toArray unshift wrap",
);
refuseReads(ReadStream.prototype, "fs.ReadStream.prototype", "_readableState readableAborted readableDidRead");

exports.ReadStream = ReadStream;
