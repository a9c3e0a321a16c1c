// The strip that asks one round of a question: its prompt, and its offers or its field.
import { say } from "./book.js";
import { button, el, icon } from "./dom.js";
import { sentenceNodes } from "./prose.js";

/** Whether an offer has been tried, and how that went. @param {import("./attempt.js").Attempt} attempt @param {number} index */
export function offerState(attempt, index) {
  if (!attempt.picks.includes(index)) return attempt.isSolved ? "is-moot" : "";
  return attempt.current?.offers[index].feedback.isRight ? "is-right" : "is-wrong";
}

/** @param {Round} round @param {import("./attempt.js").Attempt} attempt @param {import("./answering.js").Answering} replies */
export function roundStrip(round, attempt, replies) {
  const aside = attempt.isTheLoop
    ? el("span", "count", say("round-of", { round: attempt.round + 1, rounds: attempt.rounds.length }))
    : attempt.feedback && button("link look-around", () => replies.lookAround(), say("look-around"));
  const answers = round.ask === "typed" ? typedField(attempt, replies) : round.offers.map((_, index) => offerButton(index));
  return [
    el("div", "prompt", el("p", { id: "prompt" }, ...sentenceNodes(round.prompt)), aside),
    el("div", { class: `offers ask-${round.ask}`, role: "group", "aria-labelledby": "prompt" }, ...answers),
  ];

  /** @param {number} index */
  function offerButton(index) {
    const state = offerState(attempt, index);
    const name = state === "is-right" ? "right" : "wrong";
    const key = attempt.picks.includes(index) ? icon(name, say(name)) : round.ask !== "line" && el("kbd", {}, String(index + 1));
    const looks = { class: `offer ${state}`, "aria-disabled": attempt.isSolved, "data-focus": `offer-${index}` };
    return button(looks, () => replies.pick(index), key, el("span", {}, ...sentenceNodes(round.offers[index].label)));
  }
}

/**
 * It is no form, since a sandboxed frame submits none.
 * @param {import("./attempt.js").Attempt} attempt @param {{ check(): void }} replies
 */
function typedField(attempt, replies) {
  const field = el("input", {
    class: attempt.feedback ? "is-wrong" : "",
    value: attempt.typed,
    placeholder: say("your-answer"),
    "aria-label": say("your-answer"),
    "aria-describedby": "prompt",
    "data-focus": "offer-field",
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
  });
  field.addEventListener("input", () => (attempt.typed = field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The focus may move to a button, which the same key must not press.
    event.preventDefault();
    replies.check();
  });
  return [field, button({ class: "button is-main check", "data-focus": "check" }, () => replies.check(), say("check"))];
}
