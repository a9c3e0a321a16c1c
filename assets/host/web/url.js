// https://url.spec.whatwg.org/#url-class. A setter rebuilds the text and has the host parse it again.
const host = require("host");
const { IN_BROWSER, INSPECT, defineInterface, inConstructor, inMethod, pick, requireArguments, show, tagOf } =
  require("web/idl");

const PARTS = ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search"];
const escapeMarks = (text, marks) => text.replace(marks, encodeURIComponent);
const withPrefix = (prefix, text) => (text === "" || text.startsWith(prefix) ? text : prefix + text);

/** For each part that can be set: the parts that a new value changes. */
const SETTERS = {
  protocol: (text) => ({ protocol: `${text.split(":")[0]}:` }),
  username: (text) => ({ username: escapeMarks(text, /[:@/?#]/g) }),
  password: (text) => ({ password: escapeMarks(text, /[:@/?#]/g) }),
  host: (text) => {
    const [, hostname, port] = /^(\[.*\]|[^:/?#]*):?(\d*)/.exec(text);
    return port ? { hostname, port } : { hostname };
  },
  hostname: (text) => ({ hostname: text.split(/[/?#]/)[0] }),
  port: (text) => (/^(\d|$)/.test(text) ? { port: /^\d*/.exec(text)[0] } : {}),
  pathname: (text) => ({ pathname: withPrefix("/", escapeMarks(text, /[?#]/g)) }),
  search: (text) => ({ search: withPrefix("?", escapeMarks(text, /#/g)) }),
  hash: (text) => ({ hash: withPrefix("#", text) }),
};

class URL {
  #parts;
  #params;

  static {
    for (const [part, changesFor] of Object.entries(SETTERS)) {
      Object.defineProperty(this.prototype, part, {
        get() {
          return this.#parts[part];
        },
        set(value) {
          this.#change(changesFor(`${value}`));
          if (part === "search") this.#bindParams();
        },
        enumerable: true,
        configurable: true,
      });
    }
  }

  constructor(url, base = undefined) {
    requireArguments(inConstructor("URL"), 1, arguments.length);
    const parts = parse(url, base);
    if (parts) {
      this.#setParts(parts);
      return;
    }
    const isBaseInvalid = IN_BROWSER && base !== undefined && !parse(base);
    throw invalidUrl(inConstructor("URL") + (isBaseInvalid ? "Invalid base URL" : "Invalid URL"), url);
  }

  static canParse(url, base = undefined) {
    return parse(url, base) !== null;
  }
  static parse(url, base = undefined) {
    return URL.canParse(url, base) ? new URL(url, base) : null;
  }
  static createObjectURL(blob) {
    if (!["Blob", "File"].includes(tagOf(blob))) {
      throw new TypeError(`${inMethod("URL", "createObjectURL")}Overload resolution failed.`);
    }
    const owner = IN_BROWSER ? `${require("web/network").ORIGIN}/` : "nodedata:";
    const url = `blob:${owner}${require("web/crypto").crypto.randomUUID()}`;
    require("web/bulletin").post("blob", url, blob);
    return url;
  }
  static revokeObjectURL(url) {
    require("web/bulletin").post("blob", `${url}`, undefined);
  }

  get href() {
    return this.#parts.href;
  }
  set href(url) {
    const parts = parse(url);
    if (!parts) throw invalidUrl(`${IN_BROWSER ? "Failed to set the 'href' property on 'URL': " : ""}Invalid URL`, url);
    this.#setParts(parts);
    this.#bindParams();
  }
  get origin() {
    return this.#parts.origin;
  }
  get searchParams() {
    if (!this.#params) {
      this.#params = new (require("web/url-search-params").URLSearchParams)();
      this.#bindParams();
    }
    return this.#params;
  }

  toString() {
    return this.#parts.href;
  }
  toJSON() {
    return this.#parts.href;
  }

  /** A change that makes the URL invalid is ignored. */
  #change(changes) {
    const { href, protocol, username, password, hostname, port, pathname, search, hash } = { ...this.#parts, ...changes };
    const hasAuthority = href.startsWith("//", this.#parts.protocol.length);
    const credentials = username || password ? `${username}:${password}@` : "";
    const authority = hasAuthority ? `//${credentials}${hostname}${port && `:${port}`}` : "";
    this.#setParts(parse(protocol + authority + pathname + search + hash) ?? this.#parts);
  }

  #setParts(parts) {
    this.#parts = parts;
    host.show(this, { href: parts.href });
  }

  #bindParams() {
    if (!this.#params) return;
    const onChange = (query) => this.#change({ search: query && `?${query}` });
    require("web/url-search-params").bindParams(this.#params, this.#parts.search, onChange);
  }

  [INSPECT](depth) {
    return show("URL", pick(this, [...PARTS, "searchParams", "hash"]), depth);
  }
}

defineInterface(URL);

function parse(url, base = undefined) {
  if (base !== undefined && !host.parseUrl(`${base}`, undefined)) return null;
  return host.parseUrl(`${url}`, base === undefined ? undefined : `${base}`);
}

/** @returns {TypeError} */
function invalidUrl(message, input) {
  const error = new TypeError(message);
  return IN_BROWSER ? error : Object.assign(error, { code: "ERR_INVALID_URL", input: `${input}` });
}

module.exports = { URL, invalidUrl };
