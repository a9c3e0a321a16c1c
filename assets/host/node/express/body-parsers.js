// The middleware that reads a request's body into `req.body`.
const host = require("host");
const { Buffer } = require("node/buffer");

/** @typedef {import("./route").Next} Next */
/** @typedef {(request: any, response: object, next: Next) => void} Middleware */

/**
 * @param {string} name
 * @param {string} usualType
 * @param {(bytes: any, options: any) => unknown} parse
 * @returns {(options?: any) => Middleware}
 */
function parserFor(name, usualType, parse) {
  return (options = {}) => {
    const { type = usualType, limit = "100kb" } = options;
    if (options.verify) host.unsupported(`express.${name}({ verify })`);
    if (!/^[\w*]+\/[\w*.+-]+$/.test(type)) host.unsupported(`express.${name}({ type })`);
    const wanted = new RegExp(`^${type.replace(/[.+]/g, "\\$&").replaceAll("*", "[^;]*")}\\s*(;|$)`, "i");
    return function parseBody(request, response, next) {
      const { "content-length": length, "content-type": givenType = "", "transfer-encoding": coding } = request.headers;
      if (request.readableEnded || !(length ?? coding) || !wanted.test(givenType)) return next();
      if (request.headers["content-encoding"]) host.unsupported(`express.${name} with Content-Encoding`);
      readBody(request, byteCountOf(limit), (bytes) => parse(bytes, options), next);
    };
  };
}

/** @type {(request: any, limit: number, parse: (bytes: any) => unknown, next: Next) => void} */
function readBody(request, limit, parse, next) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  request.on("data", function collectBody(/** @type {Uint8Array} */ chunk) {
    chunks.push(chunk);
  });
  request.on("end", function parseBody() {
    const bytes = Buffer.concat(chunks);
    if (bytes.length > limit) {
      const error = Object.assign(new Error("request entity too large"), { name: "PayloadTooLargeError" });
      return next(withStatus(error, 413, { length: bytes.length, limit, type: "entity.too.large" }));
    }
    try {
      request.body = parse(bytes);
    } catch (error) {
      return next(withStatus(error, 400, { body: `${bytes}`, type: "entity.parse.failed" }));
    }
    next();
  });
}

/** @type {(error: any, status: number, details: object) => Error} */
function withStatus(error, status, details) {
  return Object.assign(error, { expose: true, statusCode: status, status }, details);
}

/** @param {number | string} limit Bytes, or text such as "1mb". */
function byteCountOf(limit) {
  return parseFloat(`${limit}`) * 1024 ** (["kb", "mb", "gb"].indexOf(`${limit}`.slice(-2).toLowerCase()) + 1);
}

/** @type {(bytes: Uint8Array, options: any) => unknown} */
function parseJson(bytes, { strict = true, reviver }) {
  const text = `${bytes}` || "{}";
  const first = text.trimStart()[0];
  if (!strict || first === "{" || first === "[") return JSON.parse(text, reviver);
  throw new SyntaxError(`Unexpected token '${first}', "${text}" is not valid JSON`);
}

/** @type {(bytes: Uint8Array, options: any) => object} */
function parseForm(bytes, { extended }) {
  const fields = { ...require("node/querystring").parse(`${bytes}`) };
  const nested = extended && Object.keys(fields).find((name) => name.includes("["));
  return nested ? host.unsupported(`express.urlencoded with "${nested}"`) : fields;
}

module.exports = {
  json: parserFor("json", "application/json", parseJson),
  raw: parserFor("raw", "application/octet-stream", (bytes) => bytes),
  text: parserFor("text", "text/plain", String),
  urlencoded: parserFor("urlencoded", "application/x-www-form-urlencoded", parseForm),
};
