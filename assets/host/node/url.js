// https://nodejs.org/api/url.html
const host = require("host");
const { codedError, invalidType } = require("node/errors");
const { refuseCalls } = require("node/members");
const { URL, URLSearchParams } = globalThis;

/** @type {(url: string | URL) => string} */
function fileURLToPath(url) {
  if (typeof url !== "string" && !(url instanceof URL)) {
    throw invalidType("path", "of type string or an instance of URL", url);
  }
  const { protocol, pathname } = new URL(url);
  if (protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  return decodeURIComponent(pathname);
}

/** @type {(path: string) => URL} */
function pathToFileURL(path) {
  const absolute = require("node/path").resolve(path);
  const ending = path.endsWith("/") && absolute !== "/" ? "/" : "";
  return new URL(`file://${encodeURI(absolute).replace(/[?#]/g, encodeURIComponent)}${ending}`);
}

/** @type {(url: URL, options?: object) => string} */
function format(url, options) {
  return url instanceof URL && !options ? url.href : host.unsupported("url.format with a legacy URL object or options");
}

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL, format };
refuseCalls(module.exports, "url", "Url URLPattern domainToASCII domainToUnicode parse resolve urlToHttpOptions");
