// `for await` over a readable stream: https://nodejs.org/api/stream.html#readablesymbolasynciterator
const { combine } = require("node/stream/errors");
const { discard } = require("node/stream/status");
const { finished } = require("node/stream/finished");

/** @type {(source: any, options?: { destroyOnReturn?: boolean }) => AsyncGenerator<any>} */
function iterate(source, options) {
  const stream = source.read ? source : new (require("node/stream/readable").Readable)({ objectMode: true }).wrap(source);
  return Object.assign(chunksOf(stream, options?.destroyOnReturn !== false), { stream });
}

/**
 * @param {any} stream
 * @param {boolean} destroysOnReturn
 */
async function* chunksOf(stream, destroysOnReturn) {
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  let isOver = false;
  /** @type {unknown} */
  let failure = null;
  const onReadable = () => {
    wake?.();
    wake = undefined;
  };
  stream.on("readable", onReadable);
  const stopWaiting = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    isOver = true;
    failure = error ? combine(failure, error) : null;
    onReadable();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } catch (error) {
    isOver = true;
    failure = combine(failure, error);
    throw failure;
  } finally {
    if ((failure || destroysOnReturn) && (!isOver || stream._readableState.life.autoDestroy)) {
      discard(stream, null);
    } else {
      stream.off("readable", onReadable);
      stopWaiting();
    }
  }
}

module.exports = { iterate };
