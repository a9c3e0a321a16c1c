// A server on another machine. It reads a socket's requests, and answers each as the simulated network does.
const host = require("host");
const { Buffer } = require("node/buffer");
const { addressFor } = require("node/dns/records");
const { encodeMessage, valueIn } = require("node/http/fields");
const { Parser, mayHaveBody } = require("node/http/parser");
const { isIP } = require("node/net/addresses");
const { ATTACH } = require("node/net/internals");
const { dial } = require("node/net/ports");
const network = require("web/network");

const BAD_REQUEST = encodeMessage("HTTP/1.1 400 Bad Request", [["Content-Length", 0]], null);

/** @typedef {import("./parser").Head} Head */

class FarServer {
  #socket;
  #origin;
  #endpoint;
  #parser = new Parser(null);
  /** @type {Head | undefined} */
  #head;
  /** @type {Uint8Array[]} */
  #body = [];
  /** @type {number | undefined} */
  #task;
  /** The present request's. @type {import("host").Card} */
  card = { api: "" };

  /**
   * Connects `socket` at once: a reply's latency covers the lookup and the handshake.
   * @param {any} socket
   * @param {{ protocol: string, hostname: string, port: number }} target
   */
  constructor(socket, { protocol, hostname, port }) {
    this.#socket = socket;
    this.#origin = `${protocol}//${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
    this.#endpoint = dial(isIP(hostname) ? hostname : addressFor(hostname, 4), port).peer;
    this.#endpoint.readWith(this);
    socket[ATTACH](this.#endpoint.peer);
    if (protocol === "https:") Object.assign(socket, { encrypted: true, authorized: true });
  }

  /** @param {Uint8Array} bytes */
  onData(bytes) {
    for (const part of this.#parser.read(bytes)) {
      if (part.kind === "head") this.#head = part.head;
      else if (part.kind === "body") this.#body.push(part.bytes);
      else if (part.kind === "end" && this.#head) this.#answer(this.#head);
      // Such as the body of a GET, which has no stated length. By then the request itself has been accepted.
      else if (this.#task === undefined) this.#endpoint.send(BAD_REQUEST);
    }
  }

  /** @param {Head} head */
  #answer({ method, url = "", keepsAlive }) {
    const address = this.#origin + (url.startsWith("/") ? url : `/${url}`);
    const reply = network.request(method, address, Buffer.concat(this.#body.splice(0)).toString());
    const isFirst = this.#endpoint.peer.bytesRead === 0;
    this.#task = network.whenArrived({ ...this.card, detail: network.describe(method, reply) }, reply, () => {
      if (reply.fails) return this.#socket.destroy(network.notFound(network.resolveUrl(address)?.hostname ?? this.#origin));
      if (isFirst) this.#socket.emit("connect");
      if (isFirst && this.#socket.encrypted) this.#socket.emit("secureConnect");
      const body = host.encode(reply.body, "utf8");
      const fields = [...Object.entries(reply.headers), ["connection", keepsAlive ? "keep-alive" : "close"]];
      if (mayHaveBody(reply.status, method) && !valueIn(fields, "content-length")) fields.push(["content-length", body.length]);
      this.#endpoint.sendInThisTask(encodeMessage(`HTTP/1.1 ${reply.status} ${reply.statusText}`, fields, body), host.time());
    });
  }

  onEnd() {
    host.cancel(this.#task);
    this.#endpoint.close();
  }
  onReset() {
    this.onEnd();
  }
}

module.exports = { FarServer };
