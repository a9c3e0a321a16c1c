// https://nodejs.org/api/stream.html#class-streamtransform
const host = require("host");
const { Duplex } = require("node/stream/duplex");
const { adoptMethods, defineKind } = require("node/stream/base");

/** The callback of a write that waits until the output has been read. */
const HELD_CALLBACK = Symbol("kCallback");

/**
 * @this {any}
 * @param {any} [options]
 * @returns {any}
 */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  const stream = /** @type {any} */ (this);
  // With no room for output, the input has none either, unless it is given some.
  const isUnbuffered = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
  const unbuffered = { writableHighWaterMark: 0, ...options, highWaterMark: null, readableHighWaterMark: 0 };
  Duplex.call(stream, isUnbuffered ? unbuffered : options);
  stream._readableState.deliverAtOnce();
  stream[HELD_CALLBACK] = null;
  adoptMethods(stream, options, ["transform", "flush"]);
  stream.on("prefinish", () => {
    // A `_final` of the program's own has taken the place of the one that ends the output.
    if (stream._final !== endOutput) endOutput.call(stream);
  });
}

/**
 * @this {any}
 * @param {(error?: unknown) => void} [callback]
 */
function endOutput(callback) {
  /** @type {(error?: unknown, chunk?: unknown) => void} */
  const afterFlush = (error, chunk) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (chunk !== undefined && chunk !== null) this.push(chunk);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(afterFlush);
  else afterFlush();
}

defineKind(Transform, Duplex, {
  _final: endOutput,
  _transform() {
    throw require("node/stream/errors").notImplemented("_transform");
  },
  /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) return callback(error);
      if (result !== undefined && result !== null) this.push(result);
      if (output.ended) host.nextTick(callback, []);
      else if (this._writableState.ended || output.length === lengthBefore || output.length < output.highWaterMark) callback();
      else this[HELD_CALLBACK] = callback;
    });
  },
  _read() {
    const callback = this[HELD_CALLBACK];
    this[HELD_CALLBACK] = null;
    callback?.();
  },
});

/**
 * @this {any}
 * @param {object} [options]
 * @returns {any}
 */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Reflect.apply(Transform, this, [options]);
}

defineKind(PassThrough, Transform, {
  /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

module.exports = { PassThrough, Transform };
