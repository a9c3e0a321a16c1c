// https://nodejs.org/api/http.html#class-httpclientrequest
const host = require("host");
const { AbortError } = require("node/errors");
const { addRequest } = require("node/http/agent");
const { requestOptions } = require("node/http/client-options");
const { fieldsOf, valueIn } = require("node/http/fields");
const { discardBody } = require("node/http/incoming");
const { FIELDS, FIX_HEAD, OutgoingMessage, emitClose } = require("node/http/outgoing");
const { Trip, connect } = require("node/http/trip");
const { cutOff } = require("node/net/errors");

const USUALLY_BODILESS = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];

class ClientRequest extends OutgoingMessage {
  /** @type {any} */
  res = null;
  aborted = false;
  reusedSocket = false;
  /** @type {number | undefined} */
  timeout;

  /**
   * @param {any[]} args
   * @param {import("./client-options").Client} client
   * @param {string} api What the program called.
   */
  constructor(args, client, api) {
    super();
    if (!Array.isArray(args)) host.unsupported("new http.ClientRequest");
    const options = requestOptions(client, args);
    const { agent, method, path, protocol, hostname, port, callback, signal, timeout } = options;
    Object.assign(this, { agent, method, path, protocol, host: hostname, timeout });
    this.shouldKeepAlive = agent.keepAlive || Number.isFinite(agent.maxSockets);
    host.show(this, { method, host: hostname, path });
    if (callback) this.once("response", callback);
    this.#setFirstHeaders(options);
    if (signal) this.#follow(signal);

    const card = { api, detail: method === "GET" ? path : `${method} ${path}`, callback };
    const ambient = host.ambient();
    /** @param {any} socket */
    const emitSocket = (socket) => {
      host.setAmbient(ambient);
      if (this.destroyed) this.#giveUp(socket);
      else new Trip(this, socket, card).start();
    };
    addRequest(agent, this, {
      name: agent.getName({ host: hostname, port }),
      connect: () => connect({ protocol, hostname, port }),
      take: (/** @type {any} */ socket, /** @type {boolean} */ isReused) => {
        this.reusedSocket = isReused;
        host.nextTick(emitSocket, [socket]);
      },
    });
  }

  /** @param {any} options */
  #setFirstHeaders({ headers, hostname, port, agent, auth, setHost = true }) {
    for (const [name, value] of fieldsOf(headers)) this.setHeader(name, value);
    const name = hostname.includes(":") ? `[${hostname}]` : hostname;
    if (setHost && !this.hasHeader("host")) this.setHeader("Host", port === agent.defaultPort ? name : `${name}:${port}`);
    if (auth && !this.hasHeader("authorization")) {
      this.setHeader("Authorization", `Basic ${host.decode(host.encode(auth, "utf8"), "base64")}`);
    }
    if (this.hasHeader("expect")) this.flushHeaders();
  }

  /** @param {any} signal */
  #follow(signal) {
    const abort = () => this.destroy(new AbortError(signal));
    if (signal.aborted) return void abort();
    signal.addEventListener("abort", abort, { once: true });
    this.once("close", () => signal.removeEventListener("abort", abort));
  }

  /** @param {any} socket */
  #giveUp(socket) {
    socket.destroy();
    const error = this.errored ?? (this.aborted ? null : cutOff("socket hang up"));
    if (error) this.emit("error", error);
    emitClose(this);
  }

  _implicitHeader() {
    const fields = [...this[FIELDS].values()];
    const chosen = valueIn(fields, "connection");
    if (chosen === undefined) fields.push(["Connection", this.shouldKeepAlive ? "keep-alive" : "close"]);
    else this.shouldKeepAlive = !/close/i.test(chosen);
    const body = { isAllowed: true, isFramed: !USUALLY_BODILESS.includes(this.method) };
    this[FIX_HEAD](`${this.method} ${this.path} HTTP/1.1`, fields, body);
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.res && !this.destroyed) discardBody(this.res);
    return super.destroy(error);
  }

  abort() {
    const emitAbort = () => this.emit("abort");
    if (!this.aborted) host.nextTick(emitAbort, []);
    this.aborted = true;
    this.destroy();
  }

  /** @type {(timeout_ms: number, callback?: Function) => this} */
  setTimeout(timeout_ms, callback) {
    if (this.res?.readableEnded) return this;
    if (callback) this.once("timeout", callback);
    this.timeout = timeout_ms;
    this.socket?.setTimeout(timeout_ms);
    return this;
  }
  setNoDelay() {}
  setSocketKeepAlive() {}
}

module.exports = { ClientRequest };
