// https://streams.spec.whatwg.org/#ts-class
const host = require("host");
const { IN_BROWSER, INSPECT, INTERNAL, defineInterface, inConstructor, inMethod, pick, requireInternal, show } =
  require("web/idl");
const { checkObject, methodOf, rangeError, stateError, strategyOf } = require("web/streams/checks");
const { Condition, attempt, outcomeOf } = require("web/streams/promises");
const { streamFor } = require("web/streams/readable");
const { Sink } = require("web/streams/sink");
const { Source } = require("web/streams/source");
const { WritableStream } = require("web/streams/writable");

const NAME = "TransformStream";
const CONTROLLER = "TransformStreamDefaultController";

/** @typedef {import("./promises").Outcome} Outcome */
/** @typedef {import("./checks").Strategy} Strategy */
/** @typedef {{ transform(chunk: any): Outcome | void, flush(): Outcome | void, cancel?(reason: unknown): Outcome }} Steps */

/** A writable side that feeds a readable side, one chunk each time that side has room. */
class Transform {
  hasBackpressure = true;
  #change = new Condition(false);
  #steps;
  /** @type {Promise<unknown> | undefined} */
  #ending;
  #started = Promise.withResolvers();

  /**
   * @param {string} api
   * @param {Steps} steps
   * @param {Strategy} inward
   * @param {Strategy} outward
   */
  constructor(api, steps, inward = { mark: 1, unit: "items" }, outward = { mark: 0, unit: "items" }) {
    this.#steps = steps;
    // Node.js takes a microtask or two more to start.
    const started = IN_BROWSER ? this.#started.promise : outcomeOf(this.#started.promise);
    /** @type {import("./sink").Sink} */
    this.sink = new Sink({ api, detail: "writable" }, inward, {
      write: (/** @type {unknown} */ chunk) => this.#write(chunk),
      close: () => this.#close(),
      abort: (/** @type {unknown} */ reason) => this.#abort(reason),
    });
    /** @type {import("./source").Source} */
    this.source = new Source({ api, detail: "readable" }, outward, {
      pull: () => this.#pull(),
      cancel: (/** @type {unknown} */ reason) => this.#cancel(reason),
    });
    this.writable = new WritableStream(INTERNAL, this.sink.start(started));
    this.readable = streamFor(this.source.start(started));
  }

  /** @param {unknown} result What the transformer's `start` returned. */
  start(result = undefined) {
    this.#started.resolve(IN_BROWSER ? Promise.resolve(result) : result);
    return this;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { source } = this;
    if (!source.isOpen) {
      const reason = require("web/streams/controllers").whyNotOpen(source);
      throw stateError(inMethod(CONTROLLER, "enqueue") + reason, "Unable to enqueue");
    }
    try {
      source.enqueue(chunk);
    } catch (error) {
      this.#failWritable(error);
      throw source.storedError;
    }
    if (!source.wantsMore && !this.hasBackpressure) this.#setBackpressure(true);
  }

  /** @param {unknown} error */
  error(error) {
    this.source.error(error);
    this.#failWritable(error);
  }

  terminate() {
    this.source.close();
    this.#failWritable(stateError("The transform stream has been terminated", "TransformStream has been terminated"));
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    if (!this.hasBackpressure) return this.#transform(chunk);
    const resumeTransform = () => {
      if (this.sink.state !== "erroring") return this.#transform(chunk);
      if (IN_BROWSER) return Promise.reject(this.sink.storedError);
      throw this.sink.storedError;
    };
    return this.#change.promise.then(resumeTransform);
  }

  /** @param {unknown} chunk */
  #transform(chunk) {
    if (this.#ending) return undefined;
    return Promise.resolve(this.#steps.transform(chunk)).then(undefined, (error) => this.#throw(error));
  }

  #close() {
    const closeReadable = () => {
      if (this.source.state === "errored") throw this.source.storedError;
      this.source.close();
    };
    return (this.#ending ??= Promise.resolve(this.#steps.flush()).then(closeReadable, (error) => this.#throw(error)));
  }

  /** @param {unknown} reason */
  #abort(reason) {
    if (IN_BROWSER) return void this.error(reason);
    const failReadable = () => {
      if (this.source.state === "errored") throw this.source.storedError;
      this.source.error(reason);
    };
    return outcomeOf(this.#cancelThen(reason, failReadable));
  }

  /** @param {unknown} reason */
  #cancel(reason) {
    if (IN_BROWSER) return this.#failWritable(reason);
    const failWritable = () => {
      if (this.sink.state === "errored") throw this.sink.storedError;
      this.#failWritable(reason);
    };
    return this.#cancelThen(reason, failWritable);
  }

  /** @type {(reason: unknown, finish: () => void) => Outcome} Only Node.js tells the transformer. */
  #cancelThen(reason, finish) {
    return (this.#ending ??= Promise.resolve(this.#steps.cancel?.(reason)).then(finish, (error) => this.#throw(error)));
  }

  #pull() {
    this.#setBackpressure(false);
    return this.#change.promise;
  }

  /** @param {unknown} error */
  #throw(error) {
    this.error(error);
    throw error;
  }

  /** @param {unknown} error */
  #failWritable(error) {
    this.sink.error(error);
    if (this.hasBackpressure) this.#setBackpressure(false);
  }

  /** @param {boolean} flag */
  #setBackpressure(flag) {
    this.#change.meet();
    this.#change = new Condition(false);
    this.hasBackpressure = flag;
  }
}

class TransformStream {
  #transform;

  /**
   * @param {any} transformer
   * @param {unknown} writableStrategy
   * @param {unknown} readableStrategy
   */
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    checkObject(NAME, "transformer", transformer);
    for (const key of ["readableType", "writableType"]) {
      if (transformer[key] === undefined) continue;
      throw rangeError(`${inConstructor(NAME)}Invalid ${key} was specified`, `transformer.${key}`, transformer[key]);
    }
    const names = ["start", "transform", "flush", "cancel"];
    const [start, transform = passOn, flush, cancel] = names.map((name) => methodOf(NAME, "transformer", transformer, name));
    /** @type {Steps} */
    const steps = {
      transform: (chunk) => attempt(transform, transformer, [chunk, controller]),
      flush: () => attempt(flush, transformer, [controller]),
      cancel: (reason) => attempt(cancel, transformer, [reason]),
    };
    this.#transform = new Transform(NAME, steps, strategyOf(NAME, writableStrategy, 1), strategyOf(NAME, readableStrategy, 0));
    const controller = new TransformStreamDefaultController(INTERNAL, this.#transform, this);
    this.#transform.start(start && Reflect.apply(start, transformer, [controller]));
    host.show(this, pick(this.#transform, ["readable", "writable"]));
  }

  get readable() {
    return this.#transform.readable;
  }
  get writable() {
    return this.#transform.writable;
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    const { readable, writable, hasBackpressure: backpressure } = this.#transform;
    return show(NAME, IN_BROWSER ? { readable, writable } : { readable, writable, backpressure }, depth);
  }
}

defineInterface(TransformStream);

/** @type {(chunk: unknown, controller: TransformStreamDefaultController) => void} */
function passOn(chunk, controller) {
  controller.enqueue(chunk);
}

class TransformStreamDefaultController {
  #transform;
  #stream;

  /**
   * @param {symbol} key
   * @param {Transform} transform
   * @param {TransformStream} stream
   */
  constructor(key, transform, stream) {
    requireInternal(CONTROLLER, key);
    this.#transform = transform;
    this.#stream = stream;
  }

  get desiredSize() {
    return this.#transform.source.desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk = undefined) {
    this.#transform.enqueue(chunk);
  }
  /** @param {unknown} error */
  error(error = undefined) {
    this.#transform.error(error);
  }
  terminate() {
    this.#transform.terminate();
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show(CONTROLLER, IN_BROWSER ? pick(this, ["desiredSize"]) : { stream: this.#stream }, depth);
  }
}

defineInterface(TransformStreamDefaultController);

module.exports = { Transform, TransformStream, TransformStreamDefaultController };
