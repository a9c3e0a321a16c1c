// https://nodejs.org/api/perf_hooks.html#class-histogram. Values are kept exactly, where Node.js keeps three figures.
const host = require("host");
const { checkInteger, checkType, outOfRange } = require("node/errors");
const { refuseReads } = require("node/members");

const NS_PER_MS = 1e6;
const MIN_WHEN_EMPTY = 2 ** 63;
const SHOWN_FIELDS = /** @type {const} */ (["min", "max", "mean", "exceeds", "stddev", "count", "percentiles"]);

/** @type {(histogram: Histogram, value: number) => void} */
let add;

class Histogram {
  /** How often each value was seen. @type {Map<number, number>} */
  #counts = new Map();
  #count = 0;

  static {
    add = (histogram, value) => {
      histogram.#counts.set(value, (histogram.#counts.get(value) ?? 0) + 1);
      histogram.#count++;
    };
  }

  get count() {
    return this.#count;
  }
  get min() {
    return [...this.#counts.keys()].reduce((least, value) => Math.min(least, value), MIN_WHEN_EMPTY);
  }
  get max() {
    return this.percentile(100);
  }
  get mean() {
    return this.#average((value) => value);
  }
  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#average((value) => (value - mean) ** 2));
  }
  get exceeds() {
    return 0;
  }

  /** Each step covers half of what is left, until the largest value is reached. */
  get percentiles() {
    const steps = new Map(this.#count > 0 ? [[0, this.min]] : []);
    for (let left = 50, last = this.min; last < this.max; left /= 2) {
      last = this.#valueAt(Math.ceil(((100 - left) / 100) * this.#count));
      steps.set(100 - left, last);
    }
    return steps.set(100, this.max);
  }

  /** @param {number} percent */
  percentile(percent) {
    checkType(percent, "percentile", "number");
    if (!(percent > 0 && percent <= 100)) throw outOfRange("percentile", "> 0 && <= 100", percent);
    return this.#valueAt(Math.round((percent / 100) * this.#count));
  }

  /** @param {number} rank From 1, for the smallest. */
  #valueAt(rank) {
    let wanted = rank;
    return [...this.#counts].sort(([left], [right]) => left - right).find(([, count]) => (wanted -= count) <= 0)?.[0] ?? 0;
  }

  reset() {
    this.#counts.clear();
    this.#count = 0;
  }

  /** @param {(value: number) => number} measure */
  #average(measure) {
    return [...this.#counts].reduce((sum, [value, count]) => sum + measure(value) * count, 0) / this.#count;
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `Histogram ${host.inspect(Object.fromEntries(SHOWN_FIELDS.map((name) => [name, this[name]])), 2)}`;
  }
}

class RecordableHistogram extends Histogram {
  /** @type {number | undefined} */
  #lastMs;

  /** @param {number | bigint} value */
  record(value) {
    add(this, checkInteger(typeof value === "bigint" ? Number(value) : value, "val", 1));
  }

  recordDelta() {
    const nowMs = host.now();
    if (this.#lastMs !== undefined) add(this, Math.round((nowMs - this.#lastMs) * NS_PER_MS));
    this.#lastMs = nowMs;
  }
}

/** Records the time from one firing of a timer to the next, so an idle loop shows the timer's own period. */
class ELDHistogram extends Histogram {
  #periodMs;
  /** @type {import("host").Id | undefined} */
  #timer;
  /** @type {number | undefined} */
  #lastMs;

  /** @param {{ resolution?: number }} [options] */
  constructor(options = {}) {
    super();
    checkType(options, "options", "object");
    this.#periodMs = checkInteger(options.resolution ?? 10, "options.resolution", 1);
  }

  enable() {
    if (this.#timer !== undefined) return false;
    this.#lastMs = undefined;
    this.#wait();
    return true;
  }

  disable() {
    if (this.#timer === undefined) return false;
    host.cancel(this.#timer);
    this.#timer = undefined;
    return true;
  }

  reset() {
    super.reset();
    this.#lastMs = undefined;
  }

  #wait() {
    this.#timer = host.schedule({ api: "monitorEventLoopDelay", detail: `${this.#periodMs} ms` }, "timer", this.#periodMs, () => {
      const nowMs = host.time();
      if (this.#lastMs !== undefined) add(this, Math.round((nowMs - this.#lastMs) * NS_PER_MS));
      this.#lastMs = nowMs;
      this.#wait();
    });
    host.keepAlive(this.#timer, false);
  }
}

refuseReads(RecordableHistogram.prototype, "Histogram", "add");
refuseReads(Histogram.prototype, "Histogram", "count exceeds max min percentile percentiles".replace(/\w+/g, "$&BigInt"));

module.exports = { ELDHistogram, RecordableHistogram };
