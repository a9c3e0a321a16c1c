// `node:fs`: the callback and sync forms of each operation.
const host = require("host");
const folder = require("node/fs/folder");
const { NAMES, ONE_STEP_MS, UNSUPPORTED, constants, prepare, toPath } = require("node/fs/operations");
const { checkType } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");

/** @type {(name: string, args: unknown[]) => void} */
function startWithCallback(name, args) {
  const callback = args.length > 1 ? args.at(-1) : undefined;
  checkType(callback, "cb", "function");
  const { path, delayMs, perform } = prepare(name, args.slice(0, -1));
  host.schedule({ api: `fs.${name}`, detail: path, callback }, "io", delayMs, () => callback(...outcomeOf(perform)));
}

/** @returns {unknown[]} The callback's arguments. They are found first, so that what it throws is not caught here. */
function outcomeOf(perform) {
  try {
    const result = perform();
    return result === undefined ? [null] : [null, result];
  } catch (error) {
    return [error];
  }
}

/** @type {(path: string | URL) => boolean} */
function existsSync(path) {
  const isPath = (typeof path === "string" && path !== "") || path instanceof Uint8Array || path?.protocol === "file:";
  return isPath && folder.find(toPath(path)) !== undefined;
}

/** @type {(path: string | URL, callback: (exists: boolean) => void) => void} */
function exists(path, callback) {
  checkType(callback, "cb", "function");
  host.schedule({ api: "fs.exists", detail: `${path}`, callback }, "io", ONE_STEP_MS, () => callback(existsSync(path)));
}

/** Only for the descriptors of the standard streams, which is how programs log without queueing anything. */
function writeSync(descriptor, text) {
  if ((descriptor !== 1 && descriptor !== 2) || typeof text !== "string") host.unsupported("fs.writeSync");
  host.write(descriptor === 1 ? "stdout" : "stderr", text);
  return host.encode(text, "utf8").length;
}

for (const name of NAMES) {
  Object.assign(exports, {
    [name]: (...args) => startWithCallback(name, args),
    [`${name}Sync`]: (...args) => prepare(name, args).perform(),
  });
}
exists[Symbol.for("nodejs.util.promisify.custom")] = (path) => new Promise((resolve) => exists(path, resolve));
Object.assign(exports, { exists, existsSync, writeSync, constants });
exports.createReadStream = (path, options) => new exports.ReadStream(path, options);
exports.createWriteStream = (path, options) => new exports.WriteStream(path, options);
defineLazy(exports, {
  promises: () => require("node/fs/promises"),
  Stats: () => require("node/fs/stats").Stats,
  Dirent: () => require("node/fs/stats").Dirent,
  ReadStream: () => require("node/fs/streams/reading").ReadStream,
  WriteStream: () => require("node/fs/streams/writing").WriteStream,
});

const unsupportedPairs = `${UNSUPPORTED} close fchmod fchown fdatasync fstat fsync ftruncate futimes read readv writev`;
refuseCalls(exports, "fs", unsupportedPairs.replace(/\w+/g, "$& $&Sync"));
refuseCalls(exports, "fs", "Dir openAsBlob unwatchFile watch watchFile write");
