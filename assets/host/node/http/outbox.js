// A message's bytes between `write` and the connection. They leave together, at the next tick or at `end`.
const host = require("host");
const { MOST_BUFFERED_BYTES } = require("node/net/wire");

class Outbox {
  /** How the body begins, for the diagram. @type {Uint8Array | undefined} */
  opening;
  /** Bytes that are written, and that the connection has not yet taken. */
  length = 0;
  corkCount = 0;
  /** @type {import("../net/wire").Endpoint | undefined} */
  #endpoint;
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {Function[]} */
  #callbacks = [];
  #unsentBytes = 0;
  #isFlushDue = false;
  #onEmpty;

  /** @param {() => void} onEmpty */
  constructor(onEmpty) {
    this.#onEmpty = onEmpty;
  }

  /** @param {import("../net/wire").Endpoint} endpoint */
  open(endpoint) {
    this.#endpoint = endpoint;
    this.flush();
  }

  /** @param {Uint8Array} bytes */
  add(bytes) {
    this.#chunks.push(bytes);
    this.#unsentBytes += bytes.length;
    this.length += bytes.length;
    if (this.length > MOST_BUFFERED_BYTES) host.exceed("buffered");
  }

  /** @param {Function} callback */
  whenSent(callback) {
    this.#callbacks.push(callback);
  }

  flushSoon() {
    if (this.#isFlushDue || !this.#endpoint) return;
    this.#isFlushDue = true;
    const sendWrites = () => {
      this.#isFlushDue = false;
      this.flush();
    };
    host.nextTick(sendWrites, []);
  }

  flush() {
    const endpoint = this.#endpoint;
    if (!endpoint || endpoint.isClosed || this.corkCount > 0 || this.#chunks.length + this.#callbacks.length === 0) return;
    const [sentBytes, callbacks] = [this.#unsentBytes, this.#callbacks.splice(0)];
    this.#unsentBytes = 0;
    for (const bytes of this.#chunks.splice(0)) endpoint.send(bytes);
    const waitingBytes = endpoint.hasRoom ? 0 : sentBytes;
    this.length -= sentBytes - waitingBytes;
    const afterWrite = () => {
      this.length -= waitingBytes;
      if (this.length === 0) this.#onEmpty();
      for (const callback of callbacks) callback();
    };
    if (endpoint.hasRoom) host.nextTick(afterWrite, []);
    else endpoint.whenRoom(afterWrite);
  }
}

module.exports = { Outbox };
