// https://nodejs.org/api/url.html
const host = require("host");
const { codedError, invalidType } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");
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

/**
 * @param {URL | string | object} url
 * @param {{ auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean }} [options] Only for a URL.
 * @returns {string}
 */
function format(url, options) {
  if (!(url instanceof URL)) return legacy().format(url);
  const { auth, fragment, search, unicode } = options ?? {};
  if (unicode && url.hostname.includes("xn--")) host.unsupported("url.format with the unicode option");
  const copy = new URL(url.href);
  if (!(auth ?? true)) Object.assign(copy, { username: "", password: "" });
  if (!(fragment ?? true)) copy.hash = "";
  if (!(search ?? true)) copy.search = "";
  return copy.href;
}

const legacy = () => require("node/legacy-url");

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL, format };
defineLazy(module.exports, { Url: () => legacy().Url, parse: () => legacy().parse });
refuseCalls(module.exports, "url", "URLPattern domainToASCII domainToUnicode resolve resolveObject urlToHttpOptions");
