// https://fetch.spec.whatwg.org/#response-class
const host = require("host");
const { Body, defineBodyMembers } = require("web/body");
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, inConstructor, pick, show } = require("web/idl");
const { BODILESS_STATUSES, ORIGIN, resolveUrl } = require("web/network");

const headersModule = () => require("web/headers");

class Response {
  /** @type {{ type: string, url: string, status: number, statusText: string, body: Body, headers?: Headers }} */
  #state;

  static {
    defineBodyMembers(this, (response) => response.#state.body);
  }

  constructor(content = null, init = undefined) {
    this.#state = content === INTERNAL ? init : Response.#stateOf(content, init);
    const { status, url } = this.#state;
    host.show(this, { status, ok: status >= 200 && status <= 299, url });
  }

  static #stateOf(content, init) {
    const body = content instanceof Body ? content : Body.from(content);
    const status = checkedStatus(init?.status ?? 200, body);
    const headers = headersModule().headersOption(init?.headers, inConstructor("Response"), "ResponseInit");
    if (body.source.type && !headers.has("content-type")) headers.set("content-type", body.source.type);
    return { type: "default", url: "", status, statusText: `${init?.statusText ?? ""}`, body, headers };
  }

  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text !== undefined) return new Response(new Body(text, { type: "application/json" }), init);
    throw new TypeError("The data is not JSON serializable");
  }
  static error() {
    return emptyResponse("error", 0);
  }
  static redirect(url, status = 302) {
    return new Response(null, { status, headers: { location: resolveUrl(`${url}`)?.href } });
  }

  get type() {
    return this.#state.type;
  }
  get url() {
    return this.#state.url;
  }
  get redirected() {
    return Boolean(this.#state.body.source.reply?.isRedirected);
  }
  get status() {
    return this.#state.status;
  }
  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }
  get statusText() {
    return this.#state.statusText;
  }
  get headers() {
    // Made on demand, since most programs never look.
    return (this.#state.headers ??= headersModule().receivedHeaders(this.#state.body.source.reply?.headers ?? {}));
  }

  clone() {
    const { body, headers } = this.#state;
    const copies = { body: body.clone("Response"), headers: headers && headersModule().cloneHeaders(headers) };
    return new Response(INTERNAL, { ...this.#state, ...copies });
  }

  [INSPECT](depth) {
    const { content, isUsed, stream: source } = this.#state.body;
    const stream = { locked: isUsed, state: isUsed ? "closed" : "readable", supportsBYOB: true };
    const body = content === null ? null : (source?.stream ?? { [INSPECT]: (left) => show("ReadableStream", stream, left) });
    const head = pick(this, ["status", "statusText", "headers"]);
    return show("Response", { ...head, body, ...pick(this, ["bodyUsed", "ok", "redirected", "type", "url"]) }, depth);
  }
}

defineInterface(Response);

function checkedStatus(value, body) {
  const status = Math.trunc(value) || 0;
  const prefix = inConstructor("Response");
  if (status < 200 || status > 599) {
    if (!IN_BROWSER) throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    throw new RangeError(`${prefix}The status provided (${status}) is outside the range [200, 599].`);
  }
  if (body.content === null || !BODILESS_STATUSES.includes(status)) return status;
  if (!IN_BROWSER) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  throw new TypeError(`${prefix}Response with null body status cannot have body`);
}

function emptyResponse(type, status) {
  return new Response(INTERNAL, { type, url: "", status, statusText: "", body: new Body(null) });
}

/**
 * @param {import("./network").Reply} reply
 * @param {import("./request").RequestState} request
 * @param {number} receivedAt_ms
 * @returns {Response}
 */
function responseFor(reply, { signal, options }, receivedAt_ms) {
  const { url, status, statusText } = reply;
  const isCrossOrigin = IN_BROWSER && url.startsWith("http") && !url.startsWith(`${ORIGIN}/`);
  if (isCrossOrigin && options.mode === "no-cors") return emptyResponse("opaque", 0);
  const inflow = reply.feed && require("web/inflow").Inflow.start(reply.feed, signal);
  const body = new Body(inflow ? "" : reply.body, { reply, receivedAt_ms, signal, inflow });
  return new Response(INTERNAL, { type: isCrossOrigin ? "cors" : "basic", url, status, statusText, body });
}

module.exports = { Response, responseFor };
