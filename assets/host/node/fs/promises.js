// `node:fs/promises`: the promise form of each operation.
const pool = require("node/fs/pool");
const { NAMES, UNSUPPORTED, constants, prepare, toOptions } = require("node/fs/operations");
const { refuseCalls } = require("node/members");

/**
 * @param {string} name An operation.
 * @param {unknown[]} args
 * @param {string} [caller] What the program called, if this is only one step of it.
 * @returns {Promise<unknown>}
 */
function startWithPromise(name, args, caller) {
  return new Promise((resolve, reject) => {
    const operation = prepare(name, args);
    // This form skips the trip that would write nothing.
    const isEmptyWrite = operation.trips === 3 && name.endsWith("File") && args[1]?.length === 0;
    operation.trips = caller ? 1 : operation.trips - Number(isEmptyWrite);
    pool.start({ api: `fs.promises.${caller ?? name}`, detail: operation.path }, operation, (outcome) => {
      if (!("error" in outcome)) return resolve(outcome.result);
      // Unlike a callback's error, this one has frames, so it prints without brackets.
      outcome.error.stack += `\n    at async ${caller ?? name} (node:internal/fs/promises)`;
      return reject(outcome.error);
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
