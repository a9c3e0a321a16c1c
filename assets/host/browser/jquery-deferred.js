// jQuery 3's kind of promise: `done` and `fail` call back at once, and `then` from a zero-delay timer.
const host = require("host");

class Deferred {
  /** @type {"pending" | "resolved" | "rejected"} */
  #state = "pending";
  #outcome;
  #subscribers = [];
  /** What `then` subscribed, which sets its timers before any other callback runs. */
  #reactions = [];

  /**
   * @param {"resolved" | "rejected"} state
   * @param {unknown} thisArg
   * @param {unknown[]} args
   */
  settle(state, thisArg, args) {
    if (this.#state !== "pending") return;
    this.#state = state;
    this.#outcome = { thisArg, args };
    const waiting = [...this.#reactions.splice(0), ...this.#subscribers.splice(0)];
    for (const [wanted, callback] of waiting) this.#subscribe(wanted, [callback]);
  }

  /** @returns {object} `target`, with the methods that a program subscribes through. */
  expose(target = {}) {
    const subscriber = (...states) => (...callbacks) => {
      for (const state of states) this.#subscribe(state, callbacks.flat());
      return target;
    };
    return Object.assign(target, {
      done: subscriber("resolved"),
      fail: subscriber("rejected"),
      always: subscriber("resolved", "rejected"),
      progress: subscriber(),
      // oxlint-disable-next-line unicorn/no-thenable -- programs await it
      then: (onResolved, onRejected) => this.#chain(onResolved, onRejected),
      catch: (onRejected) => this.#chain(undefined, onRejected),
      state: () => this.#state,
      promise: () => target,
    });
  }

  #subscribe(wanted, callbacks, list = this.#subscribers) {
    for (const callback of callbacks) {
      if (typeof callback !== "function") continue;
      if (this.#state === "pending") list.push([wanted, callback]);
      else if (this.#state === wanted) Reflect.apply(callback, this.#outcome.thisArg, this.#outcome.args);
    }
  }

  #chain(onResolved, onRejected) {
    const next = new Deferred();
    for (const [state, handler] of [["resolved", onResolved], ["rejected", onRejected]]) {
      const callback = typeof handler === "function" ? handler : undefined;
      const react = () => {
        const { thisArg, args } = this.#outcome;
        if (callback) next.#follow(() => Reflect.apply(callback, thisArg, args));
        else next.settle(state, thisArg, args);
      };
      const setTimer = () => host.schedule({ api: "jQuery.then", detail: "", callback }, "timer", 0, () => host.call(react, undefined, []));
      this.#subscribe(state, [setTimer], this.#reactions);
    }
    return next.expose();
  }

  /** Settles as `produce` turns out, waiting for any thenable that it returns. */
  #follow(produce) {
    const resolve = (...args) => this.settle("resolved", undefined, args);
    const reject = (...args) => this.settle("rejected", undefined, args);
    let result;
    try {
      result = produce();
    } catch (error) {
      return reject(error);
    }
    if (typeof result?.then === "function") result.then(resolve, reject);
    else resolve(result);
  }
}

exports.Deferred = Deferred;
