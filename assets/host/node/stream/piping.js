// https://nodejs.org/api/stream.html#readablepipedestination-options
const host = require("host");
const { lifeOf } = require("node/stream/lifecycle");

/** @typedef {[emitter: any, type: string, listener: Function]} Subscription */

/** @type {(source: any, destination: any, options?: { end?: boolean }) => unknown} */
function pipe(source, destination, options) {
  const state = source._readableState;
  const awaited = (state.awaitedDrains ??= new Set());
  let isConnected = true;
  let listensForDrain = false;
  state.pipes.push(destination);
  require("host").pipe(source, destination);

  const disconnect = () => source.unpipe(destination);
  const endDestination = () => destination.end();
  const onSourceEnd = endsWithSource(destination, options) ? endDestination : disconnect;

  const onDrain = () => {
    awaited.delete(destination);
    if (awaited.size === 0 && state.hasDataListener) source.resume();
  };
  const waitForDrain = () => {
    if (isConnected) {
      if (state.pipes.includes(destination)) awaited.add(destination);
      source.pause();
    }
    if (!listensForDrain) destination.on("drain", onDrain);
    listensForDrain = true;
  };
  /** @param {unknown} chunk */
  const onData = (chunk) => {
    try {
      if (destination.write(chunk) === false) waitForDrain();
    } catch (error) {
      destination.destroy(error);
    }
  };
  /** @param {unknown} error */
  const onError = (error) => {
    disconnect();
    destination.removeListener("error", onError);
    // This listener must not make the error count as handled.
    if (destination.listenerCount("error") > 0) return;
    const life = lifeOf(destination);
    if (life && !life.errorEmitted) life.fail(error);
    else destination.emit("error", error);
  };
  /** @type {(from: unknown, claim?: { hasUnpiped: boolean }) => void} */
  const onUnpipe = (from, claim) => {
    // Where the same two streams were piped twice, each `unpipe` undoes one.
    if (from !== source || claim?.hasUnpiped !== false) return;
    claim.hasUnpiped = true;
    unsubscribe([
      [destination, "close", disconnect],
      [destination, "finish", disconnect],
      [destination, "drain", onDrain],
      [destination, "error", onError],
      [destination, "unpipe", onUnpipe],
      [source, "end", onSourceEnd],
      [source, "data", onData],
    ]);
    isConnected = false;
    if (listensForDrain && awaited.size > 0 && destination._writableState?.needDrain !== false) onDrain();
  };

  if (state.endEmitted) host.nextTick(onSourceEnd, []);
  else source.once("end", onSourceEnd);
  destination.on("unpipe", onUnpipe);
  source.on("data", onData);
  destination.prependListener("error", onError);
  destination.once("close", disconnect);
  destination.once("finish", disconnect);
  destination.emit("pipe", source);
  if (destination.writableNeedDrain === true) waitForDrain();
  else if (!state.flowing) source.resume();
  return destination;
}

/** @type {(source: any, destination?: any) => void} Without a destination, it undoes every pipe. */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const index = pipes.indexOf(destination);
  if (pipes.length === 0 || (destination && index < 0)) return;
  const removed = destination ? pipes.splice(index, 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const former of removed) former.emit("unpipe", source, { hasUnpiped: false });
}

/**
 * The `pipe` of a plain `Stream`, which has no buffer and only emits events.
 * @type {typeof pipe}
 */
function pipeEvents(source, destination, options) {
  let isOver = !endsWithSource(destination, options);
  /** @param {"end" | "destroy"} method */
  const closeWith = (method) => () => {
    if (!isOver) destination[method]?.();
    isOver = true;
    unsubscribe(subscriptions);
  };
  /** @type {(emitter: any) => (error: unknown) => void} */
  const failOn = (emitter) => (error) => {
    unsubscribe(subscriptions);
    if (emitter.listenerCount("error") === 0) emitter.emit("error", error);
  };
  /** @param {unknown} chunk */
  const onData = (chunk) => destination.writable && destination.write(chunk) === false && source.pause?.();
  /** @type {Subscription[]} */
  const subscriptions = [
    [source, "data", onData],
    [destination, "drain", () => source.readable && source.resume?.()],
    [source, "end", closeWith("end")],
    [source, "close", closeWith("destroy")],
    [source, "error", failOn(source)],
    [destination, "error", failOn(destination)],
    [destination, "close", () => unsubscribe(subscriptions)],
  ];
  for (const [emitter, type, listener] of subscriptions) emitter[type === "error" ? "prependListener" : "on"](type, listener);
  destination.emit("pipe", source);
  return destination;
}

/** @type {(destination: any, options?: { end?: boolean }) => boolean} */
function endsWithSource(destination, options) {
  return options?.end !== false && !destination?._isStdio;
}

/** @param {Subscription[]} subscriptions */
function unsubscribe(subscriptions) {
  for (const [emitter, type, listener] of subscriptions) emitter.removeListener(type, listener);
}

module.exports = { pipe, pipeEvents, unpipe };
