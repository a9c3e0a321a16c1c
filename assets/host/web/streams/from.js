// https://streams.spec.whatwg.org/#readable-stream-from-iterable, which only Node.js has.
const host = require("host");
const { codedError } = require("node/errors");
const { isObject } = require("web/idl");
const { stateError } = require("web/streams/checks");
const { Source } = require("web/streams/source");

/** @type {(iterable: any) => import("./source").Source} */
function sourceFrom(iterable) {
  const iterator = iteratorOf(iterable);

  async function pull() {
    const result = await iterator.next();
    if (!isObject(result)) throw stateError("", "The promise returned by the iterator.next() method must fulfill with an object");
    if (result.done) source.close();
    else source.enqueue(await result.value);
  }

  /** @param {unknown} reason */
  async function cancel(reason) {
    if (iterator.return) await iterator.return(reason);
  }

  const source = new Source({ api: "ReadableStream", detail: "from" }, { mark: 0, unit: "items" }, { pull, cancel });
  return source.start();
}

/** @param {any} iterable */
function iteratorOf(iterable) {
  if (iterable?.[Symbol.asyncIterator]) return iterable[Symbol.asyncIterator]();
  if (iterable?.[Symbol.iterator]) return iterable[Symbol.iterator]();
  throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", `${host.format("%s", iterable)} must be iterable`);
}

module.exports = { sourceFrom };
