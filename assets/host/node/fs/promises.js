// `node:fs/promises`: the promise form of each operation.
const host = require("host");
const { NAMES, UNSUPPORTED, constants, prepare } = require("node/fs/operations");
const { refuseCalls } = require("node/members");

/** @type {(name: string, args: unknown[]) => Promise<unknown>} */
function startWithPromise(name, args) {
  return new Promise((resolve, reject) => {
    const { path, delayMs, perform } = prepare(name, args);
    host.schedule({ api: `fs.promises.${name}`, detail: path }, "io", delayMs, () => {
      try {
        resolve(perform());
      } catch (error) {
        reject(error);
      }
    });
  });
}

for (const name of NAMES) Object.assign(exports, { [name]: (...args) => startWithPromise(name, args) });
exports.constants = constants;
refuseCalls(exports, "fs.promises", `${UNSUPPORTED} watch`);
