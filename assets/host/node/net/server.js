// https://nodejs.org/api/net.html#class-netserver
const host = require("host");
const { codedError } = require("node/errors");
const EventEmitter = require("node/events");
const { isIP } = require("node/net/addresses");
const { Backlog } = require("node/net/backlog");
const { checkedPort, listenError } = require("node/net/errors");
const { ATTACH, CARD_FOR, OPENED, RELEASE, WELCOME, splitArguments } = require("node/net/internals");
const ports = require("node/net/ports");

class Server extends EventEmitter {
  /** @type {import("./ports").Listener | undefined} */
  #listener;
  #options;
  #connectionCount = 0;
  #isReferenced = true;
  /** Grows with each `listen` and `close`, so that a lookup that was overtaken does nothing. */
  #attempt = 0;
  /** @type {number | undefined} */
  #standingCard;

  /**
   * @param {any} [options]
   * @param {Function} [onConnection]
   */
  constructor(options, onConnection) {
    super();
    if (typeof options === "function") [options, onConnection] = [{}, options];
    this.#options = options ?? {};
    if (this.#options.blockList) host.unsupported("net.createServer({ blockList })");
    if (onConnection) this.on("connection", onConnection);
    ports.noteServer();
    host.show(this, { listening: false });
  }

  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = splitArguments("server.listen", args);
    if (this.#listener) {
      throw codedError(Error, "ERR_SERVER_ALREADY_LISTEN", "Listen method has been called more than once without closing.");
    }
    const port = checkedPort(options.port ?? 0, "options.port");
    if (callback) this.once("listening", callback);
    options.signal?.addEventListener("abort", () => this.close(), { once: true });
    const attempt = ++this.#attempt;
    /** @param {string} address */
    const bindPort = (address) => attempt === this.#attempt && this.#bind(address, port);
    if (!options.host) bindPort("::");
    else if (isIP(options.host)) host.nextTick(bindPort, [options.host]);
    else {
      /** @type {(error: Error | null, found: { address: string }[]) => unknown} */
      const onFound = (error, found) => (error ? this.emit("error", error) : bindPort(found[0].address));
      require("node/dns/lookup").lookUp(options.host, 0, undefined, onFound);
    }
    return this;
  }

  /** @type {(address: string, port: number) => void} */
  #bind(address, port) {
    /** @param {Error} error */
    const emitError = (error) => this.emit("error", error);
    if (!ports.isThisMachine(address)) return host.nextTick(emitError, [listenError("EADDRNOTAVAIL", address, port)]);
    if (ports.isTaken(address, port)) return host.nextTick(emitError, [listenError("EADDRINUSE", address, port)]);
    const ambient = host.ambient();
    /** @param {import("./wire").Endpoint} endpoint */
    const accept = (endpoint) => {
      host.setAmbient(ambient);
      endpoint.isMapped = address === "::" && endpoint.address.family === "IPv4";
      this.#accept(endpoint);
    };
    const listener = (this.#listener = { address, port: port || ports.freePort(), server: this, backlog: new Backlog(), accept });
    ports.listeners.add(listener);
    this.#standingCard = host.watch({ api: "server", detail: `:${listener.port}`, callback: this[CARD_FOR]("").callback });
    host.keepAlive(this.#standingCard, this.#isReferenced);
    host.show(this, { listening: true, port: listener.port });
    const emitListening = () => this.#listener && this.emit("listening");
    host.nextTick(emitListening, []);
    this[OPENED]?.();
  }

  /** @param {import("./wire").Endpoint} endpoint */
  #accept(endpoint) {
    if (this.#connectionCount >= this.maxConnections) {
      const { address: localAddress, port: localPort } = endpoint.address;
      const { address: remoteAddress, port: remotePort } = endpoint.peer.address;
      this.emit("drop", { localAddress, localPort, remoteAddress, remotePort });
      return endpoint.close();
    }
    const { allowHalfOpen, highWaterMark, pauseOnConnect } = this.#options;
    const socket = new (require("node/net/socket").Socket)({ allowHalfOpen, highWaterMark });
    socket.server = this;
    this.#connectionCount++;
    if (pauseOnConnect) socket.pause();
    this[WELCOME]?.(socket);
    socket[ATTACH](endpoint);
    this.emit("connection", socket);
  }

  /** @returns {import("host").Card} */
  [CARD_FOR](/** @type {string} */ detail) {
    return { api: "connection", detail, callback: this.listeners("connection")[0] };
  }

  [RELEASE]() {
    this.#connectionCount--;
    this.#closeIfDrained();
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.#attempt++;
    if (typeof callback === "function") {
      const complain = () => callback(codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running."));
      this.once("close", this.#listener ? callback : complain);
    }
    ports.listeners.delete(this.#listener);
    this.#listener = undefined;
    host.cancel(this.#standingCard);
    host.show(this, { listening: false });
    this.#closeIfDrained();
    return this;
  }

  #closeIfDrained() {
    const emitClose = () => this.emit("close");
    if (!this.#listener && this.#connectionCount === 0) host.nextTick(emitClose, []);
  }

  get listening() {
    return Boolean(this.#listener);
  }
  address() {
    return this.#listener ? ports.socketAddress(this.#listener.address, this.#listener.port) : null;
  }
  /** @param {Function} callback */
  getConnections(callback) {
    host.nextTick(callback, [null, this.#connectionCount]);
    return this;
  }
  ref() {
    host.keepAlive(this.#standingCard, (this.#isReferenced = true));
    return this;
  }
  unref() {
    host.keepAlive(this.#standingCard, (this.#isReferenced = false));
    return this;
  }
}

module.exports = { Server };
