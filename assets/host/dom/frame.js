// The library's steps in a frame: https://html.spec.whatwg.org/#update-the-rendering
const host = require("host");
const { Event, defineEvent, fire } = require("web/events");
const { wrap } = require("dom/registry");

const { dom } = host;

const TransitionEvent = defineEvent("TransitionEvent", Event, { propertyName: "", elapsedTime: 0, pseudoElement: "" });
const AnimationEvent = defineEvent("AnimationEvent", Event, { animationName: "", elapsedTime: 0, pseudoElement: "" });

/** @type {Map<string, (() => void)[]>} */
const steps = new Map();

/**
 * @param {"scroll" | "animation" | "animation event" | "ResizeObserver" | "IntersectionObserver"} stage
 * @param {() => void} step
 */
function inEveryFrame(stage, step) {
  steps.set(stage, [...(steps.get(stage) ?? []), step]);
}

/** @type {Set<(node: number, type: string, name: string) => void>} */
const motionWatchers = new Set();

/** @type {ReturnType<typeof dom.takeMotionEvents>} */
let due = [];

inEveryFrame("animation", () => {
  due = dom.takeMotionEvents();
  for (const { node, type, name } of due) motionWatchers.forEach((watch) => watch(node, type, name));
});

inEveryFrame("animation event", () => {
  for (const { node, type, name, ...rest } of due.splice(0)) {
const Class = type.startsWith("transition") ? TransitionEvent : AnimationEvent;
    fire(wrap(node), new Class(type, { bubbles: true, propertyName: name, animationName: name, ...rest }));
  }
});

host.on("frame", (/** @type {string} */ stage) => steps.get(stage)?.forEach((step) => step()));

module.exports = { AnimationEvent, TransitionEvent, inEveryFrame, motionWatchers };
