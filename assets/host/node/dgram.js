// https://nodejs.org/api/dgram.html: UDP between the program's own sockets. No datagram is lost or overtaken.
const host = require("host");
const { Buffer } = require("node/buffer");
const { lookup } = require("node/dns/lookup");
const { BYTES_OR_TEXT, codedError, invalidType } = require("node/errors");
const EventEmitter = require("node/events");
const { refuseCalls } = require("node/members");
const { checkedPort } = require("node/net/errors");
const { addressOf, freePort, isThisMachine, socketAddress } = require("node/net/ports");

const MOST_BYTES = 65507;
const ERRNO = { EMSGSIZE: -90, EADDRINUSE: -98, EADDRNOTAVAIL: -99 };

/** @typedef {{ address: string, family: string, port: number }} Address */

/** By family and port. @type {Map<string, Socket>} */
const bound = new Map();

/** @type {(syscall: string, code: keyof typeof ERRNO, address: string, port: number) => Error} */
function failure(syscall, code, address, port) {
  return Object.assign(new Error(`${syscall} ${code} ${address}:${port}`), { errno: ERRNO[code], code, syscall, address, port });
}

/** @type {(part: any) => Uint8Array} */
function toBytes(part) {
  if (typeof part === "string") return Buffer.from(part);
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  throw invalidType("buffer", BYTES_OR_TEXT, part);
}

class Socket extends EventEmitter {
  #family;
  /** @type {Address | undefined} */
  #address;
  /** @type {Address | undefined} */
  #remote;
  /** What waits for the socket to be bound. @type {(() => void)[] | undefined} */
  #waiting;
  #isClosed = false;
  #isReferenced = true;
  /** @type {number | undefined} */
  #card;

  /**
   * @param {any} options
   * @param {Function} [onMessage]
   */
  constructor(options, onMessage) {
    super();
    this.type = options?.type ?? options;
    if (this.type !== "udp4" && this.type !== "udp6") {
      throw codedError(TypeError, "ERR_SOCKET_BAD_TYPE", "Bad socket type specified. Valid types are: udp4, udp6");
    }
    this.#family = this.type === "udp4" ? 4 : 6;
    if (onMessage) this.on("message", onMessage);
    options.signal?.addEventListener("abort", () => this.#isClosed || this.close(), { once: true });
  }

  /** @param {any[]} args */
  bind(...args) {
    this.#checkOpen();
    if (this.#address || this.#waiting) throw codedError(Error, "ERR_SOCKET_ALREADY_BOUND", "Socket is already bound");
    if (typeof args.at(-1) === "function") this.once("listening", args.pop());
    const { port, address: name } = Object(args[0]) === args[0] ? args[0] : { port: args[0], address: args[1] };
    const waiting = (this.#waiting = /** @type {(() => void)[]} */ ([]));
    /** @type {(error: Error | null, address: string) => void} */
    const bindPort = (error, address) => {
      this.#waiting = undefined;
      if (this.#isClosed) return;
      error ??= this.#take(address, Number(port) || freePort());
      if (error) return void this.emit("error", error);
      this.emit("listening");
      for (const work of waiting) work();
    };
    lookup(name || (this.#family === 4 ? "0.0.0.0" : "::"), this.#family, bindPort);
    return this;
  }

  /** @type {(address: string, port: number) => Error | null} */
  #take(address, port) {
    if (!isThisMachine(address)) return failure("bind", "EADDRNOTAVAIL", address, port);
    if (bound.has(`${this.type} ${port}`)) return failure("bind", "EADDRINUSE", address, port);
    bound.set(`${this.type} ${port}`, this);
    this.#address = socketAddress(address, port);
    this.#card = host.watch(this.#cardFor(`:${port}`));
    host.keepAlive(this.#card, this.#isReferenced);
    host.show(this, { port });
    return null;
  }

  /** @param {string} detail */
  #cardFor(detail) {
    return { api: this.type, detail, callback: this.listeners("message")[0] };
  }

  /** @type {(name: string | undefined, then: (error: Error | null, address: string) => void) => void} Binds first, if need be. */
  #findPeer(name, then) {
    if (name && !isThisMachine(name)) host.unsupported("a datagram to another machine");
    if (!this.#address && !this.#waiting) this.bind();
    const find = () => lookup(name || (this.#family === 4 ? "127.0.0.1" : "::1"), this.#family, then);
    if (this.#waiting) this.#waiting.push(find);
    else find();
  }

  /** @type {(message: unknown, ...args: any[]) => void} */
  send(message, ...args) {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    const [offset, length] = typeof args[1] === "number" ? args.splice(0, 2) : [0, Infinity];
    const bytes = Buffer.concat([message].flat().map(toBytes)).subarray(offset, offset + length);
    const remote = this.#remote;
    if (remote && args.length > 0) throw codedError(Error, "ERR_SOCKET_DGRAM_IS_CONNECTED", "Already connected");
    const port = remote?.port ?? checkedPort(args[0] ?? NaN, "Port");
    this.#checkOpen();
    /** @type {(error: Error | null, address: string) => void} */
    const sendDatagram = (error, address) => {
      if (this.#isClosed) return;
      if (bytes.length > MOST_BYTES) error = failure("send", "EMSGSIZE", args[1] ?? address, port);
      if (!error) this.#deliver(bytes, port);
      if (callback) host.nextTick(callback, error ? [error] : [null, bytes.length]);
    };
    if (remote) sendDatagram(null, remote.address);
    else this.#findPeer(args[1], sendDatagram);
  }

  /** @type {(bytes: Uint8Array, port: number) => void} */
  #deliver(bytes, port) {
    const receiver = bound.get(`${this.type} ${port}`);
    if (!receiver) return;
    const own = this.address();
    const sender = { ...own, address: addressOf(own.address), size: bytes.length };
    host.schedule(receiver.#cardFor(`${bytes.length} B`), "network", 0, () => {
      if (!receiver.#isClosed) receiver.emit("message", bytes, sender);
    });
  }

  /** @type {(port: unknown, ...args: any[]) => void} */
  connect(port, ...args) {
    const number = checkedPort(port, "Port");
    if (typeof args.at(-1) === "function") this.once("connect", args.pop());
    const emitConnect = () => this.emit("connect");
    this.#findPeer(args[0], (_error, address) => {
      this.#remote = socketAddress(address, number);
      host.nextTick(emitConnect, []);
    });
  }
  disconnect() {
    this.remoteAddress();
    this.#remote = undefined;
  }
  remoteAddress() {
    if (!this.#remote) throw codedError(Error, "ERR_SOCKET_DGRAM_NOT_CONNECTED", "Not connected");
    return { ...this.#remote };
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === "function") this.on("close", callback);
    if (this.#waiting?.length) {
      this.#waiting.push(() => this.close());
      return this;
    }
    this.#checkOpen();
    this.#isClosed = true;
    bound.delete(`${this.type} ${this.#address?.port}`);
    host.cancel(this.#card);
    const emitClose = () => this.emit("close");
    host.nextTick(emitClose, []);
    return this;
  }

  #checkOpen() {
    if (this.#isClosed) throw codedError(Error, "ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running");
  }

  address() {
    this.#checkOpen();
    if (this.#address) return { ...this.#address };
    throw Object.assign(new Error("getsockname EBADF"), { errno: -9, code: "EBADF", syscall: "getsockname" });
  }
  ref() {
    host.keepAlive(this.#card, (this.#isReferenced = true));
    return this;
  }
  unref() {
    host.keepAlive(this.#card, (this.#isReferenced = false));
    return this;
  }
}

refuseCalls(
  Socket.prototype,
  "dgram.Socket",
  `addMembership addSourceSpecificMembership dropMembership dropSourceSpecificMembership getRecvBufferSize getSendBufferSize
  getSendQueueCount getSendQueueSize setBroadcast setMulticastInterface setMulticastLoopback setMulticastTTL setRecvBufferSize
  setSendBufferSize setTTL`,
);

module.exports = {
  Socket,
  /** @param {ConstructorParameters<typeof Socket>} args */
  createSocket: (...args) => new Socket(...args),
};
