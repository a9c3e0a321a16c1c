// The narration, the scrubber and the buttons that move the playhead.
import { say } from "./book.js";
import { button, el, fill, icon, setAttributes } from "./dom.js";
import { sentenceNodes } from "./prose.js";
import { cssColour } from "./shapes.js";

const SPEEDS = [1, 2, 4, 0.5];

export class Transport {
  #narration = el("p", { class: "narration", "aria-live": "polite", "aria-atomic": true });
  #clock = el("span", "clock");
  #track = el("div", "track");
  #slider = el("input", { type: "range", min: 0, "aria-label": say("scrubber") });
  #play = button("play", () => this.playhead.togglePlay());
  #back = toolButton("step-back", () => this.playhead.step(-1), icon("back"));
  #forward = toolButton("step-forward", () => this.playhead.step(1), icon("forward"));
  #speed = button("tool speed", () => this.#setSpeed(SPEEDS[(SPEEDS.indexOf(this.playhead.speed) + 1) % SPEEDS.length]));
  controls = el(
    "div",
    "controls",
    this.#back,
    this.#play,
    this.#forward,
    el("div", "scrubber", this.#track, this.#slider),
    this.#speed,
  );
  node = el("section", "transport", el("div", "telling", this.#narration, this.#clock), this.controls);
  #shown = { stop: -1, last: -1, mode: "" };

  /** @param {Show} show @param {import("./playhead.js").Playhead} playhead */
  constructor(show, playhead) {
    this.show = show;
    this.playhead = playhead;
    this.#slider.max = String(show.stops.length - 1);
    this.#slider.addEventListener("input", () => playhead.jump(this.#slider.valueAsNumber));
    this.#setSpeed(1);
  }

  update() {
    const [{ stop, last, mode }, shown, { stops }] = [this.playhead, this.#shown, this.show];
    this.#shown = { stop, last, mode };
    this.#slider.value = String(stop);
    if (mode !== shown.mode) {
      const isRunning = mode === "playing" || mode === "touring";
      // A tour goes too fast to be read aloud.
      setAttributes(this.#narration, { "aria-live": mode === "touring" ? "off" : "polite" });
      const name = isRunning ? "pause" : "play";
      // The icon must outlast a click that spans the end of a step.
      if (this.#play.title !== say(name)) fill(this.#play, icon(name));
      setAttributes(this.#play, { "aria-label": say(name), title: say(name) });
    }
    if (last !== shown.last) this.#paintTrack(last);
    if (stop !== shown.stop) {
      fill(this.#narration, ...sentenceNodes(stops[stop].narration));
      fill(this.#clock, stops[stop].clock);
      const place = say("step-of", { step: stops[stop].step, last: stops[stops.length - 1].step });
      setAttributes(this.#slider, { "aria-valuetext": place, "data-step": stops[stop].step });
      this.#track.style.setProperty("--done", this.#percent(stop));
    }
    setAttributes(this.#back, { "aria-disabled": stop === 0 });
    setAttributes(this.#forward, { "aria-disabled": stop === last });
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.playhead.speed = speed;
    fill(this.#speed, `${speed}×`);
    setAttributes(this.#speed, { "aria-label": say("speed", { speed }), title: say("speed", { speed }) });
  }

  /** @param {StopIndex} stop */
  #percent(stop) {
    return `${(100 * stop) / Math.max(this.show.stops.length - 1, 1)}%`;
  }

  /** A bar for each stretch of one kind of work, as far as may be seen. @param {StopIndex} last */
  #paintTrack(last) {
    const [{ stops }, bars] = [this.show, el("div", "bars")];
    for (let [from, to] = [0, 1]; to <= last; to++) {
      if (to < last && stops[to + 1].hue === stops[to].hue) continue;
      const style = `left:${this.#percent(from)};width:${this.#percent(to - from)};background:${cssColour(stops[to].hue)}`;
      bars.append(el("i", { style }));
      from = to;
    }
    fill(this.#track, bars, last < stops.length - 1 && el("div", { class: "unknown", style: `left:${this.#percent(last)}` }));
  }
}

/** @param {string} key @param {() => void} onPress @param {Node} picture */
function toolButton(key, onPress, picture) {
  return button({ class: `tool ${key}`, "aria-label": say(key), title: say(key) }, onPress, picture);
}
