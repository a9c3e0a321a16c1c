// What an answer does: to the attempt, to the playhead, and to the reader's progress.
import { changeProgress, lessonProgress } from "./progress.js";

export class Answering {
  /** @param {import("./lesson.js").LessonView} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.playhead = lesson.run.playhead;
  }

  /** @param {number} option */
  pick(option) {
    const { attempt } = this.lesson;
    if (attempt && !attempt.isPutAside && this.playhead.mode !== "touring") this.#conclude(attempt.pick(option));
  }

  /** A digit means a line's own number where lines are picked. @param {number} digit */
  pickByKey(digit) {
    const round = this.lesson.attempt?.current;
    this.pick(round?.ask === "line" ? round.offers.findIndex((offer) => offer.line === digit) : digit - 1);
  }

  check() {
    this.#conclude(this.lesson.attempt?.checkTyped() ?? null);
  }

  tryAgain() {
    const { attempt, page } = this.lesson;
    attempt?.tryAgain();
    this.lesson.move(() => this.playhead.jump(attempt?.current?.askedAt ?? page.stop));
  }

  watch() {
    const { attempt } = this.lesson;
    const way = attempt?.feedback?.watch;
    if (!attempt || !way) return;
    attempt.isPutAside = attempt.question.kind === "order";
    this.lesson.move(() => this.playhead.tour(...way));
  }

  lookAround() {
    if (this.lesson.attempt) this.lesson.attempt.isPutAside = true;
    this.lesson.render();
  }

  /** @param {import("./attempt.js").Answer | null} answer */
  #conclude(answer) {
    const { attempt, entry, pageIndex } = this.lesson;
    if (!attempt || !answer) return this.lesson.render();
    const [{ feedback, key, text }, round] = [answer, attempt.current];
    attempt.conclude(feedback);
    changeProgress((progress) => {
      const { firsts, solved } = lessonProgress(progress, entry);
      if (!feedback.isRight || attempt.isSolved)
        firsts[pageIndex] ??= { isRight: feedback.isRight, key, text, rule: feedback.rule };
      if (attempt.isSolved && !solved.includes(pageIndex)) solved.push(pageIndex);
    });
    this.lesson.move(() => {
      // It plays no further than a later question.
      const end = Math.min(round && attempt.isSolved ? round.shownAt : attempt.reach, this.lesson.horizon());
      if (round && feedback.isRight) this.lesson.travel(round.askedAt, end);
      else this.playhead.jump(round?.askedAt ?? feedback.watch?.[1] ?? this.playhead.stop);
    });
  }
}
