// https://nodejs.org/api/stream.html#readablepipedestination-options
const host = require("host");

/**
 * @typedef {object} Pipe
 * @property {object} destination
 * @property {boolean} isFull Whether the source waits for the destination to drain.
 * @property {() => void} disconnect
 */

/** @type {WeakMap<object, Pipe[]>} By source. */
const pipesBySource = new WeakMap();
const pipesOf = (source) => pipesBySource.get(source) ?? [];

/** @type {<T>(source: import("./reading").ReadStream, destination: T, options?: { end?: boolean }) => T} */
function pipe(source, destination, options) {
  const isStandardStream = destination.fd === 1 || destination.fd === 2;
  const leave = () => unpipe(source, destination);
  const onEnd = options?.end === false || isStandardStream ? leave : () => destination.end();
  const holdBack = () => {
    link.isFull = true;
    source.pause();
  };
  const onData = (chunk) => destination.write(chunk) === false && holdBack();
  const onDrain = () => {
    link.isFull = false;
    if (source.listenerCount("data") > 0 && !pipesOf(source).some((other) => other.isFull)) source.resume();
  };
  const onError = (error) => {
    leave();
    // This listener only watches, so with no other the error is still uncaught.
    if (destination.listenerCount("error") === 0) destination.emit("error", error);
  };
  const disconnect = () => {
    source.off("end", onEnd).off("data", onData);
    destination.off("drain", onDrain).off("error", onError).off("close", leave).off("finish", leave);
    if (link.isFull) onDrain();
  };
  const link = { destination, isFull: false, disconnect };
  pipesBySource.set(source, [...pipesOf(source), link]);

  if (source.readableEnded) host.nextTick(onEnd, []);
  else source.once("end", onEnd);
  source.on("data", onData);
  destination.on("drain", onDrain).prependListener("error", onError).once("close", leave).once("finish", leave);
  destination.emit("pipe", source);
  if (destination.writableNeedDrain) holdBack();
  else source.resume();
  return destination;
}

/**
 * @param {import("./reading").ReadStream} source
 * @param {object} [destination] Without one, every pipe is removed.
 */
function unpipe(source, destination) {
  const removed = pipesOf(source).filter((link) => !destination || link.destination === destination);
  const kept = pipesOf(source).filter((link) => !removed.includes(link));
  pipesBySource.set(source, kept);
  if (removed.length > 0 && kept.length === 0) source.pause();
  for (const link of removed) {
    link.destination.emit("unpipe", source);
    link.disconnect();
  }
}

module.exports = { pipe, unpipe };
