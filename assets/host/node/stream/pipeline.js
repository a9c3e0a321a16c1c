// https://nodejs.org/api/stream.html#streampipelinesource-transforms-destination-callback
const host = require("host");
const errors = require("node/stream/errors");
const status = require("node/stream/status");
const { checkSignal, finished } = require("node/stream/finished");
const { checkType, invalidType } = require("node/errors");

const PREMATURE_CLOSE = "ERR_STREAM_PREMATURE_CLOSE";
const ANY_SOURCE = "an instance of Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream";

const pumps = () => require("node/stream/pumps");
/** @param {unknown} stage */
const toDuplex = (stage) => require("node/stream/duplex").Duplex.from(stage);

/** @type {(error: any) => boolean} Whether it only echoes a failure elsewhere. */
const isEcho = (error) => error.code === PREMATURE_CLOSE || error.name === "AbortError";

/** @param {any[]} args The stages, then a callback. */
function pipeline(...args) {
  checkType(args.at(-1), "streams[stream.length - 1]", "function");
  return new Pipeline(args.pop(), {}).connect(args);
}

class Pipeline {
  #callback;
  #options;
  /** How many links have yet to report. */
  #unfinished = 0;
  /** @type {any} */
  #error;
  /** What a last stage that is an async function returned. @type {unknown} */
  #result;
  /** @type {((error: unknown) => void)[]} */
  #destroyers = [];
  /** After a success these let go of a last stage that can be read on. @type {(() => void)[]} */
  #releasers = [];
  /** Made for the first stage that is a function. @type {any} */
  #controller;

  /**
   * @param {Function} callback
   * @param {{ signal?: any, end?: boolean }} options
   */
  constructor(callback, options) {
    this.#callback = callback;
    this.#options = options;
  }

  /**
   * @param {any[]} given
   * @returns {any} The last stream.
   */
  connect(given) {
    const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
    if (stages.length < 2) throw errors.missingArgument("streams");
    const { signal } = this.#options;
    if (signal !== undefined) checkSignal(signal, "options.signal");
    if (signal?.aborted) host.microtask({ api: "pipeline", detail: "abort" }, this.#abort);
    else signal?.addEventListener("abort", this.#abort, { once: true });

    let output;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const ends = !isLast || this.#options.end !== false;
      if (status.isNodeStream(stage)) {
        if (stages[index + 1]?.closed || stages[index + 1]?.destroyed) throw errors.unableToPipe();
        this.#supervise(stage, index > 0, isLast, ends);
      }
      if (index === 0) output = this.#open(stage);
      else if (typeof stage !== "function") output = this.#feed(output, stage, isLast, ends);
      else if (isLast) output = this.#collect(stage(toIterable(output), this.#stageOptions()));
      else output = checkTransformed(stage(toIterable(output), this.#stageOptions()), index);
    }
    if (signal?.aborted) host.nextTick(this.#abort, []);
    return output;
  }

  #stageOptions() {
    this.#controller ??= new (require("web/abort").AbortController)();
    return { signal: this.#controller.signal };
  }

  /** @type {(stream: any, isWritten: boolean, isLast: boolean, ends: boolean) => void} */
  #supervise(stream, isWritten, isLast, ends) {
    const stopWaiting = ends ? this.#destroyOnFailure(stream, !isLast, isWritten) : undefined;
    /** @param {unknown} error */
    const onError = (error) => error && !isEcho(error) && this.#fail(error);
    stream.on("error", onError);
    if (!isLast || !status.isReadable(stream)) return;
    this.#releasers.push(() => {
      stopWaiting?.();
      stream.removeListener("error", onError);
    });
  }

  /** @type {(stream: any, readable: boolean, writable: boolean) => () => void} */
  #destroyOnFailure(stream, readable, writable) {
    let isDone = false;
    stream.on("close", () => (isDone = true));
    this.#destroyers.push((error) => isDone || status.discard(stream, error || errors.afterDestroy("pipe")));
    return finished(stream, { readable, writable }, (/** @type {unknown} */ error) => (isDone = !error));
  }

  /** @param {any} source */
  #open(source) {
    if (typeof source !== "function") {
      const canBeRead = status.isIterable(source) || status.hasReadableSide(source) || status.isWebTransform(source);
      return canBeRead ? source : toDuplex(source);
    }
    const chunks = source(this.#stageOptions());
    if (!status.isIterable(chunks)) throw errors.invalidReturn("Iterable, AsyncIterable or Stream", "source", chunks);
    return chunks;
  }

  /** @type {(source: any, stage: any, isLast: boolean, ends: boolean) => unknown} */
  #feed(source, stage, isLast, ends) {
    if (status.isWebStream(stage)) pumps().pumpToWeb(toIterable(source), stage.writable ?? stage, ends, this.#addLink());
    else if (!status.isNodeStream(stage)) return toDuplex(stage);
    else if (status.hasReadableSide(source)) this.#pipe(source, stage, isLast, ends);
    else pumps().pumpToNode(toIterable(source), stage, ends, this.#addLink());
    return stage;
  }

  /** @type {(source: any, destination: any, isLast: boolean, ends: boolean) => void} */
  #pipe(source, destination, isLast, ends) {
    const [onSourceDone, onDestinationDone] = [this.#addLink(), this.#addLink()];
    let wasEnded = false;
    const endDestination = () => {
      wasEnded = true;
      destination.end();
    };
    destination.on("close", () => wasEnded || this.#fail(errors.prematureClose()));
    source.pipe(destination, { end: false });
    if (!ends) onDestinationDone();
    else if (status.hasEmittedEnd(source)) host.nextTick(endDestination, []);
    else source.once("end", endDestination);

    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      // A source may close while its last chunks are still buffered.
      const isDraining = error?.code === PREMATURE_CLOSE && source._readableState?.ended && !source._readableState.errored;
      if (isDraining) source.once("end", onSourceDone).once("error", onSourceDone);
      else onSourceDone(error);
    });
    const stopWaiting = finished(destination, { readable: false, writable: true }, onDestinationDone);
    if (isLast && status.isReadable(destination)) this.#releasers.push(stopWaiting);
  }

  /**
   * A pipeline returns a stream even if its last stage is a function.
   * @param {any} returned
   */
  #collect(returned) {
    const output = new (require("node/stream/transform").PassThrough)({ objectMode: true });
    output._readableState.removeCard();
    output._writableState.removeCard();
    const onDone = this.#addLink();
    if (typeof returned?.then === "function") {
      returned.then(
        (/** @type {unknown} */ result) => {
          this.#result = result;
          if (result !== undefined && result !== null) output.write(result);
          output.end();
          host.nextTick(onDone, []);
        },
        (/** @type {unknown} */ error) => {
          output.destroy(error);
          host.nextTick(onDone, [error]);
        },
      );
    } else if (returned?.[Symbol.asyncIterator] || status.isWebTransform(returned)) {
      pumps().pumpToNode(toIterable(returned), output, true, onDone);
    } else {
      throw errors.invalidReturn("AsyncIterable or Promise", "destination", returned);
    }
    this.#releasers.push(this.#destroyOnFailure(output, false, true));
    return output;
  }

  /** @returns {(error?: unknown) => void} What the link calls when it is done. */
  #addLink() {
    this.#unfinished++;
    /** @param {unknown} [error] */
    const reportLink = (error) => {
      const isLastToReport = --this.#unfinished === 0;
      this.#fail(error);
      if (!isLastToReport) return;
      this.#shutDown();
      if (!this.#error) this.#releasers.forEach((release) => release());
      host.nextTick(this.#callback, [this.#error, this.#result]);
    };
    return reportLink;
  }

  #abort = () => this.#fail(errors.aborted(this.#options.signal));

  /** @param {unknown} error */
  #fail(error) {
    if (error && (!this.#error || isEcho(this.#error))) this.#error = error;
    if (this.#error) this.#shutDown();
  }

  #shutDown() {
    while (this.#destroyers.length > 0) this.#destroyers.shift()?.(this.#error);
    this.#options.signal?.removeEventListener("abort", this.#abort);
    this.#controller?.abort();
  }
}

/** @param {any} source */
function toIterable(source) {
  if (status.isWebTransform(source)) return source.readable;
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) return require("node/stream/iteration").iterate(source);
  throw invalidType("val", ANY_SOURCE, source);
}

/** @type {(chunks: any, index: number) => unknown} */
function checkTransformed(chunks, index) {
  if (!chunks?.[Symbol.asyncIterator]) throw errors.invalidReturn("AsyncIterable", `transform[${index - 1}]`, chunks);
  return chunks;
}

module.exports = { Pipeline, pipeline };
