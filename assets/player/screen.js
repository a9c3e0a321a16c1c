// The program's own page, as a picture.
import { say } from "./book.js";
import { el, svgEl } from "./dom.js";
import { holdDrawing } from "./shapes.js";

export class ScreenView {
  #content = svgEl("g");

  /** @param {Show} show @param {[number, number]} size */
  constructor(show, [width, height]) {
    this.show = show;
    const looks = { class: "drawing", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("screen") };
    this.node = el("section", { class: "screen", style: `--width:${width}px` }, svgEl("svg", looks, this.#content));
  }

  /** @param {Stop} stop */
  showStop(stop) {
    holdDrawing(this.#content, this.show, stop.screen);
  }
}
