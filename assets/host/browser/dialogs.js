// https://html.spec.whatwg.org/#simple-dialogs. Each holds the loop while a person would be reading it.
const host = require("host");
const { requireWindow } = require("web/idl");

const READING_MS = 1000;

let answersTaken = 0;

function alert(...args) {
  requireWindow(this);
  // Unlike the other two, it tells a missing argument from an undefined one.
  const message = args.length > 0 ? args[0] : "";
  echo(`alert(${JSON.stringify(`${message}`)})`);
}

/** @returns {boolean} */
function confirm(message = "") {
  requireWindow(this);
  const isAccepted = nextAnswer(`${message}`, "") !== null;
  echo(`confirm(${JSON.stringify(`${message}`)}) → ${isAccepted}`);
  return isAccepted;
}

/** @returns {string | null} */
function prompt(message = "", suggestion = "") {
  requireWindow(this);
  const answer = nextAnswer(`${message}`, `${suggestion}`);
  echo(`prompt(${JSON.stringify(`${message}`)}) → ${JSON.stringify(answer)}`);
  return answer;
}

/** @returns {string | null} The learner's recorded reply, where null is Cancel, or else `fallback`. */
function nextAnswer(question, fallback) {
  host.notice("dialog", question);
  const answer = host.program.answers[answersTaken++];
  return answer === undefined ? fallback : answer;
}

function echo(line) {
  host.write("stderr", `${line}\n`);
  host.block(READING_MS, "dialog", line.split("(")[0]);
}

module.exports = { alert, confirm, prompt };
