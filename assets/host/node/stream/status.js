// What kind of thing a value is, and how far a stream has got. It may be one that only imitates Node's classes.
const { lifeOf } = require("node/stream/lifecycle");

/** @typedef {(value: any) => boolean} Test */

/** @type {(value: any, method: string) => boolean} */
const has = (value, method) => typeof value?.[method] === "function";

/** @type {Test} */
const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) || (has(value, "on") && (has(value, "write") || has(value, "pipe")));

/** @type {Test} */
function hasReadableSide(value) {
  if (!has(value, "pipe") || !has(value, "on")) return false;
  return value._readableState ? !value._writableState || value._readableState.isEnabled !== false : !value._writableState;
}

/** @type {Test} */
function hasWritableSide(value) {
  return has(value, "write") && has(value, "on") && (!value._readableState || value._writableState?.isEnabled !== false);
}

/** @type {Test} */
const isWebReadable = (value) => has(value, "getReader") && has(value, "pipeThrough") && !isNodeStream(value);
/** @type {Test} */
const isWebWritable = (value) => has(value, "getWriter") && has(value, "abort") && !isNodeStream(value);
/** @type {Test} */
const isWebTransform = (value) =>
  typeof value?.readable === "object" && typeof value.writable === "object" && !isNodeStream(value);
/** @type {Test} */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebTransform(value);
/** @type {Test} */
const isIterable = (value) => typeof (value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]) === "function";

/** @type {Test} */
const isDestroyed = (stream) => Boolean(stream.destroyed || lifeOf(stream)?.destroyed);

/** @type {Test} Whether `end` was emitted, or is all that is left to do. */
function isAllRead(stream) {
  const state = stream._readableState;
  return hasReadableSide(stream) && Boolean(state) && !state.errored && (state.endEmitted || (state.ended && state.length === 0));
}

/** @type {Test} Likewise for `finish`. */
function isAllWritten(stream) {
  const state = stream._writableState;
  if (!hasWritableSide(stream)) return false;
  return stream.writableFinished === true || (Boolean(state) && !state.errored && state.ended && state.length === 0);
}

/** @type {Test} */
function hasEmittedEnd(stream) {
  return hasReadableSide(stream) && Boolean(stream._readableState?.endEmitted) && !stream._readableState.errored;
}

/** @type {(stream: any) => boolean | null} Null if it does not say. */
function isReadable(stream) {
  if (typeof stream?.readable !== "boolean") return null;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasEmittedEnd(stream);
}

/** @type {typeof isReadable} */
function isWritable(stream) {
  if (typeof stream?.writable !== "boolean") return null;
  return !isDestroyed(stream) && hasWritableSide(stream) && stream.writable && !stream.writableEnded;
}

/**
 * Destroys a stream that is no longer wanted, which counts as an abort unless it had finished.
 * @type {(stream: any, error?: unknown) => void}
 */
function discard(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  const reason = error || (isReadable(stream) || isWritable(stream) ? require("node/stream/errors").aborted() : error);
  if (has(stream, "destroy")) stream.destroy(reason);
  else stream.close?.();
}

module.exports = {
  discard,
  hasEmittedEnd,
  hasReadableSide,
  hasWritableSide,
  isAllRead,
  isAllWritten,
  isDestroyed,
  isIterable,
  isNodeStream,
  isReadable,
  isWebReadable,
  isWebStream,
  isWebTransform,
  isWebWritable,
  isWritable,
};
