// The program's files, with the line that runs and the lines whose work waits.
import { say } from "./book.js";
import { bringIntoSight, button, el, fill, setAttributes } from "./dom.js";
import { cssColour } from "./shapes.js";

/** @param {SourceFile} file */
export function codeRows(file) {
  return file.lines.map((stretches, index) => {
    const text = stretches.map(([words, ink]) => el("span", { style: `color:${cssColour(ink)}` }, words));
    // What wraps stays inside the line's own indentation.
    const indent =
      Math.min(
        Math.max(
          stretches
            .map(([words]) => words)
            .join("")
            .search(/\S/),
          0,
        ),
        12,
      ) + 2;
    const number = el("span", { class: "number", "aria-hidden": true }, String(index + 1));
    return el("div", "row", number, el("code", { style: `--indent:${indent}ch` }, ...text));
  });
}

export class CodeView {
  #tabs = el("div", "tabs");
  #lines = el("div", { class: "lines", tabindex: 0, role: "group", "aria-label": say("code") });
  node = el("section", "code panel", this.#tabs, this.#lines);
  /** Of the file that is shown. @type {HTMLElement[]} */
  rows = [];
  #file = -1;
  /** @type {HTMLElement[]} */
  #marked = [];

  /** @param {Show} show */
  constructor(show) {
    this.show = show;
    this.stop = show.stops[0];
    const tab = (/** @type {SourceFile} */ file, /** @type {number} */ index) =>
      show.files.length > 1 ? button("tab", () => this.showStop(this.stop, index), file.name) : el("h2", "tab", file.name);
    fill(this.#tabs, ...show.files.map(tab));
  }

  /** @param {Stop} stop */
  showStop(stop, file = stop.file) {
    this.stop = stop;
    if (file !== this.#file) this.#open(file);
    for (const row of this.#marked.splice(0)) setAttributes(row, { "aria-current": null, "data-waits": null, style: null });
    if (file !== stop.file) return;
    for (const [line, hue] of stop.marks) this.#mark(line, "data-waits", "--mark", hue);
    if (stop.line !== null) this.#mark(stop.line, "aria-current", "--hue", stop.hue);
    this.followLine();
  }

  followLine() {
    const row = this.#lines.querySelector("[aria-current]");
    if (row) bringIntoSight(this.#lines, row, 24);
  }

  /** @param {number} line @param {string} attribute @param {string} property @param {Colour} hue */
  #mark(line, attribute, property, hue) {
    const row = this.rows[line - 1];
    if (!row) return;
    row.setAttribute(attribute, "true");
    row.style.setProperty(property, cssColour(hue));
    this.#marked.push(row);
  }

  /** @param {number} file */
  #open(file) {
    [this.#file, this.rows] = [file, codeRows(this.show.files[file])];
    fill(this.#lines, ...this.rows);
    this.#tabs.querySelectorAll("button").forEach((tab, index) => setAttributes(tab, { "aria-pressed": String(index === file) }));
  }
}
