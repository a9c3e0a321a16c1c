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

  /** The solution, with the lines marked that the program does not have. */
  board() {
    if (!this.showsSolution) return null;
    const { solution } = this.question;
    const bare = (/** @type {SourceFile["lines"][0]} */ line) =>
      line
        .map(([text]) => text)
        .join("")
        .trim();
    const old = new Set(["", ...this.files.flatMap((file) => file.lines.map(bare))]);
    const rows = codeRows(solution);
    rows.forEach((row, index) => row.classList.toggle("is-new", !old.has(bare(solution.lines[index]))));
    const note = el("p", "quiet", say("solution-note"));
    return el("div", "solution", el("h2", {}, say("the-solution")), note, el("div", "lines", ...rows));
  }
}
