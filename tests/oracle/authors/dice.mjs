/** Random choices that depend only on a seed. */
export class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.labels = 0;
  }

  /**
   * A random integer from 0 up to the limit, by Mulberry32.
   * @param {number} limit
   */
  below(limit) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  }

  /** @param {(() => string)[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)]();
  }

  /** @param {string} words Choices, with spaces between them. */
  word(words) {
    return this.pick(words.split(" ").map((word) => () => word));
  }

  /**
   * @param {number} least
   * @param {number} most
   * @param {() => string} write
   */
  several(least, most, write) {
    return Array.from({ length: least + this.below(most - least + 1) }, write);
  }

  label() {
    return ++this.labels;
  }
}
