// The links of a pipeline that carry an iterable's chunks into a stream.
const { combine } = require("node/stream/errors");
const { finished } = require("node/stream/finished");

/** @typedef {(chunks: AsyncIterable<unknown>, destination: any, ends: boolean, done: Function) => Promise<void>} Pump */

/** @type {Pump} */
async function pumpToNode(chunks, destination, ends, done) {
  /** @type {unknown} */
  let failure;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiter;
  /** @param {unknown} [error] */
  const wake = (error) => {
    failure = error || failure;
    if (failure) waiter?.reject(failure);
    else waiter?.resolve();
    waiter = undefined;
  };
  const drainOrFinish = () => (failure ? Promise.reject(failure) : (waiter = Promise.withResolvers()).promise);
  destination.on("drain", wake);
  const stopWaiting = finished(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await drainOrFinish();
    for await (const chunk of chunks) if (!destination.write(chunk)) await drainOrFinish();
    if (ends) {
      destination.end();
      await drainOrFinish();
    }
    done();
  } catch (error) {
    done(combine(failure, error));
  }
  stopWaiting();
  destination.off("drain", wake);
}

/** @type {Pump} */
async function pumpToWeb(chunks, destination, ends, done) {
  const writer = destination.getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      // A failed write shows in `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    done();
  } catch (error) {
    writer.abort(error).then(() => done(error), done);
  }
}

module.exports = { pumpToNode, pumpToWeb };
