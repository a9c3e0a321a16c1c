// `fs.cp`, which copies a file or a whole directory: https://nodejs.org/api/fs.html#fscpsrc-dest-options-callback
const host = require("host");
const folder = require("node/fs/folder");
const { systemError } = require("node/errors");
const { dirname, join, resolve } = require("node/path");

/** Node.js looks at both ends and at their parents before it copies each entry. A directory's figure is an average. */
const TRIPS_FOR_A_FILE = 5;
const TRIPS_FOR_A_DIRECTORY = 8;
const TRIPS_TO_REFUSE_A_DIRECTORY = 3;

/**
 * @typedef {object} Options
 * @property {boolean} [recursive]
 * @property {boolean} [force]
 * @property {boolean} [errorOnExist]
 * @property {boolean} [preserveTimestamps]
 * @property {(from: string, to: string) => unknown} [filter]
 */

/** @type {(from: string, to: string, options?: Options) => void} */
function copy(from, to, options = {}) {
  if (options.filter) host.unsupported("fs.cp with the filter option");
  const source = folder.get(from, { syscall: "lstat", path: from });
  if (`${resolve(to)}/`.startsWith(`${resolve(from)}/`)) {
    const isSame = resolve(to) === resolve(from);
    const message = isSame ? "src and dest cannot be the same" : `cannot copy ${from} to a subdirectory of self ${to}`;
    throw systemError("ERR_FS_CP_EINVAL", "Invalid src or dest", { message, path: to, syscall: "cp", errno: 22, code: "EINVAL" });
  }
  if (!source.bytes && !options.recursive) {
    const info = { message: `${from} is a directory (not copied)`, path: from, syscall: "cp", errno: 21, code: "EISDIR" };
    throw systemError("ERR_FS_EISDIR", "Path is a directory", info);
  }
  folder.makeDirectories(dirname(to));
  for (const name of ["", ...folder.descendants(from)]) {
    copyEntry(folder.withContents(folder.find(join(from, name))), join(to, name), options);
  }
}

/** @type {(source: import("./open-file").Entry, path: string, options: Options) => void} */
function copyEntry({ bytes, permissions, modifiedMs }, path, { force = true, errorOnExist, preserveTimestamps }) {
  const replaced = folder.find(path);
  if (replaced && !bytes) {
    if (replaced.bytes) throw folder.failure("ENOTDIR", { syscall: "cp", path });
  } else if (!replaced || force) {
    const made = folder.put(path, bytes && bytes.slice(), { syscall: "cp", path });
    Object.assign(made, { permissions }, preserveTimestamps && { modifiedMs });
  } else if (errorOnExist) {
    const info = { message: `${path} already exists`, path, syscall: "cp", errno: 17, code: "EEXIST" };
    throw systemError("ERR_FS_CP_EEXIST", "Target already exists", info);
  }
}

/** @type {(from: string, options?: Options) => number} */
function tripsToCopy(from, options) {
  if (!folder.find(from)) return 1;
  if (!folder.isFile(from) && !options?.recursive) return TRIPS_TO_REFUSE_A_DIRECTORY;
  const paths = ["", ...folder.descendants(from)].map((name) => join(from, name));
  return paths.reduce((sum, path) => sum + (folder.isFile(path) ? TRIPS_FOR_A_FILE : TRIPS_FOR_A_DIRECTORY), 0);
}

module.exports = { copy, tripsToCopy };
