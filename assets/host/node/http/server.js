// https://nodejs.org/api/http.html#class-httpserver
const host = require("host");
const { CARD_FOR, OPENED, WELCOME } = require("node/net/internals");
const net = require("node/net/server");

class Server extends net.Server {
  timeout = 0;
  maxHeadersCount = null;
  maxRequestsPerSocket = 0;
  /** @type {Set<import("./connection").Connection>} */
  #connections = new Set();
  #options;

  /**
   * @param {any} [options]
   * @param {Function} [onRequest]
   */
  constructor(options, onRequest) {
    super({ allowHalfOpen: true });
    if (typeof options === "function") [options, onRequest] = [{}, options];
    this.#options = options ?? {};
    const { requestTimeout = 300000, headersTimeout = 60000, keepAliveTimeout = 5000 } = this.#options;
    Object.assign(this, { requestTimeout, headersTimeout, keepAliveTimeout });
    if (onRequest) this.on("request", onRequest);
  }

  [OPENED]() {
    if (host.program.arrivals.length > 0) require("node/http/arrivals").expectRequests();
  }

  /** @param {object} socket */
  [WELCOME](socket) {
    if (this.maxRequestsPerSocket) host.unsupported("server.maxRequestsPerSocket");
    const { Connection } = require("node/http/connection");
    const connection = new Connection(this, socket, this.#options, () => this.#connections.delete(connection));
    this.#connections.add(connection);
  }

  /** @returns {import("host").Card} */
  [CARD_FOR](/** @type {string} */ detail) {
    return { api: "request", detail, callback: this.listeners("request")[0] };
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    for (const connection of this.#connections) connection.outliveServer();
    return super.close(callback);
  }
  closeIdleConnections() {
    for (const connection of this.#connections) if (connection.isIdle) connection.destroy();
  }
  closeAllConnections() {
    for (const connection of this.#connections) connection.destroy();
  }

  /** @type {(timeout_ms: number, callback?: Function) => this} */
  setTimeout(timeout_ms, callback) {
    this.timeout = timeout_ms;
    if (callback) this.on("timeout", callback);
    return this;
  }
}

module.exports = { Server };
