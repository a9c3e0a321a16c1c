// https://nodejs.org/api/stream.html#streamduplexpairoptions
const host = require("host");
const { Duplex } = require("node/stream/duplex");

class DuplexSide extends Duplex {
  /** @type {any} */
  #other;
  /** That of the other side's write, which is over once this side has been read. @type {Function | undefined} */
  #writeCallback;

  /** @param {object} [options] */
  static duplexPair(options) {
    const [left, right] = [0, 1].map(() => Reflect.construct(DuplexSide, [options]));
    left.#other = right;
    right.#other = left;
    return [left, right];
  }

  _read() {
    const callback = this.#writeCallback;
    this.#writeCallback = undefined;
    callback?.();
  }

  /** @type {(chunk: any, encoding: string, callback: Function) => void} */
  _write(chunk, _encoding, callback) {
    if (chunk.length === 0) return host.nextTick(callback, []);
    this.#other.push(chunk);
    this.#other.#writeCallback = callback;
  }

  /** @param {Function} callback */
  _final(callback) {
    this.#other.on("end", callback);
    this.#other.push(null);
  }
}

module.exports = { duplexPair: DuplexSide.duplexPair };
