// How streams wait, with as many microtasks as each host takes.
const host = require("host");
const { IN_BROWSER, isObject } = require("web/idl");

/**
 * A promise, or undefined for work that is already done. That spares the diagram a promise for every chunk.
 * @typedef {Promise<unknown> | undefined} Outcome
 */

function ignore() {}

/** @type {<T>(promise: Promise<T>) => Promise<T>} */
function handled(promise) {
  promise.then(undefined, ignore);
  return promise;
}

/** A promise such as `closed` or `ready`, which is made only if somebody asks and never counts as unhandled. */
class Condition {
  /** @type {"pending" | "met" | "failed"} */
  state = "pending";
  /** @type {unknown} */
  #error;
  /** @type {PromiseWithResolvers<undefined> | undefined} */
  #made;

  /** @param {boolean} isMet */
  constructor(isMet) {
    if (isMet) this.state = "met";
  }

  get promise() {
    if (this.#made) return this.#made.promise;
    this.#made = Promise.withResolvers();
    this.#settle();
    return this.#made.promise;
  }

  meet() {
    if (this.state !== "pending") return;
    this.state = "met";
    this.#settle();
  }

  /**
   * @param {unknown} error
   * @returns {Condition} This one, or a new one if it had already settled.
   */
  fail(error) {
    if (this.state !== "pending") return new Condition(false).fail(error);
    this.state = "failed";
    this.#error = error;
    this.#settle();
    return this;
  }

  #settle() {
    if (!this.#made || this.state === "pending") return;
    if (this.state === "met") return this.#made.resolve(undefined);
    handled(this.#made.promise);
    this.#made.reject(this.#error);
  }
}

/** @type {(card: import("host").Card, outcome: Outcome, onDone: () => void, onError: (error: unknown) => void) => void} */
function whenSettled(card, outcome, onDone, onError) {
  if (outcome) outcome.then(onDone, onError);
  else host.microtask(card, onDone);
}

/** @type {(result: unknown) => Outcome} What a program's callback returned. */
function outcomeOf(result) {
  if (!isObject(result)) return undefined;
  // Node.js wraps even a promise in one of its own, which takes two microtasks more.
  return IN_BROWSER ? Promise.resolve(result) : new Promise((resolve) => resolve(result));
}

/** @type {(method: Function | undefined, owner: unknown, args: unknown[]) => Outcome} */
function attempt(method, owner, args) {
  if (!method) return undefined;
  try {
    return outcomeOf(Reflect.apply(method, owner, args));
  } catch (error) {
    return Promise.reject(error);
  }
}

/** @type {(value: unknown, done: boolean) => object} */
function readResult(value, done) {
  return IN_BROWSER ? { done, value } : { value, done };
}

module.exports = { Condition, attempt, handled, ignore, outcomeOf, readResult, whenSettled };
