// `node:fs/promises`: the promise form of each operation.
const { NAMES, UNSUPPORTED } = require("node/fs/operations");
const { promised } = require("node/fs/promised");
const { refuseCalls } = require("node/members");

/** @type {(name: string, args: unknown[]) => Promise<unknown>} */
function call(name, args) {
  const [target, ...rest] = args;
  const isHandle = /^(read|write|append)File$/.test(name) && typeof target?.fd === "number";
  return isHandle ? target[name](...rest) : promised(`fs.promises.${name}`, name, args);
}

/** @type {(path: string | URL, flags?: string | number, mode?: number) => Promise<object>} */
function open(path, flags, mode) {
  const { FileHandle } = require("node/fs/file-handle");
  return promised("fs.promises.open", "open", [path, flags, mode], (descriptor) => new FileHandle(descriptor));
}

for (const name of NAMES) Object.assign(exports, { [name]: (...args) => call(name, args) });
Object.assign(exports, { open, constants: require("node/fs/constants") });
refuseCalls(exports, "fs.promises", `${UNSUPPORTED} watch`);
