// https://nodejs.org/api/http.html#class-httpserverresponse
const host = require("host");
const { codedError } = require("node/errors");
const { encodeHead, fieldsOf, headersSentError, validateHeaderName, validateHeaderValue, valueIn } = require("node/http/fields");
const { STATUS_CODES } = require("web/http-names");
const { FIELDS, FIX_HEAD, OUTBOX, OutgoingMessage } = require("node/http/outgoing");
const { mayHaveBody } = require("node/http/parser");
const { refuseCalls } = require("node/members");

/** @typedef {import("./fields").Field} Field */

class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;
  sendDate = true;
  shouldKeepAlive = true;

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    host.show(this, { headersSent: false });
  }

  /** @type {(statusCode: number, statusMessage?: any, headers?: any) => this} */
  writeHead(statusCode, statusMessage, headers) {
    if (this.headersSent) throw headersSentError("write");
    const status = statusCode | 0;
    if (status < 100 || status > 999) {
      throw codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${statusCode}`);
    }
    if (typeof statusMessage === "string") this.statusMessage = statusMessage;
    else headers ??= statusMessage;
    this.statusMessage ||= STATUS_CODES[status] ?? "unknown";
    this.statusCode = status;
    const fields = this.#mergedWith(fieldsOf(headers));
    if (this.sendDate && valueIn(fields, "date") === undefined) fields.push(["Date", httpDate()]);
    this.#addConnectionFields(fields);
    const isAllowed = mayHaveBody(status, this.req.method);
    const isFramed = isAllowed && this.req.httpVersion === "1.1";
    this[FIX_HEAD](`HTTP/1.1 ${status} ${this.statusMessage}`, fields, { isAllowed, isFramed });
    host.show(this, { headersSent: true, statusCode: status });
    return this;
  }

  /**
   * As in Node.js, `getHeader` knows what `writeHead` was given only if `setHeader` was called first.
   * @param {Field[]} given
   */
  #mergedWith(given) {
    const wereSet = this[FIELDS].size > 0;
    for (const [name, value] of given) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      if (wereSet) this.setHeader(name, value);
    }
    return wereSet ? [...this[FIELDS].values()] : [...given];
  }

  /** @param {Field[]} fields */
  #addConnectionFields(fields) {
    const chosen = valueIn(fields, "connection");
    if (chosen !== undefined) return void (this.shouldKeepAlive = !/close/i.test(chosen));
    this.shouldKeepAlive &&= this.req.httpVersion === "1.1";
    fields.push(["Connection", this.shouldKeepAlive ? "keep-alive" : "close"]);
    const timeout_ms = this.req.socket?.server?.keepAliveTimeout;
    if (this.shouldKeepAlive && timeout_ms) fields.push(["Keep-Alive", `timeout=${Math.floor(timeout_ms / 1000)}`]);
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  writeContinue() {
    this[OUTBOX].add(encodeHead("HTTP/1.1 100 Continue", []));
    this[OUTBOX].flush();
  }

  /** @type {(timeout_ms: number, callback?: Function) => this} */
  setTimeout(timeout_ms, callback) {
    if (callback) this.on("timeout", callback);
    this.socket?.setTimeout(timeout_ms);
    return this;
  }
}

refuseCalls(ServerResponse.prototype, "response", "assignSocket detachSocket writeEarlyHints writeProcessing");

function httpDate() {
  return new Date().toUTCString();
}

module.exports = { ServerResponse };
