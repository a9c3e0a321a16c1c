// Waiting for a stream to be over: https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
const host = require("host");
const errors = require("node/stream/errors");
const status = require("node/stream/status");
const { checkType, invalidType } = require("node/errors");
const { lifeOf } = require("node/stream/lifecycle");

const ANY_STREAM = "an instance of ReadableStream, WritableStream, or Stream";

/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: any }} Options */

/**
 * @param {any} stream
 * @param {any[]} rest Options, which may be left out, and a callback.
 * @returns {() => void} Removes the listeners, which otherwise stay, and so swallow later errors.
 */
function finished(stream, ...rest) {
  const [options, callback] = rest.length === 1 ? [{}, rest[0]] : [rest[0] ?? {}, rest[1]];
  checkType(options, "options", "object");
  checkType(callback, "callback", "function");
  const { signal } = options;
  if (signal !== undefined) checkSignal(signal, "options.signal");
  if (status.isWebReadable(stream) || status.isWebWritable(stream)) host.unsupported("stream.finished on a web stream");
  if (!status.isNodeStream(stream)) throw invalidType("stream", ANY_STREAM, stream);

  let isSettled = false;
  /** @param {unknown[]} outcome */
  const settle = (...outcome) => {
    if (isSettled) return;
    isSettled = true;
    signal?.removeEventListener("abort", reportAbort);
    callback.apply(stream, outcome);
  };
  const listeners = Object.entries(listenersFor(stream, options, settle));
  const removeListeners = () => listeners.forEach(([type, listener]) => stream.removeListener(type, listener));
  const reportAbort = () => {
    removeListeners();
    settle(errors.aborted(signal));
  };
  for (const [type, listener] of listeners) stream.on(type, listener);
  if (signal && !lifeOf(stream)?.closed) {
    if (signal.aborted) host.nextTick(reportAbort, []);
    else signal.addEventListener("abort", reportAbort, { once: true });
  }
  return () => {
    isSettled = true;
    removeListeners();
  };
}

/**
 * Also queues the answer for a stream that has no more events to come.
 * @type {(stream: any, options: Options, settle: (error?: unknown) => void) => Record<string, Function>}
 */
function listenersFor(stream, options, settle) {
  const life = lifeOf(stream);
  const awaitsEnd = options.readable ?? status.hasReadableSide(stream);
  const awaitsFinish = options.writable ?? status.hasWritableSide(stream);
  const awaitsAll = awaitsEnd === status.hasReadableSide(stream) && awaitsFinish === status.hasWritableSide(stream);
  let awaitsClose = awaitsAll && Boolean(life?.autoDestroy && life.emitClose && !life.closed);
  let hasEnded = status.isAllRead(stream);
  let hasFinished = status.isAllWritten(stream);

  /** @type {(isOtherOpen: boolean, awaitsOther: boolean, isOtherDone: boolean) => void} */
  const onSideDone = (isOtherOpen, awaitsOther, isOtherDone) => {
    if (stream.destroyed) awaitsClose = false;
    if (awaitsClose && (awaitsOther || !isOtherOpen)) return;
    if (!awaitsOther || isOtherDone) settle();
  };
  const reportFinished = () => (life?.errored ? settle(life.errored) : settle());
  const reportClosed = () => {
    const lacksEnd = awaitsEnd && !hasEnded && status.hasReadableSide(stream) && stream.pause && !status.isAllRead(stream);
    const lacksFinish = awaitsFinish && !hasFinished && !status.isAllWritten(stream);
    if (!life?.errored && (lacksEnd || lacksFinish)) settle(errors.prematureClose());
    else reportFinished();
  };

  const isWritingOver = (hasFinished || status.isWritable(stream) === false) && !stream._writableState?.unanswered;
  const isReadingOver = hasEnded || status.isReadable(stream) === false;
  if (life ? life.closed : stream.closed === true) {
    host.nextTick(reportClosed, []);
  } else if (life?.errorEmitted) {
    if (!awaitsClose) host.nextTick(reportFinished, []);
  } else if (
    (!awaitsEnd && isWritingOver && (!awaitsClose || status.isReadable(stream))) ||
    (!awaitsFinish && isReadingOver && (!awaitsClose || status.isWritable(stream)))
  ) {
    host.nextTick(reportFinished, []);
  }

  return {
    end() {
      hasEnded = true;
      onSideDone(stream.writable, awaitsFinish, hasFinished);
    },
    finish() {
      hasFinished = true;
      onSideDone(stream.readable, awaitsEnd, hasEnded);
    },
    ...(options.error !== false && { error: settle }),
    close: reportClosed,
  };
}

/** @type {(signal: any, stream: any) => unknown} */
function addAbortSignal(signal, stream) {
  checkSignal(signal, "signal");
  if (status.isWebStream(stream)) host.unsupported("stream.addAbortSignal on a web stream");
  if (!status.isNodeStream(stream)) throw invalidType("stream", ANY_STREAM, stream);
  const destroyStream = () => stream.destroy(errors.aborted(signal));
  if (signal.aborted) {
    destroyStream();
  } else {
    signal.addEventListener("abort", destroyStream, { once: true });
    finished(stream, () => signal.removeEventListener("abort", destroyStream));
  }
  return stream;
}

/** @type {(signal: any, name: string) => void} */
function checkSignal(signal, name) {
  if (Object(signal) !== signal || !("aborted" in signal)) throw invalidType(name, "an instance of AbortSignal", signal);
}

module.exports = { addAbortSignal, checkSignal, finished };
