// Readable streams over other sources: https://nodejs.org/api/stream.html#streamreadablefromiterable-options
const host = require("host");
const { combine, nullChunk } = require("node/stream/errors");

/** @type {(value: any) => boolean} */
const isThenable = (value) => typeof value?.then === "function";

/** @type {(Kind: any, chunks: any, options?: object) => any} */
function from(Kind, chunks, options) {
  if (typeof chunks === "string" || (ArrayBuffer.isView(chunks) && chunks instanceof require("node/buffer").Buffer)) {
    const stream = new Kind({ objectMode: true, ...options, read: () => [chunks, null].forEach((chunk) => stream.push(chunk)) });
    return stream;
  }
  const isAsync = Boolean(chunks?.[Symbol.asyncIterator]);
  if (!isAsync && !chunks?.[Symbol.iterator]) {
    throw require("node/errors").invalidType("iterable", "an instance of Iterable", chunks);
  }
  const iterator = chunks[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Kind({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  /** Runs without a pause for as long as nothing is a promise. */
  async function pull() {
    isPulling = true;
    try {
      for (;;) {
        const { done, value } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && isThenable(value) ? await value : value;
        if (chunk === null) throw nullChunk();
        if (!stream.push(chunk)) break;
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  stream._read = () => void (isPulling || pull());
  const givenDestroy = stream._destroy;
  /** @type {(reason: unknown, callback: Function) => void} */
  stream._destroy = (reason, callback) => {
    const afterDestroy = (/** @type {unknown} */ outcome) => callback(outcome);
    givenDestroy.call(stream, reason, (/** @type {unknown} */ destroyError) => {
      const error = destroyError || reason;
      closeIterator(iterator, error).then(
        () => host.nextTick(afterDestroy, [error]),
        (closeError) => host.nextTick(afterDestroy, [combine(error, closeError)]),
      );
    });
  };
  return stream;
}

/** @type {(iterator: any, error: unknown) => Promise<void>} A generator gets the chance to catch the error. */
async function closeIterator(iterator, error) {
  for (const method of error === null || error === undefined ? ["return"] : ["throw", "return"]) {
    if (typeof iterator[method] !== "function") continue;
    const { done, value } = await (method === "throw" ? iterator.throw(error) : iterator.return());
    await value;
    if (done) return;
  }
}

/**
 * Feeds `stream` from a source in the oldest style, which only emits events.
 * @type {(stream: any, source: any) => void}
 */
function wrap(stream, source) {
  let isPaused = false;
  source.on("data", (/** @type {unknown} */ chunk) => {
    if (stream.push(chunk) || !source.pause) return;
    isPaused = true;
    source.pause();
  });
  source.on("end", () => stream.push(null));
  source.on("error", (/** @type {unknown} */ error) => stream._readableState.life.fail(error));
  source.on("close", () => stream.destroy());
  source.on("destroy", () => stream.destroy());
  stream._read = () => {
    if (isPaused) source.resume?.();
    isPaused = false;
  };
}

module.exports = { from, wrap };
