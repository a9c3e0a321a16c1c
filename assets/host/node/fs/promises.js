// `node:fs/promises`: the promise form of each operation.
const host = require("host");
const { NAMES, ONE_STEP_MS, UNSUPPORTED, constants, prepare, toOptions } = require("node/fs/operations");
const { refuseCalls } = require("node/members");

/**
 * @param {string} name An operation.
 * @param {unknown[]} args
 * @param {string} [caller] What the program called, if this is only one step of it.
 * @returns {Promise<unknown>}
 */
function startWithPromise(name, args, caller) {
  return new Promise((resolve, reject) => {
    const { path, delayMs, perform } = prepare(name, args);
    host.schedule({ api: `fs.promises.${caller ?? name}`, detail: path }, "io", caller ? ONE_STEP_MS : delayMs, () => {
      try {
        resolve(perform());
      } catch (error) {
        // Unlike a callback's error, this one has frames, so it prints without brackets.
        error.stack += `\n    at async ${caller ?? name} (node:internal/fs/promises)`;
        reject(error);
      }
    });
  });
}

/** @type {(name: string, args: unknown[]) => boolean} */
function writesChunks(name, [, data]) {
  if ((name !== "writeFile" && name !== "appendFile") || typeof data === "string" || ArrayBuffer.isView(data))
    return false;
  return typeof (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) === "function";
}

/**
 * Asks for the first chunk once the file is open, and for each other once the last is written.
 * @type {(name: string, args: unknown[]) => Promise<void>}
 */
async function writeChunks(name, [path, chunks, options]) {
  const { Buffer } = require("node/buffer");
  const { encoding, signal } = toOptions(options);
  const step = (operation, data, stepOptions) => startWithPromise(operation, [path, data, stepOptions], name);
  await step(name, "", options);
  try {
    for await (const chunk of chunks) {
      await step("appendFile", ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding), { signal });
    }
  } finally {
    // Closing takes a trip too.
    await step("access");
  }
}

for (const name of NAMES) {
  Object.assign(exports, {
    [name]: (...args) => (writesChunks(name, args) ? writeChunks(name, args) : startWithPromise(name, args)),
  });
}
exports.constants = constants;
refuseCalls(exports, "fs.promises", `${UNSUPPORTED} watch`);
