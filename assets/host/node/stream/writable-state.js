// The writable side of a stream: one write at a time, the rest in a queue, then `_final` and `finish`.
const host = require("host");
const { Queue } = require("node/stream/queue");
const { Side } = require("node/stream/side");
const { guard } = require("node/stream/lifecycle");

/** @typedef {((error: unknown) => void) | undefined} Callback */
/** @typedef {{ chunk: any, encoding: string | undefined, callback: Callback }} Write */

const errors = () => require("node/stream/errors");

class WritableState extends /** @type {typeof import("./side").Side} */ (Side) {
  corked = 0;
  needDrain = false;
  /** Whether `end` was called, and whether that call has returned. */
  ending = false;
  ended = false;
  finished = false;
  /** Whether `_write` has yet to call back. */
  writing = false;
  /** How many callbacks `finish` must wait for. */
  unanswered = 0;
  /** @type {Function[]} */
  endCallbacks = [];
  /** @type {import("./queue").Queue<Write>} */
  #queue = new Queue();
  /** What `_write` is given to call. */
  #done;
  #writeLength = 0;
  /** @type {Callback} */
  #writeCallback;
  /** A callback that comes during `_write` or `_final` has its effects a tick later. */
  #isInCall = false;
  #isFlushing = false;
  #isAfterWriteDue = false;
  /** Writes that ended at once and have the same callback share a tick. @type {{ callback: Callback, count: number } | null} */
  #batch = null;
  /** @type {"open" | "in final" | "sealed"} */
  #stage = "open";

  /**
   * @param {import("./lifecycle").Lifecycle} life
   * @param {any} options
   * @param {boolean} isDuplex
   */
  constructor(life, options, isDuplex) {
    super(life, "writable", options, isDuplex);
    this.decodeStrings = options?.decodeStrings !== false;
    const done = (/** @type {unknown} */ error) => this.#onWritten(error);
    this.#done = done;
  }

  getBuffer() {
    return this.#queue.toArray();
  }

  /** `_construct` has called back. */
  start() {
    this.flush();
    this.finishIfDone(false);
  }

  /** @type {(chunk: any, encoding: string | undefined, callback: Callback) => boolean} Whether there is room for more. */
  add(chunk, encoding, callback) {
    const { life } = this;
    const length = this.objectMode ? 1 : chunk.length;
    this.unanswered++;
    this.length += length;
    this.showLength();
    if (this.writing || this.corked > 0 || life.errored || !life.constructed) this.#queue.push({ chunk, encoding, callback });
    else this.#send(chunk, encoding, callback, length);
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !life.destroyed && !life.errored;
  }

  /** @type {(chunk: any, encoding: string | undefined, callback: Callback, length: number, isList?: boolean) => void} */
  #send(chunk, encoding, callback, length, isList) {
    this.#writeLength = length;
    this.#writeCallback = callback;
    this.writing = this.#isInCall = true;
    if (this.life.destroyed) this.#onWritten(errors().afterDestroy("write"));
    else if (isList) this.stream._writev(chunk, this.#done);
    else this.stream._write(chunk, encoding, this.#done);
    this.#isInCall = false;
  }

  /** Sends on what is queued, as far as the stream will take it. */
  flush() {
    const queue = this.#queue;
    if (queue.size === 0 || this.writing || this.#isFlushing || this.corked > 0) return;
    if (this.life.destroyed || !this.life.constructed) return;
    this.#isFlushing = true;
    if (queue.size > 1 && this.stream._writev) this.#sendTogether(queue.takeAll());
    while (queue.size > 0 && !this.writing) {
      const { chunk, encoding, callback } = queue.shift();
      this.#send(chunk, encoding, callback, this.objectMode ? 1 : chunk.length);
    }
    this.#isFlushing = false;
  }

  /** @param {Write[]} writes */
  #sendTogether(writes) {
    /** @param {unknown} error */
    const answerAll = (error) => writes.forEach(({ callback }) => callback?.(error));
    const allBuffers = writes.every((write) => write.encoding === "buffer");
    const callback = writes.some((write) => write.callback) ? answerAll : undefined;
    this.unanswered -= writes.length - 1;
    this.#send(Object.assign(writes.slice(), { allBuffers }), "", callback, this.length, true);
  }

  /** @param {unknown} error */
  #onWritten(error) {
    if (!this.writing) return this.life.fail(errors().calledTwice());
    const callback = this.#writeCallback;
    const isInCall = this.#isInCall;
    this.writing = false;
    this.length -= this.#writeLength;
    this.showLength();
    if (error) return this.#onWriteFailed(error, callback, isInCall);
    this.flush();
    if (isInCall) this.#answerSoon(callback);
    else this.#answer(callback, 1);
  }

  /** @type {(error: unknown, callback: Callback, isInCall: boolean) => void} */
  #onWriteFailed(error, callback, isInCall) {
    this.life.errored ??= error;
    const failWrite = () => {
      this.unanswered--;
      callback?.(error);
      this.#abandon();
      this.life.fail(error);
    };
    if (isInCall) host.nextTick(failWrite, []);
    else failWrite();
  }

  /** @param {Callback} callback */
  #answerSoon(callback) {
    if (callback && this.#batch?.callback === callback) return void this.#batch.count++;
    // In object mode Node.js spends the tick even when there is nobody to tell.
    const needsTick = (this.needDrain && this.length === 0) || this.objectMode;
    if (!callback && (this.#isAfterWriteDue || !needsTick)) {
      this.unanswered--;
      return this.finishIfDone(true);
    }
    const batch = { callback, count: 1 };
    if (callback) this.#batch = batch;
    this.#isAfterWriteDue = true;
    const afterWrite = () => {
      if (callback) this.#batch = null;
      this.#answer(callback, batch.count);
    };
    host.nextTick(afterWrite, []);
  }

  /** @type {(callback: Callback, count: number) => void} */
  #answer(callback, count) {
    this.#isAfterWriteDue = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit("drain");
    }
    for (let left = count; left > 0; left--) {
      this.unanswered--;
      callback?.(null);
    }
    if (this.life.destroyed) this.#abandon();
    this.finishIfDone(true);
  }

  /** The stream is being destroyed. */
  abandonSoon() {
    const failQueuedWrites = () => this.#abandon();
    if (this.#queue.size > 0 || this.endCallbacks.length > 0) host.nextTick(failQueuedWrites, []);
  }

  #abandon() {
    if (this.writing) return;
    while (this.#queue.size > 0) {
      const { chunk, callback } = this.#queue.shift();
      this.length -= this.objectMode ? 1 : chunk.length;
      callback?.(this.life.errored ?? errors().afterDestroy("write"));
    }
    if (this.endCallbacks.length > 0) this.#answerEnd(this.life.errored ?? errors().afterDestroy("end"));
  }

  /** @param {unknown} error */
  #answerEnd(error) {
    for (const callback of this.endCallbacks.splice(0)) callback(error);
  }

  #isDone() {
    const { life } = this;
    if (!this.ending || this.finished || this.writing || this.#isFlushing || this.#queue.size > 0) return false;
    return life.constructed && !life.destroyed && !life.errored && !life.closeEmitted;
  }

  /** @param {boolean} waitsATick */
  finishIfDone(waitsATick) {
    if (!this.ending || !this.#isDone()) return;
    if (this.#stage === "open" && typeof this.stream._final === "function") this.#callFinal();
    else if (this.#stage === "open") this.#seal();
    if (this.unanswered > 0) return;
    const emitFinish = () => (this.#isDone() ? this.#finish() : this.unanswered--);
    this.unanswered++;
    if (waitsATick) host.nextTick(emitFinish, []);
    else emitFinish();
  }

  #callFinal() {
    this.#stage = "in final";
    this.#isInCall = true;
    this.unanswered++;
    guard(this.stream, "_final", [], (/** @type {unknown} */ error) => {
      if (this.#stage === "sealed") return this.life.fail(error ?? errors().calledTwice());
      this.unanswered--;
      if (error) {
        this.#answerEnd(error);
        this.life.fail(error, this.#isInCall);
      } else if (this.#isDone()) {
        this.#seal();
        this.unanswered++;
        const emitFinish = () => this.#finish();
        host.nextTick(emitFinish, []);
      }
    });
    this.#isInCall = false;
  }

  #seal() {
    this.#stage = "sealed";
    this.stream.emit("prefinish");
  }

  #finish() {
    this.unanswered--;
    this.finished = true;
    this.removeCard();
    this.#answerEnd(null);
    this.stream.emit("finish");
    this.life.destroyIfDone();
  }
}

module.exports = { WritableState };
