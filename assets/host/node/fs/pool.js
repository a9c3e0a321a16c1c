// File work on the thread pool. The pool does one trip's work by itself, and the next trip waits for a turn of the loop.
const host = require("host");
const { resolve } = require("node/path");

const ONE_TRIP_MS = 0.5;
const SEVERAL_TRIPS_MS = 2;

/**
 * @typedef {object} Operation
 * @property {string} path What it concerns.
 * @property {Iterator<void, unknown>} work Each `next` does one trip's part.
 * @property {number} trips How many it is expected to take.
 * @property {string[]} changes The paths that it may change.
 * @property {unknown} [buffer] What it reads into or writes from, which its callback is given back.
 */

/** @typedef {{ error: unknown } | { result: unknown }} Outcome */

/** The requests that change files, and have not ended. @type {Set<PoolRequest>} */
const changing = new Set();

let tripCount = 0;

class PoolRequest {
  #work;
  #id;
  /** @type {string[]} */
  #changes;
  #isTripDone = false;
  /** @type {Outcome | undefined} */
  #outcome;

  /**
   * @param {import("host").Card} card
   * @param {Operation} operation
   * @param {(outcome: Outcome) => void} done
   */
  constructor(card, { work, trips, changes }, done) {
    this.#work = work;
    this.#changes = changes.map((path) => resolve(path));
    if (changes.length > 0) changing.add(this);
    this.#id = host.request(card, { ms: Math.min(trips * ONE_TRIP_MS, SEVERAL_TRIPS_MS), trips }, () => {
      while (!this.#outcome) this.#advance();
      done(this.#outcome);
    });
    host.onTrip(this.#id, (isLast) => {
      this.#doTrip();
      this.#isTripDone = isLast;
    });
  }

  #doTrip() {
    if (!this.#isTripDone && !this.#outcome) this.#advance();
    this.#isTripDone = true;
  }

  #advance() {
    tripCount++;
    try {
      const { done, value } = this.#work.next();
      if (done) this.#outcome = { result: value };
    } catch (error) {
      this.#outcome = { error };
    }
    if (this.#outcome) changing.delete(this);
  }

  /** @param {string} absolute */
  changes(absolute) {
    return this.#changes.includes(absolute);
  }

  /** @param {string} absolute */
  catchUp(absolute) {
    /** @type {(outer: string, inner: string) => boolean} */
    const holds = (outer, inner) => `${inner}/`.startsWith(outer.replace(/\/?$/, "/"));
    const concerns = this.#changes.some((changed) => holds(changed, absolute) || holds(absolute, changed));
    if (concerns && !this.#isTripDone && host.isTripOver(this.#id)) this.#doTrip();
  }
}

/** @type {(card: import("host").Card, operation: Operation, done: (outcome: Outcome) => void) => void} */
function start(card, operation, done) {
  void new PoolRequest(card, operation, done);
}

/**
 * Before the program looks at a path itself: does what the pool would have done to it meanwhile.
 * @param {string} path
 */
function catchUp(path) {
  for (const request of changing) request.catchUp(resolve(path));
}

/** @param {string} path */
function isChanging(path) {
  const absolute = resolve(path);
  return changing.values().some((request) => request.changes(absolute));
}

/**
 * The work of a single trip.
 * @param {() => unknown} perform
 * @returns {Iterator<void, unknown>}
 */
function inOneTrip(perform) {
  return { next: () => ({ done: true, value: perform() }) };
}

module.exports = { catchUp, countTrips: () => tripCount, inOneTrip, isChanging, start };
