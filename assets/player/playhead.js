// The playhead, and its motion from stop to stop.
import { clamp } from "./dom.js";

/** At normal speed, the seconds to read a stop. */
const DWELL_SECONDS = 1;
/** A tour hurries so as to take about this long, and leaves out its middle if that is not enough. */
const TOUR_SECONDS = 5;
const MOST_HASTE = 3;
const CUT_SECONDS = 0.3;

/** @typedef {{ to: StopIndex, seconds: number, rest: number }} Leg */

export class Playhead {
  stop = 0;
  /**
   * The stop being left, and how far the picture has come from it, from 0 to 1.
   * @type {{ from: StopIndex, part: number } | null}
   */
  motion = null;
  /** @type {"still" | "stepping" | "playing" | "touring"} */
  mode = "still";
  speed = 1;
  /** @type {Leg[]} */
  #legs = [];
  #frame = 0;

  /** @param {() => (Move | null)[]} moves @param {() => void} onChange */
  constructor(moves, onChange) {
    this.moves = moves;
    this.onChange = onChange;
    /** The last stop that may be seen. */
    this.horizon = Infinity;
  }

  get last() {
    return Math.min(this.horizon, this.moves().length);
  }

  /** The stop that the picture has reached. */
  get told() {
    return Math.min(this.stop, this.motion?.from ?? this.stop);
  }

  /** @param {StopIndex} stop */
  jump(stop) {
    this.#start("still", stop, []);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const to = clamp(this.stop + direction, 0, this.last);
    this.#start(
      "stepping",
      this.stop,
      to === this.stop ? [] : [{ to, seconds: this.#seconds(Math.min(to, this.stop)), rest: 0 }],
    );
  }

  togglePlay() {
    if (this.mode === "playing" || this.mode === "touring") return this.jump(this.stop);
    const from = this.stop >= this.last ? 0 : this.stop;
    this.#start("playing", from, this.#way(from, this.last, DWELL_SECONDS));
  }

  /** Plays quickly from one stop to a later one. @param {StopIndex} from @param {StopIndex} to */
  tour(from, to) {
    const way = this.#way(from, Math.min(to, this.last), 0);
    const whole = way.reduce((sum, leg) => sum + leg.seconds, 0);
    const haste = clamp(whole / TOUR_SECONDS, 1, MOST_HASTE);
    const half = (TOUR_SECONDS * haste) / 2;
    let passed = 0;
    const kept = way.filter((leg) => {
      passed += leg.seconds;
      return passed - leg.seconds <= half || whole - passed <= half;
    });
    this.#start(
      "touring",
      Math.min(from, to),
      kept.map((leg) => ({ ...leg, seconds: leg.seconds / haste })),
    );
  }

  finishTour() {
    this.jump(this.#legs.at(-1)?.to ?? this.stop);
  }

  halt() {
    cancelAnimationFrame(this.#frame);
  }

  /** @param {StopIndex} from */
  #seconds(from) {
    return this.moves()[from]?.seconds || CUT_SECONDS;
  }

  /** @param {StopIndex} from @param {StopIndex} to @param {number} rest @returns {Leg[]} */
  #way(from, to, rest) {
    return Array.from({ length: to - from }, (_, index) => ({
      to: from + index + 1,
      seconds: this.#seconds(from + index),
      rest,
    }));
  }

  /** @param {Playhead["mode"]} mode @param {StopIndex} from @param {Leg[]} legs */
  #start(mode, from, legs) {
    this.halt();
    [this.mode, this.stop, this.#legs] = [mode, clamp(from, 0, this.last), legs];
    let [left, elapsed, before] = [this.stop, 0, performance.now()];
    const advance = (/** @type {number} */ now) => {
      // After a hitch it goes on from where it was.
      elapsed += clamp((now - before) / 1000, 0, 0.1) * (mode === "touring" ? 1 : this.speed);
      before = now;
      while (legs.length > 0 && elapsed >= legs[0].seconds + (legs.length > 1 ? legs[0].rest : 0)) {
        elapsed -= legs[0].seconds + legs[0].rest;
        left = legs[0].to;
        legs.shift();
      }
      const leg = legs.at(0);
      this.stop = leg?.to ?? left;
      this.motion = leg && elapsed < leg.seconds ? { from: left, part: elapsed / leg.seconds } : null;
      if (leg) this.#frame = requestAnimationFrame(advance);
      else this.mode = "still";
      this.onChange();
    };
    advance(before);
  }
}
