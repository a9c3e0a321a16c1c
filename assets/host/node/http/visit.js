// One request of `fetch` or axios to a server of the program's own. Their sockets are hidden, so they use bare endpoints.
const host = require("host");
const { encodeMessage, valueIn } = require("node/http/fields");
const { Parser } = require("node/http/parser");
const { refusal } = require("node/net/errors");
const { CARD_FOR } = require("node/net/internals");
const ports = require("node/net/ports");

const NEW_CONNECTION_MS = 4;
const KEPT_CONNECTION_MS = 1;
const METHODS_WITH_BODY = ["POST", "PUT", "PATCH"];

/** @typedef {import("../net/wire").Endpoint} Endpoint */

/**
 * @typedef {object} Call
 * @property {string} api
 * @property {string} method
 * @property {Record<string, string>} url As `host.parseUrl` gives it.
 * @property {import("./fields").Field[]} fields
 * @property {Uint8Array | null} body
 */

/**
 * @typedef {object} Receiver
 * @property {(head: import("./parser").Head) => void} onHead
 * @property {(bytes: Uint8Array) => void} onChunk
 * @property {() => void} onEnd
 * @property {(error?: Error) => void} onError Without an error if the server just hung up.
 */

/** Connections that wait for another request, by host and port. @type {Record<string, Endpoint[]>} */
const kept = Object.create(null);

class Visit {
  #call;
  #receiver;
  #parser;
  #card;
  /** @type {Endpoint | undefined} */
  #endpoint;
  /** @type {import("./parser").Head | undefined} */
  #head;
  #isOver = false;
  #ambient = host.ambient();
  /** @type {number | undefined} */
  #task;
  #standingCard;

  /**
   * @param {Call} call
   * @param {Receiver} receiver
   */
  constructor(call, receiver) {
    const { api, method, url } = call;
    if (url.protocol === "https:") host.unsupported(`${api}("${url.origin}")`);
    const [address, port, path] = [ports.addressOf(url.hostname), Number(url.port || 80), url.pathname + url.search];
    this.#call = call;
    this.#receiver = receiver;
    this.#parser = new Parser(method);
    this.#card = { api, detail: method === "GET" ? path : `${method} ${path}` };
    this.#standingCard = host.watch(this.#card);
    host.keepAlive(this.#standingCard, true);

    const listener = ports.listenerAt(address, port);
    const card = listener?.server[CARD_FOR](`${method} ${path}`) ?? { api: "connect", detail: `:${port}` };
    const endpoint = (this.#endpoint = takeKept(url.host));
    const delay_ms = endpoint ? KEPT_CONNECTION_MS : NEW_CONNECTION_MS;
    const arrivesAt_ms = host.time() + delay_ms;
    const run = () => this.#arrive(address, port, arrivesAt_ms);
    if (listener && !endpoint) listener.backlog.add({ card, arrivesAt_ms, run, isAlsoRequest: true });
    else this.#task = host.schedule(card, "network", delay_ms, run);
  }

  /**
   * Connecting and asking share a task, which spares the diagram three cards.
   * @type {(address: string, port: number, arrivedAt_ms: number) => void}
   */
  #arrive(address, port, arrivedAt_ms) {
    if (this.#isOver) return;
    host.setAmbient(this.#ambient);
    const endpoint = this.#endpoint?.isClosed === false ? this.#endpoint : (this.#endpoint = connect(address, port));
    if (!endpoint) return this.#fail(refusal(address, port));
    endpoint.ambient = this.#ambient;
    endpoint.readWith(this);
    endpoint.sendInThisTask(encodeCall(this.#call), arrivedAt_ms);
  }

  cancel() {
    if (this.#isOver) return;
    this.#isOver = true;
    host.cancel(this.#task);
    host.cancel(this.#standingCard);
    this.#endpoint?.close();
  }

  announce() {
    host.cancel(this.#standingCard);
    return this.#card;
  }

  /** @param {Uint8Array} bytes */
  onData(bytes) {
    for (const part of this.#parser.read(bytes)) {
      if (this.#isOver) return;
      if (part.kind === "head" && part.head.status >= 200) this.#receiver.onHead((this.#head = part.head));
      else if (part.kind === "body") this.#receiver.onChunk(part.bytes);
      else if (part.kind === "error") this.#fail(part.error);
      else if (part.kind === "end" && this.#head) this.#finish();
    }
  }

  onEnd() {
    if (this.#parser.readsUntilClose) this.#finish();
    else this.#fail();
  }
  onReset() {
    this.#fail();
  }

  #finish() {
    if (this.#endpoint && this.#head?.keepsAlive) keep(this.#call.url.host, this.#endpoint);
    else this.#endpoint?.close();
    this.#isOver = true;
    this.#receiver.onEnd();
  }

  /** @param {Error} [error] */
  #fail(error) {
    this.cancel();
    this.#receiver.onError(error);
  }
}

/** @param {Call} call */
function encodeCall({ method, url, fields, body }) {
  const own = fields.filter(([name]) => !/^(host|content-length)$/i.test(name));
  const all = [["host", url.host], ...(valueIn(own, "connection") ? [] : [["connection", "keep-alive"]]), ...own];
  if (body || METHODS_WITH_BODY.includes(method)) all.push(["content-length", body?.length ?? 0]);
  return encodeMessage(`${method} ${url.pathname}${url.search} HTTP/1.1`, all, body);
}

/** @type {(address: string, port: number) => Endpoint | undefined} */
function connect(address, port) {
  const listener = ports.listenerAt(address, port);
  if (!listener) return undefined;
  const endpoint = Object.assign(ports.dial(address, port), { isPooled: true });
  listener.accept(endpoint.peer);
  return endpoint;
}

/** @type {(key: string, endpoint: Endpoint) => void} */
function keep(key, endpoint) {
  const hangUp = () => endpoint.close();
  (kept[key] ??= []).push(endpoint);
  endpoint.readWith({ onData: hangUp, onEnd: hangUp, onReset: hangUp });
}

/** @type {(key: string) => Endpoint | undefined} */
function takeKept(key) {
  let endpoint = kept[key]?.pop();
  while (endpoint?.isClosed) endpoint = kept[key].pop();
  return endpoint;
}

module.exports = { Visit };
