// A duplex stream in front of others: what is written to it goes to one, and what is read comes from another.
const { aborted } = require("node/stream/errors");

/** Holds a callback until an event calls it, once. */
class Pending {
  /** @type {Function | undefined} */
  callback;

  run = () => {
    const { callback } = this;
    this.callback = undefined;
    callback?.();
  };
}

class Facade {
  #drain = new Pending();
  #finish = new Pending();
  #readable = new Pending();
  /** Whether the streams behind have reported that they are over. */
  #isOver = false;
  /** @type {Function | undefined} */
  #onOver;

  /**
   * @param {any} stream
   * @param {(error: unknown, isOver: boolean) => void} destroyInner
   */
  constructor(stream, destroyInner) {
    this.stream = stream;
    /** @type {(error: unknown, callback: Function) => void} */
    stream._destroy = (error, callback) => {
      const reason = error || (this.#isOver ? error : aborted());
      for (const pending of [this.#drain, this.#finish, this.#readable]) pending.callback = undefined;
      if (!this.#isOver) this.#onOver = callback;
      destroyInner(reason, this.#isOver);
      if (this.#onOver !== callback) callback(reason);
    };
  }

  /** @param {unknown} error */
  innerIsOver(error) {
    const callback = this.#isOver ? undefined : this.#onOver;
    this.#isOver = true;
    if (callback) callback(error);
    else if (error) this.stream.destroy(error);
  }

  /**
   * @param {any} inner
   * @returns {() => void} What lets the facade finish.
   */
  writeTo(inner) {
    /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
    this.stream._write = (chunk, encoding, callback) => {
      if (inner.write(chunk, encoding)) callback();
      else this.#drain.callback = callback;
    };
    /** @param {Function} callback */
    this.stream._final = (callback) => {
      inner.end();
      this.#finish.callback = callback;
    };
    inner.on("drain", this.#drain.run);
    return this.#finish.run;
  }

  /** @param {any} inner */
  readFrom(inner) {
    const forward = () => {
      for (let chunk = inner.read(); chunk !== null; chunk = inner.read()) if (!this.stream.push(chunk)) return;
      this.#readable.callback = forward;
    };
    this.stream._read = forward;
    inner.on("readable", this.#readable.run);
    inner.on("end", () => this.stream.push(null));
  }
}

module.exports = { Facade };
