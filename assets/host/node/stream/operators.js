// A readable stream's array-like methods: https://nodejs.org/api/stream.html#readablemapfn-options
const { Mapping, SKIP } = require("node/stream/mapping");
const { Readable } = require("node/stream/readable");
const { aborted } = require("node/stream/errors");
const { checkInteger, checkType, codedError, outOfRange } = require("node/errors");
const { checkSignal } = require("node/stream/finished");

/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number } | undefined} Options */
/** @typedef {(stream: any, callback: Function, options: Options) => any} Operator */
/** @typedef {(stream: any, callback: Function, options: Options) => Promise<unknown>} Consumer */

/** @param {Options} options */
function signalOf(options) {
  checkType(options ?? {}, "options", "object");
  if (options?.signal) checkSignal(options.signal, "options.signal");
  return options?.signal;
}

/** @type {Operator} */
function mapped(stream, mapper, options) {
  checkType(mapper, "fn", "function");
  const signal = signalOf(options);
  const concurrency = checkInteger(Math.floor(options?.concurrency ?? 1), "options.concurrency", 1);
  const highWaterMark = checkInteger(Math.floor(options?.highWaterMark ?? concurrency - 1), "options.highWaterMark", 0);
  return new Mapping({ concurrency, highWaterMark, signal }).run(stream, mapper);
}

/** @type {Operator} */
function filtered(stream, test, options) {
  checkType(test, "fn", "function");
  /** @type {(chunk: unknown, extra: object) => Promise<unknown>} */
  const keepIfPassing = async (chunk, extra) => ((await test(chunk, extra)) ? chunk : SKIP);
  return mapped(stream, keepIfPassing, options);
}

/** @param {AsyncIterable<AsyncIterable<unknown>>} lists */
async function* flattened(lists) {
  for await (const list of lists) yield* list;
}

/** @type {(stream: any, count: number, signal: any) => AsyncGenerator<unknown>} */
async function* allAfter(stream, count, signal) {
  let seen = 0;
  if (signal?.aborted) throw aborted();
  for await (const chunk of stream) {
    if (signal?.aborted) throw aborted();
    if (seen++ >= count) yield chunk;
  }
}

/** @type {typeof allAfter} */
async function* firstOf(stream, count, signal) {
  let seen = 0;
  if (signal?.aborted) throw aborted();
  for await (const chunk of stream) {
    if (signal?.aborted) throw aborted();
    if (seen++ < count) yield chunk;
    if (seen >= count) return;
  }
}

/** @param {unknown} given */
function toCount(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", count);
  return count;
}

/** @type {Consumer} */
async function some(stream, test, options) {
  for await (const _ of filtered(stream, test, options)) return true;
  return false;
}

/** @type {Consumer} */
async function every(stream, test, options) {
  checkType(test, "fn", "function");
  /** @type {(chunk: unknown, extra: object) => Promise<boolean>} */
  const fails = async (chunk, extra) => !(await test(chunk, extra));
  return !(await some(stream, fails, options));
}

/** @type {Consumer} */
async function find(stream, test, options) {
  for await (const chunk of filtered(stream, test, options)) return chunk;
  return undefined;
}

/** @type {(stream: any, visit: Function, options: Options) => Promise<void>} */
async function forEach(stream, visit, options) {
  checkType(visit, "fn", "function");
  /** @type {(chunk: unknown, extra: object) => Promise<symbol>} */
  const visitAndSkip = async (chunk, extra) => {
    await visit(chunk, extra);
    return SKIP;
  };
  await mapped(stream, visitAndSkip, options).next();
}

/** @type {(stream: any, reducer: Function, ...rest: any[]) => Promise<unknown>} Takes a first value, and options. */
async function reduce(stream, reducer, ...rest) {
  checkType(reducer, "reducer", "function");
  const outerSignal = signalOf(rest[1]);
  if (outerSignal?.aborted) await require("node/stream/promises").finished(stream.destroy(aborted(outerSignal)));
  const controller = new (require("web/abort").AbortController)();
  outerSignal?.addEventListener("abort", () => controller.abort(), { once: true });
  let [total, hasTotal] = [rest[0], rest.length > 0];
  try {
    for await (const chunk of stream) {
      if (outerSignal?.aborted) throw aborted();
      total = hasTotal ? await reducer(total, chunk, { signal: controller.signal }) : chunk;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (!hasTotal) throw codedError(TypeError, "ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
  return total;
}

/** @type {(stream: any, options: Options) => Promise<unknown[]>} */
async function toArray(stream, options) {
  const signal = signalOf(options);
  const chunks = [];
  for await (const chunk of stream) {
    if (signal?.aborted) throw aborted(signal);
    chunks.push(chunk);
  }
  return chunks;
}

module.exports = {
  every,
  find,
  forEach,
  reduce,
  some,
  toArray,
  /** @type {Operator} */
  map: (stream, mapper, options) => Readable.from(mapped(stream, mapper, options)),
  /** @type {Operator} */
  filter: (stream, test, options) => Readable.from(filtered(stream, test, options)),
  /** @type {Operator} */
  flatMap: (stream, mapper, options) => Readable.from(flattened(mapped(stream, mapper, options))),
  /** @type {(stream: any, count: unknown, options: Options) => unknown} */
  drop: (stream, count, options) => Readable.from(allAfter(stream, toCount(count), signalOf(options))),
  /** @type {(stream: any, count: unknown, options: Options) => unknown} */
  take: (stream, count, options) => Readable.from(firstOf(stream, toCount(count), signalOf(options))),
};
