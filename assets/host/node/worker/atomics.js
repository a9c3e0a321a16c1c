// Waiting on shared memory, by the virtual clock: https://tc39.es/ecma262/#sec-atomics.wait
const host = require("host");
const bulletin = require("web/bulletin");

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

/**
 * @type {(cells: Cells, index: number, expected: any, timeoutMs?: number) => [SharedArrayBuffer, number, number] | undefined}
 * Where to wait and for how long at most; nothing if the cell has another value.
 */
function planWait(cells, index, expected, timeoutMs) {
  const byte = byteOf(cells, index);
  if (!(cells.buffer instanceof SharedArrayBuffer)) {
    throw new TypeError(`[object ${cells.constructor.name}] is not a shared typed array.`);
  }
  if (cells[index ?? 0] !== (cells instanceof Int32Array ? expected | 0 : BigInt(expected))) return undefined;
  return [cells.buffer, byte, Number.isNaN(Number(timeoutMs)) ? Infinity : Math.max(Number(timeoutMs), 0)];
}

/** @type {(...args: Parameters<typeof planWait>) => string} */
function wait(...args) {
  const plan = planWait(...args);
  if (!plan) return "not-equal";
  return host.sleep(...plan) ? "ok" : "timed-out";
}

/** @type {(...args: Parameters<typeof planWait>) => { async: boolean, value: string | Promise<string> }} */
function waitAsync(...args) {
  const plan = planWait(...args);
  if (!plan || plan[2] === 0) return { async: false, value: plan ? "timed-out" : "not-equal" };
  return { async: true, value: require("node/worker/async-waiters").add(...plan) };
}

/** @type {(cells: Cells, index: number, count?: number) => number} Threads that are blocked go first. */
function notify(cells, index, count = Infinity) {
  const byte = byteOf(cells, index);
  const woken = host.notify(cells.buffer, byte, count);
  const mayWakeMore = woken < count && bulletin.read("waiter").size > 0;
  return woken + (mayWakeMore ? require("node/worker/async-waiters").wake(cells.buffer, byte, count - woken) : 0);
}

module.exports = { "Atomics.wait": wait, "Atomics.notify": notify, "Atomics.waitAsync": waitAsync };
