// What each file operation does, shared by its sync, callback and promise forms: https://nodejs.org/api/fs.html
const host = require("host");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { COPYFILE_EXCL, R_OK, W_OK } = require("node/fs/constants");
const { OpenFile, setAttributes } = require("node/fs/open-file");
const { toBytes, toFlags, toLength, toMode, toOptions, toPath, toTimeMs } = require("node/fs/arguments");
const { AbortError, systemError } = require("node/errors");
const { dirname, join, parse, resolve } = require("node/path");

const UNSUPPORTED = "chown glob lchown link lutimes statfs symlink";

const READ_AT_ONCE = 512 * 1024;

const READ_ONLY = new Set(["readFile", "stat", "lstat", "access", "realpath", "readdir", "readlink", "opendir"]);
const WITH_DESTINATION = new Set(["rename", "copyFile", "cp"]);

/** @type {(path: string) => number} */
const missingLevels = (path) => (folder.find(path) ? 0 : 1 + missingLevels(dirname(resolve(path))));
/** @type {(path: string) => number} A large file is read in pieces. */
const readsOf = (path) => Math.max(1, Math.ceil((folder.find(path)?.bytes?.length ?? 0) / READ_AT_ONCE));
const tripsToWrite = (path) => (missingLevels(path) > 1 || folder.find(path)?.bytes === null ? 1 : 3);

/**
 * The operations that can take more than one trip. One that fails to open its file takes no other, but earlier work
 * may yet make that file.
 */
const TRIPS = {
  readFile: (path) => (folder.find(path) || pool.isChanging(path) ? 3 + readsOf(path) : 1),
  writeFile: tripsToWrite,
  appendFile: tripsToWrite,
  mkdir: (path, options) => (options?.recursive ? Math.max(1, 2 * missingLevels(path) - 1) : 1),
  rm: (path, options) => (folder.find(path) ? 3 : options?.force ? 2 : 1),
  truncate: (path) => (folder.isFile(path) || pool.isChanging(path) ? 3 : 1),
  cp: (path, _, options) => require("node/fs/copy").tripsToCopy(path, options),
};

let temporaryCount = 0;

/**
 * Each checks its other arguments at once, as Node.js does, and returns its work: a function for one trip to the
 * thread pool, or a generator that yields between trips.
 * @type {Record<string, (path: string, ...rest: unknown[]) => (() => unknown) | Generator>}
 */
const OPERATIONS = {
  readFile(path, options) {
    const { encoding, flag, signal } = toOptions(options);
    return read(path, toFlags(flag), encoding, signal);
  },
  writeFile: (path, data, options) => write(path, data, { flag: "w", ...toOptions(options) }),
  appendFile: (path, data, options) => write(path, data, { flag: "a", ...toOptions(options) }),
  truncate: (path, length) => truncate(path, toLength(length)),
  open(path, flags, mode) {
    const opening = [path, toFlags(flags), toMode(mode, 0o666)];
    return () => require("node/fs/descriptors").add(new OpenFile(...opening));
  },

  stat: (path, options) => stat("stat", path, options),
  lstat: (path, options) => stat("lstat", path, options),
  access: (path, rights) => () => {
    const attempt = { syscall: "access", path };
    folder.checkRights(folder.get(path, attempt), rights, attempt);
  },
  chmod(path, mode) {
    const permissions = toMode(mode);
    return () => setAttributes({ path, entry: folder.get(path, { syscall: "chmod", path }) }, { permissions });
  },
  utimes(path, accessed, modified) {
    const times = { accessedMs: toTimeMs(accessed), modifiedMs: toTimeMs(modified) };
    return () => setAttributes({ path, entry: folder.get(path, { syscall: "utime", path }) }, times);
  },
  // There are no links.
  readlink: (path) => () => {
    const attempt = { syscall: "readlink", path };
    folder.get(path, attempt);
    throw folder.failure("EINVAL", attempt);
  },
  realpath: (path) => () => folder.get(path, { syscall: "realpath", path }) && resolve(path),

  readdir: (path, options) => () => list("scandir", path, options),
  opendir: (path, options) => () => {
    const { Dir } = require("node/fs/dir");
    return new Dir(path, list("opendir", path, { recursive: options?.recursive, withFileTypes: true }));
  },
  mkdir: (path, options) => () => {
    const attempt = { syscall: "mkdir", path };
    if (options?.recursive && !folder.isFile(path)) return folder.makeDirectories(path);
    if (folder.find(path)) throw folder.failure("EEXIST", attempt);
    return folder.put(path, null, attempt);
  },
  mkdtemp: (prefix) => () => {
    const path = prefix + `${++temporaryCount}`.padStart(6, "0");
    folder.put(path, null, { syscall: "mkdtemp", path: `${prefix}XXXXXX` });
    return path;
  },

  unlink: (path) => () => {
    const attempt = { syscall: "unlink", path };
    if (!folder.get(path, attempt).bytes) throw folder.failure("EISDIR", attempt);
    folder.remove(path);
  },
  rmdir: (path, options) => () => {
    const attempt = { syscall: "rmdir", path };
    if (folder.withContents(folder.get(path, attempt)).bytes) throw folder.failure("ENOTDIR", attempt);
    if (!options?.recursive && folder.descendants(path).length > 0) throw folder.failure("ENOTEMPTY", attempt);
    folder.remove(path);
  },
  rm: (path, options) => () => {
    if (options?.force && !folder.find(path)) return;
    if (!folder.get(path, { syscall: "lstat", path }).bytes && !options?.recursive) {
      const info = { code: "EISDIR", message: "is a directory", path, syscall: "rm", errno: 21 };
      throw systemError("ERR_FS_EISDIR", "Path is a directory", info);
    }
    folder.remove(path);
  },

  rename(path, destination) {
    const dest = toPath(destination, "newPath");
    const attempt = { syscall: "rename", path, dest };
    return () => {
      const { bytes } = folder.get(path, attempt);
      if (resolve(path) === resolve(dest)) return;
      if (!folder.find(dirname(resolve(dest)))) throw folder.failure("ENOENT", attempt);
      if (resolve(dest).startsWith(`${resolve(path)}/`)) throw folder.failure("EINVAL", attempt);
      const replaced = folder.find(dest);
      if (replaced && !bytes !== !replaced.bytes) throw folder.failure(bytes ? "EISDIR" : "ENOTDIR", attempt);
      if (folder.descendants(dest).length > 0) throw folder.failure("ENOTEMPTY", attempt);
      folder.move(path, dest);
    };
  },
  copyFile(path, destination, mode) {
    const dest = toPath(destination, "dest");
    const attempt = { syscall: "copyfile", path, dest };
    return () => {
      const source = folder.withContents(folder.get(path, attempt));
      if (!source.bytes) throw folder.failure("EISDIR", attempt);
      if (mode & COPYFILE_EXCL && folder.find(dest)) throw folder.failure("EEXIST", attempt);
      folder.checkRights(source, R_OK, attempt);
      if (folder.find(dest)) folder.checkRights(folder.find(dest), W_OK, attempt);
      folder.put(dest, source.bytes.slice(), attempt).permissions = source.permissions;
    };
  },
  cp: (path, destination, options) => () => require("node/fs/copy").copy(path, toPath(destination, "dest"), options),
};

/** Opens, writes and closes. */
function write(path, data, { encoding, flag, mode, signal }) {
  const [bytes, flags, permissions] = [toBytes(data, encoding), toFlags(flag), toMode(mode, 0o666)];
  return (function* () {
    if (signal?.aborted) throw new AbortError(signal);
    const file = new OpenFile(path, flags, permissions);
    yield;
    if (signal?.aborted) throw new AbortError(signal);
    file.write(bytes, null);
  })();
}

/** Opens, measures, reads and closes. */
function* read(path, flags, encoding, signal) {
  if (signal?.aborted) throw new AbortError(signal);
  const file = new OpenFile(path, flags, 0o666);
  yield;
  yield;
  if (signal?.aborted) throw new AbortError(signal);
  return file.readRest(encoding);
}

function* truncate(path, length) {
  const file = new OpenFile(path, toFlags("r+"), 0);
  yield;
  file.truncate(length);
}

function list(syscall, path, options) {
  const attempt = { syscall, path };
  if (folder.get(path, attempt).bytes) throw folder.failure("ENOTDIR", attempt);
  const depthOf = (name) => name.split("/").length;
  const all = folder.descendants(path).sort((left, right) => depthOf(left) - depthOf(right));
  const names = all.filter((name) => options?.recursive || depthOf(name) === 1);
  const entered = ["", ...(options?.recursive ? names : [])].map((name) => folder.get(resolve(path, name), attempt));
  for (const entry of entered) if (!entry.bytes) folder.withContents(entry);
  if (!options?.withFileTypes) return names;
  const { Dirent } = require("node/fs/stats");
  return names.map(parse).map(({ dir, base }) => {
    return new Dirent(base, dir ? join(path, dir) : path, folder.isFile(join(path, dir, base)));
  });
}

function stat(syscall, path, options) {
  if (options?.bigint) host.unsupported(`fs.${syscall} with the bigint option`);
  return () => {
    if (options?.throwIfNoEntry === false && !folder.find(path)) return undefined;
    const { Stats } = require("node/fs/stats");
    return new Stats(folder.get(path, { syscall, path }));
  };
}

/**
 * @param {string} name An operation.
 * @param {unknown[]} args Without any callback.
 * @returns {import("./pool").Operation}
 */
function prepare(name, args) {
  const [givenPath, ...rest] = args;
  const takesDescriptor = typeof givenPath === "number" && /^(read|write|append)File$/.test(name);
  if (takesDescriptor || !(name in OPERATIONS)) return require("node/fs/descriptors").prepare(name, args);
  const path = toPath(givenPath, name === "cp" || name === "copyFile" ? "src" : name === "rename" ? "oldPath" : "path");
  const work = OPERATIONS[name](path, ...rest);
  return {
    path,
    work: typeof work === "function" ? pool.inOneTrip(work) : work,
    trips: TRIPS[name]?.(path, ...rest) ?? 1,
    changes: READ_ONLY.has(name) ? [] : [path, ...(WITH_DESTINATION.has(name) ? [toPath(rest[0], "dest")] : [])],
  };
}

/** @type {(name: string, args: unknown[]) => unknown} */
function performNow(name, args) {
  const { path, work } = prepare(name, args);
  pool.catchUp(path);
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

module.exports = { NAMES: Object.keys(OPERATIONS), UNSUPPORTED, performNow, prepare };
