// What the program has printed so far.
import { say } from "./book.js";
import { el } from "./dom.js";
import { cssColour, hueStyle } from "./shapes.js";

export class ConsoleView {
  #lines = el("ol");
  #pane = el("div", { class: "printed", tabindex: 0, role: "group", "aria-label": say("console") }, this.#lines);
  node = el("section", "console panel", el("h2", {}, say("console")), this.#pane);

  /** @param {Show} show */
  constructor(show) {
    this.show = show;
    this.node.hidden = show.console.length === 0;
    this.#lines.dataset.empty = say("console-empty");
  }

  /** @param {Stop} stop */
  showStop({ printed }) {
    const shown = this.#lines.childElementCount;
    for (let count = shown; count > printed; count--) this.#lines.lastElementChild?.remove();
    for (const { text, ink, hue, time } of this.show.console.slice(shown, printed)) {
      const line = el("samp", { style: `color:${cssColour(ink)}` }, text);
      this.#lines.append(el("li", { style: hueStyle(hue) }, line, el("span", "time", time)));
    }
    if (shown !== printed) this.#pane.scrollTop = this.#pane.scrollHeight;
  }
}
