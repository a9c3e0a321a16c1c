// The file system: in memory, starting with /app, which holds the program and its files.
// Each function takes paths as the program wrote them, since errors quote them so.
const host = require("host");
const sharing = require("node/fs/sharing");
const { dirname, relative, resolve } = require("node/path");

const FAILURES = {
  ENOENT: [-2, "no such file or directory"],
  EBADF: [-9, "bad file descriptor"],
  EACCES: [-13, "permission denied"],
  EEXIST: [-17, "file already exists"],
  ENOTDIR: [-20, "not a directory"],
  EISDIR: [-21, "illegal operation on a directory"],
  EINVAL: [-22, "invalid argument"],
  ENOTEMPTY: [-39, "directory not empty"],
};

const FILE_PERMISSIONS = 0o644;
const DIRECTORY_PERMISSIONS = 0o755;

/** @typedef {import("./open-file").Entry} Entry */

/** @typedef {{ syscall: string, path?: string, dest?: string }} Attempt What an error says was tried. */

/** @type {Map<string, Entry>} By absolute path. */
const entries = new Map();
/** Told of every change. @type {Set<(event: "rename" | "change", absolute: string) => void>} */
const watchers = new Set();

/** @type {(path: string) => Entry | undefined} */
function find(path) {
  const absolute = resolve(path);
  sharing.catchUp?.(absolute);
  return entries.get(absolute);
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

/** @type {(path: string, bytes: Uint8Array | null, attempt: Attempt) => Entry} */
function put(path, bytes, attempt) {
  const absolute = resolve(path);
  const parent = find(dirname(absolute));
  if (!parent || parent.bytes) throw failure(parent ? "ENOTDIR" : "ENOENT", attempt);
  if (entries.get(absolute)?.bytes === null) throw failure("EISDIR", attempt);
  const isNew = !entries.has(absolute);
  const entry = store(absolute, bytes);
  if (isNew) announce("rename", absolute);
  if (bytes?.length > 0) announce("change", absolute);
  else sharing.noteChange(absolute);
  return entry;
}

/** @type {(event: "rename" | "change", path: string) => void} To a watcher, coming and going are renames too. */
function announce(event, path) {
  sharing.noteChange(resolve(path));
  for (const tell of watchers) tell(event, resolve(path));
}

function store(absolute, bytes) {
  const nowMs = Date.now();
  const permissions = bytes ? FILE_PERMISSIONS : DIRECTORY_PERMISSIONS;
  const entry = entries.get(absolute) ?? { permissions, createdMs: nowMs, accessedMs: nowMs };
  entries.set(absolute, Object.assign(entry, { bytes, modifiedMs: nowMs, unread: undefined }));
  return entry;
}

/** @type {(entry: Entry) => Entry} Stops the run at one that is known by its name only. */
function withContents(entry) {
  if (entry.unread) host.notice("missing-file", entry.unread.name);
  return entry;
}

/** @type {(path: string) => Uint8Array} */
function readFile(path) {
  const { bytes } = withContents(get(path, { syscall: "open", path }));
  if (!bytes) throw failure("EISDIR", { syscall: "read" });
  return bytes;
}

/**
 * The program owns every file, so only the owner's permissions count.
 * @param {Entry} entry
 * @param {number} rights A sum of `R_OK`, `W_OK` and `X_OK`.
 * @param {Attempt} attempt
 */
function checkRights(entry, rights, attempt) {
  if (rights & ~(entry.permissions >> 6)) throw failure("EACCES", attempt);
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
  sharing.catchUp?.();
  const prefix = resolve(path).replace(/\/?$/, "/");
  const inside = [...entries.keys()].filter((absolute) => absolute !== prefix && absolute.startsWith(prefix));
  return inside.map((absolute) => absolute.slice(prefix.length)).sort();
}

/** Removes a file, or a directory with all that it holds. */
function remove(path) {
  for (const name of [...descendants(path).reverse(), ""]) {
    entries.delete(resolve(path, name));
    announce("rename", resolve(path, name));
  }
}

/** Moves a file, or a directory with all that it holds. */
function move(from, to) {
  for (const name of ["", ...descendants(from)]) {
    entries.set(resolve(to, name), find(resolve(from, name)));
    sharing.noteChange(resolve(to, name));
  }
  remove(from);
  announce("rename", to);
}

/** Names the file as it would be named among the program's files, so that it can be added. */
function noticeMissing(path) {
  const absolute = resolve(path);
  host.notice("missing-file", absolute.startsWith("/app/") ? relative(".", absolute) : absolute);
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
for (const [name, base64] of Object.entries(host.program.folder?.binary ?? {})) {
  makeDirectories(dirname(resolve(name)));
  store(resolve(name), host.encode(base64, "base64"));
}
for (const [name, size] of Object.entries(host.program.folder?.listed ?? {})) {
  store(resolve(name), size === null ? null : new Uint8Array(0)).unread = { name, size };
}

sharing.attach(entries);

module.exports = {
  announce,
  checkRights,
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
  withContents,
  watchers,
};
