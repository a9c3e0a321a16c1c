// One target's listeners for one event type, in order. Adding, finding and removing take constant time.

/**
 * @typedef {object} Listener
 * @property {Function | object} callback
 * @property {boolean} capture
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [isHandler] It is the slot of an `on…` property.
 * @property {boolean} [removed]
 * @property {number} [cardId]
 */

class ListenerList {
  /** @type {Set<Listener>} */
  all = new Set();
  /** @type {Listener | undefined} */
  handler;
  #capturing = new Map();
  #bubbling = new Map();

  /** @returns {Listener | undefined} */
  find(callback, capture) {
    return this.#byCallback(capture).get(callback);
  }

  /** @param {Listener} listener */
  add(listener) {
    this.all.add(listener);
    if (listener.isHandler) this.handler = listener;
    else this.#byCallback(listener.capture).set(listener.callback, listener);
  }

  /** @param {Listener} listener */
  delete(listener) {
    this.all.delete(listener);
    if (listener.isHandler) this.handler = undefined;
    else this.#byCallback(listener.capture).delete(listener.callback);
  }

  #byCallback(capture) {
    return capture ? this.#capturing : this.#bubbling;
  }
}

module.exports = { ListenerList };
