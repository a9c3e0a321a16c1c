// Connections that wait for a server. libuv accepts only one in each turn of its loop.
const host = require("host");

/**
 * @typedef {object} Caller
 * @property {import("host").Card} card
 * @property {number} arrivesAt_ms
 * @property {() => void} run
 * @property {boolean} [isAlsoRequest] Whether `run` serves the first request too, whose reply then precedes the next caller.
 * @property {Caller} [next]
 */

/** Longer than a quick handler's ticks and microtasks take. */
const AFTER_REQUEST_MS = 0.2;

class Backlog {
  /** @type {Caller | undefined} */
  #last;

  /** @param {Caller} caller */
  add(caller) {
    if (this.#last) this.#last.next = caller;
    else this.#queue(caller, 0);
    this.#last = caller;
  }

  /** @type {(caller: Caller, leastDelay_ms: number) => void} */
  #queue(caller, leastDelay_ms) {
    host.schedule(caller.card, "network", Math.max(caller.arrivesAt_ms - host.time(), leastDelay_ms), () => {
      if (!caller.isAlsoRequest) this.#moveOn(caller, 0);
      try {
        caller.run();
      } finally {
        if (caller.isAlsoRequest) this.#moveOn(caller, AFTER_REQUEST_MS);
      }
    });
  }

  /** @type {(caller: Caller, leastDelay_ms: number) => void} */
  #moveOn({ next }, leastDelay_ms) {
    if (next) this.#queue(next, leastDelay_ms);
    else this.#last = undefined;
  }
}

module.exports = { Backlog };
