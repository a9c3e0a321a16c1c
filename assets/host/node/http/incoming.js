// https://nodejs.org/api/http.html#class-httpincomingmessage
const host = require("host");
const { Buffer } = require("node/buffer");
const { fieldsOf } = require("node/http/fields");
const { ENDPOINT } = require("node/net/internals");
const { Readable } = require("node/stream/index");

/** Messages whose body is thrown away. @type {WeakSet<object>} */
const discarded = new WeakSet();

class IncomingMessage extends Readable {
  httpVersionMajor = 1;
  httpVersionMinor = 1;
  httpVersion = "1.1";
  complete = false;
  /** @type {string[]} */
  rawHeaders = [];
  /** @type {Record<string, any>} */
  headers = {};
  /** @type {string[]} */
  rawTrailers = [];
  trailers = {};
  aborted = false;
  upgrade = false;
  url = "";
  /** @type {string | null} */
  method = null;
  /** @type {number | null} */
  statusCode = null;
  /** @type {string | null} */
  statusMessage = null;

  /** @param {any} socket */
  constructor(socket) {
    super();
    this.socket = socket;
  }

  get connection() {
    return this.socket;
  }
  get headersDistinct() {
    const distinct = Object.create(null);
    for (const [name, value] of fieldsOf(this.rawHeaders)) (distinct[name.toLowerCase()] ??= []).push(value);
    return distinct;
  }

  /** @type {(timeout_ms: number, callback?: Function) => this} */
  setTimeout(timeout_ms, callback) {
    if (callback) this.on("timeout", callback);
    this.socket.setTimeout(timeout_ms);
    return this;
  }

  _read() {
    if (this.complete) this.push(null);
    else this.socket?.[ENDPOINT]?.resume();
  }

  /** @type {(error: Error | null, done: (error: Error | null) => void) => void} */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit("aborted");
      this.socket?.destroy(error);
    }
    const finishDestroying = () => done(this.listenerCount("error") > 0 ? error : null);
    host.nextTick(finishDestroying, []);
  }
}

/** @type {(socket: any, head: import("./parser").Head, Class?: typeof IncomingMessage) => IncomingMessage} */
function messageFor(socket, head, Class = IncomingMessage) {
  const { version, method = null, url = "", status = null, statusText = null, rawHeaders, headers } = head;
  const message = new Class(socket);
  Object.assign(message, { httpVersion: version, httpVersionMinor: Number(version[2]), rawHeaders, headers });
  return Object.assign(message, { method, url, statusCode: status, statusMessage: statusText });
}

/** @type {(message: IncomingMessage, bytes: Uint8Array) => void} */
function addBody(message, bytes) {
  if (discarded.has(message) || message.destroyed) return;
  if (!message.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) message.socket?.[ENDPOINT].pause();
}

/**
 * A message that nobody listens to is ended when it is first read, which spares a plain request four ticks.
 * @param {IncomingMessage} message
 */
function endBody(message) {
  message.complete = true;
  message.socket?.[ENDPOINT].resume();
  if (isHeard(message)) message.push(null);
}

/** @param {IncomingMessage} message */
function discardBody(message) {
  if (discarded.has(message)) return;
  discarded.add(message);
  message.removeAllListeners("data");
  if (isHeard(message) || !message.complete) message.resume();
}

/** @param {IncomingMessage} message */
function isHeard(message) {
  return message.eventNames().length > 0 || message.readableFlowing !== null || message.readableLength > 0;
}

module.exports = { IncomingMessage, addBody, discardBody, endBody, messageFor };
