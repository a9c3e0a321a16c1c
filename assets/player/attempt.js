// A reader's go at a question. Every verdict is looked up in what the app has worked out.
import { plainText } from "./prose.js";

/** @typedef {Omit<FirstAnswer, "isRight" | "rule"> & { feedback: Feedback }} Answer */

export class Attempt {
  round = 0;
  /** The lines that have been put in order, or the offers that have been tried in this round. @type {number[]} */
  picks = [];
  typed = "";
  /** @type {Feedback | null} */
  feedback = null;
  /** Whether the first answer of each round so far was right. @type {boolean[]} */
  firsts = [];
  isSolved = false;
  /** The question has made way for the diagram and the scrubber. */
  isPutAside = false;

  /** @param {OrderQuestion | RoundsQuestion} question */
  constructor(question) {
    this.question = question;
    this.rounds = question.kind === "rounds" ? question.rounds : [];
  }

  get current() {
    return this.rounds.at(this.round);
  }

  get isTheLoop() {
    return this.current?.ask === "loop";
  }

  /** Whether the rest of the run must stay hidden. */
  get isOpen() {
    return !this.isSolved && (this.feedback === null || this.isTheLoop);
  }

  get canRetry() {
    return this.feedback?.isRight === false && !this.isTheLoop;
  }

  /** The last stop that it needs to show. */
  get reach() {
    if (this.current && this.isOpen) return this.current.askedAt;
    if (this.current && this.isTheLoop) return this.current.shownAt;
    return this.feedback?.watch?.[1] ?? this.current?.askedAt ?? 0;
  }

  /** How many of the picked lines are as in the run's order. */
  get agreed() {
    const { question } = this;
    if (question.kind !== "order") return 0;
    const place = this.picks.findIndex((pick, index) => question.lines[pick] !== question.accepted[0][index]);
    return place < 0 ? this.picks.length : place;
  }

  /**
   * A second pick of a line takes it back, with those after it.
   * @param {number} option @returns {Answer | null} If it is now whole.
   */
  pick(option) {
    const { question, current, picks } = this;
    if (question.kind === "order") {
      if (this.feedback || !(option in question.lines)) return null;
      if (picks.includes(option)) picks.length = picks.indexOf(option);
      else picks.push(option);
      return picks.length === question.lines.length ? this.#judgeOrder(question) : null;
    }
    const offer = current?.ask === "typed" || this.isSolved ? undefined : current?.offers[option];
    if (!offer) return null;
    picks.push(option);
    return { key: `${this.round}:${option}`, text: plainText(offer.label), feedback: offer.feedback };
  }

  /** @returns {Answer | null} */
  checkTyped() {
    const [{ current }, text] = [this, this.typed.trim()];
    if (!current || text === "" || this.isSolved) return null;
    const tidy = text.toLowerCase().replace(/[\s"'`“”‘’]/g, "");
    const offer = current.offers.findIndex((it) => it.tidy === tidy);
    if (offer < 0) return { key: tidy, text, feedback: current.otherwise };
    return { key: `${this.round}:${offer}`, text, feedback: current.offers[offer].feedback };
  }

  /** @param {Feedback} feedback */
  conclude(feedback) {
    if (this.firsts.length === this.round) this.firsts.push(feedback.isRight);
    if (feedback.isRight && this.round + 1 < this.rounds.length) [this.round, this.picks] = [this.round + 1, []];
    else this.isSolved = feedback.isRight;
    this.feedback = feedback;
  }

  /** A wrong offer stays marked as tried. */
  tryAgain() {
    if (this.question.kind === "order") this.picks = [];
    [this.feedback, this.typed, this.isPutAside] = [null, "", false];
  }

  /** @param {OrderQuestion} question @returns {Answer} */
  #judgeOrder({ lines, accepted, right, mistakes }) {
    const given = this.picks.map((pick) => lines[pick]);
    // Equal lines take their places in turn.
    const places = /** @type {number[]} */ ([]);
    for (const line of given) places.push(accepted[0].findIndex((it, place) => it === line && !places.includes(place)));
    const match = accepted.findIndex((order) => order.every((line, place) => line === given[place]));
    const feedback = match >= 0 ? right[Math.min(match, 1)] : mistakes[this.agreed][this.picks[this.agreed]];
    return { key: places.join(","), text: given.join(" → "), feedback: /** @type {Feedback} */ (feedback) };
  }
}
