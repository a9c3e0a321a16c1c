// What each file operation does, shared by its sync, callback and promise forms: https://nodejs.org/api/fs.html
const host = require("host");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { decode, encode, isEncoding } = require("node/encodings");
const { AbortError, BYTES_OR_TEXT, codedError, invalidType, invalidValue } = require("node/errors");
const { dirname, join, parse, resolve } = require("node/path");

const constants = Object.freeze({ __proto__: null, F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 });

const UNSUPPORTED = "chmod chown cp glob lchown link lutimes open opendir readlink statfs symlink truncate utimes";

const READ_ONLY = new Set(["readFile", "stat", "lstat", "access", "realpath", "readdir"]);

/** @type {(path: string) => number} */
const missingLevels = (path) => (folder.find(path) ? 0 : 1 + missingLevels(dirname(resolve(path))));
const tripsToWrite = (path) => (missingLevels(path) > 1 || folder.find(path)?.bytes === null ? 1 : 3);

/** The operations that can take more than one trip. One that fails to open its file takes no other. */
const TRIPS = {
  readFile: (path) => (folder.find(path) ? 4 : 1),
  writeFile: tripsToWrite,
  appendFile: tripsToWrite,
  mkdir: (path, options) => (options?.recursive ? Math.max(1, 2 * missingLevels(path) - 1) : 1),
  rm: (path, options) => (folder.find(path) ? 3 : options?.force ? 2 : 1),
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
    if (flag && !flag.startsWith("r")) host.unsupported(`fs.readFile with the flag "${flag}"`);
    return read(path, encoding, signal);
  },
  writeFile: (path, data, options) => write(path, data, { flag: "w", ...toOptions(options) }),
  appendFile: (path, data, options) => write(path, data, { flag: "a", ...toOptions(options) }),

  stat: (path, options) => stat("stat", path, options),
  lstat: (path, options) => stat("lstat", path, options),
  access: (path) => () => void folder.get(path, { syscall: "access", path }),
  realpath: (path) => () => folder.get(path, { syscall: "realpath", path }) && resolve(path),

  readdir: (path, options) => () => {
    const attempt = { syscall: "scandir", path };
    if (folder.get(path, attempt).bytes) throw folder.failure("ENOTDIR", attempt);
    const depthOf = (name) => name.split("/").length;
    const all = folder.descendants(path).sort((left, right) => depthOf(left) - depthOf(right));
    const names = all.filter((name) => options?.recursive || depthOf(name) === 1);
    if (!options?.withFileTypes) return names;
    const { Dirent } = require("node/fs/stats");
    return names.map(parse).map(({ dir, base }) => {
      return new Dirent(base, dir ? join(path, dir) : path, folder.isFile(join(path, dir, base)));
    });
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
    if (folder.get(path, attempt).bytes) throw folder.failure("ENOTDIR", attempt);
    if (!options?.recursive && folder.descendants(path).length > 0) throw folder.failure("ENOTEMPTY", attempt);
    folder.remove(path);
  },
  rm: (path, options) => () => {
    if (options?.force && !folder.find(path)) return;
    if (!folder.get(path, { syscall: "lstat", path }).bytes && !options?.recursive) {
      const error = codedError(
        Error,
        "ERR_FS_EISDIR",
        `Path is a directory: rm returned EISDIR (is a directory) ${path}`,
      );
      error.stack = `System${error.stack}`;
      throw Object.assign(error, { name: "SystemError", errno: 21, syscall: "rm", path });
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
      const { bytes } = folder.get(path, attempt);
      if (!bytes) throw folder.failure("EISDIR", attempt);
      if (mode & constants.COPYFILE_EXCL && folder.find(dest)) throw folder.failure("EEXIST", attempt);
      folder.put(dest, bytes, attempt);
    };
  },
};

function write(path, data, { encoding, flag, signal }) {
  if (typeof data !== "string" && !ArrayBuffer.isView(data)) throw invalidType("data", BYTES_OR_TEXT, data);
  if (!/^[wa]/.test(flag)) host.unsupported(`fs.writeFile with the flag "${flag}"`);
  const added =
    typeof data === "string" ? encode(data, encoding) : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const attempt = { syscall: "open", path };
  return (function* () {
    if (signal?.aborted) throw new AbortError(signal);
    const opened = folder.find(path)?.bytes;
    if (flag.includes("x") && folder.find(path)) throw folder.failure("EEXIST", attempt);
    if (!opened || flag.startsWith("w")) folder.put(path, new Uint8Array(0), attempt);
    yield;
    if (signal?.aborted) throw new AbortError(signal);
    // A file that was removed meanwhile takes the bytes with it.
    const old = folder.find(path)?.bytes;
    if (!old) return;
    const start = flag.startsWith("a") ? old.length : 0;
    const bytes = new Uint8Array(Math.max(old.length, start + added.length));
    bytes.set(old);
    bytes.set(added, start);
    folder.put(path, bytes, attempt);
  })();
}

/** Opens, measures, reads and closes. */
function* read(path, encoding, signal) {
  if (signal?.aborted) throw new AbortError(signal);
  const opened = folder.get(path, { syscall: "open", path }).bytes;
  yield;
  yield;
  if (signal?.aborted) throw new AbortError(signal);
  if (!opened) throw folder.failure("EISDIR", { syscall: "read" });
  const bytes = folder.find(path)?.bytes ?? opened;
  return encoding ? decode(bytes, encoding) : require("node/buffer").Buffer.from(bytes);
}

function stat(syscall, path, options) {
  if (options?.bigint) host.unsupported(`fs.${syscall} with the bigint option`);
  return () => {
    if (options?.throwIfNoEntry === false && !folder.find(path)) return undefined;
    const { Stats } = require("node/fs/stats");
    return new Stats(folder.get(path, { syscall, path }));
  };
}

/** @param {string | object | null | undefined} options An encoding stands for `{ encoding }`. */
function toOptions(options) {
  const given = typeof options === "string" ? { encoding: options } : (options ?? {});
  if (typeof given !== "object") throw invalidType("options", "one of type string or object", options);
  if (given.encoding && !isEncoding(given.encoding))
    throw invalidValue("encoding", "is invalid encoding", given.encoding);
  return given;
}

/** @type {(path: string | URL | Uint8Array, name?: string) => string} */
function toPath(path, name = "path") {
  if (typeof path === "string") return path;
  if (typeof path === "number") host.unsupported("fs with a file descriptor");
  if (path instanceof Uint8Array) return decode(path, "utf8");
  if (path?.href && path.protocol) return require("node/url").fileURLToPath(path.href);
  throw invalidType(name, "of type string or an instance of Buffer or URL", path);
}

/**
 * @param {string} name An operation.
 * @param {unknown[]} args Without any callback.
 * @returns {import("./pool").Operation & { path: string }}
 */
function prepare(name, [givenPath, ...rest]) {
  const path = toPath(givenPath);
  const work = OPERATIONS[name](path, ...rest);
  return {
    path,
    work: typeof work === "function" ? pool.inOneTrip(work) : work,
    trips: TRIPS[name]?.(path, ...rest) ?? 1,
    changes: READ_ONLY.has(name) ? [] : [path, ...(name === "rename" || name === "copyFile" ? [toPath(rest[0])] : [])],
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

module.exports = { NAMES: Object.keys(OPERATIONS), UNSUPPORTED, constants, performNow, prepare, toOptions, toPath };
