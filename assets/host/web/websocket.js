// https://websockets.spec.whatwg.org/#the-websocket-interface. The server is silent, unless its URL has "echo" in it.
const host = require("host");
const { ErrorEvent, Event, EventTarget, MessageEvent, defineEvent, defineHandlers, fire } = require("web/events");
const { IN_BROWSER, INSPECT, defineInterface, domError, inConstructor, inMethod, isObject, pick, requireArguments, show } =
  require("web/idl");
const { LiveConnection } = require("web/live-connection");
const network = require("web/network");

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
const CODES = { normal: 1000, none: 1005, abnormal: 1006 };
const MOST_REASON_BYTES = 123;
/** How long what is sent counts in `bufferedAmount`. */
const SEND_MS = 1;

const CloseEvent = defineEvent("CloseEvent", Event, { wasClean: false, code: 0, reason: "" });

class WebSocket extends EventTarget {
  #url;
  #protocol = "";
  #state = CONNECTING;
  #binaryType = "blob";
  #unsentBytes = 0;
  /** What was sent too late, which stays in `bufferedAmount`. */
  #lostBytes = 0;
  /** @type {import("./live-connection").LiveConnection} */
  #connection;

  /**
   * @param {unknown} url
   * @param {any} protocols
   */
  constructor(url, protocols = []) {
    requireArguments(inConstructor("WebSocket"), 1, arguments.length);
    super();
    this.#url = checkedUrl(`${url}`);
    const reply = handshake(this.#url.href);
    this.#connection = new LiveConnection(this, reply);
    this.#enter(CONNECTING);
    if (reply.fails) this.#connection.whenAnswered("error", () => this.#fail());
    else this.#connection.whenAnswered("open", () => this.#open(typeof protocols === "string" ? protocols : protocols?.[0]));
  }

  get url() {
    return this.#url.href;
  }
  get readyState() {
    return this.#state;
  }
  get bufferedAmount() {
    return this.#unsentBytes + this.#lostBytes;
  }
  get protocol() {
    return this.#protocol;
  }
  get extensions() {
    return "";
  }
  get binaryType() {
    return this.#binaryType;
  }
  set binaryType(type) {
    if (type === "blob" || type === "arraybuffer") this.#binaryType = type;
  }

  /** @param {unknown} data */
  send(data) {
    const prefix = inMethod("WebSocket", "send");
    requireArguments(prefix, 1, arguments.length);
    if (this.#state === CONNECTING) {
      throw domError("InvalidStateError", IN_BROWSER ? `${prefix}Still in CONNECTING state.` : "Sent before connected.");
    }
    const content = contentOf(data);
    const { length } = typeof content === "string" ? host.encode(content, "utf8") : content;
    if (this.#state !== OPEN) {
      if (IN_BROWSER) this.#lostBytes += length;
      return;
    }
    if (this.#unsentBytes === 0) this.#connection.later("send", SEND_MS, () => (this.#unsentBytes = 0));
    this.#unsentBytes += length;
    if (this.#url.href.includes("echo")) this.#connection.whenAnswered("message", () => this.#receive(content));
  }

  /**
   * @param {number | undefined} code
   * @param {string} reason
   */
  close(code = undefined, reason = "") {
    checkClose(code, `${reason}`);
    const state = this.#state;
    if (state === CLOSING || state === CLOSED) return;
    this.#enter(CLOSING);
    if (state === OPEN) {
      const init = { wasClean: true, code: Number(code ?? (reason ? CODES.normal : CODES.none)), reason: `${reason}` };
      this.#connection.whenAnswered("close", () => this.#finish(init));
    } else if (IN_BROWSER) this.#connection.later("error", 0, () => this.#fail());
    else this.#fail();
  }

  /** @param {string | undefined} protocol The server takes the first that was offered. */
  #open(protocol) {
    if (this.#state !== CONNECTING) return;
    this.#protocol = protocol ?? "";
    this.#connection.open(this.#url.href, (text) => this.#receive(text));
    this.#enter(OPEN);
    fire(this, new Event("open"));
  }

  /** @param {string | Uint8Array} content */
  #receive(content) {
    if (this.#state !== OPEN) return;
    const data = typeof content === "string" ? content : this.#binaryFrom(content);
    fire(this, new MessageEvent("message", { data, origin: this.#url.origin }));
  }

  /** @param {Uint8Array} bytes */
  #binaryFrom(bytes) {
    return this.#binaryType === "blob" ? new (require("web/blob").Blob)([bytes]) : bytes.buffer;
  }

  #fail() {
    this.#enter(CLOSED);
    fire(this, IN_BROWSER ? new Event("error") : new ErrorEvent("error", { error: new TypeError() }));
    this.#finish({ wasClean: false, code: CODES.abnormal, reason: "" });
  }

  /** @param {{ wasClean: boolean, code: number, reason: string }} init */
  #finish(init) {
    this.#connection.end();
    this.#unsentBytes = 0;
    this.#enter(CLOSED);
    fire(this, new CloseEvent("close", init));
  }

  /** @param {number} state */
  #enter(state) {
    this.#state = state;
    host.show(this, { url: this.#url.href, readyState: state });
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("WebSocket", pick(this, IN_BROWSER ? ["url", "readyState", "bufferedAmount"] : []), depth);
  }
}

Object.assign(WebSocket, STATES);
Object.assign(WebSocket.prototype, STATES);
defineInterface(WebSocket);
defineHandlers(WebSocket.prototype, ["open", "message", "error", "close"]);

/** @type {(text: string) => Record<string, string>} */
function checkedUrl(text) {
  /** @type {(rule: string, inNode: string) => Error} */
  const syntaxError = (rule, inNode) => domError("SyntaxError", IN_BROWSER ? inConstructor("WebSocket") + rule : inNode);
  const given = IN_BROWSER ? network.resolveUrl(text) : host.parseUrl(text, undefined);
  if (!given) throw syntaxError(`The URL '${text}' is invalid.`, "TypeError: Invalid URL");
  if (!/^(ws|http)s?:$/.test(given.protocol)) {
    const rule = "The URL's scheme must be either 'http', 'https', 'ws', or 'wss'.";
    throw syntaxError(`${rule} '${given.protocol.slice(0, -1)}' is not allowed.`, "expected a ws: or wss: url");
  }
  if (given.href.includes("#")) {
    const rule = "Fragment identifiers are not allowed in WebSocket URLs.";
    throw syntaxError(`The URL contains a fragment identifier ('${given.hash.slice(1)}'). ${rule}`, "hash");
  }
  return network.resolveUrl(given.href.replace(/^http/, "ws"));
}

/** @type {(url: string) => import("./live-connection").Reply} The network table may list it as `ws:` or as `http:`. */
function handshake(url) {
  if (network.isOwnServer(url)) host.unsupported("a WebSocket to the program's own server");
  const listed = network.request("GET", url);
  const reply = listed.isLatencyGiven ? listed : network.request("GET", url.replace(/^ws/, "http"), null, true);
  return { ...reply, fails: reply.fails || reply.status >= 300 };
}

/** @type {(data: unknown) => string | Uint8Array} */
function contentOf(data) {
  if (!isObject(data)) return `${data}`;
  return (require("web/encoding").bytesIn(data) ?? require("web/blob").bytesOf(data))?.slice() ?? `${data}`;
}

/** @type {(code: number | undefined, reason: string) => void} */
function checkClose(code, reason) {
  const prefix = inMethod("WebSocket", "close");
  if (code !== undefined && Number(code) !== CODES.normal && !(code >= 3000 && code <= 4999)) {
    const rule = `The close code must be either 1000, or between 3000 and 4999. ${Number(code) || 0} is neither.`;
    throw domError("InvalidAccessError", IN_BROWSER ? prefix + rule : "invalid code");
  }
  const { length } = host.encode(reason, "utf8");
  if (length <= MOST_REASON_BYTES) return;
  const inBrowser = `${prefix}The close reason must not be greater than ${MOST_REASON_BYTES} UTF-8 bytes.`;
  const inNode = `Reason must be less than ${MOST_REASON_BYTES} bytes; received ${length}`;
  throw domError("SyntaxError", IN_BROWSER ? inBrowser : inNode);
}

module.exports = { CloseEvent, WebSocket };
