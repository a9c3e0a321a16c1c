// Waiting on shared memory, by the virtual clock: https://tc39.es/ecma262/#sec-atomics.wait
const host = require("host");

/** @typedef {Int32Array | BigInt64Array} Cells */

/** @type {(cells: Cells, index: number) => number} */
function byteOf(cells, index) {
  if (!(cells instanceof Int32Array || cells instanceof BigInt64Array)) {
    throw new TypeError(`${Object.prototype.toString.call(cells)} is not an int32 or BigInt64 typed array.`);
  }
  // It throws for a bad index.
  Atomics.load(/** @type {Int32Array} */ (cells), index);
  return cells.byteOffset + (Math.trunc(index) || 0) * cells.BYTES_PER_ELEMENT;
}

/** @type {(cells: Cells, index: number, expected: any, timeoutMs?: number) => string} */
function wait(cells, index, expected, timeoutMs) {
  const byte = byteOf(cells, index);
  if (!(cells.buffer instanceof SharedArrayBuffer)) throw new TypeError(`[object ${cells.constructor.name}] is not a shared typed array.`);
  if (cells[index ?? 0] !== (cells instanceof Int32Array ? expected | 0 : BigInt(expected))) return "not-equal";
  const mostMs = Number.isNaN(Number(timeoutMs)) ? Infinity : Math.max(Number(timeoutMs), 0);
  return host.sleep(cells.buffer, byte, mostMs) ? "ok" : "timed-out";
}

/** @type {(cells: Cells, index: number, count?: number) => number} */
function notify(cells, index, count = Infinity) {
  const byte = byteOf(cells, index);
  return host.notify(cells.buffer, byte, count);
}

module.exports = { "Atomics.wait": wait, "Atomics.notify": notify, "Atomics.waitAsync": () => host.unsupported("Atomics.waitAsync") };
