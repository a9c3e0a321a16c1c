// What Express adds to a response.
const host = require("host");
const { STATUS_CODES } = require("web/http-names");
const { ServerResponse } = require("node/http/server-response");
const { refuseCalls } = require("node/members");

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  bin: "application/octet-stream",
  css: "text/css",
  csv: "text/csv",
  gif: "image/gif",
  htm: "text/html",
  html: "text/html",
  ico: "image/vnd.microsoft.icon",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  js: "text/javascript",
  json: "application/json",
  md: "text/markdown",
  mjs: "text/javascript",
  pdf: "application/pdf",
  png: "image/png",
  svg: "image/svg+xml",
  text: "text/plain",
  txt: "text/plain",
  xml: "application/xml",
};

class Response extends ServerResponse {
  /** @param {number} code */
  status(code) {
    const complaint = `Invalid status code: ${JSON.stringify(code)}. Status code must be`;
    if (!Number.isInteger(code)) throw new TypeError(`${complaint} an integer.`);
    if (code < 100 || code > 999) throw new RangeError(`${complaint} greater than 99 and less than 1000.`);
    this.statusCode = code;
    return this;
  }

  /** @type {(name: string | object, value?: unknown) => this} */
  set(name, value) {
    if (typeof name !== "string") for (const field of Object.entries(name)) this.set(...field);
    else if (name.toLowerCase() === "content-type") this.setHeader(name, contentType(`${value}`));
    else this.setHeader(name, Array.isArray(value) ? value.map(String) : `${value}`);
    return this;
  }
  /** @type {(name: string | object, value?: unknown) => this} */
  header(name, value) {
    return this.set(name, value);
  }
  /** @type {(name: string, value: unknown) => this} */
  append(name, value) {
    return this.set(name, this.hasHeader(name) ? [this.get(name), value].flat() : value);
  }
  /** @param {string} name */
  get(name) {
    return this.getHeader(name);
  }
  /** @param {string} type */
  type(type) {
    return this.set("Content-Type", type);
  }
  /** @param {string} url */
  location(url) {
    return this.set("Location", `${url}`.replace(/[^!-~]+|["<>`{}]/g, encodeURIComponent));
  }

  /** @type {(body?: unknown) => this} */
  send(body) {
    const isText = typeof body === "string";
    if (!isText && body !== undefined && body !== null && !(body instanceof Uint8Array)) return this.json(body);
    if (body !== undefined && body !== null && !this.hasHeader("content-type")) this.type(isText ? "html" : "bin");
    if (isText) this.setHeader("Content-Type", withCharset(this.get("content-type")));
    const bytes = body instanceof Uint8Array ? body : host.encode(isText ? body : "", "utf8");
    if (body !== undefined) this.set("Content-Length", bytes.length);
    if (body !== undefined && this.app.enabled("etag") && !this.hasHeader("etag")) this.set("ETag", weakTagOf(bytes));
    if (isCachedByClient(this)) this.status(304);
    if (this.statusCode === 204 || this.statusCode === 304) {
      this.removeHeader("Content-Type");
      this.removeHeader("Content-Length");
    }
    return this.end(bytes.length > 0 ? bytes : undefined);
  }

  /** @type {(value: unknown) => this} */
  json(value) {
    const text = JSON.stringify(value, this.app.get("json replacer"), this.app.get("json spaces"));
    if (!this.hasHeader("content-type")) this.type("json");
    return this.send(text);
  }

  /** @type {(path: string, options?: object, callback?: Function) => void} */
  sendFile(path, options, callback) {
    require("node/express/files").sendFile(this, path, options, callback);
  }

  /** @param {number} code */
  sendStatus(code) {
    return this.status(code).type("txt").send(STATUS_CODES[code] ?? `${code}`);
  }

  /** @param {any[]} args A URL, perhaps after a status. */
  redirect(...args) {
    const status = args.length > 1 ? args[0] : 302;
    const text = `${STATUS_CODES[status]}. Redirecting to ${this.location(args.at(-1)).get("location")}`;
    this.append("Vary", "Accept").type("txt").status(status).set("Content-Length", text.length).end(text);
  }
}

refuseCalls(Response.prototype, "res", "attachment clearCookie cookie download format jsonp links render vary");

/** @type {(extension: string) => string | undefined} */
function mediaTypeOf(extension) {
  return MEDIA_TYPES[extension.replace(/^\./, "").toLowerCase()];
}

/** @param {string} type A media type, or a file's extension. */
function contentType(type) {
  const full = type.includes("/") ? type : (mediaTypeOf(type) ?? host.unsupported(`res.type("${type}")`));
  return /^(text\/|application\/(json|javascript)$)/.test(full) ? withCharset(full) : full;
}

/** @param {string} type */
function withCharset(type) {
  return type.includes("charset") ? type : `${type}; charset=utf-8`;
}

/** @param {Uint8Array} bytes */
function weakTagOf(bytes) {
  return `W/"${bytes.length.toString(16)}-${host.decode(host.hash("sha1", bytes), "base64").replace(/=$/, "")}"`;
}

/** @param {any} response */
function isCachedByClient(response) {
  const { method, headers } = response.req;
  const isCacheable = (method === "GET" || method === "HEAD") && response.statusCode < 300;
  return isCacheable && response.hasHeader("etag") && headers["if-none-match"] === response.get("etag");
}

module.exports = { Response, isCachedByClient, mediaTypeOf };
