// The file system: in memory, starting with /app, which holds the program and its files.
// Each function takes paths as the program wrote them, since errors quote them so.
const host = require("host");
const { dirname, resolve } = require("node/path");

const FAILURES = {
  ENOENT: [-2, "no such file or directory"],
  EEXIST: [-17, "file already exists"],
  ENOTDIR: [-20, "not a directory"],
  EISDIR: [-21, "illegal operation on a directory"],
  EINVAL: [-22, "invalid argument"],
  ENOTEMPTY: [-39, "directory not empty"],
};

/**
 * @typedef {object} Entry
 * @property {Uint8Array | null} bytes Null for a directory.
 * @property {number} createdMs
 * @property {number} modifiedMs
 */

/** @typedef {{ syscall: string, path?: string, dest?: string }} Attempt What an error says was tried. */

/** @type {Map<string, Entry>} By absolute path. */
const entries = new Map();

/** @type {(path: string) => Entry | undefined} */
function find(path) {
  return entries.get(resolve(path));
}

/** @type {(path: string) => boolean} */
function isFile(path) {
  return Boolean(find(path)?.bytes);
}

/** @type {(path: string, attempt: Attempt) => Entry} */
function get(path, attempt) {
  const entry = path === "" ? undefined : find(path);
  if (entry) return entry;
  if (isFile(dirname(resolve(path)))) throw failure("ENOTDIR", attempt);
  noticeMissing(path);
  throw failure("ENOENT", attempt);
}

/** @type {(path: string, bytes: Uint8Array | null, attempt: Attempt) => void} */
function put(path, bytes, attempt) {
  const absolute = resolve(path);
  const parent = entries.get(dirname(absolute));
  if (!parent || parent.bytes) throw failure(parent ? "ENOTDIR" : "ENOENT", attempt);
  if (entries.get(absolute)?.bytes === null) throw failure("EISDIR", attempt);
  store(absolute, bytes);
}

function store(absolute, bytes) {
  const modifiedMs = Date.now();
  entries.set(absolute, { bytes, modifiedMs, createdMs: entries.get(absolute)?.createdMs ?? modifiedMs });
}

/** @type {(path: string) => Uint8Array} */
function readFile(path) {
  const { bytes } = get(path, { syscall: "open", path });
  if (!bytes) throw failure("EISDIR", { syscall: "read" });
  return bytes;
}

/** @returns {string | undefined} The outermost directory that had to be made, as `path` spells it. */
function makeDirectories(path) {
  if (find(path)) return undefined;
  const outermost = find(dirname(resolve(path))) ? path : makeDirectories(dirname(path));
  put(path, null, { syscall: "mkdir", path });
  return outermost;
}

/** @returns {string[]} Everything under a directory, relative to it, sorted. */
function descendants(path) {
  const prefix = resolve(path).replace(/\/?$/, "/");
  const inside = [...entries.keys()].filter((absolute) => absolute !== prefix && absolute.startsWith(prefix));
  return inside.map((absolute) => absolute.slice(prefix.length)).sort();
}

/** Removes a file, or a directory with all that it holds. */
function remove(path) {
  for (const name of ["", ...descendants(path)]) entries.delete(resolve(path, name));
}

/** Moves a file, or a directory with all that it holds. */
function move(from, to) {
  for (const name of ["", ...descendants(from)]) entries.set(resolve(to, name), find(resolve(from, name)));
  remove(from);
}

/** Names the file as it would be named among the program's files, so that it can be added. */
function noticeMissing(path) {
  host.notice("missing-file", resolve(path).replace(/^\/app\//, ""));
}

/** @type {(code: keyof FAILURES, attempt: Attempt) => Error} */
function failure(code, attempt) {
  const [errno, description] = FAILURES[code];
  const { syscall, path, dest } = attempt;
  const subject = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  return Object.assign(new Error(`${code}: ${description}, ${syscall}${subject}`), { errno, code }, attempt);
}

store("/", null);
store("/tmp", null);
for (const [name, text] of Object.entries({ ...host.program.files, [host.program.name]: host.program.source })) {
  makeDirectories(dirname(resolve(name)));
  store(resolve(name), host.encode(text, "utf8"));
}

module.exports = {
  descendants,
  failure,
  find,
  get,
  isFile,
  makeDirectories,
  move,
  noticeMissing,
  put,
  readFile,
  remove,
};
