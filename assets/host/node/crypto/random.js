// Random values, which are the same in every run, like those of `Math.random`.
const host = require("host");
const { Buffer } = require("node/buffer");
const { isBinary } = require("node/crypto/algorithms");
const { bytesOf } = require("node/encodings");
const { checkType, invalidType, outOfRange } = require("node/errors");
const { inPool, numberedCard, onThisThread } = require("web/work");
const { crypto, drawBytes } = require("web/crypto");

const CALL_MS = 0.002;
const BYTE_MS = 0.25e-6;
const MOST_BYTES = 2 ** 31 - 1;
const WIDEST_RANGE = 2 ** 48 - 1;

/** Node.js draws numbers in batches, so only the first `randomInt` with a callback waits for the pool. */
let hasBatch = false;
/** @type {(() => void)[]} */
const waitingForBatch = [];

/** @type {(size: number, callback?: Function) => Uint8Array | void} */
function randomBytes(size, callback) {
  const buffer = Buffer.alloc(checkCount(size, "size", MOST_BYTES));
  return callback === undefined ? fillNow("randomBytes", buffer, buffer) : fillInPool("randomBytes", buffer, buffer, callback);
}

/** @type {(target: unknown, ...rest: any[]) => void} */
function randomFill(target, ...rest) {
  const callback = rest.pop();
  fillInPool("randomFill", target, partOf(target, ...rest), callback);
}

/** @type {(target: unknown, offset?: number, size?: number) => unknown} */
function randomFillSync(target, offset, size) {
  return fillNow("randomFillSync", target, partOf(target, offset, size));
}

/** @type {<Target>(api: string, target: Target, part: Uint8Array) => Target} */
function fillNow(api, target, part) {
  onThisThread(api, CALL_MS + part.length * BYTE_MS);
  part.set(drawBytes(part.length));
  return target;
}

/** @type {(api: string, target: unknown, part: Uint8Array, callback: Function) => void} */
function fillInPool(api, target, part, callback) {
  checkType(callback, "callback", "function");
  if (part.length === 0) return void callback(null, target);
  inPool(numberedCard(api, `${part.length} B`, callback), part.length * BYTE_MS, () => {
    part.set(drawBytes(part.length));
    callback(null, target);
  });
}

/** @type {(target: any, offset?: number, size?: number) => Uint8Array} Both numbers count elements. */
function partOf(target, offset = 0, size = undefined) {
  if (!isBinary(target)) throw invalidType("buf", "an instance of ArrayBuffer or ArrayBufferView", target);
  const elementBytes = target.BYTES_PER_ELEMENT ?? 1;
  const start = checkCount(offset, "offset", target.byteLength / elementBytes) * elementBytes;
  const end = size === undefined ? target.byteLength : start + checkCount(size, "size", MOST_BYTES) * elementBytes;
  if (end > target.byteLength) throw outOfRange("size + offset", `<= ${target.byteLength}`, end);
  return bytesOf(target).subarray(start, end);
}

/** @type {(count: number, name: string, most: number) => number} */
function checkCount(count, name, most) {
  checkType(count, name, "number");
  if (!(count >= 0 && count <= most)) throw outOfRange(name, `>= 0 && <= ${most}`, count);
  return Math.trunc(count);
}

/** @param {any[]} args An optional `min`, then `max`, then an optional callback. */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== "function";
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) checkType(callback, "callback", "function");
  if (!Number.isSafeInteger(min)) throw invalidType("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) throw invalidType("max", "a safe integer", max);
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  if (max - min > WIDEST_RANGE) throw outOfRange(hasMin ? "max - min" : "max", `<= ${WIDEST_RANGE}`, max - min);
  const value = min + Math.floor(Math.random() * (max - min));
  if (callback === undefined) {
    hasBatch = true;
    return value;
  }
  const answer = () => host.nextTick(callback, [undefined, value]);
  if (hasBatch) answer();
  else if (waitingForBatch.push(answer) === 1) inPool({ api: "randomInt", detail: `${min}…${max}`, callback }, 0, takeBatch);
  return undefined;
}

function takeBatch() {
  hasBatch = true;
  for (const answer of waitingForBatch.splice(0)) answer();
}

module.exports = {
  /** @param {unknown} array */
  getRandomValues: (array) => crypto.getRandomValues(array),
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID: () => crypto.randomUUID(),
};
