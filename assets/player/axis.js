// The time axis. Pointing at it moves the playhead; the scrubber does the same for the keyboard.
import { say } from "./book.js";
import { el, setAttributes, svgEl } from "./dom.js";
import { holdDrawing } from "./shapes.js";

export class AxisView {
  #backdrop = svgEl("g");
  #cover = svgEl("rect", { class: "cover", height: "100%" });
  #playhead = svgEl("g");
  #picture = svgEl(
    "svg",
    { class: "drawing", role: "img", "aria-label": say("axis") },
    this.#backdrop,
    this.#cover,
    this.#playhead,
  );
  node = el("section", { class: "axis", hidden: true }, this.#picture);

  /** @param {Show} show @param {Sized<Axis>} axes @param {(stop: StopIndex) => void} onSeek */
  constructor(show, axes, onSeek) {
    this.show = show;
    this.axes = axes;
    this.layout = axes.wide;
    const seek = (/** @type {MouseEvent} */ event) => onSeek(this.#stopNear(event.clientX));
    this.#picture.addEventListener("click", seek);
    this.#picture.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));
  }

  fit() {
    this.layout = this.node.offsetWidth >= this.axes.wide.width * 0.8 ? this.axes.wide : this.axes.narrow;
    const { width, height } = this.layout;
    setAttributes(this.#picture, { viewBox: `0 0 ${width} ${height}`, style: `max-width:${width}px` });
  }

  /** @param {StopIndex} stop @param {number} horizon What follows that stop is covered. */
  showStop(stop, horizon) {
    if (this.node.hidden) return;
    const edge = this.layout.playheads[horizon]?.[1] ?? this.layout.width;
    setAttributes(this.#cover, { x: edge, width: Math.max(this.layout.width - edge, 0) });
    holdDrawing(this.#backdrop, this.show, this.layout.backdrop);
    holdDrawing(this.#playhead, this.show, this.layout.playheads[stop][0]);
  }

  /** Of the stops that share a place, the last. @param {number} clientX */
  #stopNear(clientX) {
    const { left, width } = this.#picture.getBoundingClientRect();
    const distances = this.layout.playheads.map(([, x]) => Math.abs(x - ((clientX - left) / width) * this.layout.width));
    return distances.lastIndexOf(distances.reduce((least, distance) => Math.min(least, distance)));
  }
}
