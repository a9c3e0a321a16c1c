// A lesson: turning its pages, taking the playhead along, and putting each question where it belongs.
import { Answering } from "./answering.js";
import { Attempt } from "./attempt.js";
import { Band } from "./band.js";
import { theBook } from "./book.js";
import { bringIntoSight, el, fill, isOneColumn, prefersStillness } from "./dom.js";
import { Fix } from "./fix.js";
import { roundStrip } from "./offers.js";
import { orderBoard } from "./ordering.js";
import { addTargets, clearTargets } from "./pointing.js";
import { changeProgress, lessonProgress, readProgress } from "./progress.js";
import { goTo, showInAddress } from "./routes.js";
import { RunView } from "./run.js";

/** A press this soon after a motion has ended was meant to end it, and not to skip the question that follows. */
const REACTION_MS = 700;

export class LessonView {
  pageIndex = 0;
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {Fix | null} */
  fix = null;
  /** The motion plays first, and then the words for it appear. */
  isArriving = false;
  isTouring = false;
  /** By page. A question that was not solved is asked again on coming back. @type {Map<number, Attempt>} */
  #solved = new Map();
  #strip = el("section", "strip");
  #wasAtPage = false;
  #isMoving = false;
  #arrivedAtMs = -Infinity;

  /** @param {number} entryIndex @param {Show} show @param {number} firstPage */
  constructor(entryIndex, show, firstPage) {
    this.entryIndex = entryIndex;
    this.entry = theBook().entries[entryIndex];
    this.show = show;
    this.firstPage = firstPage;
    this.run = new RunView(show);
    this.replies = new Answering(this);
    this.band = new Band(this);
    this.node = this.run.node;
    this.node.classList.add("lesson");
    this.run.panels.before(this.band.words);
    this.node.append(this.#strip, this.band.nav);
    // Such a page invites a press on its buttons, which can only start the recording.
    this.run.screen?.node.addEventListener("click", () => {
      if (this.page.isForTrying && this.run.playhead.mode === "still") this.run.playhead.togglePlay();
    });
    this.run.onChange = () => this.#followPlayhead();
    this.run.onFit = () => this.#placeTargets();
  }

  get page() {
    return this.show.pages[this.pageIndex];
  }

  /** The stops of the page before and of this one, if anything happens between them. */
  get wayHere() {
    const from = this.show.pages[this.pageIndex - 1]?.stop ?? 0;
    return from < this.page.stop ? [from, this.page.stop] : null;
  }

  /** Where the open page comes to rest. The loop's first decision can lie ahead of the page's own stop. */
  get #restingStop() {
    return this.attempt?.current && this.attempt.isOpen ? this.attempt.current.askedAt : this.page.stop;
  }

  start() {
    this.turnTo(this.firstPage, false);
  }

  close() {
    this.run.close();
  }

  /** Past the last page comes the takeaway. @param {number} index @param {boolean} plays */
  turnTo(index, plays) {
    if (index < 0) return;
    if (index >= this.show.pages.length) return goTo({ entry: this.entryIndex, page: index });
    if (this.attempt?.isSolved) this.#solved.set(this.pageIndex, this.attempt);
    this.pageIndex = this.run.page = index;
    const { question, panels, stop } = this.page;
    this.fix = question?.kind === "fix" ? new Fix(question, this.show.files, () => this.render()) : null;
    this.attempt = question && question.kind !== "fix" ? (this.#solved.get(index) ?? new Attempt(question)) : null;
    changeProgress((progress) => (lessonProgress(progress, this.entry).page = index));
    if (index > 0 || location.hash) showInAddress({ entry: this.entryIndex, page: index }, "replaceState");
    // It goes on from where the reader has stepped to, if that is on the way.
    const [from, at] = [this.wayHere?.[0] ?? stop, this.run.playhead.stop];
    this.isArriving = true;
    this.move(() => {
      this.run.openAxis(panels.includes("timeline"));
      if (plays) this.travel(at >= from && at <= stop ? at : from, this.#restingStop);
      else this.run.playhead.jump(this.#restingStop);
    });
  }

  /** A first press ends the motion. */
  goOn() {
    const isLate = this.attempt?.isOpen && performance.now() - this.#arrivedAtMs < REACTION_MS;
    if (this.isTouring && !this.attempt?.canRetry) this.run.playhead.finishTour();
    else if (!isLate) this.turnTo(this.pageIndex + 1, true);
  }

  replay() {
    const way = this.wayHere;
    if (!way) return;
    this.isArriving = true;
    this.move(() => this.run.playhead.tour(way[0], this.#restingStop));
  }

  /** Motion that the reader has not asked to see. @param {StopIndex} from @param {StopIndex} to */
  travel(from, to) {
    if (prefersStillness()) this.run.playhead.jump(to);
    else this.run.playhead.tour(from, to);
  }

  /** Moves the playhead within what may now be seen, and shows the outcome. @param {() => void} movePlayhead */
  move(movePlayhead) {
    this.#isMoving = true;
    this.run.setHorizon(this.horizon());
    movePlayhead();
    this.#isMoving = false;
    this.render();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "PageDown") this.goOn();
    else if (event.key === "Escape") this.band.showMyth(false);
    else if (event.key === "PageUp") this.turnTo(this.pageIndex - 1, false);
    else if (/^[1-9]$/.test(event.key) && this.attempt?.current?.ask !== "typed") this.replies.pickByKey(Number(event.key));
    else return this.run.press(event);
    return true;
  }

  render() {
    const { attempt, fix, run, page } = this;
    const focused = this.node.contains(document.activeElement) ? document.activeElement : null;
    this.isTouring = run.playhead.mode === "touring";
    this.isArriving &&= this.isTouring;
    const shown = attempt && !attempt.isPutAside && !this.isTouring ? attempt : null;
    const order = shown?.question.kind === "order" ? orderBoard(shown.question, shown, this.replies) : null;
    // Once the run has moved on, its narration and its scrubber are of more use.
    const round = shown?.isSolved && shown.current?.ask !== "choice" ? undefined : shown?.current;
    run.setBoard(order ?? (this.isTouring ? null : fix?.board()) ?? null);
    fill(this.#strip, ...(shown && round ? roundStrip(round, shown, this.replies) : fix && !this.isArriving ? fix.strip() : []));
    this.node.dataset.asks = order ? "order" : (round?.ask ?? (fix ? "fix" : ""));
    this.node.dataset.points = this.isArriving ? "" : page.panels.join(" ");
    this.node.classList.toggle("is-about-page", page.isForTrying || page.panels.includes("page"));
    this.band.render();
    this.#placeTargets();
    run.fit();
    if (focused && !(focused.isConnected && focused.getClientRects().length > 0)) this.#refocus(focused);
    this.#showSubject();
  }

  /** The last stop before an answer is given away. */
  horizon() {
    const { attempt, pageIndex } = this;
    if (attempt?.isOpen) return this.#restingStop;
    const { solved } = lessonProgress(readProgress(), this.entry);
    const isAhead = (/** @type {LessonPage} */ { question }, /** @type {number} */ index) =>
      index > pageIndex && question !== null && question.kind !== "fix" && !solved.includes(index);
    return Math.max(this.show.pages.find(isAhead)?.stop ?? Infinity, attempt?.reach ?? 0);
  }

  #followPlayhead() {
    const { mode, stop } = this.run.playhead;
    if (this.#isMoving) return;
    if (this.isTouring && mode !== "touring") this.#arrivedAtMs = performance.now();
    // A question waits at its own stop, even if the way there is cut short.
    const isCutShort = this.isTouring && mode !== "touring" && this.attempt?.isOpen && stop !== this.#restingStop;
    if (isCutShort) this.run.playhead.jump(this.#restingStop);
    else if (this.isTouring !== (mode === "touring")) this.render();
    else if (this.#wasAtPage !== (stop === this.#restingStop && mode === "still")) this.#placeTargets();
  }

  #placeTargets() {
    const [{ attempt, run }, { mode, stop }] = [this, this.run.playhead];
    this.#wasAtPage = stop === this.#restingStop && mode === "still";
    this.node.classList.toggle("is-at-page", this.#wasAtPage);
    clearTargets(run);
    if (!attempt || attempt.isSolved || attempt.isPutAside || mode !== "still" || stop !== attempt.current?.askedAt) return;
    addTargets(run, attempt, (offer) => this.replies.pick(offer));
  }

  /** The focus goes to what has taken the place of its element, or else to what comes next. @param {Element} lost */
  #refocus(lost) {
    const same = `[data-focus="${lost.getAttribute("data-focus")}"]:enabled`;
    const heir = [same, '[data-focus^="offer"]:enabled', ".verdict"].map((it) => this.node.querySelector(it)).find(Boolean);
    (heir instanceof HTMLElement ? heir : this.band.main).focus({ preventScroll: true });
  }

  /** Scrolls to what the words speak of. */
  #showSubject() {
    const { asks, points = "" } = this.node.dataset;
    const find = (/** @type {string} */ selector) => this.node.querySelector(selector);
    const verdict = find(".verdict");
    if (!isOneColumn()) {
      verdict?.closest(".board")?.scrollTo(0, 1e4);
      return this.#showHighlights(this.run.stage.node);
    }
    // Nothing moves under a finger that is putting lines in order.
    if (asks === "order" && !verdict && this.attempt?.picks.length) return;
    const pointed = Object.entries({ timeline: ".axis:not([hidden])", page: ".screen", console: ".console", code: ".code" })
      .map(([panel, selector]) => points.includes(panel) && find(selector))
      .find(Boolean);
    const isAboutCode = asks !== "" && asks !== "loop" && asks !== "pick";
    const subject = verdict ?? find(".solution") ?? (isAboutCode ? find(".code") : pointed || find(".stage"));
    if (subject) bringIntoSight(this.run.panels, subject, verdict ? 12 : 0);
    if (subject === this.run.stage.node) this.#showHighlights(this.run.panels);
  }

  /** For a diagram that is taller than its room. @param {Element} pane */
  #showHighlights(pane) {
    const { stage, playhead } = this.run;
    const highlights = stage.additionsTo(stage.layout.stills[playhead.stop]);
    // If they don't all fit, the lowest win, since those are the queues.
    const topOf = (/** @type {Element} */ node) => node.getBoundingClientRect().top;
    const pointedAt = [...highlights, ...stage.overlay.children];
    const subjects = this.isTouring ? [] : pointedAt.length > 0 ? pointedAt : stage.cards;
    for (const node of subjects.toSorted((one, other) => topOf(one) - topOf(other))) bringIntoSight(pane, node, 12);
  }
}
