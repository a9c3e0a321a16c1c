// `url.parse` and `url.format`, which predate the URL standard: https://nodejs.org/api/url.html#legacy-url-api
const host = require("host");
const querystring = require("node/querystring");
const { checkType, invalidType } = require("node/errors");
const { refuseCalls } = require("node/members");

const FIELDS = "protocol slashes auth host port hostname hash search query pathname path href".split(" ");
/** Schemes that have a host only after `//`. */
const SLASHED_PROTOCOL = /^(https?|ftp|gopher|file|wss?):$/;
const EVERYDAY_HOST = /^([\w.+-]*|\[[\da-f:.]+\])(?::(\d*))?$/i;
const UNSAFE_CHARACTERS = /[\t\n\r "'<>\\^`{|}]/g;

let hasWarned = false;

class Url {
  constructor() {
    for (const field of FIELDS) this[field] = null;
  }

  format() {
    return format(this);
  }
}
refuseCalls(Url.prototype, "Url.prototype", "parse parseHost resolve resolveObject");

/**
 * @param {string | Url} text
 * @param {boolean} [parsesQuery]
 * @param {boolean} [slashesDenoteHost] Whether `//a/b` has a host.
 * @returns {Url}
 */
function parse(text, parsesQuery, slashesDenoteHost) {
  warnOnce();
  if (text instanceof Url) return text;
  checkType(text, "url", "string");
  const url = new Url();
  const [, start, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text.trim());
  const pathname = readOrigin(url, start.replaceAll("\\", "/"), slashesDenoteHost);
  // A plain path with no fragment is taken as it is, and a script is never escaped.
  const isPlainPath = !slashesDenoteHost && /^\/(?!\/\/)[^#@\s]*$/.test(start) && !/\s/.test(search) && !hash;
  const isVerbatim = isPlainPath || url.protocol === "javascript:";
  const escaped = (part) => (isVerbatim ? part : part?.replace(UNSAFE_CHARACTERS, percentEncoded)) || null;
  url.hash = escaped(hash);
  url.search = escaped(search);
  url.query = url.search?.slice(1) ?? null;
  if (parsesQuery) url.query = querystring.parse(url.query);
  url.pathname = escaped(pathname) ?? (url.hostname && SLASHED_PROTOCOL.test(url.protocol) ? "/" : null);
  url.path = (url.pathname ?? "") + (url.search ?? "") || null;
  url.href = format(url);
  return url;
}

/**
 * Fills in the fields that come before the path.
 * @type {(url: Url, text: string, slashesDenoteHost?: boolean) => string} Returns the path.
 */
function readOrigin(url, text, slashesDenoteHost) {
  url.protocol = /^[a-z\d.+-]+:/i.exec(text)?.[0].toLowerCase() ?? null;
  const rest = text.slice(url.protocol?.length ?? 0);
  if (url.protocol === "javascript:") return rest;
  const mayHaveHost = url.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest);
  if (mayHaveHost && rest.startsWith("//")) url.slashes = true;
  if (!url.slashes && (!url.protocol || SLASHED_PROTOCOL.test(url.protocol))) return rest;
  const [, auth, hostAndPort, path] = /^(?:([^/]*)@)?([^/]*)(.*)$/s.exec(url.slashes ? rest.slice(2) : rest);
  const [, name, port] = EVERYDAY_HOST.exec(hostAndPort) ?? host.unsupported(`url.parse of the host "${hostAndPort}"`);
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.host = name.toLowerCase() + (port ? `:${port}` : "");
  url.port = port || null;
  url.hostname = name.toLowerCase().replace(/[[\]]/g, "");
  return path;
}

/** @type {(url: string | Partial<Url>) => string} */
function format(url) {
  if (typeof url === "string") return parse(url).href;
  if (typeof url !== "object" || url === null) throw invalidType("urlObject", "one of type object or string", url);
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ":") : "";
  const authority = authorityOf(url);
  const pathname = (url.pathname || "").replace(/[#?]/g, percentEncoded);
  const search = (url.search || querystring.stringify(url.query)).replaceAll("#", "%23");
  const hasSlashes = url.slashes || (authority && SLASHED_PROTOCOL.test(protocol));
  const middle = hasSlashes
    ? `//${authority}${startingWith("/", pathname)}`
    : (protocol === "file:" ? "//" : authority) + pathname;
  return protocol + middle + startingWith("?", search) + startingWith("#", url.hash || "");
}

function authorityOf(url) {
  const auth = url.auth ? `${encodeURIComponent(url.auth).replaceAll("%3A", ":")}@` : "";
  if (url.host) return auth + url.host;
  if (!url.hostname) return "";
  const name = /^[^[].*:|^:/.test(url.hostname) ? `[${url.hostname}]` : url.hostname;
  return auth + name + (url.port ? `:${url.port}` : "");
}

function startingWith(mark, text) {
  return text === "" || text.startsWith(mark) ? text : mark + text;
}

function percentEncoded(character) {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function warnOnce() {
  if (hasWarned) return;
  hasWarned = true;
  const message = "`url.parse()` is deprecated, as it follows no standard. Use `new URL()` instead.";
  require("node/warnings").emitWarning(message, "DeprecationWarning", "DEP0169");
}

module.exports = { Url, format, parse };
