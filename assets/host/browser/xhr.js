// https://xhr.spec.whatwg.org/#interface-xmlhttprequest. A reply comes whole, in one task, as a small one does in Chromium.
const host = require("host");
const { Event, EventTarget, ProgressEvent, defineHandlers, fire } = require("web/events");
const { INSPECT, defineInterface, domError, inMethod, pick, requireArguments, show } = require("web/idl");
const network = require("web/network");

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ["", "text", "json", "arraybuffer", "blob", "document"];

const failedTo = (method) => inMethod("XMLHttpRequest", method);
const failedToSet = (property) => `Failed to set the '${property}' property on 'XMLHttpRequest': `;

class XMLHttpRequestEventTarget extends EventTarget {}
class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

/**
 * A request from `send` until it ends. A listener may abort it or begin another, so each step checks that it is still current.
 * @typedef {{ reply: import("../web/network").Reply, sentAt_ms: number, uploadSize: number | null, task?: number }} Flight
 */

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state;
  #method;
  #url;
  #isAsync = true;
  /** @type {Flight | null} */
  #flight = null;
  /** The reply, once its headers have come. */
  #reply = null;
  #parsedResponse;
  #responseType = "";
  #timeout_ms = 0;
  #withCredentials = false;
  #upload = new XMLHttpRequestUpload();

  constructor() {
    super();
    this.#setState(UNSENT);
  }

  open(method, url, isAsync = undefined) {
    requireArguments(failedTo("open"), 2, arguments.length);
    if (!network.resolveUrl(`${url}`)) throw domError("SyntaxError", `${failedTo("open")}Invalid URL`);
    const willBeAsync = arguments.length < 3 || Boolean(isAsync);
    if (!willBeAsync && (this.#timeout_ms > 0 || this.#responseType)) {
      const rule = this.#responseType ? "from a document must not set a response type" : "must not set a timeout";
      throw domError("InvalidAccessError", `${failedTo("open")}Synchronous requests ${rule}.`);
    }
    this.#reset();
    this.#method = `${method}`.toUpperCase();
    this.#url = `${url}`;
    this.#isAsync = willBeAsync;
    if (this.#state !== OPENED) this.#enter(OPENED);
  }

  /** The simulated network ignores request headers. */
  setRequestHeader(_name, _value) {
    requireArguments(failedTo("setRequestHeader"), 2, arguments.length);
    this.#requireOpened("setRequestHeader");
  }

  overrideMimeType() {}

  send(content = null) {
    this.#requireOpened("send");
    const hasBody = content !== null && this.#method !== "GET" && this.#method !== "HEAD";
    const body = hasBody ? require("web/body").Body.from(content) : null;
    const reply = network.request(this.#method, this.#url, body?.text);
    const flight = { reply, sentAt_ms: host.time(), uploadSize: body?.bytes.length ?? null };
    this.#flight = flight;
    if (!this.#isAsync) return this.#waitFor(reply);
    fireProgress(this, "loadstart");
    if (this.#flight === flight && hasBody) fireProgress(this.#upload, "loadstart", 0, flight.uploadSize);
    if (this.#flight === flight) this.#scheduleEnd(flight);
  }

  abort() {
    if (this.#flight) this.#fail("abort");
    if (this.#state !== DONE) return;
    this.#reset();
    this.#setState(UNSENT);
  }

  getResponseHeader(name) {
    const key = `${name}`.toLowerCase();
    return this.#reply && Object.hasOwn(this.#reply.headers, key) ? this.#reply.headers[key] : null;
  }
  getAllResponseHeaders() {
    return Object.entries(this.#reply?.headers ?? {}).map(([name, value]) => `${name}: ${value}\r\n`).join("");
  }

  get readyState() {
    return this.#state;
  }
  get status() {
    return this.#reply?.status ?? 0;
  }
  get statusText() {
    return this.#reply?.statusText ?? "";
  }
  get responseURL() {
    return this.#reply?.url ?? "";
  }
  get upload() {
    return this.#upload;
  }
  get responseText() {
    if (this.#isText) return this.#state >= LOADING ? (this.#reply?.body ?? "") : "";
    const rule = `The value is only accessible if the object's 'responseType' is '' or 'text' (was '${this.#responseType}').`;
    throw domError("InvalidStateError", `Failed to read the 'responseText' property from 'XMLHttpRequest': ${rule}`);
  }
  get responseXML() {
    const isXml = this.#state === DONE && /xml/.test(this.getResponseHeader("content-type") ?? "");
    return isXml || this.responseURL.endsWith(".xml") ? host.unsupported("XMLHttpRequest.responseXML") : null;
  }
  get response() {
    if (this.#isText) return this.responseText;
    if (this.#state !== DONE || !this.#reply) return null;
    return (this.#parsedResponse ??= parseResponse(this.#reply, this.#responseType));
  }

  get responseType() {
    return this.#responseType;
  }
  set responseType(type) {
    if (!RESPONSE_TYPES.includes(type)) return;
    if (this.#state >= LOADING) {
      const rule = "The response type cannot be set if the object's state is LOADING or DONE.";
      throw domError("InvalidStateError", failedToSet("responseType") + rule);
    }
    this.#requireAsync("responseType", "The response type cannot be changed");
    this.#responseType = type;
  }
  get timeout() {
    return this.#timeout_ms;
  }
  set timeout(timeout_ms) {
    this.#requireAsync("timeout", "Timeouts cannot be set");
    this.#timeout_ms = timeout_ms >>> 0;
    if (this.#state === OPENED && this.#flight?.task !== undefined) this.#scheduleEnd(this.#flight);
  }
  get withCredentials() {
    return this.#withCredentials;
  }
  set withCredentials(flag) {
    this.#withCredentials = Boolean(flag);
  }

  get #isText() {
    return this.#responseType === "" || this.#responseType === "text";
  }

  /** Schedules whichever comes first, the reply or the timeout. Both count from `send`. */
  #scheduleEnd(flight) {
    const { reply, sentAt_ms, task } = flight;
    const timesOut = this.#timeout_ms > 0 && this.#timeout_ms <= reply.latency_ms;
    const elapsed_ms = Math.floor(host.time() - sentAt_ms);
    const latency_ms = Math.max(0, (timesOut ? this.#timeout_ms : reply.latency_ms) - elapsed_ms);
    const failure = timesOut ? "timeout" : reply.fails && "error";
    const callback = this[`on${failure || "load"}`] ?? this.onreadystatechange ?? undefined;
    const card = { api: "XMLHttpRequest", detail: network.describe(this.#method, reply), callback };
    if (task !== undefined) host.cancel(task);
    flight.task = network.whenArrived(card, { ...reply, latency_ms }, () => (failure ? this.#fail(failure) : this.#receive(flight)));
  }

  /** @param {Flight} flight */
  #receive(flight) {
    const { reply, uploadSize } = flight;
    flight.uploadSize = null;
    if (uploadSize !== null) {
      for (const type of ["progress", "load", "loadend"]) fireProgress(this.#upload, type, uploadSize, uploadSize);
    }
    if (this.#flight !== flight) return;
    this.#reply = reply;
    this.#enter(HEADERS_RECEIVED);
    if (this.#flight === flight && reply.body) this.#enter(LOADING);
    if (this.#flight === flight && reply.body) fireProgress(this, "progress", ...sizesOf(reply));
    if (this.#flight === flight) this.#complete(reply);
  }

  #waitFor(reply) {
    host.block(reply.latency_ms, "reply", reply.shortUrl);
    if (!reply.fails) return this.#complete(reply);
    this.#reset();
    this.#setState(DONE);
    throw domError("NetworkError", `${failedTo("send")}Failed to load '${reply.url}'.`);
  }

  #complete(reply) {
    this.#flight = null;
    this.#reply = reply;
    this.#enter(DONE);
    if (this.#state !== DONE) return;
    for (const type of ["load", "loadend"]) fireProgress(this, type, ...sizesOf(reply));
  }

  /** @param {"abort" | "error" | "timeout"} type */
  #fail(type) {
    const targets = this.#flight.uploadSize === null ? [this] : [this.#upload, this];
    this.#reset();
    this.#enter(DONE);
    for (const target of targets) {
      fireProgress(target, type);
      fireProgress(target, "loadend");
    }
  }

  #reset() {
    if (this.#flight?.task !== undefined) host.cancel(this.#flight.task);
    this.#flight = this.#reply = this.#parsedResponse = null;
  }

  #setState(state) {
    this.#state = state;
    host.show(this, { readyState: state, status: this.#reply?.status ?? 0 });
  }

  #enter(state) {
    this.#setState(state);
    fire(this, new Event("readystatechange"));
  }

  #requireOpened(method) {
    if (this.#state === OPENED && !this.#flight) return;
    throw domError("InvalidStateError", `${failedTo(method)}The object's state must be OPENED.`);
  }

  #requireAsync(property, rule) {
    if (this.#isAsync) return;
    throw domError("InvalidAccessError", `${failedToSet(property)}${rule} for synchronous requests made from a document.`);
  }

  [INSPECT](depth) {
    return show("XMLHttpRequest", pick(this, ["readyState", "status", "statusText", "responseURL", "response"]), depth);
  }
}

Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES);
defineInterface(XMLHttpRequest);
defineInterface(XMLHttpRequestUpload);
defineHandlers(XMLHttpRequest.prototype, ["readystatechange"]);
defineHandlers(XMLHttpRequestEventTarget.prototype, ["loadstart", "progress", "abort", "error", "load", "timeout", "loadend"]);

function fireProgress(target, type, loaded = 0, total = 0) {
  fire(target, new ProgressEvent(type, { lengthComputable: total > 0, loaded, total }));
}

/** @returns {[loaded: number, total: number]} The total is 0 unless the server declared it. */
function sizesOf({ body, headers }) {
  return [host.encode(body, "utf8").length, Number(headers["content-length"] ?? 0)];
}

function parseResponse(reply, responseType) {
  if (responseType === "arraybuffer") return host.encode(reply.body, "utf8").buffer;
  if (responseType === "blob") return new (require("web/blob").Blob)([reply.body], { type: reply.headers["content-type"] });
  if (responseType === "document") return host.unsupported('XMLHttpRequest.responseType = "document"');
  try {
    return JSON.parse(reply.body);
  } catch {
    return null;
  }
}

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload };
