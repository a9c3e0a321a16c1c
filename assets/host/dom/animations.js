// `element.animate`: https://drafts.csswg.org/web-animations-1/. The core works out the styles.
const host = require("host");
const { DOMException } = require("web/dom-exception");
const { Event, EventTarget, defineEvent, defineHandlers, fire, setStringTag } = require("web/events");
const { inEveryFrame, motionWatchers } = require("dom/frame");
const { kebabCase, refuse, typeError } = require("dom/interfaces");
const { contains, wrap } = require("dom/registry");

const { dom } = host;
const AnimationPlaybackEvent = defineEvent("AnimationPlaybackEvent", Event, { currentTime: null, timelineTime: null });
const NOT_PROPERTIES = ["offset", "easing", "composite"];

/** @typedef {Record<string, any>} Options */
/** @type {Map<Animation, { id: number, update: () => void }>} Those that are not idle. */
const active = new Map();
/** @type {[Animation, string][]} */
const events = [];
let count = 0;

/** @type {(given: Options[] | Options | null) => import("host").Keyframe[]} */
function keyframesOf(given) {
  const properties = (/** @type {Options} */ frame) => Object.keys(frame).filter((key) => !NOT_PROPERTIES.includes(key));
  if (!Array.isArray(given)) {
    const frames = given ?? {};
    /** @type {(key: string, index: number) => unknown} */
    const nth = (key, index) => (Array.isArray(frames[key]) ? frames[key][index] : frames[key]);
    return properties(frames).flatMap((key) => {
      return keyframesOf([frames[key]].flat().map((value, i) => ({ [key]: value, offset: nth("offset", i), easing: nth("easing", i) })));
    });
  }
  const offsets = given.map(({ offset }, i) => offset ?? (i === given.length - 1 ? 1 : i === 0 ? 0 : null));
  return given.map((frame, i) => {
    // Those with no offset share the way between their neighbours that have one.
    const [from, to] = [offsets.findLastIndex((it, at) => at <= i && it !== null), offsets.findIndex((it, at) => at >= i && it !== null)];
    const offset = offsets[from] + (to > from ? ((offsets[to] - offsets[from]) * (i - from)) / (to - from) : 0);
    const declarations = properties(frame).map((key) => [key.startsWith("--") ? key : kebabCase(key), `${frame[key]}`]);
    return { offset: Number(offset), easing: `${frame.easing ?? "linear"}`, declarations };
  });
}

class Animation extends EventTarget {
  #number = ++count;
  /** @type {number} */
  #id;
  /** @type {import("host").Keyframe[]} */
  #keyframes;
  #timing;
  #rate = 1;
  /** @type {number | null} Its own time, when the page's was `#since`. Null while it is idle. */
  #current = null;
  #since = 0;
  #isPaused = false;
  #isSettled = false;
  #finished = Promise.withResolvers();
  /** @type {PromiseWithResolvers<Animation> | null} Until the first frame after it is played or paused. */
  #ready = null;

  /**
   * @param {number} id
   * @param {import("host").Keyframe[]} keyframes
   * @param {Options} options
   */
  constructor(id, keyframes, { delay = 0, duration = 0, iterations = 1, direction = "normal", fill = "none", easing = "linear", ...rest }) {
    super();
    if (typeof id !== "number") host.unsupported("new Animation()");
    if (rest.pseudoElement || (rest.composite ?? "replace") !== "replace") host.unsupported("animate({ pseudoElement, composite })");
    if (!(duration >= 0)) throw typeError("Element.animate", "duration must be non-negative or auto.");
    [this.#id, this.#keyframes, this.id] = [id, keyframes, `${rest.id ?? ""}`];
    this.#timing = { delay: Number(delay), duration: Number(duration), iterations: Number(iterations), direction, fill, easing };
    this.play();
  }

  get #end() {
    return this.#timing.delay + (this.#timing.duration * this.#timing.iterations || 0);
  }
  get currentTime() {
    if (this.#current === null || this.#isPaused) return this.#current;
    const time = this.#current + (dom.animationTime() - this.#since) * this.#rate;
    return this.#rate > 0 ? Math.min(time, Math.max(this.#end, this.#current)) : Math.max(time, 0);
  }
  set currentTime(time) {
    this.#go(Number(time));
  }
  get playbackRate() {
    return this.#rate;
  }
  set playbackRate(rate) {
    const time = this.currentTime;
    this.#rate = Number(rate);
    this.#go(time);
  }
  get playState() {
    const time = this.currentTime;
    if (time === null || this.#isPaused) return time === null ? "idle" : "paused";
    return (this.#rate > 0 && time >= this.#end) || (this.#rate < 0 && time <= 0) ? "finished" : "running";
  }
  get finished() {
    return this.#finished.promise;
  }
  get pending() {
    return this.#ready !== null;
  }
  get ready() {
    return this.#ready?.promise ?? Promise.resolve(this);
  }
  get effect() {
    return {
      target: wrap(this.#id),
      getTiming: () => ({ ...this.#timing }),
      getComputedTiming: () => {
        const { delay, duration, iterations } = this.#timing;
        const rounds = ((this.currentTime ?? -1) - delay) / duration;
        const isActive = rounds >= 0 && rounds < iterations;
        if (this.#timing.easing !== "linear" || this.#timing.direction !== "normal") host.unsupported("getComputedTiming (with an easing or a direction)");
        const place = { progress: isActive ? rounds % 1 : null, currentIteration: isActive ? Math.floor(rounds) : null };
        return { ...this.#timing, ...place, localTime: this.currentTime, activeDuration: duration * iterations, endTime: this.#end };
      },
      updateTiming: (/** @type {Options} */ timing) => {
        const time = this.currentTime;
        Object.assign(this.#timing, timing);
        this.#go(time);
      },
    };
  }

  play() {
    const startsOver = ["idle", "finished"].includes(this.playState);
    const time = startsOver ? (this.#rate < 0 ? this.#end : 0) : this.currentTime;
    this.#isPaused = false;
    this.#ready ??= Promise.withResolvers();
    this.#go(time);
  }
  pause() {
    const time = this.currentTime ?? 0;
    this.#isPaused = true;
    this.#ready ??= Promise.withResolvers();
    this.#go(time);
  }
  reverse() {
    this.playbackRate = -this.#rate;
    this.play();
  }
  /** @param {number} rate */
  updatePlaybackRate(rate) {
    this.playbackRate = rate;
  }
  finish() {
    if (this.#end === Infinity) throw new DOMException("Failed to execute 'finish' on 'Animation': Cannot finish Animation with an infinite target effect end.", "InvalidStateError");
    this.#isPaused = false;
    this.#go(this.#rate < 0 ? 0 : this.#end);
    this.#settleIfFinished();
  }
  cancel() {
    if (this.#current === null) return;
    if (!this.#isSettled) {
      this.#finished.promise.catch(() => {});
      this.#finished.reject(new DOMException("The user aborted a request.", "AbortError"));
    }
    [this.#finished, this.#isSettled, this.#isPaused] = [Promise.withResolvers(), false, false];
    this.#go(null);
    this.#announce("cancel");
  }
  persist() {}
  commitStyles() {
    const { style } = wrap(this.#id);
    const names = new Set(this.#keyframes.flatMap(({ declarations }) => declarations.map(([name]) => name)));
    for (const name of names) style.setProperty(name, dom.computedValue(this.#id, name, false));
  }

  /** @param {number | null} time */
  #go(time) {
    [this.#current, this.#since] = [time, dom.animationTime()];
    if (this.#isSettled && this.playState !== "finished") [this.#finished, this.#isSettled] = [Promise.withResolvers(), false];
    const iterations = Number.isFinite(this.#timing.iterations) ? this.#timing.iterations : null;
    const playback = { ...this.#timing, iterations, current: time ?? 0, since: this.#since, rate: this.#isPaused ? 0 : this.#rate };
    dom.setEffect(this.#id, this.#number, this.#keyframes, time === null ? null : playback);
    if (time === null) active.delete(this);
    else active.set(this, { id: this.#id, update: () => this.#update() });
    dom.wantFrame(0);
  }

  #update() {
    this.#ready?.resolve(this);
    this.#ready = null;
    this.#settleIfFinished();
  }

  #settleIfFinished() {
    const time = this.currentTime ?? 0;
    if (this.playState === "running") {
      const left = ((this.#rate > 0 ? this.#end : 0) - time) / this.#rate;
      if (Number.isFinite(left)) dom.wantFrame(dom.animationTime() + left);
    } else if (this.playState === "finished" && !this.#isSettled) {
      this.#isSettled = true;
      this.#go(time);
      this.#finished.resolve(this);
      this.#announce("finish");
    }
  }

  /** @param {string} type */
  #announce(type) {
    events.push([this, type]);
    dom.wantFrame(0);
  }
}
defineHandlers(Animation.prototype, ["finish", "cancel", "remove"]);
setStringTag(Animation);

inEveryFrame("animation", () => active.forEach(({ update }) => update()));
inEveryFrame("animation event", () => {
  for (const [animation, type] of events.splice(0)) {
    fire(animation, new AnimationPlaybackEvent(type, { currentTime: animation.currentTime, timelineTime: dom.animationTime() }));
  }
});

/** One that a style sheet runs, which can only be watched. */
class StyledAnimation {
  /** @param {[number, boolean, string, boolean]} listed */
  constructor([id, isTransition, name, isPaused]) {
    const { promise, resolve, reject } = Promise.withResolvers();
    Object.assign(this, { [isTransition ? "transitionProperty" : "animationName"]: name, finished: promise });
    this.playState = isPaused ? "paused" : "running";
    promise.catch(() => {});
    /** @type {(node: number, type: string, other: string) => void} */
    const watch = (node, type, other) => {
      if (node !== id || other !== name || !/(end|cancel)$/.test(type)) return;
      motionWatchers.delete(watch);
      this.playState = type.endsWith("end") ? "finished" : "idle";
      if (type.endsWith("end")) resolve(this);
      else reject(new DOMException("The user aborted a request.", "AbortError"));
    };
    motionWatchers.add(watch);
  }
}
refuse(Object.defineProperty(StyledAnimation, "name", { value: "CSSAnimation" }), {
  methods: ["addEventListener", "cancel", "finish", "pause", "play", "reverse", "updatePlaybackRate"],
  properties: ["currentTime", "effect", "onfinish", "playbackRate", "ready"],
});

/** What an element's members do, given its id. */
const members = {
  /** @type {(id: number, options?: { subtree?: boolean }) => object[]} */
  getAnimations(id, options = undefined) {
    const isMeant = (/** @type {number} */ other) => other === id || ((id === dom.root || options?.subtree) && contains(id, other));
    const own = [...active].filter(([animation, it]) => isMeant(it.id) && animation.playState !== "finished");
    const styled = dom.listMotion().filter(([other]) => isMeant(other));
    return [...styled.map((listed) => new StyledAnimation(listed)), ...own.map(([animation]) => animation)];
  },
  /** @type {(id: number, keyframes: Options[] | Options | null, options?: Options | number) => Animation} */
  animate: (id, keyframes, options = {}) => new Animation(id, keyframesOf(keyframes), typeof options === "object" ? options : { duration: options }),
};

module.exports = { Animation, AnimationPlaybackEvent, members };
