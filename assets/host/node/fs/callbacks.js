// `node:fs`: the callback and sync forms of each operation.
const host = require("host");
const constants = require("node/fs/constants");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { toPath } = require("node/fs/arguments");
const { NAMES, UNSUPPORTED, performNow, prepare } = require("node/fs/operations");
const { checkType } = require("node/errors");
const { defineLazy, refuseCalls } = require("node/members");

const PROMISIFY = Symbol.for("nodejs.util.promisify.custom");
const DESCRIPTOR_NAMES = "close fchmod fdatasync fstat fsync ftruncate futimes read readv write writev".split(" ");
/** What `util.promisify` calls the two results of these. */
const RESULT_NAMES = {
  read: ["bytesRead", "buffer"],
  readv: ["bytesRead", "buffers"],
  write: ["bytesWritten", "buffer"],
  writev: ["bytesWritten", "buffer"],
};

/** @type {(name: string, args: unknown[]) => void} */
function startWithCallback(name, given) {
  // The callback may stand in place of the options, with nothing after it.
  const args = given.at(-1) == null && typeof given.at(-2) === "function" ? given.slice(0, -1) : given;
  const callback = args.length > 1 ? args.at(-1) : undefined;
  checkType(callback, "cb", "function");
  const operation = prepare(name, args.slice(0, -1));
  if (operation.trips === 0) return host.nextTick(callback, [null, 0, operation.buffer]);
  pool.start({ api: `fs.${name}`, detail: operation.path, callback }, operation, (outcome) => {
    if (name in RESULT_NAMES) callback(outcome.error ?? null, outcome.result ?? 0, operation.buffer);
    else if ("error" in outcome) callback(outcome.error);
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

function throwIfFailed(error) {
  if (error) throw error;
}

for (const name of [...NAMES, ...DESCRIPTOR_NAMES]) {
  Object.assign(exports, {
    [name]: (...args) => startWithCallback(name, args),
    [`${name}Sync`]: (...args) => performNow(name, args),
  });
}
for (const [name, [countName, bufferName]] of Object.entries(RESULT_NAMES)) {
  exports[name][PROMISIFY] = (...args) =>
    new Promise((resolve, reject) => {
      const settle = (error, count, buffer) => (error ? reject(error) : resolve({ [countName]: count, [bufferName]: buffer }));
      startWithCallback(name, [...args, settle]);
    });
}
exists[PROMISIFY] = (path) => new Promise((resolve) => exists(path, resolve));
Object.assign(exports, {
  close: (descriptor, callback = throwIfFailed) => startWithCallback("close", [descriptor, callback]),
  constants,
  createReadStream: (path, options) => new exports.ReadStream(path, options),
  createWriteStream: (path, options) => new exports.WriteStream(path, options),
  exists,
  existsSync,
  watch: (...args) => require("node/fs/watcher").watch(...args),
});
defineLazy(exports, {
  promises: () => require("node/fs/promises"),
  Stats: () => require("node/fs/stats").Stats,
  Dir: () => require("node/fs/dir").Dir,
  Dirent: () => require("node/fs/stats").Dirent,
  ReadStream: () => require("node/fs/streams/index").ReadStream,
  WriteStream: () => require("node/fs/streams/index").WriteStream,
});

refuseCalls(exports, "fs", `${UNSUPPORTED} fchown`.replace(/\w+/g, "$& $&Sync"));
refuseCalls(exports, "fs", "openAsBlob unwatchFile watchFile");
