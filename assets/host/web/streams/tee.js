// https://streams.spec.whatwg.org/#abstract-opdef-readablestreamdefaulttee
const host = require("host");
const { IN_BROWSER } = require("web/idl");
const { BYTES, Source } = require("web/streams/source");

const CARD = { api: "ReadableStream", detail: "tee" };

/** @type {(lock: import("./source").ReadLock) => import("./source").Source[]} */
function tee({ source, closed }) {
  const cancelled = Promise.withResolvers();
  /** @type {Map<number, unknown>} By branch. */
  const reasons = new Map();
  let isReading = false;
  let readsAgain = false;

  /** @param {any} chunk */
  function share(chunk) {
    readsAgain = false;
    const copy = source.isBytes ? chunk.slice() : chunk;
    branches[0].enqueue(chunk);
    branches[1].enqueue(copy);
    isReading = false;
    if (readsAgain) pull();
  }

  function closeBranches() {
    isReading = false;
    for (const branch of branches) branch.close();
    if (reasons.size < 2) cancelled.resolve(undefined);
  }

  /** @param {unknown} error */
  function fail(error) {
    for (const branch of branches) branch.error(error);
    if (reasons.size < 2) cancelled.resolve(undefined);
  }

  function pull() {
    readsAgain = isReading;
    if (isReading) return;
    isReading = true;
    source.read({
      onChunk: (chunk) => host.microtask(CARD, () => share(chunk)),
      onClose: IN_BROWSER || source.isBytes ? closeBranches : () => host.nextTick(closeBranches, []),
      onError: () => (isReading = false),
    });
  }

  /** @type {(index: number, reason: unknown) => Promise<unknown>} */
  function cancel(index, reason) {
    reasons.set(index, reason);
    if (reasons.size === 2) cancelled.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
    return cancelled.promise;
  }

  const strategy = source.isBytes ? BYTES : { mark: 1, unit: "items" };
  /** @type {import("./source").Source[]} */
  const branches = [0, 1].map((index) => {
    const supplier = { pull, cancel: (/** @type {unknown} */ reason) => cancel(index, reason) };
    return new Source({ api: "ReadableStream", detail: `tee()[${index}]` }, strategy, supplier, source.isBytes).start();
  });
  closed.promise.then(undefined, fail);
  return branches;
}

module.exports = { tee };
