// The part of a connection that is the operating system's: two endpoints, each holding what the other has sent.
const host = require("host");

const READ_BYTES = 64 * 1024;
/** About what Linux holds for a connection within one machine before it makes the sender wait. */
const ROOM_BYTES = 2.5 * 2 ** 20;
const MOST_BUFFERED_BYTES = 256 * 2 ** 20;

/**
 * @typedef {object} Reader
 * @property {(event: "data" | "end" | "error", bytes?: Uint8Array) => import("host").Card} [announce]
 *   Gives the card of a task that is about to be queued. A reader without it is outside the program, and needs no task.
 * @property {(bytes: Uint8Array, arrivedAt_ms: number) => void} onData
 * @property {() => void} onEnd
 * @property {() => void} onReset
 */

/** @typedef {{ address: string, family: string, port: number }} Address */

class Endpoint {
  /** @type {Endpoint} */
  peer = this;
  /** How long what this side sends is on its way. */
  latency_ms = 0;
  /** Whether an HTTP client keeps it for its next request. */
  isPooled = false;
  /** Whether it is an IPv6 server's end of an IPv4 connection. */
  isMapped = false;
  isClosed = false;
  bytesRead = 0;
  bytesWritten = 0;
  /** What `AsyncLocalStorage` holds in this side's tasks, which the other side's code queues. */
  ambient = host.ambient();
  onActivity = () => {};
  onClose = () => {};

  /** @type {Reader | undefined} */
  #reader;
  /** @type {Uint8Array[]} */
  #inbox = [];
  #firstUnread = 0;
  #heldBytes = 0;
  #arrivedAt_ms = 0;
  /** @type {"end" | "error" | undefined} What follows the last byte. */
  #ending;
  #hasEnded = false;
  #isPaused = false;
  #isReferenced = true;
  #wasSentInVain = false;
  /** Since this side's task was queued. */
  #hasPeerReadSince = false;
  /** @type {number | undefined} */
  #task;
  /** @type {(() => void)[]} */
  #waitingForRoom = [];

  /** @param {Address} address */
  constructor(address) {
    this.address = address;
  }

  /** @type {(near: Address, far: Address) => Endpoint} The near one. */
  static pair(near, far) {
    const endpoint = new Endpoint(near);
    endpoint.peer = new Endpoint(far);
    endpoint.peer.peer = endpoint;
    return endpoint;
  }

  /** @param {Reader} reader */
  readWith(reader) {
    this.#reader = reader;
    this.resume();
  }
  pause() {
    this.#isPaused = true;
  }
  resume() {
    this.#isPaused = false;
    this.#wake(0);
  }
  /** Bytes that came before the connection was accepted are found after all else that this turn brings about. */
  watchFromNextTurn() {
    const startReading = () => {
      this.#task = undefined;
      this.#wake(0);
    };
    this.#task = host.setImmediate(startReading, [], undefined);
  }
  /** @param {boolean} flag */
  keepAlive(flag) {
    this.#isReferenced = flag;
    if (this.#task !== undefined) host.keepAlive(this.#task, flag);
  }

  /**
   * @param {Uint8Array} bytes Nobody may change them afterwards.
   * @returns {boolean} False if the other side is known to be gone, which takes one write to find out.
   */
  send(bytes) {
    const { peer } = this;
    if (this.#wasSentInVain) return false;
    if (bytes.length === 0) return true;
    this.bytesWritten += bytes.length;
    this.onActivity();
    this.#wasSentInVain = peer.isClosed;
    if (peer.isClosed) return true;
    if (peer.#heldBytes === 0) peer.#arrivedAt_ms = host.time() + this.latency_ms;
    peer.#inbox.push(bytes);
    peer.#heldBytes += bytes.length;
    if (peer.#heldBytes > MOST_BUFFERED_BYTES) host.exceed("buffered");
    peer.#wake(this.latency_ms);
    return true;
  }

  /**
   * Sends from a task that itself stands for the arrival.
   * @type {(bytes: Uint8Array, arrivedAt_ms: number) => void}
   */
  sendInThisTask(bytes, arrivedAt_ms) {
    const { peer } = this;
    if (peer.isClosed || peer.#isPaused) return void this.send(bytes);
    peer.#handOver(bytes.subarray(0, READ_BYTES), arrivedAt_ms);
    this.send(bytes.subarray(READ_BYTES));
  }

  get hasRoom() {
    return this.peer.#heldBytes <= ROOM_BYTES;
  }
  /** @param {() => void} run Runs in a task, once the other side has read enough or is gone. */
  whenRoom(run) {
    this.#waitingForRoom.push(run);
  }

  /** Says that no more will be sent. */
  shutDown() {
    this.peer.#endWith("end");
  }
  /** @param {boolean} [isAbrupt] As it also is when bytes are left unread. */
  close(isAbrupt = false) {
    if (this.isClosed) return;
    this.isClosed = true;
    host.cancel(this.#task);
    const ending = isAbrupt || this.#heldBytes > 0 ? "error" : "end";
    this.#inbox = [];
    this.#heldBytes = 0;
    this.peer.#endWith(ending);
    this.peer.#offerRoom();
    this.onClose();
  }

  /** @param {"end" | "error"} ending */
  #endWith(ending) {
    this.#ending ??= ending;
    this.#wake(0);
  }

  /** @param {number} delay_ms */
  #wake(delay_ms) {
    const reader = this.#reader;
    const event = this.#heldBytes > 0 ? "data" : this.#ending;
    if (!reader || !event || this.#task !== undefined || this.#isPaused || this.#hasEnded || this.isClosed) return;
    if (!reader.announce) return this.#readUnseen(reader);
    this.#hasPeerReadSince = false;
    this.#task = host.schedule(reader.announce(event, this.#inbox[this.#firstUnread]), "network", delay_ms, () => this.#read());
    if (!this.#isReferenced) host.keepAlive(this.#task, false);
  }

  /** @param {Reader} reader */
  #readUnseen(reader) {
    while (this.#heldBytes > 0) reader.onData(this.#take(), this.#arrivedAt_ms);
    if (this.#ending) this.#tellEnding();
  }

  /** The end is never seen in the same turn as the last bytes. It leads the next, unless the other side has read since. */
  #read() {
    this.#task = undefined;
    if (this.#isPaused) return;
    if (this.#heldBytes === 0) return this.#tellEnding();
    const bytes = this.#take();
    this.peer.#hasPeerReadSince = true;
    if (!this.#hasPeerReadSince) this.#wake(0);
    this.peer.#offerRoom();
    try {
      this.#handOver(bytes, this.#arrivedAt_ms);
    } finally {
      this.#wake(0);
    }
  }

  /** @type {(bytes: Uint8Array, arrivedAt_ms: number) => void} */
  #handOver(bytes, arrivedAt_ms) {
    host.setAmbient(this.ambient);
    this.bytesRead += bytes.length;
    this.onActivity();
    this.#reader?.onData(bytes, arrivedAt_ms);
  }

  #tellEnding() {
    this.#hasEnded = true;
    if (this.#reader?.announce) host.setAmbient(this.ambient);
    if (this.#ending === "end") this.#reader?.onEnd();
    else this.#reader?.onReset();
  }

  /** @returns {Uint8Array} One read's worth, in which separate writes run together. */
  #take() {
    const bytes = new Uint8Array(Math.min(this.#heldBytes, READ_BYTES));
    for (let filled = 0; filled < bytes.length; ) {
      const chunk = this.#inbox[this.#firstUnread];
      const part = chunk.subarray(0, bytes.length - filled);
      bytes.set(part, filled);
      filled += part.length;
      if (part.length < chunk.length) this.#inbox[this.#firstUnread] = chunk.subarray(part.length);
      else this.#firstUnread++;
    }
    this.#heldBytes -= bytes.length;
    if (this.#firstUnread * 2 >= this.#inbox.length) {
      this.#inbox = this.#inbox.slice(this.#firstUnread);
      this.#firstUnread = 0;
    }
    return bytes;
  }

  #offerRoom() {
    if (this.#waitingForRoom.length === 0 || !this.hasRoom || this.isClosed) return;
    const waiting = this.#waitingForRoom.splice(0);
    host.schedule({ api: "write", detail: `:${this.peer.address.port}` }, "network", 0, () => {
      host.setAmbient(this.ambient);
      for (const run of waiting) run();
    });
  }
}

module.exports = { Endpoint, MOST_BUFFERED_BYTES };
