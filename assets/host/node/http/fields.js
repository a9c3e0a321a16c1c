// Header fields on their way out: their checks, and their bytes.
const host = require("host");
const { codedError } = require("node/errors");

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** @typedef {[name: string, value: any]} Field */

/** @type {(name: unknown, label?: string) => void} */
function validateHeaderName(name, label = "Header name") {
  if (typeof name === "string" && TOKEN.test(name)) return;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${name}"]`);
}

/** @type {(name: string, value: unknown) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  }
  if (/[^\t -~\x80-\xff]/.test(`${value}`)) {
    throw codedError(TypeError, "ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
  }
}

/** @type {(headers: any) => Field[]} From an object, a list of pairs, or names and values in turn. */
function fieldsOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  return headers.filter((_, index) => index % 2 === 0).map((name, index) => [name, headers[index * 2 + 1]]);
}

/** @type {(fields: Field[], key: string) => string | undefined} */
function valueIn(fields, key) {
  const field = fields.find(([name]) => name.toLowerCase() === key);
  return field && `${field[1]}`;
}

/** @type {(startLine: string, fields: Field[]) => Uint8Array} */
function encodeHead(startLine, fields) {
  let text = `${startLine}\r\n`;
  for (const [name, value] of fields) {
    if (!Array.isArray(value)) text += `${name}: ${value}\r\n`;
    else if (name.toLowerCase() === "cookie") text += `${name}: ${value.join("; ")}\r\n`;
    else text += value.map((one) => `${name}: ${one}\r\n`).join("");
  }
  text += "\r\n";
  const bytes = host.encode(text, "utf8");
  return bytes.length === text.length ? bytes : require("node/encodings").encode(text, "latin1");
}

/** @type {(startLine: string, fields: Field[], body: Uint8Array | null) => Uint8Array} */
function encodeMessage(startLine, fields, body) {
  const head = encodeHead(startLine, fields);
  const bytes = new Uint8Array(head.length + (body?.length ?? 0));
  bytes.set(head);
  if (body) bytes.set(body, head.length);
  return bytes;
}

/** @type {(action: string) => Error} */
function headersSentError(action) {
  return codedError(Error, "ERR_HTTP_HEADERS_SENT", `Cannot ${action} headers after they are sent to the client`);
}

module.exports = { encodeHead, encodeMessage, fieldsOf, headersSentError, validateHeaderName, validateHeaderValue, valueIn };
