// https://nodejs.org/api/stream.html#streamduplexfromsrc
const host = require("host");
const errors = require("node/stream/errors");
const status = require("node/stream/status");
const { Duplex } = require("node/stream/duplex");
const { Facade } = require("node/stream/facade");
const { finished } = require("node/stream/finished");
const { from } = require("node/stream/from");

const ANY_BODY =
  "of type function or an instance of Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise or " +
  "{ readable, writable } pair";

/** @type {(value: any) => boolean} */
const isDuplex = (value) => Boolean(value?._readableState && value.pipe && value.write);

/** @type {(body: any) => any} */
function toDuplex(body) {
  if (isDuplex(body)) return body;
  if (status.hasReadableSide(body)) return fromPair(body, undefined);
  if (status.hasWritableSide(body)) return fromPair(undefined, body);
  if (status.isWebReadable(body)) return fromPair(require("node/stream/from-web").readableFromWeb(body), undefined);
  if (status.isWebWritable(body)) return fromPair(undefined, require("node/stream/from-web").writableFromWeb(body));
  if (typeof body === "function") return fromFunction(body);
  if (body?.[Symbol.toStringTag] === "Blob") return fromPromise(body.arrayBuffer());
  if (status.isIterable(body)) return from(Duplex, body, { writable: false });
  if (status.isWebReadable(body?.readable) && status.isWebWritable(body.writable)) return Duplex.fromWeb(body);
  if (typeof body?.readable === "object" || typeof body?.writable === "object") {
    const readable = !body.readable || status.hasReadableSide(body.readable) ? body.readable : toDuplex(body.readable);
    const writable = !body.writable || status.hasWritableSide(body.writable) ? body.writable : toDuplex(body.writable);
    return fromPair(readable, writable);
  }
  if (typeof body?.then === "function") return fromPromise(body);
  throw require("node/errors").invalidType("body", ANY_BODY, body);
}

/** @type {(source: any, sink: any) => unknown} */
function fromPair(source, sink) {
  const readable = Boolean(status.isReadable(source));
  const writable = Boolean(status.isWritable(sink));
  const modes = { readableObjectMode: source?.readableObjectMode, writableObjectMode: sink?.writableObjectMode };
  /** @type {(error: unknown, isOver?: boolean) => unknown} */
  const destroyBoth = (error, isOver) => isOver || [sink, source].forEach((inner) => status.discard(inner, error));
  const facade = new Facade(new Duplex({ ...modes, readable, writable }), destroyBoth);
  /** @param {unknown} error */
  const onInnerOver = (error) => {
    if (error) destroyBoth(error);
    facade.innerIsOver(error);
  };
  if (writable) {
    finished(sink, onInnerOver);
    sink.on("finish", facade.writeTo(sink));
  }
  if (readable) {
    finished(source, onInnerOver);
    facade.readFrom(source);
  }
  return facade.stream;
}

/** @param {PromiseLike<unknown>} promise */
function fromPromise(promise) {
  const stream = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (chunk) => {
      if (chunk !== undefined && chunk !== null) stream.push(chunk);
      stream.push(null);
    },
    (error) => status.discard(stream, error),
  );
  return stream;
}

/** @param {Function} consume Takes what is written as an async iterable, and yields chunks or returns a promise. */
function fromFunction(consume) {
  const controller = new (require("web/abort").AbortController)();
  /** @type {PromiseWithResolvers<{ chunk?: unknown, isEnd?: boolean, callback: Function }>} */
  let nextWrite = Promise.withResolvers();
  async function* written() {
    for (;;) {
      const { chunk, isEnd, callback } = await nextWrite.promise;
      host.nextTick(callback, []);
      if (isEnd) return;
      if (controller.signal.aborted) throw errors.aborted(controller.signal);
      nextWrite = Promise.withResolvers();
      yield chunk;
    }
  }
  const options = {
    objectMode: true,
    /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
    write: (chunk, _encoding, callback) => nextWrite.resolve({ chunk, callback }),
    /** @param {Function} callback */
    final: (callback) => nextWrite.resolve({ isEnd: true, callback }),
    /** @type {(error: unknown, callback: Function) => void} */
    destroy(error, callback) {
      controller.abort(error);
      nextWrite.resolve({ isEnd: true, callback() {} });
      callback(error);
    },
  };

  const returned = consume(written(), { signal: controller.signal });
  if (isDuplex(returned)) return returned;
  if (status.isIterable(returned)) return from(Duplex, returned, options);
  if (typeof returned?.then !== "function") {
    throw errors.invalidReturn("Iterable, AsyncIterable or AsyncFunction", "body", returned);
  }
  const consumed = returned.then(
    (/** @type {unknown} */ result) => {
      if (result !== undefined && result !== null) throw errors.invalidReturn("nully", "body", result);
    },
    (/** @type {unknown} */ error) => status.discard(stream, error),
  );
  /** @param {Function} callback */
  const final = (callback) => {
    /** @param {unknown} [error] */
    const answer = (error) => host.nextTick(callback, [error]);
    options.final(function awaitConsumer() {
      consumed.then(answer, answer);
    });
  };
  const stream = new Duplex({ ...options, readable: false, final });
  return stream;
}

module.exports = { toDuplex };
