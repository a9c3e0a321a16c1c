// An exercise in editing. Nothing can be run here, so it has its hints and its worked solution.
import { say } from "./book.js";
import { codeRows } from "./code.js";
import { button, el } from "./dom.js";
import { richNodes } from "./prose.js";

export class Fix {
  hints = 0;
  showsSolution = false;

  /** @param {FixQuestion} question @param {SourceFile[]} files @param {() => void} onChange */
  constructor(question, files, onChange) {
    this.question = question;
    this.files = files;
    this.onChange = onChange;
  }

  strip() {
    const { lines, hints } = this.question;
    const hasHint = this.hints < hints.length;
    const advance = () => {
      if (hasHint) this.hints++;
      else this.showsSolution = !this.showsSolution;
      this.onChange();
    };
    const label = say(hasHint ? "hint" : this.showsSolution ? "hide-solution" : "show-solution");
    const wanted = el("div", "task", el("p", {}, say("ask-print")), el("samp", {}, lines.join("  →  ")));
    return [el("div", "fix", wanted, button({ class: "button help", "data-focus": "help" }, advance, label))];
  }

  /** The latest takes the place of the page's words, until the solution is shown. */
  hint() {
    const { hints } = this.question;
    if (this.hints === 0 || this.showsSolution) return null;
    const title = el("h2", {}, say("hint-number", { number: this.hints, hints: hints.length }));
    return el("div", "hint", el("div", "heading", title), ...richNodes(hints[this.hints - 1]));
  }

  /** The solution, with the lines marked in which it differs from the program. */
  board() {
    if (!this.showsSolution) return null;
    const { solution } = this.question;
    const original = this.files.find((file) => file.name === solution.name) ?? this.files[0];
    const [lines, rows] = [bareLines(solution), codeRows(solution)];
    const kept = keptLines(bareLines(original), lines);
    rows.forEach((row, index) => row.classList.toggle("is-new", lines[index] !== "" && !kept.includes(index)));
    const note = el("p", "quiet", say("solution-note"));
    return el("div", "solution", el("h2", {}, say("the-solution")), note, el("div", "lines", ...rows));
  }
}

/** @param {SourceFile} file */
function bareLines(file) {
  return file.lines.map((line) => line.reduce((whole, [text]) => whole + text, "").trim());
}

/** The places in `after` of its longest common subsequence with `before`. @param {string[]} before @param {string[]} after */
function keptLines(before, after) {
  // For each beginning of `after`, the best with as much of `before` as has been read.
  let best = Array.from({ length: after.length + 1 }, () => /** @type {number[]} */ ([]));
  for (const old of before) {
    const next = [best[0]];
    for (const [place, line] of after.entries()) {
      const longer = next[place].length > best[place + 1].length ? next[place] : best[place + 1];
      next.push(line === old ? [...best[place], place] : longer);
    }
    best = next;
  }
  return best[after.length];
}
