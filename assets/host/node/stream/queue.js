// A first-in, first-out list whose cost for each item does not grow with its length.

const LEAST_SLOTS_TO_RECLAIM = 1024;

/** @template Item */
class Queue {
  /** @type {(Item | undefined)[]} */
  #slots = [];
  #head = 0;
  size = 0;

  get first() {
    return /** @type {Item} */ (this.#slots[this.#head]);
  }

  /** @param {Item} item */
  push(item) {
    this.#slots[this.#head + this.size++] = item;
  }

  /** @param {Item} item */
  unshift(item) {
    if (this.#head > 0) this.#slots[--this.#head] = item;
    else this.#slots.unshift(item);
    this.size++;
  }

  shift() {
    const item = /** @type {Item} */ (this.#slots[this.#head]);
    this.#slots[this.#head++] = undefined;
    if (--this.size === 0) {
      this.#head = 0;
    } else if (this.#head > LEAST_SLOTS_TO_RECLAIM && this.#head > this.size) {
      this.#slots = this.toArray();
      this.#head = 0;
    }
    return item;
  }

  toArray() {
    return /** @type {Item[]} */ (this.#slots.slice(this.#head, this.#head + this.size));
  }

  takeAll() {
    const items = this.toArray();
    this.#slots = [];
    this.#head = this.size = 0;
    return items;
  }
}

module.exports = { Queue };
