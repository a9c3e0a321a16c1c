// The window as an event target, and the events by which it reports errors.
const host = require("host");
const events = require("web/events");
const { GLOBAL_EVENTS, WINDOW_EVENTS } = require("dom/event-types");
const { Window } = require("dom/page");

const { EventTarget } = events;
const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

Object.assign(exports, { Window, addEventListener, removeEventListener, dispatchEvent });
const [innerWidth, innerHeight] = host.dom.viewport();
Object.assign(exports, { innerWidth, innerHeight, devicePixelRatio: 1 });
events.defineHandlers(exports, [...GLOBAL_EVENTS, ...WINDOW_EVENTS], globalThis);

Object.defineProperty(exports, "event", {
  get: events.currentEvent,
  // A program's own global of this name takes its place.
  set(value) {
    Object.defineProperty(exports, "event", { get: () => value });
  },
  configurable: true,
});

exports.reportError = function reportError(error) {
  host.report(error);
};

require("web/error-events").fireAtGlobal();
