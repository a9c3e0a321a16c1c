// The server's side of one HTTP connection: its requests, and whose turn it is to answer.
const host = require("host");
const { Buffer } = require("node/buffer");
const { encodeHead } = require("node/http/fields");
const { addBody, discardBody, endBody, messageFor } = require("node/http/incoming");
const { STATUS_CODES } = require("web/http-names");
const { OUTBOX, emitClose } = require("node/http/outgoing");
const { Parser } = require("node/http/parser");
const { ServerResponse } = require("node/http/server-response");
const { cutOff } = require("node/net/errors");
const { CARD_FOR, ENDPOINT, SPEAK } = require("node/net/internals");

const LONGEST_LABEL = 200;
const USUAL_KEEP_ALIVE_MS = 5000;

/** @typedef {import("./parser").Head} Head */
/** @typedef {{ request: any, response: any, bar: number | undefined }} Exchange */

class Connection {
  #server;
  #socket;
  #classes;
  #onGone;
  #parser = new Parser(null, (/** @type {Head} */ head) => this.#server.listenerCount(upgradeEvent(head)) > 0);
  /** Those not yet answered. Only the first may write. @type {Exchange[]} */
  #exchanges = [];
  /** @type {any} The request whose body is still coming. */
  #reading;
  /** @type {number | undefined} */
  #idleTimer;
  /** @type {number | undefined} */
  #standingCard;

  /**
   * @param {any} server
   * @param {any} socket
   * @param {{ IncomingMessage?: any, ServerResponse?: any }} classes
   * @param {() => void} onGone
   */
  constructor(server, socket, classes, onGone) {
    this.#server = server;
    this.#socket = socket;
    this.#classes = classes;
    this.#onGone = () => {
      host.cancel(this.#standingCard);
      onGone();
    };
    socket[SPEAK](this);
    socket.on("error", this.#onError).on("timeout", this.#onTimeout);
    if (server.timeout) socket.setTimeout(server.timeout);
  }

  get isIdle() {
    return !this.#reading && this.#socket.bytesRead > 0 && this.#exchanges.every(({ response }) => response.finished);
  }
  destroy() {
    this.#socket.destroy();
  }
  /** Takes over from the closed server in keeping the process alive. */
  outliveServer() {
    if (this.#socket.destroyed) return;
    this.#standingCard ??= host.watch({ api: "socket", detail: `:${this.#socket.localPort} → :${this.#socket.remotePort}` });
    host.keepAlive(this.#standingCard, true);
  }

  /** @type {(event: string, bytes?: Uint8Array) => import("host").Card | undefined} */
  announce(event, bytes) {
    if (!bytes) return undefined;
    if (this.#reading) return { api: event, detail: labelOf(this.#reading), callback: this.#reading.listeners(event)[0] };
    return this.#server[CARD_FOR](host.decode(bytes.subarray(0, LONGEST_LABEL), "utf8").split(/ HTTP\/|[\r\n]/, 1)[0]);
  }

  /** @type {(bytes: Uint8Array, arrivedAt_ms: number) => void} */
  onData(bytes, arrivedAt_ms) {
    host.cancel(this.#idleTimer);
    for (const part of this.#parser.read(bytes)) {
      if (part.kind === "head") this.#serve(part.head, arrivedAt_ms);
      else if (part.kind === "body") addBody(this.#reading, part.bytes);
      else if (part.kind === "upgrade") this.#upgrade(part.head, part.bytes);
      else if (part.kind === "error") this.#onError(part.error);
      else this.#endRequest();
    }
  }

  /** Node.js runs ticks and microtasks after each piece of a request's body, but not after its head. */
  #endRequest() {
    const request = this.#reading;
    const hasBody = request.readableDidRead || request.readableLength > 0;
    this.#reading = undefined;
    if (hasBody) host.microtask({ api: "end", detail: labelOf(request) }, () => endBody(request));
    else endBody(request);
  }

  /** @type {(head: Head, arrivedAt_ms: number) => void} */
  #serve(head, arrivedAt_ms) {
    const request = (this.#reading = messageFor(this.#socket, head, this.#classes.IncomingMessage));
    const response = new (this.#classes.ServerResponse ?? ServerResponse)(request);
    response.shouldKeepAlive = head.keepsAlive;
    host.show(request, { method: request.method, url: request.url });
    const exchange = { request, response, bar: host.exchange(labelOf(request), Math.min(arrivedAt_ms, host.time())) };
    if (this.#exchanges.push(exchange) === 1) this.#letAnswer(response);
    response.on("prefinish", () => endBar(exchange, response.statusCode)).on("finish", () => this.#finish(exchange));
    if (head.version === "1.1" && head.headers.host === undefined) return response.writeHead(400, ["Connection", "close"]).end();
    if (/100-continue/i.test(head.headers.expect ?? "")) {
      if (this.#server.emit("checkContinue", request, response)) return;
      response.writeContinue();
    }
    this.#server.emit("request", request, response);
  }

  /** @param {any} response */
  #letAnswer(response) {
    response.socket = this.#socket;
    response[OUTBOX].open(this.#socket[ENDPOINT]);
  }

  /** @param {Exchange} exchange */
  #finish({ request, response }) {
    this.#exchanges.shift();
    if (!request.readableDidRead && request.readableFlowing === null) discardBody(request);
    response.socket = null;
    // The tick is spared unless the program could tell. One `finish` listener is ours.
    if (response.listenerCount("close") > 0 || response.listenerCount("finish") > 1) host.nextTick(emitClose, [response]);
    else emitClose(response);
    if (!response.shouldKeepAlive) this.#hangUp();
    else if (this.#exchanges.length > 0) this.#letAnswer(this.#exchanges[0].response);
    else this.#awaitNextRequest();
  }

  /** The steps of an orderly end show only in when a closed server says so. */
  #hangUp() {
    if (this.#server.listening) this.#socket.destroy();
    else this.#socket.destroySoon();
  }

  /** A timer that no program could notice is left out, or every run would end with five idle seconds. */
  #awaitNextRequest() {
    const { keepAliveTimeout, listening } = this.#server;
    const isWatched = this.#server.listenerCount("connection") + this.#socket.listenerCount("close") > 0;
    const isPlain = listening && keepAliveTimeout === USUAL_KEEP_ALIVE_MS && this.#socket[ENDPOINT].peer.isPooled;
    if (!keepAliveTimeout || this.#socket.destroyed || (isPlain && !isWatched)) return;
    const closeIdleConnection = () => this.destroy();
    this.#idleTimer = host.setTimer("keepAliveTimeout", closeIdleConnection, Math.ceil(keepAliveTimeout), [], undefined);
    host.keepAlive(this.#idleTimer, false);
  }

  /** @type {(head: Head, bytes: Uint8Array) => void} */
  #upgrade(head, bytes) {
    const socket = this.#socket.off("error", this.#onError).off("timeout", this.#onTimeout);
    const request = Object.assign(messageFor(socket, head), { upgrade: true, complete: true });
    socket[SPEAK](null);
    this.#onGone();
    this.#server.emit(upgradeEvent(head), request, socket, Buffer.from(bytes));
  }

  /** @param {any} error */
  #onError = (error) => {
    if (this.#server.emit("clientError", error, this.#socket) || this.#socket.destroyed) return;
    const status = error.code === "HPE_HEADER_OVERFLOW" ? 431 : 400;
    const refusal = encodeHead(`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, [["Connection", "close"]]);
    if (!this.#exchanges[0]?.response.headersSent) this.#socket[ENDPOINT].send(refusal);
    this.#socket.destroy(error);
  };

  #onTimeout = () => {
    const emitters = [this.#reading, this.#exchanges[0]?.response, this.#server];
    if (!emitters.map((emitter) => emitter?.emit("timeout", this.#socket)).includes(true)) this.destroy();
  };

  onEnd() {
    this.#hangUp();
  }

  onClose() {
    host.cancel(this.#idleTimer);
    this.#onGone();
    for (const exchange of this.#exchanges) {
      endBar(exchange, 0);
      exchange.request.destroy(cutOff("aborted"));
      emitClose(exchange.response);
    }
  }
}

/** @type {(head: Head) => string} */
function upgradeEvent({ method, headers }) {
  if (method === "CONNECT") return "connect";
  return headers.upgrade && /upgrade/i.test(headers.connection) ? "upgrade" : "";
}

/** @type {(request: { method: string, url: string }) => string} */
function labelOf({ method, url }) {
  return `${method} ${url}`;
}

/** @type {(exchange: Exchange, status: number) => void} */
function endBar(exchange, status) {
  const { opening } = exchange.response[OUTBOX];
  if (exchange.bar !== undefined) host.endExchange(exchange.bar, status, opening ? host.decode(opening, "utf8") : "");
  exchange.bar = undefined;
}

module.exports = { Connection };
