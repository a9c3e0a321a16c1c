// How a stream is constructed, fails and is destroyed. The two sides of a duplex stream share one of these.
const host = require("host");

const errors = () => require("node/stream/errors");

class Lifecycle {
  /** @type {import("./readable-state").ReadableState | undefined} */
  reading;
  /** @type {import("./writable-state").WritableState | undefined} */
  writing;
  constructed = true;
  destroyed = false;
  closed = false;
  /** @type {any} */
  errored = null;
  errorEmitted = false;
  closeEmitted = false;
  /** A `destroy` that waits for `_construct`. @type {((error: unknown) => void) | undefined} */
  #postponedDestroy;

  /**
   * @param {any} stream
   * @param {{ autoDestroy?: boolean, emitClose?: boolean }} [options]
   */
  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }

  /**
   * Call it once the sides exist.
   * @param {object} [signal]
   */
  begin(signal) {
    const side = this.reading ?? this.writing;
    host.show(this.stream, { highWaterMark: side?.highWaterMark, objectMode: side?.objectMode });
    if (signal) require("node/stream/finished").addAbortSignal(signal, this.stream);
    if (typeof this.stream._construct !== "function") return;
    this.constructed = false;
    let hasAnswered = false;
    /** @param {unknown} error */
    const afterConstruct = (error) => {
      if (hasAnswered) return this.fail(error ?? errors().calledTwice());
      hasAnswered = this.constructed = true;
      if (this.destroyed) return this.#postponedDestroy?.(error);
      if (error) return this.fail(error, true);
      this.reading?.start();
      this.writing?.start();
    };
    const construct = () => guard(this.stream, "_construct", [], (error) => host.nextTick(afterConstruct, [error]));
    host.nextTick(construct, []);
  }

  /**
   * @param {unknown} error
   * @param {boolean} [isInCall] Whether the program's own call is still running, so that the event has to wait.
   */
  fail(error, isInCall) {
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    if (!error) return;
    this.errored ??= error;
    if (isInCall) host.nextTick(emitError, [this, error]);
    else emitError(this, error);
  }

  /** A side has emitted `end` or `finish`. */
  destroyIfDone() {
    const { reading, writing } = this;
    const isRead = !reading || reading.endEmitted || reading.isEnabled === false;
    const isWritten = !writing || writing.finished || writing.isEnabled === false;
    if (this.autoDestroy && isRead && isWritten) this.stream.destroy();
  }

  /** @type {(error: unknown, callback?: unknown) => void} */
  destroy(error, callback) {
    const done = typeof callback === "function" ? callback : undefined;
    if (this.destroyed) return void done?.();
    this.writing?.abandonSoon();
    if (error) this.errored ??= error;
    this.destroyed = true;
    if (this.constructed) this.#release(error, done);
    else this.#postponedDestroy = (constructError) => this.#release(errors().combine(constructError, error), done);
  }

  /** @type {(reason: unknown, done?: Function) => void} */
  #release(reason, done) {
    let hasAnswered = false;
    guard(this.stream, "_destroy", [reason || null], (error) => {
      if (hasAnswered) return;
      hasAnswered = this.closed = true;
      if (error) this.errored ??= error;
      this.reading?.removeCard();
      this.writing?.removeCard();
      done?.(error);
      host.nextTick(error ? emitErrorAndClose : emitClose, [this, error]);
    });
  }
}

/**
 * Calls a method that takes a callback, to which what it throws goes too.
 * @type {(stream: any, method: string, args: unknown[], callback: (error?: unknown) => void) => void}
 */
function guard(stream, method, args, callback) {
  try {
    stream[method](...args, callback);
  } catch (error) {
    callback(error);
  }
}

/** @type {(life: Lifecycle, error: unknown) => void} */
function emitError(life, error) {
  if (life.errorEmitted) return;
  life.errorEmitted = true;
  life.stream.emit("error", error);
}

/** @param {Lifecycle} life */
function emitClose(life) {
  life.closeEmitted = true;
  if (life.emitClose) life.stream.emit("close");
}

/** @type {typeof emitError} */
function emitErrorAndClose(life, error) {
  emitError(life, error);
  emitClose(life);
}

/**
 * @param {any} stream
 * @returns {Lifecycle | undefined} None for a prototype, or for a stream in the oldest style, which only emits events.
 */
function lifeOf(stream) {
  return (stream._readableState ?? stream._writableState)?.life;
}

/** The members that readable and writable streams both have. @type {ThisType<any> & object} */
const lifecycleMembers = {
  /** @type {(error?: unknown, callback?: Function) => unknown} */
  destroy(error, callback) {
    lifeOf(this)?.destroy(error, callback);
    return this;
  },
  /** @type {(error: unknown, callback: Function) => void} */
  _destroy(error, callback) {
    callback(error);
  },
  /** @param {unknown} error */
  [Symbol.for("nodejs.rejection")](error) {
    this.destroy(error);
  },
  async [Symbol.asyncDispose]() {
    const isOver = this._readableState ? this.readableEnded : this.writableFinished;
    const reason = this.destroyed || isOver ? null : errors().aborted();
    if (!this.destroyed) this.destroy(reason);
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {unknown} error */
    const settle = (error) => (error && error !== reason ? reject(error) : resolve(null));
    require("node/stream/finished").finished(this, settle);
    await promise;
  },
  get destroyed() {
    return lifeOf(this)?.destroyed ?? false;
  },
  set destroyed(value) {
    const life = lifeOf(this);
    if (life) life.destroyed = value;
  },
  get closed() {
    return lifeOf(this)?.closed ?? false;
  },
  get errored() {
    return lifeOf(this)?.errored ?? null;
  },
};

module.exports = { Lifecycle, guard, lifeOf, lifecycleMembers };
