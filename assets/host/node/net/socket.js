// https://nodejs.org/api/net.html#class-netsocket
const host = require("host");
const { Buffer } = require("node/buffer");
const { checkType, codedError } = require("node/errors");
const { closeLater } = require("node/net/closing");
const { checkedPort, systemError } = require("node/net/errors");
const { ATTACH, ENDPOINT, RELEASE, SPEAK, defineAddressGetters, splitArguments } = require("node/net/internals");
const { Duplex } = require("node/stream/index");
const { CARD } = require("node/stream/side");

/** @typedef {import("./wire").Endpoint} Endpoint */
/** @typedef {(error?: Error | null) => void} Done */
/** @typedef {Omit<import("./wire").Reader, "onReset"> & { onClose: () => void }} Protocol */

class Socket extends Duplex {
  connecting = false;
  /** @type {any} */
  server = null;
  /** @type {Endpoint | undefined} */
  #endpoint;
  /** @type {Protocol | null} */
  #protocol = null;
  #label = "";
  #isReferenced = true;
  #hasPeerEnded = false;
  /** @type {number | undefined} */
  #standingCard;
  /** @type {number | undefined} */
  #idleTimer;

  /** @param {any} [options] */
  constructor(options = {}) {
    const { allowHalfOpen = false, highWaterMark, readableHighWaterMark, writableHighWaterMark, signal } = options;
    for (const name of ["fd", "onread"]) if (options[name] !== undefined) host.unsupported(`net.Socket({ ${name} })`);
    super({ allowHalfOpen, highWaterMark, readableHighWaterMark, writableHighWaterMark, signal, emitClose: false });
  }

  /** @param {any[]} args */
  connect(...args) {
    const [options, callback] = splitArguments("socket.connect", args);
    if (options.port === undefined) {
      throw codedError(TypeError, "ERR_MISSING_ARGS", 'The "options" or "port" or "path" argument must be specified');
    }
    if (this.destroyed) host.unsupported("socket.connect after socket.destroy");
    const port = checkedPort(options.port, "Port");
    if (callback) this.once("connect", callback);
    this.connecting = true;
    require("node/net/connecting").connect(this, options.host || "localhost", port, (/** @type {Endpoint} */ endpoint) => {
      this[ATTACH](endpoint);
      this.emit("connect");
      this.emit("ready");
    });
    return this;
  }

  get [ENDPOINT]() {
    return this.#endpoint;
  }

  /** @param {Endpoint} endpoint */
  [ATTACH](endpoint) {
    this.#endpoint = endpoint;
    this.connecting = false;
    this.#label = `:${endpoint.address.port} → :${endpoint.peer.address.port}`;
    endpoint.ambient = host.ambient();
    endpoint.onActivity = () => this.#restartIdleTimer();
    this.#restartIdleTimer();
    this.#updateHold();
    endpoint.readWith({
      announce: (event, bytes) =>
        this.#protocol?.announce?.(event, bytes) ?? { api: event, detail: this.#label, callback: this.listeners(event)[0] },
      onData: (bytes, arrivedAt_ms) => this.#receive(bytes, arrivedAt_ms),
      onEnd: () => this.#receiveEnd(),
      onReset: () => this.destroy(systemError("read", "ECONNRESET")),
    });
  }

  /** @param {Protocol | null} protocol */
  [SPEAK](protocol) {
    this.#protocol = protocol;
    this.#updateHold();
  }

  /** The socket's one card stands for both of its buffers. */
  [CARD]() {
    return null;
  }

  /** A protocol shows cards of its own, and they keep the process alive. */
  #updateHold() {
    this.#endpoint?.keepAlive(this.#isReferenced);
    if (this.#endpoint && !this.#protocol && !this.#hasPeerEnded && !this.destroyed) {
      this.#standingCard ??= host.watch({ api: "socket", detail: this.#label });
      host.keepAlive(this.#standingCard, this.#isReferenced);
    } else {
      host.cancel(this.#standingCard);
      this.#standingCard = undefined;
    }
  }

  /** @type {(bytes: Uint8Array, arrivedAt_ms: number) => void} */
  #receive(bytes, arrivedAt_ms) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const protocol = this.#protocol;
    if (protocol) {
      protocol.onData(bytes, arrivedAt_ms);
      if (this.#protocol) this.emit("data", chunk);
    } else if (!this.push(chunk)) this.#endpoint?.pause();
  }

  #receiveEnd() {
    this.#hasPeerEnded = true;
    this.#updateHold();
    if (this.#protocol) {
      this.#protocol.onEnd();
      this.emit("end");
    } else {
      this.push(null);
      this.read(0);
    }
  }

  _read() {
    this.#endpoint?.resume();
  }

  /** @param {any[]} args */
  write(...args) {
    if (!this.readableEnded || !this.writableEnded || this.allowHalfOpen) return super.write(...args);
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    if (typeof args.at(-1) === "function") host.nextTick(args.at(-1), [error]);
    this.destroy(error);
    return false;
  }

  /** @type {(chunk: Uint8Array, encoding: string, done: Done) => void} */
  _write(chunk, encoding, done) {
    this._writev([{ chunk }], done);
  }

  /** @type {(writes: { chunk: Uint8Array }[], done: Done) => void} */
  _writev(writes, done) {
    const endpoint = this.#endpoint;
    if (this.connecting) return void this.once("connect", () => this._writev(writes, done));
    if (!endpoint) return done(codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
    if (!endpoint.send(Buffer.concat(writes.map(({ chunk }) => chunk)))) done(systemError("write", "EPIPE"));
    else if (endpoint.hasRoom) done();
    else endpoint.whenRoom(done);
  }

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) return void this.once("connect", () => this._final(done));
    this.#endpoint?.shutDown();
    // libuv answers after the present callback's ticks and microtasks, but before the check phase.
    host.microtask({ api: "socket.end", detail: this.#label }, () => done());
  }

  /** @type {(error: Error | null, done: Done) => void} */
  _destroy(error, done) {
    this.connecting = false;
    host.cancel(this.#idleTimer);
    this.#updateHold();
    this.#endpoint?.close();
    const ambient = host.ambient();
    closeLater({ api: "close", detail: this.#label, callback: this.listeners("close")[0] }, () => {
      host.setAmbient(ambient);
      this.#protocol?.onClose();
      this.emit("close", Boolean(error));
    });
    done(error);
    this.server?.[RELEASE]();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", this.destroy);
  }
  resetAndDestroy() {
    this.#endpoint?.close(true);
    return this.destroy();
  }

  /** @type {(timeout_ms: number, callback?: Function) => this} */
  setTimeout(timeout_ms, callback) {
    checkType(timeout_ms, "msecs", "number");
    this.timeout = timeout_ms;
    host.cancel(this.#idleTimer);
    this.#restartIdleTimer();
    if (callback && timeout_ms === 0) this.removeListener("timeout", callback);
    else if (callback) this.once("timeout", callback);
    return this;
  }

  #restartIdleTimer() {
    if (!this.timeout || this.destroyed) return;
    host.cancel(this.#idleTimer);
    const emitTimeout = () => this.emit("timeout");
    this.#idleTimer = host.setTimer("socket.setTimeout", emitTimeout, Math.max(Math.trunc(this.timeout), 1), [], undefined);
    host.keepAlive(this.#idleTimer, false);
  }

  ref() {
    this.#isReferenced = true;
    this.#updateHold();
    return this;
  }
  unref() {
    this.#isReferenced = false;
    this.#updateHold();
    return this;
  }
  setNoDelay() {
    return this;
  }
  setKeepAlive() {
    return this;
  }

  address() {
    return this.pending ? {} : { ...this.#endpoint?.address };
  }
  get pending() {
    return !this.#endpoint || this.destroyed;
  }
  get readyState() {
    if (this.connecting) return "opening";
    if (this.readable) return this.writable ? "open" : "readOnly";
    return this.writable ? "writeOnly" : "closed";
  }
  get bufferSize() {
    return this.writableLength;
  }
  get bytesRead() {
    return this.#endpoint?.bytesRead ?? 0;
  }
  get bytesWritten() {
    return this.#endpoint?.bytesWritten ?? this.writableLength;
  }
}

defineAddressGetters(Socket.prototype);

module.exports = { Socket };
