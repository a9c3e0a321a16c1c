// https://nodejs.org/api/fs.html#class-fsreadstream
const { Buffer } = require("node/buffer");
const { FILE, StreamFile, fileMembers } = require("node/fs/streams/stream-file");
const { Readable } = require("node/stream/readable");
const { checkInteger, outOfRange } = require("node/errors");
const { defineKind } = require("node/stream/base");
const { toOptions } = require("node/fs/arguments");

const USUAL_CHUNK_BYTES = 64 * 1024;

/**
 * @this {any}
 * @param {unknown} path
 * @param {unknown} [given] Options, or an encoding.
 * @returns {any}
 */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const stream = /** @type {any} */ (this);
  const options = toOptions(given);
  const { start, end = Infinity, highWaterMark = USUAL_CHUNK_BYTES, autoClose } = options;
  stream[FILE] = new StreamFile(stream, path, options, "r");
  if (start !== undefined) checkInteger(start, "start", 0);
  if (end !== Infinity) checkInteger(end, "end", 0);
  if (start > end) throw outOfRange("start", `<= "end" (here: ${end})`, start);
  Object.assign(stream, { start, end, pos: start, bytesRead: 0 });
  Readable.call(stream, { ...options, highWaterMark, autoDestroy: autoClose });
}

defineKind(ReadStream, Readable, fileMembers);
defineKind(ReadStream, Readable, {
  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafe(size);
    this[FILE].transfer("read", [buffer, 0, size, this.pos], (/** @type {unknown} */ error, /** @type {number} */ count) => {
      if (this.destroyed) return;
      if (error) return this._readableState.life.fail(error);
      if (count === 0) return void this.push(null);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A copy, so that a short chunk does not keep the whole buffer.
      this.push(count === size ? buffer : Buffer.from(buffer.subarray(0, count)));
    });
  },
  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === "function") require("node/stream/finished").finished(this, callback);
    this.destroy();
  },
});

module.exports = { ReadStream };
