// The code that a worker is to run.
const host = require("host");
const { codedError, invalidType } = require("node/errors");

const FOLDER = "/app/";

/** @type {(filename: any, isCode?: boolean) => { name: string, path: string, source?: string }} A file has no `source`. */
function findScript(filename, isCode) {
  if (isCode) return { name: "eval", path: "[worker eval]", source: `${filename}` };
  if (filename?.protocol === "data:") {
    return { name: "data", path: "[worker eval]", source: require("web/local-urls").answer(filename).body };
  }
  const path = resolve(filename);
  const name = findFile(path);
  if (name) return { name, path };
  // A worker with no file fails as it loads, so that its parent gets the same events.
  const message = JSON.stringify(`Cannot find module '${path}'`);
  return { name: path, path, source: `throw Object.assign(new Error(${message}), { code: "MODULE_NOT_FOUND" });` };
}

/** @param {any} filename */
function resolve(filename) {
  if (filename?.protocol === "file:") return decodeURIComponent(filename.pathname);
  if (typeof filename !== "string") throw invalidType("filename", "of type string or an instance of URL", filename);
  if (/^\.{0,2}\//.test(filename)) return require("node/path").resolve(filename);
  const rule = "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  const hint = filename.startsWith("file://") ? " Wrap file:// URLs with `new URL`." : "";
  throw codedError(TypeError, "ERR_WORKER_PATH", `${rule}${hint} Received "${filename}"`);
}

/** @param {string} path */
function findFile(path) {
  if (!path.startsWith(FOLDER)) return undefined;
  const found = ["", ".js", "/index.js"].map((ending) => host.fileAt(path.slice(FOLDER.length - 1) + ending));
  const file = found.find(({ text }) => text !== null);
  if (!file) host.notice("missing-file", found[0].name);
  return file?.name;
}

module.exports = { findScript };
