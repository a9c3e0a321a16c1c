// The window as an event target, and the events by which it reports errors.
const host = require("host");
const events = require("web/events");
const { GLOBAL_EVENTS, WINDOW_EVENTS } = require("dom/event-types");
const { Window } = require("dom/page");

const { ErrorEvent, EventTarget, PromiseRejectionEvent, fire } = events;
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

let isReportingError = false;

// https://html.spec.whatwg.org/#report-an-exception
host.on("error", (error, lineno, colno, _fromPromise, filename) => {
  if (isReportingError || !events.hasListeners(globalThis, "error")) return false;
  const message = `Uncaught ${describeThrown(error)}`;
  const init = { cancelable: true, message, filename, lineno, colno, error };
  isReportingError = true;
  const isUnhandled = fire(globalThis, new ErrorEvent("error", init));
  isReportingError = false;
  return !isUnhandled;
});

host.on("unhandledrejection", (promise, reason) => {
  return !fire(globalThis, new PromiseRejectionEvent("unhandledrejection", { cancelable: true, promise, reason }));
});

host.on("rejectionhandled", (promise, reason) => {
  fire(globalThis, new PromiseRejectionEvent("rejectionhandled", { promise, reason }));
});

function describeThrown(value) {
  try {
    return String(value);
  } catch {
    return "exception";
  }
}
