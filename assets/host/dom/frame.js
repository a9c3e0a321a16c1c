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

inEveryFrame("animation event", () => {
  for (const { node, type, name, elapsedTime } of dom.takeMotionEvents()) {
    const Class = type.startsWith("transition") ? TransitionEvent : AnimationEvent;
    fire(wrap(node), new Class(type, { bubbles: true, propertyName: name, animationName: name, elapsedTime }));
  }
});

host.on("frame", (/** @type {string} */ stage) => steps.get(stage)?.forEach((step) => step()));

module.exports = { AnimationEvent, TransitionEvent, inEveryFrame };
