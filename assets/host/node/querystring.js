// https://nodejs.org/api/querystring.html
const host = require("host");

const USUAL_MOST_KEYS = 1000;

/** @type {(text: unknown) => string} */
function escape(text) {
  if (`${text}`.isWellFormed()) return encodeURIComponent(text);
  throw require("node/errors").codedError(URIError, "ERR_INVALID_URI", "URI malformed");
}

/**
 * Never throws: a stray `%` stays, and bytes that are not UTF-8 become U+FFFD.
 * @type {(text: string) => string}
 */
function unescape(text) {
  const toBytes = (run) => Uint8Array.from(run.slice(1).split("%"), (pair) => parseInt(pair, 16));
  return `${text}`.replace(/(%[\da-f]{2})+/gi, (run) => host.decode(toBytes(run), "utf8"));
}

/**
 * @param {string} text
 * @param {string} [separator] Between pairs.
 * @param {string} [equals] Between a key and its value.
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options]
 * @returns {Record<string, string | string[]>}
 */
function parse(text, separator, equals, options) {
  const fields = { __proto__: null };
  if (typeof text !== "string") return fields;
  const custom = options?.decodeURIComponent;
  const decode = (part) => (custom ? custom(part.replaceAll("+", "%20")) : unescape(part.replaceAll("+", " ")));
  const mostKeys = options?.maxKeys ?? USUAL_MOST_KEYS;
  for (const pair of text.split(separator || "&", mostKeys > 0 ? mostKeys : undefined)) {
    if (pair === "") continue;
    const [rawKey, ...rest] = pair.split(equals || "=");
    const [key, value] = [rawKey, rest.join(equals || "=")].map((part) => part && decode(part));
    fields[key] = key in fields ? [fields[key], value].flat() : value;
  }
  return fields;
}

/**
 * @param {object} fields
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ encodeURIComponent?: (text: string) => string }} [options]
 * @returns {string}
 */
function stringify(fields, separator, equals, options) {
  if (typeof fields !== "object" || fields === null) return "";
  const encode = options?.encodeURIComponent ?? escape;
  const pairs = Object.entries(fields).flatMap(([key, values]) =>
    [values].flat().map((value) => encode(key) + (equals || "=") + encode(textOf(value))),
  );
  return pairs.join(separator || "&");
}

function textOf(value) {
  return ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? `${value}` : "";
}

module.exports = { unescape, escape, stringify, encode: stringify, parse, decode: parse };
require("node/members").refuseCalls(module.exports, "querystring", "unescapeBuffer");
