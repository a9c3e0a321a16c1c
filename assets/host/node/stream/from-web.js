// Node's streams over web streams: https://nodejs.org/api/stream.html#streamreadablefromwebreadablestream-options
const { discard, isWebReadable, isWebWritable } = require("node/stream/status");
const { invalidType } = require("node/errors");
const { prematureClose } = require("node/stream/errors");

/** The reader of a web stream, as the source of one of Node's. */
class WebSource {
  #reader;
  #isClosed = false;

  /** @type {(stream: any, name: string) => WebSource} */
  static over(stream, name) {
    if (!isWebReadable(stream)) throw invalidType(name, "an instance of ReadableStream", stream);
    return new WebSource(stream.getReader());
  }

  /** @param {any} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** @param {any} stream */
  attach(stream) {
    /** @param {unknown} error */
    const fail = (error) => discard(stream, error);
    /** @param {IteratorResult<unknown>} result */
    const pushChunk = ({ done, value }) => stream.push(done ? null : value);
    stream._read = () => void this.#reader.read().then(pushChunk, fail);
    this.#reader.closed.then(
      () => (this.#isClosed = true),
      (/** @type {unknown} */ error) => {
        this.#isClosed = true;
        fail(error);
      },
    );
  }

  /** @type {(error: unknown) => Promise<void> | undefined} */
  release(error) {
    return this.#isClosed ? undefined : this.#reader.cancel(error);
  }
}

/** The writer of a web stream, as the sink of one of Node's. */
class WebSink {
  #writer;
  #isClosed = false;

  /** @type {(stream: any, name: string) => WebSink} */
  static over(stream, name) {
    if (!isWebWritable(stream)) throw invalidType(name, "an instance of WritableStream", stream);
    return new WebSink(stream.getWriter());
  }

  /** @param {any} writer */
  constructor(writer) {
    this.#writer = writer;
  }

  /** @param {any} stream */
  attach(stream) {
    const writer = this.#writer;
    /** @type {(write: () => Promise<unknown>, callback: (error?: unknown) => void) => void} */
    const whenReady = (write, callback) => void writer.ready.then(() => write().then(() => callback(), callback), callback);
    /** @type {(chunk: unknown, encoding: string, callback: () => void) => void} */
    stream._write = (chunk, _encoding, callback) => whenReady(() => writer.write(chunk), callback);
    /** @type {(writes: { chunk: unknown }[], callback: () => void) => void} */
    stream._writev = (writes, callback) => whenReady(() => Promise.all(writes.map(({ chunk }) => writer.write(chunk))), callback);
    /** @param {() => void} callback */
    stream._final = (callback) => void (this.#isClosed || writer.close().then(callback, callback));
    writer.closed.then(
      () => {
        this.#isClosed = true;
        if (!stream.writableEnded) discard(stream, prematureClose());
      },
      (/** @type {unknown} */ error) => {
        this.#isClosed = true;
        discard(stream, error);
      },
    );
  }

  /** @type {(error: unknown) => Promise<void> | undefined} */
  release(error) {
    if (this.#isClosed) return undefined;
    return error ? this.#writer.abort(error) : this.#writer.close();
  }
}

/** @type {(Kind: any, ends: (WebSource | WebSink)[], options: any) => unknown} */
function makeOver(Kind, ends, options) {
  /** @type {(error: unknown, callback: Function) => void} */
  const destroy = (error, callback) => {
    const releases = ends.map((end) => end.release(error)).filter((release) => release !== undefined);
    const done = () => callback(error);
    if (releases.length === 0) done();
    else (ends.length === 1 ? releases[0] : Promise.all(releases).then()).then(done, done);
  };
  const stream = new Kind({ ...options, destroy });
  for (const end of ends) end.attach(stream);
  return stream;
}

/** @type {(stream: unknown, options?: object) => unknown} */
function readableFromWeb(stream, options) {
  return makeOver(require("node/stream/readable").Readable, [WebSource.over(stream, "readableStream")], options);
}

/** @type {typeof readableFromWeb} */
function writableFromWeb(stream, options) {
  return makeOver(require("node/stream/writable").Writable, [WebSink.over(stream, "writableStream")], options);
}

/** @type {(pair: any, options?: object) => unknown} */
function duplexFromWeb(pair, options) {
  const ends = [WebSink.over(pair?.writable, "pair.writable"), WebSource.over(pair.readable, "pair.readable")];
  return makeOver(require("node/stream/duplex").Duplex, ends, { allowHalfOpen: false, ...options });
}

module.exports = { duplexFromWeb, readableFromWeb, writableFromWeb };
