// https://fetch.spec.whatwg.org/#request-class
const host = require("host");
const { Body, defineBodyMembers } = require("web/body");
const { IN_BROWSER, INSPECT, defineInterface, inConstructor, isObject, pick, requireArguments, show, tagOf } =
  require("web/idl");
const { resolveUrl } = require("web/network");

const STANDARD_METHODS = ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"];
/** Options that a request remembers, though the simulated network ignores them. */
const DEFAULT_OPTIONS = {
  destination: "",
  referrer: "about:client",
  referrerPolicy: "",
  mode: "cors",
  credentials: "same-origin",
  cache: "default",
  redirect: "follow",
  integrity: "",
  keepalive: false,
};

/** @typedef {{ method: string, url: string, headers?: Headers, body: Body, signal?: AbortSignal, options: object }} RequestState */

/** @type {(input: unknown) => RequestState | undefined} */
let stateOf;

class Request {
  #state;

  static {
    stateOf = (input) => (isObject(input) && #state in input ? input.#state : undefined);
    defineBodyMembers(this, (request) => request.#state.body);
    for (const [name, fallback] of Object.entries(DEFAULT_OPTIONS)) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#state.options[name] ?? fallback;
        },
        configurable: true,
      });
    }
  }

  constructor(input, init = undefined) {
    requireArguments(inConstructor("Request"), 1, arguments.length);
    this.#state = prepareRequest(input, init, inConstructor("Request"));
    host.show(this, { method: this.#state.method, url: this.#state.url });
  }

  get method() {
    return this.#state.method;
  }
  get url() {
    return this.#state.url;
  }
  get headers() {
    return (this.#state.headers ??= new (require("web/headers").Headers)());
  }
  get signal() {
    return (this.#state.signal ??= require("web/abort").AbortSignal.any([]));
  }

  clone() {
    const copy = new Request(this.url);
    const headers = require("web/headers").cloneHeaders(this.headers);
    copy.#state = { ...this.#state, headers, body: this.#state.body.clone("Request") };
    return copy;
  }

  [INSPECT](depth) {
    return show("Request", pick(this, ["method", "url", "headers", ...Object.keys(DEFAULT_OPTIONS), "signal"]), depth);
  }
}

defineInterface(Request);

/**
 * Checks and merges the arguments of `fetch` or `new Request`.
 * @param {Request | string} input
 * @param {object | undefined} init
 * @param {string} prefix How an error's message begins.
 * @returns {RequestState}
 */
function prepareRequest(input, init, prefix) {
  init ??= {};
  if (!isObject(init)) throw new TypeError(`${prefix}The provided value is not of type 'RequestInit'.`);
  const original = stateOf(input);
  const url = original?.url ?? absoluteUrl(`${input}`, prefix);
  const method = init.method === undefined ? (original?.method ?? "GET") : checkedMethod(`${init.method}`, prefix);
  const signal = followerOf(init.signal === undefined ? original?.signal : init.signal, prefix);
  const body = takeBody(init.body, original, prefix);
  if (body.content !== null && (method === "GET" || method === "HEAD")) {
    throw new TypeError(`${prefix}Request with GET/HEAD method cannot have body.`);
  }
  if (body.source.isStreamed && init.body && init.duplex === undefined) {
    const inBrowser = `${prefix}The \`duplex\` member must be specified for a request with a streaming body`;
    throw new TypeError(IN_BROWSER ? inBrowser : "RequestInit: duplex option is required when sending a body.");
  }
  const headers = headersFor(init.headers ?? original?.headers, body, prefix);
  return { method, url, headers, body, signal, options: { ...original?.options, ...init } };
}

/** Node.js has no page for a URL to be relative to. */
function absoluteUrl(text, prefix) {
  const url = IN_BROWSER ? resolveUrl(text) : host.parseUrl(text, undefined);
  if (url) return url.href;
  const options = IN_BROWSER ? undefined : { cause: require("web/url").invalidUrl("Invalid URL", text) };
  throw new TypeError(`${prefix}Failed to parse URL from ${text}`, options);
}

function checkedMethod(method, prefix) {
  if (STANDARD_METHODS.includes(method.toUpperCase())) return method.toUpperCase();
  if (require("web/headers").HTTP_TOKEN.test(method)) return method;
  throw new TypeError(`${prefix}'${method}' is not a valid HTTP method.`);
}

/** A request has a signal of its own, which is why `abort` listeners run before `fetch` rejects. */
function followerOf(signal, prefix) {
  if (signal === undefined || signal === null) return undefined;
  if (["AbortSignal", "TaskSignal"].includes(tagOf(signal))) return require("web/abort").AbortSignal.any([signal]);
  const reason = IN_BROWSER
    ? "Failed to read the 'signal' property from 'RequestInit': Failed to convert value to 'AbortSignal'."
    : `RequestInit: Expected signal ("${host.inspect(signal, 0)}") to be an instance of AbortSignal.`;
  throw new TypeError(prefix + reason);
}

function takeBody(init, original, prefix) {
  if ((init ?? null) !== null || !original || original.body.content === null) return Body.from(init);
  if (original.body.isUnusable) {
    throw new TypeError(`${prefix}Cannot construct a Request with a Request object that has already been used.`);
  }
  return original.body.handOver();
}

function headersFor(init, { source }, prefix) {
  if (init === undefined && !source.type) return undefined;
  const headers = require("web/headers").headersOption(init, prefix, "RequestInit");
  if (source.type && !headers.has("content-type")) headers.set("content-type", source.type);
  return headers;
}

module.exports = { Request, prepareRequest };
