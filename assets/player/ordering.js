// The question about the order of the output, which takes the stage.
import { say } from "./book.js";
import { button, el, icon } from "./dom.js";
import { sentenceNodes } from "./prose.js";
import { hueStyle } from "./shapes.js";

/** @typedef {import("./attempt.js").Attempt} OrderAttempt */

/** @param {OrderQuestion} question @param {OrderAttempt} attempt @param {import("./answering.js").Answering} replies */
export function orderBoard(question, attempt, replies) {
  const column = (/** @type {string} */ name, /** @type {string} */ key, /** @type {Node[]} */ cards) =>
    el("div", name, el("h3", {}, say(key)), el("ol", {}, ...cards.map((card) => el("li", {}, card))));
  const rows = question.lines.map((_, row) => row);
  const mine = column(
    "picks",
    "your-order",
    rows.map((row) => pickedCard(question, attempt, row, replies)),
  );
  const other = attempt.feedback
    ? column(
        "output",
        "what-happens",
        rows.map((row) => printedCard(question, attempt, row)),
      )
    : column(
        "options",
        "pick-in-order",
        rows.map((row) => optionCard(question, attempt, row, replies)),
      );
  const looks = { class: "ordering", style: `--rows:${rows.length}` };
  const verdict = attempt.feedback && orderVerdict(attempt.feedback, replies);
  return el("div", looks, el("h2", {}, say("ask-order")), el("div", "columns", mine, other), verdict);
}

/**
 * @param {OrderQuestion} question @param {OrderAttempt} attempt @param {number} row
 * @param {{ pick(option: number): void }} replies
 */
function pickedCard({ lines }, attempt, row, replies) {
  const [pick, number] = [attempt.picks.at(row), el("span", "ordinal", String(row + 1))];
  if (pick === undefined) return el("div", `card vacant${row === attempt.picks.length ? " is-next" : ""}`, number);
  const line = el("samp", {}, lines[pick]);
  if (!attempt.feedback) {
    const label = say("take-back", { text: lines[pick] });
    return button({ class: "card", "aria-label": label, "data-focus": `pick-${row}` }, () => replies.pick(pick), number, line);
  }
  if (attempt.isSolved || row < attempt.agreed) return el("div", "card", number, line, icon("right", say("right")));
  if (row === attempt.agreed) return el("div", "card is-wrong", number, line, icon("wrong", say("wrong")));
  return el("div", "card is-moot", number, line);
}

/**
 * Each keeps its place, so that nothing moves under the pointer.
 * @param {OrderQuestion} question @param {OrderAttempt} attempt @param {number} row
 * @param {{ pick(option: number): void }} replies
 */
function optionCard({ lines }, attempt, row, replies) {
  const looks = { class: "card option", disabled: attempt.picks.includes(row), "data-focus": `offer-${row}` };
  return button(looks, () => replies.pick(row), el("samp", {}, lines[row]));
}

/**
 * What the run prints, up to the first difference.
 * @param {OrderQuestion} question @param {OrderAttempt} attempt @param {number} row
 */
function printedCard({ accepted, printers }, attempt, row) {
  if (!attempt.isSolved && row > attempt.agreed) return el("div", "card vacant", el("samp", {}, "?"));
  const isDifference = !attempt.isSolved && row === attempt.agreed;
  const looks = { class: `card is-printed${isDifference ? " is-difference" : ""}`, style: hueStyle(printers[row].hue) };
  return el("div", looks, el("samp", {}, accepted[0][row]), el("span", "printer", printers[row].name));
}

/** @param {Feedback} feedback @param {{ watch(): void }} replies */
function orderVerdict(feedback, replies) {
  return el(
    "div",
    { class: `verdict ${feedback.isRight ? "is-right" : "is-wrong"}`, tabindex: -1, "data-focus": "verdict" },
    el("h3", {}, feedback.heading),
    feedback.reason.length > 0 && el("p", {}, ...sentenceNodes(feedback.reason)),
    feedback.isRight && el("p", "quiet", say("go-on")),
    !feedback.isRight && feedback.watch && button("button watch", () => replies.watch(), say("watch-that-moment")),
  );
}
