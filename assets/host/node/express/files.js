// Replies that are files: `express.static` and `res.sendFile`.
const host = require("host");
const { pathOf } = require("node/express/paths");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { STATUS_CODES } = require("web/http-names");
const { extname, isAbsolute, join, resolve } = require("node/path");

const KNOWN_OPTIONS = ["etag", "extensions", "fallthrough", "headers", "index", "lastModified", "maxAge", "root", "setHeaders"];
const UNIT_SECONDS = { s: 1, m: 60, h: 3600, d: 86400, w: 604800, y: 31557600 };
const LONGEST_AGE_SECONDS = 31536000;

/** @typedef {Record<string, any>} Options */
/** @typedef {(error?: any) => void} Done */

/** @type {(root: string, options?: Options) => (request: any, response: any, next: Done) => void} */
function serveFolder(root, options = {}) {
  if (typeof root !== "string") throw new TypeError(root ? "root path must be a string" : "root path required");
  checkOptions("express.static", options);
  return function serveStatic(request, response, next) {
    if (request.method !== "GET" && request.method !== "HEAD") return next();
    const asked = pathOf(request.originalUrl);
    const path = request.path === "/" && !asked.endsWith("/") ? "" : request.path;
    const fail = (/** @type {any} */ error) => next(options.fallthrough === false ? error : undefined);
    /** @type {Done} */
    const done = (error) => {
      if (error?.code === "EISDIR") response.redirect(301, `${asked}/${request.originalUrl.slice(asked.length)}`);
      else if (error) fail(error);
    };
    let decoded;
    try {
      decoded = decodeURIComponent(path);
    } catch {
      return fail(httpError(400));
    }
    send(response, decoded, { ...options, root }, done);
  };
}

/** @type {(response: any, path: string, options?: any, callback?: Done) => void} */
function sendFile(response, path, options = {}, callback = undefined) {
  if (typeof options === "function") return sendFile(response, path, {}, options);
  if (!path) throw new TypeError("path argument is required to res.sendFile");
  if (!options.root && !isAbsolute(path)) throw new TypeError("path must be absolute or specify root to res.sendFile");
  checkOptions("res.sendFile", options);
  const { next } = response.req;
  send(response, path, options, callback ?? ((error) => error && next(error.code === "EISDIR" ? undefined : error)));
}

/** @type {(api: string, options: Options) => void} */
function checkOptions(api, options) {
  for (const name of Object.keys(options)) if (!KNOWN_OPTIONS.includes(name)) host.unsupported(`the ${name} option of ${api}`);
}

/** @type {(response: any, path: string, options: Options, done: Done) => void} */
function send(response, path, options, done) {
  /** @type {string[]} */
  const segments = (options.root ? join(".", path) : path).split("/");
  if (segments.includes("..")) return done(httpError(403));
  if (segments.some((name) => /^\../.test(name))) return done(httpError(404));
  const full = resolve(join(options.root ?? "", path));
  const isFolder = path.endsWith("/");
  /** @type {(names: string | string[] | false) => string[]} */
  const listed = (names) => [names || []].flat();
  const candidates = isFolder
    ? listed(options.index ?? "index.html").map((name) => join(full, name))
    : [full, ...listed(!extname(full) && options.extensions).map((ending) => `${full}.${ending}`)];
  /** @type {(lastError?: Error) => void} */
  function tryNext(lastError) {
    const file = candidates.shift();
    if (!file) return done(httpError(404, lastError));
    stat(file, (error, stats) => {
      if (error) tryNext(error);
      else if (stats.isFile()) stream(response, file, stats, options, done);
      else if (isFolder) tryNext();
      else done(Object.assign(new Error("EISDIR, read"), { code: "EISDIR" }));
    });
  }
  tryNext();
}

/** @type {(file: string, done: (error: Error, stats?: any) => void) => void} */
function stat(file, done) {
  if (extname(file) || folder.find(file)) return host.builtin("fs").stat(file, done);
  // It is most likely a route's path, and the learner need not hear of a missing file.
  const operation = { path: file, work: pool.inOneTrip(() => {}), trips: 1, changes: [] };
  pool.start({ api: "fs.stat", detail: file }, operation, () => done(folder.failure("ENOENT", { syscall: "stat", path: file })));
}

/** @type {(response: any, file: string, stats: any, options: Options, done: Done) => void} */
function stream(response, file, stats, options, done) {
  const { isCachedByClient, mediaTypeOf } = require("node/express/response");
  if (response.req.headers.range) host.unsupported("a Range request for a file in Express");
  options.setHeaders?.(response, file, stats);
  response.set(options.headers ?? {});
  const fields = {
    "Accept-Ranges": "bytes",
    "Cache-Control": `public, max-age=${Math.min(Math.floor(secondsOf(options.maxAge ?? 0)), LONGEST_AGE_SECONDS)}`,
    "Last-Modified": options.lastModified !== false && stats.mtime.toUTCString(),
    ETag: options.etag !== false && `W/"${stats.size.toString(16)}-${stats.mtime.getTime().toString(16)}"`,
    "Content-Type": mediaTypeOf(extname(file)) ?? "application/octet-stream",
  };
  for (const [name, value] of Object.entries(fields)) if (value && !response.hasHeader(name)) response.set(name, value);
  response.once("finish", () => done());
  if (isCachedByClient(response)) return void response.send();
  response.set("Content-Length", stats.size);
  if (response.req.method === "HEAD" || stats.size === 0) response.end();
  else host.builtin("fs").createReadStream(file, { start: 0, end: stats.size - 1 }).on("error", done).pipe(response);
}

/** @param {number | string} age Milliseconds, or such as "1d" or "2 hours". */
function secondsOf(age) {
  const [, count, unit] = /^([\d.]+) *(?:ms|mil.*|([smhdwy]).*)?$/.exec(`${age}`) ?? [];
  return unit ? Number(count) * UNIT_SECONDS[/** @type {"s"} */ (unit)] : Number(count ?? 0) / 1000;
}

/** @type {(status: number, cause?: Error) => Error} */
function httpError(status, cause) {
  return Object.assign(cause ?? new Error(STATUS_CODES[status]), { expose: !cause, statusCode: status, status });
}

module.exports = { sendFile, serveFolder };
