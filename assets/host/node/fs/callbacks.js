// `node:fs`: the callback and sync forms of each operation.
const host = require("host");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { NAMES, UNSUPPORTED, constants, performNow, prepare, toPath } = require("node/fs/operations");
const { checkType } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");

/** @type {(name: string, args: unknown[]) => void} */
function startWithCallback(name, args) {
  const callback = args.length > 1 ? args.at(-1) : undefined;
  checkType(callback, "cb", "function");
  const operation = prepare(name, args.slice(0, -1));
  pool.start({ api: `fs.${name}`, detail: operation.path, callback }, operation, (outcome) => {
    if ("error" in outcome) callback(outcome.error);
    else if (outcome.result === undefined) callback(null);
    else callback(null, outcome.result);
  });
}

/** @type {(path: string | URL) => boolean} */
function existsSync(path) {
  const isPath = (typeof path === "string" && path !== "") || path instanceof Uint8Array || path?.protocol === "file:";
  if (isPath) pool.catchUp(toPath(path));
  return isPath && folder.find(toPath(path)) !== undefined;
}

/** @type {(path: string | URL, callback: (exists: boolean) => void) => void} */
function exists(path, callback) {
  checkType(callback, "cb", "function");
  const operation = { work: pool.inOneTrip(() => existsSync(path)), trips: 1, changes: [] };
  pool.start({ api: "fs.exists", detail: `${path}`, callback }, operation, ({ result }) => callback(result));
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
    [`${name}Sync`]: (...args) => performNow(name, args),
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
