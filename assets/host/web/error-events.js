// The events by which a window or a worker hears of its own errors: https://html.spec.whatwg.org/#report-an-exception
const host = require("host");
const { ErrorEvent, PromiseRejectionEvent, fire, hasListeners } = require("web/events");

/** @typedef {{ message: string, filename: string, lineno: number, colno: number }} Report */

let isReporting = false;
let errorCount = 0;

/** @param {(report: Report) => void} [passOn] Takes an error that no listener has dealt with, which is then not printed. */
function fireAtGlobal(passOn) {
  host.on("error", (error, lineno, colno, _fromPromise, file) => {
    errorCount++;
    if (isReporting || !(passOn || hasListeners(globalThis, "error"))) return false;
    const filename = require("web/network").urlOfFile(file);
    const report = { message: `Uncaught ${describeThrown(error)}`, filename, lineno, colno };
    isReporting = true;
    const isUnhandled = fire(globalThis, new ErrorEvent("error", { ...report, cancelable: true, error }));
    isReporting = false;
    if (isUnhandled) passOn?.(report);
    return !isUnhandled || passOn !== undefined;
  });
  host.on("unhandledrejection", (promise, reason) => {
    return !fire(globalThis, new PromiseRejectionEvent("unhandledrejection", { cancelable: true, promise, reason }));
  });
  host.on("rejectionhandled", (promise, reason) => {
    fire(globalThis, new PromiseRejectionEvent("rejectionhandled", { promise, reason }));
  });
}

/** @param {unknown} value */
function describeThrown(value) {
  try {
    return String(value);
  } catch {
    return "exception";
  }
}

module.exports = { countErrors: () => errorCount, fireAtGlobal };
