// https://nodejs.org/api/fs.html#class-fswritestream
const host = require("host");
const { FILE, StreamFile, fileMembers } = require("node/fs/streams/stream-file");
const { Writable } = require("node/stream/writable");
const { checkInteger } = require("node/errors");
const { defineKind } = require("node/stream/base");
const { toOptions } = require("node/fs/arguments");

/**
 * @this {any}
 * @param {unknown} path
 * @param {unknown} [given] Options, or an encoding.
 * @returns {any}
 */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const stream = /** @type {any} */ (this);
  const options = toOptions(given);
  const { start, encoding, flush, autoClose } = options;
  stream[FILE] = new StreamFile(stream, path, options, "w");
  stream[FILE].flushes = Boolean(flush);
  if (start !== undefined) checkInteger(start, "start", 0);
  Object.assign(stream, { start, pos: start, bytesWritten: 0 });
  Writable.call(stream, { ...options, decodeStrings: true, autoDestroy: autoClose });
  if (encoding) stream.setDefaultEncoding(encoding);
}

/** @type {(stream: any, call: "write" | "writev", args: unknown[], callback: Function) => void} */
function send(stream, call, args, callback) {
  stream[FILE].transfer(call, [...args, stream.pos], (/** @type {unknown} */ error, /** @type {number} */ count) => {
    if (error || stream.destroyed) return callback(error || require("node/stream/errors").afterDestroy(call));
    if (stream.pos !== undefined) stream.pos += count;
    stream.bytesWritten += count;
    callback();
  });
}

defineKind(WriteStream, Writable, fileMembers);
defineKind(WriteStream, Writable, {
  /** @type {(chunk: Uint8Array, encoding: string, callback: Function) => void} */
  _write(chunk, _encoding, callback) {
    send(this, "write", [chunk, 0, chunk.length], callback);
  },
  /** @type {(writes: { chunk: Uint8Array }[], callback: Function) => void} */
  _writev(writes, callback) {
    send(this, "writev", [writes.map((write) => write.chunk)], callback);
  },
  /** @param {Function} [callback] */
  close(callback) {
    if (callback && this.closed) return host.nextTick(callback, []);
    if (callback) this.on("close", callback);
    if (!this.autoClose) this.on("finish", this.destroy);
    this.end();
  },
  destroySoon: Writable.prototype.end,
});

module.exports = { WriteStream };
