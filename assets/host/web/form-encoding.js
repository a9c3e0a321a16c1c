// https://url.spec.whatwg.org/#application/x-www-form-urlencoded
const host = require("host");

/** @returns {[string, string][]} */
function parseForm(text) {
  const fields = text.split("&").filter(Boolean);
  return fields.map((field) => {
    const [name, ...value] = field.replaceAll("+", " ").split("=");
    return [percentDecode(name), percentDecode(value.join("="))];
  });
}

/** @param {[string, string][]} pairs */
function serializeForm(pairs) {
  return pairs.map(([name, value]) => `${formEncode(name)}=${formEncode(value)}`).join("&");
}

/** Unlike `decodeURIComponent`, this never throws. */
function percentDecode(text) {
  if (!text.includes("%")) return text;
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => {
    const bytes = run.slice(1).split("%").map((hex) => parseInt(hex, 16));
    return host.decode(Uint8Array.from(bytes), "utf8");
  });
}

function formEncode(text) {
  return encodeURIComponent(text.toWellFormed())
    .replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");
}

/**
 * Adds a query to a URL that may already have one.
 * @param {string} url
 * @param {string} query
 */
function withQuery(url, query) {
  if (!query) return url;
  const [base] = url.split("#");
  return `${base}${base.includes("?") ? "&" : "?"}${query}`;
}

/** @returns {string} An object as libraries put it in a query: `ids[]=1&page[size]=5`. */
function serializeFields(fields) {
  const flatten = (name, value) => {
    if (value === undefined || value === null) return [];
    if (value instanceof Date) return [[name, value.toISOString()]];
    if (typeof value !== "object") return [[name, `${value}`]];
    return Object.entries(value).flatMap(([key, item]) => flatten(`${name}[${Array.isArray(value) ? "" : key}]`, item));
  };
  return serializeForm(Object.entries(fields).flatMap(([name, value]) => flatten(name, value)));
}

module.exports = { parseForm, percentDecode, serializeFields, serializeForm, withQuery };
