// https://nodejs.org/api/stream.html#class-streamduplex
const { Lifecycle } = require("node/stream/lifecycle");
const { Readable } = require("node/stream/readable");
const { ReadableState } = require("node/stream/readable-state");
const { Stream, adoptMethods, defineKind } = require("node/stream/base");
const { WritableState } = require("node/stream/writable-state");
const { writableMembers } = require("node/stream/writable");

/**
 * @this {any}
 * @param {any} [options]
 * @returns {any}
 */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  const stream = /** @type {any} */ (this);
  Stream.call(stream, options);
  const life = new Lifecycle(stream, options);
  stream._readableState = life.reading = new ReadableState(life, options, true);
  stream._writableState = life.writing = new WritableState(life, options, true);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(life.reading, { isEnabled: false, ended: true, endEmitted: true });
  if (options?.writable === false) Object.assign(life.writing, { isEnabled: false, ending: true, ended: true, finished: true });
  adoptMethods(stream, options, ["read", "write", "writev", "destroy", "final", "construct"]);
  life.begin(options?.signal);
}

defineKind(Duplex, Readable, writableMembers);

/** @param {unknown} body */
Duplex.from = (body) => require("node/stream/duplex-from").toDuplex(body);
/** @type {(pair: unknown, options?: object) => unknown} */
Duplex.fromWeb = (pair, options) => require("node/stream/from-web").duplexFromWeb(pair, options);
/** @param {unknown} stream */
Duplex.toWeb = (stream) => require("node/stream/to-web").duplexToWeb(stream);

module.exports = { Duplex };
