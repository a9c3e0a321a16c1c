// Reads HTTP/1.1 messages from a connection's bytes: https://www.rfc-editor.org/rfc/rfc9112
const { METHODS } = require("web/http-names");

const LINE_FEED = 10;
const MOST_HEAD_BYTES = 16384;
const REQUEST_LINE = /^(\S+) (\S+) HTTP\/(1\.[01])$/;
const STATUS_LINE = /^HTTP\/(1\.[01]) (\d{3}) ?(.*)$/;
const FIELD_LINE = /^([\w!#$%&'*+.^`|~-]+):(.*)$/;
/** Fields of which only the first counts. */
const SINGLE_FIELDS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since last-modified
  location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/**
 * @typedef {object} Head
 * @property {string} version
 * @property {string} [method]
 * @property {string} [url]
 * @property {number} [status]
 * @property {string} [statusText]
 * @property {string[]} rawHeaders Names and values in turn.
 * @property {Record<string, any>} headers
 * @property {boolean} keepsAlive
 */

/**
 * @typedef {{ kind: "head", head: Head } | { kind: "upgrade", head: Head, bytes: Uint8Array }
 *   | { kind: "body", bytes: Uint8Array } | { kind: "end" } | { kind: "error", error: Error }} Part
 */

class Parser {
  /** @type {"start" | "fields" | "body" | "chunk-size" | "chunk" | "chunk-end" | "trailers" | "stopped"} */
  #state = "start";
  #line = "";
  #headBytes = 0;
  #remaining = 0;
  /** @type {Head} */
  #head = { version: "", rawHeaders: [], headers: {}, keepsAlive: false };
  /** @type {Part[]} */
  #parts = [];
  #askedWith;
  #upgrades;

  /**
   * @param {string | null} askedWith The method whose response this reads, or null to read requests.
   * @param {(head: Head) => boolean} [upgrades] Whether what follows this head is no longer HTTP.
   */
  constructor(askedWith, upgrades = () => false) {
    this.#askedWith = askedWith;
    this.#upgrades = upgrades;
  }

  /** @type {(bytes: Uint8Array) => Part[]} */
  read(bytes) {
    let rest = bytes;
    while (rest.length > 0 && this.#state !== "stopped") {
      rest = this.#state === "body" || this.#state === "chunk" ? this.#readBody(rest) : this.#readLine(rest);
    }
    return this.#parts.splice(0);
  }

  /** Whether the body has no stated length, so that the connection's end is its end too. */
  get readsUntilClose() {
    return this.#state === "body" && this.#remaining === Infinity;
  }

  /** @param {Uint8Array} bytes */
  #readBody(bytes) {
    const count = Math.min(this.#remaining, bytes.length);
    this.#parts.push({ kind: "body", bytes: bytes.subarray(0, count) });
    this.#remaining -= count;
    if (this.#remaining === 0 && this.#state === "chunk") this.#state = "chunk-end";
    else if (this.#remaining === 0) this.#endMessage();
    return bytes.subarray(count);
  }

  /** @param {Uint8Array} bytes */
  #readLine(bytes) {
    const end = bytes.indexOf(LINE_FEED) + 1;
    const rest = bytes.subarray(end || bytes.length);
    this.#headBytes += bytes.length - rest.length;
    if (this.#headBytes > MOST_HEAD_BYTES) {
      this.#fail("HPE_HEADER_OVERFLOW", "Header overflow");
      return rest;
    }
    const line = this.#line + Reflect.apply(String.fromCharCode, null, bytes.subarray(0, end || bytes.length));
    this.#line = end ? "" : line;
    if (end) this.#takeLine(line.trimEnd(), rest);
    else if (this.#state === "start" && !/^\s*([A-Z-]*$|[A-Z-]+[ /])/.test(line)) this.#takeStartLine(line);
    return rest;
  }

  /** @type {(line: string, rest: Uint8Array) => void} */
  #takeLine(line, rest) {
    switch (this.#state) {
      case "start":
        return line === "" ? undefined : this.#takeStartLine(line);
      case "fields":
        return line === "" ? this.#endHead(rest) : this.#takeField(line);
      case "chunk-size":
        this.#remaining = parseInt(line, 16);
        this.#headBytes = 0;
        this.#state = this.#remaining > 0 ? "chunk" : "trailers";
        return this.#remaining >= 0 ? undefined : this.#fail("HPE_INVALID_CHUNK_SIZE", "Invalid character in chunk size");
      case "chunk-end":
        this.#state = "chunk-size";
        return undefined;
      default:
        return line === "" ? this.#endMessage() : undefined;
    }
  }

  /** @param {string} line */
  #takeStartLine(line) {
    const fields = { rawHeaders: [], headers: {}, keepsAlive: false };
    this.#state = "fields";
    if (this.#askedWith) {
      const [, version, status, statusText] = STATUS_LINE.exec(line) ?? [];
      if (!version) return this.#fail("HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/");
      this.#head = { version, status: Number(status), statusText, ...fields };
    } else {
      const [, method, url, version] = REQUEST_LINE.exec(line) ?? [];
      if (!METHODS.includes(method)) return this.#fail("HPE_INVALID_METHOD", "Invalid method encountered");
      this.#head = { version, method, url, ...fields };
    }
  }

  /** @param {string} line */
  #takeField(line) {
    const [, name, padded] = FIELD_LINE.exec(line) ?? [];
    if (!name) return this.#fail("HPE_INVALID_HEADER_TOKEN", "Invalid header token");
    const { headers, rawHeaders } = this.#head;
    const [key, value] = [name.toLowerCase(), padded.trim()];
    rawHeaders.push(name, value);
    if (key === "set-cookie") (headers[key] ??= []).push(value);
    else if (!Object.hasOwn(headers, key)) headers[key] = value;
    else if (!SINGLE_FIELDS.has(key)) headers[key] += `${key === "cookie" ? ";" : ","} ${value}`;
  }

  /** @param {Uint8Array} rest */
  #endHead(rest) {
    const head = this.#head;
    const { connection = "", "content-length": length, "transfer-encoding": coding = "" } = head.headers;
    if (this.#upgrades(head)) {
      this.#state = "stopped";
      return void this.#parts.push({ kind: "upgrade", head, bytes: rest });
    }
    if (length !== undefined && !/^\d+$/.test(length)) {
      return this.#fail("HPE_INVALID_CONTENT_LENGTH", "Invalid character in Content-Length");
    }
    this.#parts.push({ kind: "head", head });
    this.#remaining = Number(length ?? (this.#askedWith ? Infinity : 0));
    if (head.status && !mayHaveBody(head.status, this.#askedWith)) this.#endMessage();
    else if (/chunked/i.test(coding)) this.#state = "chunk-size";
    else if (this.#remaining > 0) this.#state = "body";
    else this.#endMessage();
    const offersMore = head.version === "1.1" ? !/close/i.test(connection) : /keep-alive/i.test(connection);
    head.keepsAlive = offersMore && !this.readsUntilClose;
  }

  #endMessage() {
    this.#state = "start";
    this.#headBytes = 0;
    this.#parts.push({ kind: "end" });
  }

  /** @type {(code: string, reason: string) => void} */
  #fail(code, reason) {
    this.#state = "stopped";
    this.#parts.push({ kind: "error", error: Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }) });
  }
}

/** @type {(status: number, method: string | null) => boolean} */
function mayHaveBody(status, method) {
  return method !== "HEAD" && status >= 200 && status !== 204 && status !== 304;
}

module.exports = { MOST_HEAD_BYTES, Parser, mayHaveBody };
