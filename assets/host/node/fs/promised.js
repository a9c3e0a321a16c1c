// Starts a file operation and gives a promise of its result, for `fs/promises` and its file handles.
const pool = require("node/fs/pool");
const { toOptions } = require("node/fs/arguments");
const { prepare } = require("node/fs/operations");

/**
 * @param {string} api What the program called.
 * @param {string} name An operation.
 * @param {any[]} args
 * @param {(result: any, buffer: unknown) => unknown} [present] Makes what the program is given.
 * @returns {Promise<any>}
 */
function start(api, name, args, present = (result) => result) {
  return new Promise((resolve, reject) => {
    const operation = prepare(name, args);
    // This form skips the trip that would write nothing.
    if (/^(write|append)/.test(name) && args[1]?.length === 0 && (operation.trips === 3 || typeof args[0] === "number")) {
      operation.trips--;
    }
    if (operation.trips === 0) return resolve(present(operation.work.next().value, operation.buffer));
    pool.start({ api, detail: operation.path }, operation, (/** @type {any} */ outcome) => {
      if (!("error" in outcome)) return resolve(present(outcome.result, operation.buffer));
      // Unlike a callback's error, this one has frames, so it prints without brackets.
      outcome.error.stack += `\n    at async ${api.split(".").at(-1)} (node:internal/fs/promises)`;
      return reject(outcome.error);
    });
  });
}

/** @type {(name: string, data: any) => boolean} */
function writesChunks(name, data) {
  if ((name !== "writeFile" && name !== "appendFile") || typeof data === "string" || ArrayBuffer.isView(data)) return false;
  return typeof (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) === "function";
}

/**
 * Asks for the first chunk once the file is open, and for each other once the last is written.
 * @type {(api: string, name: string, args: any[]) => Promise<void>}
 */
async function writeChunks(api, name, [target, chunks, options]) {
  const { Buffer } = require("node/buffer");
  const { encoding, flag = name === "writeFile" ? "w" : "a", mode, signal } = toOptions(options);
  const descriptor = typeof target === "number" ? target : await start(api, "open", [target, flag, mode]);
  try {
    for await (const chunk of chunks) {
      await start(api, name, [descriptor, ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding), { signal }]);
    }
  } finally {
    if (descriptor !== target) await start(api, "close", [descriptor]);
  }
}

/** @type {typeof start} */
function promised(api, name, args, present) {
  return writesChunks(name, args[1]) ? writeChunks(api, name, args) : start(api, name, args, present);
}

module.exports = { promised };
