// A client's request from the moment that it has a socket, until the socket is free again or closed.
const host = require("host");
const { Buffer } = require("node/buffer");
const { addBody, discardBody, endBody, messageFor } = require("node/http/incoming");
const { OUTBOX, emitClose } = require("node/http/outgoing");
const { Parser } = require("node/http/parser");
const { cutOff } = require("node/net/errors");
const { ENDPOINT, SPEAK } = require("node/net/internals");
const { isServedByProgram } = require("node/net/ports");
const { Socket } = require("node/net/socket");

/** How long a request to the program's own server is on its way, when no handshake has taken time. */
const KEPT_CONNECTION_MS = 1;
const SWITCHING_PROTOCOLS = 101;

/** @typedef {import("./parser").Head} Head */

/** By the socket that is connected to each. @type {WeakMap<object, import("./far-server").FarServer>} */
const farServers = new WeakMap();

/** @type {(target: { protocol: string, hostname: string, port: number }) => object} */
function connect(target) {
  const { protocol, hostname, port } = target;
  // An error while no request has the socket is nobody's.
  const socket = new Socket().on("error", () => {});
  socket[SPEAK]({ onData() {}, onEnd() {}, onClose() {} });
  if (!isServedByProgram(hostname)) farServers.set(socket, new (require("node/http/far-server").FarServer)(socket, target));
  else if (protocol === "https:") host.unsupported(`https.request("https://${hostname}:${port}")`);
  else socket.connect(port, hostname);
  return socket;
}

class Trip {
  #request;
  #socket;
  #card;
  #parser;
  #hasFailed = false;
  /** @type {number | undefined} */
  #standingCard;

  /**
   * @param {any} request
   * @param {any} socket
   * @param {import("host").Card} card
   */
  constructor(request, socket, card) {
    this.#request = request;
    this.#socket = socket;
    this.#card = card;
    this.#parser = new Parser(request.method, (/** @type {Head} */ head) => head.status === SWITCHING_PROTOCOLS);
  }

  start() {
    const [request, socket] = [this.#request, this.#socket];
    const farServer = farServers.get(socket);
    if (farServer) farServer.card = this.#card;
    else host.keepAlive((this.#standingCard = host.watch(this.#card)), true);
    request.socket = socket;
    socket[SPEAK](this);
    socket.on("error", this.#fail).on("timeout", this.#onTimeout);
    const timeout_ms = request.timeout ?? (request.listenerCount("timeout") > 0 ? request.agent.options.timeout : 0);
    if (timeout_ms) socket.setTimeout(timeout_ms);
    request.emit("socket", socket);
    const sendRequest = () => {
      const latency_ms = socket.bytesRead > 0 ? KEPT_CONNECTION_MS : 0;
      Object.assign(socket[ENDPOINT], { latency_ms, isPooled: true, ambient: host.ambient() });
      request[OUTBOX].open(socket[ENDPOINT]);
    };
    if (socket.connecting) socket.once("connect", sendRequest);
    else if (!socket.destroyed) sendRequest();
  }

  /** @type {(event: string) => import("host").Card | undefined} */
  announce(event) {
    host.cancel(this.#standingCard);
    const { res: response } = this.#request;
    if (!response) return this.#card;
    return event === "data" ? { api: event, detail: this.#card.detail, callback: response.listeners(event)[0] } : undefined;
  }

  /** @param {Uint8Array} bytes */
  onData(bytes) {
    const request = this.#request;
    for (const part of this.#parser.read(bytes)) {
      if (part.kind === "head") this.#receiveHead(part.head);
      else if (part.kind === "body") addBody(request.res, part.bytes);
      else if (part.kind === "upgrade") this.#upgrade(part.head, part.bytes);
      else if (part.kind === "error") this.#socket.destroy(part.error);
      else if (request.res) endBody(request.res);
    }
  }

  /** @param {Head} head */
  #receiveHead(head) {
    const request = this.#request;
    if (head.status === 100) return void request.emit("continue");
    const response = (request.res = Object.assign(messageFor(this.#socket, head), { req: request }));
    host.show(response, { statusCode: head.status });
    request.shouldKeepAlive &&= head.keepsAlive;
    response.on("end", () => this.#letGo());
    if (request.destroyed || !request.emit("response", response)) discardBody(response);
  }

  #letGo() {
    const [request, socket] = [this.#request, this.#socket];
    if (!request.shouldKeepAlive) return socket.destroySoon();
    if (!request.finished) return void request.once("finish", () => this.#letGo());
    if (socket.destroyed) return;
    this.#stopListening();
    request.destroyed = true;
    request.res.socket = null;
    const freeSocket = () => {
      emitClose(request);
      socket.emit("free");
    };
    host.nextTick(freeSocket, []);
  }

  #stopListening() {
    this.#socket.off("error", this.#fail).off("timeout", this.#onTimeout).setTimeout(0);
  }

  /** @type {(head: Head, bytes: Uint8Array) => void} */
  #upgrade(head, bytes) {
    const [request, socket] = [this.#request, this.#socket];
    this.#stopListening();
    socket[SPEAK](null);
    const response = Object.assign(messageFor(socket, head), { upgrade: true, complete: true });
    if (!request.emit("upgrade", response, socket, Buffer.from(bytes))) socket.destroy();
    emitClose(request);
  }

  /** @param {Error} error */
  #fail = (error) => {
    this.#hasFailed = true;
    this.#request.emit("error", error);
  };

  #onTimeout = () => {
    this.#socket.off("timeout", this.#onTimeout);
    this.#request.emit("timeout");
    this.#request.res?.emit("timeout");
  };

  onEnd() {
    if (!this.#request.res) this.#fail(cutOff("socket hang up"));
    else if (this.#parser.readsUntilClose) endBody(this.#request.res);
    this.#socket.destroy();
  }

  onClose() {
    host.cancel(this.#standingCard);
    const { res: response } = this.#request;
    this.#request.destroyed = true;
    if (response && !response.complete) response.destroy(cutOff("aborted"));
    else if (!response && !this.#hasFailed) this.#fail(cutOff("socket hang up"));
    emitClose(this.#request);
  }
}

module.exports = { Trip, connect };
