// Web streams over Node's: https://nodejs.org/api/stream.html#streamreadabletowebstreamreadable-options
const host = require("host");
const { ReadableStream, WritableStream } = require("web/streams/index");
const { aborted } = require("node/stream/errors");
const { discard, isReadable, isWritable } = require("node/stream/status");
const { finished } = require("node/stream/finished");
const { invalidType } = require("node/errors");

/** @type {(stream: any, onOver: (error: unknown) => void) => void} To a web stream, closing early is an abort. */
function whenOver(stream, onOver) {
  finished(stream, (/** @type {any} */ error) => {
    onOver(error?.code === "ERR_STREAM_PREMATURE_CLOSE" ? aborted({ reason: error }) : error);
  });
}

/** @type {(stream: any, options?: { strategy?: object, type?: string }) => unknown} */
function readableToWeb(stream, options) {
  if (!stream?._readableState) throw invalidType("streamReadable", "an stream.Readable", stream);
  if (options?.type) host.unsupported("Readable.toWeb with the type option");
  if (!isReadable(stream)) {
    const spent = new ReadableStream();
    spent.cancel();
    return spent;
  }
  const { readableHighWaterMark: highWaterMark, readableObjectMode: isObjectMode } = stream;
  /** @type {any} */
  let controller;
  let isCancelled = false;
  stream.pause();
  whenOver(stream, (error) => (error ? controller.error(error) : isCancelled || controller.close()));
  stream.on("data", (/** @type {unknown} */ chunk) => {
    controller.enqueue(!isObjectMode && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize <= 0) stream.pause();
  });
  const source = {
    start: (/** @type {unknown} */ given) => void (controller = given),
    pull: () => void stream.resume(),
    /** @param {unknown} reason */
    cancel(reason) {
      isCancelled = true;
      discard(stream, reason);
    },
  };
  /** @param {{ byteLength?: number }} chunk */
  const size = (chunk) => (isObjectMode ? 1 : (chunk.byteLength ?? 1));
  return new ReadableStream(source, options?.strategy ?? { highWaterMark, size });
}

/** @param {any} stream */
function writableToWeb(stream) {
  if (typeof stream?.write !== "function") throw invalidType("streamWritable", "an stream.Writable", stream);
  if (!isWritable(stream)) {
    const spent = new WritableStream();
    spent.close();
    return spent;
  }
  /** @type {any} */
  let controller;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let drained;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let closed;
  whenOver(stream, (error) => {
    if (!error) return closed ? closed.resolve() : controller.error(aborted());
    drained?.reject(error);
    closed?.reject(error);
    controller.error(error);
  });
  stream.on("drain", () => drained?.resolve());
  const sink = {
    start: (/** @type {unknown} */ given) => void (controller = given),
    /** @param {unknown} chunk */
    write(chunk) {
      if (!stream.writableNeedDrain && stream.write(chunk)) return undefined;
      drained = Promise.withResolvers();
      const { promise } = drained;
      // Node.js takes this many microtasks to pass the news on.
      return new Promise((resolve, reject) => void promise.then().finally(() => (drained = undefined)).then(resolve, reject));
    },
    abort: (/** @type {unknown} */ reason) => discard(stream, reason),
    close() {
      if (stream.writableEnded) return Promise.resolve();
      closed = Promise.withResolvers();
      stream.end();
      return closed.promise;
    },
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

/** @param {any} stream */
function duplexToWeb(stream) {
  if (!stream?._readableState || !stream._writableState) throw invalidType("duplex", "an stream.Duplex", stream);
  const writable = writableToWeb(stream);
  return { writable, readable: readableToWeb(stream) };
}

module.exports = { duplexToWeb, readableToWeb, writableToWeb };
