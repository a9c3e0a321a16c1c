// The body of a Request or a Response, and when reading it settles: https://fetch.spec.whatwg.org/#body-mixin
const host = require("host");
const { IN_BROWSER, inMethod, promiseOf, refuseCalls, tagOf } = require("web/idl");

/** A body follows its headers a moment later, so a zero-delay timer set between the two runs first. */
const BODY_LAG_MS = 1;

const streams = () => require("web/streams/body");

class Body {
  #isRead = false;
  /** @type {import("./streams/source").Source | undefined} Made when the program asks; every read then goes through it. */
  stream;

  /**
   * @param {string | Uint8Array | null} content Empty for a body that is still to come.
   * @param {object} [source]
   * @param {string} [source.type] The media type that the content implies.
   * @param {FormData} [source.form] The form that the content was made from.
   * @param {import("./network").Reply} [source.reply] The reply that brought it.
   * @param {number} [source.receivedAt_ms] When that reply's headers came.
   * @param {AbortSignal} [source.signal] The signal of the request for it.
   * @param {import("./inflow").Inflow} [source.inflow] The content, if it comes piece by piece.
   * @param {Blob} [source.blob] The blob that the content was made from.
   * @param {boolean} [source.isStreamed] The content is whatever the program's own stream gives.
   */
  constructor(content, source = {}) {
    this.content = content;
    this.source = source;
  }

  /** https://fetch.spec.whatwg.org/#concept-bodyinit-extract */
  static from(init) {
    if (init === undefined || init === null) return new Body(null);
    if (init instanceof ArrayBuffer || ArrayBuffer.isView(init)) return new Body(require("web/encoding").bytesIn(init).slice());
    switch (tagOf(init)) {
      case "Blob":
      case "File":
        return new Body(require("web/blob").bytesOf(init), { type: init.type, blob: init });
      case "ReadableStream":
        return streams().bodyOfStream(init);
      case "FormData": {
        const { text, type } = require("web/form-data").toMultipart(init);
        return new Body(text, { type, form: init });
      }
      case "URLSearchParams":
        return new Body(`${init}`, { type: "application/x-www-form-urlencoded;charset=UTF-8" });
      default:
        if (!IN_BROWSER && init[Symbol.asyncIterator]) return streams().bodyOfIterable(init);
        return new Body(`${init}`, { type: "text/plain;charset=UTF-8" });
    }
  }

  get isUsed() {
    return this.#isRead || Boolean(this.stream?.isDisturbed);
  }
  get isUnusable() {
    return this.isUsed || Boolean(this.stream?.lock);
  }

  /** @returns {string} */
  get text() {
    if (this.source.isStreamed && this.content === "") host.unsupported("sending a ReadableStream as a request's body");
    return this.content instanceof Uint8Array ? host.decode(this.content, "utf8") : (this.content ?? "");
  }
  /** @returns {Uint8Array} */
  get bytes() {
    return this.content instanceof Uint8Array ? this.content.slice() : host.encode(this.text, "utf8");
  }

  /** @param {"Request" | "Response"} owner */
  clone(owner) {
    if (this.isUnusable && !IN_BROWSER) throw new TypeError(`${owner}.clone: Body has already been consumed.`);
    if (this.isUnusable) throw new TypeError(`${inMethod(owner, "clone")}${owner} body is already used`);
    if (!this.stream) return new Body(this.content, { ...this.source, inflow: this.source.inflow?.clone() });
    const copy = new Body(this.content, this.source);
    [this.stream, copy.stream] = streams().split(this.stream);
    return copy;
  }

  /** @returns {Body} The same content for a new request, which uses this one up. */
  handOver() {
    const heir = Object.assign(new Body(this.content, this.source), { stream: this.stream });
    this.stream = undefined;
    this.#isRead = true;
    return heir;
  }

  /**
   * @param {"Request" | "Response"} owner
   * @param {string} method
   * @param {() => unknown} convert
   */
  consume(owner, method, convert) {
    return promiseOf((resolve, reject) => {
      if (this.isUnusable) {
        const inBrowser = this.isUsed ? "body stream already read" : "body stream is locked";
        throw new TypeError(IN_BROWSER ? inMethod(owner, method) + inBrowser : "Body is unusable: Body has already been read");
      }
      if (this.content === null) return resolve(convert());
      this.#isRead = true;
      const { signal, reply } = this.source;
      signal?.throwIfAborted();
      const stopWatching = signal && require("web/abort").whenAborted(signal, reject);
      const card = { api: `${owner.toLowerCase()}.${method}`, detail: reply?.shortUrl ?? "" };
      function readBody() {
        stopWatching?.();
        try {
          resolve(convert());
        } catch (error) {
          reject(error);
        }
      }
      if (this.stream) streams().readWhole(this, card, readBody, reject);
      else if (this.source.inflow) this.#whenFlowedIn(() => this.#whenRead(card, readBody), reject);
      else this.#whenRead(card, readBody);
    });
  }

  #whenFlowedIn(run, reject) {
    const { inflow } = this.source;
    inflow.onChange = () => {
      if (inflow.state === "failed") reject(inflow.error);
      if (inflow.state !== "ended") return;
      this.content = inflow.take();
      run();
    };
    inflow.onChange();
  }

  #whenRead(card, run) {
    const { reply, receivedAt_ms } = this.source;
    const isOnItsWay = reply?.body && host.time() < receivedAt_ms + BODY_LAG_MS;
    if (!reply) whenBufferRead(card, 0, run);
    else if (IN_BROWSER) host.schedule(card, "network", isOnItsWay ? BODY_LAG_MS : 0, run);
    // Node.js gets a small body with its headers, and hands it over before the loop moves on.
    else host.nextTick(run, []);
  }
}

/** Reading bytes that are already in memory takes a task in the browser, and two microtasks in Node.js. */
function whenBufferRead(card, delay_ms, run) {
  if (IN_BROWSER) host.schedule(card, "network", delay_ms, run);
  else host.microtask(card, () => host.microtask(card, run));
}

/** @type {Record<string, (body: Body, type: string) => unknown>} */
const READERS = {
  text: (body) => body.text,
  json: (body) => JSON.parse(body.text),
  bytes: (body) => body.bytes,
  arrayBuffer: (body) => body.bytes.buffer,
  blob: (body, type) => new (require("web/blob").Blob)([body.bytes], { type }),
  formData: (body, type) => require("web/form-data").fromBody(body, type),
};

/**
 * Gives Request or Response the members that read a body.
 * @param {Function} Class
 * @param {(instance: object) => Body} bodyOf
 */
function defineBodyMembers(Class, bodyOf) {
  for (const [method, read] of Object.entries(READERS)) {
    Class.prototype[method] = {
      [method]() {
        const body = bodyOf(this);
        return body.consume(Class.name, method, () => read(body, this.headers.get("content-type") ?? ""));
      },
    }[method];
  }
  const members = {
    get bodyUsed() {
      return bodyOf(this).isUsed;
    },
    get body() {
      const body = bodyOf(this);
      return body.content === null ? null : streams().streamOf(body, `${Class.name.toLowerCase()}.body`);
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  if (IN_BROWSER) refuseCalls(Class.prototype, Class.name, ["textStream"]);
}

/** @type {(body: Body) => Uint8Array | null} What a request sends. */
function bytesOfBody(body) {
  return body.content === null ? null : body.bytes;
}

module.exports = { BODY_LAG_MS, Body, bytesOfBody, defineBodyMembers, whenBufferRead };
