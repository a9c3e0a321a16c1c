// A run: its panels, all showing what the playhead is at.
import { AxisView } from "./axis.js";
import { say } from "./book.js";
import { CodeView } from "./code.js";
import { ConsoleView } from "./console.js";
import { bringIntoSight, button, el, fill, isOneColumn, prefersStillness, setAttributes } from "./dom.js";
import { Playhead } from "./playhead.js";
import { ScreenView } from "./screen.js";
import { paletteSheet } from "./shapes.js";
import { StageView } from "./stage.js";
import { Transport } from "./transport.js";

export class RunView {
  /** The lesson's open page, whose picture stands in for its stop's. @type {number | null} */
  page = null;
  /** Called whenever the playhead has moved or changed its mode. */
  onChange = () => {};
  /** Called when the diagram has been given another size. */
  onFit = () => {};
  #board = el("section", { class: "board", hidden: true });
  #axisButton = button("tool axis-toggle", () => this.#toggleAxis(), say("time"));
  #shown = { stop: -1, told: -1 };
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));

  /** @param {Show} show */
  constructor(show) {
    this.show = show;
    this.stage = new StageView(show);
    this.code = new CodeView(show);
    this.console = new ConsoleView(show);
    this.screen = show.screen && new ScreenView(show, show.screen);
    this.playhead = new Playhead(
      () => this.stage.layout.moves,
      () => this.#update(),
    );
    this.axis = show.axes && new AxisView(show, show.axes, (stop) => this.playhead.jump(stop));
    this.transport = new Transport(show, this.playhead);
    this.transport.controls.append(this.#axisButton);
    const side = el("div", "side", this.code.node, this.screen?.node, this.console.node);
    /** In one column, this is what scrolls. */
    this.panels = el("div", "panels", side, this.stage.node, this.#board, this.axis?.node);
    this.node = el("main", "run", paletteSheet(show), this.panels, this.transport.node);
    this.#resizes.observe(this.stage.node);
  }

  /** Once it is in the document. The time axis is open if that leaves the diagram its size. */
  start() {
    const { axes, stages } = this.show;
    this.openAxis(!isOneColumn() && this.stage.node.offsetHeight >= stages.wide.height + (axes?.wide.height ?? 0));
  }

  close() {
    this.playhead.halt();
    this.#resizes.disconnect();
  }

  fit() {
    this.stage.fit();
    this.axis?.fit();
    this.draw();
    this.code.followLine();
    this.onFit();
  }

  /** @param {boolean} isOpen */
  openAxis(isOpen) {
    if (this.axis) this.axis.node.hidden = !isOpen;
    this.setHorizon(this.playhead.horizon);
  }

  /** @param {number} horizon The last stop that may be seen, or `Infinity` if no question lies ahead. */
  setHorizon(horizon) {
    this.playhead.horizon = horizon;
    // Before a question, only a page that speaks of the axis opens it.
    const isOpen = this.axis?.node.hidden === false;
    setAttributes(this.#axisButton, { hidden: !this.axis || horizon !== Infinity, "aria-pressed": String(isOpen) });
    this.fit();
  }

  #toggleAxis() {
    this.openAxis(Boolean(this.axis?.node.hidden));
    if (isOneColumn() && this.axis?.node.hidden === false) bringIntoSight(this.panels, this.axis.node);
  }

  /** Something that takes the diagram's place. @param {Node | null} content */
  setBoard(content) {
    fill(this.#board, content);
    [this.#board.hidden, this.stage.node.hidden] = [content === null, content !== null];
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key has been used. */
  press({ key, target }) {
    if (key === "ArrowRight" || key === "ArrowLeft") this.playhead.step(key === "ArrowRight" ? 1 : -1);
    else if (key === "Home" || key === "End") this.playhead.jump(key === "Home" ? 0 : this.playhead.last);
    else if (key === " " && !(target instanceof Element && target.closest("button, a, summary"))) this.playhead.togglePlay();
    else return false;
    return true;
  }

  draw() {
    const [{ stop, told }, { stops }] = [this.playhead, this.show];
    if (stop !== this.#shown.stop) {
      this.code.showStop(stops[stop]);
      setAttributes(this.stage.picture, { "aria-label": stops[stop].description });
    }
    if (told !== this.#shown.told) {
      this.console.showStop(stops[told]);
      this.screen?.showStop(stops[told]);
    }
    this.#shown = { stop, told };
    this.axis?.showStop(stop, this.playhead.horizon);
    this.transport.update();
    this.#drawStage();
    this.node.dataset.mode = this.playhead.mode;
  }

  #update() {
    this.draw();
    this.#followMover();
    this.onChange();
  }

  /** A diagram that is taller than its room scrolls with the card that travels, unless the reader is looking elsewhere. */
  #followMover() {
    const { mover, node, sheet } = this.stage;
    if (!mover || !this.playhead.motion || prefersStillness()) return;
    const pane = isOneColumn() ? this.panels : node;
    const [room, diagram] = [pane.getBoundingClientRect(), sheet.getBoundingClientRect()];
    const seen = Math.min(room.bottom, diagram.bottom) - Math.max(room.top, diagram.top);
    if (seen > room.height / 2) bringIntoSight(pane, mover, 8);
  }

  #drawStage() {
    const [{ stop, told, motion, mode }, { layout }] = [this.playhead, this.stage];
    const move = motion && Math.abs(motion.from - stop) === 1 && !prefersStillness() ? layout.moves[told] : null;
    if (motion && move) return this.stage.showBetween(told, move, motion.from < stop ? motion.part : 1 - motion.part);
    const isAtPage = this.page !== null && mode === "still" && this.show.pages[this.page].stop === stop;
    this.stage.showStill(isAtPage ? layout.pageStills[this.page ?? 0] : layout.stills[stop]);
  }
}
