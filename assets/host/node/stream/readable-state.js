// The readable side of a stream: when it asks its source for more, and when it hands chunks on.
const host = require("host");
const { ReadBuffer } = require("node/stream/read-buffer");

const HIGHEST_MARK = 2 ** 30;

class ReadableState extends /** @type {typeof import("./read-buffer").ReadBuffer} */ (ReadBuffer) {
  /** Null until something consumes the stream or pauses it. @type {boolean | null} */
  flowing = null;
  /** Whether the last word was `pause`. A `readable` listener stops the flow without it. @type {boolean | null} */
  paused = null;
  endEmitted = false;
  dataEmitted = false;
  /** Whether `_read` was called, and has not pushed yet. */
  reading = false;
  /** Whether a consumer found too little, and so is owed a `readable` event. */
  needReadable = false;
  hasDataListener = false;
  hasReadableListener = false;
  /** @type {any[]} */
  pipes = [];
  /** The destinations that are full. @type {Set<unknown> | undefined} */
  awaitedDrains;
  /** During `_read`, and before the first, a pushed chunk waits in the buffer. */
  #defersChunks = true;
  #isReadableDue = false;
  #isReadAheadDue = false;
  #isResumeDue = false;

  /** `_construct` has called back. */
  start() {
    if (this.needReadable) this.#readAheadSoon();
  }

  /** @type {(chunk: any, encoding: string | undefined, isPutBack: boolean) => boolean} Whether there is room for more. */
  add(chunk, encoding, isPutBack) {
    if (chunk === null) {
      this.reading = false;
      this.#endOfSource();
      return false;
    }
    let piece = this.objectMode ? chunk : this.toPiece(chunk, encoding, isPutBack);
    const { life } = this;
    if (!this.objectMode && !piece?.length) {
      if (piece === undefined && chunk !== undefined) return this.#refuse("invalidChunk", chunk);
    } else {
      if (isPutBack ? this.endEmitted : this.ended) return this.#refuse(isPutBack ? "unshiftAfterEnd" : "pushAfterEnd");
      if (life.destroyed || life.errored) return false;
      if (!isPutBack && this.decoder) piece = this.decoder.write(piece);
    }
    if (!isPutBack) this.reading = false;
    const hasContent = this.objectMode || piece?.length > 0;
    if (hasContent) this.#deliver(piece, isPutBack);
    if (hasContent || !isPutBack) this.#readAheadSoon();
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @type {(mistake: string, chunk?: unknown) => false} */
  #refuse(mistake, chunk) {
    this.life.fail(require("node/stream/errors")[mistake](chunk));
    return false;
  }

  /** @type {(piece: unknown, isPutBack: boolean) => void} */
  #deliver(piece, isPutBack) {
    if (this.flowing && this.hasDataListener && this.length === 0 && !this.#defersChunks) {
      this.showLength();
      this.awaitedDrains?.clear();
      this.dataEmitted = true;
      this.stream.emit("data", piece);
    } else {
      this.store(piece, isPutBack);
      if (this.needReadable) this.announceSoon();
    }
  }

  #endOfSource() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) this.store(rest, false);
    this.ended = true;
    if (this.#defersChunks) return this.announceSoon();
    this.needReadable = false;
    this.#isReadableDue = true;
    ReadableState.#emitReadable(this);
  }

  /** @param {number} wanted NaN for whatever there is, and 0 only to fill the buffer. */
  read(wanted) {
    if (wanted > this.highWaterMark) this.#raiseMark(wanted);
    if (wanted !== 0) {
      this.#isReadableDue = false;
    } else if (this.needReadable && (this.ended || this.length >= (this.highWaterMark || 1))) {
      if (this.ended && this.length === 0) this.#endSoon();
      else this.announceSoon();
      return null;
    }
    let amount = this.available(wanted, this.flowing);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const isLow = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (isLow && this.#askSource()) amount = this.available(wanted, this.flowing);

    const chunk = amount > 0 && this.length > 0 ? this.take(amount) : null;
    if (chunk !== null) this.awaitedDrains?.clear();
    else if (this.length <= this.highWaterMark) this.needReadable = true;
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && wanted !== (chunk === null ? 0 : amount)) this.#endSoon();
    if (chunk !== null && !this.life.errorEmitted && !this.life.closeEmitted) {
      this.dataEmitted = true;
      this.stream.emit("data", chunk);
    }
    return chunk;
  }

  /** @param {number} wanted */
  #raiseMark(wanted) {
    if (wanted > HIGHEST_MARK) throw require("node/errors").outOfRange("size", "<= 1GiB", wanted);
    this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
  }

  /** @returns {boolean} Whether the source pushed at once. */
  #askSource() {
    const { life } = this;
    if (this.reading || this.ended || life.destroyed || life.errored || !life.constructed) return false;
    this.reading = this.#defersChunks = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      life.fail(error);
    }
    this.#defersChunks = false;
    return !this.reading;
  }

  /** For a source that is written to, so that it need not wait for a first `_read`. */
  deliverAtOnce() {
    this.#defersChunks = false;
  }

  announceSoon() {
    this.needReadable = false;
    if (this.#isReadableDue) return;
    this.#isReadableDue = true;
    host.nextTick(ReadableState.#emitReadable, [this]);
  }

  /** @type {(state: ReadableState) => void} */
  static #emitReadable = function emitReadable(state) {
    if (!state.life.destroyed && !state.life.errored && (state.length > 0 || state.ended)) {
      state.stream.emit("readable");
      state.#isReadableDue = false;
    }
    if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
    state.#flow();
  };

  #readAheadSoon() {
    if (this.#isReadAheadDue || this.reading || !this.life.constructed) return;
    this.#isReadAheadDue = true;
    const readAhead = () => {
      let before = -1;
      while (this.length !== before && !this.ended && !this.reading) {
        before = this.length;
        if (before < this.highWaterMark || (this.flowing && before === 0)) this.stream.read(0);
      }
      this.#isReadAheadDue = false;
    };
    host.nextTick(readAhead, []);
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  #endSoon() {
    if (!this.endEmitted) host.nextTick(emitEnd, [this]);
  }

  pause() {
    if (this.life.destroyed) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit("pause");
    }
    this.paused = true;
  }

  resume() {
    if (this.life.destroyed) return;
    this.paused = false;
    if (this.flowing) return;
    this.flowing = !this.hasReadableListener;
    if (this.#isResumeDue) return;
    this.#isResumeDue = true;
    const startFlowing = () => {
      if (!this.reading) this.stream.read(0);
      this.#isResumeDue = false;
      this.stream.emit("resume");
      this.#flow();
      if (this.flowing && !this.reading) this.stream.read(0);
    };
    host.nextTick(startFlowing, []);
  }

  onDataListener() {
    this.hasDataListener = true;
    this.hasReadableListener ||= this.stream.listenerCount("readable") > 0;
    if (this.flowing !== false) this.stream.resume();
  }

  onReadableListener() {
    if (this.endEmitted || this.hasReadableListener) return;
    this.hasReadableListener = this.needReadable = true;
    this.flowing = this.#isReadableDue = false;
    const startReading = () => this.stream.read(0);
    if (this.length > 0) this.announceSoon();
    else if (!this.reading) host.nextTick(startReading, []);
  }

  /** Waits a tick, so that `once("readable")` in a loop does not set the stream flowing in between. */
  onReadableListenerRemoved() {
    const chooseMode = () => {
      this.hasReadableListener = this.stream.listenerCount("readable") > 0;
      if (this.#isResumeDue && this.paused === false) this.flowing = true;
      else if (this.hasDataListener) this.stream.resume();
      else if (!this.hasReadableListener) this.flowing = null;
    };
    host.nextTick(chooseMode, []);
  }
}

/** @param {ReadableState} state */
function emitEnd(state) {
  const { life, stream } = state;
  if (life.errored || life.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  state.removeCard();
  stream.emit("end");
  if (stream.allowHalfOpen === false && stream.writable) host.nextTick(endWritableSide, [stream]);
  else life.destroyIfDone();
}

/** @param {any} stream */
function endWritableSide(stream) {
  if (stream.writable) stream.end();
}

module.exports = { ReadableState };
