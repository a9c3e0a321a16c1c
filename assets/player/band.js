// The lesson's words, in a band of their own, with buttons that never move.
import { say } from "./book.js";
import { button, el, fill, setAttributes } from "./dom.js";
import { richNodes, sentenceNodes } from "./prose.js";

export class Band {
  #said = el("div", { class: "said", "aria-live": "polite", "aria-atomic": true });
  #pane = el("div", { class: "pane", tabindex: 0, role: "group", "aria-label": say("lesson-text") }, this.#said);
  #back = button("button back", () => this.lesson.turnTo(this.lesson.pageIndex - 1, false), say("back"));
  #middle = button("button middle", () => (this.lesson.attempt?.canRetry ? this.lesson.goOn() : this.lesson.replay()));
  main = button("button next", () => (this.lesson.attempt?.canRetry ? this.lesson.replies.tryAgain() : this.lesson.goOn()));
  #myth = el("aside", { class: "myth", hidden: true });
  #chip = button("chip", () => this.showMyth(Boolean(this.#myth.hidden)), say("myth"));
  #count = el("span", "count");
  /**
   * What the words were made from. They are made anew only when that changes, or they would be read aloud again.
   * @type {unknown[]}
   */
  #sources = [];

  /** @param {import("./lesson.js").LessonView} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    const { pages } = lesson.show;
    // Unseen, these give the band one height for the whole lesson: that of its longest page.
    const props = pages.map((page) => el("div", "prop", el("div", "heading"), ...pageText(page)));
    this.words = el("section", "words", this.#pane, this.#myth, ...props);
    this.bars = pages.map((_, page) =>
      button({ "aria-label": say("go-to-page", { page: page + 1 }) }, () => lesson.turnTo(page, false)),
    );
    const place = pages.length > 1 && el("div", "place", el("div", "bars", ...this.bars), this.#count);
    const buttons = el("div", "buttons", this.#back, this.#middle, this.main);
    this.nav = el("nav", { class: "turning", "aria-label": say("pages") }, place, buttons);
  }

  render() {
    this.#renderButtons();
    const { page, attempt, fix, isArriving, isTouring } = this.lesson;
    // The board has an order's feedback, and praise for one of the loop's decisions lasts until the next.
    const isHere = attempt && (attempt.isPutAside || attempt.question.kind !== "order");
    const feedback = isHere && (!attempt.feedback?.isRight || attempt.isSolved || isTouring) ? attempt.feedback : null;
    const sources = [page, feedback, isArriving, attempt?.isSolved, fix?.hints, fix?.showsSolution];
    if (sources.every((source, index) => source === this.#sources[index])) return;
    this.#sources = sources;
    if (isArriving) fill(this.#said, el("div", "heading", el("h2", "quiet", say("watch"))));
    else fill(this.#said, attempt && feedback ? this.#answerWords(attempt, feedback) : this.#pageWords());
    this.#pane.scrollTop = 0;
    this.showMyth(false);
  }

  /** @param {boolean} isShown */
  showMyth(isShown) {
    this.#myth.hidden = !isShown;
    fill(this.#myth, ...richNodes(isShown ? this.lesson.page.myth : []));
    setAttributes(this.#chip, { "aria-expanded": String(isShown) });
  }

  #pageWords() {
    const { page, fix } = this.lesson;
    const heading = el("div", "heading", el("h2", {}, page.title), page.myth.length > 0 && this.#chip);
    return fix?.hint() ?? el("div", "page-words", heading, ...pageText(page));
  }

  /** @param {import("./attempt.js").Attempt} attempt @param {Feedback} feedback */
  #answerWords(attempt, feedback) {
    let [title, reason] = [feedback.heading, sentenceNodes(feedback.reason)];
    if (attempt.isSolved && attempt.isTheLoop) {
      const score = { right: attempt.firsts.filter(Boolean).length, rounds: attempt.firsts.length };
      [title, reason] = [say("loop-done"), [say("loop-score", score)]];
    } else if (feedback.rule !== null) {
      [title, reason] = [say("not-quite"), [el("strong", {}, `${feedback.heading}. `), ...reason]];
    }
    const watch = () => this.lesson.replies.watch();
    const link = feedback.watch && !attempt.isTheLoop && button("link watch", watch, say("watch-that-moment"));
    const heading = el("div", "heading", el("h2", {}, title), link);
    return el("div", `feedback ${feedback.isRight ? "is-right" : "is-wrong"}`, heading, el("p", {}, ...reason));
  }

  #renderButtons() {
    const { attempt, pageIndex, isTouring, show, wayHere } = this.lesson;
    const canRetry = attempt?.canRetry ?? false;
    const isSkip = attempt !== null && !attempt.isSolved && !canRetry && !isTouring;
    fill(this.main, say(canRetry ? "try-again" : isSkip ? "skip" : "next"));
    this.main.classList.toggle("is-main", !isSkip);
    fill(this.#middle, say(canRetry ? "skip" : "replay"));
    setAttributes(this.#middle, { "aria-disabled": !canRetry && wayHere === null });
    setAttributes(this.#back, { "aria-disabled": pageIndex === 0 });
    fill(this.#count, say("page-of", { page: pageIndex + 1, pages: show.pages.length }));
    for (const [page, bar] of this.bars.entries()) {
      setAttributes(bar, { class: page <= pageIndex && "is-passed", "aria-current": page === pageIndex && "step" });
      bar.tabIndex = -1;
    }
  }
}

/** With a note on what only the app can do. @param {LessonPage} page */
function pageText({ text, isForTrying, question }) {
  const note = isForTrying ? say("trying-note") : question?.kind === "fix" && say("fix-note");
  return [...richNodes(text), note && el("p", "note", note)];
}
