// Under Node.js a port's messages wait, in order, for as long as nothing listens to them.

/** @template Message */
class Inbox {
  /** @type {Message[]} */
  #waiting = [];
  #taken = 0;
  #isResuming = false;
  #owner;

  /** @param {{ isListening: () => boolean, read: (message: Message) => void, schedule: (run: () => void) => void }} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  get isEmpty() {
    return this.#waiting.length === 0;
  }

  /** @param {Message} message Its task has come. */
  receive(message) {
    this.#waiting.push(message);
    this.#readOldest();
  }

  /** There may be a listener again. */
  resume() {
    if (this.isEmpty || this.#isResuming) return;
    this.#isResuming = true;
    this.#owner.schedule(() => {
      this.#isResuming = false;
      this.#readOldest();
    });
  }

  /** @returns {Message | undefined} */
  take() {
    const message = this.#waiting[this.#taken++];
    if (this.#taken >= this.#waiting.length) this.#waiting.length = this.#taken = 0;
    return message;
  }

  #readOldest() {
    if (this.isEmpty || !this.#owner.isListening()) return;
    const message = /** @type {Message} */ (this.take());
    this.resume();
    this.#owner.read(message);
  }
}

module.exports = { Inbox };
